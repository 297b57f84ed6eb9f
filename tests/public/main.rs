//! The eight public checks. Run them with `cargo test`.

#[rustfmt::skip]
mod expected;
mod support;

use rstest::{fixture, rstest};
use scrabble::{Scrabble, Tile};

use support::compare::same_items;
use support::guard::{Check, Verdict};
use support::report;

/// Each check, after the name of the function that it is about.
const CHECKS: [Check; 8] = [
    ("Scrabble::letters", || check_letters(expected::TEST_1)),
    ("Scrabble::letters", || check_letters(expected::TEST_2)),
    ("Scrabble::eq", || check_equal(expected::TEST_3)),
    ("Scrabble::eq", || check_unequal(expected::TEST_4)),
    ("Scrabble::words", || check_words(expected::TEST_5)),
    ("Scrabble::words", || check_words(expected::TEST_6)),
    ("Scrabble::scores", || check_scores(expected::TEST_7)),
    ("Scrabble::scores", || check_scores(expected::TEST_8)),
];

/// Cargo runs tests side by side. Running the checks here, once, keeps their lines in order.
#[fixture]
#[once]
fn verdicts() -> Vec<Verdict> {
    report::run_in_order(&CHECKS)
}

#[rstest]
fn check(verdicts: &[Verdict], #[values(1, 2, 3, 4, 5, 6, 7, 8)] number: usize) {
    if let Err(problem) = &verdicts[number - 1] {
        report::fail(problem);
    }
}

fn rack(letters: &str) -> Result<Scrabble, String> {
    let tiles: Vec<Tile> = letters.chars().map(Tile::with_letter).collect();
    Scrabble::with_tiles(&tiles)
        .map_err(|_| format!("Scrabble::with_tiles refused the tiles of {letters}"))
}

fn check_letters(letters: &str) -> Verdict {
    let found = rack(letters)?.letters();
    if found != letters {
        return Err(format!(
            "letters() of the rack {letters} should be {letters:?}, but is {found:?}"
        ));
    }
    Ok(())
}

fn check_equal((first, second): (&str, &str)) -> Verdict {
    if rack(first)? == rack(second)? {
        return Ok(());
    }
    Err(format!(
        "the racks {first} and {second} have the same tiles, so == should be true, but is false"
    ))
}

/// Compares the rack with a random one.
fn check_unequal(letters: &str) -> Verdict {
    let fixed = rack(letters)?;
    // A random rack could have the very same tiles. If it has, draw another.
    for _ in 0..10 {
        let random = Scrabble::new();
        let drawn = random.letters();
        if sorted(&drawn) == sorted(letters) {
            continue;
        }
        if fixed == random {
            return Err(format!(
                "the racks {letters} and {drawn} have different tiles, \
                 so == should be false, but is true"
            ));
        }
        return Ok(());
    }
    Err(format!(
        "ten racks from Scrabble::new all had the letters {letters}, so they are not random"
    ))
}

fn sorted(letters: &str) -> Vec<char> {
    let mut letters: Vec<char> = letters.chars().collect();
    letters.sort();
    letters
}

fn check_words((letters, expected): (&str, &str)) -> Verdict {
    let found: Vec<String> = rack(letters)?.words();
    same_items(&format!("words() of the rack {letters}"), expected, &found)
}

fn check_scores((letters, expected): (&str, &str)) -> Verdict {
    let scores: Vec<u32> = rack(letters)?.scores();
    let found: Vec<String> = scores.iter().map(u32::to_string).collect();
    same_items(&format!("scores() of the rack {letters}"), expected, &found)
}
