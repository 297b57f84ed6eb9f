//! Z is never drawn
//!
//! A range written with `..` leaves out its end.

impl Scrabble {
    pub fn new() -> Self {
        Self { tiles: std::array::from_fn(|_| Tile::with_letter(rand::random_range('A'..'Z'))) }
    }
}
