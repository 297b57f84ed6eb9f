//! Every letter is scored as 1
//!
//! Letters have different values, and a function that knows them is provided.

impl Scrabble {
    fn letter_value(letter: char) -> u32 {
        u32::from(letter.is_ascii_uppercase())
    }
}
