//! Racks are compared by their scores
//!
//! Different racks can spell the same words, or none at all. Compare the tiles themselves.

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.scores() == other.scores()
    }
}
