//! What an item uses, going by names alone. That may find too much, but works on broken code.

use super::outline::{ItemKind, Outline, Placed};
use super::tokens::code;
use crate::common::sources::Sources;

/// The places in `items` of all that the item at `start` names, and that those name in turn. Each
/// item comes with the text of its file. One that `is_a_limit` is listed, but not looked into.
pub fn reached(
    items: &[(&str, Placed)],
    start: usize,
    is_a_limit: impl Fn(&Placed) -> bool,
) -> Vec<usize> {
    let (mut found, mut next) = (vec![start], 0);
    while let Some(&current) = found.get(next) {
        next += 1;
        let (text, user) = &items[current];
        if current != start && is_a_limit(user) {
            continue;
        }
        let tokens = code(&text[user.item.whole.clone()]);
        for (place, (_, used)) in items.iter().enumerate() {
            let names_it = |index: usize| {
                let before = |back: usize| index.checked_sub(back).map_or("", |at| tokens[at].text);
                let qualifier = if before(1) == ":" && before(2) == ":" { before(3) } else { "" };
                let is_of_another_type = qualifier.starts_with(char::is_uppercase)
                    && qualifier != used.owner()
                    && (qualifier != "Self" || user.owner() != used.owner());
                let may_be_a_member = before(1) == "." || !qualifier.is_empty();
                tokens[index].text == used.item.name
                    && before(1) != "fn"
                    && !is_of_another_type
                    && (may_be_a_member || used.parent.is_none())
            };
            let is_named =
                !matches!(used.item.kind, ItemKind::Use | ItemKind::Module | ItemKind::Impl);
            if is_named && !found.contains(&place) && (0..tokens.len()).any(names_it) {
                found.push(place);
            }
        }
    }
    found.split_off(1)
}

/// The paths of all that the functions at `paths` name, and that those name in turn. One whose owner
/// and name `is_a_limit` is listed, but not looked into.
pub fn named_by(
    code: &Sources,
    paths: &[String],
    is_a_limit: impl Fn(&str, &str) -> bool,
) -> Vec<String> {
    let outlines: Vec<(&str, Outline)> =
        code.rust().map(|(_, text)| (text, Outline::of(text))).collect();
    let items: Vec<(&str, Placed)> = outlines
        .iter()
        .flat_map(|(text, outline)| outline.functions().map(|placed| (*text, placed)))
        .collect();
    let starts = (0..items.len()).filter(|&place| paths.contains(&items[place].1.path()));
    let found = starts.flat_map(|start| {
        reached(&items, start, |placed| is_a_limit(placed.owner(), &placed.item.name))
    });
    let mut found: Vec<String> = found.map(|place| items[place].1.path()).collect();
    found.sort();
    found.dedup();
    found
}
