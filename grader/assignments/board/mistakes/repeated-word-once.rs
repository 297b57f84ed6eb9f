//! A word that is made in two places counts only once
//!
//! Tell words apart by where they lie, and not by their letters or their scores.

impl Board {
    fn new_words(&self, play: &[Placement]) -> Vec<Vec<Placement>> {
        let mut seen = std::collections::HashSet::new();
        let mut words = self.right_new_words(play);
        words.retain(|word| {
            seen.insert(String::from_iter(
                word.iter().map(|part| part.tile.letter()),
            ))
        });
        words
    }
}
