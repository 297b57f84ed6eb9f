//! One student's feedback, as a page and as plain text. It is made from their own marks alone.

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::breakdown::{self, Caveats, Row};
use super::html::TEMPLATES;
use super::listing::{Listing, start_of};
use crate::common::sources::{Sources, short_name};
use crate::common::text;
use crate::marking::{Comment, Marked, Status};
use crate::source;

pub fn page(title: &str, marked: &Marked) -> Result<String> {
    Ok(TEMPLATES.get_template("student.html")?.render(values(title, marked))?)
}

/// The page's blocks, for another page to show. `prefix` keeps their anchors apart from its own.
pub fn parts(title: &str, marked: &Marked, prefix: &str) -> Result<Value> {
    let mut page =
        TEMPLATES.get_template("student.html")?.render_captured(values(title, marked))?;
    let mut block = |name: &str| -> Result<Value> {
        let html = page.with_state_mut(|state| state.render_block(name))?;
        // A quotation mark in anyone's text is escaped, so these are all attributes.
        let html = html.replace(" id=\"", &format!(" id=\"{prefix}"));
        Ok(Value::from_safe_string(html.replace(" href=\"#", &format!(" href=\"#{prefix}"))))
    };
    Ok(context! {
        who => marked.who(),
        total => marked.total.map(|total| total.to_string()),
        max => marked.max.to_string(),
        is_provisional => marked.provisional,
        total_line => block("total")?,
        marks => block("marks")?,
        feedback => block("feedback")?,
    })
}

fn values(title: &str, marked: &Marked) -> Value {
    let listing = |(path, text): (&str, &str)| {
        let name = text::printable(short_name(path));
        let (notes, comments) = (&graders_notes(marked, &name), &line_comments(marked, &name));
        let html = Listing { anchor: Some(&name), notes, comments, marked: &[] }.of(text);
        (name, html)
    };
    let row = |row: Row| {
        let figure = Value::from_safe_string(row.figure().replace('-', "−"));
        context! { name => row.name(), figure, ..Value::from(Serde(row)) }
    };
    let comment = |comment: &Comment| {
        context! { place => comment.place(), anchor => anchor(marked, comment), text => with_cost(comment) }
    };
    // The template is given only these parts, so nothing that is for staff can find its way in.
    context! {
        title,
        who => marked.who(),
        total => marked.total.map(|total| total.to_string()),
        max => marked.max.to_string(),
        news => marked.news.clone(),
        times => Serde(times(marked)),
        rows => breakdown::rows(marked).into_iter().map(row).collect::<Vec<_>>(),
        sum => marked.sum(),
        caveats => Serde(Caveats::of(marked)),
        test_caveat => Caveats::TEST,
        comments => marked.comments.iter().map(comment).collect::<Vec<_>>(),
        notes => marked.notes.clone(),
        is_salvaged => marked.status == Status::PartlyCompiled,
        compile_errors => Serde(&marked.compile_errors),
        tests => Serde(&marked.tests),
        findings => Serde(&marked.findings),
        listings => Serde(marked.sources.iter().map(listing).collect::<Vec<_>>()),
    }
}

/// The id of the line that a comment is on, if the page shows that line.
fn anchor(marked: &Marked, comment: &Comment) -> Option<String> {
    let (file, line) = (comment.file.as_ref()?, comment.line?);
    let mut sources = marked.sources.iter();
    let (_, code) = sources.find(|(path, _)| text::printable(short_name(path)) == *file)?;
    (line <= start_of(code).lines().count()).then(|| format!("{file}-{line}"))
}

fn with_cost(comment: &Comment) -> String {
    match comment.deduct.is_zero() {
        true => comment.text.clone(),
        false => format!("{} (This costs {}.)", comment.text, comment.deduct.normalize()),
    }
}

/// Each of the markers' comments as plain text, with its place.
pub fn comments(marked: &Marked) -> Vec<String> {
    let comment = |comment: &Comment| match comment.place() {
        Some(place) => format!("{place}: {}", with_cost(comment)),
        None => with_cost(comment),
    };
    marked.comments.iter().map(comment).collect()
}

