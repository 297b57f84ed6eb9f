//! Takes the place of `src/dictionary.rs` in marking, so that a shorter list can be swapped in.

/// Every allowed word, once, in capital letters and in dictionary order.
pub fn words() -> impl Iterator<Item = &'static str> {
    grader_support::lines_of("CollinsScrabbleWords2019.txt")
}
