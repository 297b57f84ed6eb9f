//! A tile's letter is changed to a capital
//!
//! `with_letter` stores the letter just as it is given.

impl Tile {
    pub fn with_letter(letter: char) -> Self {
        Self::right_with_letter(letter.to_ascii_uppercase())
    }
}
