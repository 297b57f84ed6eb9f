//! Studying a record, and playing on from it.

use rstest::rstest;
use scrabble_game::classroom::is_a_slur;
use scrabble_game::engine::{Layout, Rack, Tile};
use scrabble_game::notation::{gcg, xml};
use serde_json::{Value, json};

use super::Server;

pub const RECORD: &str = include_str!("../data/study.gcg");
pub const HEADER: &str = "#player1 a A\n#player2 b B\n";

impl Server {
    pub fn study(&self, record: &str) -> Value {
        serde_json::from_str(&self.send("study", "", record).1).unwrap()
    }

    pub fn play_on(&self, study: &Value, turn: usize, level: Option<&str>) -> Value {
        let seat = |name| json!({"name": name, "level": level});
        let players: Vec<Value> = study["players"].as_array().unwrap().iter().map(seat).collect();
        let (record, board) = (&study["record"], &study["layout"]["xml"]);
        self.post(
            "play-on",
            json!({"record": record, "turn": turn, "players": players, "board": board, "seed": 5}),
        )
    }

    pub fn let_the_bots_finish(&self) -> Value {
        self.post("pace", json!({"milliseconds": 0}));
        self.wait_until(|game| game["on_turn"].is_null())
    }

    pub fn get(&self, path: &str) -> String {
        self.send(path, "", "").1
    }
}

fn study(record: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    Server::start(folder.path()).study(record)
}

pub fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn a_record_is_shown_line_by_line() {
    let study = study(RECORD);
    let steps = &study["steps"];
    assert_eq!(study["about"], json!(["A made-up game"]));
    assert!(study["cautions"][0].as_str().unwrap().contains("NWL18"));
    assert_eq!(steps[0]["notes"], json!(["Missed <i>every</i> bingo."]));
    assert!(steps[0]["best"][0]["points"].as_i64() > Some(60));
    assert!(steps[0]["lost"].as_i64() > Some(20));
    assert_eq!(steps[1]["board"][7], "......RAT......");
    assert_eq!(steps[2]["board"][7], "......RAT......", "the withdrawn Z is gone");
    assert_eq!(steps[9]["scores"], json!([22, -2]));
    assert_eq!(json!(column(steps, "plays_on_at")), json!([0, 1, 3, 3, 5, 5, 6, 7, 9, 9]));
    assert_eq!([&steps[9]["rack"], &steps[9]["best"][0]["behind"]], [&json!("EEILNRV"), &json!(0)]);
}

#[rstest]
#[case::no_rack(">a: -3 +0 0", "does not give the rack", false)]
#[case::part_of_a_rack(">a: ES 8G CAT +10 10", "only 5 of the 7 tiles", false)]
#[case::a_stand_in_for_a_rack(">a: EEEEEEE -E +0 0", "does not give the rack", false)]
#[case::two_of_the_only_z(">a: ACTEEZZ 8G CAT +10 10", "cannot make the rack ACEETZZ", false)]
#[case::a_phony_that_stayed(">a: ACEHRST 8G CTA +10 10", "CTA is not in the word list", true)]
#[case::a_word_of_ours_withdrawn(">a: ACEHRST 8G CAT +10 10\n>a: -- -10 0", "allows it", true)]
#[case::an_exchange_as_a_count(">a: ACEHRST -2 +0 0", "which tiles were exchanged", true)]
fn what_cannot_be_judged_says_why(#[case] turns: &str, #[case] why: &str, #[case] is_ranked: bool) {
    let step = &study(&format!("{HEADER}{turns}"))["steps"][0];
    assert!(step["remarks"][0].as_str().unwrap().contains(why), "{}", step["remarks"]);
    assert_eq!((&step["lost"], step["best"][0].is_object()), (&Value::Null, is_ranked));
}

#[test]
fn a_withdrawn_phony_loses_what_a_pass_does() {
    let steps = &study(&format!("{HEADER}>a: ACEHRST 8G CTA +10 10\n>a: -- -10 0"))["steps"];
    let passed = &study(&format!("{HEADER}>a: ACEHRST - +0 0"))["steps"];
    assert!(steps[0]["lost"].as_i64() > Some(10));
    assert_eq!(steps[0]["lost"], passed[0]["lost"]);
}

#[rstest]
#[case::damaged(">a: ACEHRST 8G CAT", "line 3")]
#[case::impossible(">a: ACEHRST 1A CAT +10 10", "must cover the centre")]
#[case::endless(&">a: - +0 0\n".repeat(501), "at most 500 turns")]
#[case::huge_bonus(">a: (challenge) +2147483647 2147483647", "too large")]
fn a_bad_record_is_refused(#[case] turns: &str, #[case] why: &str) {
    let refused = &study(&format!("{HEADER}{turns}"))["refused"];
    assert!(refused.as_str().unwrap().contains(why), "{refused}");
}

