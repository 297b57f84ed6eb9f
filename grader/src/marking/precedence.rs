//! Which of the overrides that bear on one student hold, and what becomes of the others.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::effects::{apply, describe, worth};
use super::faults::Likeness;
use super::marked::{Concern, Decision, Marked, Outcome};
use crate::common::sources::short_name;
use crate::common::text;
use crate::overrides::{Change, Override, Overrides, Subject};

/// Whom an override is for. The later beats the earlier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Everyone,
    Group(Likeness),
    /// One student, but their work has changed since.
    EarlierWork,
    Student,
}

/// An override that is about one student, alone or with others.
pub struct Bearing<'a> {
    pub entry: &'a Override,
    pub scope: Scope,
    /// Whom else it is for: "everyone who fails test 3". Empty if it is for nobody else.
    pub shared_with: String,
}

/// Applies those that hold, and records each in `marked.decisions`.
pub fn settle(marked: &mut Marked, bearings: Vec<Bearing>, file: &Overrides) {
    let mut subjects: BTreeMap<Subject, BTreeMap<Scope, Vec<Bearing>>> = BTreeMap::new();
    let is_let_off = bearings.iter().any(|Bearing { entry, scope, .. }| {
        *scope == Scope::Student
            && entry.stands()
            && entry.change == Change::Deduct { deduct: Decimal::ZERO }
    });
    for bearing in bearings {
        if bearing.entry.stands() {
            // A student's own deduction of nothing beats those for their faults too.
            let fault = bearing.entry.fault.as_deref().filter(|_| !is_let_off);
            let scopes = subjects.entry(bearing.entry.change.subject(fault)).or_default();
            scopes.entry(bearing.scope).or_default().push(bearing);
        } else {
            record(marked, &bearing, Outcome::Withdrawn, file);
        }
    }
    for (subject, scopes) in subjects {
        settle_subject(marked, &subject, scopes.into_values().collect(), file);
    }
}

/// `levels` are the overrides of each scope, the weakest first.
fn settle_subject(
    marked: &mut Marked,
    subject: &Subject,
    levels: Vec<Vec<Bearing>>,
    file: &Overrides,
) {
    let mut outcomes = vec![Outcome::Beaten; levels.len()];
    let mut holding: Option<usize> = None;
    let mut loss = None;
    for (place, level) in levels.iter().enumerate() {
        let otherwise = holding.map_or(&[][..], |held| &levels[held]);
        let is_stale = level[0].scope == Scope::EarlierWork;
        if is_stale && let Some(harm) = harm(marked, subject, level, otherwise) {
            (outcomes[place], loss) = (Outcome::Waiting, Some(harm));
        } else if disagree(level) {
            outcomes[place] = Outcome::Conflict;
        } else {
            // A deduction that waits may be due as well as a newer one.
            let may_be_due = |old: &Outcome| {
                *old == Outcome::Waiting && matches!(subject, Subject::Deduction(_))
            };
            outcomes[..place]
                .iter_mut()
                .filter(|old| !may_be_due(old))
                .for_each(|old| *old = Outcome::Beaten);
            (outcomes[place], holding) = (Outcome::Applied, Some(place));
        }
    }
    for (level, outcome) in levels.iter().zip(outcomes) {
        let (mut has_effect, mut is_repeated) = (false, false);
        for bearing in level {
            let is_stale = bearing.scope == Scope::EarlierWork;
            // Those that do not add up all say the same, and count once.
            if outcome == Outcome::Applied
                && (bearing.entry.adds_up() || !std::mem::replace(&mut is_repeated, true))
            {
                has_effect = apply(marked, bearing.entry, is_stale, file);
            }
            let outcome = if outcome == Outcome::Applied && !has_effect {
                Outcome::NoEffect
            } else {
                outcome
            };
            record(marked, bearing, outcome, file);
            flag(marked, bearing, outcome, loss.as_deref());
        }
        if outcome == Outcome::Conflict {
            flag_conflict(marked, level, file);
        }
    }
}

/// Equal deductions for different reasons may be one or two, and only a person can say.
fn disagree(level: &[Bearing]) -> bool {
    let mut rivals = level.iter().map(|bearing| bearing.entry).filter(|entry| !entry.adds_up());
    let Some(first) = rivals.next() else { return false };
    let is_a_deduction = matches!(first.change, Change::Deduct { .. });
    rivals.any(|other| {
        other.change != first.change || (is_a_deduction && other.reason != first.reason)
    })
}

