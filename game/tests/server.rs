//! The server's promises, tried over loopback on a server that each test starts.

#[path = "server/analysis.rs"]
mod analysis;
#[path = "server/earlier.rs"]
mod earlier;
#[path = "server/study.rs"]
mod study;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use assert_cmd::prelude::*;
use predicates::str::contains;
use rstest::rstest;
use scrabble_game::classroom::is_a_slur;
use scrabble_game::engine::{Action, Game, Layout, Random};
use scrabble_game::files;
use scrabble_game::notation::{gcg, xml};
use scrabble_game::players::{Bot, Level, leaves::Leaves};
use serde_json::{Value, json};

struct Server {
    process: Child,
    address: String,
    key: String,
}

fn serve(folder: &Path, port: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_scrabble-game"));
    command.args(["serve", "--port", port, "--autosave"]).arg(folder.join("game.json"));
    command
}

impl Server {
    fn start(folder: &Path) -> Self {
        let mut process = serve(folder, "0").stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (address, key) =
            line.trim_start_matches("Play at http://").split_once("/#key=").unwrap();
        Self { process, address: address.to_string(), key: key.to_string() }
    }

    /// With no body it is a GET.
    fn send(&self, path: &str, headers: &str, body: &str) -> (u16, String) {
        let method = if body.is_empty() { "GET" } else { "POST" };
        let host = if headers.contains("Host") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.address)
        };
        let key = &self.key;
        let request = format!(
            "{method} /api/{path} HTTP/1.0\r\n{host}{headers}Authorization: Bearer {key}\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut stream = TcpStream::connect(&self.address).unwrap();
        // A server that refuses a body may close before it is all sent.
        let mut response = Vec::new();
        let _ = (stream.write_all(request.as_bytes()), stream.read_to_end(&mut response));
        let response = String::from_utf8(response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_string())
    }

    fn post(&self, path: &str, body: Value) -> Value {
        serde_json::from_str(&self.send(path, "", &body.to_string()).1).unwrap()
    }

    fn game(&self) -> Value {
        serde_json::from_str::<Value>(&self.send("state", "", "").1).unwrap()["game"].take()
    }

    fn begin(&self, second: Option<&str>, seconds: Option<u32>) -> Value {
        let players = json!([{"name": "One"}, {"name": "Two", "level": second}]);
        self.post(
            "new",
            json!({"players": players, "board": xml::BUILT_IN[0], "seconds": seconds, "seed": 1}),
        )["game"]
            .take()
    }

    fn play_the_hint(&self) -> Value {
        let turn = self.game()["turn"].take();
        self.post("reveal", json!({"turn": turn}));
        let tiles = self.post("hint", json!({"turn": turn}))[0]["tiles"].take();
        self.post("turn", json!({"turn": turn, "tiles": tiles}))["game"].take()
    }

    fn wait_until(&self, is_ready: impl Fn(&Value) -> bool) -> Value {
        let looks =
            (0..3000).map(|_| (std::thread::sleep(Duration::from_millis(20)), self.game()).1);
        looks.into_iter().find(is_ready).expect("the game did not get there")
    }
}

/// This is `kill -9`.
impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[test]
fn only_its_own_page_is_answered_and_only_within_limits() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let port = server.address.split(':').nth(1).unwrap();
    assert!(server.address.starts_with("127.0.0.1:"));
    for foreign in [
        format!("Host: other.example:{port}"),
        "Origin: http://other.example".into(),
        "Origin: http://127.0.0.1:1".into(),
        "Origin: null".into(),
        "Sec-Fetch-Site: cross-site".into(),
    ] {
        assert_eq!(server.send("state", &format!("{foreign}\r\n"), "").0, 403, "{foreign}");
    }
    assert_eq!(server.send("state", &format!("Origin: http://localhost:{port}\r\n"), "").0, 200);
    assert_eq!(server.send("load", "", &" ".repeat((1 << 20) + 1)).0, 413);
    serve(folder.path(), port).assert().code(1).stderr(contains(format!("port {port} is in use")));
}

