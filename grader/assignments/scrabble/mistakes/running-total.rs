//! Each word's score is added to the one before
//!
//! Where is your total set back to zero?

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut total = 0;
        let mut scores = Vec::new();
        for word in self.words() {
            total += word.chars().map(Self::letter_value).sum::<u32>();
            scores.push(total);
        }
        scores
    }
}
