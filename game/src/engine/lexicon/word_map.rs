//! The words by their letters in any order, also where one or two of the letters are blanks.
//!
//! Most sets of tiles spell nothing, so a filter that fits in the processor's cache is asked first.

use std::io::Read;

use super::stored::{Reader, Writer};
use crate::engine::bits::bits;
use crate::engine::{Layout, Random};

/// A set of letters is known by the sum of their keys. A blank, at 0, adds nothing.
pub const LETTER_KEYS: [u64; 32] = {
    let (mut keys, mut random, mut letter) = ([0; 32], Random::new(0), 1);
    while letter < 32 {
        keys[letter] = random.bits();
        letter += 1;
    }
    keys
};

/// A word's letters, five bits each, from the lowest up.
pub type Spelling = u128;
pub const LETTER_BITS: usize = 5;

pub const MOST_BLANKS: usize = 2;
const LENGTHS: usize = Layout::LARGEST + 1;
/// A filter's room for each set that is put in it, by the number of blanks.
const FILTER_BITS: [usize; MOST_BLANKS + 1] = [12, 10, 10];

/// Short words are asked for the most, and keeping each length apart keeps them close together.
pub struct WordMap(Vec<OfLength>);

/// The words of one length.
pub struct OfLength {
    /// For each number of blanks.
    filters: [Filter; MOST_BLANKS + 1],
    /// For no blank, and for one.
    indexes: [Index; 2],
    /// The two halves of each word's spelling, if the words are too long to be their own handles.
    long_words: Vec<u64>,
}

/// A word of a known length: its spelling if that fits, and otherwise its place among the long words.
pub type Handle = u64;
const HANDLE_BITS: usize = 50;
const ENTRIES_IN_A_BUCKET: usize = 6;

/// A Bloom filter whose three bits are in one word. It may wrongly say yes, but never wrongly no.
struct Filter(Vec<u64>);

/// A hash table whose buckets lie end to end, so that all the words of a set are read together.
struct Index {
    /// Where each bucket starts, and where the last ends.
    starts: Vec<u32>,
    /// A few bits of a key, above a word's handle.
    entries: Vec<u64>,
}

#[inline(always)]
fn slot_for(key: u64, slots: usize) -> usize {
    ((u128::from(key) * slots as u128) >> 64) as usize
}

impl Filter {
    #[inline(always)]
    fn bits(key: u64) -> u64 {
        1 << (key & 63) | 1 << (key >> 6 & 63) | 1 << (key >> 12 & 63)
    }

    fn insert(&mut self, key: u64) {
        let slot = slot_for(key, self.0.len());
        self.0[slot] |= Self::bits(key);
    }

    #[inline(always)]
    fn may_have(&self, key: u64) -> bool {
        self.0[slot_for(key, self.0.len())] & Self::bits(key) == Self::bits(key)
    }
}

impl Index {
    fn of(words: &[(u64, Handle)]) -> Self {
        let buckets = words.len() / ENTRIES_IN_A_BUCKET + 1;
        let entry =
            |&(key, word): &(u64, Handle)| (slot_for(key, buckets), key << HANDLE_BITS | word);
        let mut sorted: Vec<(usize, u64)> = words.iter().map(entry).collect();
        sorted.sort_unstable();
        sorted.dedup();
        let start = |bucket: usize| sorted.partition_point(|&(own, _)| own < bucket) as u32;
        Self {
            starts: (0..=buckets).map(start).collect(),
            entries: sorted.iter().map(|&(_, entry)| entry).collect(),
        }
    }

    /// Rarely, another key's word is among them.
    #[inline(always)]
    fn find(&self, key: u64, found: &mut Vec<Handle>) {
        let bucket = slot_for(key, self.starts.len() - 1);
        let entries = &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        // Each is written and only some are counted, which leaves no branch to guess.
        let mut count = found.len();
        found.resize(count + entries.len(), 0);
        for entry in entries {
            found[count] = entry ^ key << HANDLE_BITS;
            count += usize::from(found[count] >> HANDLE_BITS == 0);
        }
        found.truncate(count);
    }
}

impl WordMap {
    pub(super) fn of(words: &[&str]) -> Self {
        let mut by_length = vec![Vec::new(); LENGTHS];
        for word in words {
            let (mut key, mut spelling) = (0_u64, 0);
            for letter in word.bytes().rev().map(|letter| letter & 0x1f) {
                key = key.wrapping_add(LETTER_KEYS[usize::from(letter)]);
                spelling = spelling << LETTER_BITS | Spelling::from(letter);
            }
            by_length[word.len()].push((key, spelling));
        }
        Self(by_length.into_iter().map(OfLength::of).collect())
    }

