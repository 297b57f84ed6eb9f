//! The racks that students see: in the sheet, in the hints and in the public checks.

use grader::Case;

use crate::questions::Question;
use crate::racks::{Rack, rack_size};
use crate::rules::BLANK;

/// The topic of a hidden question that repeats a public check.
pub const PUBLIC: &str = "a public check";

/// What a smaller rack leaves out, in this order, so that it still has some words.
const FIRST_TO_GO: &str = "QXRZCA";

/// What a larger rack gains, in this order. These letters add few words.
const FIRST_TO_COME: &str = "KVJ";

/// A rack that is written out with seven letters, at the model's size.
pub fn resized(letters: &str) -> Rack {
    let mut letters = letters.to_string();
    for spare in FIRST_TO_GO.chars() {
        if let Some(place) = letters.find(spare).filter(|_| letters.len() > rack_size()) {
            letters.remove(place);
        }
    }
    Rack::padded(&(letters + FIRST_TO_COME), b'V')
}

/// The rack of the sheet's example, and of `cargo run`.
pub fn example() -> Rack {
    resized("ACAABAH")
}

/// AAAAAAA.
pub fn all_a() -> Rack {
    Rack::padded("", b'A')
}

/// AAAAAAB.
pub fn ending_in_b() -> Rack {
    starting_with_b().reversed()
}

/// BAAAAAA.
pub fn starting_with_b() -> Rack {
    Rack::padded("B", b'A')
}

/// The public check with this number. In check 4, a fixed rack stands for the random one.
pub fn check(number: usize) -> Question {
    let [first, second, third] = ["AQCDEXG", "ZWXTQOO", "CRRLZOZ"].map(resized);
    let with_blank = BLANK.map(|blank| third.changed(|tiles| tiles[0] = blank));
    match number {
        1 => Question::Letters(first),
        2 => Question::Letters(second),
        3 => Question::Equality(second, second.changed(|tiles| tiles.swap(2, 3))),
        4 => Question::Equality(second, first),
        5 => Question::Words(second),
        6 => Question::Words(with_blank.unwrap_or(third)),
        7 => Question::Scores(second),
        _ => Question::Scores(with_blank.unwrap_or(first)),
    }
}

/// The inputs of a `[[public]]` entry.
pub fn cases(number: usize) -> Vec<Case> {
    vec![check(number).case(PUBLIC)]
}
