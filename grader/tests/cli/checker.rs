//! `cargo check-work`, run in a handout as a student runs it.

use std::collections::BTreeSet;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::{Results, Solution, Workdir, cargo, utf16, zip};

/// The tests' own cache, which outlasts them. So the checker is built only when its source changes.
const CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/check-work");

/// Every handout has the same program. It is got by the command that the sheet gives.
static CHECKER: LazyLock<PathBuf> = LazyLock::new(|| {
    let dir = handout("");
    check_work(&dir).arg("--help").assert().success().stdout(contains("hand-in.zip"));
    let fingerprint = dir.read("handout/.cargo/checker/checker-fingerprint");
    Path::new(CACHE).join(format!("{OS}-{ARCH}-{}/checker{EXE_SUFFIX}", fingerprint.trim()))
});

/// The paths and contents of Scrabble's handout under the usual settings.
pub static HANDOUT: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let dir = Workdir::new();
    dir.grader().args(["handout", "handout"]).assert().success();
    dir.tree("handout")
});

const RULES: &str = "handout/.cargo/checker/rules.json";

fn handout(course: &str) -> Workdir {
    let dir = Workdir::with(course);
    if course.is_empty() {
        HANDOUT.iter().for_each(|(name, bytes)| dir.write(&format!("handout/{name}"), bytes));
    } else {
        dir.grader().args(["handout", "handout"]).assert().success();
    }
    dir
}

/// The dependencies are kept too, so that a change to the grader's files builds only one crate.
fn check_work(dir: &Workdir) -> Command {
    let mut command = cargo(&dir.path("handout"), "checker");
    command.env("CARGO_BUILD_BUILD_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("checker"));
    command.env("CHECK_WORK_CACHE", CACHE).arg("check-work");
    command
}

pub fn checker(dir: &Workdir) -> Command {
    let mut command = Command::new(&*CHECKER);
    command.current_dir(dir.path("handout"));
    command
}

fn printed(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// Runs the checker, and hands in its zip as `id`.
fn check_and_hand_in(dir: &Workdir, id: &str) -> String {
    let printed = printed(&mut checker(dir));
    dir.write(&format!("class/{id}.zip"), fs::read(dir.path("handout/hand-in.zip")).unwrap());
    printed
}

fn names_in_the_zip(dir: &Workdir) -> String {
    let zip = zip::ZipArchive::new(fs::File::open(dir.path("handout/hand-in.zip")).unwrap());
    let zip = zip.unwrap();
    let names: Vec<String> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
    names.join(" ")
}

fn lines_under<'a>(heading: &str, printed: &'a str) -> Vec<&'a str> {
    let lines = printed.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
    let lines = lines.map_while(|line| line.strip_prefix("  "));
    lines.filter(|line| !["Nothing to mend.", "None."].contains(line)).collect()
}

/// The findings, the style marks and the penalties are the grader's, no more and no fewer.
fn assert_agrees(printed: &str, results: &Results, id: &str) {
    let marked = results.of(id);
    let each = |list: &str| marked[list].as_array().unwrap().iter();
    let plain = |value: &serde_json::Value| match value.as_f64() {
        Some(number) => number.to_string(),
        None => value.as_str().unwrap().to_string(),
    };
    let findings = each("findings").map(|found| {
        let [file, line, message] = ["file", "line", "message"].map(|key| plain(&found[key]));
        format!("{file}, line {line}: {message}")
    });
    assert_eq!(lines_under("Style and rules", printed), findings.collect::<Vec<_>>(), "{id}");
    let [marks, max] = ["marks", "max"].map(|key| plain(&marked["style"][key]));
    assert!(printed.contains(&format!("Style marks: {marks} / {max}\n")), "{id}: {printed}");
    let shown = lines_under("Penalties", printed);
    assert_eq!(shown.len(), each("penalties").count(), "{id}: {printed}");
    for (line, penalty) in shown.iter().zip(each("penalties")) {
        let [percent, reason] = ["percent", "reason"].map(|key| plain(&penalty[key]));
        assert!(line.ends_with(&format!("({percent}% of the full marks): {reason}")), "{line}");
    }
}

