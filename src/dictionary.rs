//! The words that are allowed.

/// The list is built into the program, so it is found from any folder.
static WORD_LIST: &str = include_str!("../CollinsScrabbleWords2019.txt");

/// Every allowed word, once, in capital letters and in dictionary order.
pub fn words() -> impl Iterator<Item = &'static str> {
    WORD_LIST.lines()
}
