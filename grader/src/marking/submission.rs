//! The marks of one attempt, before any override.

use std::collections::BTreeSet;

use jiff::Timestamp;
use rust_decimal::Decimal;

use super::concerns::raise_concerns;
use super::feedback::test_marks;
use super::lateness::{self, Lateness};
use super::marked::{AreaMark, Marked, PenaltyMark, Status, StyleMark};
use super::review::Concern;
use super::total::add_up;
use super::{inspected, members};
use crate::assignment::Plan;
use crate::common::moment::Stamp;
use crate::course::{Course, Penalty, StyleArea};
use crate::evidence::{Evidence, Finding, Outcome};
use crate::platforms::intake::{Student, Submission};

/// One attempt, and all that is known of it.
pub struct Work<'a> {
    pub student: &'a Student,
    pub submission: &'a Submission,
    /// `None` if there were no files. An error is the grader's own.
    pub evidence: Option<&'a Result<Evidence, String>>,
    /// With any extension.
    pub due: Option<Timestamp>,
    /// The names of the files that were asked for.
    pub files: &'a [&'a str],
}

/// Marks before any override.
pub fn mark(course: &Course, plan: &Plan, work: &Work) -> Marked {
    let (student, submission) = (work.student, work.submission);
    let error =
        submission.unreadable.as_ref().or(work.evidence.and_then(|found| found.as_ref().err()));
    let evidence = work.evidence.and_then(|found| found.as_ref().ok());
    let mut marked = Marked {
        id: student.id.clone(),
        name: members::names(&student.people),
        people: student.people.clone(),
        member_of: None,
        status: match evidence.map(|evidence| evidence.build.outcome) {
            _ if error.is_some() => Status::GraderError,
            None => Status::NoFiles,
            Some(Outcome::Whole) => Status::Graded,
            Some(Outcome::Partly) => Status::PartlyCompiled,
            Some(Outcome::Failed) => Status::NotCompiled,
        },
        total: None,
        provisional: false,
        max: course.marks.full(),
        tests: test_marks(course, plan, evidence, error.is_some()),
        style: style(course, evidence),
        findings: evidence.map(|found| findings(course, found, submission)).unwrap_or_default(),
        penalties: Vec::new(),
        waived: Vec::new(),
        criteria: Vec::new(),
        deductions: Vec::new(),
        cap: None,
        set_total: None,
        overrides: Vec::new(),
        comments: Vec::new(),
        closed: Vec::new(),
        decisions: Vec::new(),
        compile_errors: evidence
            .map(|evidence| evidence.build.messages.clone())
            .unwrap_or_default(),
        notes: submission.notes.iter().map(|note| note.text.clone()).collect(),
        review: Vec::new(),
        handed_in: submission
            .stamp
            .resolve(course.late.zone.as_ref())
            .map(|moment| moment.to_string()),
        commit: submission.hash().map(String::from),
        commit_has_a_given_time: submission.commit.as_ref().is_some_and(|it| it.has_a_given_time),
        times: lateness::times(&course.late, work.due, submission.stamp),
        has_a_late_attempt: false,
        fingerprint: submission.sources.fingerprint(),
        feedback_page: String::new(),
        news: None,
        return_address: student.return_address(),
        sources: submission.sources.clone(),
    };
    match error {
        Some(error) => marked.flag(Concern::GraderError, format!("Not marked: {error}")),
        None => penalise(course, work, evidence, &mut marked),
    }
    raise_concerns(course, submission, work.files, evidence, &mut marked);
    add_up(&mut marked, course.marks.decimals);
    marked
}

fn findings(course: &Course, evidence: &Evidence, submission: &Submission) -> Vec<Finding> {
    let mut all =
        inspected::findings(course.marks.style, &evidence.inspection, &submission.sources);
    let verdicts = evidence.tests.iter().flat_map(|run| &run.verdicts);
    let of_tests = verdicts.flat_map(|verdict| &verdict.failure).flat_map(|own| &own.findings);
    all.extend(of_tests.cloned().collect::<BTreeSet<_>>());
    all
}

fn style(course: &Course, evidence: Option<&Evidence>) -> StyleMark {
    let area = |area: StyleArea| {
        let max = course.marks.for_area(area);
        let marks = evidence.map(|found| inspected::style_marks(&found.inspection, area, max));
        AreaMark { area, marks: marks.unwrap_or_default(), max }
    };
    let areas = Vec::from(StyleArea::ALL.map(area));
    let marks = areas.iter().map(|area| area.marks).sum::<Decimal>().normalize();
    StyleMark { marks, max: course.marks.for_style(), areas }
}

fn penalise(course: &Course, work: &Work, evidence: Option<&Evidence>, marked: &mut Marked) {
    let mut breaches = work.submission.breaches.clone();
    let wrappings = evidence.map_or(&[][..], |evidence| &evidence.wrappings);
    breaches.extend(inspected::breaches(wrappings, &marked.findings));

    let mut percents: Vec<_> = breaches
        .into_iter()
        .map(|(rule, reason)| (rule, course.penalties.percent(rule), reason))
        .collect();
    match lateness::judge(&course.late, work.due, work.submission.stamp) {
        Lateness::Late { percent, reason } => percents.push((Penalty::Late, percent, reason)),
        // No penalty could change the mark.
        Lateness::Unknown if evidence.is_none() || course.late.is_free() => {}
        Lateness::Unknown if work.submission.stamp == Stamp::FlaggedLate => {
            marked.flag(
                Concern::Lateness,
                "Canvas says that this was late, but not when it came. No penalty was applied.",
            );
        }
        Lateness::Unknown | Lateness::OnTime => {}
    }
    for (rule, percent, reason) in percents.into_iter().filter(|(_, percent, _)| !percent.is_zero())
    {
        let marks = (marked.max * percent / Decimal::ONE_HUNDRED).normalize();
        marked.penalties.push(PenaltyMark {
            rule,
            percent: percent.normalize(),
            marks,
            reason: crate::common::text::printable(&reason),
        });
    }
}
