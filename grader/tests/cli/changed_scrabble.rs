//! Scrabble as the instructor's own: edited, extended, or drawn as a variant.

use crate::support::{Solution, Workdir};

fn own_scrabble(flags: &[&str]) -> Workdir {
    let dir = Workdir::new();
    dir.grader().args(["new", "assignment", "--from", "scrabble"]).args(flags).assert().success();
    dir
}

fn handout(dir: &Workdir) -> String {
    dir.grader().args(["handout", "handout", "--assignment", "assignment"]).assert().success();
    dir.read("handout/README.md")
}

/// The changes are made together, since each changed Scrabble has to be built and drawn anew.
#[test]
fn a_value_the_size_of_the_rack_and_a_ninth_test_for_a_new_function_need_no_other_change() {
    let dir = own_scrabble(&[]);
    let best = "impl Scrabble {\n    /// The highest score.\n    pub fn best(&self) -> Option<u32> {\n        self.scores().pop()\n    }\n}";
    let eight = Solution::model().edit("tiles: [Tile; 7]", "tiles: [Tile; 8]");
    let changed = eight.clone().edit("'K' => 5", "'K' => 7").plus(best);
    dir.put("assignment/src/", &changed);
    let test = "use scrabble::*;\n#[test]\nfn best() { assert_eq!(Scrabble::with_tiles(&['A'; 8].map(Tile::with_letter)).unwrap().best(), Some(2)); }";
    dir.write("assignment/tests/best.rs", test);
    let settings = dir.read("assignment/assignment.toml");
    dir.write(
        "assignment/assignment.toml",
        settings + "\n[[test]]\ntitle = 'the best score'\nmarks = 2\ncases = ['best']\n",
    );
    dir.submit("changed", &changed);
    dir.submit("eight", &eight);
    dir.submit("short", &changed.edit("word.len() > self.tiles.len()", "word.len() > 7"));

    let results = dir.grade_assignment();
    assert_eq!((results.total("changed"), results.failed("eight")), (22.0, "789".into()));
    assert_eq!(results.failed("short"), "68");
    let sheet = handout(&dir);
    assert!(sheet.contains("| 7 | K |") && sheet.contains("the best score"), "{sheet}");
    let starter = dir.read("handout/src/scrabble.rs");
    assert!(starter.contains("'K' => 7") && starter.contains("todo!(\"Scrabble::best\")"));
    let texts = [sheet, starter, dir.read("handout/src/lib.rs")];
    assert!(
        texts.iter().all(|text| text.contains("eight tiles") && !text.contains("seven")),
        "{texts:#?}"
    );
}

#[test]
fn a_variant_keeps_its_name_secret_and_defeats_the_public_solution() {
    const NAME: &str = "a-name-for-one-term";
    let dir = own_scrabble(&["--variant", NAME]);
    dir.grader().args(["new", "again", "--from", "scrabble", "--variant", NAME]).assert().success();
    assert_eq!(dir.tree("again"), dir.tree("assignment"));

    handout(&dir);
    let files = [dir.tree("assignment"), dir.tree("handout")].concat();
    assert!(files.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains(NAME)));

    dir.submit("public", &Solution::model());
    dir.submit(
        "own-model",
        &Solution {
            tile: dir.read("assignment/src/tile.rs"),
            scrabble: dir.read("assignment/src/scrabble.rs"),
        },
    );
    let results = dir.grade_assignment();
    let tests = results.of("public")["tests"].as_array().unwrap().iter();
    assert!(tests.map(|test| test["marks"].as_f64().unwrap()).sum::<f64>() < 17.0 / 2.0);
    assert_eq!(results.total("own-model"), 20.0);
    for id in ["public", "own-model"] {
        assert!(results.each(id, "review", "kind").contains(&"copied-solution"), "{id}");
    }
}
