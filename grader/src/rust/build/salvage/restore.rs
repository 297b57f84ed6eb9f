//! Puts back what came with the starter. A slip in one of those lines would cost every test.

use super::identity::Found;
use super::state::Salvage;
use crate::assignment::Function;
use crate::rust::build::diagnostics::{Error, Spot};
use crate::source::{self, Item, ItemKind, Outline, edit_in_place};

/// Rust's own derives. A type may lose another and still be the student's to mend.
const DERIVES: [&str; 9] =
    ["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];

/// It is given an error, its spot and the last name there, and says whether it has mended that.
type Step<'a> = fn(&mut Salvage<'a>, &Error, &Spot, &str) -> bool;

impl<'a> Salvage<'a> {
    /// Mends each error that one of these steps fits. False if none does.
    pub(super) fn restore(&mut self, errors: &[Error]) -> bool {
        let steps: [Step<'a>; 6] = [
            Self::drop_misplaced_header,
            Self::restore_item,
            Self::restore_function,
            Self::restore_import,
            Self::restore_visibility,
            Self::restore_derives,
        ];
        let before = self.clone();
        let mut mended = Vec::new();
        for error in errors {
            let Some(spot) = error.spots_in(&before.code).pop() else { continue };
            let name = source::words(spot.text(&before.code)).last().unwrap_or_default();
            if steps.iter().any(|step| step(self, error, spot, name)) {
                mended.push(error);
            }
        }
        // The places of the errors are those of the code as it was.
        let code = std::mem::replace(&mut self.code, before.code);
        self.report(mended);
        std::mem::replace(&mut self.code, code) != self.code
    }

    /// `//!` and `#![allow]` are errors once anything is put above them.
    fn drop_misplaced_header(&mut self, error: &Error, spot: &Spot, _: &str) -> bool {
        let text = self.code.get(&spot.path).unwrap_or_default();
        let line = text.lines().nth(spot.line - 1).unwrap_or_default().trim_start();
        let is_one =
            error.has_code(&["E0753"]) || (error.code.is_none() && line.starts_with("#!["));
        let mended = source::without_headers(text);
        is_one && mended != text && {
            self.code.set(&spot.path, mended);
            true
        }
    }

    /// A type or a constant that is gone.
    fn restore_item(&mut self, error: &Error, spot: &Spot, name: &str) -> bool {
        let mut gone = self.items_meant(error, spot, name).into_iter();
        let Some((given, _)) = gone.find(|(_, own)| error.is_unresolved() && own.is_none()) else {
            return false;
        };
        let path = self.twin_of(given.file).unwrap_or(given.file).to_string();
        self.note_restored(&path, name) && {
            self.append(&path, &source::one_line(&given.text[given.item.whole]));
            true
        }
    }

    /// A function that is gone, or that another file cannot reach.
    fn restore_function(&mut self, error: &Error, spot: &Spot, name: &str) -> bool {
        let functions = self.interface.functions.iter().filter(|function| function.name == name);
        let is_needed = |function: &&Function| {
            !self.rewritten.contains(function)
                && match self.definition_of(function) {
                    None => error.is_unresolved(),
                    Some((_, own)) => {
                        error.is_about_privacy()
                            && function.signature.starts_with("pub")
                            && !own.starts_with("pub")
                    }
                }
        };
        let meant = likeliest(functions.collect(), |function| {
            is_named(error, spot, &function.file)
                || function.modules.last().is_some_and(|module| error.rendered.contains(module))
                || (!function.owner.is_empty() && error.rendered.contains(&function.owner))
        });
        let needed: Vec<_> = meant.into_iter().filter(is_needed).collect();
        for &function in &needed {
            self.report_uncallable(function);
            self.removed.push(name.to_string());
            self.rewrite(function);
        }
        !needed.is_empty()
    }

