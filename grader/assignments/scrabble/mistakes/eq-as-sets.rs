//! Racks are compared as sets of letters
//!
//! {{ facts.run_of_a }}B and {{ facts.run_of_a[1:] }}BB use the same letters, but are different
//! racks. How many there are of each letter matters.

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.tiles.iter().all(|tile| other.tiles.contains(tile))
            && other.tiles.iter().all(|tile| self.tiles.contains(tile))
    }
}
