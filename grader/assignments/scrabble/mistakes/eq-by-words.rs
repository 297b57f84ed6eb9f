//! Racks are compared by the words that they spell
//!
//! Different racks can spell the same words, or none at all. Compare the tiles themselves.

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}
