//! What is remembered of a mark, which is enough to say later why it has changed.

use std::fmt;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::course::Penalty;
use crate::marking::{Decision, Marked, Outcome, Status};
use crate::overrides::Change;

/// A total, with what it is out of.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// `None` after an error of the grader's.
    pub total: Option<Decimal>,
    pub max: Decimal,
    pub provisional: bool,
}

/// The parts of one mark. All come from `results.json`, except who decided what.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub mark: Mark,
    pub status: Status,
    pub fingerprint: String,
    /// The commit that was marked, and whether its time was from a table of times.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<(String, bool)>,
    pub handed_in: Option<String>,
    pub due: Option<String>,
    /// Whether each test was passed, and what it was worth.
    pub tests: Vec<(bool, Decimal)>,
    /// What style earned before any override, and what it was worth.
    pub style: (Decimal, Decimal),
    /// What each area of style was worth.
    #[serde(default)]
    pub areas: Vec<Decimal>,
    /// What each criterion was worth.
    pub criteria: Vec<Decimal>,
    /// In percent, whether they were waived or not.
    pub penalties: Vec<(Penalty, Decimal)>,
    pub decisions: Vec<InForce>,
}

/// A decision that bears on the total.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InForce {
    pub change: Change,
    pub text: String,
    /// The override's id, where that is known.
    pub id: Option<String>,
    pub by: Option<String>,
}

impl Mark {
    pub fn of(marked: &Marked) -> Self {
        Self { total: marked.total, max: marked.max, provisional: marked.provisional }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some(total) = self.total else { return formatter.write_str("no mark") };
        let remark = if self.provisional { " (not final)" } else { "" };
        write!(formatter, "{}/{}{remark}", total.normalize(), self.max.normalize())
    }
}

impl State {
    pub fn of(marked: &Marked) -> Self {
        let penalties = marked.penalties.iter().chain(&marked.waived);
        let mut penalties: Vec<_> = penalties.map(|one| (one.rule, one.percent)).collect();
        penalties.sort();
        Self {
            mark: Mark::of(marked),
            status: marked.status,
            fingerprint: marked.fingerprint.clone(),
            commit: marked.commit.clone().map(|hash| (hash, marked.commit_has_a_given_time)),
            handed_in: marked.handed_in.clone(),
            due: marked.times.due.clone(),
            tests: marked.tests.iter().map(|test| (test.passed, test.max)).collect(),
            style: (marked.style.areas.iter().map(|area| area.marks).sum(), marked.style.max),
            areas: marked.style.areas.iter().map(|area| area.max).collect(),
            criteria: marked.criteria.iter().map(|criterion| criterion.max).collect(),
            penalties,
            decisions: in_force(marked),
        }
    }

    pub fn percent(&self, rule: Penalty) -> Decimal {
        let taken = self.penalties.iter().filter(|(own, _)| *own == rule);
        taken.map(|(_, percent)| percent).sum::<Decimal>().normalize()
    }
}

/// A comment that costs nothing, and the closing of an item, are no part of a mark.
fn in_force(marked: &Marked) -> Vec<InForce> {
    let overrides = marked.overrides.iter().map(|one| (one.change.clone(), one.text.clone()));
    let criteria = marked.criteria.iter().filter_map(|criterion| {
        // With no files a criterion is 0 without anyone deciding so.
        let marks =
            criterion.marks.filter(|marks| !marks.is_zero() || marked.status != Status::NoFiles)?;
        let text = format!("{} is marked {marks}.", criterion.name);
        Some((Change::Criterion { criterion: criterion.name.clone(), marks }, text))
    });
    let comments = marked.comments.iter().filter(|one| !one.deduct.is_zero()).map(|one| {
        let change = Change::Comment { comment: one.text.clone(), deduct: one.deduct, at: None };
        (change, one.text.clone())
    });

    let mut applied: Vec<&Decision> =
        marked.decisions.iter().filter(|one| one.outcome == Outcome::Applied).collect();
    let signed = |(change, text): (Change, String)| {
        let made_it = |decision: &&Decision| match (&change, &decision.entry.change) {
            (Change::Comment { .. }, Change::Comment { .. } | Change::SavedComment { .. }) => {
                decision.text.ends_with(&format!(": {text}"))
            }
            (change, own) => change == own,
        };
        match applied.iter().position(made_it).map(|place| applied.remove(place)) {
            Some(Decision { entry, text, .. }) => {
                let (id, by) = (Some(entry.id.clone()), entry.signature.by.clone());
                let text = match &change {
                    // Which of its lines bears the cost may change, while the mark does not.
                    Change::Comment { comment, deduct, .. } => {
                        format!("A comment, which costs {deduct}: {comment}")
                    }
                    _ => text.clone(),
                };
                InForce { change, text, id, by }
            }
            None => InForce { change, text, id: None, by: None },
        }
    };
    overrides.chain(criteria).chain(comments).map(signed).collect()
}
