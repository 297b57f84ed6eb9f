//! The same tiles are drawn every time
//!
//! Follow the calls from `new`: do they reach `generate_letter` for every tile?

impl Scrabble {
    pub fn new() -> Self {
        Self { tiles: std::array::from_fn(|_| Tile::with_letter('A')) }
    }
}