/// When the work came, its commit and when it was due, each with its label. What is not known is left out.
pub fn times(Marked { times, commit, .. }: &Marked) -> Vec<(&'static str, String)> {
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
    rows.extend(commit.iter().map(|hash| ("Commit", hash.clone())));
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
    [graders_notes(marked, file), line_comments(marked, file)].concat()
}

fn line_comments(marked: &Marked, file: &str) -> Vec<(usize, String)> {
    let here = marked.comments.iter().filter(|comment| comment.file.as_deref() == Some(file));
    let note = |comment: &Comment| {
        Some((comment.line?, format!("From your instructor: {}", with_cost(comment))))
    };
    here.filter_map(note).collect()
}

fn graders_notes(marked: &Marked, file: &str) -> Vec<(usize, String)> {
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
    let (rows, caveats) = (breakdown::rows(marked), Caveats::of(marked));
    let so_far = if caveats.total.is_some() { ", so far" } else { "" };
    let mut lines = vec![format!("{title}: {}", marked.who()), marked.sum() + so_far];
    lines.extend(caveats.total.map(String::from));
    lines.extend(marked.news.clone());
    let mut section = |heading: &str, body: Vec<String>| {
        if !body.is_empty() {
            lines.push(format!("\n{heading}\n{}", "-".repeat(heading.chars().count().min(100))));
            lines.extend(body);
        }
    };
    let times = times(marked).into_iter().map(|(label, time)| format!("{label}: {time}"));
    section("Handing in", times.collect());
    section("How it adds up", components(&rows));
    section("From your instructor", comments(marked));
    section("About your files", marked.notes.clone());
    let errors = marked.compile_errors.iter().map(|error| format!("{}\n", error.text));
    let caveat = caveats.compile_errors.map(|caveat| format!("{caveat}\n"));
    section("What did not compile", caveat.into_iter().chain(errors).collect());
    for (row, test) in rows.iter().zip(&marked.tests).filter(|(row, _)| row.failed_test.is_some()) {
        let caveat = row.decision.as_ref().map(|_| format!("{}\n", Caveats::TEST));
        section(&row.name(), caveat.into_iter().chain([test.feedback.clone()]).collect());
    }
    let findings = marked.findings.iter().map(ToString::to_string);
    let caveats = caveats.findings.into_iter().map(String::from);
    section("Style and rules", caveats.chain(findings).collect());
    for (path, text) in listed.iter() {
        let file = short_name(path);
        let notes = notes(marked, &text::printable(file));
        let numbered = |(number, line): (usize, &str)| {
            let below = notes
                .iter()
                .filter(|(at, _)| *at == number)
                .map(|(_, note)| format!("\n     ^ {}", note.replace('\n', "\n       ")));
            format!("{number:4} | {line}").trim_end().to_string() + &below.collect::<String>()
        };
        let old_remarks = source::remark_lines(start_of(text));
        let is_shown = |(number, _): &(usize, &str)| {
            !old_remarks.contains(number) || notes.iter().any(|(at, _)| at == number)
        };
        section(file, (1..).zip(start_of(text).lines()).filter(is_shown).map(numbered).collect());
    }
    text::printable_lines(&lines.join("\n")) + "\n"
}

fn components(rows: &[Row]) -> Vec<String> {
    let part = |row: &Row| {
        let verdict = row.verdict.map(|verdict| format!(" {}", verdict.word()));
        let title = row.title.as_ref().map(|title| format!(": {title}"));
        format!("{}{}{}", row.label, verdict.unwrap_or_default(), title.unwrap_or_default())
    };
    let longest = rows.iter().map(|row| part(row).chars().count()).max().unwrap_or(0);
    let width = (longest + 1).clamp(49, 90);
    let lines = |row: &Row| {
        let below = row.details.iter().chain(&row.decision).flat_map(|text| text.lines());
        let below: String = below.map(|line| format!("\n  {line}")).collect();
        format!("{:<width$} {}{below}", part(row), row.figure())
    };
    rows.iter().map(lines).collect()
}
