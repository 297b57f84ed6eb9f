//! Too few tiles are not refused
//!
//! Too many tiles are refused, but what about {{ facts.one_fewer }}, or none?

impl Scrabble {
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() > Self::new().tiles.len() {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut rack = Self::new();
        for (place, tile) in rack.tiles.iter_mut().zip(tiles) {
            *place = *tile;
        }
        Ok(rack)
    }
}
