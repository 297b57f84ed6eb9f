//! Only a word's last letter is scored
//!
//! Is each letter's value added to the total, or does it replace the total?

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            scores.push(word[word.len() - 1..].chars().map(Self::letter_value).sum::<u32>());
        }
        scores.sort();
        scores
    }
}
