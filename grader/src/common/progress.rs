//! What the grader is busy with, as one line for someone who is waiting.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

/// A step on another thread is named once it has taken so long.
const WORTH_NAMING: Duration = Duration::from_secs(1);

/// In the order that they began.
static ENTRIES: Mutex<Vec<Entry>> = Mutex::new(Vec::new());

struct Entry {
    id: u64,
    thread: ThreadId,
    text: String,
    since: Instant,
    /// How many items are done, and how many there are.
    count: Option<(u32, u32)>,
}

/// Something that is being done until this is dropped. A thread's later steps are parts of it.
pub struct Step(u64);

pub fn step(text: impl Into<String>) -> Step {
    begin(text.into(), None)
}

/// A step that goes through so many items.
pub fn counted(text: &str, total: usize) -> Step {
    begin(text.into(), Some((0, total as u32)))
}

fn begin(text: String, count: Option<(u32, u32)>) -> Step {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    let (id, thread) = (NEXT.fetch_add(1, Ordering::Relaxed), thread::current().id());
    entries().push(Entry { id, thread, text, since: Instant::now(), count });
    Step(id)
}

fn entries() -> MutexGuard<'static, Vec<Entry>> {
    ENTRIES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Step {
    /// Counts one more item as done.
    pub fn advance(&self) {
        self.change(|entry| entry.count.iter_mut().for_each(|(done, _)| *done += 1));
    }

    /// Goes on to something else.
    pub fn rename(&self, text: String) {
        self.change(|entry| (entry.text, entry.since) = (text, Instant::now()));
    }

    fn change(&self, change: impl FnOnce(&mut Entry)) {
        entries().iter_mut().find(|entry| entry.id == self.0).map(change);
    }
}

impl Drop for Step {
    fn drop(&mut self) {
        entries().retain(|entry| entry.id != self.0);
    }
}

/// Such as "Marking, 12 of 30, about 9 s left. Waiting for ada: test 5 (Words)". Empty if idle.
pub fn line() -> String {
    describe(&entries())
}

fn describe(entries: &[Entry]) -> String {
    let Some(first) = entries.first() else { return String::new() };
    let of = |thread: ThreadId| entries.iter().filter(move |entry| entry.thread == thread);
    let chain = |thread| {
        let texts = of(thread).map(Entry::describe).filter(|text| !text.is_empty());
        texts.collect::<Vec<_>>().join(": ")
    };
    let others = entries.iter().filter(|entry| entry.thread != first.thread);
    let innermost = others.filter_map(|entry| of(entry.thread).next_back());
    match innermost.min_by_key(|entry| entry.since) {
        Some(slowest) if slowest.since.elapsed() >= WORTH_NAMING => {
            format!("{}. Waiting for {}", chain(first.thread), chain(slowest.thread))
        }
        _ => chain(first.thread),
    }
}

impl Entry {
    fn describe(&self) -> String {
        let text = &self.text;
        match self.count {
            None | Some((_, 1)) => text.clone(),
            Some((0, total)) => format!("{text}, 0 of {total}"),
            Some((done, total)) => {
                let left = (self.since.elapsed() * (total - done) / done).as_secs() + 1;
                format!("{text}, {done} of {total}, about {left} s left")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::one_is_stuck(7, "Marking, 10 of 30, about 21 s left. Waiting for ada: test 5")]
    #[case::all_are_getting_on(0, "Marking, 10 of 30, about 21 s left")]
    fn the_line_names_what_has_taken_longest(#[case] seconds: u64, #[case] expected: &str) {
        let [main, one, other] = [(); 3].map(|()| thread::spawn(|| ()).thread().id());
        let entry = |thread, text: &str, seconds, count| {
            let since = Instant::now() - Duration::from_secs(seconds);
            Entry { id: 0, thread, text: text.into(), since, count }
        };
        let entries = [
            entry(main, "Marking", 10, Some((10, 30))),
            entry(other, "bo", 9, None),
            entry(one, "ada", 8, None),
            entry(one, "test 5", seconds, None),
            entry(other, "test 8", 0, None),
        ];
        assert_eq!(describe(&entries), expected);
    }
}
