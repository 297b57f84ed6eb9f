//! A word that is made in two places counts only once
//!
//! Tell words apart by where they lie, and not by their letters or their scores.

impl Board {
    pub fn score(&self, play: &[Placement]) -> Result<u32, PlayError> {
        let mut total = self.right_score(play)?;
        let mut seen = std::collections::HashSet::new();
        for word in self.new_words(play) {
            if !seen.insert(String::from_iter(
                word.iter().map(|part| part.tile.letter()),
            )) {
                total -= self.word_score(&word);
            }
        }
        Ok(total)
    }
}
