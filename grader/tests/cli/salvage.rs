//! Code that does not compile costs the tests that need it, and no others.

use crate::support::{Solution, Workdir};

fn model() -> Solution {
    Solution::model()
}

const MISFITS: [&str; 5] = [
    "missing_function",
    "another_signature_that_all_need",
    "private_function",
    "other_signature",
    "no_equality",
];

#[test]
fn the_rest_is_marked() {
    let cases = [
        ("type_error", model().edit("scores.sort();", "scores.sort(1);"), "78"),
        (
            "borrow_error",
            model().before("eq", "let text = self.letters(); drop(text); drop(text);"),
            "34",
        ),
        ("in_a_helper", model().edit("None => return false,", "None => return 0,"), "56"),
        (
            "helpers_signature",
            model().edit(
                "fn sorted_letters(&self) -> Vec<char>",
                "fn sorted_letters(&self) -> Vector<char>",
            ),
            "34",
        ),
        (
            "two_functions",
            model()
                .edit("scores.sort();", "scores.sort(1);")
                .edit("Self { tiles }\n", "Self { }\n"),
            "278",
        ),
        ("missing_function", model().edit("pub fn scores", "fn points"), "78"),
        ("missing_callee", model().edit("pub fn words", "fn find"), "56"),
        (
            "another_signature_that_all_need",
            model()
                .edit("tiles: &[Tile]", "tiles: Vec<Tile>")
                .edit("tiles.try_into()", "tiles.clone().try_into()"),
            "12",
        ),
        ("private_function", model().edit("pub fn scores", "fn scores"), "78"),
        (
            "other_signature",
            model()
                .edit(
                    "-> Vec<u32> {\n        let mut scores = Vec::new();",
                    "-> Vec<u64> {\n        let mut scores = Vec::new();",
                )
                .edit(".sum());", ".sum::<u32>().into());"),
            "78",
        ),
        (
            "no_equality",
            model()
                .edit("impl PartialEq for Scrabble {", "impl Scrabble {")
                .edit("fn eq(", "fn same("),
            "34",
        ),
        ("missing_semicolon", model().edit("scores.sort();", "scores.sort()"), "78"),
        ("missing_brace", model().edit(".sum());\n        }", ".sum());"), "78"),
        ("spare_brace", model().edit("scores.sort();", "scores.sort(); }"), "78"),
        ("open_string", model().edit("scores.sort();", "println!(\"sorting);"), "78"),
        ("smart_quotes", model().edit("scores.sort();", "println!(“sorting”);"), "78"),
        (
            "unknown_crate",
            model()
                .edit("use crate::", "use itertools::Itertools;\nuse crate::")
                .edit("letters.sort();", "letters = letters.into_iter().sorted().collect();"),
            "34",
        ),
        ("one_bad_import", model().edit("dictionary};", "dictionary, Board};"), ""),
        ("import_by_the_librarys_name", model().edit("use crate::", "use scrabble::"), ""),
        ("import_without_semicolon", model().edit("dictionary};", "dictionary}"), ""),
        (
            "line_above_the_header",
            model()
                .edit("//! One tile", "use std::fmt;\n//! One tile")
                .edit("//! A player", "/// Mine\n//! A player"),
            "",
        ),
        ("private_rack", model().edit("pub struct Scrabble", "struct Scrabble"), ""),
        ("private_tile", model().edit("pub struct Tile", "struct Tile"), "12"),
        ("tile_is_not_copy", model().edit("Clone, Copy,", "Clone,"), "12"),
        (
            "impl_closed_early",
            model().edit("        scores\n    }\n", "        scores\n    }\n}\n"),
            "",
        ),
        ("open_comment", model().edit("scores.sort();", "scores.sort(); /* now"), "78"),
        (
            "tile_new",
            model()
                .edit("let letter = Self::generate_letter();", "let letter = generate_letter();"),
            "2",
        ),
        (
            "old_rand",
            model()
                .edit("use rand::RngExt;", "use rand::Rng;")
                .edit("rand::rng().random_range", "rand::thread_rng().gen_range"),
            "2",
        ),
        ("tile_does_not_parse", model().edit("self.letter\n", "self.letter +\n"), "1"),
        ("tile_is_empty", Solution { tile: String::new(), ..model() }, "12"),
        (
            "the_model_stands_in_for_with_tiles",
            model().edit("found: tiles.len()", "found: tiles"),
            "12",
        ),
    ];
    let dir = Workdir::light("");
    cases.iter().for_each(|(id, solution, _)| dir.submit(id, solution));
    let results = dir.grade();
    for (id, _, failed) in cases {
        let marked = results.of(id);
        assert_eq!(results.failed(id), failed, "{marked:#}");
        // These compile by themselves, and it is only the tests that do not fit them.
        let compiles = MISFITS.contains(&id);
        let (status, concern) =
            if compiles { ("graded", "misfit") } else { ("partly-compiled", "salvaged") };
        assert_eq!(marked["status"], status, "{id}");
        assert!(results.each(id, "review", "kind").contains(&concern), "{id}");
        assert_eq!(results.each(id, "compile_errors", "text").is_empty(), compiles, "{id}");
        assert!(!marked.to_string().contains("replaced by the grader"), "{marked:#}");
    }
}

