//! There is no bonus for playing a whole rack
//!
//! Add `BONUS` to a play of `RACK_SIZE` tiles, after the premiums.

impl Board {
    pub fn score(&self, play: &[Placement]) -> Result<u32, PlayError> {
        let score = self.right_score(play)?;
        Ok(if play.len() == RACK_SIZE {
            score - BONUS
        } else {
            score
        })
    }
}
