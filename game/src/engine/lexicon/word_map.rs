//! The words by their letters in any order, also where one or two of the letters are blanks.
//!
//! Most sets of tiles spell nothing, so a filter that fits in the processor's cache is asked first.

use super::Lexicon;
use crate::engine::Random;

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
const LENGTHS: usize = Lexicon::LONGEST_WORD + 1;
/// Marks the last of the words that have one set of letters.
const LAST: Spelling = 1 << 127;
/// A filter's room for each set that is put in it, by the number of blanks. Many with blanks repeat.
const FILTER_BITS: [usize; MOST_BLANKS + 1] = [16, 10, 5];

/// Short words are asked for the most, and keeping each length apart keeps them close together.
pub struct WordMap(Vec<OfLength>);

/// The words of one length.
pub struct OfLength {
    /// For each number of blanks.
    filters: [Filter; MOST_BLANKS + 1],
    /// From a set of letters to the place of its first word.
    places: Table,
    /// From a set of letters to a bit for each letter that makes a word of it.
    completions: Table,
    words: Vec<Spelling>,
}

/// A Bloom filter whose two bits are in one word. It may wrongly say yes, but never wrongly no.
struct Filter(Vec<u64>);

/// Open addressing. A slot has the low half of a key above its value, and is 0 if it is free.
struct Table(Vec<u64>);

#[inline(always)]
fn slot_for(key: u64, slots: usize) -> usize {
    ((u128::from(key) * slots as u128) >> 64) as usize
}

impl Filter {
    #[inline(always)]
    fn bits(key: u64) -> u64 {
        1 << (key & 63) | 1 << (key >> 6 & 63)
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

impl Table {
    fn with_room_for(entries: usize) -> Self {
        Self(vec![0; 2 * entries + 1])
    }

    #[inline(always)]
    fn tag(key: u64) -> u64 {
        (key | 1) << 32
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.0.len() { 0 } else { slot + 1 }
    }

    /// With `merges`, the value's bits are added to those of an equal key.
    fn insert(&mut self, key: u64, value: u32, merges: bool) {
        let mut slot = slot_for(key, self.0.len());
        while self.0[slot] != 0 && !(merges && self.0[slot] >> 32 << 32 == Self::tag(key)) {
            slot = self.after(slot);
        }
        self.0[slot] |= Self::tag(key) | u64::from(value);
    }

    /// Very rarely, another key's value is among them.
    #[inline(always)]
    fn each_value(&self, key: u64, mut take: impl FnMut(u32)) {
        let mut slot = slot_for(key, self.0.len());
        while self.0[slot] != 0 {
            if self.0[slot] >> 32 << 32 == Self::tag(key) {
                take(self.0[slot] as u32);
            }
            slot = self.after(slot);
        }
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

    /// Its lists of numbers, to be kept.
    pub(super) fn sections(&self) -> impl Iterator<Item = Vec<u64>> {
        self.0.iter().flat_map(|OfLength { filters, places, completions, words }| {
            let words = words.iter().flat_map(|&word| [word as u64, (word >> 64) as u64]).collect();
            let filters = filters.iter().map(|filter| filter.0.clone());
            filters.chain([places.0.clone(), completions.0.clone(), words])
        })
    }

    pub(super) fn from_sections(mut sections: impl Iterator<Item = Vec<u64>>) -> Option<Self> {
        let joined = |&[low, high]: &[u64; 2]| Spelling::from(high) << 64 | Spelling::from(low);
        let of_length = |_| {
            Some(OfLength {
                filters: [sections.next()?, sections.next()?, sections.next()?].map(Filter),
                places: Table(sections.next()?),
                completions: Table(sections.next()?),
                words: sections.next()?.as_chunks().0.iter().map(joined).collect(),
            })
        };
        (0..LENGTHS).map(of_length).collect::<Option<_>>().map(Self)
    }
}

impl OfLength {
    fn of(mut words: Vec<(u64, Spelling)>) -> Self {
        words.sort_unstable();
        words.dedup();
        let groups = || words.chunk_by(|one, other| one.0 == other.0);
        let mut counts = [0; MOST_BLANKS + 1];
        groups().for_each(|group| each_set(group[0], |blanks, _, _| counts[blanks] += 1));
        let mut own = Self {
            filters: std::array::from_fn(|blanks| {
                Filter(vec![0; counts[blanks] * FILTER_BITS[blanks] / 64 + 1])
            }),
            places: Table::with_room_for(counts[0]),
            completions: Table::with_room_for(counts[1]),
            words: Vec::with_capacity(words.len()),
        };
        for group in groups() {
            each_set(group[0], |blanks, key, missing| {
                own.filters[blanks].insert(key);
                match blanks {
                    0 => own.places.insert(key, own.words.len() as u32, false),
                    1 => own.completions.insert(key, 1 << missing, true),
                    _ => {}
                }
            });
            own.words.extend(group.iter().map(|&(_, word)| word));
            own.words.last_mut().into_iter().for_each(|word| *word |= LAST);
        }
        own
    }

    /// `key` is that of the letters that are not blanks.
    #[inline(always)]
    pub fn may_spell(&self, key: u64, blanks: u8) -> bool {
        self.filters[usize::from(blanks)].may_have(key)
    }

    /// Adds every word of these letters and blanks to `found`, once. Very rarely, another is among them.
    pub fn find(&self, key: u64, blanks: u8, found: &mut Vec<Spelling>) {
        match blanks {
            0 => self.find_exactly(key, found),
            1 => self.find_completed(key, 0, found),
            // The first blank is the earlier in the alphabet.
            _ => (1..=26).for_each(|first| {
                let key = key.wrapping_add(LETTER_KEYS[first]);
                if self.may_spell(key, 1) {
                    self.find_completed(key, first, found);
                }
            }),
        }
    }

    fn find_completed(&self, key: u64, least_letter: usize, found: &mut Vec<Spelling>) {
        let mut letters = 0;
        self.completions.each_value(key, |more| letters |= more >> least_letter << least_letter);
        while letters != 0 {
            self.find_exactly(
                key.wrapping_add(LETTER_KEYS[letters.trailing_zeros() as usize % 32]),
                found,
            );
            letters &= letters - 1;
        }
    }

    #[inline(always)]
    fn find_exactly(&self, key: u64, found: &mut Vec<Spelling>) {
        self.places.each_value(key, |place| {
            for &word in &self.words[place as usize..] {
                found.push(word & !LAST);
                if word & LAST != 0 {
                    break;
                }
            }
        });
    }
}

/// In the order of the alphabet.
fn letters_of(word: Spelling) -> Vec<usize> {
    let letters =
        (0..Lexicon::LONGEST_WORD).map(|place| (word >> (LETTER_BITS * place)) as usize % 32);
    let mut letters: Vec<usize> = letters.take_while(|&letter| letter != 0).collect();
    letters.sort_unstable();
    letters
}

/// Each different set that is left when none, one or two of a word's letters are blanks: how many are, the
/// key of the rest, and the first that is.
fn each_set((key, word): (u64, Spelling), mut take: impl FnMut(usize, u64, usize)) {
    let letters = letters_of(word);
    take(0, key, 0);
    let is_new = |place: usize, from: usize| place == from || letters[place] != letters[place - 1];
    for first in (0..letters.len()).filter(|&place| is_new(place, 0)) {
        let rest = key.wrapping_sub(LETTER_KEYS[letters[first]]);
        take(1, rest, letters[first]);
        for second in (first + 1..letters.len()).filter(|&place| is_new(place, first + 1)) {
            take(2, rest.wrapping_sub(LETTER_KEYS[letters[second]]), letters[first]);
        }
    }
}
