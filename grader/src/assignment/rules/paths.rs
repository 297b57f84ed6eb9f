//! Paths that work only on their author's computer.

use crate::inspect::{Finding, Parsed, Rule};
use crate::source::{TokenKind, tokens};

/// What takes a path as its first argument.
const OPENERS: [&str; 7] =
    ["open", "read", "read_to_string", "include_str", "include_bytes", "Path", "PathBuf"];

pub fn hard_coded(parsed: &Parsed) -> Vec<Finding> {
    let mut code = tokens(&parsed.text);
    code.retain(|token| token.kind != TokenKind::Comment);
    let mut findings = Vec::new();
    for (index, token) in
        code.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Literal)
    {
        let Ok(literal) = syn::parse_str::<syn::LitStr>(token.text) else { continue };
        let path = literal.value().replace('\\', "/");
        let before = &code[index.saturating_sub(6)..index];
        let mut words = before
            .iter()
            .rev()
            .filter(|token| token.kind == TokenKind::Word)
            .map(|token| token.text);
        let is_first_argument = before.last().is_some_and(|token| token.text == "(");
        let callee =
            words.find(|word| !["new", "from"].contains(word)).filter(|_| is_first_argument);
        let is_opened = callee.is_some_and(|callee| OPENERS.contains(&callee));
        let is_a_message = callee
            .is_some_and(|callee| ["expect", "panic", "println", "eprintln"].contains(&callee));

        let is_on_a_drive = path.get(1..3) == Some(":/") && path.starts_with(char::is_alphabetic);
        // "/list.txt" and "/../list.txt" are the second halves of paths that are put together.
        let is_a_tail = ["/.", "/src/"].iter().any(|start| path.starts_with(start))
            || path.matches('/').count() < 2;
        let is_rooted =
            path.starts_with('/') && !path.starts_with("/dev/") && (is_opened || !is_a_tail);
        let names_a_file = is_opened || (path.to_lowercase().ends_with(".txt") && !is_a_message);
        if (is_on_a_drive || is_rooted || path.starts_with("~/")) && names_a_file {
            let message = "This path works only on your computer: use `dictionary::words()`, or the list's name alone.";
            findings.push(Finding::new(Rule::HardCodedPath, parsed.file, token.line, message));
        }
    }
    findings
}
