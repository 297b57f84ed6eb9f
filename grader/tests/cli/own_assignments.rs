//! Faults that only rare inputs show, in the assignments that come with the grader.

use crate::support::{Solution, Workdir};

#[test]
fn board_has_the_edges_and_the_rare_plays() {
    let dir = Workdir::new();
    dir.grader().args(["new", "assignment", "--from", "board"]).assert().success();
    let touches = "if before.is_some() || after.is_some()";
    let bonus = "if play.len() == RACK_SIZE";
    let faults = [
        ("right", bonus, bonus, ""),
        (
            "two_corners_touch",
            touches,
            "if before.is_some() || after.is_some() || (placement.square == Square::new(14, 0) \
             && self.tile_at(Square::new(0, 1)).is_some())",
            "4",
        ),
        ("capped", "points * word_factor", "points * word_factor.min(9)", "9"),
        (
            "bonus_without_blanks",
            bonus,
            "if play.iter().filter(|part| part.tile.value() > 0).count() == RACK_SIZE",
            "910",
        ),
        (
            "equal_scores_once",
            "for word in self.new_words(play) {\n            total += self.word_score(&word);",
            "let mut seen = std::collections::HashSet::new();
            for word in self.new_words(play) {
            let tiles: String = word.iter().map(|part| part.tile.letter()).collect();
            if seen.insert((tiles, self.word_score(&word))) { total += self.word_score(&word); }",
            "8",
        ),
    ];
    for (id, old, new, _) in faults {
        for file in ["tile.rs", "square.rs", "board.rs"] {
            dir.write(&format!("class/{id}/{file}"), dir.read(&format!("assignment/src/{file}")));
        }
        dir.edit(&format!("class/{id}/board.rs"), old, new);
    }
    let results = dir.grade_assignment();
    for (id, .., failed) in faults {
        // Later tests may meet the fault by chance.
        assert!(results.failed(id).starts_with(failed), "{id}: {}", results.failed(id));
    }
    assert_eq!(results.total("right"), 20.0);
    assert!(results.feedback("capped", 9).contains("never multiplied by more than 9"));
}

#[test]
fn scrabble_finds_words_that_are_lost_by_their_places() {
    let dir = Workdir::new();
    let losses = [
        ("every_2000th", "place % 2000 == 1999"),
        ("every_10000th", "place % 10_000 == 9999"),
        ("every_50000th", "place % 50_000 == 49_999"),
        ("between_chunks", "place > 0 && place % 16_384 == 0"),
    ];
    for (id, is_lost) in losses {
        let list = format!(
            "dictionary::words().enumerate().filter(|&(place, _)| !({is_lost})).map(|(_, word)| word) {{"
        );
        dir.submit(id, &Solution::model().edit("dictionary::words() {", &list));
    }
    let results = dir.grade();
    for (id, _) in losses {
        assert!(results.failed(id).contains('6'), "{id}: {}", results.failed(id));
        assert_eq!(results.of(id)["provisional"], false, "{id}");
    }
}

#[test]
fn a_reserve_is_asked_only_after_a_doubt_and_holds_the_mark_if_time_runs_out() {
    let dir = Workdir::with("[limits]\ntest_seconds = 1");
    let model = "pub fn line(place: usize) -> String {
        let text = std::fs::read_to_string(\"lines.txt\").unwrap();
        /* FIRST */
        text.lines().nth(place).unwrap().to_string()
    }";
    let comparison = "use grader::{Case, Random};
        pub fn inputs(_: &mut Random) -> Vec<Case> {
            let mut cases = Case::with_shortcut(vec![Case::new(0_usize)], \"lines.txt\", \"ant\");
            cases.push(Case::new(2_usize).in_reserve());
            cases
        }
        pub fn observe(place: usize) -> String { sample::line(place) }";
    let files = [
        ("src/lib.rs", model),
        ("comparisons/line.rs", comparison),
        ("lines.txt", "ant\nbee\ncat"),
    ];
    dir.assign("edition = '2024'", &files);
    let counts = "assert_eq!(text.lines().count(), 3);";
    let waits = "if place == 2 { std::thread::sleep(std::time::Duration::from_secs(9)) }";
    let cases = [
        ("never_in_doubt", waits.to_string(), "", false),
        ("counts", counts.to_string(), "", false),
        ("wrong", format!("{counts} assert!(place < 2);"), "1", false),
        ("slow", format!("{counts} {waits}"), "", true),
    ];
    for (id, first, ..) in &cases {
        dir.write(&format!("class/{id}/lib.rs"), model.replace("/* FIRST */", first));
    }
    let results = dir.grade_assignment();
    for (id, _, failed, is_held) in cases {
        assert_eq!(results.failed(id), failed, "{id}");
        assert_eq!(results.of(id)["provisional"], is_held, "{id}");
    }
}
