//! A repeated letter is counted only once
//!
//! Each letter of a word is a tile of its own, and scores again.

impl Scrabble {
    fn word_score({{ receiver }}word: &str) -> u32 {
        let mut once = String::new();
        for letter in word.chars() {
            if !once.contains(letter) {
                once.push(letter);
            }
        }
        {{ own }}right_word_score(&once)
    }
}
