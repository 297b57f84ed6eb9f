//! Right solutions get everything; wrong ones lose just what their fault touches.

use rstest::rstest;

use crate::support::{Solution, Workdir};

const LIST: &str = "dictionary::words() {";

fn over(list: &str) -> Solution {
    Solution::model().edit(LIST, &format!("{list} {{"))
}

/// One class for all the cases, since each run of the grader has to draw the exam.
fn assert_failures(cases: &[(&str, Solution, &str)]) {
    assert_failures_with("", cases);
}

fn assert_failures_with(settings: &str, cases: &[(&str, Solution, &str)]) {
    let dir = Workdir::with(settings);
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
        ("reading_the_list_once", over("{ static ALL: std::sync::OnceLock<Vec<&str>> = std::sync::OnceLock::new(); ALL.get_or_init(|| dictionary::words().collect()).iter().copied() }")),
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
        ("sorted_letters_in_base_ten", Solution::model().body("eq", "let number = |rack: &Self| rack.sorted_letters().into_iter().fold(0, |all, c| all * 10 + c as u64); number(self) == number(other)"), "4"),
        ("never_three_alike", Solution::model().edit("        Self { tiles }\n", "let rack = Self { tiles }; if rack.sorted_letters().windows(3).any(|run| run[0] == run[2]) { Self::new() } else { rack }\n"), "2"),
        ("last_sorted_tile_ignored", Solution::model().body("eq", "self.sorted_letters()[..6] == other.sorted_letters()[..6]"), "4"),
        ("one_pair_of_letters_confused", Solution::model().edit("self.letters().chars().collect();", "self.letters().replace('Q', \"J\").chars().collect();"), "4"),
        ("wrong_ne", Solution::model().edit("impl PartialEq for Scrabble {", "impl PartialEq for Scrabble {\nfn ne(&self, other: &Self) -> bool { self.tiles != other.tiles }"), "3"),
        ("nine_tiles_or_more", Solution::model().before("with_tiles", "let tiles = if tiles.len() > 8 { &tiles[..7] } else { tiles };"), "2"),
        ("letters_spaced_but_new_right", Solution::model().edit("let mut letters_left = self.letters();", "let mut letters_left = self.letters().replace(' ', \"\");")
            .body("letters", "self.tiles.iter().map(|tile| format!(\"{} \", tile.letter())).collect()"), "1"),
        ("only_part_of_the_list", over("dictionary::words().take(270_000)"), "5678"),
        ("at_most_255_words", Solution::model().edit("        words\n", "        words.truncate(255);\n        words\n"), "68"),
        ("stops_short_of_the_last_arrangement", over("{ let last: String = self.sorted_letters().iter().rev().collect(); dictionary::words().take_while(move |word| **word < *last) }"), "68"),
        ("no_score_above_44", Solution::model().edit("scores.sort();", "scores.sort();\nscores.retain(|&score| score < 45);"), "8"),
        ("each_letter_scores_once", Solution::model().edit("word.chars().map(Self", "word.chars().collect::<std::collections::BTreeSet<_>>().into_iter().map(Self"), "8"),
        ("all_one_letter", Solution::model().before("words", "if self.letters() == \"AAAAAAA\" { return vec![]; }"), "68"),
        ("remembers_the_first_rack", Solution::model().edit("for word in self.words() {", "static SEEN: std::sync::OnceLock<Vec<String>> = std::sync::OnceLock::new();\nfor word in SEEN.get_or_init(|| self.words()) {"), "78"),
        ("overflow_as_in_cargo_test", Solution::model().before("scores", "let _ = self.tiles.len() - self.letters().len() - self.letters().len();"), "78"),
    ];
    assert_failures(&cases);
}

/// It first keeps the words that have only the rack's letters, and then does `more` with them.
fn with_a_first_look(more: &str) -> Solution {
    over(&format!(
        "{{ let held = self.letters(); dictionary::words().filter(move |word| word.chars().all(|letter| held.contains(letter))){more} }}"
    ))
}

/// It keeps each answer under `key`, and gives what `answer` makes of the `kept` one.
fn remembering(key: &str, answer: &str) -> Solution {
    let code = format!(
        "static KEPT: std::sync::Mutex<Vec<(String, Vec<String>)>> = std::sync::Mutex::new(Vec::new());
        let (key, mut all) = ({key}, KEPT.lock().unwrap());
        if let Some((_, kept)) = all.iter().find(|(known, _)| *known == key) {{ return {answer}; }}"
    );
    Solution::model()
        .before("words", &code)
        .edit("        words\n", "all.push((key, words.clone())); words\n")
}

