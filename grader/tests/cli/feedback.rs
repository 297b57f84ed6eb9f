//! Feedback names the mistake, shows it with a test that really fails, and gives nothing away.

use std::collections::BTreeSet;

use crate::support::{Results, Solution, Workdir, cargo};

fn model() -> Solution {
    Solution::model()
}

fn named<'a>(results: &'a Results, id: &str) -> BTreeSet<&'a str> {
    let tests = results.of(id)["tests"].as_array().unwrap();
    tests
        .iter()
        .flat_map(|test| test["mistakes"].as_array().unwrap())
        .map(|mistake| mistake["id"].as_str().unwrap())
        .collect()
}

fn mistaken() -> Vec<(&'static str, Solution)> {
    let each =
        |code: &str| model().edit("        words\n", &format!("        {code}\n        words\n"));
    vec![
        ("letters-sorted", model().before("letters", "let mut own = self.clone(); own.tiles.sort_by_key(Tile::letter);").edit("self.tiles.iter().map(|tile|", "own.tiles.iter().map(|tile|")),
        ("no-length-check", model().body("with_tiles", "Ok(Self { tiles: std::array::from_fn(|index| tiles[index]) })")),
        ("accepts-too-many", model().before("with_tiles", "let tiles = &tiles[..tiles.len().min(7)];")),
        ("wrong-found", model().edit("found: tiles.len()", "found: 7")),
        ("one-tile-copied", model().edit("std::array::from_fn(|_| Tile::new())", "[Tile::new(); 7]")),
        ("never-z", model().edit("'A'..='Z'", "'A'..'Z'")),
        ("fixed-seed", model().body("Tile::generate_letter", "thread_local!(static DICE: std::cell::RefCell<rand::rngs::StdRng> = std::cell::RefCell::new(rand::SeedableRng::seed_from_u64(1))); \
            DICE.with_borrow_mut(|dice| dice.random_range('A'..='Z'))")),
        ("uneven-letters", model().body("Tile::generate_letter", "(b'A' + rand::rng().random::<u8>() % 26) as char")),
        ("keeps-state", model().before("words", "static ASKED: std::sync::Mutex<String> = std::sync::Mutex::new(String::new()); \
            if std::mem::replace(&mut *ASKED.lock().unwrap(), self.letters()) == self.letters() { return vec![]; }")),
        ("eq-by-order", Solution::flawed()),
        ("eq-as-sets", model().edit("letters.sort();", "letters.sort(); letters.dedup();")),
        ("eq-by-contains", model().body("eq", "self.tiles.iter().all(|tile| other.tiles.contains(tile))")),
        ("eq-by-sum", model().body("eq", "let sum = |rack: &Self| rack.letters().bytes().map(u32::from).sum::<u32>(); sum(self) == sum(other)")),
        ("eq-by-scores", model().body("eq", "self.scores() == other.scores()")),
        ("eq-by-words", model().body("eq", "self.words() == other.words()")),
        ("tile-used-twice", model().edit("letters_left.remove(place)", "place")),
        ("no-seven-letter-words", model().edit("word.len() > self", "word.len() >= self")),
        ("first-word-skipped", model().edit("dictionary::words()", "dictionary::words().skip(1)")),
        ("last-word-skipped", model().edit("dictionary::words()", "dictionary::words().take(dictionary::words().count() - 1)")),
        ("words-by-length", each("words.sort_by_key(String::len);")),
        ("list-not-found", model().before("words", "std::fs::read(\"D:/words.txt\").unwrap();")),
        ("scores-deduplicated", model().edit("scores.sort();", "scores.sort(); scores.dedup();")),
        ("scores-unsorted", model().edit("scores.sort();", "")),
        ("wrong-letter-value", model().edit("'K' => 5", "'K' => 4")),
        ("unfinished", model().body("scores", "todo!()")),
    ]
}

#[test]
fn each_known_mistake_is_named_with_a_test_that_fails_for_it_alone() {
    let dir = Workdir::new();
    let cases = mistaken();
    cases.iter().for_each(|(id, solution)| dir.submit(id, solution));
    // These look like known mistakes on some racks, and are none of them.
    dir.submit(
        "odd-words",
        &model().edit(
            "word.len() > self.tiles.len()",
            "word.len() > 7 || word.len() == 7 && word.contains('E')",
        ),
    );
    dir.submit(
        "odd-scores",
        &model().edit("'K' => 5", "'K' => 4").edit("'Q' | 'Z' => 10", "'Q' | 'Z' => 9"),
    );
    let results = dir.grade();
    assert!(named(&results, "odd-words").is_empty() && named(&results, "odd-scores").is_empty());

    dir.grader().args(["handout", "crate"]).assert().success();
    // A pasted test needs neither of these, and they would take most of the time.
    dir.edit("crate/Cargo.toml", "\nrstest =", "\n# rstest =");
    std::fs::remove_file(dir.path("crate/src/main.rs")).unwrap();
    let run = |solution: &Solution, tests: &str| {
        dir.put("crate/src/", solution);
        dir.write("crate/tests/mine.rs", tests);
        String::from_utf8(
            cargo(&dir.path("crate"), "pasted")
                .args(["test", "--test", "mine"])
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    let mut all = String::new();
    for (index, (id, solution)) in cases.iter().enumerate() {
        assert_eq!(named(&results, id), [*id].into(), "{:#}", results.of(id));
        let failed = results.of(id)["tests"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|test| test["passed"] == false);
        let tests: Vec<&str> =
            failed.map(|test| test["example"]["test"].as_str().expect(id)).collect();
        let printed = run(solution, &tests.join("\n"));
        assert!(printed.contains(&format!("0 passed; {} failed", tests.len())), "{id}: {printed}");
        all += &format!("mod case_{index} {{ {} }}\n", tests.join("\n"));
    }
    assert!(run(&model(), &all).contains("test result: ok."));

    for id in ["tile-used-twice", "no-seven-letter-words", "list-not-found"] {
        assert_eq!(
            dir.read(&format!("out/feedback/{id}.txt"))
                .matches("only because `words` does")
                .count(),
            1,
            "{id}"
        );
    }
    assert!(!dir.read("out/feedback/words-by-length.txt").contains("only because"));
}

#[test]
fn feedback_is_the_same_under_any_secret_even_for_a_program_that_tells_all() {
    let telling = model()
        .body("scores", "println!(\"{0}\", self.letters()); eprintln!(\"{0}\", self.letters()); panic!(\"{}\", self.letters())")
        .body("words", "vec![self.letters()]")
        .body("eq", "panic!(\"replaced by the grader: {}\", self.letters())");
    let pages = ["one", "two"].map(|secret| {
        let dir = Workdir::bare();
        dir.write("course.toml", format!("format = 1\nsecret = '{secret}'"));
        dir.submit("teller", &telling);
        dir.submit("classmate", &telling.clone().plus("// copied"));
        assert_eq!(dir.grade().failed("teller"), "345678");
        ["out/feedback/teller.txt", "out/feedback/teller.html", "out/results.json"]
            .map(|name| dir.read(name))
    });
    assert_eq!(pages[0], pages[1]);
    assert!(
        pages[0][0].contains("a panic at src/scrabble.rs") && !pages[0][1].contains("classmate")
    );
}
