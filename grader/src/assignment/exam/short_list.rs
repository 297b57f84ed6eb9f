//! A pass over the whole list is slow, so most racks are asked over a short one: all their words,
//! and the words that a faulty solution is most likely to let in.

use std::collections::{BTreeMap, BTreeSet};

use super::super::question::Question;
use super::super::{Rack, WordList};
use super::Case;

/// Longer words are told from a rack in the same way as those of this length.
const LONGEST_NEAR_MISS: usize = 9;

pub struct ShortLists<'a> {
    list: &'a WordList,
    /// The set of letters of each word that could be a near miss, and its place.
    letter_sets: Vec<(u32, u32)>,
    /// What every short list has: both ends, and a word of each length.
    always: BTreeSet<usize>,
}

fn letter_set(letters: &[u8]) -> u32 {
    letters.iter().fold(0, |set, letter| set | 1 << (letter - b'A'))
}

impl<'a> ShortLists<'a> {
    pub fn new(list: &'a WordList) -> Self {
        let words = list.words.iter().enumerate();
        let near = words.clone().filter(|(_, word)| word.len() <= LONGEST_NEAR_MISS);
        let letter_sets =
            near.map(|(place, word)| (letter_set(word.as_bytes()), place as u32)).collect();

        let mut by_length = BTreeMap::new();
        for (place, word) in words.step_by(1 + list.words.len() / 2000) {
            by_length.entry(word.len()).or_insert(place);
        }
        let places = 0..list.words.len();
        let ends = places.clone().take(2).chain(places.rev().take(2));
        let spellable = list.words.iter().position(|word| word.len() <= 7);
        Self {
            list,
            letter_sets,
            always: ends.chain(by_length.into_values()).chain(spellable).collect(),
        }
    }

    /// The text of a list, saved as the whole one is.
    pub fn covering(&self, cases: &[Case]) -> String {
        let mut places = self.always.clone();
        for case in cases {
            if let Question::Words(rack) | Question::Scores(rack) = case.question {
                let words = self.list.places(rack);
                // Neighbours catch a search that is off by one.
                let next =
                    words.iter().step_by(8).map(|place| (place + 1).min(self.list.words.len() - 1));
                places.extend(next.chain(self.near_misses(rack)));
                places.extend(&words);
            }
        }
        places.into_iter().map(|place| self.list.words[place]).collect::<Vec<_>>().join("\r\n")
    }

    /// One word for each way of just failing: its length, and which letter lacks a tile where.
    fn near_misses(&self, rack: Rack) -> impl Iterator<Item = usize> {
        let held = letter_set(&rack.0);
        let mut found = BTreeMap::new();
        for &(letters, place) in &self.letter_sets {
            let foreign = letters & !held;
            if foreign & foreign.wrapping_sub(1) != 0 {
                continue;
            }
            let word = self.list.words[place as usize];
            let mut lacking = rack.lacking(word);
            let (Some(first), more) = (lacking.next(), lacking.next().is_some()) else { continue };
            let letter = word.as_bytes()[first];
            let way = match (foreign, more) {
                (0, false) => (letter, usize::from(first + 1 == word.len())),
                (0, true) => (b'+', 0),
                (_, false) => (b'?', usize::from(first > 0) + usize::from(first + 1 == word.len())),
                (_, true) => continue,
            };
            // Scrambling the place spreads the choices over the alphabet.
            let choice = ((place ^ held).wrapping_mul(0x9e37_79b9), place as usize);
            let best = found.entry((way, word.len())).or_insert(choice);
            *best = choice.min(*best);
        }
        found.into_values().map(|(_, place)| place)
    }
}
