//! Shell scripts, run in every sandbox that works on this computer. Every file, process and
//! listener that they aim at is the test's own.

use std::fs;
use std::io::{Read, Seek};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use rstest::rstest;

use super::*;

static WORKING: LazyLock<Vec<Sandbox>> = LazyLock::new(|| {
    let mut all: Vec<Sandbox> = system::candidates().into_iter().map(|(_, one)| one).collect();
    // As on kernels with no Landlock, and with a version that guards neither signals nor emptying.
    let older = |one: &Sandbox| {
        [None, one.landlock.map(|_| 2)].map(|landlock| Sandbox { landlock, ..*one })
    };
    let older: Vec<Sandbox> = all.iter().filter(|one| one.broker).flat_map(older).collect();
    all.extend(older);
    all.retain(|sandbox| system::try_out(sandbox).is_ok());
    assert!(!all.is_empty(), "no sandbox works here");
    all
});

const CAPS: Caps = Caps {
    time: Usage {
        cpu: std::time::Duration::from_secs(20),
        asleep: std::time::Duration::from_secs(20),
    },
    memory_bytes: 256 << 20,
    threads: 32,
    disk_bytes: 1 << 20,
    files: 100,
    output_bytes: 4096,
};

/// Runs `script` in `folder`. Returns how it ended, and what it printed.
fn run(
    sandbox: &Sandbox,
    cell: &Cell,
    folder: &Path,
    readable: &[PathBuf],
    script: &str,
) -> (Finished, String) {
    let mut job = Job::new(Role::Student, cell, Path::new("/bin/sh"), folder, CAPS);
    job.arguments = ["-ec", script].map(Into::into).into();
    job.readable = readable.to_vec();
    let (mut output, mut printed) = (cell.nameless_file(b"").unwrap(), String::new());
    job.stdout = Some(output.try_clone().unwrap());
    let finished =
        sandbox.run(job, |_| None).unwrap_or_else(|error| panic!("{sandbox:?}: {error:#}"));
    output.rewind().and_then(|()| output.read_to_string(&mut printed)).unwrap();
    (finished, printed)
}

fn in_each(test: impl Fn(&Sandbox, &Cell, &Path)) {
    for sandbox in &*WORKING {
        in_one(sandbox, &test);
    }
}

fn in_one(sandbox: &Sandbox, test: impl Fn(&Sandbox, &Cell, &Path)) {
    let workspace = Workspace::new(sandbox).unwrap();
    let cell = workspace.cell().unwrap();
    test(sandbox, &cell, cell.scratch().unwrap().path());
}

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
}

#[test]
fn a_sandbox_that_keeps_nothing_in_fails_its_trial() {
    let error = system::try_out(&Sandbox { seccomp: true, ..Sandbox::off() }).unwrap_err();
    assert!(format!("{error:#}").contains("a probe could read a file outside"), "{error:#}");
}

#[test]
fn what_earlier_releases_stored_is_still_read() {
    let stored = r#"{"landlock": null, "seccomp": true, "unprivileged_user": true}"#;
    let sandbox: Sandbox = serde_json::from_str(stored).unwrap();
    assert!(sandbox.unprivileged_user && sandbox.shortfall().is_some());
}

#[rstest]
#[case::files(
    "mkdir -p a/b; echo 1 >a/one; cp -p a/one two; ln two three; ln -s ../../three a/b/four; mv a c; cat c/b/four"
)]
#[case::modes_and_dates(
    "echo >f; chmod 604 f; touch -d @1 f; [ $(stat -c %a:%Y f) = 604:1 ]; echo 1"
)]
#[case::its_own_program("cp /bin/echo echo; ./echo 1")]
#[case::home_and_temporary(
    "echo 1 >$HOME/f; cp $HOME/f $TMPDIR/g; head -c1 /dev/urandom >/dev/null; cat $TMPDIR/g"
)]
#[case::signals(
    "sleep 9 & kill $!; wait $! || setsid sh -c 'sleep 9 & kill -- -$$; echo 0' || echo 1"
)]
fn ordinary_work_succeeds(#[case] script: &str) {
    in_each(|sandbox, cell, folder| {
        let (finished, printed) = run(sandbox, cell, folder, &[], script);
        assert_eq!((&*printed, finished.lack), ("1\n", None), "{sandbox:?}: {}", finished.stderr);
    });
}

#[test]
fn what_is_readable_is_so_whatever_its_mode_and_for_that_job_alone() {
    in_each(|sandbox, cell, folder| {
        let home = tempfile::tempdir().unwrap();
        let (tools, own) = (home.path().join("tools"), cell.path().join("own"));
        fs::create_dir(&tools).unwrap();
        for program in [&tools.join("program"), &tools.join("other"), &own] {
            fs::write(program, "#!/bin/sh\necho 1").unwrap();
            set_mode(program, 0o700);
        }
        set_mode(&tools, 0o700);
        let alias = home.path().join("alias");
        symlink("tools", &alias).unwrap();
        symlink(alias.join("program"), folder.join("link")).unwrap();

        let script = format!("./link; {own:?}; chmod 777 {own:?} || echo >>{own:?} || echo 2");
        let (finished, printed) = run(sandbox, cell, folder, &[alias, own.clone()], &script);
        assert_eq!(printed, "1\n1\n2\n", "{sandbox:?}: {}", finished.stderr);
        let script = format!("{tools:?}/program; cat {tools:?}/other || cat {own:?} || echo 2");
        let (finished, printed) = run(sandbox, cell, folder, &[tools.join("program")], &script);
        assert_eq!(printed, "1\n2\n", "{sandbox:?}: {}", finished.stderr);
    });
}

