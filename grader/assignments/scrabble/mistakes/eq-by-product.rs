//! Racks are compared by the product of their character codes
//!
//! Different letters can come to the same number. Compare the tiles themselves, in a way that
//! ignores their order.

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let product = |rack: &Self| rack.letters().chars().map(u128::from).product::<u128>();
        product(self) == product(other)
    }
}
