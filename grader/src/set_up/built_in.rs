//! The folders of `assignments/`. Each is written to the cache, and then read like any other.

use std::path::PathBuf;

use anyhow::Result;

use crate::common::files;
use crate::embedded;
use crate::rust::cache;

/// The assignment that is marked when none is named, and the one that `grader new` starts from.
pub const USUAL: (&str, &str) = ("scrabble", "basic");

const FOLDER: &str = "assignments";

pub fn names() -> Vec<&'static str> {
    let mut names: Vec<&str> =
        embedded::below(FOLDER).filter_map(|(path, _)| path.split('/').next()).collect();
    names.dedup();
    names
}

pub fn folder(name: &str) -> Result<PathBuf> {
    let inside = format!("{FOLDER}/{name}");
    let key: Vec<&[u8]> =
        embedded::below(&inside).flat_map(|(path, bytes)| [path.as_bytes(), bytes]).collect();
    let entry = cache::entry("assignment", &key, |entry| {
        let mut contents = embedded::below(&inside);
        contents.try_for_each(|(path, bytes)| {
            files::write(&entry.join(name).join(embedded::real_name(path)), bytes)
        })
    })?;
    Ok(entry.join(name))
}
