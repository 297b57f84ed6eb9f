//! Random choices that depend on a secret alone: not on the machine, nor on any version of `rand`.

use super::super::Rack;
use crate::digest;

/// SHA-256 of the secret, a label and a counter.
pub struct Dice {
    key: [u8; 32],
    blocks: u64,
    unused: Vec<u32>,
}

impl Dice {
    pub fn new(secret: &str, label: &str) -> Self {
        let key = digest::of(&[secret.as_bytes(), label.as_bytes()]);
        Self { key, blocks: 0, unused: Vec::new() }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        if self.unused.is_empty() {
            self.blocks += 1;
            let block = digest::of(&[&self.key, &self.blocks.to_le_bytes()]);
            self.unused.extend(block.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        }
        let bits = self.unused.pop().expect("it was just refilled");
        ((u64::from(bits) * bound as u64) >> 32) as usize
    }

    pub fn letter(&mut self) -> u8 {
        b'A' + self.below(26) as u8
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn shuffled(&mut self, mut rack: Rack) -> Rack {
        self.shuffle(&mut rack.0);
        rack
    }

    /// The given letters and enough random ones, in random order.
    pub fn fill(&mut self, letters: &[u8]) -> Rack {
        let tile = |index| letters.get(index).copied().unwrap_or_else(|| self.letter());
        let rack = Rack(std::array::from_fn(tile));
        self.shuffled(rack)
    }

    /// Like [`Self::fill`], but no letter that is added is there already.
    pub fn fill_distinct(&mut self, letters: &[u8]) -> Rack {
        let mut letters = letters.to_vec();
        while letters.len() < 7 {
            let letter = self.letter();
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        self.fill(&letters)
    }

    /// A rack with so many of one letter, so many of another, and so on.
    pub fn shaped(&mut self, counts: &[usize]) -> Rack {
        let letters = self.fill_distinct(b"").0;
        let tiles = letters.iter().zip(counts).flat_map(|(&letter, &count)| vec![letter; count]);
        self.fill(&tiles.collect::<Vec<_>>())
    }
}
