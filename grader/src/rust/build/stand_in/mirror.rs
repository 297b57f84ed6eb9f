//! Puts stand-ins and their helpers into a student's crate.
//!
//! Each module that they can name gets a child, its mirror, which sees the module's private fields.
//! A mirror has all the names of its module, but the model's helpers and imports hide the student's,
//! and the mirrors of its children hide those. `crate`, `super` and `self` then lead to mirrors, so
//! that every path means what it did in the model.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};

use anyhow::Result;

use super::OF_THE_MODEL;
use super::helpers::{self, Chosen, Helper, Ownership};
use super::quote;
use super::scope::{self, Scope};
use crate::assignment::Function;
use crate::common::sources::{Sources, folder_of, join};
use crate::course;
use crate::rust::build::salvage::Salvage;
use crate::source::{self, Item, ItemKind, edit_in_place};

/// The model's code is in files with this ending, and with names that cannot be guessed. So a
/// submission cannot read it as text.
const ENDING: &str = ".in";

pub fn is_its_file(path: &str) -> bool {
    path.ends_with(ENDING)
}

/// All that goes into the student's code.
#[derive(Default)]
pub struct Parts<'f> {
    /// By the root of a crate and the path of one of its modules.
    mirrors: BTreeMap<(String, Vec<String>), String>,
    /// Each function, with its signature and its body.
    functions: Vec<(&'f Function, String, String)>,
}

/// One of the model's functions, with the place of its module.
struct Start<'f, 'm> {
    function: &'f Function,
    module: usize,
    item: &'m Item,
}

/// `None` if the `model` lacks one of the functions.
pub fn parts<'f>(
    ownership: &Ownership,
    model: &Sources,
    theirs: &Sources,
    functions: &[&'f Function],
) -> Option<Parts<'f>> {
    let mut parts = Parts::default();
    let mut roots: Vec<&str> = model.rust().map(|(path, _)| path).collect();
    roots.sort_by_key(|path| (!source::is_a_usual_root(path), path.len()));
    for root in roots {
        // A file may be in both a library and a program. Other files are tried only as a last resort.
        let is_open = |function: &&&Function| source::is_a_usual_root(root) || !parts.has(function);
        let open: Vec<&Function> = functions.iter().filter(is_open).copied().collect();
        let tree = if open.is_empty() { Vec::new() } else { scope::all(model, root) };
        let starts: Vec<Start> = open.iter().filter_map(|function| find(&tree, function)).collect();
        if !starts.is_empty() {
            let own = scope::all(theirs, root);
            let code = starts.iter().map(|start| {
                (start.module, &tree[start.module].text[start.item.head..start.item.whole.end])
            });
            let chosen = helpers::choose(ownership, &tree, &own, &code.collect::<Vec<_>>());
            let edition = &ownership.assignment.interface.edition;
            Writer { model: &tree, theirs: &own, chosen, edition }.write(root, &starts, &mut parts);
        }
    }
    functions.iter().all(|function| parts.has(function)).then_some(parts)
}

fn find<'f, 'm>(tree: &'m [Scope], function: &'f Function) -> Option<Start<'f, 'm>> {
    let is_its = |module: &Scope| module.file == function.file && module.inline == function.modules;
    let module = tree.iter().position(is_its)?;
    let (text, items) = (tree[module].text, &tree[module].items);
    let blocks = items.iter().filter(|block| match block.kind {
        ItemKind::Impl | ItemKind::Trait => block.name == function.owner,
        _ => false,
    });
    let mut blocks: Vec<&Item> =
        blocks.filter(|block| block.in_trait == function.in_trait).collect();
    // The starter's `impl` may have other bounds than the model's.
    blocks.sort_by_key(|block| block.opening(text) != function.header);
    let members = blocks.into_iter().flat_map(|block| &block.members);
    let item = items.iter().filter(|_| function.owner.is_empty()).chain(members).find(|item| {
        item.kind == ItemKind::Function
            && item.body.is_some()
            && item.name.split(OF_THE_MODEL).next() == Some(&function.name)
    })?;
    Some(Start { function, module, item })
}

impl Parts<'_> {
    fn has(&self, function: &Function) -> bool {
        self.functions.iter().any(|(own, ..)| *own == function)
    }

    /// Every name in the model's code.
    pub fn words(&self) -> HashSet<&str> {
        let bodies = self.functions.iter().map(|(_, _, body)| body);
        self.mirrors.values().chain(bodies).flat_map(|text| source::words(text)).collect()
    }

    /// Returns the names of the files that hold the bodies.
    pub fn add_to(&self, salvage: &mut Salvage) -> Result<Vec<String>> {
        let new_name = || Ok::<_, anyhow::Error>(format!("{}{ENDING}", course::new_secret()?));
        let (before, mut trees) = (salvage.code.clone(), BTreeMap::new());
        let mut edits = BTreeMap::<&str, BTreeMap<usize, String>>::new();
        for ((root, path), text) in &self.mirrors {
            let tree = trees.entry(root).or_insert_with(|| scope::all(&before, root));
            let Some(module) = tree.iter().find(|module| module.path == *path) else { continue };
            if let Entry::Vacant(place) = edits.entry(module.file).or_default().entry(module.end) {
                let (name, gap) = (new_name()?, if module.inline.is_empty() { "\n" } else { " " });
                salvage.code.set(&join(&module.folder, &name), text.clone());
                let line = format!("{gap}#[path = {name:?}] pub(crate) mod {};", quote::MIRROR);
                place.insert(line);
            }
        }
        for (file, lines) in edits {
            let lines = lines.into_iter().map(|(end, line)| (end..end, line)).collect();
            salvage.code.set(file, edit_in_place(before.get(file).unwrap_or_default(), lines));
        }
        let mut names = Vec::new();
        for (function, signature, body) in &self.functions {
            let name = new_name()?;
            let file = salvage.define(function, signature, &format!("{{ include!({name:?}) }}"));
            salvage.code.set(&join(folder_of(&file), &name), body.clone());
            names.push(name);
        }
        Ok(names)
    }
}

