//! How one total comes about, part by part, in words for the student. The page, the plain text and
//! Gradescope all show these rows, so each adds up, and each decision stands beside what it changed.

use rust_decimal::Decimal;
use serde::Serialize;

use super::speed;
use crate::common::fences;
use crate::course::Penalty;
use crate::marking::{Adjustment, Marked, PenaltyMark, Status, TestMark};
use crate::overrides::Change;

/// One part of a total. The `marks` of all the rows add up to it exactly.
#[derive(Debug, Default, Serialize)]
pub struct Row {
    /// Such as "Test 3" or "Penalty".
    pub label: String,
    pub title: Option<String>,
    pub verdict: Option<Verdict>,
    pub details: Vec<String>,
    /// What the instructor decided about this part, and why.
    pub decision: Option<String>,
    /// The number of the test, if its feedback has more to say.
    pub failed_test: Option<usize>,
    /// Negative for what comes off, and `None` for what has not been marked.
    pub marks: Option<Decimal>,
    /// `None` for what is not earned, such as a penalty.
    pub max: Option<Decimal>,
}

/// The state of a part, as it is shown.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Passed,
    Failed,
    NotRun,
    /// A person has set its marks, so whether it passed no longer decides them.
    Adjusted,
    Waived,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "Passed",
            Self::Failed => "Failed",
            Self::NotRun => "Not run",
            Self::Adjusted => "Adjusted",
            Self::Waived => "Waived",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl Row {
    fn new(label: impl Into<String>, marks: Decimal) -> Self {
        Self { label: label.into(), marks: Some(marks.normalize()), ..Self::default() }
    }

    /// Such as "Test 3: Strikes".
    pub fn name(&self) -> String {
        self.title.as_ref().map_or(self.label.clone(), |title| format!("{}: {title}", self.label))
    }

    /// Such as "1 / 2.5", "-1" or "+0.5".
    pub fn figure(&self) -> String {
        let marks = self.marks.map_or("?".to_string(), |marks| marks.normalize().to_string());
        match self.max {
            Some(max) => format!("{marks} / {}", max.normalize()),
            None if self.marks > Some(Decimal::ZERO) => format!("+{marks}"),
            None => marks,
        }
    }
}

/// In the order in which they are worked out.
pub fn rows(marked: &Marked) -> Vec<Row> {
    let mut rows: Vec<Row> = marked.tests.iter().map(|one| test(marked, one)).collect();
    rows.extend(style(marked));
    rows.extend(criteria(marked));
    rows.extend(marked.penalties.iter().map(penalty));
    rows.extend(marked.waived.iter().map(|one| waived(marked, one)));
    rows.extend(deductions(marked));
    rows.extend(adjustments(marked));
    // After a fault of the grader's, a part that nobody has set is not known, and is not a zero.
    if marked.total.is_none() {
        rows.iter_mut().filter(|row| row.decision.is_none()).for_each(|row| row.marks = None);
    }
    rows
}

/// The words of the override that `is_it` picks out, with its reason.
fn decision(marked: &Marked, is_it: impl Fn(&Change) -> bool) -> Option<String> {
    let entry = marked.overrides.iter().find(|entry| is_it(&entry.change))?;
    Some(format!("{} {}", entry.text, entry.reason).trim_end().to_string())
}

fn test(marked: &Marked, test: &TestMark) -> Row {
    let is_it =
        |change: &Change| matches!(change, Change::Test { test: of, .. } if *of == test.number);
    let decision = decision(marked, is_it);
    let has_a_lesson = test.feedback != test.reason;
    let was_run = has_a_lesson || matches!(marked.status, Status::Graded | Status::PartlyCompiled);
    let has_failed = was_run && !test.passed;
    let verdict = match test.passed {
        _ if decision.is_some() => Verdict::Adjusted,
        true => Verdict::Passed,
        false if was_run => Verdict::Failed,
        false => Verdict::NotRun,
    };
    let has_remark = !has_failed && decision.is_none() && !test.reason.is_empty();
    let remarks = [has_remark.then(|| fences::plain(&test.reason)), test.time.map(speed::sentence)];
    let remarks = Vec::from_iter(remarks.into_iter().flatten());
    Row {
        title: Some(test.title.clone()),
        verdict: Some(verdict),
        details: (!remarks.is_empty()).then(|| remarks.join(" ")).into_iter().collect(),
        decision,
        failed_test: has_failed.then_some(test.number),
        max: Some(test.max),
        ..Row::new(format!("Test {}", test.number), test.marks)
    }
}

/// The areas are left out once the mark is set, since they would add up to another.
fn style(marked: &Marked) -> Option<Row> {
    let decision = decision(marked, |change| matches!(change, Change::Style { .. }));
    let areas = marked.style.areas.iter().filter(|area| !area.max.is_zero());
    let areas = areas.filter(|_| decision.is_none() && marked.status != Status::GraderError);
    let areas = areas.map(|area| format!("{} {} / {}", area.area.name(), area.marks, area.max));
    (!marked.style.max.is_zero()).then(|| Row {
        verdict: decision.as_ref().map(|_| Verdict::Adjusted),
        details: areas.collect(),
        decision: decision.clone(),
        max: Some(marked.style.max),
        ..Row::new("Style", marked.style.marks)
    })
}

