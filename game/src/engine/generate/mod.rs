//! Finds plays, by the anchors and cross-checks of Appel and Jacobson on Gordon's GADDAG.

mod bounds;
mod hand;
mod lanes;
mod play;
mod search;

use std::cmp::Reverse;

use bounds::{Bounds, Estimator};
use hand::Hand;
use lanes::Lanes;
pub use play::Play;
use search::Search;

use super::{Board, Layout, Lexicon, RACK_SIZE, Rack};

/// Worths are in hundredths of a point, so that they compare exactly.
pub const POINT: i32 = 100;

/// What surveying and bounding an anchor costs, in letters tried.
const STEPS_FOR_AN_ANCHOR: u64 = 12;

/// What it is worth to keep each set of a rack's tiles, by [`Play::kept`].
pub struct Keeps(pub [i32; 1 << RACK_SIZE]);

impl Keeps {
    /// Only the score counts.
    pub const NOTHING: Self = Self([0; 1 << RACK_SIZE]);

    pub fn worth(&self, play: &Play) -> i64 {
        i64::from(play.score) * i64::from(POINT)
            + i64::from(self.0[usize::from(play.kept) % self.0.len()])
    }
}

trait Sink {
    /// Whether plays that are worth less than [`Self::needed`] may be passed over.
    const PRUNES: bool;
    fn needed(&self) -> i64;
    fn take(&mut self, play: Play);
    /// Told of each letter that is tried.
    fn count_step(&mut self) {}
}

struct Every<F>(F);

impl<F: FnMut(Play)> Sink for Every<F> {
    const PRUNES: bool = false;

    fn needed(&self) -> i64 {
        i64::MIN
    }

    #[inline(always)]
    fn take(&mut self, play: Play) {
        self.0(play);
    }
}

struct Best<'a> {
    keeps: &'a Keeps,
    is_allowed: &'a dyn Fn(&Play) -> bool,
    wanted: usize,
    /// Best first.
    plays: Vec<Play>,
    needed: i64,
    steps: u64,
}

impl Best<'_> {
    #[cold]
    fn insert(&mut self, play: Play, worth: i64) {
        if !(self.is_allowed)(&play) {
            return;
        }
        self.plays
            .insert(self.plays.partition_point(|better| self.keeps.worth(better) >= worth), play);
        self.plays.truncate(self.wanted);
        if self.plays.len() == self.wanted {
            self.needed = self.keeps.worth(&self.plays[self.wanted - 1]) + 1;
        }
    }
}

impl Sink for Best<'_> {
    const PRUNES: bool = true;

    #[inline(always)]
    fn count_step(&mut self) {
        self.steps += 1;
    }

    #[inline(always)]
    fn needed(&self) -> i64 {
        self.needed
    }

    #[inline(always)]
    fn take(&mut self, play: Play) {
        let worth = self.keeps.worth(&play);
        if worth >= self.needed {
            self.insert(play, worth);
        }
    }
}

/// It keeps its buffers between calls, so make one and use it again.
pub struct Generator<'a> {
    lexicon: &'a Lexicon,
    lanes: Lanes,
    bounds: Vec<Bounds>,
    effort: u64,
    is_unwanted: Option<fn(&str) -> bool>,
}

impl<'a> Generator<'a> {
    pub fn new(lexicon: &'a Lexicon, layout: &Layout) -> Self {
        Self {
            lexicon,
            lanes: Lanes::new(layout),
            bounds: Vec::new(),
            effort: 0,
            is_unwanted: None,
        }
    }

    /// From now on it finds no play that forms such a word, along or across. Words are in capitals.
    pub fn avoid(&mut self, is_unwanted: fn(&str) -> bool) {
        self.is_unwanted = Some(is_unwanted);
    }

    /// The work that [`Self::best`] has done so far. It grows as time does, but is the same on any machine.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// Every legal play, once each.
    pub fn each(&mut self, board: &Board, rack: &Rack, mut take: impl FnMut(Play)) {
        match self.is_unwanted {
            None => self.each_legal(board, rack, take),
            Some(is_unwanted) => self.each_legal(board, rack, |play| {
                if !play.forms(board, is_unwanted) {
                    take(play);
                }
            }),
        }
    }

    fn each_legal(&mut self, board: &Board, rack: &Rack, take: impl FnMut(Play)) {
        let (lexicon, hand, sink) = (self.lexicon, &Hand::new(rack), &mut Every(take));
        self.lanes.survey(board, lexicon, hand);
        for anchor in &self.lanes.anchors {
            Search {
                lexicon,
                hand,
                cells: self.lanes.of(anchor),
                anchor,
                bounds: &Bounds::NONE,
                sink,
            }
            .run();
        }
    }

    pub fn all(&mut self, board: &Board, rack: &Rack) -> Vec<Play> {
        let mut plays = Vec::new();
        self.each(board, rack, |play| plays.push(play));
        plays
    }

    /// Up to `wanted` plays of the greatest worth, best first.
    pub fn best(&mut self, board: &Board, rack: &Rack, keeps: &Keeps, wanted: usize) -> Vec<Play> {
        let (lexicon, hand) = (self.lexicon, &Hand::new(rack));
        self.lanes.survey(board, lexicon, hand);

        let mut best_kept = [i32::MIN; RACK_SIZE + 1];
        for kept in 0..=hand.all() {
            let best = &mut best_kept[hand.size - kept.count_ones() as usize];
            *best = keeps.0[usize::from(kept)].max(*best);
        }
        let (estimator, lanes) = (Estimator { lexicon, hand, best_kept }, &self.lanes);
        self.bounds.clear();
        self.bounds
            .extend(lanes.anchors.iter().map(|anchor| estimator.bounds(lanes.of(anchor), anchor)));
        let mut order: Vec<(Reverse<i64>, usize)> =
            self.bounds.iter().map(|bounds| Reverse(bounds.overall())).zip(0..).collect();
        order.sort_unstable();

        let mut sink = Best {
            keeps,
            is_allowed: &|play| self.is_unwanted.is_none_or(|test| !play.forms(board, test)),
            wanted,
            plays: Vec::new(),
            steps: STEPS_FOR_AN_ANCHOR * lanes.anchors.len() as u64,
            needed: if wanted == 0 { i64::MAX } else { i64::MIN + 1 },
        };
        for (Reverse(bound), index) in order {
            if bound < sink.needed {
                break;
            }
            let anchor = &lanes.anchors[index];
            Search {
                lexicon,
                hand,
                cells: lanes.of(anchor),
                anchor,
                bounds: &self.bounds[index],
                sink: &mut sink,
            }
            .run();
        }
        self.effort += sink.steps;
        sink.plays
    }
}
