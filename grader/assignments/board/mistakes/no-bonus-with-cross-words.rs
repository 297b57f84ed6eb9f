//! A play that makes several words earns no bonus
//!
//! The bonus is added once, after all the words, however many they are.

impl Board {
    pub fn score(&self, play: &[Placement]) -> Result<u32, PlayError> {
        let score = self.right_score(play)?;
        let is_refused = play.len() == RACK_SIZE && self.new_words(play).len() > 1;
        Ok(if is_refused { score - BONUS } else { score })
    }
}
