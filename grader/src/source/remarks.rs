//! The grader's own remarks, in a file that went back to a student and was handed in again.

use std::collections::BTreeSet;

use super::tokens::{Token, TokenKind, tokens};

/// It sets our lines apart from the student's comments, and never begins a doc comment.
pub const REMARK: &str = "//>";

/// The numbers of the lines that are ours: from a remark's arrow to the last line that is led like
/// it, and the whole of such a run if it gives a total.
pub fn remark_lines(text: &str) -> BTreeSet<usize> {
    let mut led = if text.contains(REMARK) { tokens(text) } else { Vec::new() };
    led.retain(|token| {
        token.kind == TokenKind::Comment && token.indent.is_some() && token.text.starts_with(REMARK)
    });
    let says = |token: &Token, words: &str| token.text.contains(words);
    let gives_a_total = |token: &Token| says(token, " for tests") || says(token, "> Not marked");
    let mut lines = BTreeSet::new();
    for run in led.chunk_by(|one, next| one.line + 1 == next.line) {
        let is_all_ours = run.iter().any(gives_a_total);
        let ours = run.iter().skip_while(|token| !is_all_ours && !says(token, "> ^ Line "));
        lines.extend(ours.map(|token| token.line));
    }
    lines
}

/// With spaces in the place of our lines, so that nothing else moves.
pub fn without_remarks(text: &str) -> String {
    let ours = remark_lines(text);
    let line = |(number, line): (usize, &str)| match ours.contains(&number) {
        true => " ".repeat(line.len()),
        false => line.to_string(),
    };
    (1..).zip(text.split('\n')).map(line).collect::<Vec<_>>().join("\n")
}
