//! Ordinary tests of the Scrabble exercise, as an instructor would write them without the grader.
//! The benchmark runs them with a short word list, so that they are as quick as most tests are.

use scrabble::{Scrabble, Tile, TileCountError};

fn tiles(letters: &str) -> Vec<Tile> {
    letters.chars().map(Tile::with_letter).collect()
}

fn rack(letters: &str) -> Scrabble {
    Scrabble::with_tiles(&tiles(letters)).expect("seven tiles")
}

#[test]
fn a_tile_keeps_its_letter() {
    assert_eq!(Tile::with_letter('Q').letter(), 'Q');
}

#[test]
fn a_new_tile_has_a_capital() {
    assert!(Tile::new().letter().is_ascii_uppercase());
}

#[test]
fn a_new_rack_has_seven_letters() {
    assert_eq!(Scrabble::new().letters().len(), 7);
}

#[test]
fn letters_keep_their_order() {
    assert_eq!(rack("GFEDCBA").letters(), "GFEDCBA");
}

#[test]
fn six_tiles_are_refused() {
    assert!(matches!(Scrabble::with_tiles(&tiles("ABCDEF")), Err(TileCountError { found: 6 })));
}

#[test]
fn eight_tiles_are_refused() {
    assert!(Scrabble::with_tiles(&tiles("ABCDEFGH")).is_err());
}

#[test]
fn a_rack_equals_itself() {
    assert!(rack("ABCDEFG") == rack("ABCDEFG"));
}

#[test]
fn order_does_not_matter() {
    assert!(rack("AAAAAAB") == rack("BAAAAAA"));
}

#[test]
fn counts_matter() {
    assert!(rack("AAAAAAB") != rack("AAAAABB"));
}

#[test]
fn letters_matter() {
    assert!(rack("AAAAAAD") != rack("AAAAABC"));
}

#[test]
fn a_rack_may_spell_nothing() {
    assert!(rack("QQQQQQQ").words().is_empty());
}

#[test]
fn a_rack_spells_one_word() {
    assert_eq!(rack("AAQQQQQ").words(), ["AA"]);
}

#[test]
fn a_tile_is_used_once() {
    assert_eq!(rack("ABQQQQQ").words(), ["AB"]);
}

#[test]
fn words_are_in_order() {
    assert_eq!(rack("AABHQQQ").words(), ["AA", "AAH", "AB", "ABA"]);
}

#[test]
fn no_word_has_no_score() {
    assert!(rack("QQQQQQQ").scores().is_empty());
}

#[test]
fn scores_are_lowest_first() {
    assert_eq!(rack("AABHQQQ").scores(), [2, 4, 5, 6]);
}
