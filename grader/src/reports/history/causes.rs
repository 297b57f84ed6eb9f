//! Why a mark has changed. The words may reach the student, and are the same for everyone who has
//! the same cause.

use super::state::{InForce, State};
use crate::common::text;
use crate::course::Penalty;
use crate::marking::{Decision, Outcome, Status};
use crate::overrides::{Change, Overrides};

/// More tests than this are counted and not named.
const MOST_TESTS_NAMED: usize = 8;
/// A comment is quoted up to about a line.
const MOST_QUOTED: usize = 100;

/// One student's mark, before and after.
pub struct Comparison<'a> {
    pub old: &'a State,
    pub new: &'a State,
    /// All that are now about the student.
    pub decisions: &'a [Decision],
    pub overrides: &'a Overrides,
    /// What has changed for the whole class.
    pub conditions: &'a [&'a str],
}

impl Comparison<'_> {
    /// Each is a clause: "test 2 now passes".
    pub fn causes(&self) -> Vec<String> {
        self.causes_with(self.changed_decisions())
    }

    /// The same, with other clauses about the `decisions`.
    pub fn causes_with(&self, decisions: Vec<String>) -> Vec<String> {
        let Self { old, new, .. } = self;
        let outcomes = self.outcomes();
        let mut causes: Vec<String> = Vec::new();
        if old.fingerprint != new.fingerprint {
            causes.push(self.other_work().into());
        } else if !outcomes.is_empty() {
            causes.extend(self.conditions.iter().map(ToString::to_string));
        }
        causes.extend(outcomes);
        let weights = |state: &State| {
            let tests: Vec<_> = state.tests.iter().map(|&(_, max)| max).collect();
            (tests, state.areas.clone(), state.criteria.clone())
        };
        causes.extend((weights(old) != weights(new)).then(|| "the weights changed".into()));
        causes.extend(self.lateness());
        causes.extend(Penalty::ALL.into_iter().filter_map(|rule| self.penalty(rule)));
        causes.extend(decisions);
        if old.mark != new.mark && causes.is_empty() {
            causes.push(match (old.mark.provisional, new.mark.provisional) {
                (true, false) => "it no longer waits for a decision".into(),
                (false, true) => "it now waits for a decision".into(),
                _ => "totals are rounded differently".into(),
            });
        }
        causes.iter().map(|cause| text::printable(cause)).collect()
    }

    /// Another commit may count although the student has done nothing.
    fn other_work(&self) -> &'static str {
        let Self { old, new, .. } = self;
        let (Some((before, was_given)), Some((now, is_given))) = (&old.commit, &new.commit) else {
            return "the work changed";
        };
        if before == now {
            "other files of the same commit count"
        } else if *is_given && (!was_given || old.handed_in != new.handed_in) {
            "another commit counts, because a time of handing in was given"
        } else if *was_given && !is_given {
            "another commit counts, because the time that was given no longer applies"
        } else if old.due != new.due {
            "another commit counts, because the due date changed"
        } else {
            "another commit counts"
        }
    }

    /// How the work fared in building, in the tests and in style.
    fn outcomes(&self) -> Vec<String> {
        let Self { old, new, .. } = self;
        let mut found = Vec::new();
        if old.status != new.status {
            found.push(String::from(match (old.status, new.status) {
                (_, Status::GraderError) => "the grader could not mark it",
                (Status::GraderError, _) => "the grader could now mark it",
                (_, Status::NoFiles) => "it now has no files",
                (_, Status::NotCompiled) => "it now does not compile",
                (_, Status::PartlyCompiled) => "it now compiles in part",
                (_, Status::Graded) => "it now compiles",
            }));
        }
        if [old.status, new.status].contains(&Status::GraderError) {
            return found;
        }
        if old.tests.len() == new.tests.len() {
            found.extend(self.tests_that_now(true, ["passes", "pass"]));
            found.extend(self.tests_that_now(false, ["fails", "fail"]));
        } else {
            let now = text::count(new.tests.len(), "test");
            found.push(format!("the assignment has {now} in place of {}", old.tests.len()));
        }
        // The share of the style marks is compared, since a new weight changes the marks too.
        let (before, after) = (old.style.0 * new.style.1, new.style.0 * old.style.1);
        if before != after && (old.areas == new.areas || old.fingerprint != new.fingerprint) {
            found.push(format!("style earns {}", if after > before { "more" } else { "less" }));
        }
        found
    }

    fn tests_that_now(&self, passed: bool, [one, several]: [&str; 2]) -> Option<String> {
        let both = (1_usize..).zip(self.old.tests.iter().zip(&self.new.tests));
        let turned = both.filter(|(_, (old, new))| old.0 != passed && new.0 == passed);
        let numbers: Vec<String> = turned.map(|(number, _)| number.to_string()).collect();
        match numbers.len() {
            0 => None,
            1 => Some(format!("test {} now {one}", numbers[0])),
            2..=MOST_TESTS_NAMED => Some(format!("tests {} now {several}", text::list(&numbers))),
            count => Some(format!("{count} tests now {several}")),
        }
    }

    /// What lies behind a change in the penalty for late work.
    fn lateness(&self) -> Option<String> {
        let Self { old, new, .. } = self;
        if old.percent(Penalty::Late) == new.percent(Penalty::Late) {
            None
        } else if old.handed_in != new.handed_in {
            Some("the time of handing in changed".into())
        } else {
            (old.due != new.due).then(|| "the due date changed".into())
        }
    }

    fn penalty(&self, rule: Penalty) -> Option<String> {
        let (old, new) = (self.old.percent(rule), self.new.percent(rule));
        let title = rule.title().to_lowercase();
        (old != new).then(|| format!("the penalty for {title} went from {old}% to {new}%"))
    }

    fn changed_decisions(&self) -> Vec<String> {
        let mut ended: Vec<&InForce> = self.old.decisions.iter().collect();
        let mut take = |is_it: &dyn Fn(&InForce) -> bool| {
            ended.iter().position(|old| is_it(old)).map(|place| ended.remove(place))
        };
        let mut begun: Vec<&InForce> = self.new.decisions.iter().collect();
        // Of two that say the same, the one with the same id is the one that has stayed.
        begun.retain(|new| take(&|old| old.change == new.change && old.id == new.id).is_none());
        begun.retain(|new| take(&|old| old.change == new.change).is_none());
        let begun: Vec<String> = begun
            .into_iter()
            .map(|new| match take(&|old| old.id.is_some() && old.id == new.id) {
                Some(_) => self.reworded(new),
                None => format!("{} took effect", name(new)),
            })
            .collect();
        ended
            .into_iter()
            .map(|old| format!("{} {}", name(old), self.fate(old)))
            .chain(begun)
            .collect()
    }

    fn now(&self, decision: &InForce) -> Option<&Decision> {
        self.decisions.iter().find(|now| Some(&now.entry.id) == decision.id.as_ref())
    }

    /// Only a saved comment changes while the override that gives it stays the same.
    fn reworded(&self, new: &InForce) -> String {
        let wording = self.now(new).and_then(|now| match &now.entry.change {
            Change::SavedComment { saved_comment, .. } => {
                self.overrides.wordings(saved_comment).first().copied()
            }
            _ => None,
        });
        let editor = wording.and_then(|saved| saved.signature.by.as_ref());
        format!("a saved comment was changed{} to {}", by(editor), quoted(new))
    }

    fn fate(&self, old: &InForce) -> String {
        let Some(Decision { entry, outcome, .. }) = self.now(old) else {
            return "no longer applies".into();
        };
        match outcome {
            Outcome::Withdrawn => {
                let signature = entry.withdrawn.as_ref();
                format!("was withdrawn{}", by(signature.and_then(|one| one.by.as_ref())))
            }
            Outcome::Conflict => "is in conflict with another".into(),
            Outcome::Unclear => "is about a test that is gone".into(),
            Outcome::Beaten => "gave way to another".into(),
            Outcome::Waiting => "was for the earlier work, and waits to be confirmed".into(),
            Outcome::Ended => "ended with the failure that it was for".into(),
            Outcome::Applied | Outcome::NoEffect => "no longer changes anything".into(),
        }
    }
}

fn name(decision: &InForce) -> String {
    format!("the decision {}{}", quoted(decision), by(decision.by.as_ref()))
}

fn quoted(decision: &InForce) -> String {
    let words: Vec<&str> = decision.text.trim_end_matches('.').split_whitespace().collect();
    format!("\"{}\"", text::shorten(&words.join(" "), MOST_QUOTED))
}

fn by(who: Option<&String>) -> String {
    who.map(|who| format!(" by {who}")).unwrap_or_default()
}
