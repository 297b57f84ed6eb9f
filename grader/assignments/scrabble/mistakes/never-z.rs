//! Z is never drawn
//!
//! A range written with `..` leaves out its end.

impl Tile {
    pub fn new() -> Self {
        Self::with_letter(rand::random_range('A'..'Z'))
    }
}
