//! Puts back what came with the starter. A slip in one of those lines would cost every test.

use super::state::Salvage;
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
    fn restore_item(&mut self, error: &Error, _: &Spot, name: &str) -> bool {
        let is_gone = error.is_unresolved()
            && self.own_item(name).is_none()
            && !self.replaced_types.iter().any(|own| own == name);
        let Some((path, text, item)) = self.given_item(name).filter(|_| is_gone) else {
            return false;
        };
        self.append(path, &source::one_line(&text[item.whole]));
        self.replaced_types.push(name.to_string());
        true
    }

    /// A function that is gone, or that another file cannot reach.
    fn restore_function(&mut self, error: &Error, _: &Spot, name: &str) -> bool {
        let functions = self.interface.functions.iter().filter(|function| function.name == name);
        let is_needed = |function: &&crate::assignment::Function| {
            let is_hidden = || {
                let text =
                    self.file_of(function).and_then(|path| self.code.get(path)).unwrap_or_default();
                let own = Outline::of(text).function(&function.owner, name).cloned();
                function.signature.starts_with("pub")
                    && own.is_some_and(|own| !own.is_visible(text))
            };
            !self.rewritten.contains(function)
                && ((error.is_unresolved() && self.file_of(function).is_none())
                    || (error.is_about_privacy() && is_hidden()))
        };
        let needed: Vec<_> = functions.filter(is_needed).collect();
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
    fn restore_visibility(&mut self, error: &Error, _: &Spot, name: &str) -> bool {
        let is_public = self.given_item(name).is_some_and(|(_, text, item)| item.is_visible(text));
        let Some((path, item)) =
            self.own_item(name).filter(|_| error.is_about_privacy() && is_public)
        else {
            return false;
        };
        let text = self.code.get(&path).unwrap_or_default();
        let old = match &text[item.head..] {
            rest if rest.starts_with("pub(") => rest.find(')').map_or(0, |end| end + 1),
            _ if item.is_visible(text) => return false,
            _ => 0,
        };
        self.code
            .set(&path, edit_in_place(text, vec![(item.head..item.head + old, "pub ".into())]));
        self.replaced_types.push(name.to_string());
        true
    }

    /// The traits that a type derives in the starter, if the error names that type.
    fn restore_derives(&mut self, error: &Error, _: &Spot, _: &str) -> bool {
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
        names.into_iter().any(|name| {
            let Some(((_, given_text, given), (path, own))) =
                self.given_item(name).zip(self.own_item(name))
            else {
                return false;
            };
            let text = self.code.get(&path).unwrap_or_default();
            let derives = |text: &str, item: &Item, wanted: &str| {
                source::words(&text[item.whole.start..item.head]).any(|word| word == wanted)
            };
            let by_hand = |wanted: &str| {
                self.code.rust().any(|(_, text)| {
                    Outline::of(text)
                        .items
                        .iter()
                        .any(|item| item.name == name && item.in_trait.as_deref() == Some(wanted))
                })
            };
            let is_lost = |wanted: &&str| {
                derives(given_text, &given, wanted)
                    && !derives(text, &own, wanted)
                    && !by_hand(wanted)
            };
            let lost: Vec<&str> = DERIVES.into_iter().filter(is_lost).collect();
            if lost.is_empty() || self.replaced_types.iter().any(|own| own == name) {
                return false;
            }
            let edit = (own.head..own.head, format!("#[derive({})] ", lost.join(", ")));
            self.code.set(&path, edit_in_place(text, vec![edit]));
            self.replaced_types.push(name.to_string());
            true
        })
    }

    /// The starter's type or constant of that name, with the path and the text of its file.
    pub(super) fn given_item(&self, name: &str) -> Option<(&'a str, &'a str, Item)> {
        self.interface
            .starter
            .rust()
            .find_map(|(path, text)| Some((path, text, named_item(text, name)?)))
    }

    fn own_item(&self, name: &str) -> Option<(String, Item)> {
        self.code.rust().find_map(|(path, text)| Some((path.to_string(), named_item(text, name)?)))
    }
}

fn named_item(text: &str, name: &str) -> Option<Item> {
    let outline = text.contains(name).then(|| Outline::of(text))?;
    let is_it =
        |item: &Item| item.name == name && (item.is_a_type() || item.kind == ItemKind::Constant);
    outline
        .all()
        .into_iter()
        .find(|placed| placed.parent.is_none() && is_it(placed.item))
        .map(|placed| placed.item.clone())
}
