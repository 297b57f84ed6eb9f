//! The templates. They escape whatever they are given, unless it is said to be safe.

use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, Value};

use crate::common::{fences, text};
use crate::evidence::Rule;

pub static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let pages = [
        ("student.html", include_str!("../../assets/pages/student.html")),
        ("report.html", include_str!("../../assets/pages/report.html")),
        ("speed.html", include_str!("../../assets/pages/speed.html")),
        ("pair.html", include_str!("../../assets/pages/pair.html")),
        ("paper.html", include_str!("../../assets/pages/paper.html")),
        ("paper.css", include_str!("../../assets/pages/paper.css")),
        ("appeal.html", include_str!("../../assets/pages/appeal.html")),
        ("pair-file.html", include_str!("../../assets/pages/pair-file.html")),
        ("sample.html", include_str!("../../assets/pages/sample.html")),
    ];
    for (name, text) in pages {
        templates.add_template(name, text).expect("the template is valid");
    }
    templates.add_global(
        "style",
        Value::from_safe_string(include_str!("../../assets/pages/style.css").into()),
    );
    templates.add_global("script", Value::from_safe_string(report_script()));
    templates.add_filter("rule_title", |rule: Serde<Rule>| rule.title());
    templates.add_filter("prose", |text: &str| Value::from_safe_string(prose(text)));
    templates.add_filter("parts", |text: &str| Value::from(Serde(fences::parts(text))));
    templates.add_filter("on_each_sheet", |text: &str| Value::from_safe_string(footer(text)));
    templates
});

/// The rule of a style sheet that prints `text` at the foot of every sheet.
fn footer(text: &str) -> String {
    let escaped = |character: char| match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' => character.to_string(),
        other => format!("\\{:x} ", u32::from(other)),
    };
    let text: String = text::shorten(text, 120).chars().map(escaped).collect();
    format!("@page {{ @bottom-left {{ content: \"{text}\"; font: 8pt system-ui, sans-serif; }} }}")
}

/// The report is one file, so the module that its script imports is written out in its place.
fn report_script() -> String {
    let import = r#"import { find, searchable } from "./search.js";"#;
    include_str!("../../assets/pages/report.js")
        .replace(import, include_str!("../../assets/pages/search.js"))
}

pub fn escape(text: &str, html: &mut String) {
    *html += &html_escape::encode_double_quoted_attribute(&text::printable_lines(text));
}

/// The text that [`escape`] was given, if that was printable.
pub fn unescape(html: &str) -> String {
    html_escape::decode_html_entities(html).into_owned()
}

/// A sentence in which what is between backticks is code. A backtick with no partner is kept.
pub fn prose(mut text: &str) -> String {
    let mut html = String::new();
    while let [before, code, after] = text.splitn(3, '`').collect::<Vec<_>>()[..] {
        escape(before, &mut html);
        html += "<code>";
        escape(code, &mut html);
        html += "</code>";
        text = after;
    }
    escape(text, &mut html);
    html
}
