//! What the reading of a submission's text earns and costs. The students' checker is built from
//! this file too, so it imports nothing else of `marking`.

use rust_decimal::Decimal;

use crate::common::sources::{Sources, short_name};
use crate::course::{Penalty, StyleArea};
use crate::evidence::{Finding, Inspection, STEPS};

/// In the order of the files and their lines. `style` has the marks of each area that is judged.
pub fn findings(
    style: [Option<Decimal>; 4],
    inspection: &Inspection,
    sources: &Sources,
) -> Vec<Finding> {
    let mut findings = inspection.findings(style.map(|marks| marks.is_some()));
    let place = |file: &str| {
        sources.iter().position(|(path, _)| short_name(path) == file).unwrap_or(usize::MAX)
    };
    findings.sort_by_cached_key(|finding| (place(&finding.file), finding.clone()));
    findings
}

/// What is earned of the `max` marks for one area of style.
pub fn style_marks(inspection: &Inspection, area: StyleArea, max: Decimal) -> Decimal {
    let kept = |lost: u32| Decimal::from(STEPS - lost) / Decimal::from(STEPS);
    let share = kept(inspection.style[area as usize].lost) * kept(inspection.effort.lost);
    (max * share).normalize()
}

/// The rules that the text breaks, each with the reason.
pub fn breaches(wrappings: &[String], findings: &[Finding]) -> Vec<(Penalty, String)> {
    let wrapped = (!wrappings.is_empty()).then(|| (Penalty::PackageLine, wrappings.join(" ")));
    let broken = findings.iter().find(|finding| finding.rule.breaks_the_interface());
    wrapped.into_iter().chain(broken.map(|first| (Penalty::Interface, first.to_string()))).collect()
}
