//! Puts the files that nobody owns out of the reach of submissions.

use anyhow::Result;

use crate::assignment::{self, Assignment, Owners};
use crate::common::{interrupt, terminal, text};
use crate::rust::{Prepared, Tools};
use crate::source;

/// `prepared` was made with every file. The model is tried again without those that it was not seen
/// to need, since it may look for a file and never open it. Returns what to mark with.
pub fn to_what_is_owned(
    assignment: &mut Assignment,
    owners: &Owners,
    prepared: Prepared,
    tools: &Tools,
) -> Result<Prepared> {
    // Unwatched, a test that loops over the files of a folder might pass for lack of them.
    let unused =
        if prepared.reads.is_some() { owners.unused(assignment) } else { Default::default() };
    // A submission could call a copy of the solution.
    let copies = assignment::copies(assignment, owners.code.emptied.iter());
    if unused.is_empty() && copies.is_empty() {
        return Ok(prepared);
    }
    let before =
        (assignment.files.clone(), assignment.tree.files.clone(), assignment.given_code.clone());
    assignment.forget(&unused);
    for (path, text) in owners.code.texts.iter().filter(|(path, _)| copies.contains(path)) {
        assignment.files.0.insert(path.to_string(), text.into());
        assignment.given_code.set(path, source::without_tests(text));
    }
    let names = |prepared: &Prepared| -> Vec<(usize, String)> {
        prepared.cases.iter().map(|case| (case.target, case.name.clone())).collect()
    };
    let problem = match Prepared::load_quietly(tools, assignment) {
        Ok(narrow) if names(&narrow) == names(&prepared) => return Ok(narrow),
        Ok(_) => "the model has other tests".to_string(),
        Err(error) => format!("{error:#}"),
    };
    interrupt::check()?;
    (assignment.files, assignment.tree.files, assignment.given_code) = before;
    let unused = text::shorten(&text::list(&Vec::from_iter(unused)), 300);
    terminal::warn(&format!(
        "submissions can read every file of {}, because the model needs one of these, and does not \
         open it: {unused}. Name that one under `give` or `hidden`. Without them, {}",
        assignment.shown,
        text::shorten(problem.lines().next().unwrap_or_default(), 200),
    ));
    Ok(prepared)
}
