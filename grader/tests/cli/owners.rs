//! Who gets which of an assignment's files: students, marking, the autograder or nobody.

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::{Workdir, cargo, utf16, zip};

const MODEL: &str = "pub fn total(text: &str) -> u32 {
    text.lines().filter_map(|line| line.trim().parse::<u32>().ok()).sum()
}
";
const HIDDEN: &str = r#"#[test]
fn long_files() {
    let text = std::fs::read_to_string(format!("data/{}.txt", "LONG".to_lowercase())).unwrap();
    assert_eq!(sample::total(&text), 1234);
}
"#;

/// No string names the folder that it loops over.
const PUBLIC: &str = r#"#[test]
fn each_case() {
    for file in std::fs::read_dir(["ca", "ses"].concat()).into_iter().flatten().flatten() {
        assert_eq!(sample::total(&std::fs::read_to_string(file.path()).unwrap()), 3);
    }
    assert_eq!(std::fs::read_dir("tests/tree").unwrap().count(), 2);
}
"#;

fn assignment(settings: &str) -> Workdir {
    let dir = Workdir::with("assignment = 'assignment'");
    let settings = format!("format = 1\nhidden = ['tests/hidden.rs']\n{settings}");
    let files = [
        ("assignment.toml", &*settings),
        ("src/lib.rs", MODEL),
        ("tests/public.rs", PUBLIC),
        ("tests/hidden.rs", HIDDEN),
        ("tests/tree/.dot", ""),
        ("cases/one.txt", "1\n2"),
        ("data/long.txt", "1234"),
    ];
    dir.assign("edition = '2021'", &files);
    std::fs::create_dir(dir.path("assignment/tests/tree/empty")).unwrap();
    dir
}

fn hand_out(dir: &Workdir) -> Assert {
    dir.grader().args(["handout", "handout"]).assert()
}

/// Less the checker.
fn handed_out(dir: &Workdir) -> String {
    let names = dir.tree("handout").into_iter().map(|(name, _)| name);
    names.filter(|name| !name.starts_with(".cargo/")).collect::<Vec<_>>().join(" ")
}

