//! How fast a class is marked, beside what a teaching assistant's script can do, in the same run.
//!
//! `cargo bench -p scrabble-grader` takes about eight minutes on two cores.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const GRADER: &str = env!("CARGO_BIN_EXE_grader");
const FILES: [&str; 2] = ["tile.rs", "scrabble.rs"];

fn main() {
    let desk = tempfile::tempdir().expect("a temporary folder");
    let desk = desk.path();
    let grader = |arguments: &[&str]| run(Command::new(GRADER).args(arguments).current_dir(desk));
    grader(&["init"]);
    grader(&["handout", "handout"]);
    // The one-time build is not what is measured.
    grader(&["demo"]);
    for size in [50, 500] {
        write_class(&desk.join(format!("class-{size}")), size);
    }

    let cargo_test = |student: usize, arguments: &[&str]| {
        for file in FILES {
            let text =
                fs::read(desk.join(format!("class-50/{student:03}/{file}"))).expect("a submission");
            fs::write(desk.join("handout/src").join(file), text).expect("the handout");
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["test", "--offline"]).args(arguments).env_remove("CARGO_TARGET_DIR");
        run(cargo.current_dir(desk.join("handout"))).0
    };
    let fresh = mean((0..3).map(|student| {
        let _ = fs::remove_dir_all(desk.join("handout/target"));
        cargo_test(student, &[])
    }));
    let warm = mean((0..50).map(|student| cargo_test(student, &[])));
    let checks_alone = mean((0..50).map(|student| cargo_test(student, &["--test", "public"])));

    let (fifty, _) = grader(&["grade", "class-50", "--out", "out-50"]);
    let (all, memory) = grader(&["grade", "class-500", "--out", "out-500"]);
    let (again, _) = grader(&["grade", "class-500", "--out", "out-500"]);
    assert!(desk.join("out-500/results.json").exists(), "the grader failed");
    // Earlier terms are compared but not run, so this is 1,000 submissions' similarity.
    write_class(&desk.join("earlier"), 500);
    let (thousand, thousand_memory) =
        grader(&["grade", "class-500", "--out", "out-500", "--earlier", "earlier"]);

    let each = all / 500.0;
    println!("Seconds for each submission, and how many times as fast the grader is:");
    println!("  grader, class of 500                   {each:7.3}");
    println!("  grader, class of 50                    {:7.3}", fifty / 50.0);
    println!(
        "  cargo test --test public, deps built   {checks_alone:7.3} {:6.1}x",
        checks_alone / each
    );
    println!("  cargo test, deps built                 {warm:7.3} {:6.1}x", warm / each);
    println!("  cargo test, fresh folder               {fresh:7.3} {:6.1}x", fresh / each);
    println!("500 in {all:.1} s, with the grader's own memory at most {memory} MB.");
    println!("500 again, unchanged: {again:.2} s, {:.1}% of the first run.", 100.0 * again / all);
    println!("The same with 1,000 compared for similarity: {thousand:.2} s, {thousand_memory} MB.");
}

/// The labelled class over and over, each copy with a function of its own so that none is cached.
fn write_class(folder: &Path, size: usize) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/class");
    for student in 0..size {
        let (from, to) = (
            samples.join(format!("s{:02}", student % 66 + 1)),
            folder.join(format!("{student:03}")),
        );
        fs::create_dir_all(&to).expect("a folder");
        for file in FILES {
            let text = fs::read_to_string(from.join(file)).expect("a sample");
            fs::write(to.join(file), format!("{text}\nconst _STUDENT: usize = {student};\n"))
                .expect("a file");
        }
    }
}

/// Seconds, and the process's own peak memory in MB where Linux tells it.
fn run(command: &mut Command) -> (f64, u64) {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("a program");
    let mut kilobytes = 0;
    while child.try_wait().expect("a child").is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        kilobytes = peak.unwrap_or(kilobytes);
        std::thread::sleep(Duration::from_millis(5));
    }
    (started.elapsed().as_secs_f64(), kilobytes >> 10)
}

fn mean(seconds: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = seconds.len() as f64;
    seconds.sum::<f64>() / count
}