    #[inline(always)]
    pub fn of_length(&self, length: usize) -> &OfLength {
        &self.0[length]
    }

    pub(super) fn write(&self, out: &mut Writer) {
        for OfLength { filters, indexes, long_words } in &self.0 {
            filters.iter().for_each(|filter| out.list(&filter.0));
            for Index { starts, entries } in indexes {
                out.list(starts);
                out.list(entries);
            }
            out.list(long_words);
        }
    }

    pub(super) fn read(input: &mut Reader<impl Read>) -> Option<Self> {
        let of_length = |_| {
            let filters = [input.list()?, input.list()?, input.list()?].map(Filter);
            let mut index = || Some(Index { starts: input.list()?, entries: input.list()? });
            Some(OfLength { filters, indexes: [index()?, index()?], long_words: input.list()? })
        };
        (0..LENGTHS).map(of_length).collect::<Option<_>>().map(Self)
    }
}

impl OfLength {
    fn of(mut words: Vec<(u64, Spelling)>) -> Self {
        words.sort_unstable();
        words.dedup();
        let (mut sets, mut long_words) = ([const { Vec::new() }; MOST_BLANKS + 1], Vec::new());
        for (key, word) in words {
            let handle =
                if word >> HANDLE_BITS == 0 { word as Handle } else { long_words.len() as Handle };
            if word >> HANDLE_BITS != 0 {
                long_words.extend([word as u64, (word >> 64) as u64]);
            }
            each_set(key, word, |blanks, key| sets[blanks].push((key, handle)));
        }
        let filters = std::array::from_fn(|blanks| {
            let mut keys: Vec<u64> = sets[blanks].iter().map(|&(key, _)| key).collect();
            keys.sort_unstable();
            keys.dedup();
            let mut filter = Filter(vec![0; keys.len() * FILTER_BITS[blanks] / 64 + 1]);
            keys.into_iter().for_each(|key| filter.insert(key));
            filter
        });
        Self { filters, indexes: [Index::of(&sets[0]), Index::of(&sets[1])], long_words }
    }

    #[inline(always)]
    pub fn spelling(&self, word: Handle) -> Spelling {
        match self.long_words.get(word as usize..) {
            Some(&[low, high, ..]) => Spelling::from(high) << 64 | Spelling::from(low),
            _ => word.into(),
        }
    }

    /// `key` is that of the letters that are not blanks.
    #[inline(always)]
    pub fn may_spell(&self, key: u64, blanks: u8) -> bool {
        self.filters[usize::from(blanks)].may_have(key)
    }

    /// Adds every word of these letters and blanks to `found`, once. Rarely, another is among them.
    #[inline(always)]
    pub fn find(&self, key: u64, blanks: u8, found: &mut Vec<Handle>) {
        if let Some(index) = self.indexes.get(usize::from(blanks)) {
            return index.find(key, found);
        }
        // Of two blanks, one is tried as each letter.
        let mut words = Vec::with_capacity(256);
        let with = |letter: usize| key.wrapping_add(LETTER_KEYS[letter % 32]);
        let letters = (1..=26)
            .fold(0, |set, letter| set | u32::from(self.may_spell(with(letter), 1)) << letter);
        bits(letters).for_each(|letter| self.indexes[1].find(with(letter), &mut words));
        words.sort_unstable();
        words.dedup();
        found.extend(words);
    }
}

/// In the order of the alphabet.
fn letters_of(word: Spelling) -> Vec<usize> {
    let letters = (0..Layout::LARGEST).map(|place| (word >> (LETTER_BITS * place)) as usize % 32);
    let mut letters: Vec<usize> = letters.take_while(|&letter| letter != 0).collect();
    letters.sort_unstable();
    letters
}

/// Each different set that is left when none, one or two of a word's letters are blanks: how many are,
/// and the key of the rest.
fn each_set(key: u64, word: Spelling, mut take: impl FnMut(usize, u64)) {
    let letters = letters_of(word);
    take(0, key);
    let is_new = |place: usize, from: usize| place == from || letters[place] != letters[place - 1];
    for first in (0..letters.len()).filter(|&place| is_new(place, 0)) {
        let rest = key.wrapping_sub(LETTER_KEYS[letters[first]]);
        take(1, rest);
        for second in (first + 1..letters.len()).filter(|&place| is_new(place, first + 1)) {
            take(2, rest.wrapping_sub(LETTER_KEYS[letters[second]]));
        }
    }
}
