//! Finds the plays of the greatest equity by looking up sets of tiles, in place of walking the graph.
//!
//! A stretch of squares and a part of the rack say nearly all of a play's equity, before any word
//! is known. So words are looked up only for the few pairs that could beat the best so far.

use super::found::Found;
use super::lanes::{Anchor, CELLS, Cell};
use super::parts::{Part, Parts};
use super::play::{LeaveValues, POINT, Play};
use super::stretch::{Stretch, Stretches};
use crate::engine::bits::bits;
use crate::engine::lexicon::{LETTER_BITS, Spelling};
use crate::engine::processor::tuned;
use crate::engine::{Direction, Tile};

/// The best plays so far.
pub struct Ranking<'a> {
    leave_values: &'a LeaveValues,
    is_allowed: &'a dyn Fn(&Play) -> bool,
    wanted: usize,
    /// Best first.
    pub plays: Vec<Play>,
    /// The equity that a play must have to be among them.
    pub needed: i32,
}

impl<'a> Ranking<'a> {
    pub fn new(
        leave_values: &'a LeaveValues,
        wanted: usize,
        is_allowed: &'a dyn Fn(&Play) -> bool,
    ) -> Self {
        let needed = if wanted == 0 { i32::MAX } else { Parts::NO_PLAY };
        Self { leave_values, is_allowed, wanted, plays: Vec::new(), needed }
    }

    pub fn offer(&mut self, play: Play) {
        let equity = self.leave_values.equity(&play);
        if equity < self.needed.into() || !(self.is_allowed)(&play) {
            return;
        }
        let place = self.plays.partition_point(|better| self.leave_values.equity(better) >= equity);
        self.plays.insert(place, play);
        self.plays.truncate(self.wanted);
        if self.plays.len() == self.wanted {
            self.needed = self.leave_values.equity(&self.plays[self.wanted - 1]) as i32 + 1;
        }
    }
}

/// The search of one stretch.
pub struct Lookup<'a, 'b> {
    pub stretches: &'a Stretches<'a>,
    pub cells: &'a [Cell; CELLS],
    pub anchor: &'a Anchor,
    pub ranking: &'a mut Ranking<'b>,
    /// A measure of the work done.
    pub steps: u64,
}

impl Lookup<'_, '_> {
    #[inline(always)]
    pub fn try_parts(&mut self, stretch: &Stretch, found: &mut Found) {
        // One tile that makes words both ways is found across.
        let is_down = self.anchor.direction == Direction::Down;
        let crosses = |place: usize| self.cells[place % CELLS].for_crossing != 0;
        if stretch.length() == 1
            || (stretch.count == 1 && is_down && bits(stretch.special).any(crosses))
        {
            return;
        }
        let words = self.stretches.lexicon.map.of_length(stretch.length());
        let parts = self.stretches.parts.fitting(stretch.count.into(), stretch.length()).all();
        let plain = |part: &Part| part.value * stretch.product + part.leave_value;
        // Gathering bits has no branch to guess, and lets the filter's loads overlap.
        let least = self.ranking.needed - stretch.most;
        let is_hopeful = |part: &Part| (plain(part) >= least) & (part.places & stretch.hooks != 0);
        let mut hopeful =
            parts.iter().rev().fold(0_u64, |set, part| set << 1 | u64::from(is_hopeful(part)));
        let mut spelling = 0_u64;
        while hopeful != 0 {
            let index = hopeful.trailing_zeros();
            let Part { key, blanks, .. } = parts[index as usize];
            spelling |= u64::from(words.may_spell(stretch.key.wrapping_add(key), blanks)) << index;
            hopeful &= hopeful - 1;
        }
        self.steps += parts.len() as u64;
        while spelling != 0 {
            let part = &parts[spelling.trailing_zeros() as usize];
            spelling &= spelling - 1;
            if self
                .most_with(stretch, part)
                .is_some_and(|most| most + plain(part) >= self.ranking.needed)
            {
                tuned(
                    #[inline(always)]
                    || self.try_words(stretch, part, found),
                );
            }
        }
    }

    /// Like [`Stretch::most`], for one part. `None` if some square can take none of its tiles.
    #[inline(always)]
    fn most_with(&self, stretch: &Stretch, part: &Part) -> Option<i32> {
        let (mut score, mut fits_all) = (stretch.fixed, true);
        for cell in bits(stretch.special).map(|place| &self.cells[place % CELLS]) {
            let fitting = usize::from(cell.fits & part.places);
            let times =
                i32::from(cell.for_letter - 1) * stretch.product + i32::from(cell.for_crossing);
            score += times * i32::from(self.stretches.parts.highest[fitting % 128]);
            fits_all &= fitting != 0;
        }
        fits_all.then_some(score * POINT)
    }

    #[inline(always)]
    fn try_words(&mut self, stretch: &Stretch, part: &Part, found: &mut Found) {
        let (start, end) = (usize::from(stretch.start), usize::from(stretch.end));
        let (cells, key) = (&self.cells[start..end], stretch.key.wrapping_add(part.key));
        let words = found.words(&self.stretches.lexicon.map, key, part.blanks, cells.len());
        self.steps += words.len() as u64;
        let narrow = self.anchor.narrow & ((1 << end) - (1 << start));
        let of_length = self.stretches.lexicon.map.of_length(cells.len());
        for &word in words {
            let word = of_length.spelling(word);
            let letter = |place: usize| (word >> (LETTER_BITS * (place - start))) as u8 % 32;
            let fits = |place: usize| self.cells[place % CELLS].takes(letter(place));
            if bits(narrow).all(fits) {
                let play = Play {
                    score: stretch.fixed,
                    tiles: 0,
                    direction: self.anchor.direction,
                    lane: self.anchor.lane,
                    start: stretch.start - 1,
                    leave: self.stretches.hand.all() ^ part.places,
                };
                self.lay(cells, word, stretch.product, part.places, play);
            }
        }
    }

    /// Lays the `free` tiles on the empty `cells` in each way that spells `word`. A blank makes several.
    fn lay(
        &mut self,
        mut cells: &[Cell],
        mut word: Spelling,
        product: i32,
        mut free: u8,
        mut play: Play,
    ) {
        let without_lowest = |free: u8, places: u8| free ^ (places & places.wrapping_neg());
        while let [cell, rest @ ..] = cells {
            let letter = word as usize % 32;
            (cells, word) = (rest, word >> LETTER_BITS);
            if cell.letter != 0 {
                continue;
            }
            let (own, blanks) =
                (self.stretches.hand.places[letter] & free, self.stretches.hand.places[0] & free);
            let with = |tile: u8| play.tiles | u64::from(tile) << (8 * play.tile_count());
            if blanks != 0 {
                let tiles = with(letter as u8 | Tile::BLANK_BIT);
                self.lay(
                    cells,
                    word,
                    product,
                    without_lowest(free, blanks),
                    Play { tiles, ..play },
                );
            }
            if own == 0 {
                return;
            }
            let times = i32::from(cell.for_letter) * product + i32::from(cell.for_crossing);
            play = Play {
                tiles: with(letter as u8),
                score: play.score + times * self.stretches.hand.values[letter],
                ..play
            };
            free = without_lowest(free, own);
        }
        self.ranking.offer(play);
    }
}
