//! The same tiles are drawn every time
//!
//! Follow the calls from `new`: do they reach `generate_letter` for every tile?

impl Tile {
    pub fn new() -> Self {
        Self::with_letter('A')
    }
}
