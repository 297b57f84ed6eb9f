//! One student's final mark: their decisions are applied, and each doubt is settled or holds it.

use rust_decimal::Decimal;

use super::concerns::flag_late_to_zero;
use super::marked::{CriterionMark, Marked, Outcome, Status};
use super::precedence::{Audience, Candidate, settle};
use super::review::{Concern, Review};
use super::total::add_up;
use super::work::Work;
use crate::common::sources::short_name;
use crate::common::text;
use crate::course::{Criterion, Marks, Penalty};
use crate::overrides::{Change, Override, Overrides};

pub fn decide(
    marked: &mut Marked,
    mut candidates: Vec<Candidate>,
    file: &Overrides,
    scheme: &Marks,
) {
    // With no files there is nothing for a person to read.
    let unmarked = (marked.status == Status::NoFiles).then(Default::default);
    let blank = |criterion: &Criterion| CriterionMark {
        name: criterion.name.clone(),
        marks: unmarked,
        max: criterion.marks,
        reason: String::new(),
    };
    marked.criteria = scheme.criteria.iter().map(blank).collect();
    candidates.sort_by_cached_key(|one| (one.entry.stands(), one.subject.clone(), one.scope));

    let untouched = candidates.iter().any(|candidate| candidate.is_stale).then(|| marked.clone());
    let total_if_confirmed = |index: usize| {
        let (mut trial, mut candidates) = (untouched.clone()?, candidates.clone());
        candidates[index].is_stale = false;
        settle(&mut trial, &candidates, file);
        add_up(&mut trial, scheme.decimals);
        trial.total
    };
    settle(marked, &candidates, file);
    add_up(marked, scheme.decimals);
    for (index, candidate) in candidates.iter().enumerate() {
        match marked.decisions[index].outcome {
            // An item that was closed is simply open again.
            _ if matches!(candidate.entry.change, Change::Close { .. }) => {}
            Outcome::Waiting => flag_earlier_work(marked, candidate, total_if_confirmed(index)),
            Outcome::Applied | Outcome::NoEffect
                if may_favour_another_attempt(marked, candidate) =>
            {
                let message = "Lateness is waived, but it has decided which attempt counts. To let a \
                               late one count, give an extension in the course file.";
                marked.flag_about(Concern::UnusedOverride, message, message).holds = true;
            }
            Outcome::Ended if candidate.may_be_meant => hold_for_new_pass(marked, &candidate.entry),
            Outcome::Unclear => hold_for_lost_test(marked, &candidate.entry),
            outcome if candidate.scope >= Audience::Submission => {
                flag_unused(marked, &candidate.entry, outcome)
            }
            _ => {}
        }
    }
    flag_late_to_zero(marked);
    flag_unmarked(marked);

    for mut item in std::mem::take(&mut marked.review) {
        item.holds |= item.kind.always_holds();
        if is_settled(marked, &item) { &mut marked.closed } else { &mut marked.review }.push(item);
    }
    marked.provisional = marked.review.iter().any(|item| item.holds);
}

/// A decision for earlier work is never applied. If it would change the total, the mark is held.
fn flag_earlier_work(marked: &mut Marked, candidate: &Candidate, if_confirmed: Option<Decimal>) {
    let entry = &candidate.entry;
    let change = marked.total.zip(if_confirmed).filter(|(now, other)| now != other);
    let effect = change.map(|(now, other)| {
        let verb = if other < now { "lower" } else { "raise" };
        format!(" It would {verb} the total from {now} to {other}.")
    });
    let pin = entry.submission.as_deref().map(Work::of);
    let work = match pin {
        Some(pin) if pin.has_the_files_of(marked) => marked.work(),
        _ => marked.fingerprint.chars().take(8).collect(),
    };
    let message = format!(
        "The work has changed since the override at {} was written, so it was not applied.{} To \
         confirm it, {} submission = \"{work}\" there.",
        entry.place,
        effect.unwrap_or_default(),
        if pin.is_some() { "set" } else { "add" },
    );
    // Its place in the file may change, and the item must stay closed. But to have accepted that
    // it costs nothing is not to have accepted that the student loses by it.
    let about =
        if if_confirmed > marked.total { format!("{} raises", entry.id) } else { entry.id.clone() };
    let holds = marked.total != if_confirmed;
    marked.flag_about(Concern::StaleOverride, &about, message).holds = holds;
}

