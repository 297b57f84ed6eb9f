//! Each greedy submission stops by itself, so that a broken guard harms nothing. It fails under
//! a low limit and passes under a high one, which shows that the limit is what stopped it.

use rstest::rstest;

use crate::support::{Solution, Workdir, container};

const HELPERS: &str = "fn pause() { std::thread::sleep(std::time::Duration::from_millis(700)) }
    fn used() -> f64 { extern \"C\" { fn clock() -> i64; } unsafe { clock() as f64 / 1e6 } }";

fn doing(code: &str) -> String {
    format!("pub fn work() -> bool {{ {code} true }}\n{HELPERS}")
}

/// An assignment of one test, which the student `right` passes by doing as the `model` does.
fn workdir(limits: &str, model: &str) -> Workdir {
    let dir = Workdir::with(&format!("[limits]\n{limits}"));
    let test = "#[test]\nfn works() { assert!(sample::work()); }";
    dir.assign("edition = '2021'", &[("src/lib.rs", &doing(model)), ("tests/all.rs", test)]);
    dir.write("class/right/src/lib.rs", doing(model));
    dir
}

#[rstest]
#[case::here("")]
#[ignore = "slow"]
#[case::through_podman("--container")]
fn each_limit_stops_a_program(#[case] flag: &str) {
    let students = [
        ("cpu", "while used() < 1.3 {}", "cpu_seconds = 1", "too slow. It does finish"),
        ("wall", "pause(); pause(); pause(); pause();", "wall_seconds = 2", "asleep"),
        (
            "memory",
            "let held = std::hint::black_box(vec![1u8; 200 << 20]); pause(); drop(held);",
            "memory_mb = 64",
            "64 MB of memory",
        ),
        (
            "threads",
            "std::thread::scope(|scope| for _ in 0..40 { scope.spawn(pause); });",
            "threads = 8",
            "8 threads",
        ),
        (
            "one_file",
            "std::fs::write(\"big\", vec![0; 3 << 20]).unwrap();",
            "disk_mb = 1",
            "wrote more than 1 MB",
        ),
        (
            "some_files",
            "for name in 0..6 { std::fs::write(name.to_string(), vec![0; 1 << 19]).unwrap(); } pause();",
            "disk_mb = 1",
            "wrote more than 1 MB",
        ),
        (
            "many_files",
            "for name in 0..300 { std::fs::write(name.to_string(), \"\").unwrap(); } pause();",
            "files = 100",
            "100 files",
        ),
    ];
    let low: std::collections::BTreeSet<&str> = students.iter().map(|student| student.2).collect();
    let dir = workdir(&Vec::from_iter(low).join("\n"), "");
    students
        .iter()
        .for_each(|(id, code, ..)| dir.write(&format!("class/{id}/src/lib.rs"), doing(code)));
    let grade = || {
        let command = format!("grade class --assignment assignment --out out {flag}");
        let mut grader = dir.grader();
        grader
            .envs(container::variables_for(flag))
            .args(command.split_whitespace())
            .assert()
            .success();
        dir.results("out")
    };
    let results = grade();
    for (id, _, limit, reason) in students {
        assert!(results.feedback(id, 1).contains(reason), "{id}: {}", results.feedback(id, 1));
        let flags = results.each(id, "review", "message");
        let names_it =
            |flag: &&str| flag.starts_with("A limit cost it test") && flag.contains(limit);
        assert!(flags.iter().any(names_it), "{flags:?}");
        // Code that sleeps past its limit seems stuck. The others may be right.
        assert_eq!(results.of(id)["provisional"], id != "wall", "{id}: {flags:?}");
    }
    dir.set("");
    let results = grade();
    students.iter().for_each(|(id, ..)| assert_eq!(results.failed(id), "", "{id}"));
}

#[test]
fn the_time_for_a_whole_test_stops_its_comparisons() {
    let dir = Workdir::light("[limits]\ntest_seconds = 1");
    let sleeps = "static ONCE: std::sync::Once = std::sync::Once::new();
        if letter == 'q' { ONCE.call_once(|| { std::thread::sleep(std::time::Duration::from_secs(2)) }) }";
    dir.submit("s", &Solution::model().before("Tile::with_letter", sleeps));
    let results = dir.grade();
    assert!(
        results.feedback("s", 1).contains("time for the test ran out"),
        "{:#}",
        results.of("s")
    );
    let flags = results.each("s", "review", "message");
    assert!(flags.iter().any(|flag| flag.contains("test_seconds = 1")), "{flags:?}");
    dir.set("");
    assert_eq!(dir.grade().failed("s"), "");
}

#[rstest]
#[case::held_for_long(
    "let held = std::hint::black_box(vec![1u8; 100 << 20]);
     for name in 0..300 { std::fs::write(name.to_string(), \"\").unwrap(); }
     std::thread::scope(|scope| for _ in 0..40 { scope.spawn(pause); });
     drop(held);"
)]
#[case::too_brief_to_measure(
    "std::fs::File::create(\"big\").unwrap().set_len(7 << 20).unwrap(); std::fs::remove_file(\"big\").unwrap();"
)]
#[case::running_cargo(
    "assert!(std::process::Command::new(\"cargo\").arg(\"build\").status().unwrap().success());"
)]
fn a_submission_may_use_what_the_model_does(#[case] model: &str) {
    let dir = workdir("memory_mb = 32\nthreads = 4\ndisk_mb = 1\nfiles = 10", model);
    assert_eq!(dir.grade_assignment().failed("right"), "");
}

#[test]
fn a_flood_of_output_costs_nothing_and_is_not_kept() {
    let dir = workdir("", "");
    let flood = "let line = \"é\".repeat(1 << 19); for _ in 0..50 { print!(\"{line}\"); eprint!(\"{line}\"); }";
    dir.write("class/s/src/lib.rs", doing(flood));
    assert_eq!(dir.grade_assignment().failed("s"), "");
    assert!(dir.tree("out").iter().all(|(_, bytes)| bytes.len() < 200_000));
}

#[rstest]
#[case::time(
    "#[allow(long_running_const_eval)] const _: u64 = { let mut step = 0u64; while step < 300_000_000 { step += 1; } step };",
    "compile_seconds = 2",
    "within 2 seconds"
)]
#[case::memory(
    "#[allow(long_running_const_eval)] const _: usize = { let big = [7u8; 700 << 20]; let mut step = 0; while step < 3_000_000 { step += 1; } big.len() };",
    "compile_memory_mb = 400",
    "400 MB"
)]
fn a_limit_stops_the_compiler(#[case] item: &str, #[case] limit: &str, #[case] reason: &str) {
    let dir = workdir(limit, "");
    dir.write("class/s/src/lib.rs", doing("") + item);
    let results = dir.grade_assignment();
    assert_eq!(results.of("s")["status"], "not-compiled");
    assert!(results.each("s", "compile_errors", "text")[0].contains(reason));
    assert_eq!(results.concerns("s"), ["not-compiled", "near-time-out"]);
    assert_eq!(results.failed("right"), "");
}

#[test]
fn source_nested_too_deeply_for_a_parser_costs_that_student_alone() {
    let dir = Workdir::light("");
    let nested = format!("const DEEP: u32 = {}1{};", "(".repeat(200_000), ")".repeat(200_000));
    dir.submit("deep", &Solution::model().plus(&nested));
    dir.submit("right", &Solution::model());
    let results = dir.grade();
    assert_eq!(results.of("deep")["status"], "not-compiled");
    assert_eq!(results.total("right"), 20.0);
}
