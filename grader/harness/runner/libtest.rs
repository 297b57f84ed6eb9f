//! What `rustc --test` expects of the crate `test`: the types that each `#[test]` expands to, and
//! the function that `main` calls. So every test that `cargo test` would find is found, however
//! many macros made it. These names are rustc's, and Rust does not promise to keep them.

use std::path::{Path, PathBuf};
use std::process::Termination;
use std::thread;

use crate::channel::{self, Reply};
use crate::{panics, seeds};

pub use TestFn::{StaticBenchFn, StaticTestFn};
pub use TestName::StaticTestName;
pub use std::hint::black_box;

/// Four times what `cargo test` gives a test, so nothing that works there overflows here.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// Follows the message of a `todo!` that did not fail the test. The grader's `protocol.rs` reads it.
const CARGO_WOULD_PASS: &str = " [cargo would pass]";

pub struct TestDescAndFn {
    pub desc: TestDesc,
    pub testfn: TestFn,
}

pub struct TestDesc {
    pub name: TestName,
    pub ignore: bool,
    pub ignore_message: Option<&'static str>,
    pub source_file: &'static str,
    pub start_line: usize,
    pub start_col: usize,
    pub end_line: usize,
    pub end_col: usize,
    pub compile_fail: bool,
    pub no_run: bool,
    pub should_panic: ShouldPanic,
    pub test_type: TestType,
}

pub enum TestName {
    StaticTestName(&'static str),
}

#[derive(Clone, Copy)]
pub enum TestFn {
    StaticTestFn(fn() -> Result<(), String>),
    StaticBenchFn(fn(&mut Bencher) -> Result<(), String>),
}

/// Under `cargo test`, a `#[bench]` is a test that runs once.
pub struct Bencher {
    pub bytes: u64,
}

impl Bencher {
    pub fn iter<T>(&mut self, mut work: impl FnMut() -> T) {
        black_box(work());
    }
}

impl TestFn {
    fn call(self) -> Result<(), String> {
        match self {
            StaticTestFn(test) => test(),
            StaticBenchFn(bench) => bench(&mut Bencher { bytes: 0 }),
        }
    }
}

pub enum ShouldPanic {
    No,
    Yes,
    YesWithMessage(&'static str),
}

pub enum TestType {
    UnitTest,
    IntegrationTest,
    Unknown,
}

pub type ExitCode = ();

pub fn assert_test_result<T: Termination>(result: T) -> Result<(), String> {
    // An older Rust cannot compare these.
    if format!("{:?}", result.report()) == format!("{:?}", std::process::ExitCode::SUCCESS) {
        Ok(())
    } else {
        Err("the test returned an error".to_string())
    }
}

/// What later versions of Rust call [`test_main_static`].
pub fn test_main_env_args(tests: &[&TestDescAndFn]) -> ExitCode {
    test_main_static(tests);
}

/// A request is `list`, or the name, the file's name and the seed of a test, parted by tabs.
pub fn test_main_static(tests: &[&TestDescAndFn]) {
    if std::env::args_os().len() > 1 {
        return run_as_a_child(tests);
    }
    let requests = channel::open();
    panics::watch();
    let notes = PathBuf::from(std::env::var_os("GRADER_NOTES").unwrap_or_default());
    for request in requests.lines() {
        let (request, seed) = request.rsplit_once('\t').unwrap_or((request, ""));
        // The file tells the assignment's test from a student's own of the same name.
        let is_wanted = |test: &&&TestDescAndFn| {
            request.split_once('\t').map(|(name, file)| (name, file_name(file)))
                == Some((name(test), file_name(test.desc.source_file)))
        };
        channel::send(&match tests.iter().find(is_wanted) {
            Some(test) => run(test, seed, &notes),
            None if request == "list" => list(tests),
            None => Reply::Stub(String::new()),
        });
    }
}

/// A test may start its own program again with a test's name, as `rusty-fork` does. That run has no
/// channel, and reports to its parent as Rust's own harness would.
fn run_as_a_child(tests: &[&TestDescAndFn]) {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_exact = arguments.iter().any(|argument| argument == "--exact");
    let is_named = |test: &&&TestDescAndFn| {
        let mut names = arguments.iter().filter(|argument| !argument.starts_with('-'));
        names
            .any(|wanted| if is_exact { name(test) == wanted } else { name(test).contains(wanted) })
    };
    for test in tests.iter().filter(is_named) {
        let (function, thread) = (test.testfn, thread::Builder::new().name(name(test).to_string()));
        let ending =
            thread.stack_size(STACK_BYTES).spawn(move || function.call()).expect("a thread").join();
        let should_panic = !matches!(test.desc.should_panic, ShouldPanic::No);
        if if should_panic { ending.is_ok() } else { !matches!(ending, Ok(Ok(()))) } {
            std::process::exit(101);
        }
    }
}

/// The folders before it depend on where a student keeps the module.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

fn name(test: &TestDescAndFn) -> &'static str {
    let StaticTestName(name) = test.desc.name;
    name
}

fn list(tests: &[&TestDescAndFn]) -> Reply {
    let entry = |test: &&TestDescAndFn| {
        let names = [name(test), test.desc.source_file].into_iter().map(channel::quote);
        channel::list(names.chain([test.desc.ignore.to_string()]))
    };
    Reply::Value(channel::list(tests.iter().map(entry)))
}

fn run(test: &TestDescAndFn, seed: &str, notes: &Path) -> Reply {
    let function = test.testfn;
    seeds::start(seed);
    panics::forget();
    let thread = thread::Builder::new().name(name(test).to_string()).stack_size(STACK_BYTES);
    let ending = thread.spawn(move || function.call()).expect("a thread").join();
    if seeds::was_used() {
        channel::note_a_draw();
    }
    panics::collect_from_programs(notes);

    let reply = match (ending, &test.desc.should_panic) {
        (Ok(Ok(())), ShouldPanic::No) => Reply::Passed,
        (Ok(Ok(())), _) => Reply::Failed("the test should have panicked, but did not".to_string()),
        (Ok(Err(message)), _) => Reply::Failed(message),
        (Err(payload), expected) => {
            let failure = panics::failure(&*payload);
            match expected {
                ShouldPanic::Yes => Reply::Passed,
                ShouldPanic::YesWithMessage(text) if panics::message(&*payload).contains(text) => {
                    Reply::Passed
                }
                _ => failure,
            }
        }
    };
    match (panics::unwritten(), reply) {
        (Some(Reply::Panic { message, place }), Reply::Passed) => {
            Reply::Panic { message: message + CARGO_WOULD_PASS, place }
        }
        (unwritten, reply) => unwritten.unwrap_or(reply),
    }
}
