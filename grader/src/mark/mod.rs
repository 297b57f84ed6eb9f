//! Evidence and the course's policy become marks. There is no I/O here, and no float.

mod attempts;
mod feedback;
mod lateness;
mod marked;

use jiff::Timestamp;
use rust_decimal::{Decimal, RoundingStrategy};

pub use attempts::{candidates, counting};
use lateness::Lateness;
pub use marked::*;

use crate::assignment::exam::TITLES;
use crate::build::Outcome;
use crate::course::{Course, Penalty, StyleArea};
use crate::evidence::Evidence;
use crate::examine::Verdict;
use crate::inspect::style::STEPS;
use crate::intake::{Student, Submission};
use crate::moment::Stamp;
use crate::records::{Change, Override};

pub struct Work<'a> {
    pub student: &'a Student,
    pub submission: &'a Submission,
    /// `None` if there were no files. An error is the grader's own.
    pub evidence: Option<&'a Result<Evidence, String>>,
    /// With any extension.
    pub due: Option<Timestamp>,
}

/// Marks before any override.
pub fn mark(course: &Course, work: &Work) -> Marked {
    let (student, submission) = (work.student, work.submission);
    let error =
        submission.unreadable.as_ref().or(work.evidence.and_then(|found| found.as_ref().err()));
    let evidence = work.evidence.and_then(|found| found.as_ref().ok());
    let names: Vec<&str> = student
        .people
        .iter()
        .map(|person| person.name.as_str())
        .filter(|name| !name.is_empty())
        .collect();
    let mut marked = Marked {
        id: student.id.clone(),
        name: names.join(" and "),
        people: student.people.clone(),
        status: match evidence.map(|evidence| evidence.build.outcome) {
            _ if error.is_some() => Status::GraderError,
            None => Status::NoFiles,
            Some(Outcome::Whole) => Status::Graded,
            Some(Outcome::Partly) => Status::PartlyCompiled,
            Some(Outcome::Failed) => Status::NotCompiled,
        },
        total: None,
        max: course.marks.full(),
        tests: tests(course, evidence, error.is_some()),
        style: style(course, evidence),
        findings: evidence.map(|evidence| evidence.inspection.findings()).unwrap_or_default(),
        penalties: Vec::new(),
        waived: Vec::new(),
        overrides: Vec::new(),
        compile_errors: evidence
            .map(|evidence| evidence.build.messages.clone())
            .unwrap_or_default(),
        notes: submission.notes.iter().map(|note| note.text.clone()).collect(),
        review: Vec::new(),
        handed_in: submission
            .stamp
            .resolve(course.late.zone.as_ref())
            .map(|moment| moment.to_string()),
        fingerprint: submission.sources.fingerprint(),
        feedback_page: String::new(),
        sources: submission.sources.clone(),
    };
    match error {
        Some(error) => marked.flag(Concern::GraderError, format!("Not marked: {error}")),
        None => penalise(course, work, evidence, &mut marked),
    }
    raise_concerns(submission, evidence, &mut marked);
    add_up(course, &mut marked);
    marked
}

fn tests(course: &Course, evidence: Option<&Evidence>, is_our_fault: bool) -> Vec<TestMark> {
    let verdicts =
        evidence.and_then(|evidence| evidence.examination.as_ref()).map(|found| &found.verdicts);
    let mut has_blamed_words = false;
    let test = |(index, &max): (usize, &Decimal)| {
        let verdict = verdicts.and_then(|verdicts| verdicts.get(index));
        // Only a recorded pass earns marks: no result is never a good result.
        let passed = matches!(verdict, Some(Verdict::Passed));
        let failure =
            if let Some(Verdict::Failed(failure)) = verdict { Some(failure) } else { None };
        let mut lesson = failure.map(|failure| failure.lesson.clone()).unwrap_or_default();
        let mut reason = match verdict {
            Some(Verdict::Passed) => String::new(),
            Some(Verdict::Failed(failure)) => {
                match failure.topic.as_ref().filter(|_| lesson.example.is_none()) {
                    Some(topic) => format!(
                        "{} No practice question shows it; the hidden one was about {topic}.",
                        failure.reason
                    ),
                    None => failure.reason.clone(),
                }
            }
            Some(Verdict::NeedsTile) => {
                "This test is about `Tile`, and tile.rs is missing or does not compile.".into()
            }
            None if is_our_fault => "Not run, through a fault of the grader's.".into(),
            None if evidence.is_some() => "Not run: the code does not compile.".into(),
            None => "Not run: no source file was found.".into(),
        };
        if lesson.follows_from_words {
            lesson.mistakes.clear();
            let is_said = std::mem::replace(&mut has_blamed_words, true);
            reason = if is_said {
                "This has the same cause as the test before.".into()
            } else {
                feedback::BLAME_WORDS.into()
            };
        }
        TestMark {
            number: index + 1,
            title: TITLES[index],
            passed,
            marks: if passed { max } else { Decimal::ZERO },
            max,
            feedback: feedback::of(&reason, &lesson),
            reason,
            lesson,
            hidden: failure.map(|failure| failure.detail.clone()),
            signature: failure.and_then(|failure| failure.signature.clone()),
        }
    };
    course.marks.tests.iter().enumerate().map(test).collect()
}

