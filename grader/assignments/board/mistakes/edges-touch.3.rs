//! Tiles at opposite edges count as touching
//!
//! A square at an edge has no neighbour beyond it. `next` and `previous` give `None` there, but
//! `%` and a single index for the whole board come back on at the other side.

impl Board {
    fn check_connected(&self, play: &[Placement]) -> Result<(), PlayError> {
        for placement in play {
            let Square { row, column } = placement.square;
            let beside = [1, SIZE - 1].map(|by| Square::new(row, (column + by) % SIZE));
            if beside.iter().any(|&square| self.tile_at(square).is_some()) {
                return Ok(());
            }
        }
        self.right_check_connected(play)
    }
}
