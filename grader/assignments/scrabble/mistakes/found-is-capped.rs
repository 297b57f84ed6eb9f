//! The error reports the wrong number for a long slice
//!
//! `found` is the length of the whole slice, however long that is.

impl Scrabble {
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let found = tiles.len().min(Self::new().tiles.len() + 1);
        Self::right_with_tiles(tiles).map_err(|_| TileCountError { found })
    }
}
