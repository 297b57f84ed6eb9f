//! Racks are compared in order
//!
//! The same tiles in another order are the same rack. What could you do to both racks first, so
//! that order no longer matters?

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}
