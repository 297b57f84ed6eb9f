//! `--container`, which is the road that macOS and Windows always take. `containment` and `limits`
//! try the guards in it.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::process::{Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::{CACHE, GRADER, Workdir, container};

const MODEL: &str = "pub fn twice(number: u32) -> u32 {\n    helper::TWO * number\n}\n";
const TESTS: &str = "#[test]\nfn of_one() { assert_eq!(lab::twice(1), 2); }\n\
                     #[test]\nfn of_five() { assert_eq!(lab::twice(5), 10); }\n";

/// A course is run from `run/`. Its assignment is a member of a workspace elsewhere, by a link.
fn course() -> Workdir {
    let dir = Workdir::bare();
    let package = |name| format!("[package]\nname = '{name}'\nedition.workspace = true\n");
    let workspace = "[workspace]\nmembers = ['week*']\nresolver = '3'\npackage.edition = '2024'";
    let files = [
        ("Cargo.toml", workspace.to_string()),
        ("rustfmt.toml", "max_width = 70".into()),
        ("helper/Cargo.toml", package("helper")),
        ("helper/src/lib.rs", "pub const TWO: u32 = 2;".into()),
        ("week1/Cargo.toml", package("other")),
        ("week1/src/lib.rs", String::new()),
        ("week2/Cargo.toml", package("lab") + "[dependencies]\nhelper.path = '../helper'"),
        ("week2/assignment.toml", "format = 1\n[style]\nformatting = 1".into()),
        ("week2/src/lib.rs", MODEL.into()),
        ("week2/tests/all.rs", TESTS.into()),
        ("week2/notes.txt", "Not for students.".into()),
    ];
    files.iter().for_each(|(path, text)| dir.write(&format!("Rust, 2027/{path}"), text));
    symlink(dir.path("Rust, 2027/week2"), dir.path("lab")).unwrap();
    let late = "[late]\ndue = '2027-01-15 17:00'\ntime_zone = 'UTC'\n[submissions]\ntimes = '../times.csv'";
    let settings = "format = 1\nsecret = 'a-secret-for-tests'\nassignment = '../lab'\n";
    dir.write("run/course.toml", format!("{settings}[limits]\nwall_seconds = 8\n{late}"));
    dir.write("times.csv", "ID,Submitted\nlate,2027-01-16 09:00\n");
    for (id, body) in [
        ("right", "2 * number"),
        ("late", "number << 1"),
        ("wrong", "number + 1"),
        ("broken", "\"\""),
    ] {
        dir.write(&format!("class/{id}/lib.rs"), MODEL.replace("helper::TWO * number", body));
    }
    dir
}

fn grader(dir: &Workdir, line: &str) -> Command {
    let mut command = Command::new(GRADER);
    command.envs([CACHE]).current_dir(dir.path("run")).args(line.split(' '));
    if line.contains("--container") {
        // Nothing outside the container may need Rust.
        command.envs(container::variables()).env("PATH", "/usr/sbin:/usr/bin:/sbin:/bin");
    }
    command
}

/// What it prints, but for progress and for the builds that happen once.
fn said(dir: &Workdir, line: &str) -> (Option<i32>, String, String) {
    let output = grader(dir, line).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    let errors = errors.lines().filter(|it| !it.starts_with("... ") && !it.starts_with("Building"));
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), errors.collect())
}

#[rstest]
#[ignore = "slow"]
#[case::grade("grade ../class --out out", "out", 0)]
#[ignore = "slow"]
#[case::demo("demo --out out", "out", 0)]
#[ignore = "slow"]
#[case::handout("handout out", "out", 0)]
#[ignore = "slow"]
#[case::a_variant("new out --from scrabble --variant plum", "out", 0)]
#[ignore = "slow"]
#[case::verify("verify ../lab --course course.toml", "", 0)]
#[ignore = "slow"]
#[case::no_crate("handout out --assignment ../class", "", 1)]
fn it_says_and_writes_the_same(#[case] line: &str, #[case] output: &str, #[case] status: i32) {
    let dir = course();
    let run = |flag: &str| {
        if line.starts_with("demo") {
            dir.write("run/out/course.toml", "format = 1\nsecret = 'a-secret-for-tests'");
        }
        let (said, out) = (said(&dir, &format!("{line}{flag}")), dir.path("run/out"));
        let mut files = if output.is_empty() { Vec::new() } else { dir.tree("run/out") };
        for (name, bytes) in &files {
            let text = String::from_utf8_lossy(bytes);
            assert!(!text.contains("/var/cache/grader") && !text.contains("/opt/grader"), "{name}");
            let owner = |path: &std::path::Path| path.metadata().unwrap().uid();
            assert_eq!(owner(&out.join(name)), owner(&dir.path("run")));
        }
        // The store has the time of the run, and a key of its own.
        files.retain(|(name, _)| !name.starts_with("store/"));
        let _ = std::fs::remove_dir_all(out);
        (said, files)
    };
    let (here, inside) = (run(""), run(" --container"));
    assert_eq!(here.0.0, Some(status), "{:?}", here.0);
    assert_eq!(here.0, inside.0);
    assert_eq!(here.1.len(), inside.1.len());
    for (one, other) in here.1.iter().zip(&inside.1) {
        assert!(one == other, "{} differs", one.0);
    }
}

