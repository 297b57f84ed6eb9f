//! Which of the overrides that bear on one student hold: of those for the present work, the one
//! that is for the fewest students, unless others as narrow disagree with it.
//!
//! ```text
//! everyone  <  those with a fault  <  a submission  <  one member of a group
//! ```

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::effects::{self, apply, describe};
use super::faults::Likeness;
use super::marked::{Decision, Marked, Outcome};
use super::review::Concern;
use crate::common::text;
use crate::overrides::{Change, Override, Overrides, Subject};

/// Whom an override is for. The later beats the earlier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Audience {
    Everyone,
    Fault(Likeness),
    Submission,
    Member,
}

/// An override that is about one student, alone or with others.
#[derive(Clone)]
pub struct Candidate {
    /// With today's numbers for its tests.
    pub entry: Override,
    pub subject: Subject,
    pub scope: Audience,
    /// Whom else it is for: "everyone who fails test 3". Empty if it is for nobody else.
    pub shared_with: String,
    /// Whether it was made for earlier work.
    pub is_stale: bool,
    /// Whether it gave marks for the failure of a test that is now passed.
    pub has_ended: bool,
    /// Whether its author may want it even so.
    pub may_be_meant: bool,
    /// Whether its test is gone, or could be one of two.
    pub is_unclear: bool,
}

impl Candidate {
    pub fn new(entry: &Override, scope: Audience, shared_with: &str, is_unclear: bool) -> Self {
        let (entry, subject, shared_with) = (entry.clone(), entry.subject(), shared_with.into());
        let (is_stale, has_ended, may_be_meant) = Default::default();
        Self { entry, subject, scope, shared_with, is_stale, has_ended, may_be_meant, is_unclear }
    }

    fn is_current(&self) -> bool {
        self.entry.stands() && !self.is_stale && !self.has_ended && !self.is_unclear
    }

    /// Deductions for a group and for its member add up. One of nothing excuses from all wider ones.
    fn beats(&self, other: &Self) -> bool {
        let is_narrower = self.scope > other.scope;
        match (&self.entry.change, &other.entry.change) {
            (Change::Deduct { deduct }, Change::Deduct { .. }) => {
                let excuses = deduct.is_zero() && self.scope >= Audience::Submission;
                let replaces = self.subject == other.subject && other.scope < Audience::Submission;
                is_narrower && (excuses || replaces)
            }
            _ => {
                let is_newer = other.is_stale && self.scope == other.scope;
                self.subject == other.subject && (is_narrower || is_newer)
            }
        }
    }

    fn disagrees_with(&self, other: &Self, file: &Overrides) -> bool {
        let (own, theirs) = (&self.entry, &other.entry);
        let comments =
            effects::comment(&own.change, file).zip(effects::comment(&theirs.change, file));
        if let Some((one, another)) = comments {
            // One marker may give the cost on one line, and only the words on the others.
            let is_a_repeat = one.deduct.min(another.deduct) == Decimal::ZERO
                && own.signature.by == theirs.signature.by
                && self.subject != other.subject;
            return one.text == another.text && one.deduct != another.deduct && !is_a_repeat;
        }
        // Equal deductions for different reasons may be one or two, and only a person can say.
        let may_be_two = matches!(own.change, Change::Deduct { .. }) && own.reason != theirs.reason;
        (self.scope, &self.subject) == (other.scope, &other.subject)
            && !(own.adds_up() || theirs.adds_up())
            && (own.change != theirs.change || may_be_two)
    }
}

/// Applies those that hold, and records each in `marked.decisions`, in the same order.
pub fn settle(marked: &mut Marked, candidates: &[Candidate], file: &Overrides) {
    let current = || candidates.iter().filter(|candidate| candidate.is_current());
    let is_beaten = |candidate: &Candidate| current().any(|other| other.beats(candidate));
    let unbeaten: Vec<&Candidate> = current().filter(|candidate| !is_beaten(candidate)).collect();
    let mut conflicts: BTreeMap<Subject, Vec<&Override>> = BTreeMap::new();
    let mut done: BTreeMap<(&Subject, Audience), (Outcome, String)> = BTreeMap::new();
    for candidate in candidates {
        let Candidate { entry, subject, .. } = candidate;
        let (mut text, mut rivals) = (describe(&entry.change, file), Vec::new());
        let outcome = if !entry.stands() {
            Outcome::Withdrawn
        } else if candidate.is_unclear {
            Outcome::Unclear
        } else if candidate.has_ended {
            Outcome::Ended
        } else if is_beaten(candidate) {
            Outcome::Beaten
        } else if candidate.is_stale {
            Outcome::Waiting
        } else {
            let against = unbeaten.iter().filter(|other| candidate.disagrees_with(other, file));
            rivals.extend(against.map(|other| other.entry.id.clone()));
            if !rivals.is_empty() {
                let comment = effects::comment(&entry.change, file);
                let about = comment.map_or(subject.clone(), |one| Subject::Comment(None, one.text));
                conflicts.entry(about).or_default().push(entry);
                Outcome::Conflict
            } else if entry.adds_up() {
                apply(marked, entry, &mut text, file)
            } else {
                // Those that do not add up all say the same, and count once.
                let first = done.entry((subject, candidate.scope));
                let (outcome, said) =
                    first.or_insert_with(|| (apply(marked, entry, &mut text, file), text.clone()));
                text.clone_from(said);
                *outcome
            }
        };
        let (entry, shared_with) = (entry.clone(), candidate.shared_with.clone());
        let is_stale = candidate.is_stale && entry.stands() && !candidate.has_ended;
        marked.decisions.push(Decision { entry, text, shared_with, is_stale, outcome, rivals });
    }
    conflicts.values().for_each(|sides| flag_conflict(marked, sides, file));
}

fn flag_conflict(marked: &mut Marked, sides: &[&Override], file: &Overrides) {
    let side = |entry: &&Override| {
        let by = entry.signature.by.as_ref().map(|by| format!("{by}, ")).unwrap_or_default();
        format!("\"{}\" ({by}{})", describe(&entry.change, file), entry.place)
    };
    let sides: Vec<String> = sides.iter().map(side).collect();
    let message = format!(
        "These decisions disagree, so none of them was applied: {}. Keep one.",
        text::list(&sides)
    );
    marked.flag(Concern::Conflict, message);
}
