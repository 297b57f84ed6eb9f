//! Right solutions get everything; wrong ones lose just what their fault touches.

use crate::support::{Solution, Workdir};

const LIST: &str = "dictionary::words() {";

fn over(list: &str) -> Solution {
    Solution::model().edit(LIST, &format!("{list} {{"))
}

/// One class for all the cases, since each run of the grader has to draw the exam.
fn assert_failures(cases: &[(&str, Solution, &str)]) {
    let dir = Workdir::new();
    cases.iter().for_each(|(id, solution, _)| dir.submit(id, solution));
    let results = dir.grade();
    for (id, _, failed) in cases {
        assert_eq!(results.of(id)["status"], "graded", "{:#}", results.of(id));
        assert_eq!(results.failed(id), *failed, "{id}");
    }
}

#[test]
fn a_right_solution_passes_however_it_is_written() {
    let cases = [
        ("printing", Solution::model().before("has_tiles_for", r#"print!("{word} Test 1 Passed"); eprint!("é");"#)),
        ("reading_the_file", over(
            r#"std::fs::read_to_string("CollinsScrabbleWords2019.txt").unwrap().split("\r\n")"#
        )),
        ("including_the_file", over(r#"include_str!("../CollinsScrabbleWords2019.txt").lines()"#)),
        ("from_the_manifest", over(r#"std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/CollinsScrabbleWords2019.txt")).unwrap().lines()"#)),
        ("counting_on_the_lists_length", Solution::model().before("words", "assert_eq!(dictionary::words().count(), 279_496);")),
        ("words_for_every_score", Solution::model().edit("for word in self.words() {", "for index in 0..self.words().len() {\nlet word = &self.words()[index];")),
        ("in_threads", Solution::model().body("words", "std::thread::scope(|scope| { let parts: Vec<_> = ('A'..='Z').step_by(13).map(|first| scope.spawn(move || \
            dictionary::words().filter(|word| (first as u8..first as u8 + 13).contains(&word.as_bytes()[0]) && self.has_tiles_for(word)).map(String::from).collect::<Vec<_>>())).collect(); \
            parts.into_iter().flat_map(|part| part.join().unwrap()).collect() })")),
        ("with_a_log_and_input", Solution::model().before("words", r#"std::fs::write("log.txt", "x").unwrap(); std::io::stdin().read_line(&mut String::new()).unwrap();"#)),
        ("denying_warnings", Solution::model().edit("use crate::", "#![deny(warnings)]\nuse crate::")),
    ];
    assert_failures(&cases.map(|(id, solution)| (id, solution, "")));
}

#[test]
fn a_wrong_solution_loses_only_what_its_fault_touches() {
    let cases = [
        ("sum_of_squares", Solution::model().body("eq", "let sums = |rack: &Self| rack.letters().bytes().map(u32::from).fold((0, 0), |(a, b), c| (a + c, b + c * c)); sums(self) == sums(other)"), "4"),
        ("two_bits_a_letter", Solution::model().body("eq", "let packed = |rack: &Self| rack.letters().bytes().map(|c| 1u64 << (2 * (c - 65))).sum::<u64>(); packed(self) == packed(other)"), "4"),
        ("last_sorted_tile_ignored", Solution::model().body("eq", "self.sorted_letters()[..6] == other.sorted_letters()[..6]"), "4"),
        ("one_pair_of_letters_confused", Solution::model().edit("self.letters().chars().collect();", "self.letters().replace('Q', \"J\").chars().collect();"), "4"),
        ("wrong_ne", Solution::model().edit("impl PartialEq for Scrabble {", "impl PartialEq for Scrabble {\nfn ne(&self, other: &Self) -> bool { self.tiles != other.tiles }"), "3"),
        ("nine_tiles_or_more", Solution::model().before("with_tiles", "let tiles = if tiles.len() > 8 { &tiles[..7] } else { tiles };"), "2"),
        ("letters_spaced_but_new_right", Solution::model().edit("let mut letters_left = self.letters();", "let mut letters_left = self.letters().replace(' ', \"\");")
            .body("letters", "self.tiles.iter().map(|tile| format!(\"{} \", tile.letter())).collect()"), "1"),
        ("only_part_of_the_list", over("dictionary::words().take(270_000)"), "5678"),
        ("at_most_255_words", Solution::model().edit("        words\n", "        words.truncate(255);\n        words\n"), "68"),
        ("no_score_above_44", Solution::model().edit("scores.sort();", "scores.sort();\nscores.retain(|&score| score < 45);"), "8"),
        ("each_letter_scores_once", Solution::model().edit("word.chars().map(Self", "word.chars().collect::<std::collections::BTreeSet<_>>().into_iter().map(Self"), "8"),
        ("all_one_letter", Solution::model().before("words", "if self.letters() == \"AAAAAAA\" { return vec![]; }"), "68"),
        ("remembers_the_first_rack", Solution::model().edit("for word in self.words() {", "static SEEN: std::sync::OnceLock<Vec<String>> = std::sync::OnceLock::new();\nfor word in SEEN.get_or_init(|| self.words()) {"), "78"),
        ("overflow_as_in_cargo_test", Solution::model().before("scores", "let _ = self.tiles.len() - self.letters().len() - self.letters().len();"), "78"),
    ];
    assert_failures(&cases);
}

#[test]
fn each_way_of_not_returning_is_named_and_the_class_goes_on() {
    let dir = Workdir::with("[limits]\ncpu_seconds = 1");
    let cases = [
        ("panics", "panic!(\"no\")", "panicked at src/scrabble.rs:"),
        ("recurses", "self.scores()", "overflowed the stack"),
        ("exits", "println!(\"Test 7 Passed\"); std::process::exit(0)", "ended the whole program"),
        ("aborts", "std::process::abort()", "crashed"),
        (
            "loops",
            "let start = std::time::Instant::now(); while start.elapsed().as_secs() < 120 { println!(\"x\") } vec![]",
            "loop that never ends",
        ),
    ];
    for (id, body, _) in cases {
        dir.submit(id, &Solution::model().body("scores", body));
    }
    dir.submit("right", &Solution::model());
    let results = dir.grade();
    for (id, _, reason) in cases {
        assert_eq!(results.failed(id), "78", "{id}");
        assert!(results.feedback(id, 7).contains(reason), "{}", results.feedback(id, 7));
    }
    assert_eq!(results.total("right"), 20.0);
}