    /// A name that the starter's own `use` lines brought in.
    fn restore_import(&mut self, error: &Error, spot: &Spot, name: &str) -> bool {
        let import = |text: &str| {
            let outline = Outline::of(text);
            let uses = outline.items.iter().filter(|item| item.kind == ItemKind::Use);
            uses.flat_map(|item| source::imports(&text[item.whole.clone()]))
                .find(|import| import.name() == name)
        };
        let is_lost = error.is_unresolved() && !error.has_code(&["E0432", "E0599"]);
        let given = self.interface.starter.get(&spot.path).and_then(import).filter(|_| is_lost);
        let Some(given) = given.filter(|_| self.code.get(&spot.path).and_then(import).is_none())
        else {
            return false;
        };
        self.append(&spot.path, &source::use_lines([&given]).concat());
        true
    }

    /// The `pub` of a type or a constant.
    fn restore_visibility(&mut self, error: &Error, spot: &Spot, name: &str) -> bool {
        let meant = self.items_meant(error, spot, name).into_iter();
        let public = meant.filter(|(given, _)| given.item.is_visible(given.text));
        let own: Vec<_> = public.filter_map(|(_, own)| own).collect();
        error.is_about_privacy()
            && own.into_iter().any(|(path, item)| self.make_public(&path, &item))
    }

    fn make_public(&mut self, path: &str, item: &Item) -> bool {
        let text = self.code.get(path).unwrap_or_default();
        let old = match &text[item.head..] {
            rest if rest.starts_with("pub(") => rest.find(')').map_or(0, |end| end + 1),
            _ if item.is_visible(text) => return false,
            _ => 0,
        };
        self.code.set(path, edit_in_place(text, vec![(item.head..item.head + old, "pub ".into())]));
        self.note_restored(path, &item.name);
        true
    }

    /// The traits that a type derives in the starter, if the error names that type.
    fn restore_derives(&mut self, error: &Error, spot: &Spot, _: &str) -> bool {
        if error.code.is_none()
            || error.is_about_privacy()
            || (error.is_unresolved() && !error.has_code(&["E0599"]))
        {
            return false;
        }
        let mut names: Vec<&str> =
            error.rendered.split(|mark: char| !mark.is_alphanumeric() && mark != '_').collect();
        names.retain(|name| name.starts_with(char::is_uppercase));
        names.sort_unstable();
        names.dedup();
        let meant: Vec<_> =
            names.iter().flat_map(|name| self.items_meant(error, spot, name)).collect();
        meant.into_iter().any(|(given, own)| {
            let Some((path, own)) = own else { return false };
            let name = &own.name;
            let text = self.code.get(&path).unwrap_or_default();
            let derives = |text: &str, item: &Item, wanted: &str| {
                source::words(&text[item.whole.start..item.head]).any(|word| word == wanted)
            };
            let by_hand = |wanted: &str| {
                self.code.rust().any(|(_, text)| {
                    Outline::of(text)
                        .items
                        .iter()
                        .any(|item| item.name == *name && item.in_trait.as_deref() == Some(wanted))
                })
            };
            let is_lost = |wanted: &&str| {
                derives(given.text, &given.item, wanted)
                    && !derives(text, &own, wanted)
                    && !by_hand(wanted)
            };
            let lost: Vec<&str> = DERIVES.into_iter().filter(is_lost).collect();
            if lost.is_empty() || self.was_restored(&path, name) {
                return false;
            }
            let edit = (own.head..own.head, format!("#[derive({})] ", lost.join(", ")));
            self.code.set(&path, edit_in_place(text, vec![edit]));
            self.note_restored(&path, name)
        })
    }

    /// The starter's types or constants of that name that `error` may be about, with the student's.
    fn items_meant(
        &self,
        error: &Error,
        spot: &Spot,
        name: &str,
    ) -> Vec<(Found<'a>, Option<(String, Item)>)> {
        likeliest(self.given_items(name), |(given, _)| is_named(error, spot, given.file))
    }
}

/// Those of several namesakes that are likely, or all if none is.
fn likeliest<T>(mut all: Vec<T>, is_likely: impl Fn(&T) -> bool) -> Vec<T> {
    if all.iter().any(&is_likely) {
        all.retain(is_likely);
    }
    all
}

/// Whether an error is in the module of `file`, or names it.
fn is_named(error: &Error, spot: &Spot, file: &str) -> bool {
    let module = source::module_of(file);
    let mut words = error.rendered.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
    source::module_of(&spot.path) == module
        || words.any(|word| module.last().is_some_and(|last| last == word))
}
