//! A repeated letter is counted only once
//!
//! Each letter of a word is a tile of its own, and scores again.

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            let mut once = String::new();
            for letter in word.chars() {
                if !once.contains(letter) {
                    once.push(letter);
                }
            }
            scores.push(once.chars().map(Self::letter_value).sum::<u32>());
        }
        scores.sort();
        scores
    }
}
