//! A rack, in the tables that the search reads. The tiles still free are a set of bits.

use crate::engine::lexicon::{Node, letter_key};
use crate::engine::{RACK_SIZE, Rack};

pub struct Hand {
    pub size: usize,
    /// For each letter, the places on the rack that hold it. At 0 are the blanks'.
    pub places: [u8; 32],
    pub values: [i32; 32],
    /// For each set of free places, the letters that its tiles can be.
    pub playable: [u32; 256],
    /// The tiles' values from the highest down, each with its letter's bit.
    pub by_value: [(i32, u32); RACK_SIZE + 1],
    /// The sum of the highest 0, 1, 2... values.
    pub best_sums: [i32; RACK_SIZE + 1],
    pub key: u32,
}

impl Hand {
    pub fn new(rack: &Rack) -> Self {
        let (mut places, mut values, mut by_value, mut key) =
            ([0; 32], [0; 32], [(0, 0); RACK_SIZE + 1], 0_u32);
        let mut playable = [0; 256];
        for (place, tile) in rack.tiles().iter().enumerate() {
            let letter = tile.letter();
            let bit = 1 << letter & Node::LETTERS;
            places[usize::from(letter)] |= 1 << place;
            values[usize::from(letter)] = tile.value();
            by_value[place] = (tile.value(), bit);
            key = key.wrapping_add(if tile.is_blank() { 0 } else { letter_key(letter) });
            for without in 0..1 << place {
                playable[without | 1 << place] =
                    playable[without] | if tile.is_blank() { Node::LETTERS } else { bit };
            }
        }
        by_value.sort_unstable_by(|one, other| other.cmp(one));
        let best_sums =
            std::array::from_fn(|count| by_value[..count].iter().map(|(value, _)| value).sum());
        Self { size: rack.len(), places, values, playable, by_value, best_sums, key }
    }

    pub fn all(&self) -> u8 {
        ((1_u32 << self.size) - 1) as u8
    }

    /// The most that a tile showing one of these letters is worth.
    pub fn best_value_among(&self, letters: u32) -> i32 {
        self.by_value.iter().find(|(_, bit)| bit & letters != 0).map_or(0, |&(value, _)| value)
    }
}