#[test]
fn it_says_what_the_grader_says_of_its_zip_and_of_any_other() {
    let dir = handout("[marks]\nnames = 1.5\n[penalties]\ninterface = 12.5");
    dir.put("handout/src/", &Solution::model());
    let clean = check_and_hand_in(&dir, "clean");
    assert_eq!(names_in_the_zip(&dir), "src/tile.rs src/scrabble.rs");

    let mut untidy = Solution::model()
        .edit("fn has_tiles_for", "pub fn has_tiles_for")
        .edit("'K' => 5", "'K' => 4")
        .before("letters", "let _ = std::fs::read(\"C:/Users/me/words.txt\");");
    untidy.scrabble = untidy.scrabble.replace("letters_left", "asdfGhjk").replace("    ", " ");
    untidy.tile = format!("mod tile {{\n{}}}\n", untidy.tile);
    dir.put("handout/src/", &untidy);
    dir.write("handout/src/tile.rs", utf16(&untidy.tile.replace('\n', "\r\n")));
    let faulty = check_and_hand_in(&dir, "faulty");
    insta::assert_snapshot!(faulty);

    let model = Solution::model().scrabble;
    let files = [("Scrabble (1).rs", &*model), ("essay\u{1b}[2J.pdf", ""), ("target/a.rlib", "")];
    dir.write("class/own.zip", zip(files));
    let own = printed(checker(&dir).arg("../class/own.zip"));
    assert!(own.contains("Scrabble (1).rs was read as scrabble.rs.") && !own.contains('\u{1b}'));

    let results = dir.grade();
    for (id, printed) in [("clean", clean), ("faulty", faulty), ("own", own)] {
        assert_agrees(&printed, &results, id);
    }
    assert_eq!(results.total("clean"), 20.75);
    assert_eq!(results.each("faulty", "penalties", "rule"), ["package-line", "interface"]);
    assert_eq!(results.each("own", "penalties", "rule"), ["submission-files", "build-artifacts"]);
    assert_eq!(results.of("clean")["notes"], serde_json::json!([]));
}

#[test]
fn no_zip_is_written_until_the_files_are_right() {
    let dir = handout("[limits]\nsource_kb = 8");
    let refuses = |reason: &str| checker(&dir).assert().code(1).stdout(contains(reason));
    refuses("There is no work of yours to hand in yet.");
    assert!(!dir.path("handout/hand-in.zip").exists());

    let model = Solution::model();
    dir.write("handout/src/tile.rs", &model.tile);
    dir.write("handout/Scrabble (2).rs", &model.scrabble);
    dir.write("handout/src/helpers.rs", "");
    assert_eq!(
        lines_under("About your files", &printed(&mut checker(&dir))),
        [
            "src/scrabble.rs is still the untouched starter. \
             If your work is in Scrabble (2).rs, rename it to src/scrabble.rs.",
            "src/helpers.rs is not handed in, so your code must not need it."
        ]
    );
    let earlier = fs::read(dir.path("handout/hand-in.zip")).unwrap();

    fs::rename(dir.path("handout/src/tile.rs"), dir.path("handout/src/mine.txt")).unwrap();
    refuses("src/tile.rs is missing. If your work is in src/mine.txt, rename it to src/tile.rs.")
        .stdout(contains("The hand-in.zip that is here is from an earlier run."));
    dir.write("handout/src/tile.rs", model.tile + &"\n".repeat(8 << 10));
    refuses("src/tile.rs is too large: it has 9 KB, and the limit is 8 KB.");
    assert_eq!(fs::read(dir.path("handout/hand-in.zip")).unwrap(), earlier);

    dir.put("handout/src/", &Solution::model());
    fs::remove_file(dir.path("handout/hand-in.zip")).unwrap();
    fs::create_dir(dir.path("handout/hand-in.zip")).unwrap();
    let before = dir.tree("handout");
    checker(&dir).assert().code(1).stderr(contains("cannot write hand-in.zip"));
    assert!(dir.tree("handout") == before);
}

#[test]
fn what_cannot_be_judged_is_said_and_can_still_be_handed_in() {
    let dir = handout("");
    dir.put("handout/src/", &Solution::model());
    let without_rustfmt = checker(&dir).env("PATH", "").assert().code(1);
    without_rustfmt.stderr(contains("rustup component add rustfmt"));
    assert_eq!(names_in_the_zip(&dir), "src/tile.rs src/scrabble.rs");

    let deep = format!("fn deep() {{ {}1{} }}", "(".repeat(100_000), ")".repeat(100_000));
    dir.put("handout/src/", &Solution::model().plus(&deep));
    checker(&dir).assert().success().stdout(contains("This cannot be read as Rust"));
}

