//! A blank scores as the letter that it stands for
//!
//! A blank spells its letter, but is worth 0. Look at which kind of `Tile` you have.

impl Tile {
    pub fn value(self) -> u32 {
        Self::letter_value(self.letter())
    }
}
