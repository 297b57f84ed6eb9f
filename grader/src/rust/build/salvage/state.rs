//! A solution on its way to compiling, and the edits that the other steps are made of.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::assignment::{Function, Interface};
use crate::common::sources::{Sources, short_name};
use crate::evidence::Message;
use crate::source::{self, ItemKind, Outline, Placed, edit_in_place, stub};

#[derive(Clone)]
pub struct Salvage<'a> {
    pub(super) interface: &'a Interface,
    /// The crates that the code may use.
    pub(super) offered: Vec<String>,
    /// As it was handed in.
    pub original: Sources,
    /// Every file of the library and the programs, as it now stands.
    pub code: Sources,
    /// The labels of the functions that now only report being called.
    pub stubs: Vec<String>,
    /// Those of them that would compile, but for a rule or a lint of the assignment.
    pub refused: Vec<String>,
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
    /// The files and the names of the types that were put back. After that they too can only go.
    pub(super) restored: Vec<(String, String)>,
    /// The paths that functions of several modules have.
    pub(super) namesakes: HashSet<String>,
    /// False once the code is no longer only the student's.
    pub(super) heeds_lints: bool,
    pub(super) settled_lints: Vec<String>,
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
        Self {
            interface,
            offered,
            namesakes: namesakes(&interface.starter, &submitted),
            original: submitted,
            code,
            stubs: Vec::new(),
            refused: Vec::new(),
            replaced_types: Vec::new(),
            replaced_files: Vec::new(),
            messages: Vec::new(),
            was_mended: false,
            rewritten: Vec::new(),
            removed: Vec::new(),
            restored: Vec::new(),
            heeds_lints: true,
            settled_lints: Vec::new(),
        }
    }

    /// The same with code of our own making, which no lint is held against.
    pub fn with_code(&self, code: Sources) -> Self {
        Self { code, was_mended: false, heeds_lints: false, ..self.clone() }
    }

    /// Puts the starter's file in place of each that is missing. Where students may arrange their
    /// modules as they like, a file may be missing because it is not needed.
    pub fn fill_in_missing_files(&mut self, are_all_required: bool) {
        for (path, _) in self.interface.starter.iter() {
            if self.twin_of(path).is_some() {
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
            } else if let Some(function) = self.to_be_written(path, placed) {
                self.note_stub(function.label.clone());
                let body = stub::body(&placed.item.opening(text), &function.label);
                edits.extend(placed.item.body.clone().map(|range| (range, body)));
            }
        }
        self.code.set(path, edit_in_place(text, edits));
        self.replaced_files.push(path.to_string());
    }

    fn to_be_written(&self, path: &str, placed: &Placed) -> Option<&'a Function> {
        let full_path = placed.full_path(path);
        let is_it = |function: &&Function| function.full_path() == full_path;
        self.interface
            .functions
            .iter()
            .find(is_it)
            .filter(|_| placed.item.kind == ItemKind::Function)
    }

    /// The edit that makes a stub of a function in `text`, which is that of the file at `path`.
    pub(super) fn stub_body(
        &mut self,
        path: &str,
        text: &str,
        function: &Placed,
    ) -> Option<(Range<usize>, String)> {
        let body =
            function.item.body.clone().filter(|_| function.item.kind == ItemKind::Function)?;
        let label = self.label(path, function);
        self.note_stub(label.clone());
        Some((body, stub::body(&function.item.opening(text), &label)))
    }

    /// Whether the student wrote something of this name, which would not compile.
    pub fn has_taken_out(&self, name: &str) -> bool {
        let has_it = |(_, text)| Outline::of(text).functions().any(|own| own.item.name == name);
        self.removed.iter().any(|own| own == name) && self.original.rust().any(has_it)
    }

    pub(super) fn note_stub(&mut self, label: String) {
        if !self.stubs.contains(&label) {
            self.stubs.push(label);
        }
    }

    /// Puts a function back with the starter's signature, as a stub.
    pub(super) fn rewrite(&mut self, function: &'a Function) {
        self.rewritten.push(function);
        self.note_stub(function.label.clone());
        self.define(
            function,
            &function.signature,
            &stub::body(&function.signature, &function.label),
        );
    }

    /// Puts this definition in place of all of the student's, or adds it if there is none.
    /// Returns the path of its file.
    pub fn define(&mut self, function: &Function, signature: &str, body: &str) -> String {
        let definition = format!("{}{signature} {body}", self.attributes_of(function));
        let own = self.definition_of(function).map(|(path, _)| path.to_string());
        let of_its_type = || {
            let mut types = self.given_items(&function.owner).into_iter();
            types.find(|(given, _)| given.file == function.file)?.1.map(|(path, _)| path)
        };
        let path = own
            .or_else(of_its_type)
            .unwrap_or_else(|| self.twin_of(&function.file).unwrap_or(&function.file).to_string());
        let text = self.code.get(&path).unwrap_or_default();
        let outline = Outline::of(text);
        let all = outline.all();
        let own = all.iter().filter(|placed| self.defines(function, &path, text, placed));
        let mut edits: Vec<_> =
            own.map(|placed| (placed.item.whole.clone(), String::new())).collect();
        // An `impl` of the trait that lacks this function, or else the module that it belongs in.
        let block = all.iter().find(|placed| {
            let item = placed.item;
            item.kind == ItemKind::Impl
                && item.name == function.owner
                && item.in_trait.is_some()
                && item.in_trait == function.in_trait
                && item.members.iter().all(|member| member.name != function.name)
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
        path
    }

    /// As the starter has them. One such as `#[proc_macro]` makes a function what it is.
    fn attributes_of(&self, function: &Function) -> String {
        let text = self.interface.starter.get(&function.file).unwrap_or_default();
        let outline = Outline::of(text);
        let given = outline.functions().find(|placed| {
            placed.full_path(&function.file) == function.full_path()
                && placed.item.opening(text) == function.signature
        });
        let attributes =
            given.map_or("", |placed| &text[placed.item.whole.start..placed.item.head]);
        source::one_line(attributes) + " "
    }

    pub(super) fn append(&mut self, path: &str, item: &str) {
        self.code.set(path, format!("{}\n{item}\n", self.code.get(path).unwrap_or_default()));
    }

    /// Notes that a type of the file at `path` is no longer the student's own. False if that was known.
    pub(super) fn note_restored(&mut self, path: &str, name: &str) -> bool {
        let is_new = !self.was_restored(path, name);
        if is_new {
            self.restored.push((path.to_string(), name.to_string()));
            self.replaced_types.push(name.to_string());
        }
        is_new
    }

    pub(super) fn was_restored(&self, path: &str, name: &str) -> bool {
        self.restored.iter().any(|(file, own)| file == path && own == name)
            || self.replaced_files.iter().any(|file| file == path)
    }
}

/// The paths that functions of several modules have, in the starter or in the student's code.
fn namesakes(starter: &Sources, code: &Sources) -> HashSet<String> {
    let mut homes: HashMap<String, HashSet<String>> = HashMap::new();
    for (file, text) in starter.rust().chain(code.rust()) {
        for placed in Outline::of(text).functions() {
            homes.entry(placed.path()).or_default().insert(placed.full_path(file));
        }
    }
    homes.into_iter().filter(|(_, homes)| homes.len() > 1).map(|(path, _)| path).collect()
}