#[rstest]
#[case::later("\"format\": 1", "\"format\": 2", "this checker reads format 1, not 2")]
#[case::damaged("\"title\":", "\"title\"", "expected `:` at line 3")]
fn rules_that_cannot_be_used_are_named(#[case] old: &str, #[case] new: &str, #[case] why: &str) {
    let dir = handout("");
    dir.edit(RULES, old, new);
    checker(&dir).assert().code(1).stderr(contains(".cargo/checker/rules.json").and(contains(why)));
}

#[test]
fn a_wrong_call_is_explained() {
    let dir = handout("");
    checker(&dir).arg("--zip").assert().code(2).stderr(contains("cargo check-work PATH"));
    checker(&dir).arg("lost.zip").assert().code(1).stderr(contains("cannot read lost.zip"));
    checker(&dir).arg("NOTICE").assert().code(1).stderr(contains("neither a zip nor a folder"));
    dir.write("handout/cut.zip", "PK");
    checker(&dir).arg("cut.zip").assert().code(1).stdout(contains("cut.zip was not opened"));
}

#[test]
fn any_assignment_gets_a_checker_that_gives_nothing_away() {
    let model = "pub fn double(number: u32) -> u32 {\n    wombat_helper(number) * \"okapi-in-the-model\".len() as u32 / 9\n}\n\n\
                 fn wombat_helper(number: u32) -> u32 {\n    number\n}\n";
    let hidden = "#[test]\nfn quagga_test() {\n    \
                  let text = std::fs::read_to_string(\"tests/gnu-answers.txt\").unwrap();\n    \
                  assert_eq!(sample::double(21).to_string(), text, \"eland-in-a-test\");\n}\n";
    let settings = "format = 1\nhidden = ['tests/kudu.rs', 'tests/gnu-answers.txt']\n\
                    [style]\nnames = 2\n[rules]\npaths = true\nforbid_unsafe = true\n\
                    [penalties]\ninterface = 10";
    let dir = Workdir::with("assignment = 'assignment'");
    dir.assign(
        "edition = '2024'",
        &[
            ("src/lib.rs", model),
            ("tests/kudu.rs", hidden),
            ("tests/gnu-answers.txt", "42"),
            ("assignment.toml", settings),
            ("sheet.md", "Double it.\n"),
        ],
    );
    dir.grader().args(["handout", "handout"]).assert().success();
    assert!(dir.read("handout/README.md").contains("Run `cargo check-work`"));
    let everything: String =
        dir.tree("handout").iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    for secret in ["wombat", "okapi", "quagga", "gnu-answers", "eland-in", "kudu", "a-secret-for"] {
        assert!(!everything.contains(secret), "{secret}");
    }

    let own = "mod twice;\npub fn double(number: u32) -> u32 {\n    twice::of(number)\n}\n";
    dir.write("handout/src/lib.rs", own);
    let twice = "pub fn of(asdf: u32) -> u32 {\n    let _ = std::fs::read(\"/home/me/a.txt\");\n    \
                 unsafe { asdf.unchecked_mul(2) }\n}\n";
    dir.write("handout/src/twice.rs", twice);
    // Another assignment's handout finds the same checker, and needs no network.
    LazyLock::force(&CHECKER);
    check_work(&dir).env("CARGO_NET_OFFLINE", "true").assert().success().stderr("");
    let printed = check_and_hand_in(&dir, "ada");
    assert_eq!(names_in_the_zip(&dir), "src/lib.rs src/twice.rs");
    assert!(printed.contains("twice.rs, line 3: `unsafe` is forbidden"), "{printed}");
    let results = dir.grade();
    assert_agrees(&printed, &results, "ada");
    assert_eq!(results.each("ada", "penalties", "rule"), ["interface"]);
}

