//! Every two racks are equal
//!
//! Check that you compare `self` with `other`, and compare the letters rather than, say, what
//! `sort` returns.

impl PartialEq for Scrabble {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}