#[test]
#[ignore = "slow"]
fn the_other_commands_work_through_it() {
    let dir = course();
    let succeeds = |line: &str| {
        let (status, printed, errors) = said(&dir, line);
        assert_eq!(status, Some(0), "{line}: {errors}");
        printed
    };
    assert!(succeeds("doctor --container").contains("private loopback network"));
    succeeds("grade ../class --out out --container");
    assert!(succeeds("grade ../class --out out --container").contains("(0 run now)"));
    succeeds("appeal out late");
    assert!(succeeds("recheck out out/appeals/late.html --container").contains("same result"));
    succeeds("gradescope auto.zip --container");
    let zip = std::fs::File::open(dir.path("run/auto.zip")).unwrap();
    assert_eq!(zip.metadata().unwrap().permissions().mode() & 0o077, 0);
    assert!(zip::ZipArchive::new(zip).unwrap().by_name("course.toml").is_ok());

    succeeds("new io --from io");
    let expected = dir.read("run/io/tests/public/largest.out");
    std::fs::remove_file(dir.path("run/io/tests/public/largest.out")).unwrap();
    succeeds("verify io --refresh --no-mutants --container");
    assert_eq!(dir.read("run/io/tests/public/largest.out"), expected);
}

#[rstest]
#[case::here("", libc::SIGINT, Some(130))]
#[ignore = "slow"]
#[case::ctrl_c(" --container", libc::SIGINT, Some(130))]
#[ignore = "slow"]
#[case::kill_9(" --container", libc::SIGKILL, None)]
fn a_run_names_the_test_that_it_waits_for_and_can_be_stopped_there(
    #[case] flag: &str,
    #[case] signal: i32,
    #[case] status: Option<i32>,
) {
    let dir = course();
    let nap = "std::thread::sleep(std::time::Duration::from_secs(90));\n    0";
    dir.write("class/sleepy/lib.rs", MODEL.replace("helper::TWO * number", nap));
    dir.edit("run/course.toml", "wall_seconds = 8", "wall_seconds = 80");
    let mut command = grader(&dir, &format!("grade ../class --out out --jobs 5{flag}"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let is_it = |line: &str| line.contains("4 of 5") && line.ends_with("sleepy: the test of_five");
    assert!(lines.any(|line| is_it(&line)));
    let children = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", child.id()));

    // SAFETY: `kill` takes no pointers, and the process is our own child.
    unsafe { libc::kill(child.id().cast_signed(), signal) };
    assert_eq!(child.wait().unwrap().code(), status);
    assert_eq!(lines.any(|line| line.starts_with("Interrupted.")), status.is_some());
    // The engine's own process lasts as long as its container.
    let is_alive =
        |id: &str| std::fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|it| !it.is_empty());
    let has_ended = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        !children.as_ref().unwrap().split_whitespace().any(is_alive)
    };
    assert!((0..300).any(has_ended));

    dir.write("class/sleepy/lib.rs", MODEL);
    assert!(said(&dir, &format!("grade ../class --out out{flag}")).1.contains("(1 run now)"));
}

#[rstest]
#[case::none_is_installed(None, "Install Podman")]
#[case::it_is_not_running(Some("echo no daemon >&2; exit 1"), "docker: no daemon")]
#[case::the_image_cannot_be_built(
    Some("[ $1 = version ] || { echo no pull >&2; exit 1; }"),
    "no pull"
)]
#[case::it_does_not_start(Some("[ $1 != run ] || { echo no room >&2; exit 1; }"), "no room")]
fn trouble_with_the_engine_is_told(#[case] docker: Option<&str>, #[case] told: &str) {
    let dir = course();
    if let Some(script) = docker {
        dir.write("bin/docker", format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(dir.path("bin/docker"), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut grader = dir.grader();
    grader.env("PATH", dir.path("bin")).args(["grade", "class", "--out", "out", "--container"]);
    grader.assert().code(1).stderr(contains(told));
    assert!(!dir.path("out/results.json").exists());
}

#[test]
fn doctor_says_what_this_computer_can_do_and_the_remedy_for_the_rest() {
    use crate::computers::{self, Lacking::*};
    let dir = Workdir::bare();
    let all = contains("can use a private loopback").and(contains("This computer can mark."));
    dir.grader().arg("doctor").assert().success().stdout(all);
    let no_rust = dir.grader().arg("doctor").env("PATH", "").assert().code(1);
    no_rust.stdout(contains("https://rustup.rs").and(contains("Install Podman")));
    let no_network = computers::grader(&dir, &[Root, Namespaces]).arg("doctor").assert().success();
    no_network.stdout(contains("cannot use sockets").and(contains("Pass --container")));
    let nothing = computers::grader(&dir, &[Root, Namespaces, Landlock]).arg("doctor").assert();
    nothing.code(1).stdout(contains("There is no sandbox").and(contains("Pass --container")));
}

#[test]
fn bash_completes_the_commands_that_people_type() {
    let script = format!(
        "source <('{GRADER}' completions bash); COMP_WORDS=(grader a); COMP_CWORD=1; \
         _grader grader a grader; echo ${{COMPREPLY[@]}}"
    );
    assert_cmd::Command::new("bash").args(["-c", &script]).assert().success().stdout("appeal\n");
}
