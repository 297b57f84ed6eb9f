//! How fast a class is marked, beside what a teaching assistant's script can do, in the same run
//! and on the same cores: the script runs as many `cargo test`s at once as the grader has jobs.
//!
//! `cargo bench -p scrabble-grader` takes about twenty minutes on two cores. Name `ordinary`,
//! `scrabble`, `weeks`, `commands` or `growth` after `--` to run one part. `RELEASED_GRADER=path` adds
//! another build as a peer. `GROWTH_FOLDER=path` keeps what `growth` has marked, for the next time.

mod commands;
mod recombined;
mod weeks;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const GRADER: &str = env!("CARGO_BIN_EXE_grader");
const WORD_LIST: &str = "CollinsScrabbleWords2019.txt";

/// The class that is timed against the script, and the one that shows how the grader scales.
const CLASS: usize = 60;
const LARGE_CLASS: usize = 500;
/// Marking ten times that many again should take at most 12 times the time and the memory.
const HUGE_CLASS: usize = 10 * LARGE_CLASS;

fn main() {
    let is_wanted = |name: &str| {
        let names: Vec<String> =
            std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
        names.is_empty() || names.iter().any(|wanted| wanted == name)
    };
    println!(
        "Seconds for each submission on {} cores, and how many times as fast the grader is:",
        cores()
    );
    let parts = [
        ("ordinary", ordinary_tests as fn(&Path)),
        ("scrabble", scrabble),
        ("weeks", weeks::run),
        ("commands", commands::run_all),
        ("growth", growth),
    ];
    for (_, part) in parts.iter().filter(|(name, _)| is_wanted(name)) {
        part(tempfile::tempdir().expect("a temporary folder").path());
    }
}

/// A plain crate with sixteen `#[test]`s and no file of the grader's.
fn ordinary_tests(folder: &Path) {
    grader(GRADER, folder, "handout handout");
    let (plain, top) = (folder.join("plain"), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    copy(&folder.join("handout/Cargo.toml"), &plain.join("Cargo.toml"));
    copy(&top.join("src"), &plain.join("src"));
    copy(&top.join("grader/benches/data/ordinary.rs"), &plain.join("tests/public.rs"));
    let words = fs::read_to_string(top.join(WORD_LIST)).expect("the word list");
    let start: Vec<&str> = words.lines().take(500).collect();
    fs::write(plain.join(WORD_LIST), start.join("\n")).expect("a file");
    write_class(folder, "first", 1);
    write_class(folder, "class", CLASS);
    // All of `src/` is theirs here, so they hand in the files that came written too.
    for student in fs::read_dir(folder.join("class")).expect("a folder").flatten() {
        for name in ["lib.rs", "dictionary.rs"] {
            copy(&plain.join("src").join(name), &student.path().join(name));
        }
    }
    // The one-time builds are not what is measured.
    grader(GRADER, folder, "grade first --assignment plain --out first-out");
    let each = grader(GRADER, folder, "grade class --assignment plain --out out").0 / CLASS as f64;
    report("Ordinary tests: the grader", each, None);
    report("  cargo test, warm", script(folder, &plain, &[]), Some(each));
    let arguments = ["--test", "public"];
    report("  cargo test --test public, warm", script(folder, &plain, &arguments), Some(each));
}

/// The built-in assignment, with its hidden tests, feedback, style and similarity.
fn scrabble(folder: &Path) {
    write_class(folder, "class", CLASS);
    fs::write(folder.join("course.toml"), "format = 1\nsecret = 'benchmark'").expect("a file");
    grader(GRADER, folder, "handout handout");
    // The one-time builds, of the known mistakes too, are not what is measured.
    grader(GRADER, folder, "grade class --out first-out");
    let each = grader(GRADER, folder, "grade class --out out").0 / CLASS as f64;
    report("Scrabble: the grader", each, None);
    if let Some(peer) = std::env::var_os("RELEASED_GRADER") {
        grader(&peer, folder, "demo");
        let seconds = grader(&peer, folder, "grade class --out peer-out").0;
        report("  the other build of the grader", seconds / CLASS as f64, Some(each));
    }
    let handout = folder.join("handout");
    report(
        "  cargo test --test public, warm",
        script(folder, &handout, &["--test", "public"]),
        Some(each),
    );
}

/// How marking an unchanged class again grows with its size, with a roster, times and a gradebook.
fn growth(folder: &Path) {
    let folder = &std::env::var_os("GROWTH_FOLDER").map_or(folder.into(), PathBuf::from);
    let write = |name: &str, text: &str| fs::write(folder.join(name), text).expect("a file");
    let again = |size: usize| {
        recombined::write(&folder.join(format!("class-{size}")), size);
        let late = "[late]\ndue = '2027-01-15 17:00'\ntime_zone = 'UTC'";
        write(
            "course.toml",
            &format!("format = 1\nsecret = 'benchmark'\nmarks.salvage = false\n{late}"),
        );
        let row =
            |at| format!("{at:04},Student {at},s{at}@example.edu,2027-01-15 {}:00,\n", 10 + at % 9);
        let rows: String = (0..size).map(row).collect();
        write("table.csv", &format!("ID number,Name,Email address,Submitted,Lab (Real)\n{rows}"));
        let tables = "--roster table.csv --times table.csv --gradebook table.csv";
        let arguments = format!("grade class-{size} --out out-{size} {tables}");
        grader(GRADER, folder, &arguments);
        let measure = |_| {
            let before = cpu_seconds_of_children();
            let (_, megabytes) = grader(GRADER, folder, &arguments);
            (cpu_seconds_of_children() - before, megabytes as f64)
        };
        let (seconds, megabytes) =
            (0..3).map(measure).min_by(|one, other| one.0.total_cmp(&other.0)).expect("three runs");
        println!(
            "{size} again, unchanged: {seconds:.2} s of CPU, {megabytes} MB, at the best of three."
        );
        (seconds, megabytes)
    };
    let (large, huge) = (again(LARGE_CLASS), again(HUGE_CLASS));
    let (time, memory) = (huge.0 / large.0, huge.1 / large.1);
    println!(
        "Ten times the class takes {time:.1} times the CPU, and {memory:.1} times the memory."
    );
}

/// The time that finished children have used, where Linux tells it, in its hundredths of a second.
fn cpu_seconds_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap_or_default();
    // After the program's name, `cutime` and `cstime` are the 14th and 15th fields.
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.skip(13).take(2).flat_map(str::parse::<f64>).sum::<f64>() / 100.0
}

