//! Tests 1 and 2: making tiles and racks.

use super::super::Rack;
use super::super::question::{Question, View};
use super::Paper;

/// Every way to part seven tiles into groups of equal letters.
#[rustfmt::skip]
pub const SHAPES: [&[usize]; 15] = [
    &[1, 1, 1, 1, 1, 1, 1], &[2, 1, 1, 1, 1, 1], &[2, 2, 1, 1, 1], &[2, 2, 2, 1], &[3, 1, 1, 1, 1],
    &[3, 2, 1, 1], &[3, 2, 2], &[3, 3, 1], &[4, 1, 1, 1], &[4, 2, 1], &[4, 3], &[5, 1, 1], &[5, 2],
    &[6, 1], &[7],
];

pub fn letters(paper: &mut Paper) {
    for letter in 'A'..='Z' {
        paper.ask_just("a tile", Question::Tile(letter));
    }
    for letter in b'A'..=b'Z' {
        paper
            .ask("an ordinary rack", |dice| Some(Question::Letters(dice.fill_distinct(&[letter]))));
    }
    for shape in SHAPES {
        paper.ask("a rack with repeated letters", |dice| {
            Some(Question::Letters(dice.shaped(shape)))
        });
        paper.ask("a rack in alphabetical order", |dice| {
            Some(Question::Letters(dice.shaped(shape).sorted()))
        });
    }
    paper.ask_just("a rack with repeated letters", Question::Letters(Rack::of("AAAAAAA")));
    for letter in ['a', 'q', 'z', '?'] {
        paper.ask_just("a tile that is not a capital letter", Question::Tile(letter));
    }
}

pub fn counts_and_draws(paper: &mut Paper) {
    // The large ones are seven again if the count is cut down to eight or sixteen bits.
    let chosen = 17 + paper.dice.below(80);
    for count in (0..=16).chain([21, 26, 49, chosen, 100, 263, 65_543]) {
        paper.ask_just("counting tiles", Question::Count { count, distinct: 26 });
    }
    for (count, distinct) in [(7, 1), (7, 3), (8, 7), (14, 7), (6, 1), (8, 1)] {
        paper.ask_just("counting tiles that repeat", Question::Count { count, distinct });
    }
    paper.ask_just("random tiles", Question::DrawTiles(View::Methods));
    paper.ask_just("random racks", Question::DrawRacks(View::Methods));
}
