//! rustc's errors, with their codes and places. Nothing is decided by their English.

use std::ops::Range;

use serde::Deserialize;

use crate::common::sources::Sources;

/// The codes for a name that is not found, and for one that is private.
const UNRESOLVED: [&str; 11] = [
    "E0405", "E0412", "E0422", "E0425", "E0432", "E0433", "E0463", "E0531", "E0532", "E0574",
    "E0599",
];
const PRIVATE: [&str; 4] = ["E0364", "E0365", "E0603", "E0624"];

#[derive(Debug, Clone)]
pub struct Error {
    /// Such as E0308. Errors of syntax have none.
    pub code: Option<String>,
    /// Where it is, and then the call of each macro that led there. The linker's errors have none.
    pub spots: Vec<Spot>,
    /// The first line, and the whole as rustc prints it.
    pub message: String,
    pub rendered: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Spot {
    pub path: String,
    /// In bytes.
    pub range: Range<usize>,
    pub line: usize,
}

impl Error {
    pub fn has_code(&self, codes: &[&str]) -> bool {
        self.code.as_ref().is_some_and(|code| codes.contains(&&**code))
    }

    /// Whether it comes of a rule of the assignment, and not from rustc.
    pub fn is_a_refusal(&self) -> bool {
        self.has_code(&["refused"])
    }

    pub fn is_a_lint(&self) -> bool {
        !self.is_a_refusal() && self.code.as_ref().is_some_and(|code| !code.starts_with('E'))
    }

    pub fn is_unresolved(&self) -> bool {
        self.has_code(&UNRESOLVED)
    }

    /// Whether errors of this code are for a name that is not found, or is private.
    pub fn is_for_a_name(code: &str) -> bool {
        UNRESOLVED.contains(&code) || PRIVATE.contains(&code)
    }

    pub fn is_about_privacy(&self) -> bool {
        self.has_code(&PRIVATE)
    }

    /// Cuts the message short where it turns to one of these files.
    pub fn quote_nothing_of(&mut self, files: &Sources) {
        let names = files.iter().filter_map(|(path, _)| self.rendered.find(&format!(" {path}:")));
        let end = names.min().and_then(|at| Some(at + self.rendered[at..].find('\n')? + 1));
        self.rendered.truncate(end.unwrap_or(usize::MAX));
    }

    /// Its spots in these files, innermost first.
    pub fn spots_in<'a>(&'a self, files: &Sources) -> Vec<&'a Spot> {
        self.spots.iter().filter(|spot| files.get(&spot.path).is_some()).collect()
    }
}

impl Spot {
    pub fn text<'a>(&self, files: &'a Sources) -> &'a str {
        files.get(&self.path).and_then(|text| text.get(self.range.clone())).unwrap_or_default()
    }
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    line_start: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

/// Two lints can show that a test means something else with this submission than with the model.
/// A number no longer fits its type, or a name in a pattern has become one that matches anything.
pub const NUMBER_IS_CUT: &str = "overflowing_literals";
pub const NAME_IS_A_VARIABLE: &str = "non_snake_case";

pub fn errors(stderr: &str) -> Vec<Error> {
    let mut errors = of_level("error", stderr);
    // The last only counts the others.
    if errors.len() > 1 && errors.last().is_some_and(|last| last.spots.is_empty()) {
        errors.pop();
    }
    errors
}

pub fn warnings(stderr: &str) -> Vec<Error> {
    of_level("warning", stderr)
}

fn of_level(level: &str, stderr: &str) -> Vec<Error> {
    let mut errors = Vec::new();
    let diagnostics = stderr.lines().flat_map(serde_json::from_str::<Diagnostic>);
    for found in diagnostics.filter(|found| found.level == level) {
        let error = Error {
            code: found.code.map(|code| code.code),
            spots: Vec::new(),
            rendered: found.rendered.unwrap_or_else(|| found.message.clone()),
            message: found.message,
        };
        // One error lists all the imports of a `use` that are not found.
        let most = if error.has_code(&["E0432"]) { usize::MAX } else { 1 };
        let primary: Vec<&Span> =
            found.spans.iter().filter(|span| span.is_primary).take(most).collect();
        errors.extend(primary.iter().map(|span| Error { spots: spots(span), ..error.clone() }));
        errors.extend(primary.is_empty().then_some(error));
    }
    errors
}

fn spots(innermost: &Span) -> Vec<Spot> {
    let spans = std::iter::successors(Some(innermost), |span| Some(&span.expansion.as_ref()?.span));
    let spot = |span: &Span| Spot {
        path: plain_path(&span.file_name),
        range: span.byte_start..span.byte_end,
        line: span.line_start,
    };
    spans.map(spot).collect()
}

/// `tests/../src/a.rs` is `src/a.rs`.
fn plain_path(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| *part != ".") {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}
