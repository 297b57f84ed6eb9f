//! What students really send.

use crate::support::{Solution, Workdir, utf16, zip};

#[test]
fn untidy_but_blameless_work_gets_full_marks() {
    let dir = Workdir::with_evidence("");
    let model = Solution::model();
    let names = [
        ("capital", "Tile.rs"),
        ("canvas", "tile-1.rs"),
        ("browser", "tile (2).rs"),
        ("notepad", "tile.rs.txt"),
    ];
    for (id, name) in names {
        dir.write(&format!("class/{id}/{name}"), &model.tile);
        dir.write(&format!("class/{id}/scrabble.rs"), &model.scrabble);
    }
    dir.write("class/utf16/tile.rs", utf16(&model.tile.replace('\n', "\r\n")));
    dir.write(
        "class/utf16/scrabble.rs",
        format!("\u{feff}{}", model.scrabble.replace('\n', "\r\n")),
    );
    dir.write("class/1252/tile.rs", [model.tile.as_bytes(), b"// caf\xe9\n"].concat());
    dir.write("class/1252/scrabble.rs", &model.scrabble);
    let junk = [
        "__MACOSX/a1/._tile.rs",
        "a1/.DS_Store",
        "a1/Cargo.toml",
        "a1/src/lib.rs",
        "a1/.git/HEAD",
        "a1/tests/public/main.rs",
    ];
    dir.write(
        "class/mac.zip",
        zip(model.files("a1/src/").into_iter().chain(junk.map(|name| (name.into(), "x".into())))),
    );
    dir.write("class/nested.zip", zip([("inner.ZIP", zip(model.files("a1\\src\\")))]));
    dir.put("class/twice/", &model);
    dir.write("class/twice/same.zip", zip(model.files("")));

    let results = dir.grade();
    assert_eq!(results.ids().len(), 9);
    for id in results.ids() {
        assert_eq!(results.total(id), 20.0, "{:#}", results.of(id));
        assert!(results.concerns(id).is_empty(), "{id}");
    }
}

#[test]
fn each_penalty_is_taken_once_and_the_work_is_still_marked() {
    let dir = Workdir::with_evidence("");
    let model = Solution::model();
    dir.put("class/built/src/", &model);
    dir.write("class/built/target/debug/scrabble", "\x7fELF");
    dir.write("class/built/main.o", "");
    dir.submit("extra", &model);
    dir.write("class/extra/essay.pdf", "");
    dir.write("class/extra/notes.txt", "");
    dir.submit(
        "package",
        &Solution { tile: format!("package scrabble;\n{}", model.tile), ..model.clone() },
    );
    let indented: String = model
        .tile
        .lines()
        .map(|line| format!("    {line}").trim_end().to_string() + "\n")
        .collect();
    dir.submit(
        "wrapped",
        &Solution { tile: format!("pub mod tile {{\n{indented}}}\n"), ..model.clone() },
    );
    dir.submit(
        "public",
        &model
            .clone()
            .edit("    fn has_tiles_for", "    pub fn has_tiles_for")
            .edit("    letter: char,", "    pub letter: char,"),
    );

    let results = dir.grade();
    let expected = [
        ("built", "build-artifacts"),
        ("extra", "submission-files"),
        ("package", "package-line"),
        ("wrapped", "package-line"),
        ("public", "interface"),
    ];
    for (id, rule) in expected {
        assert_eq!(
            (results.each(id, "penalties", "rule"), results.total(id)),
            (vec![rule], 19.0),
            "{:#}",
            results.of(id)
        );
        assert_eq!(results.of(id)["status"], "graded");
    }
    assert!(results.each("extra", "penalties", "reason")[0].contains("essay.pdf, notes.txt"));
}

#[test]
fn what_is_unclear_or_unused_is_said() {
    let dir = Workdir::with_evidence("");
    dir.put("class/two/a1/src/", &Solution::model());
    dir.write("class/two/a1/old/scrabble.rs", Solution::flawed().scrabble);
    dir.write("class/misnamed/tiles.rs", Solution::model().tile);
    dir.write("class/misnamed/scrabble.rs", Solution::model().scrabble);
    dir.write("class/packed.rar", "Rar!");
    dir.write("class/stray.docx", "");
    std::fs::create_dir(dir.path("class/empty")).unwrap();

    let results = dir.grade();
    assert_eq!((results.failed("two"), results.failed("misnamed")), ("".into(), "".into()));
    for (id, message) in [
        ("two", "old/scrabble.rs"),
        ("misnamed", "tiles.rs"),
        ("packed.rar", "only zips"),
        ("empty", "Neither tile.rs nor"),
    ] {
        assert!(results.each(id, "review", "message")[0].contains(message), "{:#}", results.of(id));
    }
    assert!(results.printed.contains("stray.docx is in no submission"));
}

#[test]
fn a_bad_archive_is_refused_for_that_student_alone() {
    let dir =
        Workdir::with_evidence("[limits]\narchive_mb = 4\narchive_files = 500\nsource_kb = 64");
    let model = Solution::model();
    let with = |name: &str, contents: Vec<u8>| {
        zip(model
            .files("")
            .into_iter()
            .map(|(name, text)| (name, text.into_bytes()))
            .chain([(name.to_string(), contents)]))
    };
    let whole = zip(model.files(""));
    let cases = [
        ("up", with("../../planted.rs", vec![]), "leads outside"),
        ("absolute", with(dir.path("planted.rs").to_str().unwrap(), vec![]), "leads outside"),
        ("bomb", with("zeros", vec![0; 5 << 20]), "limit of 4 MB"),
        ("many", zip((0..600).map(|name| (name.to_string(), ""))), "limit of 500 files"),
        (
            "deep",
            (0..4).fold(whole.clone(), |inner, _| zip([("inner.zip", inner)])),
            "more than 3 deep",
        ),
        ("cut", whole[..whole.len() / 2].to_vec(), "damaged"),
        ("long", zip([("scrabble.rs", " ".repeat(65 << 10))]), "limit of 64 KB"),
    ];
    for (id, bytes, _) in &cases {
        dir.write(&format!("class/{id}.zip"), bytes);
    }
    dir.write("class/right.zip", &whole);

    let results = dir.grade();
    for (id, _, message) in cases {
        assert_eq!(results.of(id)["status"], "no-files", "{id}");
        assert!(results.concerns(id).contains(&"files"), "{id}");
        assert!(results.each(id, "review", "message")[0].contains(message), "{:#}", results.of(id));
    }
    assert_eq!(results.total("right"), 20.0);
    assert!(!dir.path("planted.rs").exists());
}

#[test]
fn utf16_with_no_byte_order_mark_is_refused_by_name_and_costs_no_mark() {
    let dir = Workdir::new();
    let model = "pub fn one() -> u8 { 1 }\n#[test]\nfn is_one() { assert_eq!(one(), 1); }";
    dir.assign("", &[("src/lib.rs", model)]);
    dir.write("class/marked/lib.rs", crate::support::utf16(model));
    dir.write("class/bare/lib.rs", &crate::support::utf16(model)[2..]);
    let results = dir.grade_assignment();
    results.assert_failed(&[("marked", "")]);
    assert!(results.holds("bare").contains("lib.rs is not text, or is UTF-16 with no byte-order"));
    dir.write("roster.csv", &crate::support::utf16("ID\nmarked\n")[2..]);
    let run =
        dir.grader().args(["grade", "class", "--out", "out", "--roster", "roster.csv"]).assert();
    run.code(1).stderr(predicates::str::contains("roster.csv is not text, or is UTF-16"));
}
