//! Which of the overrides that bear on one student hold, and what becomes of the others.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::effects::{apply, describe, worth};
use super::faults::Likeness;
use super::marked::{Concern, Decision, Marked, Outcome};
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
    for bearing in bearings {
        if bearing.entry.stands() {
            let scopes = subjects.entry(bearing.entry.subject()).or_default();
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
        let disagrees = |other: &Bearing| other.entry.change != level[0].entry.change;
        if is_stale && let Some(harm) = harm(marked, subject, level, otherwise) {
            (outcomes[place], loss) = (Outcome::Waiting, Some(harm));
        } else if level[0].entry.change.sets_marks() && level.iter().any(disagrees) {
            outcomes[place] = Outcome::Conflict;
        } else {
            outcomes[..place].fill(Outcome::Beaten);
            (outcomes[place], holding) = (Outcome::Applied, Some(place));
        }
    }
    for (level, outcome) in levels.iter().zip(outcomes) {
        let mut has_effect = false;
        for (place, bearing) in level.iter().enumerate() {
            let is_stale = bearing.scope == Scope::EarlierWork;
            // Deductions add up. Of any other kind, those that hold all say the same.
            if outcome == Outcome::Applied
                && (place == 0 || matches!(subject, Subject::Deduction(_)))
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
        _ => return,
    };
    // Its place in the file may change, and the item must stay closed.
    marked.flag_about(concern, &entry.id, message);
}

fn flag_conflict(marked: &mut Marked, level: &[Bearing], file: &Overrides) {
    let side = |Bearing { entry, .. }: &Bearing| {
        let by = entry.signature.by.as_ref().map(|by| format!("{by}, ")).unwrap_or_default();
        format!("\"{}\" ({by}{})", describe(&entry.change, file), entry.place)
    };
    let sides: Vec<String> = level.iter().map(side).collect();
    let message = format!(
        "These decisions disagree, so none of them was applied: {}. Keep one.",
        crate::common::text::list(&sides)
    );
    marked.flag(Concern::Conflict, message);
}
