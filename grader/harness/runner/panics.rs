//! Watches for panics, and above all for those of stubs and of `todo!`, which a test could catch.

use std::any::Any;
use std::fs::File;
use std::io::Read;
use std::panic;
use std::path::Path;
use std::sync::Mutex;

use crate::channel::{self, Reply};

/// How the message of a stub's panic begins. The grader's `source/stub.rs` writes it.
const STUB: &str = "replaced by the grader: ";

/// How the message of `todo!` begins.
const TODO: &str = "not yet implemented";

/// The messages and places of the panics since a request began.
static PANICS: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());

/// Enough to hold the one that matters, however many a test catches.
const MOST_KEPT: usize = 1000;

pub fn watch() {
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| format!("{}:{}", place.file(), place.line()));
        note(message(panic.payload()), place.unwrap_or_default());
    }));
}

fn note(message: &str, place: String) {
    if let Some(function) = message.strip_prefix(STUB) {
        channel::send(&Reply::Stub(function.to_string()));
        std::process::exit(0);
    }
    let mut panics = PANICS.lock().unwrap();
    if panics.len() == MOST_KEPT && !is_unwritten(&panics[MOST_KEPT - 1].0) {
        panics.pop();
    }
    if panics.len() < MOST_KEPT {
        panics.push((message.to_string(), place));
    }
}

pub fn message(payload: &(dyn Any + Send)) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default()
}

/// The grader sets the variable where the starter's own bodies are `unimplemented!`.
fn is_unwritten(message: &str) -> bool {
    let is_unimplemented = || std::env::var_os("GRADER_UNIMPLEMENTED").is_some();
    message.starts_with(TODO) || (message.starts_with("not implemented") && is_unimplemented())
}

pub fn forget() {
    PANICS.lock().unwrap().clear();
}

/// The reply for a request that ended in a panic.
pub fn failure(payload: &(dyn Any + Send)) -> Reply {
    // The submission may have put a hook of its own in place of ours.
    let is_noted = PANICS.lock().unwrap().iter().any(|(text, _)| text == message(payload));
    if !is_noted {
        note(message(payload), String::new());
    }
    let is_passed_on =
        |text: &str| text.ends_with("Any { .. }") || text == "a scoped thread panicked";
    let panics = PANICS.lock().unwrap();
    let cause = panics.iter().rev().find(|(text, _)| !is_passed_on(text)).or(panics.last());
    let (message, place) = cause.cloned().unwrap_or_default();
    Reply::Panic { message, place }
}

/// The first `todo!` that was reached, whether or not its panic was caught.
pub fn unwritten() -> Option<Reply> {
    let panics = PANICS.lock().unwrap();
    let (message, place) = panics.iter().find(|(message, _)| is_unwritten(message)).cloned()?;
    Some(Reply::Panic { message, place })
}

/// Treats the stubs and `todo!`s that a test's programs reached as if the test had reached them.
/// `support/programs.rs` writes the file.
pub fn collect_from_programs(notes: &Path) {
    let mut bytes = Vec::new();
    let _ = File::open(notes).and_then(|file| file.take(1 << 20).read_to_end(&mut bytes));
    let _ = std::fs::remove_file(notes);
    for line in String::from_utf8_lossy(&bytes).lines() {
        let (place, message) = line.split_once('\t').unwrap_or_default();
        if message.starts_with(STUB) || is_unwritten(message) {
            note(message, place.to_string());
        }
    }
}
