//! No two racks are equal
//!
//! Two separate racks can hold the same tiles. Follow your code with two that do.

impl PartialEq for Scrabble {
    fn eq(&self, _other: &Self) -> bool {
        false
    }
}
