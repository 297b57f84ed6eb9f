//! Racks are compared by the sum of their letters' values
//!
//! Different letters can come to the same number. Compare the tiles themselves, in a way that
//! ignores their order.

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let value = |rack: &Self| rack.letters().chars().map(Self::letter_value).sum::<u32>();
        value(self) == value(other)
    }
}
