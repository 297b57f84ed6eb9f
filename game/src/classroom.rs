//! The words that the computer keeps out of its plays and its advice in the page.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::engine::{Layout, Lexicon};
use crate::parallel;
use crate::players::Bot;
use crate::players::leaves::Leaves;

static SLURS: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
    let lines = include_str!("../data/slurs.rot13").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace).map(rot13).collect()
});

/// Every bot of the page comes from here. It thinks on all the computer's cores.
pub fn bot<'a>(lexicon: &'a Lexicon, layout: &'a Layout, allow_slurs: bool) -> Bot<'a> {
    let mut bot = Bot::new(lexicon, layout, Leaves::trained());
    bot.threads = parallel::cores();
    if !allow_slurs {
        bot.avoid(is_a_slur);
    }
    bot
}

/// Whether this whole word, in capitals or not, is on the list.
pub fn is_a_slur(word: &str) -> bool {
    // A bot asks about every play, in capitals, so that case makes no copy.
    if word.bytes().any(|letter| letter.is_ascii_lowercase()) {
        SLURS.contains(&word.to_ascii_uppercase())
    } else {
        SLURS.contains(word)
    }
}

/// In capitals, and in no order.
pub fn slurs() -> impl Iterator<Item = &'static str> {
    SLURS.iter().map(String::as_str)
}

fn rot13(word: &str) -> String {
    let turn = |mark: char| match mark.to_ascii_uppercase() {
        letter @ 'A'..='Z' => char::from(b'A' + (letter as u8 - b'A' + 13) % 26),
        other => other,
    };
    word.chars().map(turn).collect()
}
