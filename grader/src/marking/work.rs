//! One handing in: which files, and when. A decision about one student is for that alone.

use jiff::Timestamp;

use super::marked::Marked;
use crate::overrides::{Change, Entry, test_in_fault};

/// What `submission` in an override names.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    /// A fingerprint, or the start of one.
    pub files: &'a str,
    pub time: Option<Timestamp>,
}

impl<'a> Work<'a> {
    /// Reads `FINGERPRINT` or `FINGERPRINT@TIME`.
    pub fn of(text: &'a str) -> Self {
        let (files, time) = text.split_once('@').unwrap_or((text, ""));
        Self { files, time: time.parse().ok() }
    }

    pub fn has_the_files_of(self, marked: &Marked) -> bool {
        marked.fingerprint.starts_with(self.files)
    }

    /// Whether a `change` that was made for this work is now about earlier work. The same files,
    /// later and late, are new work to all but a judgement of the code.
    pub fn is_outdated(self, change: &Change, marked: &Marked) -> bool {
        let times = self.time.zip(Work::of(&marked.work()).time);
        let is_later =
            marked.times.on_time == Some(false) && times.is_some_and(|(old, new)| old < new);
        !self.has_the_files_of(marked) || (is_later && !change.judges_the_code())
    }
}

impl Marked {
    /// What `submission` is in an override for this very work.
    pub fn work(&self) -> String {
        match &self.handed_in {
            Some(time) => format!("{}@{time}", self.fingerprint),
            None => self.fingerprint.clone(),
        }
    }

    /// Adds the title of the test that a new `entry` is about, so that any copy of the overrides
    /// knows which test its number meant.
    pub fn pin(&self, entry: Entry) -> Entry {
        let number = entry.test.or_else(|| Some(test_in_fault(entry.fault.as_deref()?)?.0));
        let test = self.tests.iter().find(|test| Some(test.number) == number);
        Entry { title: entry.title.or_else(|| Some(test?.title.clone())), ..entry }
    }
}