#[test]
fn nothing_of_a_game_is_read_or_changed_without_this_runs_key() {
    let folder = tempfile::tempdir().unwrap();
    let old_key = Server::start(folder.path()).key.clone();
    let mut server = Server::start(folder.path());
    let (game, save, right) =
        (server.begin(Some("easy"), None), server.send("save", "", "").1, server.key.clone());
    let routes = include_str!("../src/server/routes.rs").split("\"/api/").skip(1);
    let paths: Vec<&str> = routes.map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(paths.len() > 15);
    for wrong in [old_key, String::new(), right[..10].to_string(), format!("{right}0")] {
        server.key = wrong;
        for (path, body) in paths.iter().flat_map(|path| [(path, ""), (path, &*save)]) {
            let (status, answer) = server.send(path, "", body);
            assert!(status == 401 && answer.contains("Open the address"), "{path}: {answer}");
        }
    }
    server.key = right;
    assert_eq!(server.game(), game);
}

#[rstest]
#[case("load", include_str!("data/study.gcg"), "open it with Study")]
#[case("load", xml::BUILT_IN[0], "under New game")]
#[case("study", include_str!("data/save-format-1.json"), "open it with Load")]
#[case("study", xml::BUILT_IN[0], "under New game")]
#[case("layouts", include_str!("data/save-format-2.json"), "open it with Load")]
#[case("layouts", include_str!("data/study.gcg"), "open it with Study")]
#[case("study", "#\0p\0l\0a\0y\0", "UTF-16 with no byte-order mark")]
fn a_file_at_the_wrong_button_is_pointed_to_the_right_one(
    #[case] path: &str,
    #[case] file: &str,
    #[case] advice: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let answer = Server::start(folder.path()).send(path, "", file).1;
    assert!(answer.contains(advice), "{answer}");
}

#[test]
fn each_module_imports_only_from_those_before_it() {
    let order = "shown record table save state advice autosave earlier room upload study guard page ticker routes";
    let (order, server) = (
        Vec::from_iter(order.split(' ')),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("src/server"),
    );
    assert_eq!(server.read_dir().unwrap().count(), order.len() + 1, "all but mod.rs are listed");
    for (index, name) in order.iter().enumerate() {
        let files = match server.join(name).read_dir() {
            Ok(folder) => folder.map(|entry| entry.unwrap().path()).collect(),
            Err(_) => vec![server.join(format!("{name}.rs"))],
        };
        for file in files {
            let text = std::fs::read_to_string(&file).unwrap();
            let imports = text
                .split("\nuse ")
                .filter(|rest| rest.starts_with("super::") || rest.starts_with("crate::server"));
            let words = imports.flat_map(|rest| {
                rest.split(';').next().unwrap().split(|mark: char| !mark.is_alphabetic())
            });
            let later: Vec<&str> = words.filter(|word| order[index + 1..].contains(word)).collect();
            assert!(later.is_empty(), "{} imports {later:?}", file.display());
        }
    }
}

#[test]
fn a_turn_counts_once_and_no_other_rack_is_sent() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let dealt = Game::new(Layout::standard(), 2, 1).unwrap();
    let game = server.begin(None, None);
    assert!(game["rack"].is_null());
    assert_eq!(server.send("hint", "", &json!({"turn": game["turn"]}).to_string()).0, 409);
    assert_eq!(
        server.post("reveal", json!({"turn": game["turn"]}))["game"]["rack"],
        dealt.rack(0).to_string()
    );
    let pass = json!({"turn": game["turn"], "pass": true}).to_string();
    assert_eq!([server.send("turn", "", &pass).0, server.send("turn", "", &pass).0], [200, 409]);
    assert!(server.game()["rack"].is_null());

    server.begin(Some("strong"), None);
    server.post("pace", json!({"milliseconds": 0}));
    server.play_the_hint();
    server.wait_until(|game| game["on_turn"] == 0);
    for path in ["state", "gcg", "save", "review"] {
        assert!(!server.send(path, "", "").1.contains(&dealt.rack(1).to_string()), "{path}");
    }
    let record = gcg::read(server.send("gcg", "", "").1.as_bytes()).unwrap();
    assert_eq!(record.turns.iter().map(|turn| turn.rack.len()).collect::<Vec<_>>(), [7, 0]);
}

