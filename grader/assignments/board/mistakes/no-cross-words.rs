//! Only the word along the play is counted
//!
//! Each new tile may also make a word in the other direction. Look both ways from every new tile.

impl Board {
    fn new_words(&self, play: &[Placement]) -> Vec<Vec<Placement>> {
        let mut words = self.right_new_words(play);
        words.retain(|word| play.iter().all(|placement| word.contains(placement)));
        words
    }
}
