//! A new rack never has a letter twice
//!
//! The bag never runs out, so each tile is drawn with no regard to the others.

impl Scrabble {
    pub fn new() -> Self {
        let mut rack = Self::right_new();
        for place in 1..rack.tiles.len() {
            while rack.tiles[..place].contains(&rack.tiles[place]) {
                rack.tiles[place] = Tile::new();
            }
        }
        rack
    }
}