/// Why overrides that were written for earlier work must wait for a person, if they must.
fn harm(
    marked: &Marked,
    subject: &Subject,
    stale: &[Bearing],
    otherwise: &[Bearing],
) -> Option<String> {
    let worth_under = |level: &[Bearing]| {
        let changes: Vec<&Change> = level.iter().map(|bearing| &bearing.entry.change).collect();
        worth(marked, subject, &changes).map(|marks| marks.normalize())
    };
    let what = match subject {
        Subject::Penalty(_) => return None,
        Subject::Criterion(_) | Subject::Comment(..) | Subject::Item(_) => {
            return Some("It is about the earlier work".to_string());
        }
        Subject::Cap | Subject::Total if marked.criteria.iter().any(|one| one.marks.is_none()) => {
            return Some("It may lower the total, once the criteria are marked".to_string());
        }
        Subject::Test(number) => format!("test {number}"),
        Subject::Style => "style".to_string(),
        Subject::Deduction(_) | Subject::Cap | Subject::Total => "the total".to_string(),
    };
    let (earned, set) = (worth_under(otherwise)?, worth_under(stale)?);
    (set < earned).then(|| match set < Decimal::ZERO {
        true => format!("It would lower {what} by {}", earned - set),
        false => format!("It would lower {what} from {earned} to {set}"),
    })
}

fn record(marked: &mut Marked, bearing: &Bearing, outcome: Outcome, file: &Overrides) {
    marked.decisions.push(Decision {
        entry: bearing.entry.clone(),
        text: describe(&bearing.entry.change, file),
        shared_with: bearing.shared_with.clone(),
        is_stale: bearing.scope == Scope::EarlierWork,
        outcome,
    });
}

fn flag(
    marked: &mut Marked,
    Bearing { entry, scope, .. }: &Bearing,
    outcome: Outcome,
    loss: Option<&str>,
) {
    let place = &entry.place;
    let (concern, message) = match (&entry.change, outcome) {
        // An item that was closed is simply open again.
        (Change::Close { .. }, _) => return,
        (Change::Waive { waive }, Outcome::NoEffect) if *scope >= Scope::EarlierWork => (
            Concern::UnusedOverride,
            format!(
                "The override at {place} waives the {} penalty, which was not taken. It changes nothing.",
                waive.name()
            ),
        ),
        (_, Outcome::Applied | Outcome::Waiting) if *scope == Scope::EarlierWork => {
            let fate = match loss.filter(|_| outcome == Outcome::Waiting) {
                Some(loss) => format!("{loss}, so it was not applied"),
                None => "It still applies".to_string(),
            };
            let verb = if entry.submission.is_some() { "set" } else { "add" };
            let message = format!(
                "The work has changed since the override at {place} was written. {fate}. \
                 To confirm it, {verb} submission = \"{}\" there.",
                &marked.fingerprint[..8]
            );
            (Concern::StaleOverride, message)
        }
        (
            Change::Comment { at: Some((file, line)), .. }
            | Change::SavedComment { at: Some((file, line)), .. },
            Outcome::Applied,
        ) if *scope == Scope::Student && !has_line(marked, file, *line) => (
            Concern::UnusedOverride,
            format!(
                "The comment at {place} is on line {line} of {file}, which this work does not have."
            ),
        ),
        _ => return,
    };
    // Its place in the file may change, and the item must stay closed.
    marked.flag_about(concern, &entry.id, message);
}

fn has_line(marked: &Marked, file: &str, line: usize) -> bool {
    let is_the_file = |(path, _): &(&str, &str)| text::printable(short_name(path)) == file;
    marked.sources.iter().find(is_the_file).is_some_and(|(_, text)| text.lines().count() >= line)
}

fn flag_conflict(marked: &mut Marked, level: &[Bearing], file: &Overrides) {
    let side = |Bearing { entry, .. }: &Bearing| {
        let by = entry.signature.by.as_ref().map(|by| format!("{by}, ")).unwrap_or_default();
        format!("\"{}\" ({by}{})", describe(&entry.change, file), entry.place)
    };
    let sides: Vec<String> = level.iter().map(side).collect();
    let message = format!(
        "These decisions disagree, so none of them was applied: {}. Keep one.",
        text::list(&sides)
    );
    marked.flag(Concern::Conflict, message);
}
