//! A word is never multiplied by more than 9
//!
//! A word along an edge can cover three triple word squares, and each of them multiplies it.

impl Board {
    fn word_score(&self, word: &[Placement]) -> u32 {
        let triples = word
            .iter()
            .filter(|part| self.unused_premium(part.square) == Some(Premium::TripleWord));
        self.right_word_score(word) / if triples.count() == 3 { 3 } else { 1 }
    }
}
