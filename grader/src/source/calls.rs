//! What a function calls, going by names alone. That may find too much, but works on broken code.

use std::collections::{BTreeSet, HashMap};

use super::outline::{Outline, Placed};
use super::places::module_of;
use super::tokens::{Token, code};
use crate::common::sources::Sources;

/// A function, with its file.
struct Defined<'a> {
    file: &'a str,
    text: &'a str,
    placed: Placed<'a>,
    label: String,
}

/// All that the functions at `starts` name, and that those name in turn. Each function is known by
/// the `label` for its file and place. One that `is_a_limit` is listed, but not looked into.
pub fn named_by(
    files: &Sources,
    label: impl Fn(&str, &Placed) -> String,
    starts: &[String],
    is_a_limit: impl Fn(&str) -> bool,
) -> Vec<String> {
    let outlines: Vec<_> =
        files.rust().map(|(file, text)| (file, text, Outline::of(text))).collect();
    let mut all = Vec::new();
    for (file, text, outline) in &outlines {
        let defined = |placed| Defined { file, text, label: label(file, &placed), placed };
        all.extend(outline.functions().map(defined));
    }
    let mut by_name: HashMap<&str, Vec<&Defined>> = HashMap::new();
    all.iter().for_each(|one| by_name.entry(&one.placed.item.name).or_default().push(one));

    let mut pending: Vec<&Defined> = all.iter().filter(|one| starts.contains(&one.label)).collect();
    let mut found = BTreeSet::new();
    while let Some(user) = pending.pop() {
        let tokens = code(&user.text[user.placed.item.whole.clone()]);
        for (index, token) in tokens.iter().enumerate() {
            let namesakes = by_name.get(token.text).map_or(&[][..], Vec::as_slice);
            for used in meant(user, &tokens[..index], namesakes) {
                if found.insert(used.label.clone()) && !is_a_limit(&used.label) {
                    pending.extend(namesakes.iter().filter(|other| other.label == used.label));
                }
            }
        }
    }
    found.into_iter().collect()
}

/// Those of `namesakes` that their name may mean in `user`, after the tokens that come `before` it.
fn meant<'d, 'a>(
    user: &Defined,
    before: &[Token],
    namesakes: &[&'d Defined<'a>],
) -> Vec<&'d Defined<'a>> {
    let back = |steps: usize| before.len().checked_sub(steps).map_or("", |at| before[at].text);
    let qualifier = if back(1) == ":" && back(2) == ":" { back(3) } else { "" };
    let owner = if qualifier == "Self" { user.placed.owner() } else { qualifier };
    let is_of_a_type = qualifier.starts_with(char::is_uppercase);
    let is_possible = |used: &&Defined| match back(1) {
        "fn" => false,
        "." => used.placed.parent.is_some(),
        _ if is_of_a_type => used.placed.owner() == owner,
        _ => used.placed.parent.is_none() || qualifier == ">",
    };
    let is_likely = |used: &&Defined| match qualifier {
        _ if back(1) == "." && back(2) != "self" => false,
        _ if is_of_a_type || qualifier.is_empty() => used.file == user.file,
        module => [module_of(used.file), used.placed.module_names()]
            .concat()
            .last()
            .is_some_and(|last| last == module),
    };
    let possible: Vec<&Defined> = namesakes.iter().copied().filter(is_possible).collect();
    let likely: Vec<&Defined> = possible.iter().copied().filter(is_likely).collect();
    if likely.is_empty() { possible } else { likely }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("parse()", &["a::parse"])]
    #[case("crate::b::parse()", &["b::Tree::new", "b::parse"])]
    #[case("Tree::new()", &["b::Tree::new"])]
    #[case("Vec::new()", &[])]
    fn a_name_means_the_nearest_function_that_has_it(#[case] call: &str, #[case] found: &[&str]) {
        let files = Sources::from_iter([
            ("src/a.rs", &*format!("fn run() {{ {call} }} fn parse() {{}}")),
            ("src/b.rs", "fn parse() { Tree::new() } impl Tree { fn new() {} }"),
        ]);
        let label = |file: &str, placed: &Placed| placed.full_path(file);
        assert_eq!(named_by(&files, label, &["a::run".into()], |_| false), found);
    }
}
