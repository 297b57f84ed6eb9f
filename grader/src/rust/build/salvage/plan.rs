//! Which item an error is in, and what is done about it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::state::Salvage;
use crate::assignment::Function;
use crate::evidence::Message;
use crate::rust::build::diagnostics::{Error, Spot};
use crate::source::{self, ItemKind, Outline, Placed, edit_in_place, stub};

/// Errors of an earlier stage can cause those of a later one, so they are mended first.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
enum Stage {
    Syntax,
    Items,
    Bodies,
}

enum Remedy<'a, 'o> {
    Stub(Placed<'o>),
    Remove(Range<usize>),
    /// A function that students must write gets the starter's signature, and a stub.
    Rewrite(&'a Function),
    /// A type gets the starter's definition.
    Redefine(Placed<'o>, String),
}

impl<'a> Salvage<'a> {
    /// Changes the code so that some of these errors go. False if none can be helped.
    pub fn mend(&mut self, errors: &[Error]) -> bool {
        self.was_mended = true;
        self.settle_lints(errors)
            || self.balance(errors)
            || self.restore(errors)
            || self.take_out(errors)
            || self.give_up_a_file(errors)
    }

    /// The last resort: a file that cannot be mended is treated as a missing one.
    pub fn give_up_a_file(&mut self, errors: &[Error]) -> bool {
        let is_theirs = |path: &String| {
            self.original.get(path).is_some() && !self.replaced_files.contains(path)
        };
        let mut paths = errors
            .iter()
            .flat_map(|error| error.spots_in(&self.code).pop())
            .map(|spot| spot.path.clone());
        let Some(path) = paths.find(is_theirs) else { return false };
        self.report(errors);
        self.use_starter(&path);
        true
    }

    /// Reports what cargo `said` of a build script that failed. If it `may`, it puts one of `scripts`
    /// back as it came written, or else makes it do nothing, so that only what it makes is lost.
    pub fn give_up_a_script(&mut self, scripts: &[String], said: &str, may: bool) -> bool {
        const NOTHING: &str = "fn main() {}";
        let is_theirs = |path: &&String| {
            self.code.get(path) != Some(NOTHING)
                && (self.original.get(path).is_some() || self.interface.starter.get(path).is_some())
        };
        // The longest name that cargo gives, since `engine/build.rs` ends like `build.rs`.
        let path =
            scripts.iter().filter(is_theirs).max_by_key(|path| (said.contains(*path), path.len()));
        let text = match path.filter(|path| self.original.get(path).is_none() && stub::is_in(said))
        {
            Some(missing) => format!("error: {missing} was not handed in"),
            None => said.to_string(),
        };
        self.add_message(Message::new(None, None, &text));
        let Some(path) = path.filter(|_| may) else { return false };
        let is_given = |given: &Function| given.file == *path && given.name == "main";
        let tries_the_starters =
            !self.replaced_files.contains(path) && self.interface.provided.iter().any(is_given);
        if !self.replaced_files.contains(path) {
            self.use_starter(path);
        }
        if !tries_the_starters {
            self.code.set(path, NOTHING.to_string());
        }
        self.was_mended = true;
        true
    }

    fn take_out(&mut self, errors: &[Error]) -> bool {
        let before = self.code.clone();
        let outlines: BTreeMap<&str, Outline> =
            before.rust().map(|(path, text)| (path, Outline::of(text))).collect();
        let mut planned = Vec::new();
        for error in errors {
            // An error inside a macro belongs to whoever called the macro.
            let Some(spot) = error.spots_in(&before).pop() else { continue };
            let Some((text, outline)) = before.get(&spot.path).zip(outlines.get(&*spot.path))
            else {
                continue;
            };
            let plan = self.plan(error, spot, text, outline);
            planned.extend(plan.map(|(stage, remedy)| (stage, error, &spot.path, remedy)));
        }
        let Some(first) = planned.iter().map(|&(stage, ..)| stage).min() else { return false };
        planned.retain(|&(stage, ..)| stage == first);
        // After an error of syntax, rustc's view of the rest of the file is not to be trusted.
        let mut files = BTreeSet::new();
        planned.retain(|&(_, _, path, _)| first != Stage::Syntax || files.insert(path));
        self.report(planned.iter().map(|&(_, error, ..)| error));

        let (mut edits, mut rewrites) = (BTreeMap::<&str, Vec<_>>::new(), Vec::new());
        for (_, error, path, remedy) in planned {
            let (text, edits) =
                (before.get(path).unwrap_or_default(), edits.entry(path).or_default());
            match remedy {
                Remedy::Stub(function) => {
                    let label = error.is_a_refusal().then(|| self.label(path, &function));
                    self.refused.extend(label);
                    edits.extend(self.stub_body(path, text, &function));
                }
                Remedy::Rewrite(function) => rewrites.push(function),
                Remedy::Remove(range) => {
                    self.removed.extend(names_defined(&text[range.clone()]));
                    edits.push((range, String::new()));
                }
                Remedy::Redefine(placed, definition) => {
                    self.note_restored(path, &placed.item.name);
                    let own = source::words(&text[placed.item.whole.clone()]);
                    let is_lost =
                        |word: &&str| source::words(&definition).all(|kept| kept != *word);
                    self.removed.extend(own.filter(is_lost).map(String::from));
                    edits.push((placed.item.whole.clone(), definition));
                }
            }
        }
        for (path, edits) in edits {
            self.code.set(path, edit_in_place(before.get(path).unwrap_or_default(), edits));
        }
        for function in rewrites {
            if !self.rewritten.contains(&function) {
                self.rewrite(function);
            }
        }
        self.code != before
    }

    fn plan<'o>(
        &self,
        error: &Error,
        spot: &Spot,
        text: &str,
        outline: &'o Outline,
    ) -> Option<(Stage, Remedy<'a, 'o>)> {
        let (all, path, offset) = (outline.all(), &spot.path, spot.range.start);
        let innermost = |is_it: &dyn Fn(&Range<usize>) -> bool| {
            all.iter().rev().find(|placed| is_it(&placed.item.whole))
        };
        // A missing semicolon is reported just past the item that lacks it.
        let inside = innermost(&|whole| whole.contains(&offset));
        let just_past = innermost(&|whole| whole.end == offset)
            .filter(|_| inside.is_none_or(|placed| !placed.item.members.is_empty()));
        let placed = just_past.or(inside)?.clone();
        let item = placed.item;
        let stage = |usual| if error.code.is_some() { usual } else { Stage::Syntax };

        let is_in_a_body = item
            .body
            .as_ref()
            .is_some_and(|body| body.contains(&offset) && !stub::is_in(&text[body.clone()]));
        if item.kind == ItemKind::Function && is_in_a_body {
            // With a `use` still unresolved, a macro that it would bring in is missing too.
            let is_a_macro = source::code(&text[offset..item.whole.end])
                .get(1)
                .is_some_and(|next| next.text == "!");
            return Some((
                if is_a_macro { Stage::Bodies } else { stage(Stage::Bodies) },
                Remedy::Stub(placed),
            ));
        }
        let function = self.function_at(path, text, &placed);
        let function = function.filter(|function| !self.rewritten.contains(function));
        let is_their_own = placed.parent.is_none() && !self.was_restored(path, &item.name);
        let given = self.given_items(&item.name).into_iter().find(|(given, own)| {
            is_their_own
                && own.as_ref().is_some_and(|(file, _)| file == path)
                && (given.item.is_a_type(), given.item.kind == ItemKind::Constant)
                    == (item.is_a_type(), item.kind == ItemKind::Constant)
        });
        let entry = source::list_entry(text, item.whole.clone(), offset)
            .filter(|_| item.kind == ItemKind::Use && error.code.is_some());
        let remedy = match (function, given) {
            (Some(function), _) => Remedy::Rewrite(function),
            (_, Some((given, _))) => {
                Remedy::Redefine(placed, source::one_line(&given.text[given.item.whole]))
            }
            _ => Remedy::Remove(entry.unwrap_or(item.whole.clone())),
        };
        Some((stage(Stage::Items), remedy))
    }
}

/// The names that go out of scope with this text, which is some items or part of a `use`.
fn names_defined(text: &str) -> Vec<String> {
    let outline = Outline::of(text);
    let names = outline.all().into_iter().flat_map(|placed| match placed.item.kind {
        ItemKind::Use | ItemKind::Other => {
            source::words(&text[placed.item.whole.clone()]).map(String::from).collect()
        }
        _ => vec![placed.item.name.clone()],
    });
    names.collect()
}
