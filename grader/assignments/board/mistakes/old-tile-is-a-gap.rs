//! A tile that is already on the board is taken for a gap
//!
//! A play may run through old tiles. A square is a gap only if it has neither a new tile nor an
//! old one.

impl Board {
    fn check_line(&self, play: &[Placement]) -> Result<(), PlayError> {
        Self::with_tiles(&[]).right_check_line(play)
    }
}