/// The `#[cfg]` attributes with which `module` declares its child.
fn conditions_of(module: &Scope, child: &str) -> String {
    let is_it = |item: &&Item| item.kind == ItemKind::Module && item.name == child;
    module
        .items
        .iter()
        .find(is_it)
        .map(|item| quote::conditions(module.text, item))
        .unwrap_or_default()
}

/// Writes the mirrors and the bodies for one crate.
struct Writer<'w, 'm> {
    model: &'m [Scope<'m>],
    theirs: &'w [Scope<'w>],
    chosen: Chosen<'m>,
    edition: &'w str,
}

impl Writer<'_, '_> {
    fn write<'f>(&self, root: &str, starts: &[Start<'f, '_>], parts: &mut Parts<'f>) {
        for (index, start) in starts.iter().enumerate() {
            if parts.has(start.function) {
                continue;
            }
            let (module, item) = (&self.model[start.module], start.item);
            let is_the_first = starts[..index].iter().all(|other| other.module != start.module);
            let members = if is_the_first { self.members(start.module) } else { String::new() };
            let own = &module.text[item.body.clone().unwrap_or_default()];
            let body = format!(
                "{{\n{}{members}{}\n}}",
                self.scope_of_a_body(start.module),
                quote::rerouted(own, &module.path)
            );
            let signature = item.opening(module.text).replacen(&item.name, &start.function.name, 1);
            parts.functions.push((start.function, signature, body));
        }
        for &place in self.chosen.modules.iter().filter(|&&place| self.is_theirs(place)) {
            let key = (root.to_string(), self.model[place].path.clone());
            parts.mirrors.insert(key, self.mirror(place, starts));
        }
    }

    fn is_theirs(&self, index: usize) -> bool {
        self.theirs.iter().any(|own| own.path == self.model[index].path)
    }

    fn helpers(&self, index: usize) -> impl Iterator<Item = &Helper<'_>> {
        self.chosen.helpers.iter().filter(move |(own, _)| *own == index).map(|(_, helper)| helper)
    }

    /// The place and the name of each module in this one that has a mirror.
    fn children(&self, index: usize) -> impl Iterator<Item = (usize, &String)> {
        self.chosen.modules.iter().filter_map(move |&child| {
            let (name, outer) = self.model[child].path.split_last()?;
            (outer == self.model[index].path).then_some((child, name))
        })
    }

    /// The mirror of a module that the student does not have is written out in its parent's.
    fn mirror(&self, index: usize, starts: &[Start]) -> String {
        let module = &self.model[index];
        let mut text = format!("pub(crate) use super::*;\n{}", self.macros());
        for (child, name) in self.children(index) {
            text += &conditions_of(module, name);
            text += &match self.is_theirs(child) {
                true => format!("pub(crate) use super::{name}::{} as {name};\n", quote::MIRROR),
                false => format!("pub(crate) mod {name} {{\n{}}}\n", self.mirror(child, starts)),
            };
        }
        for helper in self.helpers(index) {
            text += &match helper {
                Helper::Import(item, import) => {
                    // In a mirror, `pub(super)` reaches as far as a private import did.
                    let reach = if item.is_visible(module.text) { "crate" } else { "super" };
                    quote::import(module, item, import, &format!("pub({reach}) "), self.edition)
                }
                Helper::Free(item) if item.kind != ItemKind::Macro => quote::opened(module, item),
                Helper::OfATrait(item) => quote::whole(module, item),
                Helper::Free(_) | Helper::Member(..) => continue,
            };
        }
        let has_a_body = starts.iter().any(|start| start.module == index);
        if has_a_body { text } else { text + &self.members(index) }
    }

    /// A body stays where the student has the function, so it imports what its mirror has.
    fn scope_of_a_body(&self, index: usize) -> String {
        let module = &self.model[index];
        let (mirror, mut text) = (quote::mirror_of(&module.path), self.macros());
        for (_, name) in self.children(index) {
            text += &format!("{}use {mirror}::{name}::{{self}};\n", conditions_of(module, name));
        }
        for helper in self.helpers(index) {
            match helper {
                Helper::Import(item, one) => {
                    text += &quote::import(module, item, one, "", self.edition)
                }
                Helper::Free(item) if item.kind != ItemKind::Macro => {
                    let conditions = quote::conditions(module.text, item);
                    for name in helpers::names_of(module.text, item) {
                        text += &format!("{conditions}use {mirror}::{name};\n");
                    }
                }
                _ => {}
            }
        }
        text
    }

    /// Methods go with a body where there is one, since the student may have moved their type.
    fn members(&self, index: usize) -> String {
        let module = &self.model[index];
        let written = |helper: &Helper| match helper {
            Helper::Member(block, item) => Some(quote::member(module, block, item)),
            _ => None,
        };
        self.helpers(index).filter_map(written).collect()
    }

    /// A macro is seen only by the text that follows it, so each file gets them all.
    fn macros(&self) -> String {
        let written = |(index, helper): &(usize, Helper)| match helper {
            Helper::Free(item) if item.kind == ItemKind::Macro => {
                let module = &self.model[*index];
                Some(quote::rerouted(&module.text[item.head..item.whole.end], &module.path) + "\n")
            }
            _ => None,
        };
        self.chosen.helpers.iter().filter_map(written).collect()
    }
}
