//! Filling in the blanks of the sheet, and of any other template.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};
use rust_decimal::Decimal;

use super::case::TestCase;
use super::loaded::Assignment;
use super::plan::Plan;
use crate::course::{Course, Limits, Penalty, StyleArea};

/// The ready-made section on what to hand in, and how it is marked.
const MARKING: &str = include_str!("../../assets/marking.md");

/// The part of it on limits, which every sheet must have in some form.
const LIMITS: &str = include_str!("../../assets/limits.md");

/// The part of it on the checker, which every sheet must tell of.
const CHECKING: &str = include_str!("../../assets/checking.md");

/// Templates of plain text, in which a name that does not exist is an error.
pub fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    let syntax = SyntaxConfig::builder().keep_trailing_newline(true).build();
    environment.set_syntax(syntax.expect("the usual syntax is valid"));
    environment
}

/// `name` is the template's file, for errors.
pub fn fill(
    environment: &Environment,
    name: &str,
    template: &str,
    values: &Value,
) -> Result<String> {
    environment
        .render_named_str(name, template, values)
        .map_err(|error| describe(name, template, &error))
}

pub fn describe(name: &str, template: &str, error: &minijinja::Error) -> anyhow::Error {
    let line = error.line().unwrap_or(1);
    let cause = error.detail().map_or_else(|| error.kind().to_string(), String::from);
    let quoted = template.lines().nth(line - 1).unwrap_or_default().trim();
    anyhow!("{name}, line {line}: {cause}, in: {}", crate::common::text::shorten(quoted, 200))
}

/// Every name that the sheet can use. `files` are the paths of the handout's files.
pub fn values(
    assignment: &Assignment,
    plan: &Plan,
    cases: &[TestCase],
    course: &Course,
    facts: &BTreeMap<String, String>,
    files: Vec<String>,
) -> Result<Value> {
    let plain = |number: Decimal| number.normalize().to_string();
    let (marks, late) = (&course.marks, &course.late);
    let test = |(index, test): (usize, &super::plan::MarkedTest)| {
        context! {
            number => index + 1,
            title => &test.title,
            marks => plain(marks.tests[index]),
            io => test.cases.iter().any(|&place| cases[place].io().is_some()),
            clippy => test.clippy,
            catches => test.catches.len(),
            within => test.within.map(|times| times.to_string()),
        }
    };
    let criterion = |criterion: &crate::course::Criterion| {
        let about = criterion.description.split_whitespace().collect::<Vec<_>>().join(" ");
        context! { name => &criterion.name, marks => plain(criterion.marks), description => about }
    };
    let style = StyleArea::ALL.map(|area| (area.name(), plain(marks.for_area(area))));
    let penalties = Penalty::ALL
        .map(|rule| (rule.name().replace('-', "_"), plain(course.penalties.percent(rule))));
    let mut limits = serde_json::to_value(&course.limits)?;
    limits["files"] = course.limits.files.into();
    let values = context! {
        title => &course.title,
        due => late.due.map(|due| late.show(due)),
        submit => assignment.model.iter().map(|(path, _)| path.to_string()).collect::<Vec<_>>(),
        may_add_modules => assignment.may_add_modules(),
        dependencies => Serde(&assignment.settings.dependencies),
        full => plain(marks.full()),
        for_tests => plain(marks.for_tests()),
        for_style => plain(marks.for_style()),
        tests => plan.tests.iter().enumerate().map(test).collect::<Vec<_>>(),
        criteria => marks.criteria.iter().map(criterion).collect::<Vec<_>>(),
        style => Serde(BTreeMap::from(style)),
        penalties => Serde(BTreeMap::from(penalties)),
        late => context! {
            percent_per_day => plain(late.percent_per_day),
            percent_after_max_days => plain(late.percent_after_max_days),
            hours_per_day => late.hours_per_day,
            grace_minutes => late.grace_minutes,
            max_days => late.max_days,
        },
        limits => Serde(&limits),
        rules => Serde(&assignment.interface.rules),
        gradescope => context! {
            seconds => Limits::SECONDS_ON_GRADESCOPE,
            megabytes => Limits::MEGABYTES_ON_GRADESCOPE,
        },
        exact_io => assignment.settings.exact_io,
        salvage => marks.salvage,
        follow_through => marks.follow_through,
        files,
        facts => Serde(facts),
    };
    let limits = fill(&environment(), "limits.md", LIMITS, &values)?;
    let checking = fill(&environment(), "checking.md", CHECKING, &values)?;
    let values =
        context! { about_limits => limits.trim(), about_checking => checking.trim(), ..values };
    let marking = fill(&environment(), "marking.md", MARKING, &values)?;
    Ok(context! { marking => marking.trim(), ..values })
}
