//! Each different set of a rack's tiles that a play could use, with the value of its leave.

use super::play::{LeaveValues, POINT};
use crate::engine::lexicon::{LETTER_KEYS, WordMap};
use crate::engine::{RACK_SIZE, Rack};

const SETS: usize = 1 << RACK_SIZE;
/// The most ways to choose some number of seven tiles.
const MOST_OF_A_SIZE: usize = 35;

/// Some of a rack's tiles.
#[derive(Clone, Copy, Default)]
pub struct Part {
    pub key: u64,
    /// The tiles' values added up, in hundredths of a point like the value of the leave.
    pub value: i32,
    pub leave_value: i32,
    /// A bit for each of its places on the rack.
    pub places: u8,
    pub blanks: u8,
}

/// The parts of one size.
#[derive(Clone, Copy)]
pub struct PartList {
    parts: [Part; MOST_OF_A_SIZE],
    count: usize,
    /// The most equity that any gives in a word that is not multiplied, doubled and tripled.
    best: [i32; 3],
    most_value: i32,
}

#[derive(Clone)]
pub struct Parts {
    /// By size: those that spell a word by themselves, and then all of them.
    lists: [[PartList; RACK_SIZE + 1]; 2],
    /// The highest value among each set of places.
    pub highest: [u8; SETS],
}

impl PartList {
    const NONE: Self = Self {
        parts: [Part { key: 0, value: 0, leave_value: 0, places: 0, blanks: 0 }; MOST_OF_A_SIZE],
        count: 0,
        best: [Parts::NO_PLAY; 3],
        most_value: 0,
    };

    fn clear(&mut self) {
        (self.count, self.best, self.most_value) = (0, Self::NONE.best, 0);
    }

    #[inline(always)]
    fn push(&mut self, part: Part) {
        self.parts[self.count] = part;
        self.count += 1;
        for (product, best) in (1..).zip(&mut self.best) {
            *best = (part.leave_value + product * part.value).max(*best);
        }
        self.most_value = self.most_value.max(part.value);
    }

    #[inline(always)]
    pub fn all(&self) -> &[Part] {
        &self.parts[..self.count]
    }

    /// The most that any adds to a word that is multiplied by `product`.
    #[inline(always)]
    pub fn best(&self, product: i32) -> i32 {
        self.best[product.clamp(1, 3) as usize - 1] + (product - 3).max(0) * self.most_value
    }

    /// If there is none, what it gives does not matter, since nothing is best.
    #[inline(always)]
    pub fn first(&self) -> &Part {
        &self.parts[0]
    }
}

impl Parts {
    /// An equity so low that no score, even seven tiles on triples, makes up half of it.
    pub const NO_PLAY: i32 = -(1 << 30);

    pub fn new() -> Self {
        Self { lists: [[PartList::NONE; RACK_SIZE + 1]; 2], highest: [0; SETS] }
    }

    /// Each part is built on one that is a tile smaller. Of equal tiles, the first are used first.
    #[inline(always)]
    pub fn fill(&mut self, rack: &Rack, leave_values: &LeaveValues, map: &WordMap) {
        self.lists.iter_mut().flatten().for_each(PartList::clear);
        let (tiles, all) = (rack.tiles(), (1 << rack.len()) - 1);
        let mut found = [(Part::default(), 0); SETS];
        let mut count = 1;
        for (place, &tile) in tiles.iter().enumerate() {
            for without in 0..1 << place {
                self.highest[without | 1 << place] = self.highest[without].max(tile.value() as u8);
            }
            let twin = if place > 0 && tiles[place - 1] == tile { 1 << (place - 1) } else { 0 };
            let without_it = 0..count;
            for index in without_it {
                let (smaller, size) = found[index];
                if smaller.places & twin != twin {
                    continue;
                }
                let places = smaller.places | 1 << place;
                let part = Part {
                    key: smaller.key.wrapping_add(LETTER_KEYS[usize::from(tile.letter())]),
                    value: smaller.value + tile.value() * POINT,
                    leave_value: leave_values.0[all ^ usize::from(places)],
                    places,
                    blanks: smaller.blanks + u8::from(tile.is_blank()),
                };
                found[count] = (part, size + 1);
                count += 1;
            }
        }
        for &(part, size) in &found[1..count] {
            self.lists[1][size].push(part);
            if map.of_length(size).may_spell(part.key, part.blanks) {
                self.lists[0][size].push(part);
            }
        }
    }

    /// Those that could fill `count` squares of a word that has `length` in all.
    #[inline(always)]
    pub fn fitting(&self, count: usize, length: usize) -> &PartList {
        &self.lists[usize::from(length > count)][count % (RACK_SIZE + 1)]
    }
}
