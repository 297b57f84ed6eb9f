//! Each greedy submission stops by itself, so that a broken guard harms nothing. It fails under
//! a low limit and passes under a high one, which shows that the limit is what stopped it.

use rstest::rstest;

use crate::support::{Solution, Workdir};

/// Runs `code` once in a process, and only in test 1.
fn greedy(code: &str) -> Solution {
    Solution::model().before("Tile::with_letter", &format!("if letter == '?' {{ {code} }}"))
}

#[rstest]
#[case::cpu(
    "let mut sum = 0u64; for step in 0..3_000_000_000u64 { sum = std::hint::black_box(sum ^ step); if step % 4096 == 0 && used() > 1.5 { break } }",
    "cpu_seconds = 1",
    "cpu_seconds = 15",
    "too slow. It does finish"
)]
#[case::wall(
    "std::thread::sleep(std::time::Duration::from_secs(3));",
    "wall_seconds = 1",
    "wall_seconds = 30",
    "asleep"
)]
#[case::whole_test(
    "std::thread::sleep(std::time::Duration::from_secs(3));",
    "test_seconds = 1",
    "test_seconds = 30",
    "time for the test ran out"
)]
#[case::memory(
    "let held = std::hint::black_box(vec![1u8; 200 << 20]); pause(); drop(held);",
    "memory_mb = 64",
    "memory_mb = 400",
    "64 MB of memory"
)]
#[case::threads(
    "std::thread::scope(|scope| for _ in 0..40 { scope.spawn(pause); });",
    "threads = 8",
    "threads = 64",
    "8 threads"
)]
#[case::one_file(
    "std::fs::write(\"big\", vec![0; 3 << 20]).unwrap();",
    "disk_mb = 1",
    "disk_mb = 8",
    "wrote more than 1 MB"
)]
#[case::many_files(
    "for name in 0..6 { std::fs::write(name.to_string(), vec![0; 1 << 19]).unwrap(); } pause();",
    "disk_mb = 1",
    "disk_mb = 8",
    "wrote more than 1 MB"
)]
fn a_limit_stops_a_program(
    #[case] code: &str,
    #[case] low: &str,
    #[case] high: &str,
    #[case] reason: &str,
) {
    let helpers = "fn pause() { std::thread::sleep(std::time::Duration::from_millis(1000)) }\n\
                   fn used() -> f64 { unsafe extern \"C\" { fn clock() -> i64; } unsafe { clock() as f64 / 1e6 } }\n";
    let mut solution = greedy(code);
    solution.tile += helpers;
    let dir = Workdir::with(&format!("[limits]\n{low}"));
    dir.submit("s", &solution);
    let results = dir.grade();
    assert!(
        results.failed("s").starts_with('1') && results.feedback("s", 1).contains(reason),
        "{}",
        results.feedback("s", 1)
    );
    let flags = results.each("s", "review", "message");
    assert!(
        flags.iter().any(|flag| flag.starts_with("A limit cost it test") && flag.contains(low)),
        "{flags:?}"
    );
    dir.set(&format!("[limits]\n{high}"));
    assert_eq!(dir.grade().failed("s"), "");
}

#[test]
fn a_flood_of_output_costs_nothing_and_is_not_kept() {
    let dir = Workdir::new();
    dir.submit("s", &greedy("let line = \"é\".repeat(1 << 19); for _ in 0..50 { print!(\"{line}\"); eprint!(\"{line}\"); }"));
    assert_eq!(dir.grade().failed("s"), "");
    assert!(dir.tree("out").iter().all(|(_, bytes)| bytes.len() < 200_000));
}

#[rstest]
#[case::time(
    "const _: u64 = { let mut step = 0u64; while step < 300_000_000 { step += 1; } step };",
    "compile_seconds = 3",
    "within 3 seconds"
)]
#[case::memory(
    "const _: usize = { let big = [7u8; 700 << 20]; let mut step = 0; while step < 3_000_000 { step += 1; } big.len() };",
    "compile_memory_mb = 400",
    "400 MB"
)]
fn a_limit_stops_the_compiler(#[case] item: &str, #[case] limit: &str, #[case] reason: &str) {
    let dir = Workdir::with(&format!("[limits]\n{limit}"));
    dir.submit("s", &Solution::model().plus(item));
    dir.submit("right", &Solution::model());
    let results = dir.grade();
    assert_eq!(results.of("s")["status"], "not-compiled");
    assert!(results.each("s", "compile_errors", "text")[0].contains(reason));
    assert_eq!(results.concerns("s"), ["not-compiled", "near-time-out"]);
    assert_eq!(results.total("right"), 20.0);
}

#[test]
fn source_nested_too_deeply_for_a_parser_costs_that_student_alone() {
    let dir = Workdir::new();
    let nested = format!("const DEEP: u32 = {}1{};", "(".repeat(200_000), ")".repeat(200_000));
    dir.submit("deep", &Solution::model().plus(&nested));
    dir.submit("right", &Solution::model());
    let results = dir.grade();
    assert_eq!(results.of("deep")["status"], "not-compiled");
    assert_eq!(results.total("right"), 20.0);
}
