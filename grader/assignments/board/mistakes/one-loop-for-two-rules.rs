//! An overlap is reported although a later tile is off the board
//!
//! Check one rule for every tile before you go on to the next rule. That takes a loop for each.

impl Board {
    fn check_squares(&self, play: &[Placement]) -> Result<(), PlayError> {
        let mut used = Vec::new();
        for placement in play {
            if !placement.square.is_on_board() {
                return Err(PlayError::OffBoard(placement.square));
            }
            if self.tile_at(placement.square).is_some() || used.contains(&placement.square) {
                return Err(PlayError::Overlap(placement.square));
            }
            used.push(placement.square);
        }
        Ok(())
    }
}
