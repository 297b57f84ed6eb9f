//! The tiles are put down before the play is scored
//!
//! Once the tiles are on the board, `score` finds their squares taken. Score the play first, and
//! keep the result.

impl Board {
    pub fn make_play(&mut self, play: &[Placement]) -> Result<u32, PlayError> {
        self.check(play)?;
        *self = self.after(play);
        self.score(play)
    }
}
