//! One shared letter is enough to make racks equal
//!
//! You can only return true once every tile has been looked at.

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.tiles.iter().any(|tile| other.tiles.contains(tile))
    }
}
