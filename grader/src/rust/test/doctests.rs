//! Verdicts on the doctests that are only compiled: `no_run` and `compile_fail`.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;

use super::protocol::{Reply, Stop};
use crate::assignment::{Doctest, Expects, Rejection, TestCase};
use crate::common::text;
use crate::rust::build::{Build, Error};
use crate::source::{self, Item, ItemKind, Outline, Placed};

/// The codes for a field, a variant or a constructor that is not there, or may not be used.
const NO_SUCH_MEMBER: [&str; 7] = ["E0026", "E0423", "E0451", "E0559", "E0560", "E0609", "E0616"];

/// The codes for a call that does not fit what is called.
const MISFITS: [&str; 3] = ["E0061", "E0107", "E0308"];

/// `None` if the case is to be run.
pub fn without_running(build: &Build, case: &TestCase) -> Result<Option<Reply>> {
    let Some(doctest) = case.doctest().filter(|_| !case.is_run()) else { return Ok(None) };
    if let Some(reply) =
        rests_on_a_repair(build, doctest).or_else(|| rests_on_a_todo(build, doctest))
    {
        return Ok(Some(reply));
    }
    let Expects::NotToCompile(usual) = &doctest.expects else { return Ok(None) };
    let Some(errors) = build.errors_in(doctest)? else {
        return Ok(Some(Reply::Stopped(Stop::Budget)));
    };
    let wrong =
        |reason: &str, detail: &str| Reply::Wrong { reason: reason.into(), detail: detail.into() };
    Ok(Some(match errors.iter().find(|error| is_beside_the_point(error, usual)) {
        _ if errors.is_empty() => {
            wrong("This example must not compile, but with your code it does.", "")
        }
        Some(error) => wrong(
            "This example must not compile, but with your code it fails for another reason than \
             the one that it shows: something that it needs is missing, or has another signature.",
            &text::shorten(&error.message, 300),
        ),
        None => Reply::Passed,
    }))
}

pub fn rejection(error: &Error) -> Option<Rejection> {
    let spot = error.spots.last()?;
    Some(Rejection {
        code: error.code.clone().unwrap_or_default(),
        range: spot.range.clone(),
        line: spot.line,
    })
}

/// What the grader has put in place of the student's code would decide it.
fn rests_on_a_repair(build: &Build, doctest: &Doctest) -> Option<Reply> {
    let (salvage, words) = (&build.salvage, source::words(&doctest.code).collect::<HashSet<_>>());
    let is_named = |label: &&String| label.rsplit("::").take(2).all(|name| words.contains(name));
    let own_main = |label: &&String| label.starts_with("main");
    let stub = salvage.stubs.iter().filter(|label| !own_main(label)).find(is_named);
    stub.cloned().map(Reply::Stub).or_else(|| {
        let name = salvage.replaced_types.iter().find(is_named)?;
        let reason = format!("This test needs `{name}`, which is missing or does not compile.");
        Some(Reply::Wrong { reason, detail: String::new() })
    })
}

/// An example that is run would reach the `todo!`, and one that is only compiled is no easier.
fn rests_on_a_todo(build: &Build, doctest: &Doctest) -> Option<Reply> {
    let (assignment, words) =
        (build.assignment(), source::words(&doctest.code).collect::<HashSet<_>>());
    let is_a_stub = |word: &str| {
        word == "todo" || (word == "unimplemented" && assignment.starts_unimplemented())
    };
    let name = build.salvage.original.rust().find_map(|(path, text)| {
        let given = source::one_line(assignment.interface.starter.get(path).unwrap_or_default());
        let is_unwritten = |item: &Item| {
            let code = source::code(&text[item.head..item.whole.end]);
            let stub = code.windows(2).find(|pair| is_a_stub(pair[0].text) && pair[1].text == "!");
            let Some(at) = stub.map(|pair| item.head + pair[0].start) else { return false };
            let is_first = |body: &Range<usize>| {
                text.get(body.start..at).is_some_and(|before| source::code(before).len() == 1)
            };
            item.body.as_ref().is_some_and(is_first)
                || given.contains(&source::one_line(&text[item.head..item.whole.end]))
        };
        let is_used = |placed: &Placed| {
            matches!(placed.item.kind, ItemKind::Function | ItemKind::Macro)
                && placed.item.name != "main"
                && placed.path().split("::").all(|name| words.contains(name))
        };
        let outline = Outline::of(text);
        outline
            .all()
            .iter()
            .find(|placed| is_used(placed) && is_unwritten(placed.item))
            .map(Placed::path)
    })?;
    let reason =
        format!("This example uses `{name}`, which is not written yet. A `todo!` earns no marks.");
    Some(Reply::Wrong { reason, detail: String::new() })
}

/// Whether an error comes of a missing item, where the model's comes of none, or of a misfit on a
/// line that compiles with the model. A private name need not be the model's, so those are alike.
fn is_beside_the_point(error: &Error, usual: &[Rejection]) -> bool {
    let is_about_a_name = |code: &str| Error::is_for_a_name(code) || NO_SUCH_MEMBER.contains(&code);
    let Some(own) = rejection(error) else { return false };
    let overlaps =
        |other: &Rejection| other.range.start < own.range.end && own.range.start < other.range.end;
    match () {
        _ if usual.contains(&own) => false,
        // A macro that is not found has no code.
        _ if own.code.is_empty() => usual.iter().all(|other| other.line != own.line),
        _ if is_about_a_name(&own.code) => {
            !usual.iter().any(|other| overlaps(other) && is_about_a_name(&other.code))
        }
        _ => MISFITS.contains(&&*own.code) && usual.iter().all(|other| other.line != own.line),
    }
}
