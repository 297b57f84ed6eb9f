//! How `cargo check-work` finds or builds the checker. A tiny program stands in for that.

#[allow(dead_code)]
#[path = "../../src/common/hand_in.rs"]
mod hand_in;

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{fs, thread};

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::contains;

use crate::checker::HANDOUT;
use crate::support::{Workdir, cargo};

const MANIFEST: &str = "[package]\nname = 'checker'\nversion = '0.1.0'\nedition = '2024'\n\
                        [[bin]]\nname = 'checker'\npath = 'main.rs'\n[workspace]\n";
const LOCK: &str = "version = 4\n[[package]]\nname = \"checker\"\nversion = \"0.1.0\"\n";

/// It prints its version and its arguments, and their number is its exit status.
const MAIN: &str = r#"fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if words == ["checker-fingerprint"] { return println!(env!("CHECKER_FINGERPRINT")); }
    print!("VERSION{}", words.join("|"));
    std::process::exit(words.len() as i32);
}
"#;

const BUILDING: &str = "Building the checker";

/// Built once by the alias, and then run by itself.
static LAUNCHER: LazyLock<PathBuf> = LazyLock::new(|| {
    let dir = Workdir::bare();
    hand_out(&dir, "week", "one");
    by_alias(&dir, "week").assert().success();
    let name = format!("check-work{EXE_SUFFIX}");
    let kept = PathBuf::from(format!("{}/launcher{EXE_SUFFIX}", env!("CARGO_TARGET_TMPDIR")));
    fs::copy(dir.path(&format!("week/target/checker/debug/{name}")), &kept).unwrap();
    kept
});

fn hand_out(dir: &Workdir, week: &str, version: &str) {
    hand_out_with(dir, week, &[("main.rs", &MAIN.replace("VERSION", version))]);
}

/// A handout with the real alias and launcher, whose checker has these files.
fn hand_out_with(dir: &Workdir, week: &str, files: &[(&str, &str)]) {
    let mut source = std::collections::BTreeMap::new();
    for (name, bytes) in HANDOUT.iter() {
        if name.ends_with("/hand_in.rs") {
            source.insert("common/hand_in.rs".into(), String::from_utf8(bytes.clone()).unwrap());
        } else if name == ".cargo/config.toml" || name.contains("/launcher/") {
            dir.write(&format!("{week}/{name}"), bytes);
        }
    }
    let files = [("Cargo.toml", MANIFEST), ("Cargo.lock", LOCK)].into_iter().chain(files.to_vec());
    source.extend(files.map(|(name, text)| (name.to_string(), text.to_string())));
    let write = |name: &str, text: &str| dir.write(&format!("{week}/.cargo/checker/{name}"), text);
    source.iter().for_each(|(name, text)| write(name, text));
    write(hand_in::FINGERPRINT, &hand_in::fingerprint(&source));
    write("rules.json", week);
}

fn by_alias(dir: &Workdir, week: &str) -> assert_cmd::Command {
    let mut command = cargo(&dir.path(week), "launcher-unused");
    command.env("CARGO_HOME", dir.path("home")).env_remove("CHECK_WORK_CACHE").arg("check-work");
    command
}

fn launcher(dir: &Workdir, week: &str) -> Command {
    let mut command = Command::new(&*LAUNCHER);
    command.current_dir(dir.path(week)).env("CHECK_WORK_CACHE", dir.path("cache"));
    command
}

fn runs(dir: &Workdir, week: &str, version: &str) -> Assert {
    launcher(dir, week).assert().success().stdout(version.to_string())
}

fn count(dir: &Workdir, folder: &str) -> usize {
    fs::read_dir(dir.path(folder)).unwrap().count()
}

#[test]
fn the_alias_works_anywhere_and_keeps_only_the_program() {
    let (dir, week) = (Workdir::bare(), "Zoë's course/week 1");
    dir.write("Cargo.toml", "[workspace]\n");
    dir.write(".cargo/config.toml", "build.rustflags = ['--cfg', 'this_week']\n");
    let main = format!("#![allow(unexpected_cfgs)] #[cfg(not(this_week))] {MAIN}");
    hand_out_with(&dir, week, &[("main.rs", &main)]);
    let given = dir.tree(&format!("{week}/.cargo"));
    let run = by_alias(&dir, week).args(["my work.zip", "--help"]).assert().code(2);
    run.stdout("VERSIONmy work.zip|--help").stderr(contains(BUILDING).and(contains("warn").not()));
    assert_eq!(dir.tree("home/check-work").len(), 2);
    assert!(!dir.path(&format!("{week}/target/checker/building")).exists());
    assert!(dir.tree(&format!("{week}/.cargo")) == given);
}

