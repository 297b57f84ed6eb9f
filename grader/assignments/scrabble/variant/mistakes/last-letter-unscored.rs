//! A word's last letter is not scored
//!
//! Check where your loop over the word's letters ends.

impl Scrabble {
    fn word_score({{ receiver }}word: &str) -> u32 {
        {{ own }}right_word_score(&word[..word.len() - 1])
    }
}
