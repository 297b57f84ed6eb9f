//! `report.html`: the instructor's one page about the class.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rust_decimal::Decimal;

use super::html::TEMPLATES;
use super::results::Results;
use super::{breakdown, pair, speed, student};
use crate::common::text;
use crate::evidence::groups;
use crate::marking::{Concern, Marked, Review};
use crate::platforms::intake::Person;

/// The histogram has no more bars than this below that of full marks.
const MOST_BARS: u8 = 20;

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

    let columns = columns(results);
    let rows: Vec<Value> = results.submissions.iter().map(|marked| row(marked, &columns)).collect();
    let who = results.who();
    let row_of: HashMap<&str, &Value> =
        results.submissions.iter().map(|marked| &*marked.id).zip(&rows).collect();
    let numbered = |&place: &usize| {
        let found = &results.similar[place];
        // An earlier term's work has no row.
        let members = [&found.a, &found.b].map(|id| row_of.get(&**id).map(|&row| row.clone()));
        context! { number => place + 1, members => members.to_vec(), ..pair::view(found, &who) }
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
        review => review(results, &rows, |marked| &marked.review),
        closed => review(results, &rows, |marked| &marked.closed),
        alike => Serde(results.similar_groups(false)),
        alike_and_closed => Serde(results.similar_groups(true)),
        provisional => results.submissions.iter().filter(|marked| marked.provisional).count(),
        held => results.submissions.iter().filter(|marked| marked.is_held()).count(),
        parts => columns.iter().map(|column| column.heading.to_string()).collect::<Vec<_>>(),
        absent => results.absent.iter().map(absentee).collect::<Vec<_>>(),
        notices => results.notices.clone(),
        histogram => histogram(&totals, results.max),
        pass_rates => Serde(results.tests.iter().enumerate().map(pass_rate).collect::<Vec<_>>()),
        speed => speed::plots(results, &rows),
        mistakes => mistakes(results, &rows),
        rows => rows.clone(),
        groups => groups(&results.similar).into_iter().map(group).collect::<Vec<_>>(),
        others => others.map(|place| numbered(&place)).collect::<Vec<_>>(),
        toolchain => &results.toolchain,
        sandbox => results.sandbox.shortfall().unwrap_or("Every submission ran in the full sandbox."),
    };
    Ok(TEMPLATES.get_template("report.html")?.render(values)?)
}

/// One part of the total, in the table of students.
struct Column<'a> {
    heading: &'a str,
    marks: Box<PartOf>,
}

/// Gives one submission's marks for a part, or `None` if it has not been marked.
type PartOf = dyn Fn(&Marked) -> Option<Decimal>;

/// They add up to the total. Those that would be 0 for everyone are left out.
fn columns(results: &Results) -> Vec<Column<'_>> {
    let column = |heading, marks: fn(&Marked) -> Decimal| Column {
        heading,
        marks: Box::new(move |marked| Some(marks(marked))),
    };
    let is_used = |column: &Column| {
        results.submissions.iter().any(|marked| (column.marks)(marked) != Some(Decimal::ZERO))
    };
    let criteria = results.criteria().into_iter().enumerate().map(|(index, heading)| Column {
        heading,
        marks: Box::new(move |marked| marked.criteria.get(index)?.marks),
    });
    let changes = [
        column("Penalties", |marked| -marked.for_penalties()),
        column("Deductions", |marked| -marked.for_deductions()),
        column("Adjustment", Marked::for_adjustments),
    ];
    let mut columns = vec![column("Tests", Marked::for_tests)];
    columns.extend(Some(column("Style", |marked| marked.style.marks)).filter(is_used));
    columns.extend(criteria.chain(changes.into_iter().filter(is_used)));
    columns
}

fn row(marked: &Marked, columns: &[Column]) -> Value {
    let number = |number: Option<Decimal>| {
        marked.total.and(number).map(|number| number.normalize().to_string()).unwrap_or_default()
    };
    let mut decisions: Vec<String> =
        marked.overrides.iter().map(|entry| format!("{} {}", entry.text, entry.reason)).collect();
    decisions.extend(student::comments(marked));
    let signs = breakdown::rows(marked).into_iter().take(marked.tests.len());
    let hidden = marked.tests.iter().filter_map(|test| {
        Some(
            format!("Test {}: {}", test.number, test.hidden.as_ref()?)
                .replacen("yours: ", "theirs:", 1),
        )
    });
    let names: Vec<String> =
        [marked.who()].into_iter().chain(marked.people.iter().map(names_of)).collect();
    let labels: Vec<String> = [marked.status.name().to_string()]
        .into_iter()
        .chain(marked.provisional.then(|| "not final".to_string()))
        .chain(marked.is_held().then(|| "held".to_string()))
        .chain(faults(marked))
        .collect();
    context! {
        who => marked.who(),
        link => utf8_percent_encode(&marked.feedback_page, ESCAPED).to_string(),
        status => marked.status.name(),
        passed => marked.tests.iter().filter(|test| test.passed).count(),
        signs => Serde(signs.map(|test| test.verdict).collect::<Vec<_>>()),
        total => number(marked.total),
        provisional => marked.provisional,
        is_held => marked.is_held(),
        parts => columns.iter().map(|column| number((column.marks)(marked))).collect::<Vec<_>>(),
        decisions,
        hidden => hidden.collect::<Vec<_>>().join("\n"),
        handed_in => marked.times.handed_in.clone(),
        names => names.join(" "),
        labels => labels.join(" "),
    }
}