fn criteria(marked: &Marked) -> impl Iterator<Item = Row> {
    let unmarked = if marked.set_total.is_some() { "Not marked." } else { "Not marked yet." };
    marked.criteria.iter().map(move |criterion| Row {
        label: criterion.name.clone(),
        details: criterion.marks.is_none().then(|| unmarked.to_string()).into_iter().collect(),
        decision: Some(criterion.reason.clone()).filter(|reason| !reason.is_empty()),
        marks: criterion.marks,
        max: Some(criterion.max),
        ..Row::default()
    })
}

fn penalty(penalty: &PenaltyMark) -> Row {
    Row {
        title: Some(format!("{} ({}%)", penalty.rule.title(), penalty.percent)),
        details: vec![penalty.reason.clone()],
        ..Row::new("Penalty", -penalty.marks)
    }
}

fn waived(marked: &Marked, waived: &PenaltyMark) -> Row {
    Row {
        title: Some(waived.rule.title().to_string()),
        verdict: Some(Verdict::Waived),
        details: vec![waived.reason.clone()],
        decision: decision(marked, |change| *change == Change::Waive { waive: waived.rule }),
        ..Row::new("Penalty", Decimal::ZERO)
    }
}

/// One of nothing is shown too: it is how a student is let off a deduction for everyone.
fn deductions(marked: &Marked) -> impl Iterator<Item = Row> {
    let taken = marked.deductions.iter().map(|deduction| (deduction.marks, &deduction.reason));
    let none = Change::Deduct { deduct: Decimal::ZERO };
    let let_off = marked.overrides.iter().filter(move |entry| entry.change == none);
    taken.chain(let_off.map(|entry| (Decimal::ZERO, &entry.reason))).map(|(marks, reason)| {
        let comment = marked.comments.iter().find(|it| it.text == *reason && it.deduct == marks);
        Row {
            title: comment.and_then(|comment| comment.place()),
            decision: Some(reason.clone()),
            ..Row::new("Deduction", -marks)
        }
    })
}

/// A cap or a set total has its row even where it changes nothing, since its reason is there.
fn adjustments(marked: &Marked) -> Vec<Row> {
    let steps = marked.arithmetic();
    let by = |kind| steps.iter().find(|step| step.adjustment == Some(kind)).map(|step| step.marks);
    let floor = by(Adjustment::Floor).map(|marks| Row {
        details: vec!["No total is below 0.".to_string()],
        ..Row::new("Raised to 0", marks)
    });
    let cap = marked.cap.filter(|_| marked.set_total.is_none()).map(|_| Row {
        details: match by(Adjustment::Cap) {
            None if marked.total.is_some() => vec!["Your marks are not above it.".to_string()],
            _ => Vec::new(),
        },
        decision: decision(marked, |change| matches!(change, Change::Cap { .. })),
        ..Row::new("Cap", by(Adjustment::Cap).unwrap_or_default())
    });
    let rounding = by(Adjustment::Rounding).map(|marks| Row::new("Rounding", marks));
    let set = marked.set_total.map(|_| Row {
        decision: decision(marked, |change| matches!(change, Change::Total { .. })),
        ..Row::new("Change to the total", by(Adjustment::SetTotal).unwrap_or_default())
    });
    [floor, cap, rounding, set].into_iter().flatten().collect()
}

/// What is said above the grader's own findings, so that they do not seem to deny a decision.
#[derive(Serialize)]
pub struct Caveats {
    pub total: Option<&'static str>,
    pub compile_errors: Option<&'static str>,
    pub findings: Vec<&'static str>,
}

impl Caveats {
    /// For the feedback of a failed test whose verdict is [`Verdict::Adjusted`].
    pub const TEST: &str = "Your instructor has set the marks for this test. \
        What the grader found is here only for you to learn from.";

    pub fn of(marked: &Marked) -> Self {
        let has = |is_it: fn(&Change) -> bool| decision(marked, is_it).is_some();
        let has_findings = |of_rules: bool| {
            marked.findings.iter().any(|finding| finding.rule.breaks_the_interface() == of_rules)
        };
        let findings = [
            (has(|change| matches!(change, Change::Style { .. })) && has_findings(false)).then_some(
                "Your instructor has set the mark for style, so the remarks on style are only advice.",
            ),
            (has(|change| *change == Change::Waive { waive: Penalty::Interface })
                && has_findings(true))
            .then_some("The penalty is waived, so the remarks on the assignment's rules cost nothing."),
        ];
        let is_set = has(|change| matches!(change, Change::Test { .. } | Change::Total { .. }));
        Self {
            total: (marked.provisional && marked.total.is_some())
                .then_some("This mark is not final: your instructor has not finished marking."),
            compile_errors: (is_set && !marked.compile_errors.is_empty()).then_some(
                "This is what the compiler said. The marks that your instructor has set stand in spite of it.",
            ),
            findings: findings.into_iter().flatten().collect(),
        }
    }
}
