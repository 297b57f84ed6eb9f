//! The stretches of squares that a word from an anchor could cover, and the most that each could score.

use super::POINT;
use super::lanes::{Anchor, CELLS, Cell};
use super::parts::Parts;
use crate::engine::lexicon::{LETTER_KEYS, Node};
use crate::engine::rules::BONUS_FOR_ALL_TILES;
use crate::engine::{Lexicon, RACK_SIZE};

/// The squares of one word, some of which have tiles already.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub start: usize,
    pub end: usize,
    /// How many of them are empty.
    pub count: usize,
    /// The key and the value of the tiles that are there.
    pub key: u64,
    pub sum: i32,
    pub product: i32,
    /// What the old tiles of the crossing words score.
    pub crossing: i32,
    /// The most that new tiles could add by letter premiums, and in crossing words.
    most_by_premiums: i32,
    most_by_crossing: i32,
    /// A bit for each place where it matters which tile is laid.
    pub special: u32,
}

impl Stretch {
    #[inline(always)]
    pub fn length(&self) -> usize {
        self.end - self.start
    }

    /// What it scores whichever tiles are laid.
    #[inline(always)]
    pub fn fixed(&self) -> i32 {
        let bonus = if self.count == RACK_SIZE { BONUS_FOR_ALL_TILES } else { 0 };
        self.sum * self.product + self.crossing + bonus
    }

    /// The most equity that it could give, besides the plain values of the tiles laid and the leave.
    #[inline(always)]
    pub fn most(&self) -> i64 {
        i64::from(self.fixed() + self.most_by_premiums * self.product + self.most_by_crossing)
            * i64::from(POINT)
    }
}

/// Finds the stretches that one rack could fill.
pub struct Stretches<'a> {
    pub lexicon: &'a Lexicon,
    pub parts: &'a Parts,
    /// The letters that the rack can lay, and a bit for each of its places.
    pub playable: u32,
    pub all: u8,
    pub size: usize,
}

impl Stretches<'_> {
    #[inline(always)]
    pub fn each(&self, cells: &[Cell; CELLS], anchor: &Anchor, mut take: impl FnMut(&Stretch)) {
        let (start, end) = (usize::from(anchor.run_start), usize::from(anchor.place) + 1);
        let mut stretch = Stretch {
            start,
            end,
            count: 0,
            key: anchor.key,
            sum: anchor.points,
            product: 1,
            crossing: 0,
            most_by_premiums: 0,
            most_by_crossing: 0,
            special: 0,
        };
        // The graph knows which letters can come next to the tiles that are there.
        let goes_on = |node: Node| node.arcs & cells[end % CELLS].allowed & self.playable != 0;
        if start < end && self.lexicon.step(anchor.node, Node::TURN).is_some_and(goes_on) {
            self.each_ending(cells, stretch, &mut take);
        }
        let mut letters = anchor.node.arcs & self.playable;
        while stretch.start > usize::from(anchor.earliest) && stretch.count < self.size {
            stretch.start -= 1;
            let place = stretch.start;
            if cells[place % CELLS].allowed & std::mem::replace(&mut letters, self.playable) == 0 {
                break;
            }
            self.fill(&mut stretch, &cells[place % CELLS], place);
            take(&stretch);
            self.each_ending(cells, stretch, &mut take);
        }
    }

    #[inline(always)]
    fn each_ending(
        &self,
        cells: &[Cell; CELLS],
        mut stretch: Stretch,
        take: &mut impl FnMut(&Stretch),
    ) {
        while stretch.count < self.size && cells[stretch.end % CELLS].allowed & self.playable != 0 {
            let place = stretch.end;
            self.fill(&mut stretch, &cells[place % CELLS], place);
            stretch.end += 1;
            while let Cell { letter: letter @ 1.., points, .. } = cells[stretch.end % CELLS] {
                stretch.sum += points;
                stretch.key = stretch.key.wrapping_add(LETTER_KEYS[usize::from(letter) % 32]);
                stretch.end += 1;
            }
            take(&stretch);
        }
    }

    #[inline(always)]
    fn fill(&self, stretch: &mut Stretch, cell: &Cell, place: usize) {
        let value = i32::from(self.parts.highest[usize::from(cell.fits & self.all) % 128]);
        stretch.count += 1;
        stretch.product *= i32::from(cell.for_word);
        stretch.crossing += cell.points;
        stretch.most_by_premiums += value * i32::from(cell.for_letter - 1);
        stretch.most_by_crossing += value * i32::from(cell.for_crossing);
        stretch.special |= u32::from(cell.for_letter + cell.for_crossing > 1) << place;
    }

    /// The most equity that a play in `stretch` could have, or `i64::MIN` if there can be none.
    #[inline(always)]
    pub fn bound(&self, stretch: &Stretch) -> i64 {
        let fitting = self.parts.fitting(stretch.count, stretch.length());
        if fitting.all().is_empty() {
            return i64::MIN;
        }
        // Few racks can be used whole, and that scores the most.
        if stretch.count == self.size
            && let [part] = fitting.all()
        {
            let key = stretch.key.wrapping_add(part.key);
            if !self.lexicon.map.of_length(stretch.length()).may_spell(key, part.blanks) {
                return i64::MIN;
            }
        }
        stretch.most() + fitting.best(stretch.product)
    }
}
