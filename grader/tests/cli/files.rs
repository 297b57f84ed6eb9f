//! What students really send.

use crate::support::{Desk, Solution, utf16, zip};

#[test]
fn untidy_but_blameless_work_gets_full_marks() {
    let desk = Desk::new();
    let model = Solution::model();
    let names = [
        ("capital", "Tile.rs"),
        ("canvas", "tile-1.rs"),
        ("browser", "tile (2).rs"),
        ("notepad", "tile.rs.txt"),
    ];
    for (id, name) in names {
        desk.write(&format!("class/{id}/{name}"), &model.tile);
        desk.write(&format!("class/{id}/scrabble.rs"), &model.scrabble);
    }
    desk.write("class/utf16/tile.rs", utf16(&model.tile.replace('\n', "\r\n")));
    desk.write(
        "class/utf16/scrabble.rs",
        format!("\u{feff}{}", model.scrabble.replace('\n', "\r\n")),
    );
    desk.write("class/1252/tile.rs", [model.tile.as_bytes(), b"// caf\xe9\n"].concat());
    desk.write("class/1252/scrabble.rs", &model.scrabble);
    let junk = [
        "__MACOSX/a1/._tile.rs",
        "a1/.DS_Store",
        "a1/Cargo.toml",
        "a1/src/lib.rs",
        "a1/.git/HEAD",
        "a1/tests/public/main.rs",
    ];
    desk.write(
        "class/mac.zip",
        zip(model.files("a1/src/").into_iter().chain(junk.map(|name| (name.into(), "x".into())))),
    );
    desk.write("class/nested.zip", zip([("inner.ZIP", zip(model.files("a1\\src\\")))]));
    desk.put("class/twice/", &model);
    desk.write("class/twice/same.zip", zip(model.files("")));

    let results = desk.grade();
    assert_eq!(results.ids().len(), 9);
    for id in results.ids() {
        assert_eq!(results.total(id), 20.0, "{:#}", results.of(id));
        assert!(results.each(id, "review", "kind").is_empty(), "{id}");
    }
}

#[test]
fn each_penalty_is_taken_once_and_the_work_is_still_marked() {
    let desk = Desk::new();
    let model = Solution::model();
    desk.put("class/built/src/", &model);
    desk.write("class/built/target/debug/scrabble", "\x7fELF");
    desk.write("class/built/main.o", "");
    desk.submit("extra", &model);
    desk.write("class/extra/essay.pdf", "");
    desk.write("class/extra/notes.txt", "");
    desk.submit(
        "package",
        &Solution { tile: format!("package scrabble;\n{}", model.tile), ..model.clone() },
    );
    let indented: String = model
        .tile
        .lines()
        .map(|line| format!("    {line}").trim_end().to_string() + "\n")
        .collect();
    desk.submit(
        "wrapped",
        &Solution { tile: format!("pub mod tile {{\n{indented}}}\n"), ..model.clone() },
    );
    desk.submit(
        "public",
        &model
            .clone()
            .edit("    fn has_tiles_for", "    pub fn has_tiles_for")
            .edit("    letter: char,", "    pub letter: char,"),
    );

    let results = desk.grade();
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
    let desk = Desk::new();
    desk.put("class/two/a1/src/", &Solution::model());
    desk.write("class/two/a1/old/scrabble.rs", Solution::flawed().scrabble);
    desk.write("class/misnamed/tiles.rs", Solution::model().tile);
    desk.write("class/misnamed/scrabble.rs", Solution::model().scrabble);
    desk.write("class/packed.rar", "Rar!");
    desk.write("class/stray.docx", "");
    std::fs::create_dir(desk.path("class/empty")).unwrap();

    let results = desk.grade();
    assert_eq!((results.failed("two"), results.failed("misnamed")), ("".into(), "".into()));
    for (id, message) in [
        ("two", "old/scrabble.rs"),
        ("misnamed", "tiles.rs"),
        ("packed.rar", "only zips"),
        ("empty", "Neither"),
    ] {
        assert!(results.each(id, "review", "message")[0].contains(message), "{:#}", results.of(id));
    }
    assert!(results.printed.contains("stray.docx is in no submission"));
}

#[test]
fn a_bad_archive_is_refused_for_that_student_alone() {
    let desk = Desk::with("[limits]\narchive_mb = 4\narchive_files = 500\nsource_kb = 64");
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
        ("absolute", with(desk.path("planted.rs").to_str().unwrap(), vec![]), "leads outside"),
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
        desk.write(&format!("class/{id}.zip"), bytes);
    }
    desk.write("class/right.zip", &whole);

    let results = desk.grade();
    for (id, _, message) in cases {
        assert_eq!(results.of(id)["status"], "no-files", "{id}");
        assert!(results.each(id, "review", "message")[0].contains(message), "{:#}", results.of(id));
    }
    assert_eq!(results.total("right"), 20.0);
    assert!(!desk.path("planted.rs").exists());
}
