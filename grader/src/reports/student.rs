//! One student's feedback, as a page and as plain text. It is made from their own marks alone.

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;

use super::html::TEMPLATES;
use super::listing::{Listing, start_of};
use crate::common::sources::{Sources, short_name};
use crate::common::text;
use crate::marking::{Marked, Times};

pub fn page(title: &str, marked: &Marked) -> Result<String> {
    let listing = |(path, text): (&str, &str)| {
        let name = text::printable(short_name(path));
        let html =
            Listing { anchor: Some(&name), notes: &notes(marked, &name), marked: &[] }.of(text);
        (name, html)
    };
    let listings: Vec<_> = marked.sources.iter().map(listing).collect();
    let values = context! { title, who => marked.who(), marked => Serde(marked), sum => marked.sum(), times => Serde(times(&marked.times)), listings => Serde(listings) };
    Ok(TEMPLATES.get_template("student.html")?.render(values)?)
}

/// When the work came and when it was due, each with its label. What is not known is left out.
pub fn times(times: &Times) -> Vec<(&'static str, String)> {
    let verdict = match (times.on_time, times.grace_minutes) {
        (Some(true), Some(grace)) => {
            format!(", on time with {} of grace", text::count(grace as usize, "minute"))
        }
        (Some(true), None) => ", on time".to_string(),
        (Some(false), _) => ", late".to_string(),
        (None, _) => String::new(),
    };
    let mut rows = Vec::new();
    rows.extend(times.handed_in.iter().map(|time| ("Handed in", format!("{time}{verdict}"))));
    rows.extend(times.usual_due.iter().map(|time| ("Due for the class", time.clone())));
    rows.extend(match (&times.due, &times.usual_due) {
        (Some(due), None) => Some(("Due", due.clone())),
        (Some(due), Some(_)) => Some(("Your extension", format!("until {due}"))),
        (None, Some(_)) => Some(("Your extension", "granted".to_string())),
        (None, None) => None,
    });
    rows
}

/// What belongs beside the lines of `file`.
pub fn notes(marked: &Marked, file: &str) -> Vec<(usize, String)> {
    let errors = marked.compile_errors.iter().filter(|error| error.file.as_deref() == Some(file));
    let errors =
        errors.filter_map(|error| Some((error.line?, error.text.lines().next()?.to_string())));
    let findings = marked.findings.iter().filter(|finding| finding.file == file);
    errors.chain(findings.map(|finding| (finding.line, finding.message.clone()))).collect()
}

pub fn plain(title: &str, marked: &Marked) -> String {
    plain_with(title, marked, &marked.sources)
}

/// The plain text, for a comment on a platform or the top of an annotated file.
pub fn without_code(title: &str, marked: &Marked) -> String {
    plain_with(title, marked, &Sources::default())
}

fn plain_with(title: &str, marked: &Marked, listed: &Sources) -> String {
    let mut lines = vec![format!("{title}: {}", marked.who()), marked.sum()];
    let mut section = |heading: &str, body: Vec<String>| {
        if !body.is_empty() {
            lines.push(format!("\n{heading}\n{}", "-".repeat(heading.chars().count().min(100))));
            lines.extend(body);
        }
    };
    let times = times(&marked.times).into_iter().map(|(label, time)| format!("{label}: {time}"));
    section("Handing in", times.collect());
    section("How it adds up", components(marked));
    section(
        "From your instructor",
        marked.overrides.iter().map(|entry| format!("{} {}", entry.text, entry.reason)).collect(),
    );
    section("About your files", marked.notes.clone());
    section(
        "What did not compile",
        marked.compile_errors.iter().map(|error| format!("{}\n", error.text)).collect(),
    );
    for test in marked.tests.iter().filter(|test| !test.feedback.is_empty()) {
        section(&format!("Test {}: {}", test.number, test.title), vec![test.feedback.clone()]);
    }
    section("Style and rules", marked.findings.iter().map(ToString::to_string).collect());
    for (path, text) in listed.iter() {
        let file = short_name(path);
        let notes = notes(marked, file);
        let numbered = |(number, line): (usize, &str)| {
            let below = notes
                .iter()
                .filter(|(at, _)| *at == number)
                .map(|(_, note)| format!("\n     ^ {note}"));
            format!("{number:4} | {line}").trim_end().to_string() + &below.collect::<String>()
        };
        section(file, (1..).zip(start_of(text).lines()).map(numbered).collect());
    }
    text::printable_lines(&lines.join("\n")) + "\n"
}

fn components(marked: &Marked) -> Vec<String> {
    let longest = marked.tests.iter().map(|test| test.title.chars().count()).max().unwrap_or(0);
    let width = ("Test 10 Passed: ".len() + longest).clamp(49, 90);
    let row = |part: String, marks: String| format!("{part:<width$} {marks}");
    let tests = marked.tests.iter().map(|test| {
        let verdict = if test.passed { "Passed" } else { "Failed" };
        row(
            format!("Test {} {verdict}: {}", test.number, test.title),
            format!("{} / {}", test.marks.normalize(), test.max.normalize()),
        )
    });
    let style = row("Style".into(), format!("{} / {}", marked.style.marks, marked.style.max));
    let areas = marked
        .style
        .areas
        .iter()
        .filter(|area| !area.max.is_zero())
        .map(|area| format!("  {} {} / {}", area.area.name(), area.marks, area.max));
    let penalties = marked.penalties.iter().map(|penalty| {
        row(
            format!("Penalty: {} ({}%)", penalty.rule.title(), penalty.percent),
            format!("-{}\n  {}", penalty.marks, penalty.reason),
        )
    });
    let style = [style].into_iter().chain(areas).filter(|_| !marked.style.max.is_zero());
    tests.chain(style).chain(penalties).collect()
}