fn absentee(person: &Person) -> Value {
    context! { who => text::printable(person.label()), names => names_of(person) }
}

/// All that a search finds someone by.
fn names_of(person: &Person) -> String {
    [&*person.name, &person.email, &person.username, &person.student_id].join(" ")
}

/// The `items` of the whole class, most pressing first. Those of whom the same is said share a line.
fn review(results: &Results, rows: &[Value], items: fn(&Marked) -> &[Review]) -> Vec<Value> {
    let mut lines: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, marked) in results.submissions.iter().enumerate() {
        for item in items(marked) {
            lines.entry((item.is_a_hold(), item.kind, &item.message)).or_default().push(index);
        }
    }
    let mut lines: Vec<_> = lines.into_iter().collect();
    lines.sort_by_key(|((holds, kind, _), places)| (!holds, *kind, places[0]));
    let line = |((holds, kind, message), places): ((bool, Concern, &String), Vec<usize>)| {
        let who: Vec<Value> = places.into_iter().map(|index| rows[index].clone()).collect();
        context! { kind => kind.title(), holds, who, message }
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

/// A bar's width is a round number of marks. Full marks have a bar of their own.
fn histogram(totals: &[Decimal], max: Decimal) -> Vec<Value> {
    let mut widths =
        (0..18).flat_map(|power| [1, 2, 5].map(|it| Decimal::new(it * 10_i64.pow(power), 1)));
    let width = widths.find(|width| width * Decimal::from(MOST_BARS) >= max).unwrap_or(max);
    let starts = (0..MOST_BARS).map(|index| width * Decimal::from(index));
    let starts: Vec<Decimal> = starts.take_while(|start| *start < max).chain([max]).collect();
    let mut counts = vec![0_usize; starts.len()];
    for total in totals {
        counts[starts.iter().rposition(|start| start <= total).unwrap_or(0)] += 1;
    }
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
    let bar = |(count, from): (usize, Decimal)| {
        context! { count, height => (100 * count).div_ceil(tallest), from => from.normalize().to_string() }
    };
    counts.into_iter().zip(starts).map(bar).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::evidence::Pair;
    use crate::reports::fixtures::{decided, marked};
    use crate::reports::summary;

    #[rstest]
    #[case("18", "1", 19)]
    #[case("20", "1", 21)]
    #[case("7.25", "0.5", 16)]
    #[case("100", "5", 21)]
    fn bars_begin_at_round_marks(#[case] max: Decimal, #[case] second: &str, #[case] count: usize) {
        let bars = histogram(&[max, max - Decimal::new(1, 2)], max);
        let field = |index: usize, name| bars[index].get_attr(name).unwrap().to_string();
        assert_eq!((&*field(1, "from"), bars.len()), (second, count));
        assert_eq!([field(count - 2, "count"), field(count - 1, "count")], ["1", "1"]);
    }

    #[rstest]
    #[case::by_nobody(0, true)]
    #[case::for_one(1, true)]
    #[case::for_both(2, false)]
    fn a_pair_needs_a_look_until_it_is_closed(#[case] closed: usize, #[case] is_open: bool) {
        let class = vec![marked("ash", "++"), marked("elm", "+.")];
        let close = |own: usize| {
            let (id, other) = (&class[own].id, &class[1 - own]);
            let key = Results::key_of_likeness(&other.id, Some(other));
            format!("[[override]]\nstudent = '{id}'\nclose = '{key}'\n")
        };
        let (mut results, _) = decided(class.clone(), &(0..closed).map(close).collect::<String>());
        let (a, b) = ("ash".into(), "elm".into());
        results.similar =
            vec![Pair { a, b, score: 1.0, review: true, evidence: vec![], sides: None }];
        assert_eq!(summary::remarks(&results).concat().contains("share work"), is_open);
        let page = page(&results).unwrap();
        let (before, _) = page.split_once("share work").unwrap();
        assert_eq!(before.contains("Already looked at"), !is_open);
    }
}
