//! Game records and positions: reading, writing, replaying, and damage.

#[path = "data/damage.rs"]
mod damage;

use std::sync::LazyLock;

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use predicates::str::contains;
use proptest::prelude::*;
use rstest::rstest;
use scrabble_game::engine::{Action, Game, Layout, Lexicon, Rack};
use scrabble_game::notation::gcg::{self, Figure, Record, Replay};
use scrabble_game::notation::{self, LineError, cgp, layouts, xml};
use scrabble_game::players::{Level, leaves::Leaves};
use scrabble_game::selfplay::Match;

const CLUB: &str = include_str!("data/club.gcg");
const HEADER: &str = "#player1 a A\n#player2 b B\n";

fn replayed(bytes: &[u8]) -> Result<Replay, LineError> {
    gcg::replay(&gcg::read(bytes)?, &Layout::standard())
}

/// The turns are parted by `|`, and the first is on line 3.
fn record(turns: &str) -> Vec<u8> {
    format!("{HEADER}{}\n", turns.replace('|', "\n")).into_bytes()
}

fn without_lines(mut record: Record) -> Record {
    record.turns.iter_mut().for_each(|turn| turn.line = 0);
    record
}

fn written_and_read(record: &Record) -> Record {
    without_lines(gcg::read(gcg::write(record).as_bytes()).unwrap())
}

fn greedy_game(layout: &Layout, players: usize, number: u64) -> Game {
    static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
        Lexicon::new(scrabble::dictionary::words().filter(|word| word.len() <= 5))
    });
    let (lexicon, players) = (&*LEXICON, &vec![Level::Greedy; players]);
    Match { lexicon, layout, leaves: Leaves::trained(), players, budget: 0, seed: 5 }.play(number)
}

fn assert_replays(game: &Game, names: &[String]) {
    let text = gcg::of_game(game, names);
    let record = gcg::read(text.as_bytes()).unwrap();
    let scores = game.scores().iter().map(|&score| score.into()).collect();
    assert_eq!(gcg::replay(&record, game.layout()), Ok(Replay { scores, mismatches: vec![] }));
    assert_eq!(gcg::write(&record), text);
}

fn replay_command(input: impl Into<Vec<u8>>) -> Command {
    let mut command = cargo_bin_cmd!("scrabble-game");
    command.arg("replay").write_stdin(input);
    command
}

#[rstest]
#[case::no_turns("", [0, 0])]
#[case::down(">a: ACT H7 CAT +10 10", [10, 0])]
#[case::no_rack(">a: 8g CAT +10 10", [10, 0])]
#[case::partial_rack(">a: C 8G CAT +10 10", [10, 0])]
#[case::blank(">a: ?AT 8G cAT +4 4", [4, 0])]
#[case::all_tiles_and_no_word(">a: AAAAAAA 8H AAAAAAA +66 66", [66, 0])]
#[case::dots(">a: 8G CAT +10 10|>b: S 8G ...S +6 6", [10, 6])]
#[case::spelt_out(">a: 8G cAT +4 4|>b: S 8G CATS +3 3", [4, 3])]
#[case::parentheses(">a: 8G CAT +10 10|>b: 8G (CAT)S +6 6", [10, 6])]
#[case::exchanges(">a: ABC -AB +0 0|>b: -7 +0 0|>a: ABC - +0 0|>b: - +0 0", [0, 0])]
#[case::withdrawn(">a: 8G CAT +10 10|>a: -- -10 0|>b: 8G DOG +10 10", [0, 10])]
#[case::withdrawn_in_the_total(">a: 8G CAT +10 10|>a: ACT -- +0 0|>a: 8G DOG +10 10", [10, 0])]
#[case::word_formed(">a: ACEHRST 8G CAT +10 10 CAT", [10, 0])]
#[case::words_formed(">a: 8G CAT +10 10 CAT|>b: 9H Ta +4 4 Ta, AT Ta*|>a: - +0 10 ()", [10, 4])]
#[case::turn_quoted_in_a_note("#note Better:|a: 8G CAT +10 10 was there", [0, 0])]
#[case::challenge(">a: 8G CAT +10 10|>a: XYZ (challenge) +5 15", [15, 0])]
#[case::time(">a: (time) -10 -10|>b: Q (time) +-20 -20", [-10, -20])]
#[case::went_out(">a:  (QI) +22 22", [22, 0])]
#[case::went_out_at_home(">a: (QI) +11 11|>b: QI (QI) -11 -11", [11, -11])]
#[case::left_with(">a: ? (?) +0 0|>b: Z (Z) -10 -10", [0, -10])]
#[case::pragmas("#rack1 ABC|#made-up thing|#incomplete", [0, 0])]
fn each_kind_of_turn_is_read_written_and_scored(#[case] turns: &str, #[case] scores: [i64; 2]) {
    let bytes = record(turns);
    assert_eq!(replayed(&bytes), Ok(Replay { scores: scores.into(), mismatches: vec![] }));
    let record = gcg::read(&bytes).unwrap();
    assert_eq!(written_and_read(&record), without_lines(record));
}

