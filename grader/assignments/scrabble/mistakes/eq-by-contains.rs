//! It is only checked that each letter is somewhere in the other rack
//!
//! {{ facts.run_of_a }}B and {{ facts.run_of_a[1:] }}BB use the same letters, but are different
//! racks. How many there are of each letter matters.

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.tiles.iter().all(|tile| other.tiles.contains(tile))
    }
}
