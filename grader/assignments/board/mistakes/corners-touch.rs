//! Tiles that meet at a corner count as touching
//!
//! A square has four neighbours: above, below, left and right.

impl Board {
    fn check_connected(&self, play: &[Placement]) -> Result<(), PlayError> {
        for Placement { square, .. } in play {
            for row in square.row.saturating_sub(1)..=square.row + 1 {
                for column in square.column.saturating_sub(1)..=square.column + 1 {
                    if self.tile_at(Square::new(row, column)).is_some() {
                        return Ok(());
                    }
                }
            }
        }
        Err(PlayError::NotConnected)
    }
}