fn style(course: &Course, evidence: Option<&Evidence>) -> StyleMark {
    let kept = |lost: u32| Decimal::from(STEPS - lost) / Decimal::from(STEPS);
    let area = |(index, &area): (usize, &StyleArea)| {
        let inspection = evidence.map(|evidence| &evidence.inspection);
        let share = inspection
            .map_or(Decimal::ZERO, |found| kept(found.style[index].lost) * kept(found.effort.lost));
        let max = course.marks.for_area(area);
        AreaMark { area, marks: (max * share).normalize(), max }
    };
    let areas: Vec<AreaMark> = StyleArea::ALL.iter().enumerate().map(area).collect();
    let marks = areas.iter().map(|area| area.marks).sum::<Decimal>().normalize();
    StyleMark { marks, max: course.marks.for_style(), areas }
}

fn penalise(course: &Course, work: &Work, evidence: Option<&Evidence>, marked: &mut Marked) {
    let mut breaches = work.submission.breaches.clone();
    let wrappings =
        evidence.map(|evidence| evidence.wrappings.join(" ")).filter(|faults| !faults.is_empty());
    breaches.extend(wrappings.map(|faults| (Penalty::PackageLine, faults)));
    let broken = marked.findings.iter().find(|finding| finding.rule.breaks_the_interface());
    breaches.extend(broken.map(|first| (Penalty::Interface, first.to_string())));

    let mut percents: Vec<_> = breaches
        .into_iter()
        .map(|(rule, reason)| (rule, course.penalties.percent(rule), reason))
        .collect();
    match lateness::judge(&course.late, work.due, work.submission.stamp) {
        Lateness::Late { percent, reason } => percents.push((Penalty::Late, percent, reason)),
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
            reason: crate::text::printable(&reason),
        });
    }
}

fn raise_concerns(submission: &Submission, evidence: Option<&Evidence>, marked: &mut Marked) {
    for note in submission.notes.iter().filter(|note| note.needs_review) {
        marked.flag(Concern::Files, &note.text);
    }
    if marked.status == Status::NoFiles && marked.review.is_empty() {
        marked.flag(Concern::Files, "Neither tile.rs nor scrabble.rs was found.");
    }
    let Some(evidence) = evidence else { return };
    if marked.status == Status::PartlyCompiled {
        let mut left_out = evidence.build.stubs.clone();
        left_out.extend(evidence.build.uses_stand_in.then(|| "tile.rs".to_string()));
        let what = if left_out.is_empty() { "some lines".to_string() } else { left_out.join(", ") };
        marked.flag(
            Concern::Salvaged,
            format!("It did not compile as it was, and was marked without {what}."),
        );
    }
    if evidence.examination.as_ref().is_some_and(|found| found.was_strained) {
        marked.flag(
            Concern::NearTimeOut,
            "It is slow enough for a time limit to matter. Higher limits may change the marks.",
        );
    }
}

/// `is_stale` says of each override whether the work has changed since it was written.
pub fn apply_overrides(
    course: &Course,
    marked: &mut Marked,
    overrides: &[Override],
    mut is_stale: impl FnMut(&Override) -> bool,
) {
    for entry in overrides {
        let text = match entry.change {
            Change::Test { test, marks } => {
                let mark = &mut marked.tests[test - 1];
                format!(
                    "Test {test} is set to {marks}, from {}.",
                    std::mem::replace(&mut mark.marks, marks).normalize()
                )
            }
            Change::Style { style } => {
                format!(
                    "Style is set to {style}, from {}.",
                    std::mem::replace(&mut marked.style.marks, style)
                )
            }
            Change::Waive { waive } => {
                marked
                    .waived
                    .extend(marked.penalties.extract_if(.., |penalty| penalty.rule == waive));
                format!("The {} penalty is waived.", waive.name())
            }
        };
        let stale = is_stale(entry);
        if stale {
            let (place, start) = (&entry.place, &marked.fingerprint[..8]);
            let advice =
                format!("It still applies. To confirm it, add submission = \"{start}\" there.");
            marked.flag(
                Concern::StaleOverride,
                format!("The work has changed since the override at {place} was written. {advice}"),
            );
        }
        marked.overrides.push(OverrideMark {
            change: entry.change,
            text,
            reason: entry.reason.clone(),
            stale,
        });
    }
    add_up(course, marked);
}

/// The only place where a mark is rounded.
fn add_up(course: &Course, marked: &mut Marked) {
    let exact =
        (marked.for_tests() + marked.style.marks - marked.for_penalties()).max(Decimal::ZERO);
    marked.total =
        (marked.status != Status::GraderError).then(|| rounded(exact, course.marks.decimals));
}

/// A half goes up.
pub fn rounded(number: Decimal, decimals: u32) -> Decimal {
    number.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero).normalize()
}
