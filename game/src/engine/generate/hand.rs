//! A rack, in the tables that a search reads. The tiles still free are a set of bits.

use crate::engine::Rack;
use crate::engine::lexicon::Node;

pub struct Hand {
    pub size: usize,
    /// For each letter, the places on the rack that hold it. At 0 are the blanks'.
    pub places: [u8; 32],
    pub values: [i32; 32],
    /// For each set of free places, the letters that its tiles can be.
    pub playable: [u32; 256],
}

impl Hand {
    #[inline(always)]
    pub fn new(rack: &Rack) -> Self {
        let (mut places, mut values, mut playable) = ([0; 32], [0; 32], [0; 256]);
        for (place, tile) in rack.tiles().iter().enumerate() {
            let letter = tile.letter();
            let letters = if tile.is_blank() { Node::LETTERS } else { 1 << letter };
            places[usize::from(letter)] |= 1 << place;
            values[usize::from(letter)] = tile.value();
            for without in 0..1 << place {
                playable[without | 1 << place] = playable[without] | letters;
            }
        }
        Self { size: rack.len(), places, values, playable }
    }

    pub fn all(&self) -> u8 {
        ((1_u32 << self.size) - 1) as u8
    }

    /// A bit for each place whose tile can be one of these letters.
    #[inline(always)]
    pub fn fitting(&self, letters: u32) -> u8 {
        (0..8).fold(0, |places, place| {
            places | u8::from(self.playable[1 << place] & letters != 0) << place
        })
    }
}