/// The attempt that counts is chosen before any decision.
fn may_favour_another_attempt(marked: &Marked, candidate: &Candidate) -> bool {
    candidate.entry.change == Change::Waive { waive: Penalty::Late }
        && marked.has_a_late_attempt
        && marked.total < Some(marked.max)
}

fn hold_for_new_pass(marked: &mut Marked, entry: &Override) {
    let message = format!(
        "The override at {} was not applied: this work used to fail its test, and now passes. If \
         the pass should not earn its marks, set them again in `grader review`.",
        entry.place
    );
    marked.flag_about(Concern::StaleOverride, &format!("{} pass", entry.id), message).holds = true;
}

fn hold_for_lost_test(marked: &mut Marked, entry: &Override) {
    let message = format!(
        "The override at {} was not applied: the tests have changed, and the one that it is about \
         is gone or unclear. Give that test's title there, as title = \"...\", or delete the entry.",
        entry.place
    );
    marked.flag_about(Concern::StaleOverride, &format!("{} test", entry.id), message).holds = true;
}

fn flag_unused(marked: &mut Marked, entry: &Override, outcome: Outcome) {
    let place = &entry.place;
    let message = match (&entry.change, outcome) {
        (Change::Waive { waive: Penalty::Late }, _) if has_no_time(marked) => return,
        (Change::Waive { waive }, Outcome::NoEffect)
            if !marked.waived.iter().any(|one| one.rule == *waive) =>
        {
            format!(
                "The override at {place} waives the {} penalty, which was not taken. It changes nothing.",
                waive.name()
            )
        }
        (
            Change::Comment { at: Some((file, line)), .. }
            | Change::SavedComment { at: Some((file, line)), .. },
            Outcome::Applied,
        ) if !has_line(marked, file, *line) => format!(
            "The comment at {place} is on line {line} of {file}, which this work does not have."
        ),
        _ => return,
    };
    marked.flag_about(Concern::UnusedOverride, &entry.id, message);
}

/// Whether lateness is in doubt because nothing says when the work came.
fn has_no_time(marked: &Marked) -> bool {
    let mut items = marked.review.iter().chain(&marked.closed);
    marked.handed_in.is_none() && items.any(|item| item.kind == Concern::Lateness)
}

fn has_line(marked: &Marked, file: &str, line: usize) -> bool {
    let is_the_file = |(path, _): &(&str, &str)| text::printable(short_name(path)) == file;
    marked.sources.iter().find(is_the_file).is_some_and(|(_, text)| text.lines().count() >= line)
}

fn flag_unmarked(marked: &mut Marked) {
    let unmarked = marked.criteria.iter().filter(|criterion| criterion.marks.is_none());
    let unmarked: Vec<&str> = unmarked.map(|criterion| criterion.name.as_str()).collect();
    if !unmarked.is_empty() && marked.set_total.is_none() {
        let verb = if unmarked.len() == 1 { "is" } else { "are" };
        marked.flag(Concern::Unmarked, format!("{} {verb} not marked yet.", text::list(&unmarked)));
    }
}

/// Whether a person has closed an item, or has decided something that makes it of no account.
fn is_settled(marked: &Marked, item: &Review) -> bool {
    let waives_any_lateness = || {
        marked.decisions.iter().any(|decision| {
            let is_for_any_time = marked.handed_in.is_none() || decision.entry.is_for_everyone();
            matches!(decision.outcome, Outcome::Applied | Outcome::NoEffect)
                && decision.entry.change == Change::Waive { waive: Penalty::Late }
                && is_for_any_time
        })
    };
    let is_overruled = match item.kind {
        // No number says whose the mark is.
        Concern::Identity => false,
        Concern::Lateness if waives_any_lateness() => true,
        _ => item.holds && marked.set_total.is_some(),
    };
    item.kind.can_be_closed() && (is_overruled || marked.has_closed(&item.key))
}
