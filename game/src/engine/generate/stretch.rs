//! The stretches of squares that a word from an anchor could cover, and the most that each could score.

use super::hand::Hand;
use super::lanes::{Anchor, CELLS, Cell};
use super::parts::Parts;
use super::play::POINT;
use crate::engine::lexicon::{LETTER_KEYS, Node};
use crate::engine::rules::BONUS_FOR_ALL_TILES;
use crate::engine::{Lexicon, RACK_SIZE};

/// The squares of one word, some of which have tiles already.
#[derive(Clone, Copy, Default)]
pub struct Stretch {
    /// The key of the tiles that are there.
    pub key: u64,
    /// What it scores whichever tiles are laid.
    pub fixed: i32,
    pub product: i32,
    /// The most equity that it could give, besides the plain values of the tiles laid and the leave.
    pub most: i32,
    /// A bit for each place where it matters which tile is laid.
    pub special: u32,
    pub start: u8,
    pub end: u8,
    /// How many of its squares are empty.
    pub count: u8,
    /// The places on the rack whose tiles can go on the first square that was filled. A play must use one.
    pub hooks: u8,
}

impl Stretch {
    #[inline(always)]
    pub fn length(&self) -> usize {
        usize::from(self.end - self.start)
    }
}

/// A stretch as it grows from its anchor.
#[derive(Clone, Copy, Default)]
struct Growing {
    start: usize,
    end: usize,
    count: usize,
    key: u64,
    /// The value of the tiles that are there, and what the old tiles of the crossing words score.
    sum: i32,
    crossing: i32,
    product: i32,
    /// The most that new tiles could add by letter premiums, and in crossing words.
    most_by_premiums: i32,
    most_by_crossing: i32,
    special: u32,
    hooks: u8,
}

/// Finds the stretches that one rack could fill.
pub struct Stretches<'a> {
    pub lexicon: &'a Lexicon,
    pub parts: &'a Parts,
    pub hand: &'a Hand,
}

impl Stretches<'_> {
    /// Gives each with the most equity that a play in it could have.
    #[inline(always)]
    pub fn each(&self, cells: &[Cell; CELLS], anchor: &Anchor, mut take: impl FnMut(Stretch, i32)) {
        let (start, end) = (usize::from(anchor.run_start), usize::from(anchor.place) + 1);
        let mut stretch = Growing {
            start,
            end,
            key: anchor.key,
            sum: anchor.points,
            product: 1,
            ..Growing::default()
        };
        // The graph knows which letters can come next to the tiles that are there.
        if start < end
            && let Some(turned) = self.lexicon.step(anchor.node, Node::TURN)
        {
            let hooks = self.hand.fitting(turned.arcs & cells[end % CELLS].allowed);
            if hooks != 0 {
                self.each_ending(cells, Growing { hooks, ..stretch }, &mut take);
            }
        }
        stretch.hooks = self.hand.fitting(anchor.node.arcs & cells[(start - 1) % CELLS].allowed);
        while stretch.hooks != 0
            && stretch.start > usize::from(anchor.earliest)
            && self.can_fill(&stretch, &cells[(stretch.start - 1) % CELLS])
        {
            stretch.start -= 1;
            let place = stretch.start;
            self.fill(&mut stretch, &cells[place % CELLS], place);
            self.offer(&stretch, &mut take);
            self.each_ending(cells, stretch, &mut take);
        }
    }

    #[inline(always)]
    fn each_ending(
        &self,
        cells: &[Cell; CELLS],
        mut stretch: Growing,
        take: &mut impl FnMut(Stretch, i32),
    ) {
        while self.can_fill(&stretch, &cells[stretch.end % CELLS]) {
            let place = stretch.end;
            self.fill(&mut stretch, &cells[place % CELLS], place);
            stretch.end += 1;
            while let Cell { letter: letter @ 1.., points, .. } = cells[stretch.end % CELLS] {
                stretch.sum += points;
                stretch.key = stretch.key.wrapping_add(LETTER_KEYS[usize::from(letter) % 32]);
                stretch.end += 1;
            }
            self.offer(&stretch, take);
        }
    }

    #[inline(always)]
    fn can_fill(&self, stretch: &Growing, cell: &Cell) -> bool {
        (stretch.count < self.hand.size) & (cell.fits != 0)
    }

    #[inline(always)]
    fn fill(&self, stretch: &mut Growing, cell: &Cell, place: usize) {
        let value = i32::from(self.parts.highest[usize::from(cell.fits & self.hand.all()) % 128]);
        stretch.count += 1;
        stretch.product *= i32::from(cell.for_word);
        stretch.crossing += cell.points;
        stretch.most_by_premiums += value * i32::from(cell.for_letter - 1);
        stretch.most_by_crossing += value * i32::from(cell.for_crossing);
        stretch.special |= u32::from(cell.for_letter + cell.for_crossing > 1) << place;
    }

    #[inline(always)]
    fn offer(&self, stretch: &Growing, take: &mut impl FnMut(Stretch, i32)) {
        let &Growing { start, end, count, key, product, special, hooks, .. } = stretch;
        let fitting = self.parts.fitting(count, end - start);
        let bonus = if count == RACK_SIZE { BONUS_FOR_ALL_TILES } else { 0 };
        let fixed = stretch.sum * product + stretch.crossing + bonus;
        let most = (fixed + stretch.most_by_premiums * product + stretch.most_by_crossing) * POINT;
        let mut bound = most + fitting.best(product);
        // Few racks can be used whole, and that scores the most.
        if count == self.hand.size {
            let part = fitting.first();
            let may_spell = self
                .lexicon
                .map
                .of_length(end - start)
                .may_spell(key.wrapping_add(part.key), part.blanks);
            bound = if may_spell { bound } else { Parts::NO_PLAY };
        }
        let (start, end, count) = (start as u8, end as u8, count as u8);
        take(Stretch { key, fixed, product, most, special, start, end, count, hooks }, bound);
    }
}
