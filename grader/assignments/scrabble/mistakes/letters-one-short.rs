//! One tile is left out
//!
//! Check where your loop starts and ends: `0..{{ facts.last_place }}` has only
//! {{ facts.one_fewer }} numbers in it.

impl Scrabble {
    pub fn letters(&self) -> String {
        self.right_letters()[..self.tiles.len() - 1].to_string()
    }
}
