//! Equal scores are listed only once
//!
//! There is one score for each word, so two words worth 5 give two 5s. A set, or `dedup`, drops
//! one.

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = self.right_scores();
        scores.dedup();
        scores
    }
}
