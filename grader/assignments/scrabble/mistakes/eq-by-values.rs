//! Racks are compared by their letters' values
//!
//! {{ facts.two_of_a_value }}, but are different tiles.

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let values = |rack: &Self| {
            let mut values = rack.tiles.map(|tile| Self::letter_value(tile.letter()));
            values.sort();
            values
        };
        values(self) == values(other)
    }
}