#[test]
fn a_whole_game_is_judged_as_its_review_and_its_racks_are_never_guessed() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    server.play_on(&server.study(HEADER), 0, Some("greedy"));
    server.let_the_bots_finish();
    let review: Value = serde_json::from_str(&server.get("review")).unwrap();
    let (text, lost) = (server.get("gcg"), column(&review, "lost"));
    let study = server.study(&text);
    let numbers = |all: &[Value]| all.iter().map(Value::as_f64).collect::<Vec<_>>();
    assert_eq!(numbers(&column(&study["steps"], "lost")[..lost.len()]), numbers(&lost));
    assert!(server.play_on(&study, lost.len(), None)["refused"].as_str().unwrap().contains("over"));

    let mut record = gcg::read(text.as_bytes()).unwrap();
    let racks: Vec<Rack> = record
        .turns
        .iter_mut()
        .map(|turn| std::mem::replace(&mut turn.rack, Rack::EMPTY))
        .collect();
    let steps = &server.study(&gcg::write(&record))["steps"];
    for (step, rack) in steps.as_array().unwrap().iter().zip(racks).take(lost.len()) {
        let known = Rack::parse(step["rack"].as_str().unwrap()).unwrap();
        assert!(rack.without(known.tiles().iter().copied()).is_ok(), "{known} of {rack}");
        assert_eq!(step["lost"].is_null(), known != rack);
        assert!(step["in_bag"] != 0 || known == rack, "the end gives every rack away");
    }
    assert_eq!(steps[lost.len() - 1]["in_bag"], 0);
}

#[test]
fn playing_on_keeps_known_tiles_draws_the_rest_and_outlives_the_server() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let study = server.study(RECORD);
    let turn = server.play_on(&study, 6, None)["game"]["turn"].take();
    let game = server.post("reveal", json!({"turn": turn}))["game"].take();
    let rack = Rack::parse(game["rack"].as_str().unwrap()).unwrap();
    assert_eq!(rack.without("AEIN".chars().flat_map(Tile::from_char)).unwrap().len(), 3);
    assert_eq!((&game["board"], &game["in_bag"]), (&study["steps"][6]["board"], &json!(79)));
    assert_eq!(column(&game["players"], "score"), [20, 0]);
    assert_eq!(game["history"][1]["tiles"], json!([]), "a withdrawn play is not drawn");

    server.post("turn", json!({"turn": turn, "exchange": "AE"}));
    let reveal = |server: &Server| {
        server.post("reveal", json!({"turn": server.game()["turn"]}))["game"].take()
    };
    assert_eq!(reveal(&server)["rack"], "ABDELOW");
    server.play_the_hint();
    let (before, save) = (reveal(&server), server.get("save"));
    drop(server);

    let server = Server::start(folder.path());
    let restarted = reveal(&server);
    server.begin(None, None);
    assert!(
        server.get("save").starts_with("{\"format\":1,") && !server.get("save").contains("start")
    );
    assert!(server.send("load", "", &save.replace("ABDELOW", "ABDELOX")).1.contains("changed"));
    server.send("load", "", &save);
    for after in [restarted, reveal(&server)] {
        for part in ["board", "rack", "unseen", "players", "history", "in_bag"] {
            assert_eq!(after[part], before[part], "{part}");
        }
    }
}

#[test]
fn a_game_that_was_played_on_has_a_review_and_a_clean_record_despite_a_slip() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let study = server.study(&RECORD.replace("+2 22", "+3 23"));
    assert!(study["steps"][6]["remarks"].to_string().contains("recorded as 3, but comes to 2"));
    server.play_on(&study, 8, Some("strong"));
    let game = server.let_the_bots_finish();

    let record = gcg::read(server.get("gcg").as_bytes()).unwrap();
    let replay = gcg::replay(&record, &Layout::standard()).unwrap();
    assert_eq!(
        json!(replay),
        json!({"scores": column(&game["players"], "score"), "mismatches": []})
    );
    assert_eq!(
        (&record.turns[2].event, &*record.players[0].name),
        (&gcg::Event::Withdrawn, "Zoë First")
    );
    let review: Value = serde_json::from_str(&server.get("review")).unwrap();
    assert_eq!(
        (&review[0]["rack"], &review[0]["played"]),
        (&json!("EEILNRV"), &game["history"][9])
    );
}

#[test]
fn a_position_with_too_many_of_a_tile_can_be_seen_but_not_played() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let study = server.study(&format!("{HEADER}>a: 8G ZZZ +60 60"));
    let game = server.begin(None, None);
    assert_eq!(study["steps"][1]["board"][7], "......ZZZ......");
    assert!(server.play_on(&study, 1, None)["refused"].as_str().unwrap().contains("100 tiles"));
    assert_eq!(server.game(), game);
}

/// Every later version must open this file as it is.
#[test]
fn a_save_of_format_2_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    server.send("load", "", include_str!("../data/save-format-2.json"));
    let game = server.game();
    assert_eq!([&game["rack"], &game["in_bag"]], [&json!("CEEIINR"), &json!(72)]);
}

#[test]
fn the_best_plays_have_no_slur_unless_the_game_allows_them() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let offers_one = || {
        // The rack's words for all seven tiles include one.
        let study = server.study(&format!("{HEADER}>a: ADERRST - +0 0"));
        let word = |text: &Value| text.as_str().unwrap().rsplit(' ').next().unwrap().to_uppercase();
        column(&study["steps"][0]["best"], "text").iter().any(|text| is_a_slur(&word(text)))
    };
    assert!(!offers_one());
    let players = json!([{"name": "One"}, {"name": "Two"}]);
    server.post("new", json!({"players": players, "board": xml::BUILT_IN[0], "allow_slurs": true}));
    assert!(offers_one());
}

#[test]
fn two_players_of_one_name_may_be_studied_but_not_played() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let study = server.study("#player1 a Sam\n#player2 b Sam\n");
    assert_eq!(server.play_on(&study, 0, None)["refused"], "Give each player a different name.");
}
