//! The number of tiles is never checked
//!
//! `with_tiles` can be given any number of tiles. Decide what it returns before you use them.

impl Scrabble {
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let mut rack = Self::new();
        for (place, tile) in rack.tiles.iter_mut().zip(tiles) {
            *place = *tile;
        }
        Ok(rack)
    }
}
