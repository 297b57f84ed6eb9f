//! Which items exist only for tests.

use super::attributes::{inner_attributes, outer_attributes};
use super::edits::edit_in_place;
use super::modules::Module;
use super::outline::{Item, ItemKind, Outline};
use super::tokens::{code, words};
use crate::common::sources::Sources;

/// The attributes that make a test of a function, with any path before them.
const MAKE_A_TEST: [&str; 8] =
    ["test", "bench", "rstest", "test_case", "test_matrix", "quickcheck", "proptest", "fixture"];

/// Whether an item is a test, holds only tests, or is compiled only with them.
pub fn is_for_tests(text: &str, item: &Item) -> bool {
    let whole = &text[item.whole.clone()];
    let is_marked = whole.starts_with(['#', '/'])
        && outer_attributes(text, item)
            .iter()
            .any(|attribute| attribute.needs_tests() || MAKE_A_TEST.contains(&attribute.name()));
    is_marked
        || match (item.kind, &item.body) {
            (ItemKind::Module, Some(body)) => {
                is_a_module_of_tests(&item.name, &text[body.clone()], text, &item.members)
            }
            (ItemKind::Macro | ItemKind::Other, _) => only_makes_tests(text, item),
            _ => false,
        }
}

/// The same for a module that has a file of its own, with those that it declares in turn.
pub fn holds_only_tests(files: &Sources, module: &Module) -> bool {
    const MOST_LEVELS: usize = 8;
    let text = files.get(&module.file).unwrap_or_default();
    let is_a_file_of_tests = |item: &Item| {
        let is_declared =
            item.kind == ItemKind::Module && !item.has_members() && module.path.len() < MOST_LEVELS;
        is_declared
            && module
                .child(files, item)
                .is_some_and(|child| child.file != module.file && holds_only_tests(files, &child))
    };
    let (of_tests, others): (Vec<Item>, Vec<Item>) =
        Outline::of(text).items.into_iter().partition(is_a_file_of_tests);
    // Each of those files counts as a test that is written here.
    let body = if of_tests.is_empty() { text.to_string() } else { format!("{text}\n#[test]") };
    is_a_module_of_tests(module.path.last().map_or("", String::as_str), &body, text, &others)
}

/// A private function beside a test may be the exercise, so it takes more than a test to say yes.
fn is_a_module_of_tests(name: &str, body: &str, text: &str, items: &[Item]) -> bool {
    let is_an_import = |item: &Item| item.kind == ItemKind::Use && !item.is_visible(text);
    let is_a_header = |item: &Item| {
        code(&text[item.head..item.whole.end]).is_empty() || text[item.head..].starts_with("#!")
    };
    let has_nothing_else = || {
        items.iter().all(|item| is_an_import(item) || is_a_header(item) || is_for_tests(text, item))
    };
    inner_attributes(body).iter().any(|attribute| attribute.needs_tests())
        || (has_a_test(body) && (["tests", "test"].contains(&name) || has_nothing_else()))
}

/// A macro that writes tests and no code for others to use, or a call of one.
fn only_makes_tests(text: &str, item: &Item) -> bool {
    let makes_tests = |item: &Item| {
        let whole = &text[item.whole.clone()];
        has_a_test(whole)
            && !words(whole).any(|word| ["pub", "impl", "macro_export"].contains(&word))
    };
    let calls_such_a_macro = || {
        let name = words(&text[item.head..item.whole.end]).next().unwrap_or_default();
        text.contains(&format!("macro_rules! {name}"))
            && Outline::of(text).all().iter().any(|placed| {
                placed.item.kind == ItemKind::Macro
                    && placed.item.name == name
                    && makes_tests(placed.item)
            })
    };
    makes_tests(item)
        || (item.kind == ItemKind::Other && text.contains("test]") && calls_such_a_macro())
}

/// Whether some function anywhere in `text` is marked as a test.
pub fn has_a_test(text: &str) -> bool {
    let tokens =
        if MAKE_A_TEST.iter().any(|name| text.contains(name)) { code(text) } else { Vec::new() };
    let starts =
        (2..tokens.len()).filter(|&at| tokens[at - 2].text == "#" && tokens[at - 1].text == "[");
    starts.into_iter().any(|start| {
        let path =
            tokens[start..].iter().take_while(|token| !["(", "=", "]"].contains(&token.text));
        path.last().is_some_and(|last| MAKE_A_TEST.contains(&last.text))
    })
}

/// The text with all that is for tests left blank.
pub fn without_tests(text: &str) -> String {
    let outline = Outline::of(text);
    let tests = outline.all().into_iter().filter(|placed| is_for_tests(text, placed.item));
    edit_in_place(text, tests.map(|placed| (placed.item.whole.clone(), String::new())).collect())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("#[cfg(test)] use a::b;", true)]
    #[case("#[cfg(all(unix, test))] mod checks;", true)]
    #[case("#[cfg(not(not(test)))] fn helper() {}", true)]
    #[case("#[cfg(any(test, all(test, unix)))] fn helper() {}", true)]
    #[case("#[cfg(any(test, unix))] fn helper() {}", false)]
    #[case("#[cfg(not(test))] fn real() {}", false)]
    #[case("#[cfg(feature = \"test\")] fn real() {}", false)]
    #[case("/// A test.\n#[tokio::test(flavor = \"multi_thread\")] async fn runs() {}", true)]
    #[case("#[cfg(feature = \"two\")] mod tests { fn helper() {} #[test] fn one() {} }", true)]
    #[case("mod checks { use super::*; #[test] fn one() {} }", true)]
    #[case("mod checks { #![cfg(test)] fn helper() {} }", true)]
    #[case("mod exercise { fn double() {} #[test] fn one() {} }", false)]
    #[case("proptest! { #[test] fn holds(a in 0..1) {} }", true)]
    #[case("case!(one); macro_rules! case { ($name:ident) => { #[test] fn $name() {} } }", true)]
    #[case("both! { pub fn real() {} #[test] fn one() {} }", false)]
    fn the_first_item_is_for_tests_or_is_not(#[case] text: &str, #[case] expected: bool) {
        assert_eq!(is_for_tests(text, &Outline::of(text).items[0]), expected);
    }
}
