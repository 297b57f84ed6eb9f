//! Test 2: `Tile::new` and `Scrabble::new` are random over A to Z.
//!
//! Each draw is read twice: through `letter` or `letters`, and from what `{:?}` prints. Either
//! reading may show that the draws are random, so a fault in one is not charged to `new`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use grader::{Case, Random};
use scrabble::{Scrabble, Tile};

use crate::questions::Question;
use crate::{randomness, suite};

/// How many tiles are drawn: 500 for each letter.
pub const TILES: usize = 13_000;

/// How many racks are drawn.
pub const RACKS: usize = 2_000;

pub fn inputs(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 2, |question| matches!(question, Question::Draws { .. }))
}

pub fn summary(observed: &str) -> String {
    randomness::summary(observed)
}

pub fn example(summary: &str) -> String {
    randomness::example(summary)
}

/// Returns `of_racks` and the two readings, in which each draw is followed by a slash.
pub fn observe(of_racks: bool) -> (bool, String, String) {
    // `Printed(&value).text()` is empty for a type that has lost its `Debug`.
    struct Printed<'a, T>(&'a T);
    impl<T: std::fmt::Debug> Printed<'_, T> {
        fn text(&self) -> String {
            format!("{:?}", self.0)
        }
    }
    #[allow(dead_code)]
    trait WithoutDebug {
        fn text(&self) -> String {
            String::new()
        }
    }
    impl<T> WithoutDebug for Printed<'_, T> {}

    let (mut printed, mut read) = (String::new(), String::new());
    let mut is_readable = true;
    let mut note = |text: String, reader: &dyn Fn(&mut String)| {
        push_quoted(text.as_bytes(), &mut printed);
        printed.push('/');
        is_readable = is_readable && catch_unwind(AssertUnwindSafe(|| reader(&mut read))).is_ok();
        read.push('/');
    };
    for _ in 0..if of_racks { RACKS } else { TILES } {
        if of_racks {
            let rack: &Scrabble = &Scrabble::new();
            note(Printed(rack).text(), &|read| read.push_str(&rack.letters()));
        } else {
            let tile: &Tile = &Tile::new();
            note(Printed(tile).text(), &|read| read.push(tile.letter()));
        }
    }
    (of_racks, printed, read)
}

/// Copies the characters that stand in single quotes, as in `Tile { letter: 'A' }`.
fn push_quoted(mut text: &[u8], found: &mut String) {
    while let [_, rest @ ..] = text {
        if let [b'\'', letter, b'\'', ..] = text {
            found.push(*letter as char);
        }
        text = rest;
    }
}
