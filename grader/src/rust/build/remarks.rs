//! Which of clippy's messages count against a student. Their checker has this file too.

use super::diagnostics::{Error, Spot};
use crate::assignment::{ClippyRules, Interface};
use crate::common::sources::{Sources, folder_of};
use crate::source::{self, Outline, Placed};

/// One message that counts.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark {
    pub path: String,
    pub line: usize,
    pub lint: String,
    pub message: String,
    /// As clippy prints it.
    pub rendered: String,
    /// The names that lead to the item that it is in.
    pub item: Vec<String>,
}

/// With these, no lint stops clippy, and no `allow` silences it.
pub fn options(rules: &ClippyRules) -> Vec<String> {
    let forced = rules.forced.iter().map(|name| format!("--force-warn={name}"));
    forced.chain(["--cap-lints=warn".to_string()]).collect()
}

/// Those of the `warnings` of the crate at `root` that count. `own` are the student's files.
pub fn among(rules: &ClippyRules, root: &str, warnings: &[Error], own: &Sources) -> Vec<Remark> {
    let remark = |warning: &Error| {
        let (lint, spot) = (warning.code.clone()?, warning.spots.last()?);
        let text = own.get(&spot.path)?;
        let line = text.lines().nth(spot.line.checked_sub(1)?)?.trim();
        // What another's macro writes is not the student's.
        let is_by_hand = own.get(&warning.spots[0].path).is_some()
            && (warning.spots.len() == 1 || !line.contains("derive("));
        let item = names_at(text, spot);
        let level = rules.levels.iter().rfind(|level| {
            level.lints.contains(&lint)
                && covers((&level.file, &level.item), root, &spot.path, &item)
                && level.line.as_ref().is_none_or(|only| only == line)
        })?;
        let (message, rendered) = (warning.message.clone(), without_levels(&warning.rendered));
        let (path, line) = (spot.path.clone(), spot.line);
        (level.counts && is_by_hand).then_some(Remark { path, line, lint, message, rendered, item })
    };
    warnings.iter().filter_map(remark).collect()
}

/// The label of a function to be written that `own` has left out. Clippy has nothing to say of that.
pub fn left_out<'a>(interface: &'a Interface, own: &Sources) -> Option<&'a str> {
    let has = |name: &str| own.rust().any(|(_, text)| source::words(text).any(|word| word == name));
    // A trait's method may come from a `derive`.
    let mut asked_for = interface.functions.iter().filter(|function| function.in_trait.is_none());
    asked_for.find(|function| !has(&function.name)).map(|function| &*function.label)
}

/// Whether an attribute, on a file or on an item of it, reaches `item` of `file` in the crate at `root`.
pub fn covers((home, on): (&str, &[String]), root: &str, file: &str, item: &[String]) -> bool {
    let folder =
        if home.ends_with("/mod.rs") { folder_of(home) } else { home.trim_end_matches(".rs") };
    match on.is_empty() {
        true => home == root || home == file || file.starts_with(&format!("{folder}/")),
        false => home == file && item.starts_with(on),
    }
}

pub fn names(placed: &Placed) -> Vec<String> {
    placed
        .modules
        .iter()
        .chain(&placed.parent)
        .chain([&placed.item])
        .map(|item| item.name.clone())
        .collect()
}

pub fn names_at(text: &str, spot: &Spot) -> Vec<String> {
    let outline = Outline::of(text);
    let all = outline.all();
    all.iter()
        .rfind(|placed| placed.item.whole.contains(&spot.range.start))
        .map(names)
        .unwrap_or_default()
}

/// Without the notes on where a lint's level was set, which would tell of the grader's own options.
pub fn without_levels(rendered: &str) -> String {
    const OF_LEVELS: [&str; 5] =
        ["--force-warn", "#[warn(", "#[deny(", "#[allow(", "on the command line"];
    let text = rendered.split("\nnote: the lint level").next().unwrap_or_default();
    let is_kept =
        |line: &&str| !(line.contains("= ") && OF_LEVELS.iter().any(|words| line.contains(words)));
    text.trim_end().lines().filter(is_kept).collect::<Vec<_>>().join("\n")
}
