//! The course's word list, indexed so that thousands of racks can be tried while inputs are drawn.
//!
//! This only chooses racks and short lists. The right answers always come from the model.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::LazyLock;

use crate::racks::{Rack, letter_set, rack_size};
use crate::rules::SHORTEST_WORD;

/// The list that the model reads.
pub static LIST: LazyLock<WordList> = LazyLock::new(WordList::read);

/// A word's *place* is its index in `words`.
pub struct WordList {
    pub words: Vec<&'static str>,
    /// The words that are neither too short to count nor too long for a rack.
    pub playable: Vec<&'static str>,
    /// The words that are no longer than a rack.
    anagrams: Anagrams,
    /// The places of the words of each [`letter_set`].
    by_letters: HashMap<u32, Vec<u32>, BuildHasherDefault<SetHasher>>,
}

impl WordList {
    fn read() -> Self {
        let words: Vec<&str> = scrabble::dictionary::words().collect();
        let playable = words.iter().copied().filter(|word| is_playable(word)).collect();
        let mut by_letters: HashMap<u32, Vec<u32>, _> = HashMap::default();
        let mut anagrams = Anagrams(vec![Node::default()]);
        for (place, word) in (0..).zip(&words) {
            if word.len() <= rack_size() {
                anagrams.insert(word, place as usize);
            }
            let letters = letter_set(word.as_bytes());
            // One letter more than a rack has can still make a near miss.
            if letters.count_ones() as usize <= rack_size() + 1 {
                by_letters.entry(letters).or_default().push(place);
            }
        }
        Self { words, playable, anagrams, by_letters }
    }

    /// The places of the words that have exactly `foreign` different letters which the rack lacks,
    /// however often they use each letter. They come in no order.
    pub fn made_of(&self, rack: Rack, foreign: usize) -> Vec<usize> {
        let held = letter_set(&rack);
        let mut places = Vec::new();
        for others in sets_outside(held, foreign) {
            // This steps down through every subset of `held`.
            let subsets = std::iter::successors(Some(held), |set| Some(set.checked_sub(1)? & held));
            let found = subsets.filter_map(|subset| self.by_letters.get(&(subset | others)));
            places.extend(found.flatten().map(|&place| place as usize));
        }
        places
    }

    /// The places of the words that the rack has the tiles for, even those too short to count.
    pub fn spelt(&self, rack: Rack) -> Vec<usize> {
        let mut places = Vec::new();
        let mut letters = rack.sorted().to_vec();
        letters.retain(u8::is_ascii_uppercase);
        self.anagrams.collect(0, &letters, rack.blanks(), &mut places);
        places.sort_unstable();
        places.dedup();
        places
    }

    /// The places of the rack's words, in dictionary order.
    pub fn places(&self, rack: Rack) -> Vec<usize> {
        let mut places = self.spelt(rack);
        if SHORTEST_WORD > 1 {
            places.retain(|&place| is_playable(self.words[place]));
        }
        places
    }

    /// The rack's words, in dictionary order.
    pub fn words_of(&self, rack: Rack) -> Vec<&'static str> {
        self.places(rack).into_iter().map(|place| self.words[place]).collect()
    }

    pub fn word_count(&self, rack: Rack) -> usize {
        self.places(rack).len()
    }
}

pub fn is_playable(word: &str) -> bool {
    (SHORTEST_WORD..=rack_size()).contains(&word.len())
}

/// A number of words that suits seven tiles, for this rack. Each tile more about doubles it.
pub fn scaled(words: usize) -> usize {
    words << rack_size().saturating_sub(7)
}

/// Every set of `size` letters that shares none with `held`.
fn sets_outside(held: u32, size: usize) -> Vec<u32> {
    let letters = || (0..26).map(|letter| 1 << letter).filter(|letter| letter & held == 0);
    let grown = |set: u32| letters().filter(move |&new| new > set).map(move |new| set | new);
    (0..size).fold(vec![0], |sets, _| sets.into_iter().flat_map(grown).collect())
}

/// A tree in which a word lies at the end of the path of its sorted letters. Node 0 is the root.
struct Anagrams(Vec<Node>);

/// Some letters in alphabetical order.
#[derive(Default)]
struct Node {
    /// For each letter, the node that has it added, or 0 if no word goes on so.
    next: [u32; 26],
    /// The words that have just these letters.
    places: Vec<usize>,
}

impl Anagrams {
    fn insert(&mut self, word: &str, place: usize) {
        let mut letters = word.as_bytes().to_vec();
        letters.sort_unstable();
        let mut node = 0;
        for letter in letters {
            let letter = usize::from(letter - b'A');
            if self.0[node].next[letter] == 0 {
                self.0[node].next[letter] = self.0.len() as u32;
                self.0.push(Node::default());
            }
            node = self.0[node].next[letter] as usize;
        }
        self.0[node].places.push(place);
    }

    /// Adds the words at `node`, and those below it that need only these sorted letters and blanks.
    fn collect(&self, node: usize, mut letters: &[u8], blanks: usize, found: &mut Vec<usize>) {
        let Node { next, places } = &self.0[node];
        if !places.is_empty() {
            found.extend_from_slice(places);
        }
        if blanks > 0 {
            for &child in next.iter().filter(|&&child| child != 0) {
                self.collect(child as usize, letters, blanks - 1, found);
            }
        }
        while let [letter, rest @ ..] = letters {
            let child = next[(*letter - b'A') as usize];
            if child != 0 {
                self.collect(child as usize, rest, blanks, found);
            }
            letters = rest;
        }
    }
}

/// Hashes a set of letters with one multiplication. The usual hasher would take most of the time.
#[derive(Default)]
struct SetHasher(u64);

impl Hasher for SetHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, set: u32) {
        self.0 = (self.0 ^ u64::from(set)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
