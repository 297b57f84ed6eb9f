//! The rules that an assignment may set. A false accusation is worse than a missed fault,
//! so whatever is in doubt costs nothing.

mod calls;
mod items;
mod members;
mod paths;
mod types;

use std::collections::BTreeSet;

use super::parsed::Parsed;
use crate::assignment::{Interface, Rules};
use crate::evidence::Finding;
use crate::source::code;

/// Whether [`findings`] has anything to look for.
pub fn any_apply(rules: &Rules) -> bool {
    rules.interface || rules.paths || !rules.calls.is_empty()
}

/// The lines of a file that use `unsafe` where the assignment forbids it. The starter's own may.
pub fn forbidden_unsafe(interface: &Interface, path: &str, text: &str) -> BTreeSet<usize> {
    if !interface.rules.forbid_unsafe {
        return BTreeSet::new();
    }
    let starter = interface.starter.get(path).unwrap_or_default();
    let given: BTreeSet<&str> = starter.lines().map(str::trim).collect();
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let is_own = |line: &usize| !lines.get(line - 1).is_some_and(|line| given.contains(line));
    let uses =
        code(text).into_iter().filter(|token| token.text.trim_start_matches("r#") == "unsafe");
    uses.map(|token| token.line).filter(is_own).collect()
}

/// The rules that are surely broken, and what a person must judge.
pub fn findings(
    interface: &Interface,
    starter: &[Parsed],
    files: &[Parsed],
) -> (Vec<Finding>, Vec<String>) {
    let rules = &interface.rules;
    let mut findings = calls::missing(&rules.calls, starter, files);
    if rules.interface {
        findings.extend(files.iter().flat_map(|parsed| items::changes(starter, files, parsed)));
    }
    let (wrong_paths, mut doubts) = match rules.paths {
        true => paths::hard_coded(&interface.paths, starter, files),
        false => Default::default(),
    };
    findings.extend(wrong_paths);
    // The penalty is taken once, so one sure fault settles it.
    doubts.truncate(usize::from(findings.is_empty()));
    (findings, doubts)
}
