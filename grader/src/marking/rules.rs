//! Overrides for everyone, or for all who share a fault, and whom each reaches.

use std::collections::BTreeSet;

use super::faults::{self, Fault, Likeness};
use super::marked::{Marked, Status};
use super::precedence::{Audience, Candidate};
use super::review::Concern;
use super::seen::Seen;
use super::work::Work;
use crate::course::Penalty;
use crate::overrides::{Change, Override, test_in_fault};

/// An entry with `student = "*"`.
pub struct Rule {
    /// With today's numbers for its tests, unless it `is_unclear` which those are.
    pub entry: Override,
    pub is_unclear: bool,
    /// For one about a way of failing a test: the keys of the faults that are that way.
    same_faults: BTreeSet<String>,
}

impl Rule {
    /// A way of failing is worded anew when a test, the secret or the grader changes. So a rule
    /// keeps the files that it has reached, and takes in whoever fails as they now do.
    pub fn of(entry: Override, is_unclear: bool, class: &[Marked], seen: &mut Seen) -> Self {
        let mut same_faults = BTreeSet::new();
        if let Some((number, way)) = way_in(&entry).filter(|_| !is_unclear) {
            let failing = class.iter().filter_map(|marked| {
                let test = faults::failed(marked).find(|test| test.number == number)?;
                Some((marked, test, faults::way(marked, test)))
            });
            let failing: Vec<_> = failing.collect();
            let sighting = seen.of(&entry);
            for (marked, test, own) in &failing {
                let is_named = own == way || faults::way_with_places(test) == way;
                if is_named || sighting.reached.contains(&marked.fingerprint) {
                    sighting.ways.insert(own.clone());
                }
            }
            let reached = failing.iter().filter(|(_, _, own)| sighting.ways.contains(own));
            sighting.reached.extend(reached.map(|(marked, ..)| marked.fingerprint.clone()));
            same_faults.extend(sighting.ways.iter().map(|way| format!("test-{number}-{way}")));
        }
        Self { entry, is_unclear, same_faults }
    }

    /// A way of failing that nobody is known to have had was someone's. Holds all who fail that test.
    pub fn hold_if_unknown(&self, class: &mut [Marked]) {
        let is_unknown = self.entry.stands() && !self.is_unclear && self.same_faults.is_empty();
        let Some((number, _)) = way_in(&self.entry).filter(|_| is_unknown) else { return };
        let message = format!(
            "The override at {} is for one way of failing test {number}, which no longer matches \
             anyone's and may be this one. Decide it again in `grader review`, and delete the entry.",
            self.entry.place
        );
        for marked in class {
            if faults::failed(marked).any(|test| test.number == number) {
                let about = format!("{} stray", self.entry.id);
                marked.flag_about(Concern::UnusedOverride, &about, &message).holds = true;
            }
        }
    }

    /// A waiver for a class that was minutes late says nothing of work that comes weeks later.
    pub fn hold_if_outgrown(&self, class: &mut [Marked], seen: &mut Seen) {
        if !self.entry.stands() || self.entry.change != (Change::Waive { waive: Penalty::Late }) {
            return;
        }
        let lateness = |marked: &Marked| {
            let penalty = marked.penalties.iter().find(|penalty| penalty.rule == Penalty::Late)?;
            self.candidate(marked, &faults::faults(marked))?;
            Some((Work::of(&marked.work()).time?, penalty.percent))
        };
        let waived = &mut seen.of(&self.entry).waived;
        *waived = waived.or_else(|| class.iter().filter_map(lateness).max());
        let Some((latest, most)) = *waived else { return };
        let message = format!(
            "The override at {} waives lateness for many, but this work came later than any that it \
             was written for. Accept the mark to waive it here too.",
            self.entry.place
        );
        for marked in class {
            if lateness(marked).is_some_and(|(time, percent)| time > latest && percent > most) {
                marked.flag_about(Concern::StaleOverride, &self.entry.id, &message).holds = true;
            }
        }
    }

    /// How it bears on a student with these `faults`, if it does.
    pub fn candidate(&self, marked: &Marked, faults: &[Fault]) -> Option<Candidate> {
        let entry = &self.entry;
        if marked.status == Status::NoFiles && matches!(entry.change, Change::Criterion { .. }) {
            return None;
        }
        let Some(key) = &entry.fault else {
            return Some(Candidate::new(entry, Audience::Everyone, "everyone", self.is_unclear));
        };
        if self.is_unclear && test_in_fault(key).is_some() {
            let scope = Audience::Fault(Likeness::Outcome);
            let candidate = Candidate::new(entry, scope, "everyone who fails that test", true);
            return faults::failed(marked).next().map(|_| candidate);
        }
        let is_it = |fault: &&Fault| fault.key == *key || self.same_faults.contains(&fault.key);
        let Fault { key, label, likeness, tests } = faults.iter().find(is_it)?;
        let is_due = !matches!(entry.change, Change::Test { test, .. } if !tests.contains(&test));
        let entry = &Override { fault: Some(key.clone()), ..entry.clone() };
        let (scope, shared_with) = (Audience::Fault(*likeness), format!("everyone who {label}"));
        (is_due || self.is_unclear)
            .then(|| Candidate::new(entry, scope, &shared_with, self.is_unclear))
    }

    /// The notice for when it has changed nothing for anyone.
    pub fn unused(&self) -> Option<String> {
        let why = match (&self.entry.change, &self.entry.fault) {
            (Change::Waive { waive }, _) => format!("the {} penalty was not taken", waive.name()),
            (Change::Test { test, .. }, Some(fault)) => {
                format!("nobody fails test {test} through the fault \"{fault}\" alone")
            }
            (_, Some(fault)) => format!("nobody has the fault \"{fault}\""),
            _ => return None,
        };
        Some(format!("The override at {} changes nothing: {why}.", self.entry.place))
    }
}

/// The test, and the way of failing it, that an entry's fault names.
fn way_in(entry: &Override) -> Option<(usize, &str)> {
    let (number, way) = test_in_fault(entry.fault.as_deref()?)?;
    Some((number, way?))
}
