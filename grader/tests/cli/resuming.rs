//! The same marks every time, and nothing lost when a run is cut short.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use assert_cmd::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::{Desk, GRADER, Solution};

fn class() -> Desk {
    let desk = Desk::new();
    // Whether this one's words are in order depends on chance.
    let lucky = Solution::model().edit(
        "        words\n",
        "        if rand::random_ratio(1, 90) { words.reverse() }\n        words\n",
    );
    for (index, solution) in
        [Solution::model(), Solution::flawed(), lucky].iter().cycle().take(6).enumerate()
    {
        desk.submit(&format!("s{index}"), &solution.clone().plus(&format!("// {index}")));
    }
    desk
}

fn grader(desk: &Desk, out: &str, jobs: &str) -> Command {
    let mut command = Command::new(GRADER);
    command.current_dir(desk.path("")).args(["grade", "class", "--out", out, "--jobs", jobs]);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn wait_for_first_evidence(desk: &Desk, child: &mut Child) {
    let has_some = || {
        std::fs::read_dir(desk.path("out/evidence"))
            .into_iter()
            .flatten()
            .flatten()
            .any(|file| file.path().extension().is_some())
    };
    while !has_some() {
        assert!(child.try_wait().unwrap().is_none(), "the run ended too soon");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[rstest]
#[case::ctrl_c(libc::SIGINT)]
#[case::kill_9(libc::SIGKILL)]
fn a_stopped_run_goes_on_to_the_results_of_an_unbroken_one(#[case] signal: i32) {
    let desk = class();
    let before = desk.tree("class");
    let mut child = grader(&desk, "out", "1").spawn().unwrap();
    wait_for_first_evidence(&desk, &mut child);
    // SAFETY: `kill` takes no pointers, and the process is our own child.
    unsafe { libc::kill(child.id().cast_signed(), signal) };
    assert!(!child.wait().unwrap().success());
    assert!(!desk.path("out/results.json").exists());

    assert!(!desk.grade().printed.contains("(6 run now)"));
    grader(&desk, "unbroken", "8").assert().success();
    assert_eq!(desk.read("out/results.json"), desk.read("unbroken/results.json"));
    assert_eq!(desk.tree("class"), before);
}

#[test]
fn two_runs_on_one_folder_take_turns_and_only_changes_are_run_again() {
    let desk = class();
    let runs =
        [grader(&desk, "out", "2").spawn().unwrap(), grader(&desk, "out", "2").spawn().unwrap()];
    let mut printed = runs.map(|run| {
        String::from_utf8(
            run.wait_with_output().unwrap().assert().success().get_output().stdout.clone(),
        )
        .unwrap()
    });
    printed.sort_by_key(|text| text.contains("(6 run now)"));
    assert!(printed[0].contains("(0 run now)") && printed[1].contains("(6 run now)"));

    desk.submit("s1", &Solution::model());
    let results = desk.grade();
    assert!(results.printed.contains("(1 run now)"));
    assert_eq!(results.total("s1"), 20.0);

    desk.set("[marks]\ntests = [1, 1, 1, 1, 1, 1, 1, 1]");
    let results = desk.grade();
    assert!(results.printed.contains("(0 run now)"));
    assert_eq!(results.total("s1"), 11.0);
}

#[test]
fn damaged_evidence_is_gathered_again() {
    let desk = Desk::new();
    desk.submit("s", &Solution::flawed());
    desk.grade();
    let (name, bytes) = desk.tree("out/evidence").remove(0);
    desk.write(&format!("out/evidence/{name}"), &bytes[..bytes.len() / 2]);
    assert_eq!(desk.grade().total("s"), 18.25);
}

#[test]
fn a_failure_to_store_is_the_graders_error_and_never_a_zero() {
    let desk = Desk::new();
    desk.submit("s", &Solution::model());
    desk.write("out/evidence", "a file where the folder should be");
    desk.grader()
        .args(["grade", "class", "--out", "out"])
        .assert()
        .code(1)
        .stderr(contains("could not be marked"));
    let results = desk.results("out");
    assert!(results.of("s")["status"] == "grader-error" && results.of("s")["total"].is_null());

    std::fs::remove_file(desk.path("out/evidence")).unwrap();
    assert_eq!(desk.grade().total("s"), 20.0);
}

/// A limit on the size of files refuses writes just as a full disk does, and needs no privilege.
#[test]
fn with_no_room_to_write_the_old_results_stay_whole() {
    let desk = Desk::new();
    desk.submit("first", &Solution::flawed());
    desk.grade();
    let before = desk.read("out/results.json");
    desk.submit("second", &Solution::model());

    let mut cramped = grader(&desk, "out", "1");
    // SAFETY: these are bare system calls, given a pointer to a live `rlimit`.
    unsafe {
        cramped.pre_exec(|| {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: 1000, rlim_max: 1000 });
            Ok(())
        })
    };
    cramped.assert().code(1).stderr(contains("cannot write"));
    assert_eq!(desk.read("out/results.json"), before);
    assert_eq!(desk.grade().total("second"), 20.0);
}
