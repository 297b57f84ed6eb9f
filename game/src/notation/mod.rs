//! The game in text: positions (CGP), records (GCG) and board layouts (XML).

pub mod cgp;
pub mod gcg;
pub mod layouts;
pub mod xml;

use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// What is wrong with a text, and where. The caller knows the file.
#[derive(Debug, Clone, PartialEq)]
pub struct LineError {
    /// Counted from 1.
    pub line: usize,
    pub problem: String,
}

impl LineError {
    fn new(line: usize, problem: impl Into<String>) -> Self {
        Self { line, problem: problem.into() }
    }
}

impl fmt::Display for LineError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.problem)
    }
}

impl std::error::Error for LineError {}

/// UTF-8, UTF-16 with its byte-order mark or a code page, with every line ending in a bare `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, LineError> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // With a Western country for a hint, a few accents are taken for Windows-1252.
    let (text, ..) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        let problem = "this is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8";
        return Err(LineError::new(1, problem));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// For an error, which should stay short however long the culprit is.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// With one space for each run of spaces, line breaks and other control characters.
fn on_one_line(text: &str) -> String {
    let words = text.split(|mark: char| mark.is_whitespace() || mark.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
