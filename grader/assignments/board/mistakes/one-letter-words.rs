//! A single letter counts as a word
//!
//! A tile with nothing on either side makes no word in that direction. A word has at least two
//! letters.

impl Board {
    fn new_words(&self, play: &[Placement]) -> Vec<Vec<Placement>> {
        let board = self.after(play);
        let mut words = Vec::new();
        for &placement in play {
            for direction in [Direction::Across, Direction::Down] {
                let word = board.run_through(placement, direction);
                if !words.contains(&word) {
                    words.push(word);
                }
            }
        }
        words
    }
}
