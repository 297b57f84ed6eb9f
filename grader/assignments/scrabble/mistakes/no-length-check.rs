//! The number of tiles is never checked
//!
//! `with_tiles` can be given any number of tiles. Decide what it returns before you use them.

impl Scrabble {
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        Ok(Self { tiles: std::array::from_fn(|place| tiles[place]) })
    }
}