#[test]
fn notes_and_pragmas_are_kept() {
    let record = gcg::read(CLUB.as_bytes()).unwrap();
    assert_eq!(record.pragmas[0].text, "A made-up game");
    assert_eq!(
        record.turns[0].pragmas[0].text,
        "A quiet start,\nover two lines.\n\n#hashtags and\n> quotations stay in the note."
    );
    assert_eq!(written_and_read(&record), without_lines(record));
}

#[rstest]
#[case::undeclared_utf_8("#player1 zoë\n#player2 b".into(), "zoë")]
#[case::latin_1(b"#player1 zo\xeb\n#player2 b".into(), "zoë")]
#[case::declared(b"#character-encoding ISO-8859-2\n#player1 \xb3\n#player2 b".into(), "ł")]
#[case::marked("\u{feff}#player1 zoë\r\n#player2 b\r\n".into(), "zoë")]
#[case::utf_16("\u{feff}#player1 zoë\r#player2 b".encode_utf16().flat_map(u16::to_be_bytes).collect(), "zoë")]
#[case::second_first("#player2 b\n#player1 a:z\n>a:z: - +0 0".into(), "a:z")]
fn the_first_nickname_is_read(#[case] bytes: Vec<u8>, #[case] nick: &str) {
    assert_eq!(gcg::read(&bytes).unwrap().players[0].nick, nick);
}

#[rstest]
#[case::score_alone(">a: 8G CAT +11 10|>a: 8G ...S +6 16", (3, Figure::Play, 11, 10))]
#[case::score_carried_on(">a: 8G CAT +11 11|>a: 8G ...S +6 17", (3, Figure::Play, 11, 10))]
#[case::score_withdrawn(">a: 8G CAT +11 11|>a: -- -11 0", (3, Figure::Play, 11, 10))]
#[case::total_alone(">a: 8G CAT +10 12|>a: 8G ...S +6 16", (3, Figure::Total, 12, 10))]
#[case::total_carried_on(">a: 8G CAT +10 12|>a: 8G ...S +6 18", (3, Figure::Total, 12, 10))]
#[case::withdrawal(">a: 8G CAT +10 10|>a: -- -9 1|>a: - +0 1", (4, Figure::Withdrawal, -9, -10))]
#[case::not_withdrawn(">a: 8G CAT +10 10|>a: -- +0 10", (4, Figure::Withdrawal, 0, -10))]
#[case::withdrawn_to_a_wrong_total(">a: 8G CAT +10 10|>a: -- +0 3", (4, Figure::Total, 3, 0))]
#[case::score_withdrawn_in_the_total(">a: 8G CAT +11 11|>a: -- +0 0", (3, Figure::Play, 11, 10))]
#[case::pass(">a: - +3 3", (3, Figure::Play, 3, 0))]
#[case::went_out(">a: (Q) +10 10", (3, Figure::EndRack, 10, 20))]
#[case::left_with(">a: Q (Q) -8 -8", (3, Figure::EndRack, -8, -10))]
fn one_slip_is_one_mismatch(#[case] turns: &str, #[case] expected: (usize, Figure, i64, i64)) {
    let found = replayed(&record(turns)).unwrap().mismatches;
    let found: Vec<_> =
        found.iter().map(|it| (it.line, it.figure, it.recorded, it.computed)).collect();
    assert_eq!(found, [expected]);
}

