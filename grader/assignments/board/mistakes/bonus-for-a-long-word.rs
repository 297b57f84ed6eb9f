//! The bonus depends on the length of the word
//!
//! The bonus is for emptying the rack. Count the tiles of the play, and not the letters of the
//! word.

impl Board {
    pub fn score(&self, play: &[Placement]) -> Result<u32, PlayError> {
        self.check(play)?;
        let words = self.new_words(play);
        let total: u32 = words.iter().map(|word| self.word_score(word)).sum();
        let is_long = words.iter().any(|word| word.len() >= RACK_SIZE);
        Ok(if is_long { total + BONUS } else { total })
    }
}
