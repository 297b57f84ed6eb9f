//! Runs the checks and prints `Test N Passed` or `Test N Failed` for each.

use std::io::{self, Write};
use std::panic;
use std::sync::Mutex;

/// `Ok` for a pass; otherwise what went wrong.
pub type Verdict = Result<(), String>;

/// The function that a check is about, and the check itself.
pub type Check = (&'static str, fn() -> Verdict);

/// The message and the place of the latest panic.
static LAST_PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

pub fn run_in_order(checks: &[Check]) -> Vec<Verdict> {
    // A panic in one check is noted quietly, and the others still run.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        let payload = panic.payload();
        let message = match (
            payload.downcast_ref::<&str>(),
            payload.downcast_ref::<String>(),
        ) {
            (Some(text), _) => text.to_string(),
            (_, Some(text)) => text.clone(),
            _ => "no message".to_string(),
        };
        let place = panic.location().map(ToString::to_string);
        *LAST_PANIC.lock().unwrap() = (message, place.unwrap_or_default());
    }));

    show("");
    let mut verdicts = Vec::new();
    for (index, &(function, check)) in checks.iter().enumerate() {
        let verdict = panic::catch_unwind(check).unwrap_or_else(|_| Err(explain_panic(function)));
        match &verdict {
            Ok(()) => show(&format!("Test {} Passed", index + 1)),
            Err(problem) => show(&format!("Test {} Failed: {problem}", index + 1)),
        }
        verdicts.push(verdict);
    }
    show("");

    panic::set_hook(usual_hook);
    verdicts
}

/// Fails the running test, without a backtrace that would point into these files.
pub fn fail(problem: &str) -> ! {
    println!("{problem}");
    panic::resume_unwind(Box::new(problem.to_string()))
}

fn explain_panic(function: &str) -> String {
    let (message, place) = LAST_PANIC.lock().unwrap().clone();
    // This is how the message of `todo!("Tile::new")` begins.
    match message.strip_prefix("not yet implemented: ") {
        Some(unwritten) if unwritten == function => format!("write {function} ({place})"),
        Some(unwritten) => format!("write {unwritten} ({place}), which {function} needs here"),
        None => format!("the check of {function} panicked at {place}: {message}"),
    }
}

/// Cargo hides what `println!` prints in a passing test, but not this.
fn show(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}