#[test]
fn a_slip_outside_a_function_or_in_its_brackets_spares_the_others() {
    let unindented = |mut solution: Solution| {
        solution.scrabble =
            solution.scrabble.lines().map(|line| format!("{}\n", line.trim())).collect();
        solution
    };
    let missing = || model().edit("word.to_string());\n            }", "word.to_string());");
    let cancelling = || missing().edit("scores.sort();", "scores.sort(); }");
    let constant = model()
        .edit("/// The seven tiles", "const SIZE: usize = 7\n\n/// The seven tiles")
        .edit("tiles: [Tile; 7]", "tiles: [Tile; SIZE]");
    let cases = [
        ("unindented", unindented(missing()), "56", "`Scrabble::words`"),
        ("cancelling", cancelling(), "5678", "`Scrabble::scores`"),
        ("cancelling_unindented", unindented(cancelling()), "5678", "`Scrabble::words`"),
        (
            "in_a_signature",
            model().edit("fn scores(&self)", "fn scores(&self"),
            "78",
            "`Scrabble::scores`",
        ),
        ("in_an_attribute", model().edit("PartialEq, Eq)]", "PartialEq, Eq]"), "", "`Tile`"),
        ("constant", constant, "", "a `;` is missing"),
    ];
    let dir = Workdir::light("");
    cases.iter().for_each(|(id, solution, ..)| dir.submit(id, solution));
    let results = dir.grade();
    for (id, solution, failed, named) in cases {
        assert_eq!(results.failed(id), failed, "{:#}", results.of(id));
        let errors = results.each(id, "compile_errors", "text");
        assert!(errors.len() <= 3 && errors.concat().contains(named), "{errors:#?}");
        // Every line that rustc quotes is the student's own, at its own number.
        for error in errors {
            let own = if error.contains("tile.rs") { &solution.tile } else { &solution.scrabble };
            let quotes = error.lines().take_while(|line| !line.starts_with("help"));
            for (number, quoted) in quotes.filter_map(|line| line.split_once(" | ")) {
                if let Ok(number) = number.trim().parse::<usize>() {
                    let line = own.lines().nth(number - 1).unwrap();
                    assert!(quoted.ends_with(line.trim()), "{id}: {error}");
                }
            }
        }
    }
}

#[test]
fn an_error_has_the_students_own_file_and_line() {
    let solution = model()
        .edit("None => return false,", "None => return 0,")
        .edit("scores.sort();", "scores.sort()");
    let line = |text| 1 + solution.scrabble.lines().position(|line| line.contains(text)).unwrap();
    let dir = Workdir::light("");
    dir.submit("s", &solution);
    dir.grade();
    let page = dir.read("out/feedback/s.txt");
    assert!(page.contains(&format!("src/scrabble.rs:{}:", line("return 0"))), "{page}");
    assert!(page.contains(&format!("src/scrabble.rs:{}:", line("scores.sort()"))), "{page}");
    assert!(page.contains("mismatched types"));
}

#[test]
fn a_missing_file_is_made_up_for_only_if_it_is_tile_rs() {
    let dir = Workdir::light("");
    dir.write("class/no-tile/scrabble.rs", model().scrabble);
    dir.write("class/no-rack/tile.rs", model().tile);
    let results = dir.grade();
    assert_eq!(
        (results.failed("no-tile"), results.total("no-tile")),
        ("12".into(), 14.25 + 3.0 - 1.0)
    );
    assert_eq!(results.of("no-rack")["status"], "not-compiled");
}

#[test]
fn the_course_can_turn_it_off() {
    let dir = Workdir::light("[marks]\nsalvage = false");
    dir.submit("s", &model().edit("scores.sort();", "scores.sort(1);"));
    let results = dir.grade();
    assert_eq!(results.of("s")["status"], "not-compiled");
    assert_eq!(results.failed("s"), "12345678");
    assert!(results.each("s", "compile_errors", "text")[0].contains("src/scrabble.rs:"));
}
