//! Which of the starter's items each of the student's is. Several modules may have a `parse` or a
//! `Node`, and students may move things, so an item is known by its place first, and then its name.

use super::state::Salvage;
use crate::assignment::Function;
use crate::common::sources::Sources;
use crate::source::{self, Item, ItemKind, Outline, Placed};

/// A type or a constant, with the path and the text of its file.
pub struct Found<'t> {
    pub file: &'t str,
    pub text: &'t str,
    pub item: Item,
}

impl<'a> Salvage<'a> {
    /// What a function of the student's is called in stubs, in `about` and in messages.
    pub fn label(&self, file: &str, placed: &Placed) -> String {
        let mut given = self.interface.functions.iter().chain(&self.interface.provided);
        match given.find(|function| self.is_in_its_place(function, file, placed)) {
            Some(function) => function.label.clone(),
            None if self.namesakes.contains(&placed.path()) => placed.full_path(file),
            None => placed.path(),
        }
    }

    /// Whether this item is of the student's own making.
    pub fn is_a_helper(&self, file: &str, placed: &Placed) -> bool {
        let mut given = self.interface.functions.iter().chain(&self.interface.provided);
        let is_in_starter = || {
            self.interface.starter.rust().any(|(_, text)| {
                text.contains(&placed.item.name)
                    && Outline::of(text).all().iter().any(|other| {
                        other.path() == placed.path()
                            && (other.item.kind != ItemKind::Function || other.item.body.is_none())
                    })
            })
        };
        self.original.get(file).is_some()
            && !given.any(|function| self.is_in_its_place(function, file, placed))
            && !is_in_starter()
    }

    /// The starter's function that this one of the student's is, if it is one to be written.
    pub fn function_at(&self, file: &str, text: &str, placed: &Placed) -> Option<&'a Function> {
        self.interface.functions.iter().find(|function| self.defines(function, file, text, placed))
    }

    /// Where one module has several functions of one path, such as `from`, the `impl` tells which.
    pub(super) fn defines(
        &self,
        function: &Function,
        file: &str,
        text: &str,
        placed: &Placed,
    ) -> bool {
        let is_the_only_one = || {
            let all = self.interface.functions.iter().chain(&self.interface.provided);
            all.filter(|other| other.label == function.label && other.in_trait == function.in_trait)
                .count()
                == 1
        };
        let header = || placed.parent.map(|parent| parent.opening(text)).unwrap_or_default();
        self.is_in_its_place(function, file, placed)
            && (is_the_only_one() || header() == function.header)
    }

    /// The file in which the student has defined `function`, and its signature there.
    pub fn definition_of(&self, function: &Function) -> Option<(&str, String)> {
        self.code.rust().filter(|(_, text)| text.contains(&function.name)).find_map(
            |(file, text)| {
                let outline = Outline::of(text);
                let own =
                    outline.functions().find(|placed| self.defines(function, file, text, placed));
                Some((file, own?.item.opening(text)))
            },
        )
    }

    /// The student's file for the module of the starter's `file`: `a/mod.rs` may stand for `a.rs`.
    pub(super) fn twin_of(&self, file: &str) -> Option<&str> {
        let mut paths = self.code.iter().map(|(path, _)| path);
        let is_a_twin = |path: &&str| {
            path.ends_with(".rs") && source::module_of(path) == source::module_of(file)
        };
        paths.clone().find(|path| *path == file).or_else(|| paths.find(is_a_twin))
    }

    /// Whether this is `function`, either where the starter has it or where it has been moved to.
    fn is_in_its_place(&self, function: &Function, file: &str, placed: &Placed) -> bool {
        if !is_named_like(function, placed) {
            return false;
        }
        if placed.full_path(file) == function.full_path() {
            return !self.is_unused(file);
        }
        // A private function could not be called from where it was, and neither could another crate's.
        let text = self.code.get(file).unwrap_or_default();
        let could_be_it = (placed.parent.is_some() || placed.item.is_visible(text))
            && crate_of(file) == crate_of(&function.file);
        let all = || self.interface.functions.iter().chain(&self.interface.provided);
        let is_at_home = || {
            self.twin_of(&function.file).filter(|home| !self.is_unused(home)).is_some_and(|home| {
                Outline::of(self.code.get(home).unwrap_or_default()).functions().any(|own| {
                    is_named_like(function, &own) && own.full_path(home) == function.full_path()
                })
            })
        };
        // A type that is still at home, and is here too, is two types.
        let is_of_a_namesake = || {
            self.twin_of(&function.file).is_some_and(|home| {
                let has_it = |file| named(&self.code, &function.owner).any(|own| own.file == file);
                home != file && !self.is_unused(home) && has_it(home) && has_it(file)
            })
        };
        could_be_it
            && all().all(|other| other.full_path() != placed.full_path(file))
            && !is_at_home()
            && !is_of_a_namesake()
    }

    /// The file of the function with this label, if that file was not handed in.
    pub fn missing_file_of(&self, label: &str) -> Option<&'a str> {
        let function = self.interface.functions.iter().find(|function| function.label == label)?;
        let is_missing =
            self.twin_of(&function.file).is_none_or(|own| self.original.get(own).is_none());
        is_missing.then_some(&function.file)
    }

    /// Whether this is a file of the starter that the student has done without.
    pub fn is_unused(&self, file: &str) -> bool {
        let name = source::module_of(file).pop().unwrap_or_default();
        let declares = |(_, text): (&str, &str)| {
            source::code(text).windows(2).any(|pair| pair[0].text == "mod" && pair[1].text == name)
        };
        self.original.get(file).is_none()
            && !source::is_a_usual_root(file)
            && !self.code.rust().filter(|(_, text)| text.contains(&name)).any(declares)
    }

    /// Each type or constant of that name in the starter, with the student's if they have it.
    pub(super) fn given_items(&self, name: &str) -> Vec<(Found<'a>, Option<(String, Item)>)> {
        let given: Vec<Found> = named(&self.interface.starter, name).collect();
        let homes: Vec<&str> = given.iter().filter_map(|found| self.twin_of(found.file)).collect();
        let with_own = |given: Found<'a>| {
            let home = self.twin_of(given.file);
            let all = || named(&self.code, name).filter(|own| !self.is_unused(own.file));
            let has_moved = |own: &Found| {
                !homes.contains(&own.file) && crate_of(own.file) == crate_of(given.file)
            };
            let own = all().find(|own| Some(own.file) == home).or_else(|| all().find(has_moved));
            (given, own.map(|own| (own.file.to_string(), own.item)))
        };
        given.into_iter().map(with_own).collect()
    }
}

fn is_named_like(function: &Function, placed: &Placed) -> bool {
    placed.item.kind == ItemKind::Function
        && placed.item.name == function.name
        && placed.owner() == function.owner
        && placed.parent.and_then(|parent| parent.in_trait.as_ref()) == function.in_trait.as_ref()
}

/// What the files of one package's sources have in common. A build script is a crate of its own.
fn crate_of(file: &str) -> &str {
    file.rfind("src/").map_or(file, |start| &file[..start])
}

/// The first type or constant of that name in each file.
fn named<'t>(files: &'t Sources, name: &str) -> impl Iterator<Item = Found<'t>> {
    files.rust().filter(move |(_, text)| text.contains(name)).filter_map(move |(file, text)| {
        let is_it = |placed: &Placed| {
            let item = placed.item;
            placed.parent.is_none()
                && item.name == name
                && (item.is_a_type() || item.kind == ItemKind::Constant)
        };
        let item = Outline::of(text).all().into_iter().find(is_it)?.item.clone();
        Some(Found { file, text, item })
    })
}
