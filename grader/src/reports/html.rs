//! The templates. They escape whatever they are given, unless it is said to be safe.

use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, Value};

use crate::common::text;
use crate::course::Penalty;
use crate::evidence::Rule;

pub static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let pages = [
        ("student.html", include_str!("../../assets/pages/student.html")),
        ("report.html", include_str!("../../assets/pages/report.html")),
        ("pair.html", include_str!("../../assets/pages/pair.html")),
    ];
    for (name, text) in pages {
        templates.add_template(name, text).expect("the template is valid");
    }
    templates.add_global(
        "style",
        Value::from_safe_string(include_str!("../../assets/pages/style.css").into()),
    );
    templates.add_global("script", Value::from_safe_string(report_script()));
    templates.add_filter("marks", |number: f64| number.to_string());
    templates.add_filter("penalty_title", |rule: Serde<Penalty>| rule.title());
    templates.add_filter("rule_title", |rule: Serde<Rule>| rule.title());
    templates.add_filter("prose", |text: &str| Value::from_safe_string(prose(text)));
    templates
});

/// The report is one file, so the module that its script imports is written out in its place.
fn report_script() -> String {
    let import = r#"import { matcher, searchable } from "./search.js";"#;
    include_str!("../../assets/pages/report.js")
        .replace(import, include_str!("../../assets/pages/search.js"))
}

pub fn escape(text: &str, html: &mut String) {
    for character in text::printable_lines(text).chars() {
        match character {
            '&' => html.push_str("&amp;"),
            '<' => html.push_str("&lt;"),
            '>' => html.push_str("&gt;"),
            '"' => html.push_str("&quot;"),
            other => html.push(other),
        }
    }
}

/// A sentence in which what is between backticks is code.
pub fn prose(text: &str) -> String {
    let mut html = String::new();
    for (index, piece) in text.split('`').enumerate() {
        let (open, close) = if index % 2 == 1 { ("<code>", "</code>") } else { ("", "") };
        html += open;
        escape(piece, &mut html);
        html += close;
    }
    html
}
