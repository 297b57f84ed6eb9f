//! A word's last letter is not scored
//!
//! Check where your loop over the word's letters ends.

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            scores.push(word[..word.len() - 1].chars().map(Self::letter_value).sum::<u32>());
        }
        scores.sort();
        scores
    }
}