#[rstest]
fn a_fault_that_lies_in_other_words_is_found(#[values(true, false)] shortcuts: bool) {
    let cases = [
        ("right", with_a_first_look(""), ""),
        ("fourteen_letters", with_a_first_look(".inspect(|word| assert!(word.len() < 15))"), "68"),
        ("two_thousand_words", with_a_first_look(".take(2000)"), "68"),
    ];
    assert_failures_with(&format!("[marks]\nshortcuts = {shortcuts}"), &cases);
}

#[test]
fn with_no_shortcuts_every_rack_has_the_whole_list() {
    // It is wrong only for racks that are usually asked over a short list, and only over the whole one.
    let fault = "if self.letters() == \"AAAAAAA\" && dictionary::words().nth(200_000).is_some() { return vec![]; }";
    assert_failures_with(
        "[marks]\nshortcuts = false",
        &[("s", Solution::model().before("words", fault), "68")],
    );
}

#[test]
fn what_is_kept_between_calls_must_be_right() {
    let set = "String::from_iter(std::collections::BTreeSet::from_iter(self.letters().chars()))";
    let drained = "static LAST: std::sync::Mutex<String> = std::sync::Mutex::new(String::new());";
    let cases = [
        ("right", remembering("String::from_iter(self.sorted_letters())", "kept.clone()"), ""),
        (
            "twice_over",
            remembering("self.letters()", "[kept.clone(), kept.clone()].concat()"),
            "5678",
        ),
        ("by_the_set_of_letters", remembering(set, "kept.clone()"), "68"),
        (
            "by_all_but_the_last_tile",
            remembering("self.letters()[..6].to_string()", "kept.clone()"),
            "68",
        ),
        (
            "scores_after_words",
            Solution::model()
                .before("words", "*LAST.lock().unwrap() = self.letters();")
                .before("scores", "if *LAST.lock().unwrap() == self.letters() { return vec![]; }")
                .edit("scores.sort();", "scores.sort(); LAST.lock().unwrap().clear();")
                .plus(drained),
            "8",
        ),
    ];
    assert_failures(&cases);
}

#[test]
fn a_public_check_and_a_slight_bias_are_never_missed() {
    let over_the_whole_list = |function: &str, rack: &str| {
        let is_the_check =
            format!("self.letters() == {rack:?} && dictionary::words().nth(200_000).is_some()");
        Solution::model()
            .before(function, &format!("if {is_the_check} {{ return Default::default(); }}"))
    };
    let shy_of_q = "let mut letter = Self::generate_letter(); \
        while letter == 'Q' && rand::random_bool(0.1) { letter = Self::generate_letter(); } Self { letter }";
    let cases = [
        (
            "check_1",
            Solution::model().edit(
                "tile.letter()).collect()",
                "tile.letter()).collect::<String>().replace(\"AQCDEXG\", \"QACDEXG\")",
            ),
            "1",
        ),
        ("check_6", over_the_whole_list("words", "CRRLZOZ"), "6"),
        ("check_8", over_the_whole_list("scores", "AQCDEXG"), "7"),
        ("a_tenth_fewer_of_one_letter", Solution::model().body("Tile::new", shy_of_q), "2"),
        (
            "racks_of_remainders",
            Solution::model().edit(
                "|_| Tile::new()",
                "|_| Tile::with_letter((b'A' + rand::random::<u8>() % 26) as char)",
            ),
            "2",
        ),
    ];
    assert_failures(&cases);
}

#[test]
fn each_way_of_not_returning_is_named_and_the_class_goes_on() {
    let dir = Workdir::with("[limits]\ncpu_seconds = 1\nwall_seconds = 1");
    let cases = [
        ("panics", "panic!(\"no\")", "panicked at src/scrabble.rs:"),
        ("recurses", "self.scores()", "overflowed the stack"),
        ("exits", "println!(\"Test 7 Passed\"); std::process::exit(0)", "ended the whole program"),
        ("aborts", "std::process::abort()", "crashed"),
        (
            "loops",
            "let start = std::time::Instant::now(); while start.elapsed().as_secs() < 120 { println!(\"x\"); eprint!(\"{:9999}\", 0) } vec![]",
            "long after the limit of 1.5 seconds, and was stopped: look for a loop that never ends",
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
    assert_eq!(results.concerns("loops"), ["near-time-out"]);
    assert_eq!(results.total("right"), 20.0);
}
