//! A test that cannot be built with a submission, though that compiles by itself: which functions
//! are the cause, and what the student can be told without giving the test away.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::assignment::{Doctest, Function};
use crate::common::text;
use crate::rust::build::{Build, Error, Repairs};
use crate::source::{self, Outline, TokenKind, stub};

/// Whoever causes this error, a failed constant, also chooses its words.
const WORDED_BY_THE_CODE: &str = "E0080";

/// The numbers in these errors count arguments. Any other number may be one of the test's.
const OF_COUNTS: [&str; 4] = ["E0023", "E0057", "E0061", "E0107"];

/// A name that is imported is not there, or is private.
const OF_IMPORTS: [&str; 2] = ["E0432", "E0603"];

/// rustc's words, in errors that have no code, for a procedural macro that fails.
const OF_A_FAILED_MACRO: [&str; 3] =
    ["proc-macro derive panicked", "proc macro panicked", "custom attribute panicked"];

/// The same for a call that a `macro_rules!` does not accept.
const OF_NO_RULE: [&str; 2] = ["no rules expected", "unexpected end of macro invocation"];

/// rustc may reach a type through the module that a doctest is compiled as.
static MODULE_OF_A_DOCTEST: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!(r"{}\d+::", Doctest::PREFIX)).expect("a valid pattern"));

/// The standard traits and their methods. A test that lacks one must be able to say so.
const OF_STANDARD_TRAITS: &str = "Add AddAssign AsMut AsRef Borrow Clone Copy Debug Default Deref DerefMut \
    Display Div DivAssign DoubleEndedIterator Drop Eq Error ExactSizeIterator Extend Fn FnMut FnOnce From \
    FromIterator FromStr Future Hash Index IndexMut Into IntoIterator Item Iterator Mul MulAssign Neg Not \
    Option Ord Output PartialEq PartialOrd Read Rem Result Send Sized Sub SubAssign Sum Sync ToString \
    TryFrom TryInto Unpin Write clone cmp default eq fmt from from_str hash into into_iter next \
    partial_cmp to_string try_from try_into";

/// The functions that are the cause of any test's not fitting.
pub fn unfit_functions<'a>(build: &Build<'a>) -> Vec<&'a Function> {
    let changed = build.programs().filter(|program| program.repairs.has_changed_a_test);
    let mut found: Vec<&Function> = Vec::new();
    for program in changed {
        for error in &program.repairs.errors {
            let new: Vec<_> = causes(build, error).filter(|one| !found.contains(one)).collect();
            found.extend(new);
        }
    }
    found
}

/// The functions that `error` names, and that are missing or not as the model has them.
fn causes<'a>(build: &Build<'a>, error: &Error) -> impl Iterator<Item = &'a Function> {
    // The line of an import, which rustc quotes, names much that has nothing wrong.
    let said = if error.has_code(&OF_IMPORTS) { &error.message } else { &error.rendered };
    let words = said.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
    let named: HashSet<&str> = words.collect();
    let is_a_cause = move |function: &&Function| {
        let [has_its_name, has_its_type] = [&function.name, &function.owner]
            .map(|name| !name.is_empty() && named.contains(&**name));
        // An operator or a bound asks for a trait's method without naming it.
        let may_be_meant = has_its_name || (has_its_type && function.in_trait.is_some());
        may_be_meant
            && match build.salvage.definition_of(function) {
                Some((_, own)) => has_its_name && !function.takes_the_same(&own),
                None => !is_derived(build, function),
            }
    };
    build.assignment().interface.functions.iter().filter(is_a_cause)
}

fn is_derived(build: &Build, function: &Function) -> bool {
    let derives_it = |(_, text): (&str, &str)| {
        Outline::of(text).all().iter().map(|placed| placed.item).any(|item| {
            let mut attributes = source::words(&text[item.whole.start..item.head]);
            item.name == function.owner
                && attributes.any(|word| function.in_trait.as_deref() == Some(word))
        })
    };
    function.in_trait.is_some() && build.salvage.code.rust().any(derives_it)
}

/// Why the test that reached the stub called `name` does not fit, as the end of a sentence and any
/// that follow. `None` if nothing was wrong with its program.
pub fn reason(build: &Build, repairs: &Repairs, name: &str, is_public: bool) -> Option<String> {
    if let Some(reason) = repairs.reasons.first() {
        return Some(format!(": {}.", reason.trim_end_matches('.')));
    }
    let error = repairs.error_of(name)?;
    let said = match said_of(error) {
        None => ". Compare your names, signatures and macros with the handout's.".to_string(),
        Some(said) if is_public => format!(": {said}."),
        Some(said) => match without_secrets(build, error, &said) {
            shown if shown == said || !source::words(&shown).any(|word| word == "_") => {
                format!(": {shown}.")
            }
            shown => format!(": {shown}. Here `_` stands for something that only the test has."),
        },
    };
    // Of namesakes in several modules, only one can be meant, and the error does not say which.
    let mut causes: Vec<&Function> = causes(build, error).collect();
    if causes
        .iter()
        .any(|one| causes.iter().any(|other| one != other && one.path() == other.path()))
    {
        causes.retain(|one| one.label == one.path());
    }
    let advice = causes.into_iter().take(3).filter_map(|function| advice(build, function));
    Some(text::printable(&advice.fold(said, |all, one| format!("{all} {one}"))))
}

/// The label of the function whose stub a procedural macro reached, as it worked on this test.
pub fn stub_of_a_macro<'b>(build: &'b Build, repairs: &Repairs) -> Option<&'b String> {
    let reached = repairs.errors.iter().find_map(|error| stub::name_in(&error.rendered))?;
    build.salvage.stubs.iter().find(|own| *own == reached)
}

