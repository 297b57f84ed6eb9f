//! rustc's errors, each traced to a place in the student's files or to a call from the glue.

use serde::{Deserialize, Serialize};

use crate::assignment::glue;
use crate::assignment::interface::{File, Function};
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    Student {
        file: File,
        offset: usize,
        line: usize,
    },
    /// The function is missing, or cannot be called as the assignment says.
    Call(&'static Function),
    /// In the provided code, or nowhere: the linker's errors have no place.
    Elsewhere,
}

#[derive(Debug, Clone)]
pub struct Error {
    pub place: Place,
    /// Errors of syntax have no code such as E0308.
    pub has_code: bool,
    pub message: String,
    pub rendered: String,
}

/// An error as the student is shown it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub file: Option<File>,
    pub line: Option<usize>,
    pub text: String,
}

impl Message {
    pub fn new(file: Option<File>, line: Option<usize>, text: &str) -> Self {
        Self { file, line, text: text::printable_lines(&text::shorten(text.trim_end(), 3000)) }
    }
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    code: Option<serde::de::IgnoredAny>,
    spans: Vec<Span>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    line_start: usize,
    is_primary: bool,
    label: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

pub fn errors(stderr: &str) -> Vec<Error> {
    let diagnostics = stderr.lines().flat_map(serde_json::from_str::<Diagnostic>);
    let real = diagnostics
        .filter(|found| found.level == "error" && !found.message.starts_with("aborting due"));
    real.map(|found| {
        let primary = found.spans.iter().find(|span| span.is_primary);
        let label = primary.and_then(|span| span.label.as_ref());
        Error {
            place: primary.map_or(Place::Elsewhere, place),
            has_code: found.code.is_some(),
            message: label
                .map_or(found.message.clone(), |label| format!("{}: {label}", found.message)),
            rendered: found.rendered.unwrap_or(found.message),
        }
    })
    .collect()
}

fn place(mut span: &Span) -> Place {
    // An error inside a macro belongs to whoever used the macro.
    while let Some(expansion) = &span.expansion {
        span = &expansion.span;
    }
    let name = span.file_name.replace('\\', "/");
    match File::BOTH.into_iter().find(|file| name.strip_prefix("src/") == Some(file.name())) {
        Some(file) => Place::Student { file, offset: span.byte_start, line: span.line_start },
        None if name == "src/lib.rs" => {
            glue::function_called_on(span.line_start).map_or(Place::Elsewhere, Place::Call)
        }
        None => Place::Elsewhere,
    }
}
