//! Racks are compared by combining their character codes with XOR
//!
//! Different letters can come to the same number. Compare the tiles themselves, in a way that
//! ignores their order.

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let xor = |rack: &Self| rack.letters().bytes().fold(0, |all, code| all ^ code);
        xor(self) == xor(other)
    }
}