/// A signature that the starter leaves open is the student's to choose, so none is shown for it.
fn advice(build: &Build, function: &Function) -> Option<String> {
    let (label, given) = (&function.label, function.as_given());
    match (build.salvage.definition_of(function), given) {
        (None, _) if build.salvage.has_taken_out(&function.name) => {
            Some(format!("Your `{label}` does not compile, and had to be left out."))
        }
        (None, None) => Some(format!("`{label}` is missing.")),
        (None, Some(given)) => Some(format!("`{label}` is missing. The starter has {given}.")),
        (Some(_), given) => Some(format!("Your `{label}` differs from the starter's {}.", given?)),
    }
}

/// rustc's own words, with no line of the test. `None` where the submission could have chosen them.
fn said_of(error: &Error) -> Option<String> {
    if OF_A_FAILED_MACRO.contains(&&*error.message) {
        return Some("a procedural macro of yours panicked on it".to_string());
    }
    if OF_NO_RULE.iter().any(|words| error.message.starts_with(words)) {
        return Some("no rule of a macro matches the way that the test calls it".to_string());
    }
    if error.code.is_none() || error.has_code(&[WORDED_BY_THE_CODE]) {
        return None;
    }
    // A line of code has its number before the bar. A line of marks and labels has none.
    let mut lines = error.rendered.lines().map(str::trim_start);
    let label = lines.clone().filter_map(|line| line.strip_prefix('|')).find_map(|line| {
        let label = line.trim_start_matches([' ', '|', '_', '-', '^']);
        (label.starts_with("expected ") && label.contains(", found ")).then_some(label)
    });
    let bound = lines.find_map(|line| line.strip_prefix("note: required by a bound in "));
    let mut said = error.message.lines().next().unwrap_or_default().to_string();
    said.extend(label.map(|label| format!(" ({label})")));
    // As in `Scope::<'scope, 'env>::spawn`.
    let bound = bound.map(|function| match function.rsplit_once(">::") {
        Some((_, name)) => format!("`{name}"),
        None => function.to_string(),
    });
    said.extend(bound.map(|function| format!(", as a bound in {function} asks")));
    Some(text::shorten(&MODULE_OF_A_DOCTEST.replace_all(&said, ""), 400))
}

/// `said`, with `_` for each literal, and for each name that the student has no other way to know.
fn without_secrets(build: &Build, error: &Error, said: &str) -> String {
    let (assignment, own) = (build.assignment(), &build.salvage.original);
    let model = assignment.model.map_rust(|_, text| source::without_tests(text));
    let public = assignment.test_code.rust().filter(|(path, _)| !assignment.is_hidden(path));
    let seen = own.rust().chain(assignment.interface.starter.rust());
    let seen = seen.chain(assignment.given_code.rust()).chain(public);
    let mut known: HashSet<&str> = seen.flat_map(|(_, text)| source::words(text)).collect();
    // A submission with this attribute words the error itself, and can put a type anywhere in it.
    let is_all_quoted = known.contains("on_unimplemented");
    known.extend(OF_STANDARD_TRAITS.split_whitespace().chain([&*assignment.interface.library]));
    // What the model makes public is asked for, even where the starter lacks it.
    for (_, text) in model.rust() {
        let words: Vec<&str> = source::words(text).collect();
        let declared = words.windows(3).filter(|run| run[0] == "pub");
        known.extend(declared.map(|run| if source::is_keyword(run[1]) { run[2] } else { run[1] }));
    }
    let shows_numbers = error.has_code(&OF_COUNTS);
    let piece = |(index, piece): (usize, &str)| match index % 2 == 1 || is_all_quoted {
        true => quoted(piece, &known),
        false if shows_numbers => piece.to_string(),
        false => {
            let has_digits = |word: &str| word.contains(|mark: char| mark.is_ascii_digit());
            let words = piece.split(' ').map(|word| if has_digits(word) { "`_`" } else { word });
            words.collect::<Vec<_>>().join(" ")
        }
    };
    said.split('`').enumerate().map(piece).collect::<Vec<_>>().join("`")
}

/// A type or an expression, with `_` for all that is not `known`.
fn quoted(text: &str, known: &HashSet<&str>) -> String {
    let tokens = source::tokens(text);
    let word = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let (mut edits, mut index) = (Vec::new(), 0);
    while let Some(token) = tokens.get(index) {
        let is_known = known.contains(token.text) || source::is_keyword(token.text);
        let (length, new) = match token.kind {
            // As in `{integer}`, or a closure with its place in the test.
            TokenKind::Mark if token.text == "{" => {
                (source::group_length(&tokens[index..]), Some("_"))
            }
            TokenKind::Mark if token.text.len() > 1 && token.text != "'static" => (1, Some("'_")),
            TokenKind::Mark => (1, None),
            TokenKind::Word if is_known => (1, None),
            TokenKind::Word if (word(index + 1), word(index + 2)) == (":", ":") => (3, Some("")),
            _ => (1, Some("_")),
        };
        edits.extend(
            new.map(|new| (token.start..tokens[index + length - 1].end(), new.to_string())),
        );
        index += length;
    }
    source::edit_in_place(text, edits)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("Secret: Ord", "_: Ord")]
    #[case("&[Stack<f64>; 17]", "&[Stack<_>; _]")]
    #[case("hidden::cases::Secret: std::cmp::Ord", "_: Ord")]
    #[case("{closure@tests/hidden.rs:3:9}: Ord", "_: Ord")]
    #[case("&'answer mut Stack<{integer}>", "&'_ mut Stack<_>")]
    #[case("Stack::of(\"Stack\", 'x')", "Stack::_(_, _)")]
    fn only_known_names_are_left(#[case] said: &str, #[case] shown: &str) {
        assert_eq!(super::quoted(said, &["Stack", "Ord"].into()), shown);
    }
}
