//! Racks are compared by the sum of their character codes
//!
//! Different letters can come to the same number. Compare the tiles themselves, in a way that
//! ignores their order.

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let sum = |rack: &Self| rack.letters().chars().map(u32::from).sum::<u32>();
        sum(self) == sum(other)
    }
}