#[rstest]
#[case("stray", 3, "must start with # or >")]
#[case("#note x|a: 8G CAT +10 10", 4, "must start with # or >")]
#[case("#character-encoding runes", 3, "no known encoding")]
#[case("#player2 c", 3, "#player2 already")]
#[case("#player3 a", 3, "two players")]
#[case("#player5 e", 3, "from 1 to 4")]
#[case("#player4 d|>a: - +0 0", 4, "no #player3")]
#[case(">a: - +0 0|#player3 c", 4, "before the first turn")]
#[case(">c: - +0 0", 3, "no player has")]
#[case(">a: ACT 8G CAT +10", 3, "points and the total")]
#[case(">a: ACT 8G CAT +10 CAT", 3, "points and the total")]
#[case(">a: 8G CAT +10 10 >b: DOG", 3, "points and the total")]
#[case("#note x|a: 8G CAT +10 10 CAT", 4, "must start with # or >")]
#[case("#board-premiums ../..", 3, "from 5 to 25, not 2")]
#[case("#board-premiums ...../...../..../...../.....", 3, "row 3 of the board has 4 squares")]
#[case("#board-premiums ...../..x../...../...../.....", 3, "row 2 of the board has 'x'")]
#[case(">a: 8G CAT +99999999999 10", 3, "not a score")]
#[case(">a: ABCDEFGH 8G CAB +14 14", 3, "not a rack")]
#[case(">a: 0G CAT +10 10", 3, "not a place")]
#[case(">a: 8G C(AT +10 10", 3, "not a word")]
#[case(">a: -8 +0 0", 3, "up to seven")]
#[case(">a: 8N CAT +10 10", 3, "off the board")]
#[case(">a: 1A CAT +10 10", 3, "centre")]
#[case(">a: 8G C.T +10 10", 3, "no tile on H8")]
#[case(">a: ABCDEFG 8G CAT +10 10", 3, "no T")]
#[case(">a: 8G CAT +10 10|>b: 8G COTS +6 6", 4, "H8 is A, not O")]
#[case(">a: 8G CAT +10 10|>b: 8G CAT +5 5", 4, "lays no tile")]
#[case(">a: 8G CAT +10 10|>b: 1A DOG +15 15", 4, "must touch")]
#[case(">a: 8G CAT +10 10|>b: -- -10 -10", 4, "no play to withdraw")]
fn damage_has_a_line_and_a_cause(#[case] turns: &str, #[case] line: usize, #[case] cause: &str) {
    let error = replayed(&record(turns)).unwrap_err();
    assert!(error.line == line && error.problem.contains(cause), "{error}");
}

#[rstest]
fn whole_games_replay_to_their_scores(
    #[values(2, 3, 4)] players: usize,
    #[values(0, 1, 2)] board: usize,
) {
    let layout = xml::parse(xml::BUILT_IN[board]).unwrap();
    (0..4).for_each(|number| assert_replays(&greedy_game(&layout, players, number), &[]));
}

#[test]
fn no_name_can_break_a_record() {
    let mut game = Game::new(Layout::standard(), 4, 1).unwrap();
    game.repeat(&Action::Exchange(game.rack(0))).unwrap();
    while game.repeat(&Action::Pass).is_ok() {}
    assert_replays(
        &game,
        &["a b", "a_b", "x\r\n>a_b: - +9 9\n#player1 y", " \0"].map(String::from),
    );
    assert_replays(&game, &["a_3", "a", "a", "a"].map(String::from));
}

fn position(number: u64) -> cgp::Position {
    let game = greedy_game(&Layout::standard(), 2, number);
    let racks = vec![Rack::parse("AB?").unwrap(), Rack::EMPTY];
    cgp::Position { board: game.board().clone(), racks, scores: vec![120, -7], scoreless_turns: 2 }
}

#[rstest]
fn a_position_is_read_as_it_was_written(#[values(0, 1, 2)] number: u64) {
    let position = position(number);
    let line = cgp::write(&position) + " lex CSW19;";
    assert_eq!(cgp::parse(&line, &Layout::standard()), Ok(position));
}

fn empty_position(operations: &str) -> String {
    format!("{} AB/ 0/0 0 {operations}", ["15"; 15].join("/"))
}

#[rstest]
#[case("bb 50; bdn CrosswordGame; cr void; etl 7; ld English; lex CSW19; mcnz 6; var classic;")]
#[case("gid bb; lm 8G.S(CAT)TER 10; oru; ti 3000; tmr 10000/-2500; to 60000")]
#[case("-lex CSW19 -bb 50")]
fn operations_that_state_our_rules_or_none_are_accepted(#[case] operations: &str) {
    let (line, layout) = (empty_position(operations), Layout::standard());
    assert_eq!(
        cgp::parse(&line, &layout).unwrap(),
        cgp::parse(&empty_position(""), &layout).unwrap()
    );
    assert_eq!(cgp::warnings(&line, false), [""; 0]);
}

#[rstest]
#[case("bb 35;", "bb 35")]
#[case("bb;", "bb")]
#[case("lex CSW19;BB 35", "bb 35")]
#[case("-lex CSW19 -bb 35", "bb 35")]
#[case("bdn SuperCrosswordGame;", "bdn SuperCrosswordGame")]
#[case("cr double;", "cr double")]
#[case("etl 1;", "etl 1")]
#[case("oru; ld french;", "ld french")]
#[case("mcnz 4;", "mcnz 4")]
#[case("var WordSmog;", "var WordSmog")]
fn an_operation_for_other_rules_is_refused_by_name(#[case] operations: &str, #[case] name: &str) {
    let error = cgp::parse(&empty_position(operations), &Layout::standard()).unwrap_err();
    assert!(error.contains(&format!("{name:?} cannot be followed")), "{error}");
}

#[test]
fn a_board_or_a_list_that_the_user_chose_answers_to_any_name() {
    let line = empty_position("bdn Club; lex NWL23;");
    assert!(cgp::parse(&line, &Layout::plain("Mine", 15).unwrap()).is_ok());
    assert_eq!(cgp::warnings(&line, true), [""; 0]);
}

