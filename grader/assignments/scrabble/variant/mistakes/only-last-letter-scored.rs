//! Only a word's last letter is scored
//!
//! Is each letter's value added to the total, or does it replace the total?

impl Scrabble {
    fn word_score({{ receiver }}word: &str) -> u32 {
        {{ own }}right_word_score(&word[word.len() - 1..])
    }
}
