//! A pass over the whole list is slow, so most racks are asked over a short one: all their words,
//! and the words that a faulty solution is most likely to let in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use grader::Case;

use crate::racks::{Rack, letter_set};
use crate::word_list::{LIST, is_playable};

/// The file that a short list stands in for.
pub const WORD_LIST_FILE: &str = "CollinsScrabbleWords2019.txt";

/// A word that outruns the rack by more letters than this fails in no new way.
const MOST_LETTERS_OVER: usize = 2;

/// The places that every short list has: both ends, a word of each length, and one that counts.
static ALWAYS: LazyLock<BTreeSet<usize>> = LazyLock::new(|| {
    let words = &LIST.words;
    let mut by_length = BTreeMap::new();
    for (place, word) in words.iter().enumerate().step_by(1 + words.len() / 2000) {
        by_length.entry(word.len()).or_insert(place);
    }
    let ends = (0..words.len()).take(2).chain((0..words.len()).rev().take(2));
    let playable = words.iter().position(|word| is_playable(word));
    ends.chain(by_length.into_values()).chain(playable).collect()
});

/// The places of the words that stand in for the whole list.
pub struct ShortList(BTreeSet<usize>);

impl ShortList {
    /// A list over which each of the racks has the same words as over the whole one. It is as hard
    /// as the whole one too, for a solution that first picks out the words with the right letters.
    pub fn covering(racks: impl IntoIterator<Item = Rack>) -> Self {
        let (mut places, mut most_candidates) = (ALWAYS.clone(), Vec::new());
        for rack in racks {
            let (words, candidates) = (LIST.spelt(rack), LIST.made_of(rack, 0));
            // Neighbours catch a search that is off by one.
            let next = words.iter().step_by(8).map(|place| (place + 1).min(LIST.words.len() - 1));
            places.extend(next.chain(near_misses(rack)).chain(extremes(rack, &candidates)));
            places.extend(&words);
            // A limit on their number is passed by this rack, if it is by any.
            if candidates.len() > most_candidates.len() {
                most_candidates = candidates;
            }
        }
        places.extend(most_candidates);
        Self(places)
    }

    /// Has `cases` asked over this list, which is saved as the whole one is.
    pub fn serve(&self, cases: Vec<Case>) -> Vec<Case> {
        let words: Vec<&str> = self.0.iter().map(|&place| LIST.words[place]).collect();
        Case::with_shortcut(cases, WORD_LIST_FILE, &words.join("\r\n"))
    }
}

/// Of the words at `places`, the longest, and those with the most of each of the rack's letters.
fn extremes(rack: Rack, places: &[usize]) -> Vec<usize> {
    let most = |measure: &dyn Fn(&str) -> usize| {
        places.iter().copied().max_by_key(|&place| (measure(LIST.words[place]), place))
    };
    let copies = |letter: u8, word: &str| word.bytes().filter(|&other| other == letter).count();
    let of_letters = rack.iter().map(|&letter| most(&|word| copies(letter, word)));
    of_letters.chain([most(&str::len)]).flatten().collect()
}

/// Why a rack just fails to spell a word.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    /// It needs one more of a letter that the rack has.
    OneMore { letter: u8, is_last: bool },
    /// It needs several more of the rack's letters.
    SeveralMore,
    /// It needs one letter that the rack lacks.
    Foreign { is_first: bool, is_last: bool },
}

/// One word of each length for each way of just failing.
fn near_misses(rack: Rack) -> impl Iterator<Item = usize> {
    let held = letter_set(&rack);
    let blanks = rack.blanks();
    let mut tiles = [0; 256];
    rack.iter().for_each(|&tile| tiles[usize::from(tile)] += 1);
    let mut found = BTreeMap::new();
    for foreign in 0..=blanks + 1 {
        for place in LIST.made_of(rack, foreign) {
            let word = LIST.words[place];
            if word.len() > rack.len() + MOST_LETTERS_OVER {
                continue;
            }
            let Some((first, lacks_more)) = first_lacking(word, tiles, blanks) else { continue };
            let is_last = first + 1 == word.len();
            let miss = match (foreign > blanks, lacks_more) {
                (false, false) => Miss::OneMore { letter: word.as_bytes()[first], is_last },
                (false, true) => Miss::SeveralMore,
                (true, false) => Miss::Foreign { is_first: first == 0, is_last },
                (true, true) => continue,
            };
            // Scrambling the place spreads the choices over the alphabet.
            let choice = ((place as u32 ^ held).wrapping_mul(0x9e37_79b9), place);
            let best = found.entry((miss, word.len())).or_insert(choice);
            *best = choice.min(*best);
        }
    }
    found.into_values().map(|(_, place)| place)
}

/// The first place in `word` that finds no tile, and whether there is another. `tiles` says how
/// many there are of each letter.
fn first_lacking(word: &str, mut tiles: [u8; 256], mut blanks: usize) -> Option<(usize, bool)> {
    let (mut first, mut letters) = (None, word.as_bytes());
    while let [letter, rest @ ..] = letters {
        match (&mut tiles[*letter as usize], blanks, first) {
            (left @ 1.., _, _) => *left -= 1,
            (_, 1.., _) => blanks -= 1,
            (_, _, None) => first = Some(word.len() - letters.len()),
            (_, _, Some(first)) => return Some((first, true)),
        }
        letters = rest;
    }
    Some((first?, false))
}
