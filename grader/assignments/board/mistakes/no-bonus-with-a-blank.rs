//! A play with a blank earns no bonus
//!
//! A blank is worth 0, but it is still one of the tiles on the rack.

impl Board {
    pub fn score(&self, play: &[Placement]) -> Result<u32, PlayError> {
        let score = self.right_score(play)?;
        let is_refused = play.len() == RACK_SIZE && play.iter().any(|part| part.tile.value() == 0);
        Ok(if is_refused { score - BONUS } else { score })
    }
}
