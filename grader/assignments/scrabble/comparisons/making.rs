//! The questions of tests 1 and 2: making tiles and racks.

use crate::published;
use crate::questions::Question::{Count, Draws, Letters, Tile};
use crate::questions::TestBuilder;
use crate::racks::{DrawRacks, rack_size, shapes};

pub fn letters(test: &mut TestBuilder) {
    const REPEATS: &str = "a rack with repeated letters";
    for letter in 'A'..='Z' {
        test.ask_just("a tile", Tile(letter));
    }
    for letter in b'A'..=b'Z' {
        test.ask("an ordinary rack", |random| Some(Letters(random.fill_distinct(&[letter]))));
    }
    for shape in shapes() {
        test.ask(REPEATS, |random| Some(Letters(random.shaped(&shape))));
        test.ask("a rack in alphabetical order", |random| {
            Some(Letters(random.shaped(&shape).sorted()))
        });
    }
    test.ask_just(REPEATS, Letters(published::all_a()));
    for letter in ['a', 'q', 'z', '?'] {
        test.ask_just("a tile that is not a capital letter", Tile(letter));
    }
}

pub fn counts_and_draws(test: &mut TestBuilder) {
    let size = rack_size();
    let chosen = 17 + test.random.below(80);
    // The last two are a rack's size again if the count is cut down to eight or sixteen bits.
    for count in (0..=16).chain([3 * size, 26, size * size, chosen, 100, 256 + size, 65_536 + size])
    {
        test.ask_just("counting tiles", Count { count, distinct: 26 });
    }
    let repeating =
        [(size, 1), (size, 3), (size + 1, size), (2 * size, size), (size - 1, 1), (size + 1, 1)];
    for (count, distinct) in repeating {
        test.ask_just("counting tiles that repeat", Count { count, distinct });
    }
    for are_many in [false, true] {
        test.ask_just("random tiles", Draws { of_racks: false, are_many });
        test.ask_just("random racks", Draws { of_racks: true, are_many });
    }
}
