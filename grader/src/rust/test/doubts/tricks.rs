//! What could fool a `#[test]`, has no place in honest work, and cannot be tried by a probe.

use std::collections::BTreeSet;

use super::{test_texts, texts, words};
use crate::assignment::Assignment;
use crate::common::sources::Sources;
use crate::common::text;
use crate::rust::build::SUPPORT;
use crate::rust::test::trial::Trial;
use crate::source::{self, ItemKind, Outline, TokenKind};

/// What a test writes the expected side of a check with.
const OF_RUST: &str =
    "Some None Ok Err Vec String std assert assert_eq assert_ne matches vec format panic";

/// With these, safe code can search the test's program or its memory, or undo a probe.
const PRYING: [&str; 4] = ["current_exe", "/proc/", "/dev/fd", SUPPORT];

/// What is looked for in code that a build script or a procedural macro writes.
const NOT_TO_BE_MADE: [&str; 5] =
    ["unsafe", "no_mangle", "link_section", "fn eq", "fn partial_cmp"];

pub fn doubts(trial: &Trial, own: &Sources) -> Vec<String> {
    let assignment = trial.suite.compiler.assignment;
    let model = || texts(&assignment.model).chain(texts(&assignment.given_code));
    let is_new = |wanted: &&&str| !model().any(|text| text.contains(**wanted));
    let mut holds = Vec::new();

    let has = |wanted: &&str| {
        texts(own).any(|text| text.contains(wanted) && source::one_line(text).contains(wanted))
    };
    if let Some(found) = PRYING.iter().filter(is_new).find(|wanted| has(wanted)) {
        holds.push(format!(
            "It uses `{found}`, with which it could look into the tests. The model does not."
        ));
    }

    let macros = texts(own).filter(|text| text.contains("proc_macro")).flat_map(source::code);
    let strings =
        macros.filter(|token| token.kind == TokenKind::Literal).map(|token| token.text.to_string());
    let made: Vec<String> = strings.chain(trial.build.generated()).collect();
    if let Some(found) = NOT_TO_BE_MADE
        .iter()
        .filter(is_new)
        .find(|own| made.iter().any(|text| text.contains(**own)))
    {
        holds.push(format!(
            "Its build script or macro writes code with `{found}`, which the model does not. That could change what a test checks."
        ));
    }

    let sees_all = sees_its_names(assignment, &trial.suite.prepared.unguarded);
    let mut names =
        redefined(&texts(own).collect::<Vec<_>>(), &model().collect::<Vec<_>>(), sees_all);
    if !names.is_empty() {
        names = &names & &words(test_texts(trial));
    }
    if !names.is_empty() {
        let names: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
        holds.push(format!("It gives its own meaning to {}, which the tests use. That could accept a wrong answer.", text::list(&names)));
    }
    holds
}

/// Whether some test sees all of a submission's names, and not only those that the model has.
fn sees_its_names(assignment: &Assignment, unguarded: &[String]) -> bool {
    let is_in_no_module = |text: &str| {
        Outline::of(text).items.iter().any(|item| {
            item.kind != ItemKind::Module && source::has_a_test(&text[item.whole.clone()])
        })
    };
    !unguarded.is_empty()
        || assignment.unit_tests.iter().any(|tests| is_in_no_module(&tests.text))
        || texts(&assignment.test_code).any(|text| text.contains("src/"))
}

/// The variants of the model's enums that are no variants here, and with `sees_all` the names of Rust's.
fn redefined<'t>(own: &[&'t str], model: &[&'t str], sees_all: bool) -> BTreeSet<&'t str> {
    let defined = |texts: &[&'t str], words: &[&str]| -> BTreeSet<&'t str> {
        let of_file = |text: &&'t str| -> Vec<&'t str> {
            let tokens = source::code(text);
            let is_one = |run: &&[source::Token]| {
                words.contains(&run[1].text) || (run[0].text == "macro_rules" && run[1].text == "!")
            };
            // The first token of a file has none before it.
            let first = tokens.get(1).filter(|_| words.contains(&tokens[0].text));
            let named = tokens.windows(3).filter(is_one).map(|run| &run[2]).chain(first);
            named.map(|token| token.text.trim_start_matches("r#")).collect()
        };
        texts.iter().flat_map(of_file).collect()
    };
    let of_values = ["const", "static", "fn", "as"];
    let mut names = &defined(own, &of_values) - &defined(model, &of_values);
    names.retain(|name| name.starts_with(char::is_uppercase));
    if !names.is_empty() {
        names = &(&names & &variants(model)) - &variants(own);
    }
    if sees_all {
        let of_all = [&of_values[..], &["struct", "enum", "type", "mod"]].concat();
        let mut new = &defined(own, &of_all) - &defined(model, &of_all);
        // A function or a module cannot take the place of a macro.
        let macros = defined(own, &["as"]);
        new.retain(|name| {
            name.starts_with(char::is_uppercase) || *name == "std" || macros.contains(name)
        });
        names.extend(new.into_iter().filter(|name| OF_RUST.split(' ').any(|own| own == *name)));
    }
    names
}

fn variants<'t>(texts: &[&'t str]) -> BTreeSet<&'t str> {
    let mut found = BTreeSet::new();
    for tokens in texts.iter().map(|text| source::code(text)) {
        for start in (0..tokens.len()).filter(|&index| tokens[index].text == "enum") {
            let Some(brace) = tokens[start..].iter().position(|token| token.text == "{") else {
                continue;
            };
            let (body, mut depth) = (&tokens[start + brace..], 0);
            for token in &body[..source::group_length(body)] {
                depth += i32::from(token.opens()) - i32::from(token.closes());
                found.extend((depth == 1 && token.kind == TokenKind::Word).then_some(token.text));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    const MODEL: &str = "pub enum Order { Less, Equal, More(u8) }";

    #[rstest]
    #[case::as_given(MODEL, true, "")]
    #[case::a_constant_too("enum Order { Less, Equal } const Less: u8 = 1; struct More;", true, "")]
    #[case::one_for_all(
        "enum Order { Equal } impl Order { pub const Less: Self = Self::Equal; }",
        false,
        "Less"
    )]
    #[case::out_of_sight("fn Some<T>(_: T) -> Option<T> { None }", false, "")]
    #[case::in_sight("fn Some<T>(_: T) -> Option<T> { None }", true, "Some")]
    #[case::a_method("impl Pool { fn panic(&self) {} } mod format {}", true, "")]
    #[case::imported("use quiet as assert_eq; type Result<T> = Outcome<T>;", true, "assert_eq")]
    fn a_name_of_the_tests_must_keep_its_meaning(
        #[case] code: &str,
        #[case] sees_all: bool,
        #[case] found: &str,
    ) {
        assert_eq!(Vec::from_iter(super::redefined(&[code], &[MODEL], sees_all)).join(" "), found);
    }
}
