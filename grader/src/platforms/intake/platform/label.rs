//! What a platform's name for a file says about it.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use regex::{Captures, Regex};

use crate::common::moment::Stamp;
use crate::platforms::intake::address::ReturnAddress;
use crate::platforms::intake::class::Person;
use crate::platforms::intake::submission::Note;

/// Whose a file or folder at the top level of a download is, and when it was handed in.
pub struct Label {
    pub id: String,
    pub people: Vec<Person>,
    pub stamp: Stamp,
    pub part: Part,
    pub notes: Vec<Note>,
    pub address: ReturnAddress,
}

impl Label {
    pub fn new(id: String, people: Vec<Person>, stamp: Stamp, part: Part) -> Self {
        Self { id, people, stamp, part, notes: Vec::new(), address: ReturnAddress::Unknown }
    }
}

/// Which part of an upload a file or folder is.
pub enum Part {
    /// The student's own name for a file, or nothing for a folder of their files.
    Work(String),
    /// Text that was typed into the platform.
    Typed,
    /// The platform's record of the upload.
    Receipt,
}

/// Compiles a pattern that is written in our own source, once: each folder of a class may be tried.
pub fn pattern(text: &str) -> Regex {
    static COMPILED: Mutex<BTreeMap<String, Regex>> = Mutex::new(BTreeMap::new());
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    let compile = || Regex::new(text).expect("a valid pattern");
    compiled.entry(text.to_string()).or_insert_with(compile).clone()
}

/// The text of a named group, which is empty if the group took no part in the match.
pub fn group<'a>(captures: &Captures<'a>, name: &str) -> &'a str {
    captures.name(name).map_or("", |found| found.as_str())
}
