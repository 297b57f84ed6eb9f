//! Only one word premium counts in a word
//!
//! A word can cover two word premiums, and then it is multiplied by both.

impl Board {
    fn word_score(&self, word: &[Placement]) -> u32 {
        let mut points = 0;
        let mut word_factor = 1;
        for placement in word {
            let mut value = placement.tile.value();
            match self.unused_premium(placement.square) {
                Some(Premium::DoubleLetter) => value *= 2,
                Some(Premium::TripleLetter) => value *= 3,
                Some(Premium::DoubleWord) => word_factor = 2,
                Some(Premium::TripleWord) => word_factor = 3,
                None => {}
            }
            points += value;
        }
        points * word_factor
    }
}
