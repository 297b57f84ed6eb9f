//! An appeal file. It may go to the student, so it is made from their own marks alone, and has
//! nothing of what was flagged for staff. Of a marker's words it has only those that the feedback
//! has: any others may have been meant for someone else.

use std::sync::LazyLock;

use anyhow::Result;
use jiff::Timestamp;
use minijinja::{Value, context};
use regex::Regex;

use super::record::Record;
use crate::common::text;
use crate::marking::{Decision, Marked, Outcome, Step};
use crate::overrides::{Change, Signature};
use crate::reports::conditions::Conditions;
use crate::reports::history::{Event, MarkHistory};
use crate::reports::html::TEMPLATES;
use crate::reports::student;

/// How the description of a comment begins.
const COMMENT: &str = "A comment";

pub fn page(
    title: &str,
    marked: &Marked,
    history: &MarkHistory,
    conditions: &Conditions,
    now: Timestamp,
) -> Result<String> {
    let step = |Step { label, marks, .. }: Step| {
        context! { label, marks => format!("{marks:+}").replace('-', "−") }
    };
    let event = |event: &Event| {
        let causes: Vec<String> = event.causes.iter().map(|cause| without_words(cause)).collect();
        context! { when => history.when(event.at), marks => event.marks(), causes }
    };
    let mut decisions: Vec<&Decision> = decisions(marked).collect();
    decisions.sort_by_key(|decision| moment(&decision.entry.signature));
    let values = context! {
        title,
        student => student::parts(title, marked, "")?,
        written => conditions.show(now),
        has_a_time => marked.times.handed_in.is_some(),
        steps => marked.arithmetic().into_iter().map(step).collect::<Vec<_>>(),
        decisions => decisions.into_iter().map(|one| decision(marked, one, conditions)).collect::<Vec<_>>(),
        events => history.shown_to(marked).iter().map(event).collect::<Vec<_>>(),
        record => Value::from_safe_string(Record::of(marked, conditions).html()),
    };
    Ok(TEMPLATES.get_template("appeal.html")?.render(values)?)
}

/// The note with which an item was closed is for staff.
fn decisions(marked: &Marked) -> impl Iterator<Item = &Decision> {
    marked.decisions.iter().filter(|one| !matches!(one.entry.change, Change::Close { .. }))
}

/// A cause in the history quotes a decision. Only one that just sets marks is quoted here, since a
/// comment may have been withdrawn or changed since.
fn without_words(cause: &str) -> String {
    static SETS_MARKS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r" is ((set to|marked|capped at) [0-9.]+(, from [0-9.]+)?|waived|deducted)$")
            .expect("the pattern is valid")
    });
    let quotation = cause
        .split_once('"')
        .filter(|(before, _)| before.contains("decision") || before.contains("comment"));
    let Some((before, rest)) = quotation else { return cause.to_string() };
    let (quoted, after) = rest.rsplit_once('"').unwrap_or((rest, ""));
    match quoted.starts_with(COMMENT) || !SETS_MARKS.is_match(quoted) {
        true => format!("{before}\"{}\"{after}", without_comment(quoted)),
        false => cause.to_string(),
    }
}

/// "A comment on lib.rs, line 3, which costs 1", without what it says.
fn without_comment(described: &str) -> &str {
    let start = described.split_once(": ").map(|(start, _)| start);
    start.filter(|start| start.starts_with(COMMENT)).unwrap_or(COMMENT)
}

fn decision(marked: &Marked, decision: &Decision, conditions: &Conditions) -> Value {
    let Decision { entry, shared_with, outcome, .. } = decision;
    let applies = *outcome == Outcome::Applied;
    let text = match entry.change {
        Change::Comment { .. } | Change::SavedComment { .. } if !applies => {
            format!("{}.", without_comment(&decision.text))
        }
        _ => decision.text.clone(),
    };
    // A comment's reason is in no feedback, and nor is that of a decision which repeats another.
    let told = marked.overrides.iter().map(|one| &one.reason);
    let is_in_feedback =
        told.chain(marked.criteria.iter().map(|one| &one.reason)).any(|told| *told == entry.reason);
    let fate = match outcome {
        Outcome::Applied => "Applies",
        Outcome::NoEffect => "Changes nothing",
        Outcome::Beaten => "Another decision applies in its place",
        Outcome::Waiting => "Made for earlier work, and not applied until it is confirmed",
        Outcome::Ended => "Ended, since the test is now passed",
        Outcome::Unclear => "About a test that is gone or unclear, so not applied",
        Outcome::Conflict => "In conflict with another, so not applied",
        Outcome::Withdrawn => "Withdrawn",
    };
    context! {
        text,
        shared_with,
        fate,
        applies,
        reason => (applies && is_in_feedback).then_some(&entry.reason),
        made => signed(&entry.signature, conditions),
        withdrawn => entry.withdrawn.as_ref().map(|signature| signed(signature, conditions)),
    }
}

/// Who and when. A time that is not a full one is shown as it was typed.
fn signed(signature: &Signature, conditions: &Conditions) -> Vec<String> {
    let at = moment(signature).map(|at| conditions.show(at)).or(signature.at.clone());
    // A merge signs a typed entry with the path of its file, which is for staff alone.
    let by = signature.by.iter().filter(|by| !by.ends_with(".toml"));
    by.chain(&at).map(|part| text::printable(part)).collect()
}

fn moment(signature: &Signature) -> Option<Timestamp> {
    signature.at.as_ref()?.parse().ok()
}
