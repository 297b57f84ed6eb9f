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
use super::listing::Listing;
use super::results::Results;
use crate::common::sources::short_name;
use crate::common::text;
use crate::evidence::{Pair, groups};
use crate::marking::Marked;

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
    let mut review = Vec::new();
    for (marked, row) in results.submissions.iter().zip(&rows) {
        review.extend(marked.review.iter().map(|item| (item.kind, row, &item.message)));
    }
    review.sort_by_key(|&(kind, ..)| kind);
    let review = review.into_iter().map(|(kind, row, message)| {
        Value::from(vec![kind.title().into(), row.clone(), message.into()])
    });

    let group = |(members, places): (Vec<&str>, Vec<usize>)| {
        let members: Vec<String> = members.into_iter().map(text::printable).collect();
        context! { members, pairs => places.into_iter().map(|place| pair(place, &results.similar[place])).collect::<Vec<_>>() }
    };
    let others = results
        .similar
        .iter()
        .enumerate()
        .filter(|(_, found)| !found.review && found.sides.is_some());
    let values = context! {
        title => &results.title,
        max => results.max.to_string(),
        marked => totals.len(),
        mean => results.mean().to_string(),
        median => crate::marking::rounded(median, 2).to_string(),
        review => review.collect::<Vec<_>>(),
        absent => results.absent.iter().map(|person| text::printable(person.label())).collect::<Vec<_>>(),
        notices => results.notices.clone(),
        histogram => histogram(&totals, results.max),
        pass_rates => Serde(results.tests.iter().enumerate().map(pass_rate).collect::<Vec<_>>()),
        mistakes => mistakes(results, &rows),
        rows,
        groups => groups(&results.similar).into_iter().map(group).collect::<Vec<_>>(),
        others => others.map(|(place, found)| pair(place, found)).collect::<Vec<_>>(),
        toolchain => &results.toolchain,
        sandbox => results.sandbox.shortfall().unwrap_or("Every submission ran in the full sandbox."),
    };
    Ok(TEMPLATES.get_template("report.html")?.render(values)?)
}

fn row(marked: &Marked) -> Value {
    let numbers = [
        marked.for_tests(),
        marked.style.marks,
        marked.for_penalties(),
        marked.total.unwrap_or_default(),
    ];
    let hidden = marked.tests.iter().filter_map(|test| {
        Some(
            format!("Test {}: {}", test.number, test.hidden.as_ref()?)
                .replacen("yours: ", "theirs:", 1),
        )
    });
    let people = marked
        .people
        .iter()
        .flat_map(|person| [&person.email, &person.username, &person.student_id])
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
        numbers => numbers.map(|number| marked.total.map(|_| number.to_string()).unwrap_or_default()).to_vec(),
        hidden => hidden.collect::<Vec<_>>().join("\n"),
        keywords => keywords.join(" "),
    }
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

fn pair(place: usize, pair: &Pair) -> Value {
    let files = pair.sides.iter().flat_map(|sides| {
        let mut paths: Vec<&str> =
            sides.iter().flat_map(|side| side.sources.rust()).map(|(path, _)| path).collect();
        // The files with the most in common come first.
        let matched = |path: &str| sides[0].matches.get(path).map_or(0, Vec::len);
        paths.sort_by_key(|&path| (Reverse(matched(path)), path));
        paths.dedup();
        paths.into_iter().map(|path| {
            let [left, right] = sides.each_ref().map(|side| {
                let marked = side.matches.get(path).map_or(&[][..], Vec::as_slice);
                Listing { marked, ..Listing::default() }
                    .of(side.sources.get(path).unwrap_or_default())
            });
            (text::printable(short_name(path)), left, right)
        })
    });
    context! {
        number => place + 1,
        a => text::printable(&pair.a),
        b => text::printable(&pair.b),
        score => format!("{:.2}", pair.score),
        evidence => pair.evidence.clone(),
        files => Serde(files.collect::<Vec<_>>()),
    }
}