#[test]
fn a_killed_server_comes_back_to_the_same_game_and_clock() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    server.begin(None, Some(600));
    server.play_the_hint();
    let turn = server.game()["turn"].take();
    let rack = server.post("reveal", json!({"turn": turn}))["game"]["rack"].take();
    server.post("turn", json!({"turn": turn, "exchange": rack.as_str().unwrap()[2..5]}));
    server.post("reveal", json!({"turn": server.game()["turn"]}));
    let before = server.wait_until(|game| game["milliseconds_left"].as_u64() < Some(598_900));
    drop(server);

    let server = Server::start(folder.path());
    let after = server.post("reveal", json!({"turn": server.game()["turn"]}))["game"].take();
    for part in ["board", "rack", "unseen", "players", "history", "in_bag"] {
        assert_eq!(after[part], before[part], "{part}");
    }
    assert!((590_000..599_000).contains(&after["milliseconds_left"].as_u64().unwrap()));
}

#[test]
fn a_killed_server_comes_back_with_the_bots_paused() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    assert_eq!(server.begin(Some("easy"), None)["pace"], 1000);
    server.post("pace", json!({"milliseconds": null}));
    drop(server);
    assert_eq!(Server::start(folder.path()).game().get("pace"), Some(&Value::Null));
}

#[test]
fn a_held_clock_stands_until_it_is_let_go_or_a_turn_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    server.begin(Some("easy"), Some(600));
    let held = server.post("clock", json!({"held": true}))["game"]["milliseconds_left"].take();
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(server.game()["milliseconds_left"], held);
    server.post("clock", json!({"held": false}));
    server.wait_until(|game| game["milliseconds_left"] != held);

    server.post("clock", json!({"held": true}));
    assert_eq!(server.play_the_hint()["is_clock_held"], false);
}

#[test]
fn a_damaged_save_is_refused_and_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.json"), "{\"format\": 1").unwrap();
    let server = Server::start(folder.path());
    assert!(server.send("state", "", "").1.contains("game.json.unread-1"));
    server.begin(None, None);
    let game = server.play_the_hint();
    assert_eq!(
        std::fs::read_to_string(folder.path().join("game.json.unread-1")).unwrap(),
        "{\"format\": 1"
    );

    let save = server.send("save", "", "").1;
    for (damaged, why) in [
        (save[..save.len() / 2].to_string(), "damaged"),
        (save.replace("One", "Uno"), "changed"),
        (save.replace("\"format\":1", "\"format\":2"), "format 2"),
    ] {
        assert!(server.send("load", "", &damaged).1.contains(why), "{why}");
        assert_eq!(server.game(), game);
    }
    let tidied =
        serde_json::to_string_pretty(&serde_json::from_str::<Value>(&save).unwrap()).unwrap();
    assert!(
        server
            .send("load", "", &format!("\u{feff}{}", tidied.replace('\n', "\r\n")))
            .1
            .contains("history")
    );
}

#[test]
fn an_autosave_of_any_size_is_set_aside_but_a_folder_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    std::fs::write(&path, vec![b' '; 3 << 20]).unwrap();
    let state = Server::start(folder.path()).send("state", "", "").1;
    assert!(state.contains("limit of 1 MB") && state.contains("game.json.unread-1"), "{state}");
    assert_eq!(folder.path().join("game.json.unread-1").metadata().unwrap().len(), 3 << 20);

    std::fs::create_dir(&path).unwrap();
    serve(folder.path(), "0").assert().code(1).stderr(contains("game.json: it is not a file"));
    assert!(path.is_dir());
}