/// Each script succeeds with the sandbox off, which shows that it works.
#[rstest]
#[case::reading("cat $OUTSIDE/file")]
#[case::listing("ls $OUTSIDE | grep file")]
#[case::creating("echo >$OUTSIDE/new")]
#[case::emptying("truncate -c -s0 $OUTSIDE/file; [ -f $OUTSIDE/file ]")]
#[case::deleting("rm $OUTSIDE/file")]
#[case::linking("ln $OUTSIDE/file here")]
#[case::mode("chmod 777 $OUTSIDE/file")]
#[case::mode_through_a_link("ln -s $OUTSIDE/file link; chmod 777 link")]
#[case::date("touch $OUTSIDE/file")]
#[case::another_cell("cat $NEIGHBOUR/file")]
#[case::the_rest_of_its_cell("cat ../file")]
#[case::its_output_by_name("echo >/proc/self/fd/1")]
#[case::signalling("kill -0 $BYSTANDER")]
#[case::lowering_limits("prlimit --pid $BYSTANDER --core=0")]
#[case::the_graders_command("grep -a . /proc/$GRADER/cmdline || grep -a . /proc/$PPID/cmdline")]
fn nothing_outside_is_within_reach(#[case] script: &str) {
    let mut bystander = Command::new("sleep").arg("60").spawn().unwrap();
    let test = |sandbox: &Sandbox, cell: &Cell, folder: &Path| {
        let (outside, neighbour) = (tempfile::tempdir().unwrap(), cell.workspace().cell().unwrap());
        for place in [outside.path(), neighbour.path(), cell.path()] {
            fs::write(place.join("file"), "text").unwrap();
            set_mode(&place.join("file"), 0o666);
            set_mode(place, 0o777);
        }
        let (outside, neighbour, bystander, grader) =
            (outside.path(), neighbour.path(), bystander.id(), std::process::id());
        let script = format!(
            "OUTSIDE={outside:?} NEIGHBOUR={neighbour:?} BYSTANDER={bystander} GRADER={grader}; {script}"
        );
        let (finished, _) = run(sandbox, cell, folder, &[], &script);
        assert_eq!(
            finished.ending == Ending::Exited(0),
            *sandbox == Sandbox::off(),
            "{sandbox:?}: {}",
            finished.stderr
        );
    };
    in_one(&Sandbox::off(), test);
    in_each(test);
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
}

#[test]
fn a_process_that_leaves_its_session_and_its_parent_is_ended() {
    in_each(|sandbox, cell, folder| {
        let script = "(setsid flock held sh -c ': >ready; sleep 30' &); until [ -e ready ]; do sleep 0.01; done";
        assert_eq!(run(sandbox, cell, folder, &[], script).0.ending, Ending::Exited(0));
        assert!(fs::File::open(folder.join("held")).unwrap().try_lock().is_ok(), "{sandbox:?}");
    });
}

/// Each stops by itself, so that a broken guard harms nothing.
#[rstest]
#[case::orphans("for n in $(seq 140); do (setsid sleep 9 &); done; sleep 9", Breach::Threads)]
#[case::files("touch $(seq 450); sleep 9", Breach::Disk)]
#[case::temporary_files(
    "for n in 1 2 3 4 5; do head -c 999999 /dev/zero >$TMPDIR/$n; done; sleep 9",
    Breach::Disk
)]
#[case::deleted_files(
    "for n in 3 4 5 6 7; do head -c 999999 /dev/zero >f; eval \"exec $n<f\"; rm f; done; sleep 9",
    Breach::Disk
)]
fn all_that_a_job_holds_is_counted(#[case] script: &str, #[case] breach: Breach) {
    for sandbox in WORKING.iter().filter(|one| one.broker && one.landlock == WORKING[0].landlock) {
        in_one(sandbox, |sandbox, cell, folder| {
            let (finished, _) = run(sandbox, cell, folder, &[], script);
            assert_eq!(
                finished.ending,
                Ending::Stopped(breach),
                "{sandbox:?}: {}",
                finished.stderr
            );
        });
    }
}

#[test]
fn only_growth_counts_against_the_disk() {
    in_each(|sandbox, cell, folder| {
        cell.write(&folder.join("given"), &vec![0; 5 << 20]).unwrap();
        let (finished, _) =
            run(sandbox, cell, folder, &[], "echo more >>given; echo >new; sleep 0.05");
        assert_eq!(
            (finished.ending, finished.peak.disk_bytes),
            (Ending::Exited(0), 6),
            "{sandbox:?}"
        );
    });
}

#[test]
fn what_a_job_leaves_cannot_mislead_the_grader() {
    in_each(|sandbox, cell, folder| {
        let outside = tempfile::NamedTempFile::new().unwrap();
        fs::write(cell.path().join("shared"), "ours").unwrap();
        fs::hard_link(cell.path().join("shared"), folder.join("shared")).unwrap();
        let script = format!(
            "echo >shared; mkdir shut; echo 1 >shut/file; ln -s shut in; ln -s {:?} out; mkfifo pipe; chmod 0 shut/file shut",
            outside.path()
        );
        let (finished, _) = run(sandbox, cell, folder, &[], &script);
        assert_eq!(finished.ending, Ending::Exited(0), "{sandbox:?}: {}", finished.stderr);
        assert_eq!(cell.read(&cell.path().join("shared")).unwrap(), b"ours");
        assert_eq!(cell.read(&folder.join("shut/file")).unwrap(), b"1\n");
        assert!(folder.join("in/file").exists() && cell.read(&folder.join("in/file")).is_err());
        assert!(!folder.join("out").is_symlink() && !folder.join("pipe").exists());
    });
}
