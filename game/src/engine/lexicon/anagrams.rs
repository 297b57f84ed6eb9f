//! Whether some letters can be a word in any order. It may wrongly say yes, but never wrongly no.
//!
//! Most racks have no seven-tile play. Knowing that keeps fifty points out of most upper bounds.

use crate::engine::{RACK_SIZE, Random};

const BITS: u32 = 23;

/// A set of letters is known by the sum of their keys.
pub fn letter_key(letter: u8) -> u32 {
    (Random::new(letter.into()).bits() >> 32) as u32
}

/// One bit for each sum.
pub struct Anagrams(pub(super) Vec<u64>);

impl Anagrams {
    pub(super) const WORDS: usize = 1 << (BITS - 6);

    pub(super) fn of(words: &[&str]) -> Self {
        let mut bits = vec![0; Self::WORDS];
        for word in words.iter().filter(|word| word.len() >= RACK_SIZE) {
            let bit =
                word.bytes().fold(0_u32, |sum, letter| sum.wrapping_add(letter_key(letter & 0x1f)))
                    >> (32 - BITS);
            bits[bit as usize / 64] |= 1 << (bit % 64);
        }
        Self(bits)
    }

    /// For seven letters or more.
    pub fn may_be_a_word(&self, sum: u32) -> bool {
        let bit = sum >> (32 - BITS);
        self.0[bit as usize / 64] >> (bit % 64) & 1 == 1
    }
}
