//! Board files: those that are built in, bad ones, and damaged ones.

#[path = "data/damage.rs"]
mod damage;

use assert_cmd::cargo::cargo_bin_cmd;
use predicates::str::contains;
use proptest::prelude::*;
use rstest::rstest;
use scrabble_game::engine::{Layout, Premium, Square};

use scrabble_game::notation::xml;

/// `content` starts on line 2.
fn board(content: &str) -> String {
    format!("<board name='Tiny' size='5'>\n{content}\n</board>\n")
}

#[test]
fn the_first_built_in_board_is_the_standard_one() {
    assert_eq!(xml::parse(xml::BUILT_IN[0]), Ok(Layout::standard()));
}

#[rstest]
#[case(0, 15)]
#[case(1, 11)]
#[case(2, 21)]
fn built_in_boards_are_symmetric(#[case] index: usize, #[case] size: usize) {
    let layout = xml::parse(xml::BUILT_IN[index]).unwrap();
    assert_eq!(layout.size(), size);
    assert_eq!(xml::write(&layout), xml::BUILT_IN[index]);
    let at = |row, column| layout.premium(Square { row, column });
    for (row, column) in (0..size * size).map(|index| (index / size, index % size)) {
        assert_eq!(at(row, column), at(column, row));
        assert_eq!(at(row, column), at(size - 1 - row, column));
    }
}

#[test]
fn rows_and_columns_count_from_one() {
    let text = board("<!-- A corner. --><premium row='1' column='5' kind='triple-word'/>");
    let layout = xml::parse(&format!("<?xml version='1.0'?>{text}")).unwrap();
    assert_eq!(layout.premium(Square { row: 0, column: 4 }), Some(Premium::TripleWord));
}

#[test]
fn the_fullest_board_is_read_as_it_was_written() {
    let mut layout = Layout::plain("<\"Cats\" & 'dogs'>", 25).unwrap();
    for index in 0..625 {
        layout.set_premium(Square { row: index / 25, column: index % 25 }, Premium::DoubleWord);
    }
    assert_eq!(xml::parse(&xml::write(&layout)), Ok(layout));
}

#[rstest]
#[case::empty(String::new(), 1, "no <board>")]
#[case::unclosed("<board name='A' size='5'>\n<!-- -->\n".into(), 2, "ends before")]
#[case::bad_xml(board("<premium row=1/>"), 2, "bad XML")]
#[case::root("\n<table/>".into(), 2, "expected <board>")]
#[case::even("<board name='A' size='8'/>".into(), 1, "odd")]
#[case::small("<board name='A' size='3'/>".into(), 1, "from 5 to 25")]
#[case::large("<board name='A' size='27'/>".into(), 1, "from 5 to 25")]
#[case::nameless("<board name=' ' size='5'/>".into(), 1, "the name")]
#[case::row(board("<premium row='0' column='1' kind='double-word'/>"), 2, "off the board")]
#[case::column(board("<premium row='1' column='6' kind='double-word'/>"), 2, "off the board")]
#[case::repeated(board(&"<premium row='1' column='2' kind='double-word'/>\n".repeat(2)), 3, "already")]
#[case::kind(board("<premium row='1' column='1' kind='gold'/>"), 2, "\"gold\" is not one of")]
#[case::missing(board("<premium row='1' column='1'/>"), 2, "needs a kind")]
#[case::attribute(board("<premium row='1'\ncol='1'/>"), 3, "attribute \"col\"")]
#[case::element(board("<square/>"), 2, "element \"square\"")]
#[case::text(board("\nhello"), 3, "text \"hello\"")]
#[case::inner(
    board("<premium row='1' column='1' kind='double-word'>\n<a/></premium>"),
    3,
    "inside"
)]
#[case::dtd(format!("\n<!DOCTYPE board [<!ENTITY a 'b'>]>{}", board("")), 2, "DTD")]
#[case::nested(board(&("<a>".repeat(4000) + &"</a>".repeat(4000))), 2, "element \"a\"")]
#[case::flood(board(&"<a>".repeat(100_000)), 2, "more tags")]
#[case::huge(board(&" ".repeat(1 << 20)), 2, "1 MB")]
fn a_bad_board_has_a_line_and_a_reason(
    #[case] text: String,
    #[case] line: usize,
    #[case] reason: &str,
) {
    let error = xml::parse(&text).unwrap_err();
    assert!(error.line == line && error.problem.contains(reason), "{error}");
}

#[test]
fn the_command_names_a_bad_board_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odd.xml");
    std::fs::write(&path, board("<square/>")).unwrap();
    let mut command = cargo_bin_cmd!("scrabble-game");
    command.args(["replay", "--board"]).arg(path).write_stdin("");
    command.assert().code(1).stderr(contains("odd.xml, line 2: expected <premium>"));
}

proptest! {
    #![proptest_config(damage::config())]

    #[test]
    fn a_damaged_board_never_panics(bytes in damage::of(&xml::write(&Layout::classic(5).unwrap()))) {
        let text = scrabble_game::notation::decode(&bytes).unwrap_or_default();
        match xml::parse(&text) {
            Ok(layout) => prop_assert_eq!(xml::parse(&xml::write(&layout)), Ok(layout)),
            Err(error) => {
                prop_assert!((1..=text.lines().count().max(1)).contains(&error.line), "{error}");
            }
        }
    }
}
