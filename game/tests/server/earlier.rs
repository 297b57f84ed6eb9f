//! No game is lost to one that replaces it.

use rstest::rstest;
use serde_json::{Value, json};

use super::Server;
use super::study::RECORD;

impl Server {
    fn state(&self) -> Value {
        serde_json::from_str(&self.get("state")).unwrap()
    }

    fn go_back(&self, index: usize) -> Value {
        self.post("go-back", json!({"number": self.state()["earlier"][index]["number"]}))
    }
}

#[rstest]
#[case::new(|server: &Server| _ = server.begin(Some("easy"), None))]
#[case::load(|server: &Server| _ = server.send("load", "", include_str!("../data/save-format-1.json")))]
#[case::play_on(|server: &Server| _ = server.play_on(&server.study(RECORD), 1, None))]
fn a_game_comes_back_after_two_slips_and_a_restart(#[case] slip: fn(&Server)) {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    server.begin(None, None);
    server.play_the_hint();
    let (save, before) = (server.get("save"), server.state());
    assert_eq!([&before["earlier"], &before["offers_to_go_back"]], [&json!([]), &json!(false)]);
    slip(&server);
    slip(&server);
    assert_eq!(server.state()["offers_to_go_back"], true);
    let latest = server.get("save");
    drop(server);

    let server = Server::start(folder.path());
    assert_eq!(server.go_back(1)["earlier"].as_array().unwrap().len(), 2);
    assert_eq!(server.get("save"), save);
    server.go_back(0);
    assert_eq!(server.get("save"), latest);
}

#[test]
fn a_game_that_cannot_be_written_is_still_offered_and_the_players_are_told() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.json.earlier"), "not a folder").unwrap();
    let server = Server::start(folder.path());
    server.begin(None, None);
    let game = server.play_the_hint();
    server.begin(None, None);
    assert!(server.state()["warning"].as_str().unwrap().contains("only until the server stops"));
    assert_eq!(server.go_back(0)["game"]["board"], game["board"]);
    assert!(server.post("go-back", json!({"number": 1}))["refused"].is_string());
}
