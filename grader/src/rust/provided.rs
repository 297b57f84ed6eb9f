//! Whether the functions that came written in the starter are still as they were.

use crate::assignment::{Function, Interface};
use crate::common::sources::Sources;
use crate::source::{self, Outline, TokenKind};

/// The labels of those that the student has changed. One that is gone, or whose brackets do not pair
/// up, is for the compiler and the tests to find.
pub fn changed(interface: &Interface, sources: &Sources) -> Vec<String> {
    let is_changed = |function: &&Function| {
        let (given, own) = (forms(&interface.starter, function), forms(sources, function));
        own.iter().any(|form| !given.contains(form))
    };
    let mut paths: Vec<String> = interface
        .provided
        .iter()
        .filter(is_changed)
        .map(|function| function.label.clone())
        .collect();
    paths.dedup();
    paths
}

/// Each definition of `function`, as [`form`] gives it.
fn forms(sources: &Sources, function: &Function) -> Vec<Vec<String>> {
    let at_home = forms_where(sources, function, |full_path| full_path == function.full_path());
    // One that has no namesake in another module may have been moved.
    let may_be_elsewhere =
        at_home.is_empty() && function.label == function.path() && function.label != "main";
    if may_be_elsewhere { forms_where(sources, function, |_| true) } else { at_home }
}

fn forms_where(
    sources: &Sources,
    function: &Function,
    is_its_place: impl Fn(String) -> bool,
) -> Vec<Vec<String>> {
    let of_file = |(file, text): (&str, &str)| -> Vec<Vec<String>> {
        let outline = Outline::of(text);
        let own = outline.functions().filter(|placed| {
            placed.item.is_closed
                && is_its_place(placed.full_path(file))
                && placed.path() == function.path()
                && placed.parent.and_then(|parent| parent.in_trait.as_ref())
                    == function.in_trait.as_ref()
        });
        own.filter_map(|placed| Some(form(&text[placed.item.body.clone()?]))).collect()
    };
    sources.rust().filter(|(_, text)| text.contains(&function.name)).flat_map(of_file).collect()
}

/// The tokens of a body, less what a formatter or a renaming of variables would change.
fn form(body: &str) -> Vec<String> {
    let (tokens, mut variables) = (source::code(body), Vec::new());
    let text = |place: usize| tokens.get(place).map_or("", |token| token.text);
    let kept = (0..tokens.len()).filter(|&place| !matches!(text(place), "," | "{" | "}"));
    let plain = |place: usize| {
        let is_a_variable = tokens[place].kind == TokenKind::Word
            && text(place).starts_with(char::is_lowercase)
            && !source::is_keyword(text(place))
            && !matches!(text(place.wrapping_sub(1)), "." | ":")
            && !matches!(text(place + 1), "(" | ":" | "!");
        if !is_a_variable {
            return text(place).to_string();
        }
        variables.extend(Some(text(place)).filter(|name| !variables.contains(name)));
        format!("${}", variables.iter().position(|name| *name == text(place)).unwrap_or_default())
    };
    kept.map(plain).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const MODEL: &str = "pub fn play() -> u8 { roll(6) }\n\
                         fn roll(sides: u8) -> u8 { let pips = random(1..=sides); pips }";

    #[rstest]
    #[case::as_it_was("pips", "pips", false)]
    #[case::commented("let pips", "/* Mine. */\n let pips", false)]
    #[case::renamed("sides", "faces", false)]
    #[case::another_function("roll(6)", "roll(8)", false)]
    #[case::another_number("1..=", "2..=", true)]
    #[case::another_operator("..=", "..", true)]
    #[case::another_variable("; pips", "; sides", true)]
    fn only_a_change_of_meaning_is_noticed(
        #[case] old: &str,
        #[case] new: &str,
        #[case] is_noticed: bool,
    ) {
        let sources = |text: &str| Sources::from_iter([("src/lib.rs", text)]);
        let interface = Interface::of_model(&sources(MODEL), &["roll"]);
        let found = changed(&interface, &sources(&MODEL.replace(old, new)));
        assert_eq!(found, Vec::from_iter(is_noticed.then_some("roll")));
    }
}
