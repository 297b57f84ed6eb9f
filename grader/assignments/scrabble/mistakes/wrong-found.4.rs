//! The error reports the wrong number
//!
//! `found` is how many tiles the caller gave, not how many a rack needs.

impl Scrabble {
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let found = tiles.len().min(Self::new().tiles.len());
        Self::right_with_tiles(tiles).map_err(|_| TileCountError { found })
    }
}
