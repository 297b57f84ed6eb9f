use assert_cmd::Command;
use predicates::str::contains;
use rstest::rstest;

const CAT: &str = "15/15/15/15/15/15/15/7CAT5/15/15/15/15/15/15/15";

fn game() -> Command {
    Command::new(env!("CARGO_BIN_EXE_scrabble-game"))
}

#[test]
fn moves_are_summed_up_and_listed_over_another_list_with_a_damaged_cache() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("list.txt"),
        "\u{feff}My list, 2027\r\n\r\ncat\r\ncats\r\nscat\r\n",
    )
    .unwrap();
    let run = |flag: &str| {
        let mut command = game();
        command
            .current_dir(&folder)
            .env("SCRABBLE_GAME_CACHE", "cache")
            .args(["moves", flag, "--words", "list.txt"]);
        command
            .write_stdin(format!("{CAT} S/ 0/10 0 lex CSW19;\r\n\r\n{CAT} Q/ 0/10 0\r\n"))
            .assert()
            .success()
    };
    run("--summary").stdout("2\t6\t12\n0\t0\t0\n");
    for file in std::fs::read_dir(folder.path().join("cache")).unwrap() {
        std::fs::write(file.unwrap().path(), "damaged").unwrap();
    }
    run("--top=5").stdout(contains("8G SCAT")).stdout(contains("8H CATS"));
}

#[test]
fn selfplay_writes_records_that_replay_to_its_own_scores() {
    let folder = tempfile::tempdir().unwrap();
    let json = |arguments: &[&str]| -> serde_json::Value {
        serde_json::from_slice(
            &game()
                .current_dir(&folder)
                .args(arguments)
                .arg("--json")
                .assert()
                .success()
                .get_output()
                .stdout,
        )
        .unwrap()
    };
    let played = json(&[
        "selfplay",
        "--games",
        "1",
        "--seed",
        "4",
        "--players",
        "greedy,strong",
        "--gcg",
        ".",
    ]);
    let replayed = json(&["replay", "game-00001.gcg"]);
    assert_eq!((&played["games"], &played["players"][1]["name"]), (&1.into(), &"strong".into()));
    assert!(
        (0..2).all(|seat| played["players"][seat]["mean_score"].as_f64()
            == replayed["scores"][seat].as_f64())
    );
    assert_eq!(replayed["mismatches"], serde_json::json!([]));
}

#[rstest]
#[case(&["selfplay", "--players", "greedy"], 2, "two to four")]
#[case(&["selfplay", "--players", "greedy,clever"], 2, "easy, greedy, strong and expert")]
#[case(&["selfplay", "--games", "0"], 2, "--games")]
#[case(&["moves", "nowhere.cgp"], 1, "cannot read nowhere.cgp")]
#[case(&["moves", "--summary"], 1, "standard input, line 2: row 8 has 16 squares")]
fn a_bad_call_says_what_is_wrong(
    #[case] arguments: &[&str],
    #[case] status: i32,
    #[case] message: &str,
) {
    let input = format!("\n{} A/ 0/0 0", CAT.replace("CAT", "CATS"));
    game().args(arguments).write_stdin(input).assert().code(status).stderr(contains(message));
}
