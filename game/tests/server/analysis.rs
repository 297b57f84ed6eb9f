//! Simulating and solving the turns of a study.

use rstest::rstest;
use serde_json::{Value, json};

use super::Server;
use super::study::{HEADER, RECORD, column};

impl Server {
    fn analyse(&self, study: &Value, turn: usize, seconds: f64) -> Vec<Value> {
        let question = json!({"record": study["record"], "board": study["layout"]["xml"], "turn": turn, "seconds": seconds});
        let answers = self.send("analyse", "", &question.to_string()).1;
        answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn a_simulation_gives_each_play_its_chance_and_a_missed_bingo_is_costly() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let last = server.analyse(&server.study(RECORD), 0, 2.0).pop().unwrap();
    let (best, played) = (&last["best"][0], &last["played"]);
    assert!(last["trials"].as_u64() > Some(0));
    assert_eq!([&played["text"], &best["keeps"]], ["8G RAT", ""]);
    assert!((0.55..0.8).contains(&best["chance"].as_f64().unwrap()), "{best}");
    assert!(
        played["chance"].as_f64() < best["chance"].as_f64() && played["behind"].as_i64() > Some(20),
        "{played}"
    );
}

#[test]
fn the_plot_ends_with_the_winner_and_a_solved_line_adds_up() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    server.play_on(&server.study(HEADER), 0, Some("greedy"));
    let scores = column(&server.let_the_bots_finish()["players"], "score");
    let study = server.study(&server.get("gcg"));
    let (steps, chances) = (study["steps"].as_array().unwrap(), column(&study["steps"], "chance"));
    assert!(chances.iter().all(|chance| (0.0..=1.0).contains(&chance.as_f64().unwrap())));
    assert_eq!(chances[steps.len() - 1], f64::from(scores[0].as_i64() > scores[1].as_i64()));

    // The last turn went out, so its line is the game's own end.
    let turn = steps.iter().rposition(|step| step["rack"].is_string()).unwrap();
    let seat = steps[turn]["on_turn"].as_u64().unwrap() as usize;
    let last = server.analyse(&study, turn, 60.0).pop().unwrap();
    let lead = scores[seat].as_i64().unwrap() - scores[1 - seat].as_i64().unwrap();
    assert!(column(&last["best"], "is_exact").iter().all(|is_exact| is_exact == true));
    assert_eq!(last["played"]["final_lead"], lead);
    assert_eq!(column(&last["played"]["line"], "text"), [steps[turn]["played"]["text"].clone()]);
    assert_eq!(last["best"][0]["final_lead"], lead + last["played"]["behind"].as_i64().unwrap());
}

#[rstest]
#[case::a_withdrawal(RECORD, 2, "Nobody has a turn")]
#[case::past_the_end(RECORD, 99, "Nobody has a turn")]
#[case::part_of_a_rack(RECORD, 6, "only 4 of the 7 tiles")]
#[case::three_players(
    "#player1 a A\n#player2 b B\n#player3 c C\n>a: ACEHRST - +0 0",
    0,
    "game for two"
)]
fn what_cannot_be_analysed_says_why(#[case] record: &str, #[case] turn: usize, #[case] why: &str) {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let answers = server.analyse(&server.study(record), turn, 1.0);
    assert!(answers[0]["refused"].as_str().unwrap().contains(why), "{answers:?}");
}
