//! The same marks every time, and nothing lost when a run is cut short.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use assert_cmd::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::{CACHE, GRADER, Solution, Workdir};

fn class() -> Workdir {
    let dir = Workdir::light("");
    // Whether this one's words are in order depends on chance.
    let lucky = Solution::model().edit(
        "        words\n",
        "        if rand::random_ratio(1, 12) { words.reverse() }\n        words\n",
    );
    for (index, solution) in
        [Solution::model(), Solution::flawed(), lucky].iter().cycle().take(4).enumerate()
    {
        dir.submit(&format!("s{index}"), &solution.clone().plus(&format!("// {index}")));
    }
    dir
}

fn grader(dir: &Workdir, out: &str, jobs: &str) -> Command {
    let mut command = Command::new(GRADER);
    command.envs([CACHE]);
    command.current_dir(dir.path("")).args(["grade", "class", "--out", out, "--jobs", jobs]);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn wait_for_first_evidence(dir: &Workdir, child: &mut Child) {
    let has_some = || {
        std::fs::read_dir(dir.path("out/store/evidence"))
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
    let dir = class();
    let before = dir.tree("class");
    let mut child = grader(&dir, "out", "1").spawn().unwrap();
    wait_for_first_evidence(&dir, &mut child);
    // SAFETY: `kill` takes no pointers, and the process is our own child.
    unsafe { libc::kill(child.id().cast_signed(), signal) };
    assert!(!child.wait().unwrap().success());
    assert!(!dir.path("out/results.json").exists());

    assert!(!dir.grade().printed.contains("(4 run now)"));
    grader(&dir, "unbroken", "8").assert().success();
    assert_eq!(dir.read("out/results.json"), dir.read("unbroken/results.json"));
    assert_eq!(dir.tree("class"), before);
}

#[test]
fn two_runs_on_one_folder_take_turns_and_only_changes_are_run_again() {
    let dir = class();
    let runs =
        [grader(&dir, "out", "2").spawn().unwrap(), grader(&dir, "out", "2").spawn().unwrap()];
    let mut printed = runs.map(|run| {
        String::from_utf8(
            run.wait_with_output().unwrap().assert().success().get_output().stdout.clone(),
        )
        .unwrap()
    });
    printed.sort_by_key(|text| text.contains("(4 run now)"));
    assert!(printed[0].contains("(0 run now)") && printed[1].contains("(4 run now)"));

    dir.submit("s1", &Solution::model());
    let results = dir.grade();
    assert!(results.printed.contains("(1 run now)"));
    assert_eq!(results.total("s1"), 20.0);

    dir.set("[marks]\ntests = [1, 1, 1, 1, 1, 1, 1, 1]");
    let results = dir.grade();
    assert!(results.printed.contains("(0 run now)"));
    assert_eq!(results.total("s1"), 11.0);
}

#[test]
fn damaged_evidence_is_gathered_again() {
    let dir = Workdir::light("");
    dir.submit("s", &Solution::flawed());
    dir.grade();
    let (name, bytes) = dir.tree("out/store/evidence").remove(0);
    dir.write(&format!("out/store/evidence/{name}"), &bytes[..bytes.len() / 2]);
    assert_eq!(dir.grade().total("s"), 18.25);
}

#[test]
fn a_failure_to_store_is_the_graders_error_and_never_a_zero() {
    let dir = Workdir::light("");
    dir.submit("s", &Solution::model());
    dir.write("out/store/evidence", "a file where the folder should be");
    dir.grader()
        .args(["grade", "class", "--out", "out"])
        .assert()
        .code(1)
        .stderr(contains("could not be marked"));
    let results = dir.results("out");
    assert!(results.of("s")["status"] == "grader-error" && results.of("s")["total"].is_null());

    std::fs::remove_file(dir.path("out/store/evidence")).unwrap();
    assert_eq!(dir.grade().total("s"), 20.0);
}

/// A limit on the size of files refuses writes just as a full disk does, and needs no privilege.
#[test]
fn with_no_room_to_write_the_old_results_stay_whole() {
    let dir = Workdir::light("");
    dir.submit("first", &Solution::flawed());
    dir.grade();
    let before = dir.read("out/results.json");
    dir.submit("second", &Solution::model());

    let mut cramped = grader(&dir, "out", "1");
    // SAFETY: these are bare system calls, given a pointer to a live `rlimit`.
    unsafe {
        cramped.pre_exec(|| {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: 1000, rlim_max: 1000 });
            Ok(())
        })
    };
    cramped.assert().code(1).stderr(contains("cannot write"));
    assert_eq!(dir.read("out/results.json"), before);
    assert_eq!(dir.grade().total("second"), 20.0);
}
