//! A student's own tests earn nothing, and so must cost nothing. Whatever else they compile only
//! with tests stays, since the course's tests may need it.

use super::diagnostics::Error;
use crate::common::sources::Sources;
use crate::source::{self, Attribute, Item, ItemKind, Module, Outline, edit_in_place};

/// `submitted`, with its tests and the modules that hold them left blank.
pub fn without_own_tests(submitted: &Sources) -> Sources {
    submitted.map_rust(|path, text| {
        if !text.contains("test") && !text.contains("mod ") {
            return text.to_string();
        }
        let is_a_root = path.ends_with("/lib.rs") || path.ends_with("/main.rs");
        let (module, outline) = (Module::of_file(path, is_a_root), Outline::of(text));
        let goes = |item: &Item, is_at_the_top: bool| {
            let is_for_tests = source::is_for_tests(text, item);
            if item.kind != ItemKind::Module || item.has_members() {
                let calls_a_macro_of_tests = item.kind == ItemKind::Other
                    && !source::outer_attributes(text, item).iter().any(Attribute::needs_tests);
                return is_for_tests
                    && (calls_a_macro_of_tests || source::has_a_test(&text[item.whole.clone()]));
            }
            match module.child(submitted, item).filter(|_| is_at_the_top) {
                Some(child) => {
                    source::holds_only_tests(submitted, &child)
                        && source::has_a_test(submitted.get(&child.file).unwrap_or_default())
                }
                None => is_for_tests && item.name.contains("test"),
            }
        };
        let all = outline.all();
        let gone = all.iter().filter(|placed| goes(placed.item, placed.modules.is_empty()));
        edit_in_place(text, gone.map(|placed| (placed.item.whole.clone(), String::new())).collect())
    })
}

/// Blanks the items that only tests are compiled with, and that have `errors`. If those lie deeper,
/// all such items go. False if nothing changes.
pub fn drop_broken_helpers(code: &mut Sources, errors: &[Error]) -> bool {
    let spots: Vec<_> = errors
        .iter()
        .filter_map(|error| error.spots.last())
        .filter(|spot| code.get(&spot.path).is_some())
        .collect();
    let mut mended = code.map_rust(|path, text| {
        let outline = Outline::of(text);
        let has_an_error = |item: &Item| {
            spots.iter().any(|spot| spot.path == path && item.whole.contains(&spot.range.start))
        };
        let all = outline.all();
        let broken = all
            .iter()
            .filter(|placed| has_an_error(placed.item) && source::is_for_tests(text, placed.item));
        edit_in_place(
            text,
            broken.map(|placed| (placed.item.whole.clone(), String::new())).collect(),
        )
    });
    if mended == *code && !spots.is_empty() {
        mended = code.map_rust(|_, text| source::without_tests(text));
    }
    mended != std::mem::replace(code, mended.clone())
}

/// The model without what is put back into it as the course's tests, as it is into a submission.
pub fn without_test_items(model: &Sources) -> Sources {
    model.map_rust(|_, text| {
        let outline = Outline::of(text);
        let is_declared = |item: &Item| item.kind == ItemKind::Module && !item.has_members();
        let items = outline.all().into_iter().map(|placed| placed.item);
        let gone = items.filter(|item| source::is_for_tests(text, item) && !is_declared(item));
        edit_in_place(text, gone.map(|item| (item.whole.clone(), String::new())).collect())
    })
}
