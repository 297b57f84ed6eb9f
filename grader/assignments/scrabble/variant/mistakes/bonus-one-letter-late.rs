{% if score_twist == "bonus" -%}
//! Words that are only just long enough earn no bonus
//!
//! A word with exactly that number of letters earns it too. Look at your comparison with that
//! number.

impl Scrabble {
    fn word_score({{ receiver }}word: &str) -> u32 {
        let score = {{ own }}right_word_score(word);
        if word.len() == BONUS_LENGTH { score - BONUS_POINTS } else { score }
    }
}
{% endif -%}
