//! What compiles but is not allowed. Each becomes an error like rustc's, and costs what those cost.

use std::collections::HashSet;

use super::diagnostics::{Error, Spot};
use super::scripts::writes_tests;
use crate::assignment::Assignment;
use crate::common::sources::Sources;
use crate::rust::inspect::forbidden_unsafe;
use crate::source::{self, Token, TokenKind};

/// With these, code runs before the tests do, or takes the place of a function that they use.
const LINKER_ATTRIBUTES: [&str; 3] = ["no_mangle", "export_name", "link_section"];
const ASSEMBLY: [&str; 2] = ["global_asm", "naked_asm"];

/// In a macro that the tests call, these would read the tests.
const INCLUDES: [&str; 3] = ["include", "include_str", "include_bytes"];

/// `submitted` says which files of `code` are the student's.
pub fn find(
    assignment: &Assignment,
    code: &Sources,
    submitted: impl Fn(&str) -> bool,
) -> Vec<Error> {
    let in_model: HashSet<&str> =
        assignment.model.rust().flat_map(|(_, text)| source::words(text)).collect();
    let own = || code.rust().filter(|(path, _)| submitted(path));
    // A macro could put a word into an attribute.
    let has_macros = own().any(|(_, text)| source::words(text).any(|word| word == "macro_rules"));
    let mut errors = Vec::new();
    for (path, text) in own() {
        let unsafe_lines = forbidden_unsafe(&assignment.interface, path, text);
        let (tokens, mut attribute_end) = (source::code(text), 0);
        for (index, token) in tokens.iter().enumerate() {
            if token.text == "["
                && index > 0
                && ["#", "!"].contains(&tokens[index - 1].text)
                && tokens[..index].iter().rev().take(2).any(|token| token.text == "#")
            {
                attribute_end = attribute_end.max(index + source::group_length(&tokens[index..]));
            }
            let word = token.text.trim_start_matches("r#");
            let misreading = misreading(assignment, code, path, &tokens, index);
            let reason = match word {
                _ if token.kind != TokenKind::Word => continue,
                "unsafe" if unsafe_lines.contains(&token.line) => "this assignment forbids it",
                _ if misreading.is_some() => misreading.unwrap_or_default(),
                _ if in_model.contains(word) => continue,
                _ if ASSEMBLY.contains(&word)
                    || (LINKER_ATTRIBUTES.contains(&word)
                        && (has_macros || index < attribute_end)) =>
                {
                    "it could take the place of code that the tests use"
                }
                _ if INCLUDES.contains(&word)
                    && in_model.contains("macro_export")
                    && tokens.get(index + 1).is_some_and(|next| next.text == "!") =>
                {
                    "in a macro, it could read the tests"
                }
                _ => continue,
            };
            errors.push(error(path, token, format!("`{word}` is not allowed here: {reason}")));
        }
    }
    errors
}

/// Why the word at `index` of the file at `path` may not take in the file that it names, if so.
fn misreading(
    assignment: &Assignment,
    code: &Sources,
    path: &str,
    tokens: &[Token],
    index: usize,
) -> Option<&'static str> {
    let at =
        |index: usize| tokens.get(index).map_or("", |token| token.text.trim_start_matches("r#"));
    let (word, before) = (at(index), at(index.wrapping_sub(1)));
    if word == "include"
        && (before == "as" || (before == "!" && at(index.wrapping_sub(2)) == "macro_rules"))
    {
        return Some("the grader puts the tests in with that macro");
    }
    let end = match (word, at(index + 1)) {
        ("path", "=") if before == "[" => index + 3,
        (_, "!") if INCLUDES.contains(&word) && index + 2 < tokens.len() => {
            index + 2 + source::group_length(&tokens[index + 2..])
        }
        _ => return None,
    };
    let call: String = tokens.get(index..end)?.iter().map(|token| token.text).collect();
    let file = source::included_files(path, &format!("[{call}")).pop()?;
    let mut models =
        assignment.model.rust().flat_map(|(path, text)| source::included_files(path, text));
    let is_code = ["include", "path"].contains(&word);
    let reason = match () {
        // Only files that end in `.rs` are read for what is not allowed.
        _ if is_code && !file.ends_with(".rs") && code.get(&file).is_some() => {
            "Rust belongs in a file that ends in .rs"
        }
        _ if !is_code && assignment.given_code.get(&file).is_some() => {
            "it would read the course's code"
        }
        _ if call.contains("OUT_DIR") && writes_tests(assignment) => "it could read the tests",
        _ => return None,
    };
    (!models.any(|own| own == file)).then_some(reason)
}

fn error(path: &str, token: &Token, message: String) -> Error {
    Error {
        code: Some("refused".to_string()),
        spots: vec![Spot {
            path: path.to_string(),
            range: token.start..token.end(),
            line: token.line,
        }],
        rendered: format!("error: {message}\n --> {path}:{}", token.line),
        message,
    }
}
