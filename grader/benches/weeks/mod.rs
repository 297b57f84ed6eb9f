//! Each recipe, beside the script that an instructor would write for it. `WEEKS=io,speed` chooses
//! some, and `SIZES=10` the sizes of the class.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::{GRADER, cargo, copy, grader, on_each_core, report};

/// A recipe, the file that students write, and what the script does once that is in its crate.
type Week = (&'static str, &'static str, fn(&Path));

const WEEKS: [Week; 5] = [
    ("io", "src/main.rs", run_each_case),
    ("doctests", "src/lib.rs", |own| assert!(cargo(own, &["test", "--doc"]))),
    ("clippy", "src/lib.rs", |own| {
        assert!(cargo(own, &["test", "--tests"]) && cargo(own, &["clippy", "--", "-Dwarnings"]))
    }),
    ("catches", "tests/mine.rs", try_each_mistake),
    ("speed", "src/lib.rs", |own| assert!(cargo(own, &["test", "--release", "--tests"]))),
];

/// With the recipe's own six, a week has twenty.
const MORE_CASES: usize = 14;

pub fn run(folder: &Path) {
    let chosen = |name: &str, usual: &str| std::env::var(name).unwrap_or(usual.into());
    for week in WEEKS.iter().filter(|(kind, ..)| chosen("WEEKS", kind).contains(kind)) {
        for size in chosen("SIZES", "10,200").split(',') {
            let own = folder.join(format!("{}-{size}", week.0));
            fs::create_dir(&own).expect("a folder");
            time(&own, *week, size.parse().expect("a number"));
        }
    }
}

fn time(folder: &Path, (kind, file, script): Week, size: usize) {
    grader(GRADER, folder, &format!("new model --from {kind}"));
    let model = folder.join("model");
    // The students are copies of it, and that is no news here.
    fs::remove_dir_all(model.join("known")).expect("a folder");
    for case in (0..MORE_CASES).filter(|_| kind == "io") {
        let input: String = (0..50 * case).map(|number| format!("{number}\n")).collect();
        fs::write(model.join(format!("tests/hidden/{case}.in")), input).expect("a file");
    }
    grader(GRADER, folder, "verify model --refresh --no-mutants");
    let text = fs::read_to_string(model.join(file)).expect("a file");
    for student in 0..size {
        let path = folder.join(format!("class/{student:03}/{file}"));
        copy(&model.join(file), &path);
        fs::write(path, made_their_own(&text, student)).expect("a file");
    }
    let each = grader(GRADER, folder, "grade class --assignment model --out out").0 / size as f64;
    report(&format!("{kind}, {size} students: the grader"), each, None);
    let by_script = on_each_core(folder, &model, size, &|own, student| {
        copy(&folder.join(format!("class/{student:03}")), own);
        script(own);
    });
    report("  a script", by_script, Some(each));
}

/// Real students share no function, so cargo's incremental cache must not find one here.
fn made_their_own(text: &str, student: usize) -> String {
    let own = |line: &str| {
        let begins_a_body = line.trim_start().trim_start_matches("pub ").starts_with("fn ");
        match begins_a_body && line.ends_with('{') {
            true => format!("{line}\nstd::hint::black_box({student});\n"),
            false => format!("{line}\n"),
        }
    };
    text.lines().map(own).collect()
}

fn run_each_case(own: &Path) {
    assert!(cargo(own, &["build"]));
    let script = r#"for out in tests/*/*.out; do name=${out%.out}; input=$name.in; args=
        [ -f "$input" ] || input=/dev/null; [ ! -f "$name.args" ] || read -r args <"$name.args"
        timeout 10 target/debug/tally $args <"$input" | diff -Z - "$out" || exit 1; done"#;
    let log = File::create(own.join("log")).expect("a file");
    let status = Command::new("sh").args(["-c", script]).current_dir(own).stdout(log).status();
    assert!(status.expect("a shell").success());
}

fn try_each_mistake(own: &Path) {
    let (library, test) = (own.join("src/lib.rs"), ["test", "--test", "mine"]);
    let right = fs::read_to_string(&library).expect("a file");
    assert!(cargo(own, &test));
    for mistake in fs::read_dir(own.join("mistakes")).expect("a folder").flatten() {
        let wrong = fs::read_to_string(mistake.path()).expect("a file");
        let kept = right.replace("pub fn postage", "fn right_postage");
        fs::write(&library, wrong + &kept).expect("a file");
        assert!(!cargo(own, &test));
    }
    fs::write(&library, right).expect("a file");
}
