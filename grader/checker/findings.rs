//! What the grader would say of a submission without building it, as lines to print.

use anyhow::Result;
use rust_decimal::Decimal;

use crate::assignment::CheckerRules;
use crate::common::sources::{Sources, short_name};
use crate::course::{Penalty, StyleArea};
use crate::evidence::Inspection;
use crate::marking::inspected;
use crate::platforms::intake::submission::Submission;
use crate::programs::Unconfined;
use crate::rust::inspect::{self, Inspected, Wanted};
use crate::rust::provided;

/// A heading and its lines. One with no lines is not shown.
pub type Section = (String, Vec<String>);

pub fn of(rules: &CheckerRules, submission: &Submission) -> Result<Vec<Section>> {
    let (sources, mut breaches) = (&submission.sources, submission.breaches.clone());
    if sources.is_empty() {
        return Ok(vec![("Penalties".into(), penalties(rules, &breaches))]);
    }
    let programs = Unconfined { time_limit: rules.limits.compile_seconds.duration() };
    let wanted = Wanted {
        style: rules.style.iter().any(Option::is_some),
        wrappings: rules.reports_wrappings,
    };
    let Inspected { repaired, wrappings, inspection } =
        inspect::inspect(&programs, &rules.interface, wanted, sources)?;
    let findings = inspected::findings(rules.style, &inspection, sources);
    breaches.extend(inspected::breaches(&wrappings, &findings));

    let or_else = |lines: Vec<String>, none: &str| match lines.is_empty() {
        true => vec![none.to_string()],
        false => lines,
    };
    let findings = findings.iter().map(ToString::to_string).collect();
    Ok(vec![
        ("Style and rules".into(), or_else(findings, "Nothing to mend.")),
        ("What can cost you tests".into(), risks(rules, &repaired)),
        style(rules, &inspection),
        (
            "Penalties, other than for lateness".into(),
            or_else(penalties(rules, &breaches), "None."),
        ),
    ])
}

fn risks(rules: &CheckerRules, sources: &Sources) -> Vec<String> {
    let changed = provided::changed(&rules.interface, sources);
    let mut risks: Vec<String> = changed
        .iter()
        .map(|path| format!("You have changed `{path}`, which came written."))
        .collect();
    for (path, code) in sources.rust() {
        risks.extend(inspect::forbidden_unsafe(&rules.interface, path, code).iter().map(|line| {
            let name = short_name(path);
            format!("{name}, line {line}: `unsafe` is forbidden, and counts as not compiling.")
        }));
    }
    risks
}

fn style(rules: &CheckerRules, inspection: &Inspection) -> Section {
    let (mut total, mut full, mut lines) = (Decimal::ZERO, Decimal::ZERO, Vec::new());
    for (area, max) in StyleArea::ALL.into_iter().zip(rules.style) {
        let Some(max) = max.filter(|max| !max.is_zero()) else { continue };
        let marks = inspected::style_marks(inspection, area, max);
        lines.push(format!("{} {marks} / {}", area.name(), max.normalize()));
        (total, full) = (total + marks, full + max);
    }
    (format!("Style marks: {} / {}", total.normalize(), full.normalize()), lines)
}

fn penalties(rules: &CheckerRules, breaches: &[(Penalty, String)]) -> Vec<String> {
    let line = |(rule, reason): &(Penalty, String)| {
        let percent = rules.penalties.get(rule)?.normalize();
        Some(format!("{} ({percent}% of the full marks): {reason}", rule.title()))
    };
    breaches.iter().filter_map(line).collect()
}
