//! A solution on its way to compiling, and the edits that the other steps are made of.

use std::ops::Range;

use crate::assignment::{Function, Interface};
use crate::common::sources::{Sources, short_name};
use crate::evidence::Message;
use crate::source::{ItemKind, Outline, Placed, edit_in_place, stub};

#[derive(Clone)]
pub struct Salvage<'a> {
    pub(super) interface: &'a Interface,
    /// The crates that the code may use.
    pub(super) offered: Vec<String>,
    /// As it was handed in.
    pub original: Sources,
    /// Every file of the library and the programs, as it now stands.
    pub code: Sources,
    /// The paths of the functions that now only report being called.
    pub stubs: Vec<String>,
    /// The types whose definitions are no longer the student's own.
    pub replaced_types: Vec<String>,
    /// The files that are the starter's, because they were missing or past mending.
    pub replaced_files: Vec<String>,
    pub messages: Vec<Message>,
    /// Whether anything had to be changed.
    pub was_mended: bool,
    /// Functions that were put back with the starter's signature. After that they can only go.
    pub(super) rewritten: Vec<&'a Function>,
    /// Names that were taken out. Errors about those are our doing.
    pub(super) removed: Vec<String>,
}

impl<'a> Salvage<'a> {
    /// `given` are the files that are not submitted.
    pub fn new(
        interface: &'a Interface,
        offered: Vec<String>,
        given: &Sources,
        submitted: Sources,
    ) -> Self {
        let code = given
            .iter()
            .chain(submitted.iter().filter(|(path, _)| given.get(path).is_none()))
            .collect();
        let (stubs, replaced_types, replaced_files, messages, rewritten, removed) =
            Default::default();
        Self {
            interface,
            offered,
            original: submitted,
            code,
            stubs,
            replaced_types,
            replaced_files,
            messages,
            was_mended: false,
            rewritten,
            removed,
        }
    }

    /// Puts the starter's file in place of each that is missing. Where students may arrange their
    /// modules as they like, a file may be missing because it is not needed.
    pub fn fill_in_missing_files(&mut self, are_all_required: bool) {
        for (path, _) in self.interface.starter.iter() {
            let twin = match path.strip_suffix("/mod.rs") {
                Some(folder) => format!("{folder}.rs"),
                None => format!("{}/mod.rs", path.trim_end_matches(".rs")),
            };
            if self.code.get(path).is_some() || self.code.get(&twin).is_some() {
                continue;
            }
            let before = (self.replaced_types.len(), self.replaced_files.len());
            self.use_starter(path);
            if are_all_required {
                let text = format!("error: {} was not handed in", short_name(path));
                self.messages.push(Message::new(Some(path), None, &text));
                self.was_mended = true;
            } else {
                self.replaced_types.truncate(before.0);
                self.replaced_files.truncate(before.1);
            }
        }
    }

    /// Replaces a file by the starter's with stubs for bodies, or by nothing if that has none.
    pub(super) fn use_starter(&mut self, path: &str) {
        let text = self.interface.starter.get(path).unwrap_or_default();
        let outline = Outline::of(text);
        let mut edits = Vec::new();
        for placed in outline.all().iter().filter(|_| path.ends_with(".rs")) {
            if placed.item.is_a_type() {
                self.replaced_types.push(placed.item.name.clone());
            } else if self.interface.function(placed.owner(), &placed.item.name).is_some() {
                edits.extend(self.stub_body(text, placed));
            }
        }
        self.code.set(path, edit_in_place(text, edits));
        self.replaced_files.push(path.to_string());
    }

    /// The edit that makes a stub of a function.
    pub(super) fn stub_body(
        &mut self,
        text: &str,
        function: &Placed,
    ) -> Option<(Range<usize>, String)> {
        let body =
            function.item.body.clone().filter(|_| function.item.kind == ItemKind::Function)?;
        self.note_stub(function.path());
        Some((body, stub::body(&function.item.opening(text), &function.path())))
    }

    pub(super) fn note_stub(&mut self, path: String) {
        if !self.stubs.contains(&path) {
            self.stubs.push(path);
        }
    }

    /// Puts a function back with the starter's signature, as a stub.
    pub(super) fn rewrite(&mut self, function: &'a Function) {
        self.rewritten.push(function);
        self.note_stub(function.path());
        self.define(
            function,
            &function.signature,
            &stub::body(&function.signature, &function.path()),
        );
    }

    /// Puts this definition in place of all of the student's, or adds it if there is none.
    pub fn define(&mut self, function: &Function, signature: &str, body: &str) {
        let definition = format!("{signature} {body}");
        let path = self.file_of(function).unwrap_or(&function.file).to_string();
        let text = self.code.get(&path).unwrap_or_default();
        let outline = Outline::of(text);
        let all = outline.all();
        let own = all.iter().filter(|placed| is_defined_by(function, text, placed, self.interface));
        let mut edits: Vec<_> =
            own.map(|placed| (placed.item.whole.clone(), String::new())).collect();
        // An `impl` of the trait that lacks this function, or else the module that it belongs in.
        let block = all.iter().find(|placed| {
            let item = placed.item;
            item.kind == ItemKind::Impl
                && item.name == function.owner
                && item.in_trait.is_some()
                && item.in_trait == function.in_trait
        });
        let module = all.iter().find(|placed| {
            placed.item.kind == ItemKind::Module
                && [placed.module_names(), vec![placed.item.name.clone()]].concat()
                    == function.modules
        });
        match (edits.first_mut(), block.or(module).and_then(|outer| outer.item.body.as_ref())) {
            (Some((_, first)), _) => *first = definition,
            (None, body) => {
                let item = match block.is_some() || function.header.is_empty() {
                    true => definition,
                    false => format!("{} {{ {definition} }}", function.header),
                };
                edits.push(match body {
                    Some(body) => (body.end - 1..body.end - 1, item),
                    None => (text.len()..text.len(), format!("\n{item}\n")),
                });
            }
        }
        self.code.set(&path, edit_in_place(text, edits));
    }

    /// The file in which the student has defined `function`, if they have.
    pub fn file_of(&self, function: &Function) -> Option<&str> {
        let has_it = |(_, text): &(&str, &str)| {
            Outline::of(text)
                .functions()
                .any(|placed| is_defined_by(function, text, &placed, self.interface))
        };
        let usual = self.code.rust().filter(|(path, _)| *path == function.file);
        usual.chain(self.code.rust()).find(has_it).map(|(path, _)| path)
    }

    /// The starter's function that this one of the student's is.
    pub fn function_at(&self, text: &str, placed: &Placed) -> Option<&'a Function> {
        self.interface
            .functions
            .iter()
            .find(|function| is_defined_by(function, text, placed, self.interface))
    }

    pub(super) fn append(&mut self, path: &str, item: &str) {
        self.code.set(path, format!("{}\n{item}\n", self.code.get(path).unwrap_or_default()));
    }
}

/// Where the starter has several functions of one path, such as `from`, the `impl` tells which.
fn is_defined_by(function: &Function, text: &str, placed: &Placed, interface: &Interface) -> bool {
    let is_the_only_one =
        || interface.functions.iter().filter(|other| other.path() == function.path()).count() == 1;
    let is_in_its_place = || {
        placed.parent.map(|parent| parent.opening(text)).unwrap_or_default() == function.header
            && placed.module_names() == function.modules
    };
    placed.item.kind == ItemKind::Function
        && placed.item.name == function.name
        && placed.owner() == function.owner
        && placed.parent.and_then(|parent| parent.in_trait.as_ref()) == function.in_trait.as_ref()
        && (is_the_only_one() || is_in_its_place())
}
