//! Two tiles of one play may share a square
//!
//! A square is also taken if an earlier tile of the same play is on it. The board does not know
//! about those yet.

impl Board {
    fn check_squares(&self, play: &[Placement]) -> Result<(), PlayError> {
        if let Some(off) = play.iter().find(|part| !part.square.is_on_board()) {
            return Err(PlayError::OffBoard(off.square));
        }
        match play.iter().find(|part| self.tile_at(part.square).is_some()) {
            Some(taken) => Err(PlayError::Overlap(taken.square)),
            None => Ok(()),
        }
    }
}
