//! An appeal file. It may go to the student, so it is made from their own marks alone, and has
//! nothing of what was flagged for staff.

use anyhow::Result;
use jiff::Timestamp;
use minijinja::{Value, context};

use super::record::Record;
use crate::common::text;
use crate::marking::{Decision, Marked, Outcome, Step};
use crate::overrides::{Change, Signature};
use crate::reports::conditions::Conditions;
use crate::reports::history::{Event, MarkHistory};
use crate::reports::html::TEMPLATES;
use crate::reports::student;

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
        context! { when => history.when(event.at), marks => event.marks(), causes => event.causes.clone() }
    };
    let mut decisions: Vec<&Decision> = decisions(marked).collect();
    decisions.sort_by_key(|decision| moment(&decision.entry.signature));
    let values = context! {
        title,
        student => student::parts(title, marked, "")?,
        written => conditions.show(now),
        has_a_time => marked.times.handed_in.is_some(),
        steps => marked.arithmetic().into_iter().map(step).collect::<Vec<_>>(),
        decisions => decisions.into_iter().map(|one| decision(one, conditions)).collect::<Vec<_>>(),
        events => history.of(&marked.id).iter().map(event).collect::<Vec<_>>(),
        record => Value::from_safe_string(Record::of(marked, conditions).html()),
    };
    Ok(TEMPLATES.get_template("appeal.html")?.render(values)?)
}

/// How many of the file's decisions do not apply, and so are new to the student.
pub fn not_in_feedback(marked: &Marked) -> usize {
    decisions(marked).filter(|decision| decision.outcome != Outcome::Applied).count()
}

/// The note with which an item was closed is for staff.
fn decisions(marked: &Marked) -> impl Iterator<Item = &Decision> {
    marked.decisions.iter().filter(|one| !matches!(one.entry.change, Change::Close { .. }))
}

fn decision(decision: &Decision, conditions: &Conditions) -> Value {
    let Decision { entry, text, shared_with, outcome, .. } = decision;
    let fate = match outcome {
        Outcome::Applied => "Applies",
        Outcome::NoEffect => "Changes nothing",
        Outcome::Beaten => "Another decision applies in its place",
        Outcome::Waiting => "Made for earlier work, and not applied until it is confirmed",
        Outcome::Unclear => "About a test that is gone or unclear, so not applied",
        Outcome::Conflict => "In conflict with another, so not applied",
        Outcome::Withdrawn => "Withdrawn",
    };
    context! {
        text,
        shared_with,
        fate,
        applies => *outcome == Outcome::Applied,
        reason => &entry.reason,
        made => signed(&entry.signature, conditions),
        withdrawn => entry.withdrawn.as_ref().map(|signature| signed(signature, conditions)),
    }
}

/// Who and when. A time that is not a full one is shown as it was typed.
fn signed(signature: &Signature, conditions: &Conditions) -> Vec<String> {
    let at = moment(signature).map(|at| conditions.show(at)).or(signature.at.clone());
    signature.by.iter().chain(&at).map(|part| text::printable(part)).collect()
}

fn moment(signature: &Signature) -> Option<Timestamp> {
    signature.at.as_ref()?.parse().ok()
}
