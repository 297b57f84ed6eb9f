//! A word premium multiplies only the letters up to its square
//!
//! Remember the premium when you meet it, and multiply once the whole word has been added up.

impl Board {
    fn word_score(&self, word: &[Placement]) -> u32 {
        let mut points = 0;
        for placement in word {
            let value = placement.tile.value();
            points = match self.unused_premium(placement.square) {
                Some(Premium::DoubleLetter) => points + value * 2,
                Some(Premium::TripleLetter) => points + value * 3,
                Some(Premium::DoubleWord) => (points + value) * 2,
                Some(Premium::TripleWord) => (points + value) * 3,
                None => points + value,
            };
        }
        points
    }
}
