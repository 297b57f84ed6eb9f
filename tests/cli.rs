//! The `scrabble` program, run as a user runs it.

use std::process::{Command, Stdio};

use assert_cmd::cargo::cargo_bin_cmd;
use predicates::prelude::*;
use predicates::str::{contains, is_empty, is_match, starts_with};
use rstest::rstest;
use scrabble::{Scrabble, Tile};

#[rstest]
#[case("ACAABAH")]
#[case("acAabah")]
fn lists_words_with_scores(#[case] rack: &str) {
    let heading = starts_with("ACAABAH spells ");
    let output = heading.and(contains("\nAA       2\nAAH      6\n"));
    let run = cargo_bin_cmd!("scrabble").arg(rack).assert();
    run.success().stdout(output);
}

/// Between them, the words of these racks use every letter.
#[rstest]
fn shows_the_same_scores_as_the_library(
    #[values("ABCDEFG", "HIJKLMO", "NPQRSTI", "UVWXYZE")] letters: &str,
) {
    let run = cargo_bin_cmd!("scrabble").arg(letters).assert().success();
    let output = String::from_utf8_lossy(&run.get_output().stdout);
    let last_column = |line: &str| line.rsplit(' ').next().unwrap().parse().unwrap();
    let mut shown: Vec<u32> = output.lines().skip(1).map(last_column).collect();
    shown.sort();

    let tiles: Vec<Tile> = letters.chars().map(Tile::with_letter).collect();
    assert_eq!(shown, Scrabble::with_tiles(&tiles).unwrap().scores());
}

#[test]
fn draws_a_rack_when_given_none() {
    let run = cargo_bin_cmd!("scrabble").assert();
    run.success().stdout(is_match("^[A-Z]{7} spells ").unwrap());
}

#[test]
fn says_when_there_is_no_word() {
    let run = cargo_bin_cmd!("scrabble").arg("QQQQQQQ").assert();
    run.success().stdout("QQQQQQQ spells no words.\n");
}

#[rstest]
#[case(&["ABC"], "needs 7 tiles, not 3")]
#[case(&["ABCDEFGH"], "needs 7 tiles, not 8")]
#[case(&[""], "needs 7 tiles, not 0")]
#[case(&["ABCDEF1"], "'1' is not a letter")]
#[case(&["ABCDEFé"], "'é' is not a letter")]
#[case(&["ABCDEF\u{1b}"], r"'\u{1b}' is not a letter")]
#[case(&["ABC", "DEFG"], "give one rack")]
fn refuses_a_bad_rack(#[case] arguments: &[&str], #[case] reason: &str) {
    let run = cargo_bin_cmd!("scrabble").args(arguments).assert();
    run.code(2).stdout(is_empty()).stderr(contains(reason));
}

#[test]
fn is_quiet_when_the_pipe_is_closed() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut program = Command::new(env!("CARGO_BIN_EXE_scrabble"));
    program.arg("RETAINS").stdout(writer).stderr(Stdio::piped());
    let output = program.output().unwrap();
    assert!(output.status.success());
    assert_eq!(output.stderr, b"");
}
