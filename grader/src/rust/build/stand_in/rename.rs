//! Gives functions and constants new names, in just the places where rustc says that they are meant.
//!
//! `play.is_empty()` and `self.is_empty()` look alike, and only their types tell them apart. So each
//! item is renamed, a deprecated copy takes its old name, and rustc warns of each use of the copy.

use std::ops::Range;

use anyhow::Result;

use crate::common::sources::Sources;
use crate::rust::build::diagnostics::Spot;
use crate::rust::build::solution::Build;
use crate::source::{self, Item, ItemKind, Outline, Placed, edit_in_place};

/// How the note of such a copy begins. The item's number follows.
const NOTE: &str = "watched by the grader: ";

type Edit = (Range<usize>, String);

/// `code`, with `suffix` and a number after the name of each function and constant that `is_wanted`
/// and is not of a trait. `None` if it does not compile.
pub fn all<'a>(
    code: &Sources,
    compile: impl Fn(Sources) -> Result<Build<'a>>,
    suffix: &str,
    is_wanted: impl Fn(&str, &Placed) -> bool,
) -> Result<Option<Sources>> {
    // For each file: the new names, and those with the copies.
    let (mut names, mut files) = (Vec::new(), Vec::new());
    let probe = code.map_rust(|file, text| {
        let (outline, mut renamings, mut copies) = (Outline::of(text), Vec::new(), Vec::new());
        for placed in outline.all() {
            let item = placed.item;
            let end = end_of_name(text, item).filter(|_| can_be_renamed(&placed));
            if let Some(end) = end.filter(|_| is_wanted(file, &placed)) {
                let copy = source::one_line(&text[item.whole.clone()]);
                let copy = format!(" {} {copy}", attribute(names.len()));
                renamings.push((end..end, format!("{suffix}{}", names.len())));
                copies.push((item.whole.end..item.whole.end, copy));
                names.push(item.name.clone());
            }
        }
        let mut added = [renamings.clone(), copies].concat();
        added.sort_by_key(|(range, _)| range.start);
        files.push((file.to_string(), renamings, added.clone()));
        edit_in_place(text, added)
    });
    if names.is_empty() {
        return Ok(Some(code.clone()));
    }
    let build = compile(probe.clone())?;
    for (spot, number) in uses(&build) {
        let Some((_, renamings, added)) = files.iter_mut().find(|(file, ..)| *file == spot.path)
        else {
            continue;
        };
        // Under another name, as after `use a::b as c`, only the import needs to change.
        let tokens = source::code(spot.text(&probe));
        let name = tokens.iter().rfind(|token| names.get(number).is_some_and(|n| n == token.text));
        let end = name.and_then(|name| before_additions(spot.range.start + name.end(), added));
        let edit = end.map(|end| (end..end, format!("{suffix}{number}")));
        renamings.extend(edit.filter(|edit| !renamings.contains(edit)));
    }
    let mut files = files.into_iter();
    let renamed = |_: &str, text: &str| {
        edit_in_place(text, files.next().map(|(_, renamings, _)| renamings).unwrap_or_default())
    };
    Ok((build.compiles && !build.salvage.was_mended).then(|| code.map_rust(renamed)))
}

/// A trait's method cannot be renamed in this way, but its [`uses`] can be watched.
pub fn watch_traits(code: &Sources, is_wanted: impl Fn(&str, &Placed) -> bool) -> Sources {
    code.map_rust(|file, text| {
        let outline = Outline::of(text);
        let watched = outline.all().into_iter().filter(|placed| {
            placed.parent.is_some_and(|parent| parent.kind == ItemKind::Trait)
                && is_wanted(file, placed)
        });
        let edit = |placed: Placed| (placed.item.head..placed.item.head, attribute(0));
        edit_in_place(text, watched.map(edit).collect())
    })
}

/// Each place where a watched item is used, with the number of the item.
pub fn uses<'b>(build: &'b Build) -> impl Iterator<Item = (&'b Spot, usize)> {
    build.warnings.iter().filter_map(|warning| {
        let number = warning.message.rsplit_once(NOTE)?.1.parse().ok()?;
        Some((warning.spots.first()?, number))
    })
}

fn attribute(number: usize) -> String {
    format!("#[deprecated(note = \"{NOTE}{number}\")] ")
}

fn can_be_renamed(placed: &Placed) -> bool {
    let is_of_a_trait = |parent: &Item| parent.kind == ItemKind::Trait || parent.in_trait.is_some();
    matches!(placed.item.kind, ItemKind::Function | ItemKind::Constant)
        && !["_", "main"].contains(&&*placed.path())
        && !placed.parent.is_some_and(is_of_a_trait)
}

fn end_of_name(text: &str, item: &Item) -> Option<usize> {
    let tokens = source::code(&text[item.head..item.whole.end]);
    tokens.iter().find(|token| token.text == item.name).map(|name| item.head + name.end())
}

/// Where a place was before these texts were put in. `None` if it is in one of them.
fn before_additions(mut offset: usize, added: &[Edit]) -> Option<usize> {
    for (at, text) in added {
        if offset <= at.start {
            break;
        }
        offset = offset.checked_sub(text.len()).filter(|&offset| offset > at.start)?;
    }
    Some(offset)
}