#[test]
fn a_later_week_builds_nothing_unless_the_program_is_damaged() {
    let dir = Workdir::bare();
    ["week1", "week2"].iter().for_each(|week| hand_out(&dir, week, "one"));
    runs(&dir, "week1", "one").stderr(contains(BUILDING));

    let main = "week2/.cargo/checker/main.rs";
    dir.write(main, format!("\u{feff}{}", dir.read(main).replace('\n', "\r\n")));
    for junk in ["._main.rs", "Thumbs.db", "target/debug/out.rs"] {
        dir.write(&format!("week2/.cargo/checker/{junk}"), [0xff]);
    }
    launcher(&dir, "week2").env("CARGO", "no-cargo").assert().success().stdout("one").stderr("");

    for (name, bytes) in dir.tree("cache") {
        dir.write(&format!("cache/{name}"), &bytes[..bytes.len() / 100]);
    }
    runs(&dir, "week2", "one").stderr(contains(BUILDING));
    runs(&dir, "week1", "one").stderr("");
}

#[test]
fn a_changed_source_stays_with_its_handout() {
    let dir = Workdir::bare();
    ["week1", "week2"].iter().for_each(|week| hand_out(&dir, week, "one"));
    for (old, new) in [("one", "mine"), ("mine", "other")] {
        dir.edit("week1/.cargo/checker/main.rs", old, new);
        runs(&dir, "week1", new).stderr(contains(".cargo/checker has been changed"));
    }
    assert!(!dir.path("cache").exists());
    assert_eq!(count(&dir, "week1/target/checker/kept"), 1);
    runs(&dir, "week2", "one");
    runs(&dir, "week1", "other").stderr("");

    dir.write("week1/.cargo/checker/main.rs", "oops");
    launcher(&dir, "week1").assert().code(1).stderr(contains("copy `.cargo` again"));
    assert!(!dir.path("week1/target/checker/building").exists());
}

#[test]
fn the_four_checkers_that_were_last_used_are_kept() {
    let dir = Workdir::bare();
    dir.write("cache/not-ours/notes.txt", "");
    for course in ["a", "b", "c", "d", "e"] {
        hand_out(&dir, course, course);
        runs(&dir, course, course).stderr(contains(BUILDING));
        runs(&dir, "a", "a").stderr("");
    }
    for course in ["c", "d", "e"] {
        runs(&dir, course, course).stderr("");
    }
    assert_eq!(count(&dir, "cache"), 5);
    assert!(dir.path("cache/not-ours/notes.txt").exists());
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let dir = Workdir::bare();
    hand_out(&dir, "week", "one");
    dir.write("cache", "a file, which not even root can write below");
    runs(&dir, "week", "one").stderr(contains("note: cannot keep the checker in"));
    runs(&dir, "week", "one").stderr("");
}

#[test]
fn runs_at_once_all_work() {
    let dir = Workdir::bare();
    ["week1", "week2"].iter().for_each(|week| hand_out(&dir, week, "one"));
    let dir = &dir;
    let [first, second, _] = thread::scope(|scope| {
        let all = ["week1", "week1", "week2"].map(|week| scope.spawn(|| runs(dir, week, "one")));
        all.map(|run| String::from_utf8_lossy(&run.join().unwrap().get_output().stderr).to_string())
    });
    assert!(!(first.contains(BUILDING) && second.contains(BUILDING)));
    assert_eq!(dir.tree("cache").len(), 2);
}

#[cfg(unix)]
#[test]
fn an_interrupted_build_is_finished_by_the_next_run() {
    use std::os::unix::process::CommandExt;

    let dir = Workdir::bare();
    // Midway, this kills the launcher and all that it started, which have a group of their own.
    let script = r#"unsafe extern "C" { safe fn kill(process: i32, signal: i32) -> i32; }
                    fn main() { if std::env::var_os("KILL_THIS_BUILD").is_some() { kill(0, 9); } }"#;
    hand_out_with(&dir, "week", &[("main.rs", MAIN), ("build.rs", script)]);
    launcher(&dir, "week").process_group(0).env("KILL_THIS_BUILD", "1").assert().interrupted();
    assert!(dir.path("week/target/checker/building").exists() && !dir.path("cache").exists());
    runs(&dir, "week", "VERSION").stderr(contains(BUILDING));
    assert!(!dir.path("week/target/checker/building").exists());
}
