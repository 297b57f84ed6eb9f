//! The scores are left in the order of their words
//!
//! The right scores are there, but they must go from {{ score_order }}.

impl Scrabble {
    pub fn scores(&self) -> Vec<u32> {
        self.words().iter().map(|word| {{ own }}word_score(word)).collect()
    }
}
