//! Notes the conditions that a run marks under, in a form that gives nothing away.

use anyhow::Result;
use rust_decimal::Decimal;

use crate::common::{digest, text};
use crate::course::{Attempt, Course, Penalty, StyleArea};
use crate::pipeline::Marking;
use crate::reports::Conditions;
use crate::store::Folder;

pub fn of(marking: &Marking, folder: &Folder) -> Result<Conditions> {
    let Marking { course, brief, .. } = marking;
    let key = folder.key()?;
    let check = |what: &str, value: &[u8]| digest::name(&[key.as_bytes(), what.as_bytes(), value]);
    let cases: Vec<_> = brief.plan.tests.iter().map(|test| (&test.title, &test.cases)).collect();
    let rules = serde_json::to_vec(&(
        &course.limits,
        (course.marks.salvage, course.marks.follow_through, course.marks.shortcuts),
        &course.submissions.also_allowed,
        cases,
        &brief.interface,
    ))?;
    Ok(Conditions {
        grader: env!("CARGO_PKG_VERSION").to_string(),
        engine: env!("ENGINE_FINGERPRINT").to_string(),
        toolchain: brief.toolchain.clone(),
        key: check("key", b"")[..8].to_string(),
        secret: check("secret", course.secret.as_bytes()),
        // A variant is drawn from a name, which a plain fingerprint would let a student guess.
        assignment: check("assignment", brief.fingerprint.as_bytes()),
        rules: check("rules", &rules),
        settings: settings(course),
        time_zone: course.late.zone.as_ref().and_then(|zone| zone.iana_name()).map(String::from),
    })
}

/// Extensions are left out, since they are other students' business.
fn settings(course: &Course) -> Vec<(String, String)> {
    let Course { marks, penalties, late, .. } = course;
    let named = |name: &str, number: Decimal, unit: &str| {
        (!number.is_zero()).then(|| format!("{name} {}{unit}", number.normalize()))
    };
    let tests = marks.tests.iter().map(|marks| marks.normalize().to_string());
    let style = StyleArea::ALL.map(|area| named(area.name(), marks.for_area(area), ""));
    let criteria = marks.criteria.iter().filter_map(|one| named(&one.name, one.marks, ""));
    let rates =
        Penalty::ALL.map(|rule| named(&rule.title().to_lowercase(), penalties.percent(rule), "%"));
    let lateness = late.due.map(|_| {
        format!(
            "{}% a day of {} hours, {}% after {}, with {} of grace",
            late.percent_per_day.normalize(),
            late.hours_per_day,
            late.percent_after_max_days.normalize(),
            text::count(late.max_days as usize, "day"),
            text::count(late.grace_minutes as usize, "minute")
        )
    });
    let attempt = match course.submissions.attempt {
        Attempt::Last => "the last",
        Attempt::First => "the first",
        Attempt::LastOnTime => "the last that is on time",
        Attempt::Best => "the best",
    };
    let rows: [(&str, Vec<String>); 7] = [
        ("Weights of tests", tests.collect()),
        ("Weights of style", style.into_iter().flatten().collect()),
        ("Weights of criteria", criteria.collect()),
        ("Penalties", rates.into_iter().flatten().collect()),
        ("Late work", lateness.into_iter().collect()),
        ("Attempt that counts", vec![attempt.to_string()]),
        ("Decimal places", vec![marks.decimals.to_string()]),
    ];
    let rows = rows.into_iter().filter(|(_, values)| !values.is_empty());
    rows.map(|(label, values)| (label.to_string(), values.join(", "))).collect()
}
