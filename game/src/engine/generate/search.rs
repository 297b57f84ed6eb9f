//! Finds every play, by growing words from one anchor: back to their start, and then on to their end.

use super::hand::Hand;
use super::lanes::{Anchor, CELLS, Cell};
use super::play::Play;
use crate::engine::bits::bits;
use crate::engine::lexicon::Node;
use crate::engine::rules::BONUS_FOR_ALL_TILES;
use crate::engine::{Direction, Lexicon, RACK_SIZE, Tile};

/// A word so far. It is passed by value, so there is nothing to undo.
#[derive(Clone, Copy)]
struct Partial {
    tiles: u64,
    /// The word's own letters, what they will be multiplied by, and the crossing words.
    sum: i32,
    product: i32,
    crossing: i32,
    count: u8,
    free: u8,
    start: u8,
}

pub struct Search<'a, F> {
    pub lexicon: &'a Lexicon,
    pub hand: &'a Hand,
    pub cells: &'a [Cell; CELLS],
    pub anchor: &'a Anchor,
    pub take: &'a mut F,
}

impl<F: FnMut(Play)> Search<'_, F> {
    pub fn run(&mut self) {
        let anchor = self.anchor;
        let word = Partial {
            tiles: 0,
            sum: anchor.points,
            product: 1,
            crossing: 0,
            count: 0,
            free: self.hand.all(),
            start: anchor.run_start,
        };
        if anchor.run_start <= anchor.place {
            self.turn(anchor.node, word);
        }
        if anchor.run_start > anchor.earliest {
            self.backwards(anchor.node, word);
        }
    }

    #[inline(always)]
    fn cell(&self, place: u8) -> Cell {
        self.cells[usize::from(place) % CELLS]
    }

    #[inline(always)]
    fn choices(&self, node: Node, place: u8, free: u8) -> u32 {
        node.arcs & self.cell(place).allowed & self.hand.playable[usize::from(free)]
    }

    /// Calls `then` for each tile that can be `letter`: its own, and a blank.
    #[inline(always)]
    fn lay(
        &mut self,
        letter: usize,
        cell: Cell,
        word: Partial,
        mut then: impl FnMut(&mut Self, u64, Partial),
    ) {
        let laid = Partial {
            product: word.product * i32::from(cell.for_word),
            crossing: word.crossing + cell.points,
            count: word.count + 1,
            ..word
        };
        let without_lowest = |places: u8| word.free ^ (places & places.wrapping_neg());
        let own = self.hand.places[letter % 32] & word.free;
        if own != 0 {
            let value = self.hand.values[letter % 32];
            let (sum, crossing) = (
                laid.sum + value * i32::from(cell.for_letter),
                laid.crossing + value * i32::from(cell.for_crossing),
            );
            then(self, letter as u64, Partial { sum, crossing, free: without_lowest(own), ..laid });
        }
        let blanks = self.hand.places[0] & word.free;
        if blanks != 0 {
            then(
                self,
                letter as u64 | u64::from(Tile::BLANK_BIT),
                Partial { free: without_lowest(blanks), ..laid },
            );
        }
    }

    fn backwards(&mut self, node: Node, word: Partial) {
        let place = word.start - 1;
        let cell = self.cell(place);
        for letter in bits(self.choices(node, place, word.free)) {
            let child = self.lexicon.child(node, letter as u8);
            self.lay(
                letter,
                cell,
                word,
                #[inline(always)]
                |search, tile, word| {
                    let word = Partial { tiles: word.tiles << 8 | tile, start: place, ..word };
                    if child.is_complete() {
                        search.found(word, place);
                    }
                    search.turn(child, word);
                    if place > search.anchor.earliest
                        && search.choices(child, place - 1, word.free) != 0
                    {
                        search.backwards(child, word);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn turn(&mut self, node: Node, word: Partial) {
        let place = self.anchor.place + 1;
        if let Some(turned) = self
            .lexicon
            .step(node, Node::TURN)
            .filter(|&turned| self.choices(turned, place, word.free) != 0)
        {
            self.forwards(turned, place, word);
        }
    }

    fn forwards(&mut self, node: Node, place: u8, word: Partial) {
        let cell = self.cell(place);
        'letters: for letter in bits(self.choices(node, place, word.free)) {
            let (mut child, mut next, mut passed) =
                (self.lexicon.child(node, letter as u8), place + 1, word);
            while self.cell(next).letter != 0 {
                let Some(further) = self.lexicon.step(child, self.cell(next).letter) else {
                    continue 'letters;
                };
                passed.sum += self.cell(next).points;
                (child, next) = (further, next + 1);
            }
            self.lay(
                letter,
                cell,
                passed,
                #[inline(always)]
                |search, tile, laid| {
                    let word = Partial { tiles: laid.tiles | tile << (8 * word.count), ..laid };
                    if child.is_complete() {
                        search.found(word, place);
                    }
                    if search.choices(child, next, word.free) != 0 {
                        search.forwards(child, next, word);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn found(&mut self, word: Partial, last_laid: u8) {
        let Anchor { direction, lane, .. } = *self.anchor;
        // One tile that makes words both ways has been found across already.
        if word.count == 1 && direction == Direction::Down && self.cell(last_laid).for_crossing != 0
        {
            return;
        }
        let bonus = if usize::from(word.count) == RACK_SIZE { BONUS_FOR_ALL_TILES } else { 0 };
        let score = word.sum * word.product + word.crossing + bonus;
        (self.take)(Play {
            score,
            tiles: word.tiles,
            direction,
            lane,
            start: word.start - 1,
            leave: word.free,
        });
    }
}
