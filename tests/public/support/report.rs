//! Runs the checks and prints `Test N Passed` or `Test N Failed` for each.

use std::io::{self, Write};
use std::panic;
use std::time::{Duration, Instant};

use super::guard::{self, Check, Verdict};
use crate::expected::SECONDS_FOR_A_CHECK;

pub fn run_in_order(checks: &[Check]) -> Vec<Verdict> {
    guard::run_if_asked(checks);

    show("");
    let mut verdicts = Vec::new();
    let mut slowest_pass = Duration::ZERO;
    for (index, &check) in checks.iter().enumerate() {
        // Slow code is not wrong, and one function may call another many times over. So the longer
        // an earlier check took to pass, the more time this one gets.
        let seconds = SECONDS_FOR_A_CHECK + (slowest_pass * 50).as_secs();
        let start = Instant::now();
        let verdict = guard::run(index + 1, check, seconds, show);
        match &verdict {
            Ok(()) => {
                slowest_pass = slowest_pass.max(start.elapsed());
                show(&format!("Test {} Passed", index + 1));
            }
            Err(problem) => show(&format!("Test {} Failed: {problem}", index + 1)),
        }
        verdicts.push(verdict);
    }
    show("");
    verdicts
}

/// Fails the running test, without a backtrace that would point into these files.
pub fn fail(problem: &str) -> ! {
    println!("{problem}");
    panic::resume_unwind(Box::new(problem.to_string()))
}

/// Cargo hides what `println!` prints in a passing test, but not this.
fn show(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}
