//! What a student may be told of a `#[test]` that they failed: its name, and which of their
//! functions it calls. Both are found in the test's code, and neither holds an input.

use std::collections::BTreeSet;
use std::fmt;

use super::suite::Suite;
use crate::assignment::{Function, MarkedTest};
use crate::common::text;
use crate::source::{self, Outline, Token};

const MOST_FUNCTIONS: usize = 5;

pub struct CaseWords {
    name: String,
    /// Labels of the functions that students write.
    calls: Vec<String>,
    pub expects_a_panic: bool,
}

impl CaseWords {
    pub fn of(suite: &Suite, test: &MarkedTest, place: usize) -> Self {
        let (assignment, case) = (suite.compiler.assignment, &suite.prepared.cases[place]);
        let programs =
            suite.prepared.tests.iter().filter(|code| Some(code.program) == case.program());
        let mut files: Vec<_> = programs.flat_map(|code| code.files.rust()).collect();
        files.sort_by_key(|(path, _)| *path != case.file);
        let texts: Vec<&str> = files.into_iter().map(|(_, text)| text).collect();
        let mut words = Self::in_code(&case.name, &texts, &assignment.interface.functions);
        if words.calls.is_empty() {
            words.calls = test.about.clone();
        }
        words
    }

    /// The first of `texts` is the file that the case is in.
    fn in_code(name: &str, texts: &[&str], functions: &[Function]) -> Self {
        // A macro such as `test_case` makes a name from the inputs, and puts it after the function's.
        let written: BTreeSet<&str> = texts.iter().flat_map(|text| source::words(text)).collect();
        let parts: Vec<&str> = name.split("::").collect();
        let is_numbered = |part: &str| {
            part.strip_prefix("case_").is_some_and(|rest| rest.starts_with(char::is_numeric))
        };
        let shown = parts.iter().rposition(|part| written.contains(part) || is_numbered(part));
        let parts = &parts[..shown.map_or(0, |last| last + 1)];

        let own = parts.iter().rev().find_map(|part| definitions(texts, part).into_iter().next());
        let own = own.or_else(|| call_of_a_macro(texts.first()?, parts.last()?));
        let (mut pending, mut seen, mut calls) = (Vec::from_iter(own), BTreeSet::new(), Vec::new());
        while let Some(code) = pending.pop() {
            let tokens = source::code(code);
            for (index, token) in tokens.iter().enumerate() {
                for function in functions.iter().filter(|one| is_called(one, &tokens, index)) {
                    if !calls.contains(&function.label) {
                        calls.push(function.label.clone());
                    }
                }
                let is_a_call =
                    tokens.get(index + 1).is_some_and(|next| ["(", "!"].contains(&next.text));
                let is_a_helper = is_a_call && !is_defined(&tokens, index);
                if is_a_helper && seen.insert(token.text) {
                    pending.extend(definitions(texts, token.text).first());
                }
            }
        }
        let expects_a_panic =
            own.is_some_and(|code| source::words(code).any(|word| word == "should_panic"));
        Self { name: parts.join("::"), calls, expects_a_panic }
    }
}

impl fmt::Display for CaseWords {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let quoted = self.calls.iter().take(MOST_FUNCTIONS).map(|label| format!("`{label}`"));
        let more = (self.calls.len() > MOST_FUNCTIONS).then(|| "more".to_string());
        let calls = text::list(&quoted.chain(more).collect::<Vec<_>>());
        match (&*self.name, &*calls) {
            ("", "") => write!(out, "That was in a case that a macro makes."),
            ("", calls) => write!(out, "That was in a case that uses {calls}."),
            (name, "") => write!(out, "That was in the case `{name}`."),
            (name, calls) => write!(out, "That was in the case `{name}`, which uses {calls}."),
        }
    }
}

/// The code of the functions and macros of that name.
fn definitions<'t>(texts: &[&'t str], name: &str) -> Vec<&'t str> {
    let mut found = Vec::new();
    for text in texts.iter().filter(|text| text.contains(name)) {
        let is_it = |at: usize| {
            text[at + "fn".len()..].split(['(', '<']).next().map(str::trim) == Some(name)
        };
        let functions =
            source::written_functions(text).into_iter().filter(|own| is_it(own.keyword));
        found.extend(functions.map(|function| &text[function.whole]));
        let outline = Outline::of(text);
        let items = outline.all().into_iter().map(|placed| placed.item);
        let macros = items.filter(|item| item.kind == source::ItemKind::Macro && item.name == name);
        found.extend(macros.map(|item| &text[item.whole.clone()]));
    }
    found
}

/// The call of a macro that is given a test's name.
fn call_of_a_macro<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let outline = Outline::of(text);
    let calls =
        outline.all().into_iter().filter(|placed| placed.item.kind == source::ItemKind::Other);
    calls
        .map(|placed| &text[placed.item.whole.clone()])
        .find(|call| source::words(call).any(|word| word == name))
}

fn is_defined(tokens: &[Token], index: usize) -> bool {
    index > 0 && tokens[index - 1].text == "fn"
}

fn is_called(function: &Function, tokens: &[Token], index: usize) -> bool {
    let at = |index: usize| tokens.get(index).map_or("", |token| token.text);
    if at(index) != function.name || is_defined(tokens, index) {
        return false;
    }
    let back = |steps: usize| at(index.wrapping_sub(steps));
    let qualifier = if back(1) == ":" && back(2) == ":" { back(3) } else { "" };
    let is_given = ["(", ":"].contains(&at(index + 1));
    match () {
        _ if qualifier.starts_with(char::is_uppercase) => qualifier == function.owner,
        _ if back(1) == "." || qualifier == ">" => !function.owner.is_empty() && is_given,
        _ => function.owner.is_empty() && (is_given || [",", ")"].contains(&at(index + 1))),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::assignment::Interface;
    use crate::common::sources::Sources;

    const MODEL: &str = "pub fn total(x: u8) -> u8 { x } pub fn mean(x: u8) -> u8 { x }
        pub struct Bag; impl Bag { pub fn new() -> Self { Bag } pub fn add(&self) { total(1); } }";

    #[rstest]
    #[case(
        "t::adds",
        "mod t { fn adds() { total(7) } fn other() { mean(7) } }",
        "the case `t::adds`, which uses `total`"
    )]
    #[case(
        "adds",
        "fn adds() { Vec::new(); bag().add() } fn bag() { Bag::new() }",
        "the case `adds`, which uses `Bag::add` and `Bag::new`"
    )]
    #[case(
        "adds::case_2_big",
        "#[case::big(7)] fn adds(x: u8) { mean(x) }",
        "the case `adds::case_2_big`, which uses `mean`"
    )]
    #[case(
        "adds::_7_expects_41",
        "#[test_case(7 => 41)] fn adds(x: u8) { mean(x) }",
        "the case `adds`, which uses `mean`"
    )]
    #[case(
        "big",
        "macro_rules! t { ($n:ident) => { fn $n() { total(7) } } } t!(big);",
        "the case `big`, which uses `total`"
    )]
    #[case("runs", "fn runs() { Command::new(\"total\") }", "the case `runs`")]
    fn a_case_is_named_with_what_it_calls(
        #[case] name: &str,
        #[case] code: &str,
        #[case] told: &str,
    ) {
        let interface = Interface::of_model(&Sources::from_iter([("src/lib.rs", MODEL)]), &[]);
        let words = CaseWords::in_code(name, &[code], &interface.functions);
        assert_eq!(words.to_string(), format!("That was in {told}."));
    }
}
