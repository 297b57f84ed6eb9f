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

/// How many letters are counted to find a slight bias: the first number, or the second if those
/// look at all uneven. A letter that comes a tenth too seldom is then missed once in 100,000 times.
const FEWEST_LETTERS: usize = 130_000;
pub const MOST_LETTERS: usize = 520_000;

pub fn inputs(random: &mut Random) -> Vec<Case> {
    suite::cases(random, 2, |question| matches!(question, Question::Draws { .. }))
}

pub fn summary(observed: &str) -> String {
    randomness::summary(observed)
}

pub fn example(summary: &str) -> String {
    randomness::example(summary)
}

/// Returns `of_racks` and the two readings, in which each draw is followed by a slash. If the draws
/// `are_many`, the first is empty, and the second says how often each letter came.
pub fn observe(of_racks: bool, are_many: bool) -> (bool, String, String) {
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
    let draws = if of_racks { RACKS } else { TILES };
    for _ in 0..if are_many { draws / 20 } else { draws } {
        if of_racks {
            let rack: &Scrabble = &Scrabble::new();
            note(Printed(rack).text(), &|read| read.push_str(&rack.letters()));
        } else {
            let tile: &Tile = &Tile::new();
            note(Printed(tile).text(), &|read| read.push(tile.letter()));
        }
    }
    if !are_many {
        return (of_racks, printed, read);
    }
    // Printing so many would be slow, so they are read the other way, if that can be trusted.
    let (by_printing, by_reading) = (tally(&printed), tally(&read));
    let is_trusted = is_readable
        && by_reading.total > 0
        && (by_printing.total == 0 || by_printing.text == by_reading.text);
    (of_racks, String::new(), if is_trusted { count_many(of_racks) } else { String::new() })
}

/// The letters A to Z of a text. This is compiled with every submission, and plain loops compile fastest.
struct Tally {
    /// How often each came, with a slash after each number.
    text: String,
    total: usize,
    /// Whether all are within three standard deviations, which is the usual reach of chance.
    looks_even: bool,
}

fn tally(letters: &str) -> Tally {
    let (mut counts, mut total, mut rest) = ([0; 26], 0, letters.as_bytes());
    while let [letter, others @ ..] = rest {
        if let b'A'..=b'Z' = *letter {
            counts[(*letter - b'A') as usize] += 1;
            total += 1;
        }
        rest = others;
    }
    let (mean, mut rest): (f64, &[usize]) = (total as f64 / 26.0, &counts);
    let (mut text, mut looks_even) = (String::new(), true);
    while let [count, others @ ..] = rest {
        text.push_str(&format!("{count}/"));
        looks_even &= (*count as f64 - mean) * (*count as f64 - mean) < 9.0 * mean;
        rest = others;
    }
    Tally { text, total, looks_even }
}

fn count_many(of_racks: bool) -> String {
    let mut letters = String::new();
    draw_up_to(FEWEST_LETTERS, of_racks, &mut letters);
    let first = tally(&letters);
    if first.looks_even {
        return first.text;
    }
    draw_up_to(MOST_LETTERS, of_racks, &mut letters);
    tally(&letters).text
}

fn draw_up_to(wanted: usize, of_racks: bool, letters: &mut String) {
    // The second limit is for racks that turn out to have no letters.
    let mut draws = 0;
    while letters.len() < wanted && draws < wanted {
        draws += 1;
        if of_racks {
            let rack: &Scrabble = &Scrabble::new();
            letters.push_str(&rack.letters());
        } else {
            let tile: &Tile = &Tile::new();
            letters.push(tile.letter());
        }
    }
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
