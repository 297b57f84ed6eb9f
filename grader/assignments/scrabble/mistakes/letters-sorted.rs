//! The letters come back sorted
//!
//! `letters` must keep the rack's own order. Look for a sort, there or in `with_tiles`: whatever
//! needs sorted letters can sort a copy.

impl Scrabble {
    pub fn letters(&self) -> String {
        let mut letters: Vec<char> = self.right_letters().chars().collect();
        letters.sort();
        letters.into_iter().collect()
    }
}
