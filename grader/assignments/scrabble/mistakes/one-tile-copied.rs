//! One random tile is copied {{ facts.size_word }} times
//!
//! `[value; {{ facts.size }}]` works out its value once, and copies it. Each place needs a draw of
//! its own.

impl Scrabble {
    pub fn new() -> Self {
        let tile = Tile::new();
        Self { tiles: std::array::from_fn(|_| tile) }
    }
}