#[test]
fn it_warns_first_of_a_crate_that_is_not_allowed_and_zips_all_that_is_built() {
    let dir = Workdir::with("assignment = 'assignment'");
    let files = [
        ("src/lib.rs", "pub fn double(n: u32) -> u32 { n * 2 }\n"),
        ("tests/check.rs", "#[test] fn doubles() { assert_eq!(sample::double(2), 4); }"),
        ("assignment.toml", "format = 1\ndependencies = ['hex']"),
    ];
    dir.assign("edition = '2021'", &files);
    dir.grader().args(["handout", "handout"]).assert().success();
    let manifest = dir.read("handout/Cargo.toml");
    dir.write("handout/src/lib.rs", "pub fn double(n: u32) -> u32 { n + n }\n");
    assert!(!printed(&mut checker(&dir)).contains("in marking"));
    assert_eq!(names_in_the_zip(&dir), "src/lib.rs");

    let added = "[dependencies.hex]\nversion = '0.4'\n[dependencies.itoa]\nversion = '1'\n\
                 [dependencies.mine]\npath = 'mine'\n";
    dir.write("handout/Cargo.toml", format!("{manifest}\n{added}"));
    dir.write("handout/mine/Cargo.toml", "[package]\nname = 'mine'\n");
    dir.write("handout/mine/src/lib.rs", "const A: &[u8] = include_bytes!(\"../a.bin\");\n");
    dir.write("handout/mine/a.bin", [0xff, 0, b'\r']);
    dir.write("handout/notes.txt", "");
    let printed = printed(&mut checker(&dir));
    let first: Vec<&str> = printed.lines().skip(2).take(3).collect();
    assert_eq!(first[0], "Crates that will not be there in marking");
    assert!(first[1].contains("adds the crate `itoa`") && first[2].contains("Do without it"));
    let names = "src/lib.rs Cargo.toml mine/Cargo.toml mine/a.bin mine/src/lib.rs";
    assert_eq!(names_in_the_zip(&dir), names);
}

#[test]
fn no_line_of_the_model_is_in_the_handout_or_in_the_program() {
    let dir = handout("");
    let [tile, rack] = ["tile", "scrabble"].map(|name| dir.read(&format!("handout/src/{name}.rs")));
    let (starter, model) = (tile + &rack, Solution::model());
    let lines = model.tile.lines().chain(model.scrabble.lines()).map(str::trim);
    let secrets: Vec<&str> =
        lines.filter(|line| line.len() > 30 && !starter.contains(line)).collect();
    assert!(secrets.len() > 20);

    let mut files = dir.tree("handout/.cargo");
    files.push(("the program".into(), fs::read(&*CHECKER).unwrap()));
    for (name, bytes) in files {
        let text = String::from_utf8_lossy(&bytes);
        let hidden = ["has_tiles_for", "sorted_letters", "comparisons/", "words at the edges"];
        for secret in secrets.iter().chain(&hidden) {
            assert!(!text.contains(secret), "{name} has {secret}");
        }
    }
}

#[test]
fn the_checkers_files_change_no_mark_when_the_whole_folder_is_handed_in() {
    let dir = handout("[limits]\narchive_mb = 4");
    dir.put("handout/src/", &Solution::flawed());
    dir.write("handout/hand-in.zip", zip(Solution::flawed().files("src/")));
    dir.put("handout/src/", &Solution::model());
    for built in ["debug/check-work.exe", "building/source/main.rs", "kept/a/checker.exe"] {
        dir.write(&format!("handout/target/checker/{built}"), vec![0; 1 << 20]);
    }
    let folder = dir.tree("handout");
    let named = folder.iter().map(|(name, bytes)| (format!("work/{name}"), bytes));
    // Most programs that zip a folder list the folders in it too.
    let empty = Vec::new();
    let named = named.chain(["work/", "work/target/"].map(|name| (name.to_string(), &empty)));
    dir.write("class/zipped.zip", zip(named.clone()));
    dir.write("class/built.zip", zip(named.chain([("work/target/debug/a".into(), &empty)])));
    folder.iter().for_each(|(name, bytes)| dir.write(&format!("class/unzipped/{name}"), bytes));
    dir.write("class/only-the-zip/hand-in.zip", zip(Solution::model().files("src/")));
    dir.write("class/only-the-zip/Cargo.toml", "");

    let results = dir.grade();
    for id in ["zipped", "unzipped", "only-the-zip"] {
        assert_eq!((results.total(id), results.concerns(id)), (20.0, Vec::new()), "{id}");
    }
    assert_eq!(results.each("built", "penalties", "rule"), ["build-artifacts"]);
}

/// Another version of the parser or of the dictionary of languages could give other findings.
#[test]
fn its_lock_file_has_the_graders_own_versions() {
    let packages = |path: &str| -> BTreeSet<String> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        let lock: toml::Table = fs::read_to_string(path).unwrap().parse().unwrap();
        let all = lock["package"].as_array().unwrap().iter();
        all.filter_map(|own| {
            Some(format!("{} {} {}", own["name"], own["version"], own.get("source")?))
        })
        .collect()
    };
    let (own, graders) = (packages("checker/Cargo.lock.in"), packages("../Cargo.lock"));
    assert!(own.len() > 20 && own.iter().all(|package| package.contains("crates.io-index")));
    assert_eq!(&own - &graders, BTreeSet::new(), "CONTRIBUTING.md says how to renew it");
}
