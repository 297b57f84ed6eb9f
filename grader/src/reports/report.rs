//! `report.html`: the instructor's one page about the class.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::html::TEMPLATES;
use super::pair;
use super::results::Results;
use crate::common::text;
use crate::evidence::groups;
use crate::marking::{Concern, Marked};

/// The histogram's bars below that of full marks.
const BARS: usize = 20;

/// What a link to a feedback page has to escape.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');

pub fn page(results: &Results) -> Result<String> {
    let mut totals: Vec<Decimal> =
        results.submissions.iter().filter_map(|marked| marked.total).collect();
    totals.sort();
    let middle = |index: usize| totals.get(index).copied().unwrap_or_default();
    let median =
        (middle(totals.len().saturating_sub(1) / 2) + middle(totals.len() / 2)) / Decimal::TWO;
    let pass_rate = |(index, title): (usize, &String)| {
        let passed = results.submissions.iter().filter(|marked| marked.tests[index].passed).count();
        (title.clone(), (200 * passed / totals.len().max(1)).div_ceil(2))
    };

    let rows: Vec<Value> = results.submissions.iter().map(row).collect();
    let who = results.who();
    let numbered = |&place: &usize| {
        context! { number => place + 1, ..pair::view(&results.similar[place], &who) }
    };
    let group = |(members, places): (Vec<&str>, Vec<usize>)| {
        let members: Vec<String> = members.into_iter().map(&who).collect();
        context! { members, pairs => places.iter().map(numbered).collect::<Vec<_>>() }
    };
    let others = (0..results.similar.len())
        .filter(|&place| !results.similar[place].review && results.similar[place].sides.is_some());
    let values = context! {
        title => &results.title,
        max => results.max.to_string(),
        marked => totals.len(),
        mean => results.mean().to_string(),
        median => crate::marking::rounded(median, 2).to_string(),
        review => review(results, &rows),
        absent => results.absent.iter().map(|person| text::printable(person.label())).collect::<Vec<_>>(),
        notices => results.notices.clone(),
        histogram => histogram(&totals, results.max),
        pass_rates => Serde(results.tests.iter().enumerate().map(pass_rate).collect::<Vec<_>>()),
        mistakes => mistakes(results, &rows),
        rows,
        groups => groups(&results.similar).into_iter().map(group).collect::<Vec<_>>(),
        others => others.map(|place| numbered(&place)).collect::<Vec<_>>(),
        toolchain => &results.toolchain,
        sandbox => results.sandbox.shortfall().unwrap_or("Every submission ran in the full sandbox."),
    };
    Ok(TEMPLATES.get_template("report.html")?.render(values)?)
}

fn row(marked: &Marked) -> Value {
    let number = |number: Decimal| marked.total.map(|_| number.to_string()).unwrap_or_default();
    let parts = [marked.for_tests(), marked.style.marks, marked.for_penalties()];
    let hidden = marked.tests.iter().filter_map(|test| {
        Some(
            format!("Test {}: {}", test.number, test.hidden.as_ref()?)
                .replacen("yours: ", "theirs:", 1),
        )
    });
    let people = marked
        .people
        .iter()
        .flat_map(|person| [&person.name, &person.email, &person.username, &person.student_id])
        .cloned();
    let keywords: Vec<String> = [marked.who(), marked.status.name().into()]
        .into_iter()
        .chain(people)
        .chain(faults(marked))
        .collect();
    context! {
        who => marked.who(),
        link => utf8_percent_encode(&marked.feedback_page, ESCAPED).to_string(),
        status => marked.status.name(),
        passed => marked.tests.iter().map(|test| test.passed).collect::<Vec<_>>(),
        total => number(marked.total.unwrap_or_default()),
        parts => parts.map(number).to_vec(),
        hidden => hidden.collect::<Vec<_>>().join("\n"),
        keywords => keywords.join(" "),
    }
}

/// What needs a look, most pressing first. Those of whom the same is said share a line.
fn review(results: &Results, rows: &[Value]) -> Vec<Value> {
    let mut lines: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (place, marked) in results.submissions.iter().enumerate() {
        for item in &marked.review {
            lines.entry((item.kind, &item.message)).or_default().push(place);
        }
    }
    let mut lines: Vec<_> = lines.into_iter().collect();
    lines.sort_by_key(|((kind, _), places)| (*kind, places[0]));
    let line = |((kind, message), places): ((Concern, &String), Vec<usize>)| {
        let who: Vec<Value> = places.into_iter().map(|place| rows[place].clone()).collect();
        context! { kind => kind.title(), who, message }
    };
    lines.into_iter().map(line).collect()
}

/// What one student got wrong, by name.
fn faults(marked: &Marked) -> BTreeSet<String> {
    let in_tests = marked
        .tests
        .iter()
        .flat_map(|test| &test.lesson.mistakes)
        .map(|mistake| mistake.name.clone());
    let in_style =
        marked.findings.iter().filter_map(|finding| finding.rule.lesson()).map(String::from);
    in_tests.chain(in_style).collect()
}

fn mistakes(results: &Results, rows: &[Value]) -> Vec<Value> {
    let mut by_name: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for (marked, row) in results.submissions.iter().zip(rows) {
        faults(marked)
            .into_iter()
            .for_each(|name| by_name.entry(name).or_default().push(row.clone()));
    }
    let mut commonest: Vec<_> = by_name.into_iter().collect();
    commonest.sort_by_key(|(_, who)| Reverse(who.len()));
    commonest
        .into_iter()
        .map(|(name, who)| Value::from(vec![Value::from(name), Value::from(who)]))
        .collect()
}

/// Full marks have a bar of their own.
fn histogram(totals: &[Decimal], max: Decimal) -> Vec<Value> {
    let mut counts = [0; BARS + 1];
    for total in totals {
        let bar =
            (total * Decimal::from(BARS)).checked_div(max).and_then(|bar| bar.floor().to_usize());
        counts[bar.unwrap_or(0).min(BARS)] += 1;
    }
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
    let bar = |(index, count): (usize, &usize)| {
        let from = (max * Decimal::from(index) / Decimal::from(BARS)).round_dp(1).normalize();
        context! { count => *count, height => (100 * count).div_ceil(tallest), from => from.to_string() }
    };
    counts.iter().enumerate().map(bar).collect()
}
