//! The teaching team's last word, applied to the marks of a class.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::concerns::flag_late_to_zero;
use super::faults::{Fault, faults};
use super::marked::{Concern, CriterionMark, Marked, Outcome, Status};
use super::precedence::{Bearing, Scope, settle};
use super::total::add_up;
use crate::common::text;
use crate::course::Marks;
use crate::overrides::{Change, EVERYONE, Override, Overrides};
use crate::platforms::intake::Student;
use crate::platforms::records::{Directory, History};

/// An overrides file, with each entry matched to whom it is about.
pub struct ClassOverrides<'a> {
    file: &'a Overrides,
    /// By the place of the student.
    own: Vec<Vec<&'a Override>>,
    shared: Vec<&'a Override>,
    notices: Vec<String>,
}

impl<'a> ClassOverrides<'a> {
    /// Fails if an entry could be about two students, or two that were typed set the same marks.
    pub fn of(file: &'a Overrides, students: &[Student]) -> Result<Self> {
        let directory = Directory::of(students);
        let (mut own, mut shared, mut notices) =
            (vec![Vec::new(); students.len()], Vec::new(), Vec::new());
        for entry in &file.entries {
            let what = format!("The override at {}", entry.place);
            if entry.student == EVERYONE {
                add(&mut shared, entry)?;
                continue;
            }
            match directory.find_one(students, &entry.student, &what) {
                Ok(Some(place)) => add(&mut own[place], entry)?,
                _ if !entry.stands() => {}
                Ok(None) => notices.push(Directory::unused(&entry.student, &what)),
                Err(ambiguous) => return Err(ambiguous),
            }
        }
        Ok(Self { file, own, shared, notices })
    }

    /// `submissions` are in the order of the students. Returns what the instructor should know.
    pub fn apply(
        mut self,
        scheme: &Marks,
        submissions: &mut [Marked],
        history: &mut History,
    ) -> Vec<String> {
        let mut used: HashSet<String> = HashSet::new();
        for (marked, own) in submissions.iter_mut().zip(&self.own) {
            let mut bearings = self.shared_by(marked);
            for &entry in own {
                let is_stale = entry.stands()
                    && history.is_stale(entry, &marked.id, &marked.people, &marked.fingerprint);
                let scope = if is_stale { Scope::EarlierWork } else { Scope::Student };
                bearings.push(Bearing { entry, scope, shared_with: String::new() });
            }
            if marked.is_from_an_older_grader() {
                used.extend(bearings.iter().map(|bearing| bearing.entry.id.clone()));
                check_old_marks(marked, &bearings, scheme);
                continue;
            }
            decide(marked, bearings, self.file, scheme);
            let felt =
                marked.decisions.iter().filter(|decision| decision.outcome != Outcome::NoEffect);
            used.extend(felt.map(|decision| decision.entry.id.clone()));
        }
        for entry in self.shared.iter().filter(|entry| entry.stands() && !used.contains(&entry.id))
        {
            let why = match (&entry.change, &entry.fault) {
                (Change::Waive { waive }, _) => {
                    format!("the {} penalty was not taken", waive.name())
                }
                (Change::Test { test, .. }, Some(fault)) => {
                    format!("nobody fails test {test} through the fault \"{fault}\" alone")
                }
                (_, Some(fault)) => format!("nobody has the fault \"{fault}\""),
                _ => continue,
            };
            self.notices.push(format!("The override at {} changes nothing: {why}.", entry.place));
        }
        self.notices.iter().map(|notice| text::printable(notice)).collect()
    }

    /// Those for everyone, and for a fault that this student has.
    fn shared_by(&self, marked: &Marked) -> Vec<Bearing<'a>> {
        let has_groups = self.shared.iter().any(|entry| entry.fault.is_some());
        let faults = if has_groups { faults(marked) } else { Vec::new() };
        let bearing = |&entry: &&'a Override| {
            if marked.status == Status::NoFiles && matches!(entry.change, Change::Criterion { .. })
            {
                return None;
            }
            let Some(key) = &entry.fault else {
                return Some(Bearing {
                    entry,
                    scope: Scope::Everyone,
                    shared_with: "everyone".into(),
                });
            };
            let Fault { label, likeness, tests, .. } =
                faults.iter().find(|fault| fault.key == *key)?;
            let is_due =
                !matches!(entry.change, Change::Test { test, .. } if !tests.contains(&test));
            let shared_with = format!("everyone who {label}");
            is_due.then_some(Bearing { entry, scope: Scope::Group(*likeness), shared_with })
        };
        self.shared.iter().filter_map(bearing).collect()
    }
}

/// Two entries that nobody signed are one person's slip, and not a disagreement between markers.
fn add<'a>(others: &mut Vec<&'a Override>, entry: &'a Override) -> Result<()> {
    let is_typed = |entry: &Override| entry.stands() && entry.signature.by.is_none();
    let clashes = |other: &&&Override| {
        is_typed(other) && other.fault == entry.fault && other.subject() == entry.subject()
    };
    if is_typed(entry)
        && entry.change.sets_marks()
        && let Some(other) = others.iter().find(clashes)
    {
        bail!("{}: this sets the same marks as the override at {}", entry.place, other.place);
    }
    others.push(entry);
    Ok(())
}

fn decide(marked: &mut Marked, bearings: Vec<Bearing>, file: &Overrides, scheme: &Marks) {
    // With no files there is nothing for a person to read.
    let unmarked = (marked.status == Status::NoFiles).then(Default::default);
    let blank = |criterion: &crate::course::Criterion| CriterionMark {
        name: criterion.name.clone(),
        marks: unmarked,
        max: criterion.marks,
        reason: String::new(),
    };
    marked.criteria = scheme.criteria.iter().map(blank).collect();
    settle(marked, bearings, file);
    add_up(marked, scheme.decimals);
    flag_late_to_zero(marked);

    let unmarked = marked.criteria.iter().filter(|criterion| criterion.marks.is_none());
    let unmarked: Vec<&str> = unmarked.map(|criterion| criterion.name.as_str()).collect();
    if !unmarked.is_empty() && marked.set_total.is_none() {
        let verb = if unmarked.len() == 1 { "is" } else { "are" };
        marked.flag(Concern::Unmarked, format!("{} {verb} not marked yet.", text::list(&unmarked)));
    }
    for item in std::mem::take(&mut marked.review) {
        // A total that is set owes nothing to the number that was in doubt.
        let is_overruled = item.kind == Concern::Held && marked.has_a_current_total();
        let is_closed = is_overruled || (item.kind.can_be_closed() && marked.has_closed(&item.key));
        if is_closed { &mut marked.closed } else { &mut marked.review }.push(item);
    }
    marked.provisional = marked.review.iter().any(|item| item.kind.holds_back_the_mark());
}

/// An older grader kept only its finished marks, which cannot be worked out again.
fn check_old_marks(marked: &mut Marked, bearings: &[Bearing], scheme: &Marks) {
    let standing = bearings.iter().map(|bearing| bearing.entry).filter(|entry| entry.stands());
    let changes = standing.map(|entry| &entry.change);
    if !changes.eq(marked.overrides.iter().map(|entry| &entry.change))
        || marked.max != scheme.full()
    {
        let doubt = "The weights or the overrides have changed since an older grader marked \
                     this, and its mark has not. Mark its files again.";
        marked.flag(Concern::StaleOverride, doubt);
    }
}
