//! The commands that run no student's code. These tests pass on Linux, macOS and Windows.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::str::contains;
use rstest::{fixture, rstest};
use tempfile::TempDir;

fn grader(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grader"));
    command
        .args(line.split(' '))
        .current_dir(folder)
        .env("SCRABBLE_GRADER_CACHE", folder.join("cache"));
    command
}

/// With no Rust, and no container.
fn as_a_marker(folder: &TempDir, line: &str) -> Assert {
    grader(folder.path(), line).env("PATH", "").assert()
}

/// A marker's copy, called `out`, of a folder that was marked on Linux.
#[fixture]
fn marks() -> TempDir {
    let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release-20cf5ea");
    let folder = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new(from.join("out")).into_iter().map(Result::unwrap) {
        let to = folder.path().join(entry.path().strip_prefix(&from).unwrap());
        match entry.file_type().is_dir() {
            true => std::fs::create_dir(to).unwrap(),
            false => drop(std::fs::copy(entry.path(), to).unwrap()),
        }
    }
    folder
}

#[rstest]
#[case("history out", "elm")]
#[case("appeal out elm", "elm.html")]
#[case("pair out ash elm", "ash+elm.html")]
#[case("sample out", "Sample 1")]
#[case("sent out", "give their number")]
#[case("init week2", "course.toml")]
fn a_marker_needs_nothing_else(marks: TempDir, #[case] line: &str, #[case] said: &str) {
    as_a_marker(&marks, line).success().stdout(contains(said));
}

#[rstest]
fn a_merged_decision_reaches_the_review_and_the_gradebook(marks: TempDir) {
    let decision =
        "format = 1\r\n[[override]]\r\nstudent = 'yew'\r\ntotal = 1.75\r\nreason = 'Agreed.'\r\n";
    std::fs::write(marks.path().join("ann.toml"), decision).unwrap();
    as_a_marker(&marks, "merge out ann.toml").success().stdout(contains("1 new decision"));
    assert!(std::fs::read_to_string(marks.path().join("out/grades.csv")).unwrap().contains("1.75"));

    let mut command = grader(marks.path(), "review out --no-browser --port 0");
    let mut server = command.env("PATH", "").stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let (host, key) = line.trim_start_matches("Open http://").split_once("/#key=").unwrap();
    let (mut stream, mut reply) = (TcpStream::connect(host).unwrap(), String::new());
    let headers = format!("Host: {host}\r\nAuthorization: Bearer {key}\r\nConnection: close");
    write!(stream, "GET /api/class HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    stream.read_to_string(&mut reply).unwrap();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(reply.starts_with("HTTP/1.1 200") && reply.contains("1.75"), "{reply}");
}

#[rstest]
fn an_assignment_is_written_and_named_in_a_form_that_any_system_reads(
    #[values("basic", "io", "scrabble")] kind: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    grader(folder.path(), &format!("new term/lab --from {kind}")).assert().success();
    as_a_marker(&folder, "init week1 --assignment term/lab").success();
    let read = |path: &str| std::fs::read_to_string(folder.path().join(path)).unwrap();
    assert!(read("week1/course.toml").contains("assignment = \"../term/lab\""));
    assert!(read("term/lab/Cargo.toml").contains("[package]"));
    assert!(folder.path().join("term/lab/src").is_dir());
}
