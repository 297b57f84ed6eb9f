//! The most that a play from an anchor could be worth, so that hopeless anchors are never searched.
//!
//! For each stretch of squares that a play could fill, the rack's best tiles are put on its best
//! squares, with no regard to spelling.

use super::POINT;
use super::hand::Hand;
use super::lanes::{Anchor, CELLS, Cell};
use crate::engine::lexicon::{Node, letter_key};
use crate::engine::rules::BONUS_FOR_ALL_TILES;
use crate::engine::{Lexicon, RACK_SIZE};

/// By the number of tiles that are laid up to and including the anchor's square.
#[derive(Clone, Copy)]
pub struct Bounds {
    exactly: [i64; RACK_SIZE + 1],
    more_than: [i64; RACK_SIZE + 1],
}

impl Bounds {
    pub const NONE: Self =
        Self { exactly: [i64::MIN; RACK_SIZE + 1], more_than: [i64::MIN; RACK_SIZE + 1] };

    pub fn overall(&self) -> i64 {
        self.exactly[0].max(self.more_than[0])
    }

    #[inline(always)]
    pub fn with_before(&self, count: u8) -> i64 {
        self.exactly[usize::from(count) % (RACK_SIZE + 1)]
    }

    #[inline(always)]
    pub fn with_more_before(&self, count: u8) -> i64 {
        self.more_than[usize::from(count) % (RACK_SIZE + 1)]
    }
}

/// A stretch of squares, as far as scoring goes.
#[derive(Clone, Copy)]
struct Stretch {
    count: usize,
    /// The old tiles in the word, and the most that letter premiums add where a crossing limits the choice.
    sum: i32,
    product: i32,
    crossing: i32,
    /// Letter premiums on squares where any tile may go.
    triples: usize,
    doubles: usize,
    /// The old tiles' letters, for the anagram check.
    key: u32,
}

pub struct Estimator<'a> {
    pub lexicon: &'a Lexicon,
    pub hand: &'a Hand,
    /// The most that the tiles kept can be worth, by the number laid.
    pub best_kept: [i32; RACK_SIZE + 1],
}

impl Estimator<'_> {
    pub fn bounds(&self, cells: &[Cell; CELLS], anchor: &Anchor) -> Bounds {
        let (place, run_start) = (usize::from(anchor.place), usize::from(anchor.run_start));
        let run = cells.get(run_start..=place).unwrap_or_default();
        let key =
            run.iter().fold(self.hand.key, |key, cell| key.wrapping_add(letter_key(cell.letter)));
        let mut stretch = Stretch {
            count: 0,
            sum: anchor.points,
            product: 1,
            crossing: 0,
            triples: 0,
            doubles: 0,
            key,
        };
        let playable = self.hand.playable[usize::from(self.hand.all())];

        let mut bounds = Bounds::NONE;
        if !run.is_empty() {
            let turned = self.lexicon.step(anchor.node, Node::TURN);
            let goes_on =
                turned.is_some_and(|node| node.arcs & cells[place + 1].allowed & playable != 0);
            bounds.exactly[0] =
                if goes_on { self.best_ending(cells, place + 1, stretch) } else { i64::MIN };
        }
        let mut fitting = anchor.node.arcs & playable;
        for cell in cells[usize::from(anchor.earliest).min(run_start)..run_start]
            .iter()
            .rev()
            .take(self.hand.size)
        {
            if cell.allowed & std::mem::replace(&mut fitting, playable) == 0 {
                break;
            }
            self.fill(&mut stretch, cell);
            bounds.exactly[stretch.count] =
                self.worth(&stretch).max(self.best_ending(cells, place + 1, stretch));
        }
        for count in (0..RACK_SIZE).rev() {
            bounds.more_than[count] = bounds.more_than[count + 1].max(bounds.exactly[count + 1]);
        }
        bounds
    }

    fn best_ending(&self, cells: &[Cell; CELLS], mut place: usize, mut stretch: Stretch) -> i64 {
        let mut best = i64::MIN;
        while stretch.count < self.hand.size && cells[place].allowed != 0 {
            self.fill(&mut stretch, &cells[place]);
            place += 1;
            while cells[place].letter != 0 {
                stretch.sum += cells[place].points;
                stretch.key = stretch.key.wrapping_add(letter_key(cells[place].letter));
                place += 1;
            }
            best = best.max(self.worth(&stretch));
        }
        best
    }

    #[inline(always)]
    fn fill(&self, stretch: &mut Stretch, cell: &Cell) {
        stretch.count += 1;
        stretch.product *= i32::from(cell.for_word);
        if cell.for_crossing == 0 {
            stretch.triples += usize::from(cell.for_letter == 3);
            stretch.doubles += usize::from(cell.for_letter == 2);
        } else {
            let value = self.hand.best_value_among(cell.allowed);
            stretch.sum += value * i32::from(cell.for_letter - 1);
            stretch.crossing += cell.points + value * i32::from(cell.for_crossing);
        }
    }

    #[inline(always)]
    fn worth(&self, stretch: &Stretch) -> i64 {
        let uses_all = stretch.count == RACK_SIZE;
        if uses_all && !self.may_use_all(stretch.key) {
            return i64::MIN;
        }
        let best = |count: usize| self.hand.best_sums[count % (RACK_SIZE + 1)];
        let laid =
            best(stretch.count) + best(stretch.triples + stretch.doubles) + best(stretch.triples);
        let score = (stretch.sum + laid) * stretch.product
            + stretch.crossing
            + if uses_all { BONUS_FOR_ALL_TILES } else { 0 };
        i64::from(score) * i64::from(POINT)
            + i64::from(self.best_kept[stretch.count % (RACK_SIZE + 1)])
    }

    /// With a blank, nearly every rack might.
    fn may_use_all(&self, key: u32) -> bool {
        self.hand.places[0] != 0 || self.lexicon.anagrams.may_be_a_word(key)
    }
}