#[test]
fn the_largest_board_file_is_taken_and_its_game_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let board = |bytes: usize| {
        let board = "<board name='Padded' size='9'/>";
        board.to_string() + &" ".repeat(bytes - board.len())
    };
    assert!(server.send("layouts", "", &board(1 << 20)).1.contains("Padded"));
    let players = json!([{"name": "One"}, {"name": "Two"}]);
    server.post("new", json!({"players": players, "board": board((1 << 20) - 100)}));
    drop(server);
    assert_eq!(Server::start(folder.path()).game()["layout"]["name"], "Padded");
}

/// The first seed at which `strong`'s opening is a slur.
fn seed_of_a_slur() -> u64 {
    let (lexicon, layout) = (files::lexicon(None).unwrap(), Layout::standard());
    let mut bot = Bot::new(&lexicon, &layout, Leaves::trained());
    let opens_with_one = |&seed: &u64| {
        let game = Game::new(layout.clone(), 2, seed).unwrap();
        let action = bot.choose(Level::Strong, &game.view(0), &mut Random::new(0));
        matches!(action, Action::Play(tiles) if is_a_slur(&game.try_out(&tiles).unwrap().words[0].text))
    };
    (0..10_000).find(opens_with_one).unwrap()
}

#[rstest]
fn bots_hints_and_the_review_offer_a_slur_only_if_allowed(#[values(false, true)] is_allowed: bool) {
    let folder = tempfile::tempdir().unwrap();
    let (server, seed) = (Server::start(folder.path()), seed_of_a_slur());
    let begin = |first: Option<&str>, is_allowed: bool| {
        let players = json!([{"name": "One", "level": first}, {"name": "Two"}]);
        let mut new = json!({"players": players, "board": xml::BUILT_IN[0], "seed": seed});
        if is_allowed {
            new["allow_slurs"] = true.into();
        }
        server.post("new", new);
        // The setting must outlast a saved game.
        server.send("load", "", &server.send("save", "", "").1);
    };
    let hints = || {
        let turn = server.game()["turn"].take();
        server.post("reveal", json!({"turn": turn}));
        server.post("hint", json!({"turn": turn}))
    };
    let take = |part: &str, value: &Value| {
        let turn = server.game()["turn"].take();
        server.post("reveal", json!({"turn": turn}));
        server.post("turn", json!({"turn": turn, part: value}))["game"].take()
    };
    let is_one = |play: &Value| play["text"].as_str().unwrap().split(' ').any(is_a_slur);

    begin(Some("strong"), is_allowed);
    server.post("pace", json!({"milliseconds": 0}));
    assert_eq!(is_one(&server.wait_until(|game| game["on_turn"] == 1)["history"][0]), is_allowed);

    begin(None, true);
    let slur = hints()[0]["tiles"].take();
    begin(None, is_allowed);
    assert_eq!(hints().as_array().unwrap().iter().any(is_one), is_allowed);
    assert!(is_one(&take("tiles", &slur)["history"][0]), "a person may play any word");
    (0..6).for_each(|_| drop(take("pass", &json!(true))));
    let review: Value = serde_json::from_str(&server.send("review", "", "").1).unwrap();
    assert_eq!(is_one(&review[0]["best"]), is_allowed);
}

/// Every later version must open this file as it is.
#[test]
fn a_save_of_format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.json"), include_str!("data/save-format-1.json"))
        .unwrap();
    let game = Server::start(folder.path()).game();
    assert_eq!(
        [&game["rack"], &game["players"][0]["score"], &game["in_bag"]],
        [&json!("ABILPRT"), &json!(213), &json!(32)]
    );
    assert_eq!(game["allow_slurs"], false);
}
