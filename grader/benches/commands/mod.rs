//! Every command that staff call, on a small class and a large one of the `basic` assignment.
//! The container's rows need `SCRABBLE_GRADER_BASE_IMAGE`, and the report's row needs Chromium.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::{GRADER, copy, grader, run};

/// Edits of the model. Each student gets some of them, by the bits of their number.
const EDITS: [(&str, &str); 6] = [
    ("year.is_multiple_of(400)", "true"),
    ("let mut total = day;", "let mut total: u32 = 0;\n    total += day;"),
    ("earlier_month", "past"),
    ("4 | 6 | 9 | 11", "11 | 9 | 6 | 4"),
    ("1..month", "1..=month - 1"),
    ("day == 0 || ", ""),
];

pub fn run_all(folder: &Path) {
    grader(GRADER, folder, "new days");
    grader(GRADER, folder, "init --assignment days");
    let time = |what: &str, line: &str| show(what, grader(GRADER, folder, line).0);
    time("handout, with the model's build", "handout first-handout");
    time("handout", "handout handout");
    time("verify --no-mutants", "verify days --no-mutants");
    time("verify", "verify days");
    let sizes = std::env::var("SIZES").unwrap_or("30,1000".into());
    for size in sizes.split(',').map(|size| size.parse().expect("a number")) {
        println!("A class of {size}:");
        class(folder, size);
    }
}

fn class(folder: &Path, size: usize) {
    let model = fs::read_to_string(folder.join("days/src/lib.rs")).expect("the model");
    let write = |path: String, text: String| {
        fs::create_dir_all(folder.join(&path).parent().expect("a folder")).expect("a folder");
        fs::write(folder.join(path), text).expect("a file");
    };
    let hand_in = |student: usize, draft: usize| {
        let edits = EDITS.iter().enumerate().filter(|(bit, _)| (student * 37) >> bit & 1 == 1);
        let text = edits.fold(model.clone(), |text, (_, (old, new))| text.replace(old, new));
        let text = format!("{text}\nconst _DRAFT: [usize; 2] = [{student}, {draft}];\n");
        write(format!("class-{size}/s{student}/lib.rs"), text);
    };
    (0..size).for_each(|student| hand_in(student, 0));
    let time = |what: &str, line: &str| show(what, grader(GRADER, folder, line).0);
    let (out, whole) = (format!("out-{size}"), format!("grade class-{size}"));
    time("grade", &format!("{whole} --out {out}"));
    hand_in(1, 1);
    time("grade, one resubmission", &format!("{whole}/s1 --out {out}"));
    let decision = |student| {
        format!("[[override]]\nstudent = 's{student}'\ndeduct = 0.5\nreason = 'Of {size}.'\n")
    };
    let decisions: String = (0..size).step_by(3).map(decision).collect();
    write("ann.toml".into(), format!("format = 1\n{decisions}"));
    time("merge, for a third of the class", &format!("merge {out} ann.toml"));
    time("appeal", &format!("appeal {out} s3"));
    show("review, until the queue is served", review(folder, &out));
    match load(&folder.join(&out).join("report.html")).zip(load(Path::new("/dev/null"))) {
        Some((report, blank)) => show("report.html, less Chromium's start", report - blank),
        None => println!("  The report was not timed: there is no chromium."),
    }
    if std::env::var_os("SCRABBLE_GRADER_BASE_IMAGE").is_some() {
        grader(GRADER, folder, &format!("{whole}/s1 --out warm-{size} --container"));
        copy(&folder.join(&out), &folder.join(format!("inside-{size}")));
        time("grade --container, unchanged", &format!("{whole} --out inside-{size} --container"));
        hand_in(1, 2);
        time("the same, one resubmission", &format!("{whole}/s1 --out inside-{size} --container"));
        if size <= 100 {
            time("the same, the whole class", &format!("{whole} --out new-{size} --container"));
        }
    }
    fs::remove_file(folder.join("overrides.toml")).expect("the merged decisions");
}

fn review(folder: &Path, out: &str) -> f64 {
    let (started, mut command) = (Instant::now(), Command::new(GRADER));
    command.args(["review", out, "--no-browser"]).current_dir(folder).stdout(Stdio::piped());
    let mut server = command.spawn().expect("the grader");
    let mut lines = BufReader::new(server.stdout.take().expect("piped")).lines();
    let line = lines.next().expect("an address").expect("text");
    let (host, key) = line.trim_start_matches("Open http://").split_once("/#key=").expect("a key");
    let (mut stream, mut reply) = (TcpStream::connect(host).expect("the server"), Vec::new());
    let headers = format!("Host: {host}\r\nAuthorization: Bearer {key}\r\nConnection: close");
    write!(stream, "GET /api/class HTTP/1.1\r\n{headers}\r\n\r\n").expect("a request");
    stream.read_to_end(&mut reply).expect("a reply");
    let seconds = started.elapsed().as_secs_f64();
    assert!(reply.starts_with(b"HTTP/1.1 200"));
    server.kill().and_then(|()| server.wait()).expect("its end");
    seconds
}

/// The least of three times that Chromium takes to start and draw a page.
fn load(page: &Path) -> Option<f64> {
    Command::new("chromium").arg("--version").output().ok()?;
    let once = |_| {
        let profile = tempfile::tempdir().expect("a folder");
        let mut chromium = Command::new("chromium");
        chromium.args(["--headless", "--disable-gpu", "--disable-background-networking"]);
        // Chromium does not start as root with its sandbox on.
        chromium.args(
            std::env::var("HOME").is_ok_and(|home| home == "/root").then_some("--no-sandbox"),
        );
        chromium.arg(format!("--user-data-dir={}", profile.path().display()));
        chromium.arg(format!("--screenshot={}", profile.path().join("page.png").display()));
        let (seconds, _, succeeded) = run(chromium.arg(page));
        assert!(succeeded, "chromium failed");
        seconds
    };
    (0..3).map(once).min_by(f64::total_cmp)
}

fn show(what: &str, seconds: f64) {
    println!("  {what:<38}{seconds:8.2} s");
}
