//! What the grader puts into a copy of a solution, to learn what its tests rely on.

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

thread_local! {
    /// How many of the solution's functions this thread is in.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// How many functions that may read a file are running, and the file that is open while any is.
static READERS: Mutex<(usize, Option<File>)> = Mutex::new((0, None));

/// Lives as long as one call of a function of the solution.
pub struct Inside(());

pub fn inside() -> Inside {
    DEPTH.with(|depth| depth.set(depth.get() + 1));
    Inside(())
}

impl Drop for Inside {
    fn drop(&mut self) {
        // An `async fn` may end on another thread than it began on.
        DEPTH.with(|depth| depth.set(depth.get().saturating_sub(1)));
    }
}

/// Ends the test as a stub does. A program that a test has started goes on: it holds no answer.
pub fn stop(label: &str) {
    let program = std::env::args_os().next().unwrap_or_default();
    if Path::new(&program).parent().is_some_and(|folder| folder.ends_with("deps")) {
        panic!("replaced by the grader: {label}");
    }
}

/// The same, if the test has made this call, and not the solution.
pub fn stop_unless_inside(label: &str) {
    if DEPTH.with(Cell::get) == 0 {
        stop(label);
    }
}

/// Keeps open a file that the grader's `tally.rs` watches, which so learns who opens the others.
pub struct Reading(());

pub fn reading() -> Reading {
    let mut readers = READERS.lock().unwrap_or_else(PoisonError::into_inner);
    readers.0 += 1;
    #[cfg(target_os = "linux")]
    if readers.0 == 1 {
        let notes = crate::programs::file_of_notes();
        readers.1 = notes.and_then(|notes| File::open(notes.with_file_name(".grader-sign")).ok());
    }
    Reading(())
}

impl Drop for Reading {
    fn drop(&mut self) {
        let mut readers = READERS.lock().unwrap_or_else(PoisonError::into_inner);
        readers.0 -= 1;
        if readers.0 == 0 {
            readers.1 = None;
        }
    }
}
