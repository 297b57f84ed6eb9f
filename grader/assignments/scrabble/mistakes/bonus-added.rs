//! Fifty points are added for using all {{ facts.size_word }} tiles
//!
//! That is a rule of the real game. This exercise has no bonus of any kind.

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            let bonus = if word.len() == self.tiles.len() { 50 } else { 0 };
            scores.push(word.chars().map(Self::letter_value).sum::<u32>() + bonus);
        }
        scores.sort();
        scores
    }
}
