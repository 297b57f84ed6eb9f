//! Too many tiles are not refused
//!
//! Too few tiles are refused, but what about {{ facts.one_more }}?

impl Scrabble {
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() < Self::new().tiles.len() {
            return Err(TileCountError { found: tiles.len() });
        }
        Ok(Self { tiles: tiles.try_into().unwrap() })
    }
}