#[test]
#[cfg(target_os = "linux")]
fn the_handout_has_what_students_need_and_lists_the_rest() {
    let dir = assignment("give = ['extra/*', '.vscode']\ndependencies = ['itoa']");
    let quoted: String = MODEL.lines().map(|line| format!("> {line} // Easy.\n")).collect();
    let files: [(&str, Vec<u8>); 19] = [
        ("README.md", "![Figure](docs/figure.svg)".into()),
        ("docs/figure.svg", "<svg/>".into()),
        ("docs/staff.md", "Go easy on them.".into()),
        ("LICENSE", "MIT".into()),
        (".github/workflows/ci.yml", "on: push".into()),
        (".vscode/settings.json", "{}".into()),
        (".cargo/config.toml", "[registry]\ntoken = 'hush'\n[alias]\nt = 'test'".into()),
        ("grades.csv", "ada,31".into()),
        ("tests/notes.txt", "Harder next year.".into()),
        ("examples/use.rs", "fn main() { sample::total(\"1\"); }".into()),
        ("examples/answer.rs", format!("{MODEL}fn main() {{}}").into()),
        ("examples/other.rs", "fn sum(text: &str) -> usize { text.len() } fn main() {}".into()),
        ("examples/race/main.rs", "mod own; fn main() { sample::total(\"1\"); }".into()),
        ("examples/race/own.rs", "pub fn total(text: &str) -> usize { text.len() }".into()),
        ("extra/words.csv", "one,two".into()),
        ("extra/answer.md", utf16(&quoted)),
        ("extra/old.zip", zip([("test.txt", HIDDEN)])),
        ("extra/key.txt", "It is A-Secret-For-Tests.".into()),
        ("extra/last-year.toml", "format = 1\nsecret = 'another'".into()),
    ];
    files.iter().for_each(|(path, bytes)| dir.write(&format!("assignment/{path}"), bytes));

    hand_out(&dir)
        .success()
        .stdout(contains(
            "`give` in assignment.toml:\n  docs/staff.md\n  examples/answer.rs\n  examples/other.rs\n  \
             examples/race/main.rs\n  examples/race/own.rs\n  grades.csv\n  tests/notes.txt\n",
        ))
        .stdout(contains("these too:\n  data/long.txt\n"))
        .stderr(contains("extra/answer.md is left out, because it has the body of `total`"))
        .stderr(contains("extra/old.zip is left out, because it has what is in the hidden"))
        .stderr(contains("extra/key.txt is left out, because it has a course's secret"));
    let expected = ".github/workflows/check-work.yml .github/workflows/ci.yml \
        .gitignore .vscode/settings.json Cargo.toml LICENSE \
        README.md cases/one.txt docs/figure.svg examples/use.rs extra/words.csv src/lib.rs \
        tests/public.rs tests/tree/.dot";
    assert_eq!(handed_out(&dir), expected);
    assert!(dir.read("handout/README.md").contains("You may add `itoa` to `Cargo.toml`."));
    assert!(dir.path("handout/tests/tree/empty").is_dir());
    let configuration = dir.read("handout/.cargo/config.toml");
    assert!(configuration.contains("check-work =") && configuration.contains("t = \"test\""));
    assert!(
        !configuration.contains("hush")
            && !dir.read("handout/.cargo/checker/rules.json").contains("grades")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn marking_has_what_the_tests_read_and_no_file_of_nobodys() {
    let dir = assignment("");
    dir.write("assignment/grades.csv", "ada,31");
    let peeks =
        "pub fn total(text: &str) -> u32 { assert!(std::fs::read(\"grades.csv\").is_err());";
    dir.write("class/peeks/lib.rs", format!("{peeks}\n{}", MODEL.split_once('\n').unwrap().1));
    dir.write("class/wrong/lib.rs", "pub fn total(_: &str) -> u32 { 0 }");
    let results = dir.grade();
    assert_eq!((results.total("peeks"), results.total("wrong")), (2.0, 0.0));

    dir.write("assignment/grades.csv", "ada,32");
    assert!(dir.grade().printed.contains("(0 run now)"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_is_looked_for_and_never_opened_is_still_there_in_marking() {
    let dir = assignment("");
    dir.write("assignment/ready", "");
    let test =
        "#[test] fn ready() { assert!(std::fs::exists([\"rea\", \"dy\"].concat()).unwrap()); }";
    dir.write("assignment/tests/public.rs", test);
    dir.write("class/right/lib.rs", MODEL);
    let run = dir.grader().args(["grade", "class", "--out", "out"]).assert().success();
    run.stderr(contains("submissions can read every file").and(contains("ready")));
    assert_eq!(dir.results("out").total("right"), 2.0);
}

#[rstest]
#[case::no_such_file("give = ['data/*.csv']", "line 3: \"data/*.csv\" matches no file")]
#[case::hidden("give = ['tests/hid*']", "matches only files that are hidden")]
#[case::no_pattern("give = ['data/[']", "this is no pattern")]
fn a_slip_in_give_is_refused(#[case] settings: &str, #[case] message: &str) {
    hand_out(&assignment(settings)).code(1).stderr(contains(message));
}

#[rstest]
#[case::sheet("sheet.md", "the sheet has the body of `total`")]
#[case::starter("starter/src/lib.rs", "src/lib.rs has the body of `total`")]
fn a_leak_in_what_students_need_stops_the_handout(#[case] file: &str, #[case] message: &str) {
    let dir = assignment("");
    dir.write(&format!("assignment/{file}"), MODEL);
    hand_out(&dir).code(1).stderr(contains(message));
    assert!(!dir.path("handout").exists());
}

#[test]
fn other_weeks_go_out_without_their_answers_and_their_tests() {
    let dir = Workdir::with("assignment = 'assignment'");
    let week2 = "pub fn triple(n: u32) -> u32 { thrice(n) }\nfn thrice(n: u32) -> u32 { n * 3 }
        #[cfg(test)]\nmod tests { #[test] fn triples() { assert_eq!(super::triple(1), 3); } }";
    let week1 =
        "pub fn double(n: u32) -> u32 { twice(n) }\nfn twice(n: u32) -> u32 { n * crate::two() }
        #[cfg(test)]\nmod tests { #[test] fn first() { assert_eq!(super::twice(2), 4); } }";
    let files = [
        ("assignment.toml", "format = 1\nsubmit = ['src/week1.rs']\n[[test]]\ncases = ['*first']"),
        (
            "src/lib.rs",
            "#![deny(warnings)]\npub mod week1;\npub mod week2;\npub mod old;\nmod checks1;\nmod checks2;\nfn two() -> u32 { 1 + 1 }",
        ),
        ("src/week1.rs", week1),
        ("src/week2.rs", week2),
        ("src/old.rs", &format!("{}\n", week1.split("#[cfg").next().unwrap())),
        ("src/week3.rs", "pub fn next() -> u32 { 5 }"),
        ("src/checks1.rs", "#[test] fn first() { assert_eq!(crate::week1::double(1), 2); }"),
        ("src/checks2.rs", "#[test] fn later() { assert_eq!(crate::week2::triple(2), 6); }"),
        ("src/bin/tripler.rs", "fn main() { println!(\"{}\", sample::week2::triple(7)); }"),
        ("tests/week2.rs", "#[test] fn later() { assert_eq!(sample::week2::triple(3), 9); }"),
    ];
    dir.assign("edition = '2021'", &files);
    hand_out(&dir)
        .success()
        .stdout(contains("whole:\n  src/bin/tripler.rs\n  src/old.rs\n  src/week2.rs\n"));
    let expected = ".github/workflows/check-work.yml .gitignore \
        Cargo.toml README.md src/bin/tripler.rs src/checks1.rs src/lib.rs \
        src/old.rs src/week1.rs src/week2.rs";
    assert_eq!(handed_out(&dir), expected);
    let given = dir.read("handout/src/week2.rs");
    assert!(given.ends_with("pub fn triple(n: u32) -> u32 {\n    todo!(\"triple\")\n}"), "{given}");
    assert!(dir.read("handout/src/lib.rs").contains("1 + 1"));
    let run = cargo(&dir.path("handout"), "owners").args(["test", "--lib"]).assert().failure();
    run.stdout(contains("not yet implemented: twice").and(contains("0 passed; 2 failed")));

    // An earlier week's function serves a submission, and a copy of this week's does not.
    let with = |body: &str| {
        format!("pub fn double(n: u32) -> u32 {{ twice(n) }}\nfn twice(n: u32) -> u32 {{ {body} }}")
    };
    dir.write("class/builds-on/week1.rs", with("crate::week2::triple(n) + crate::two() - 2 - n"));
    dir.write("class/calls-copy/week1.rs", with("crate::old::double(n) + crate::two() - 2"));
    let results = dir.grade();
    assert_eq!((results.total("builds-on"), results.total("calls-copy")), (1.0, 0.0));
}

#[test]
fn the_starter_builds_when_it_uses_a_macro_that_students_write() {
    let dir = Workdir::with("assignment = 'assignment'");
    let named = "#[proc_macro_derive(Named)]
        pub fn named(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
            \"impl Cat { pub fn name() -> &'static str { stringify!(Cat) } }\".parse().unwrap()
        }";
    let files = [
        ("src/lib.rs", "#[derive(macros::Named)]\npub struct Cat;"),
        (
            "macros/Cargo.toml",
            "[package]\nname = 'macros'\nedition = '2021'\n[lib]\nproc-macro = true",
        ),
        ("macros/src/lib.rs", named),
        ("tests/cat.rs", "#[test] fn named() { assert_eq!(sample::Cat::name(), \"Cat\"); }"),
    ];
    dir.assign("edition = '2021'\n[dependencies]\nmacros.path = 'macros'", &files);
    hand_out(&dir).success();
    assert!(!dir.read("handout/macros/src/lib.rs").contains("stringify"));
    cargo(&dir.path("handout"), "owners").arg("build").assert().success();
}

/// A member of a workspace, whose test passes only with all that the workspace passes down.
pub fn member() -> Workdir {
    let dir = Workdir::with("assignment = 'course/labs/one'");
    let workspace = "[workspace]\nmembers = ['labs/*', 'shared']\nresolver = '2'
        [workspace.package]\nedition = '2021'\nversion = '1.2.3'
        [workspace.dependencies]\nshared = { path = 'shared', features = ['a'] }
        [workspace.lints.rust]\nunsafe_code = 'forbid'
        [profile.dev]\noverflow-checks = false\n[profile.dev.package.two]\nopt-level = 1";
    let package = |name: &str, rest: &str| {
        format!(
            "[package]\nname = '{name}'\nedition.workspace = true\nversion.workspace = true\n{rest}"
        )
    };
    let one = "[lints]\nworkspace = true\n[features]\nfast = []
        [target.'cfg(all())'.dependencies]\nshared = { workspace = true, features = ['b'] }";
    let test = "#[test] fn wraps() {
        assert_eq!((one::hash(200), env!(\"TERM_NAME\"), cfg!(feature = \"fast\")), (56, \"spring\", true));
    }";
    let files = [
        ("Cargo.toml", workspace),
        (".cargo/config.toml", "[env]\nTERM_NAME = 'spring'"),
        ("shared/Cargo.toml", &package("shared", "[features]\na = []\nb = []")),
        (
            "shared/src/lib.rs",
            "pub mod later;\n#[cfg(all(feature = \"a\", feature = \"b\"))]\npub fn prime() -> u8 { 31 }",
        ),
        ("shared/src/later.rs", "pub fn later() -> u32 { 4242 }"),
        ("shared/marks.csv", "ada,31"),
        ("labs/one/Cargo.toml", &package("one", one)),
        ("labs/one/assignment.toml", "format = 1\nfeatures = ['fast']"),
        ("labs/one/src/lib.rs", "pub fn hash(n: u8) -> u8 { n * shared::prime() }"),
        ("labs/one/tests/hash.rs", test),
        ("labs/one/appeal.html", "Dear staff"),
        ("labs/two/Cargo.toml", &package("two", "")),
        ("labs/two/src/lib.rs", "pub fn next_week() {}"),
    ];
    files.iter().for_each(|(path, text)| dir.write(&format!("course/{path}"), text));
    cargo(&dir.path("course"), "owners")
        .args(["generate-lockfile", "--offline"])
        .assert()
        .success();
    dir
}

#[test]
fn the_handout_of_a_member_builds_alone_as_it_does_in_its_workspace() {
    let dir = member();
    hand_out(&dir).success();
    let expected = ".github/workflows/check-work.yml .gitignore \
        Cargo.lock Cargo.toml README.md provided/shared/Cargo.toml \
        provided/shared/src/later.rs provided/shared/src/lib.rs src/lib.rs tests/hash.rs";
    assert_eq!(handed_out(&dir), expected);
    assert!(!dir.read("handout/provided/shared/src/later.rs").contains("4242"));
    assert!(!dir.read("handout/Cargo.lock").contains("two"));

    let test = || {
        cargo(&dir.path("handout"), "owners").args(["test", "--locked", "--test", "hash"]).assert()
    };
    dir.write("handout/src/lib.rs", dir.read("course/labs/one/src/lib.rs"));
    test().success().stderr(contains("warning").not());
    // Handed back whole, it differs from the course's crate in nothing that counts.
    for (path, bytes) in dir.tree("handout") {
        dir.write(&format!("class/ada/{path}"), bytes);
    }
    dir.edit("class/ada/src/lib.rs", "n * shared::prime()", "shared::prime() * n");
    dir.write("class/bo/Cargo.toml", dir.read("handout/Cargo.toml"));
    dir.write("class/bo/src/lib.rs", "pub fn hash(_: u8) -> u8 { true }");
    let results = dir.grade();
    assert_eq!(results.of("bo")["provisional"], false);
    assert_eq!((results.total("ada"), results.concerns("ada")), (1.0, vec![]));
    dir.write("handout/src/lib.rs", "pub fn hash(_: u8) -> u8 { unsafe { 56 } }");
    test().failure().stderr(contains("unsafe-code"));
}

#[test]
fn another_weeks_answer_is_never_quoted_and_need_not_fit() {
    let dir = Workdir::with("assignment = 'assignment'");
    let program = "std::process::Command::new(env!(\"CARGO_BIN_EXE_week3\"))";
    let files = [
        ("assignment.toml", "format = 1\nsubmit = ['src/week1.rs']\n[[test]]\ncases = ['first']"),
        ("src/lib.rs", "pub mod week1;\npub mod week2;"),
        ("src/week1.rs", "pub fn one() -> u8 { 1 }\npub fn two() -> u8 { 2 }"),
        ("src/week2.rs", "pub fn add(n: u8) -> u8 { let hush = n; hush + crate::week1::one() }"),
        ("src/bin/week3.rs", "fn main() { print!(\"hush\"); }"),
        ("tests/week1.rs", "#[test] fn first() { assert_eq!(sample::week1::one(), 1); }"),
        ("tests/week3.rs", &format!("#[test] fn third() {{ {program}.arg(\"hush\"); }}")),
    ];
    dir.assign("edition = '2021'", &files);
    hand_out(&dir).success();
    assert!(dir.tree("handout").iter().all(|(path, bytes)| {
        path.starts_with(".cargo/") || !String::from_utf8_lossy(bytes).contains("hush")
    }));

    dir.write("class/wider/week1.rs", "pub fn one() -> u64 { 1 }\npub fn two() -> u8 { 2 }");
    let miscalls = "pub fn one() -> u8 { 1 }\npub fn two() -> u8 { crate::week2::add(1, 1) }";
    dir.write("class/miscalls/week1.rs", miscalls);
    let results = dir.grade();
    assert_eq!(results.of("wider")["status"], "graded");
    assert!(dir.sent_to("miscalls").contains("E0061"));
    for id in ["wider", "miscalls"] {
        assert_eq!(results.total(id), 1.0);
        assert!(!dir.sent_to(id).contains("hush"), "{}", dir.sent_to(id));
    }
}
