//! Finds plays, by the anchors and cross-checks of Appel and Jacobson. `search` walks Gordon's GADDAG
//! for all of them, and `best` looks up sets of tiles for the best few.

mod best;
mod found;
mod hand;
mod lanes;
mod parts;
mod play;
mod queue;
mod search;
mod stretch;

use best::{Lookup, Ranking};
use found::Found;
use hand::Hand;
use lanes::Lanes;
use parts::Parts;
pub use play::{LeaveValues, POINT, Play};
use queue::Queue;
use search::Search;
use stretch::Stretches;

use super::lexicon::MOST_BLANKS;
use super::processor::tuned;
use super::{Board, Layout, Lexicon, Rack};

/// What surveying and bounding an anchor costs, in sets of tiles tried.
const STEPS_FOR_AN_ANCHOR: u64 = 12;

/// It keeps its buffers between calls, so make one and use it again.
#[derive(Clone)]
pub struct Generator<'a> {
    lexicon: &'a Lexicon,
    lanes: Lanes,
    parts: Box<Parts>,
    found: Found,
    queue: Queue,
    effort: u64,
    is_unwanted: Option<fn(&str) -> bool>,
}

impl<'a> Generator<'a> {
    pub fn new(lexicon: &'a Lexicon, layout: &Layout) -> Self {
        Self {
            lexicon,
            lanes: Lanes::new(layout),
            parts: Box::new(Parts::new()),
            found: Found::new(),
            queue: Queue::new(),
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

    fn each_legal(&mut self, board: &Board, rack: &Rack, mut take: impl FnMut(Play)) {
        let (lexicon, hand) = (self.lexicon, &Hand::new(rack));
        self.lanes.survey(board, lexicon, hand);
        for anchor in &self.lanes.anchors {
            Search { lexicon, hand, cells: self.lanes.of(anchor), anchor, take: &mut take }.run();
        }
    }

    pub fn all(&mut self, board: &Board, rack: &Rack) -> Vec<Play> {
        let mut plays = Vec::new();
        self.each(board, rack, |play| plays.push(play));
        plays
    }

    /// Up to `wanted` plays of the greatest equity, best first.
    pub fn best(
        &mut self,
        board: &Board,
        rack: &Rack,
        leave_values: &LeaveValues,
        wanted: usize,
    ) -> Vec<Play> {
        let is_unwanted = self.is_unwanted;
        let is_allowed = |play: &Play| is_unwanted.is_none_or(|test| !play.forms(board, test));
        let mut ranking = Ranking::new(leave_values, wanted, &is_allowed);
        // No game has so many, but a position may.
        if rack.tiles().iter().filter(|tile| tile.is_blank()).count() > MOST_BLANKS {
            self.each_legal(board, rack, |play| ranking.offer(play));
        } else {
            tuned(
                #[inline(always)]
                || self.look_up(board, rack, leave_values, &mut ranking),
            );
        }
        ranking.plays
    }

    /// Tries the stretches from the highest bound down, until none could give a better play.
    #[inline(always)]
    fn look_up(
        &mut self,
        board: &Board,
        rack: &Rack,
        leave_values: &LeaveValues,
        ranking: &mut Ranking,
    ) {
        let (lexicon, hand) = (self.lexicon, &Hand::new(rack));
        self.lanes.survey(board, lexicon, hand);
        self.parts.fill(rack, leave_values, &lexicon.map);
        let (lanes, stretches) = (&self.lanes, &Stretches { lexicon, parts: &self.parts, hand });

        self.found.clear();
        self.queue.clear();
        for (index, anchor) in (0..).zip(&lanes.anchors) {
            stretches.each(
                lanes.of(anchor),
                anchor,
                #[inline(always)]
                |stretch, bound| self.queue.push(stretch, bound, index),
            );
        }
        self.effort += STEPS_FOR_AN_ANCHOR * lanes.anchors.len() as u64;
        while let Some(entry) = self.queue.pop(ranking.needed) {
            let anchor = &lanes.anchors[entry.anchor as usize];
            let mut lookup =
                Lookup { stretches, cells: lanes.of(anchor), anchor, ranking, steps: 0 };
            lookup.try_parts(&entry.stretch, &mut self.found);
            self.effort += lookup.steps;
        }
    }
}
