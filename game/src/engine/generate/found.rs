//! The words that one search has looked up. Many stretches ask for the same letters.

use std::ops::Range;

use crate::engine::lexicon::{Handle, WordMap};

/// A search seldom looks up more sets than this. One that is pushed out is looked up again.
const SLOTS: usize = 512;

#[derive(Clone, Default)]
struct Slot {
    /// The letters' key and the number of blanks, and which search it was.
    asked: (u64, u8, u64),
    words: Range<u32>,
}

#[derive(Clone)]
pub struct Found {
    slots: Vec<Slot>,
    words: Vec<Handle>,
    search: u64,
}

impl Found {
    pub fn new() -> Self {
        Self { slots: vec![Slot::default(); SLOTS], words: Vec::new(), search: 1 }
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.search += 1;
    }

    #[inline(always)]
    pub fn words(&mut self, map: &WordMap, key: u64, blanks: u8, length: usize) -> &[Handle] {
        let slot = &mut self.slots[(key as usize).wrapping_add(blanks.into()) % SLOTS];
        if slot.asked != (key, blanks, self.search) {
            let start = self.words.len() as u32;
            map.of_length(length).find(key, blanks, &mut self.words);
            *slot =
                Slot { asked: (key, blanks, self.search), words: start..self.words.len() as u32 };
        }
        &self.words[slot.words.start as usize..slot.words.end as usize]
    }
}
