//! Paths that work only on their author's computer.

use crate::evidence::{Finding, Rule};
use crate::rust::inspect::parsed::Parsed;
use crate::source::{self, Token, TokenKind};

/// What takes a path as its first argument.
const OPENERS: [&str; 7] =
    ["open", "read", "read_to_string", "include_str", "include_bytes", "Path", "PathBuf"];

/// What takes a message, which may mention a path without using it.
const PRINTERS: [&str; 4] = ["expect", "panic", "println", "eprintln"];

/// A text that ends like this names a file, wherever it stands.
const DATA_ENDINGS: [&str; 3] = [".txt", ".csv", ".tsv"];

/// `PathBuf::from(` is the longest way to open a call, in tokens.
const CALL_TOKENS: usize = 6;

/// A path that the starter has too is not the student's fault.
pub fn hard_coded(starter: &[Parsed], parsed: &Parsed) -> Vec<Finding> {
    let code = source::code(&parsed.text);
    let mut findings = Vec::new();
    for (index, token) in
        code.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Literal)
    {
        let Ok(literal) = syn::parse_str::<syn::LitStr>(token.text) else { continue };
        let callee = callee(&code[index.saturating_sub(CALL_TOKENS)..index]);
        if is_an_absolute_path(&literal.value().replace('\\', "/"), callee)
            && !starter.iter().any(|given| given.text.contains(token.text))
        {
            let message = "This path works only on your computer: \
                           use what the handout provides, or a path from the top of the crate.";
            findings.push(Finding::new(Rule::HardCodedPath, &parsed.path, token.line, message));
        }
    }
    findings
}

/// What is being called, if these tokens end where its first argument begins.
fn callee<'a>(before: &[Token<'a>]) -> Option<&'a str> {
    before.last().filter(|token| token.text == "(")?;
    let words = before.iter().rev().filter(|token| token.kind == TokenKind::Word);
    words.map(|token| token.text).find(|word| !["new", "from"].contains(word))
}

fn is_an_absolute_path(path: &str, callee: Option<&str>) -> bool {
    let is_opened = callee.is_some_and(|callee| OPENERS.contains(&callee));
    let is_a_message = callee.is_some_and(|callee| PRINTERS.contains(&callee));
    let is_data = DATA_ENDINGS.iter().any(|ending| path.to_lowercase().ends_with(ending));

    let is_on_a_drive = path.get(1..3) == Some(":/") && path.starts_with(char::is_alphabetic);
    // "/data.txt" and "/../data.txt" are the second halves of paths that are put together.
    let is_a_tail = ["/.", "/src/"].iter().any(|start| path.starts_with(start))
        || path.matches('/').count() < 2;
    let is_rooted =
        path.starts_with('/') && !path.starts_with("/dev/") && (is_opened || !is_a_tail);
    (is_on_a_drive || is_rooted || path.starts_with("~/"))
        && (is_opened || (is_data && !is_a_message))
}