/// Seconds for each submission of `class/`, under `cargo test` with these arguments.
fn script(folder: &Path, of_crate: &Path, arguments: &[&str]) -> f64 {
    on_each_core(folder, of_crate, CLASS, &|own, student| {
        copy(&folder.join(format!("class/{student:03}")), &own.join("src"));
        cargo(own, &[&["test", "--no-fail-fast"], arguments].concat());
    })
}

/// Seconds for each of so many students. Each core has a copy of the crate, already built once.
fn on_each_core(
    folder: &Path,
    of_crate: &Path,
    size: usize,
    mark: &(dyn Fn(&Path, usize) + Sync),
) -> f64 {
    let copies: Vec<PathBuf> =
        (0..cores()).map(|core| folder.join(format!("core-{core}"))).collect();
    for own in &copies {
        copy(of_crate, own);
        mark(own, size - 1);
        assert!(own.join("target").is_dir(), "cargo built nothing");
    }
    let started = Instant::now();
    std::thread::scope(|scope| {
        for (core, own) in copies.iter().enumerate() {
            scope.spawn(move || {
                (core..size).step_by(cores()).for_each(|student| mark(own, student))
            });
        }
    });
    started.elapsed().as_secs_f64() / size as f64
}

/// Whether it succeeds.
fn cargo(folder: &Path, arguments: &[&str]) -> bool {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments).env_remove("CARGO_TARGET_DIR").current_dir(folder);
    cargo.stdout(Stdio::null()).stderr(Stdio::null()).status().expect("cargo").success()
}

/// The 66 different solutions of the labelled class, over and over. A third of them are wrong.
fn write_class(folder: &Path, class: &str, size: usize) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/class");
    for student in 0..size {
        let sample = samples.join(format!("s{:02}", student % 66 + 1));
        write_submission(&sample, &folder.join(format!("{class}/{student:03}")), student);
    }
}

/// Each file gets a constant of its own, so that no submission is cached.
fn write_submission(from: &Path, to: &Path, student: usize) {
    copy(from, to);
    for file in fs::read_dir(to).expect("a folder").flatten() {
        let text = fs::read_to_string(file.path()).expect("a source file");
        fs::write(file.path(), format!("{text}\nconst _STUDENT: usize = {student};\n"))
            .expect("a file");
    }
}

fn copy(from: &Path, to: &Path) {
    if let Ok(children) = fs::read_dir(from) {
        children.flatten().for_each(|child| copy(&child.path(), &to.join(child.file_name())));
    } else {
        fs::create_dir_all(to.parent().expect("a folder")).expect("a folder");
        fs::write(to, fs::read(from).expect("a file")).expect("a file");
    }
}

fn grader(program: impl AsRef<std::ffi::OsStr>, folder: &Path, arguments: &str) -> (f64, u64) {
    let (seconds, megabytes, succeeded) =
        run(Command::new(program).args(arguments.split(' ')).current_dir(folder));
    assert!(succeeded, "grader {arguments} failed");
    (seconds, megabytes)
}

/// Seconds, the process's own peak memory in MB where Linux tells it, and whether it succeeded.
fn run(command: &mut Command) -> (f64, u64, bool) {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("a program");
    let mut kilobytes = 0;
    loop {
        if let Some(status) = child.try_wait().expect("a child") {
            return (started.elapsed().as_secs_f64(), kilobytes >> 10, status.success());
        }
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        kilobytes = peak.unwrap_or(kilobytes);
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn report(what: &str, seconds: f64, the_graders: Option<f64>) {
    let ratio = the_graders.map(|own| format!("{:6.2}x", seconds / own)).unwrap_or_default();
    println!("{what:<36}{seconds:7.3} {ratio}");
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