#[test]
fn moves_warns_once_of_another_list_and_of_an_unknown_operation() {
    let line = empty_position("lex NWL23; xyz 1;\n");
    let warning = |what| contains(format!("line 1: the operation {what}"));
    cargo_bin_cmd!("scrabble-game")
        .args(["moves", "--summary"])
        .write_stdin(line.repeat(2))
        .assert()
        .success()
        .stderr(warning("\"lex NWL23\" is not followed"))
        .stderr(warning("\"xyz\" is unknown"))
        .stderr(contains("warning").count(2));
}

#[test]
fn the_command_prints_scores_as_json() {
    replay_command(CLUB)
        .arg("--json")
        .assert()
        .success()
        .stdout("{\"scores\":[21,14],\"mismatches\":[]}\n");
}

#[test]
fn the_command_lists_mismatches_and_tames_names() {
    let output = contains("   10  \\u{1b}[2J\n");
    replay_command("#player1 a \x1b[2J\n#player2 b\n>a: 8G CAT +11 11")
        .assert()
        .success()
        .stdout(output)
        .stdout(contains("line 3: a's play is recorded as 11, but comes to 10"));
}

#[test]
fn the_command_names_a_damaged_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("torn.gcg");
    std::fs::write(&path, record(">a: ACT 8G CA")).unwrap();
    replay_command("").arg(path).assert().code(1).stdout("").stderr(contains("torn.gcg, line 3: "));
}

fn own_board() -> Layout {
    let board =
        r#"<board name="Small" size="9"><premium row="5" column="6" kind="triple-word"/></board>"#;
    xml::parse(board).unwrap()
}

fn without_premiums(record: &str) -> String {
    record.split_inclusive('\n').filter(|line| !line.starts_with("#board-premiums")).collect()
}

#[test]
fn a_record_holds_its_board() {
    for layout in layouts::built_in().chain([own_board()]) {
        let game = Game::new(layout.clone(), 2, 1).unwrap();
        let record = gcg::read(gcg::of_game(&game, &[]).as_bytes()).unwrap();
        assert_eq!(gcg::layout_of(&record).unwrap_or_else(Layout::standard), layout);
    }
}

#[rstest]
#[case::generated(Layout::classic(19).unwrap())]
#[case::from_a_file(own_board())]
fn the_command_replays_any_board_with_no_flag(#[case] layout: Layout) {
    let text = gcg::of_game(&greedy_game(&layout, 2, 0), &[]);
    replay_command(text).assert().success().stdout(contains("Every score"));
}

#[rstest]
#[case(xml::parse(xml::BUILT_IN[2]).unwrap())]
#[case(Layout::classic(13).unwrap())]
#[case(Layout::classic(17).unwrap())]
#[case(Layout::plain("No premiums", 15).unwrap())]
fn a_built_in_board_is_found_from_its_name_alone(#[case] layout: Layout) {
    let text = without_premiums(&gcg::of_game(&greedy_game(&layout, 2, 0), &[]));
    assert_eq!(gcg::layout_of(&gcg::read(text.as_bytes()).unwrap()), Some(layout));
}

#[test]
fn the_command_says_when_another_board_is_needed() {
    let game = greedy_game(&xml::parse(xml::BUILT_IN[1]).unwrap(), 2, 0);
    let text = gcg::of_game(&game, &[]);
    let board =
        |name| ["--board".into(), format!("{}/boards/{name}.xml", env!("CARGO_MANIFEST_DIR"))];
    let unknown = without_premiums(&text).replace("Small", "Club");
    replay_command(unknown.clone()).assert().code(1).stderr(contains("\"Club\": give its file"));
    replay_command(unknown).args(board("small")).assert().success().stdout(contains("Every score"));
    replay_command(text)
        .args(board("large"))
        .assert()
        .code(1)
        .stderr(contains("leave out --board"));
}

proptest! {
    #![proptest_config(damage::config())]

    #[test]
    fn a_damaged_record_never_panics(bytes in damage::of(CLUB)) {
        if let Ok(record) = gcg::read(&bytes) {
            prop_assert_eq!(written_and_read(&record), without_lines(record));
        }
        if let Err(error) = replayed(&bytes) {
            let lines = notation::decode(&bytes).unwrap_or_default().lines().count().max(1);
            prop_assert!((1..=lines).contains(&error.line), "{error}");
        }
    }

    #[test]
    fn a_damaged_position_never_panics(bytes in damage::of(&cgp::write(&position(0)))) {
        let layout = Layout::standard();
        if let Ok(position) = cgp::parse(&notation::decode(&bytes).unwrap_or_default(), &layout) {
            prop_assert_eq!(cgp::parse(&cgp::write(&position), &layout), Ok(position));
        }
    }
}
