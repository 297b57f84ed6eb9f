//! The modules of some crates, and what a path in one of them names. It goes by the text alone, so
//! it sees every `cfg` at once, and nothing that a macro makes but the names in its call.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::sources::{Sources, folder_of, join};
use crate::source::{self, Import, Item, ItemKind, Outline};

pub struct Module<'a> {
    pub parent: Option<usize>,
    /// The top module of its crate.
    pub root: usize,
    pub file: &'a str,
    /// The item in its parent's file that declares it or holds it.
    pub declaration: Option<Item>,
    pub is_for_tests: bool,
    names: BTreeMap<String, Vec<Named>>,
    /// Those inside its functions too.
    imports: Vec<Import>,
    /// The modules from which it imports everything.
    globs: BTreeSet<usize>,
}

/// An item other than a module. An `impl` or a trait is one item, with its members.
pub struct Definition<'a> {
    pub module: usize,
    /// The whole of its file.
    pub text: &'a str,
    pub item: Item,
    pub is_for_tests: bool,
}

/// A place in the list of modules, or in that of definitions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Module(usize),
    Definition(usize),
}

pub struct Modules<'a> {
    code: &'a Sources,
    holds_only_tests: &'a dyn Fn(&str) -> bool,
    pub modules: Vec<Module<'a>>,
    pub definitions: Vec<Definition<'a>>,
    /// The top modules of libraries, by the names that other crates know them by.
    libraries: BTreeMap<String, usize>,
}

/// The searches that are under way. Imports may go round in a circle.
type Trail = BTreeSet<(usize, String)>;

impl<'a> Modules<'a> {
    /// `holds_only_tests` is asked of a file's path.
    pub fn new(code: &'a Sources, holds_only_tests: &'a dyn Fn(&str) -> bool) -> Self {
        let (modules, definitions, libraries) = Default::default();
        Self { code, holds_only_tests, modules, definitions, libraries }
    }

    /// Reads the crate that starts in `file`, and returns its top module. A library has `names`.
    pub fn add_crate(&mut self, file: &str, names: &[String]) -> Option<usize> {
        let root = self.add_file(None, file, folder_of(file), false)?;
        self.libraries.extend(names.iter().map(|name| (name.replace('-', "_"), root)));
        self.link_globs();
        Some(root)
    }

    /// `folder` holds the files of the modules that this one declares.
    fn add_file(
        &mut self,
        parent: Option<usize>,
        file: &str,
        folder: &str,
        is_for_tests: bool,
    ) -> Option<usize> {
        let (file, text) = self.code.iter().find(|(path, _)| *path == file)?;
        if self.ancestors(parent).any(|outer| self.modules[outer].file == file) {
            return None;
        }
        let module = self.add_module(parent, file, is_for_tests || (self.holds_only_tests)(file));
        self.add_items(module, text, Outline::of(text).items, [folder, folder_of(file)]);
        Some(module)
    }

    fn add_module(&mut self, parent: Option<usize>, file: &'a str, is_for_tests: bool) -> usize {
        let root = parent.map_or(self.modules.len(), |parent| self.modules[parent].root);
        let (declaration, names, imports, globs) = Default::default();
        self.modules.push(Module {
            parent,
            root,
            file,
            declaration,
            is_for_tests,
            names,
            imports,
            globs,
        });
        self.modules.len() - 1
    }

    /// `folders` are where `mod name;` looks, and where `#[path]` does.
    fn add_items(&mut self, module: usize, text: &'a str, items: Vec<Item>, folders: [&str; 2]) {
        for item in items {
            let is_for_tests =
                self.modules[module].is_for_tests || source::is_for_tests(text, &item);
            let whole = &text[item.whole.clone()];
            if item.kind == ItemKind::Module && item.body.is_some() {
                let file = self.modules[module].file;
                let inner = self.add_module(Some(module), file, is_for_tests);
                self.modules[inner].declaration = Some(item.clone());
                self.name(module, &item.name, Named::Module(inner));
                let folder = join(folders[0], &item.name);
                self.add_items(inner, text, item.members, [&folder, &folder]);
                continue;
            }
            // A macro such as `cfg_if!` may declare modules too.
            let tokens = source::code(whole);
            for run in tokens.windows(3).filter(|run| run[0].text == "mod" && run[2].text == ";") {
                // Some courses compile their exercises only with tests, so the file decides.
                let is_for_tests = self.modules[module].is_for_tests;
                for inner in self.add_declared(module, run[1].text, whole, folders, is_for_tests) {
                    let is_alone = item.kind == ItemKind::Module;
                    self.modules[inner].declaration = is_alone.then(|| item.clone());
                }
            }
            if item.kind == ItemKind::Module {
                continue;
            }
            let uses = source::written_uses(whole).into_iter();
            let imports = uses.flat_map(|range| source::imports(&whole[range]));
            self.modules[module].imports.extend(imports);
            if let ["extern", "crate", name, "as", alias] =
                source::words(&text[item.head..item.whole.end]).collect::<Vec<_>>()[..]
            {
                let leaf = format!("{name} as {alias}");
                self.modules[module].imports.push(Import { from: Vec::new(), leaf });
            }
            for name in defined_names(text, &item) {
                self.name(module, &name, Named::Definition(self.definitions.len()));
            }
            self.definitions.push(Definition { module, text, item, is_for_tests });
        }
    }

    fn add_declared(
        &mut self,
        parent: usize,
        name: &str,
        declaration: &str,
        [usual, for_paths]: [&str; 2],
        is_for_tests: bool,
    ) -> Vec<usize> {
        let own = join(usual, name.trim_start_matches("r#"));
        let mut files = vec![(format!("{own}.rs"), own.clone()), (format!("{own}/mod.rs"), own)];
        let tokens = source::code(declaration);
        let named = tokens.windows(3).filter(|run| run[0].text == "path" && run[1].text == "=");
        let named = named.map(|run| join(for_paths, run[2].text.trim_matches('"')));
        let named: Vec<_> = named.map(|file| (file.clone(), folder_of(&file).into())).collect();
        if !named.is_empty() && !declaration.contains("cfg_") {
            files.clear();
        }
        let add = |(file, folder): (String, String)| {
            let inner = self.add_file(Some(parent), &file, &folder, is_for_tests)?;
            self.name(parent, name, Named::Module(inner));
            Some(inner)
        };
        files.into_iter().chain(named).filter_map(add).collect()
    }

    fn name(&mut self, module: usize, name: &str, named: Named) {
        self.modules[module].names.entry(name.to_string()).or_default().push(named);
    }

    pub fn file_of(&self, definition: usize) -> &'a str {
        self.modules[self.definitions[definition].module].file
    }

    /// The places of the definitions that are wanted.
    pub fn select(&self, is_wanted: impl Fn(&Definition, &Module) -> bool) -> BTreeSet<usize> {
        let all = self.definitions.iter().enumerate();
        all.filter(|(_, own)| is_wanted(own, &self.modules[own.module]))
            .map(|(index, _)| index)
            .collect()
    }

    /// A module, and then those that it lies in.
    pub fn ancestors(&self, module: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(module, |&inner| self.modules[inner].parent)
    }

    /// What `path` names in `module`. A path that goes on past a type names that type.
    pub fn resolve(&self, module: usize, path: &[&str]) -> Vec<Named> {
        self.follow(module, path, &mut Trail::new())
    }

    fn follow(&self, module: usize, path: &[&str], trail: &mut Trail) -> Vec<Named> {
        let Some((&first, rest)) = path.split_first() else { return Vec::new() };
        let mut found = self.look_up(module, first, trail);
        if found.is_empty() {
            found.extend(self.libraries.get(first).map(|&root| Named::Module(root)));
        }
        // In the edition of 2015, an import starts at the top of the crate.
        if found.is_empty() && !rest.is_empty() {
            let top = self.modules[self.modules[module].root].names.get(first);
            found.extend(top.into_iter().flatten().filter(|one| matches!(one, Named::Module(_))));
        }
        for name in rest {
            let step = |named| match named {
                Named::Module(inner) => self.look_up(inner, name, trail),
                definition => vec![definition],
            };
            found = found.into_iter().flat_map(step).collect();
        }
        found
    }

    fn look_up(&self, module: usize, name: &str, trail: &mut Trail) -> Vec<Named> {
        let own = &self.modules[module];
        match name {
            "crate" => return vec![Named::Module(own.root)],
            "self" => return vec![Named::Module(module)],
            "super" => return own.parent.map(Named::Module).into_iter().collect(),
            _ if !trail.insert((module, name.to_string())) => return Vec::new(),
            _ => {}
        }
        // This module, and then those that a `*` leads to. A function may share a module's name.
        let (mut found, mut searched, mut done) = (Vec::new(), vec![module], 0);
        while let Some(&next) = searched.get(done) {
            done += 1;
            let next_one = &self.modules[next];
            let mut here = next_one.names.get(name).cloned().unwrap_or_default();
            for import in next_one.imports.iter().filter(|import| import.name() == name) {
                here.extend(self.follow(next, &path_of(import), trail));
            }
            if here.iter().all(|named| named.module().is_some()) {
                let further = next_one.globs.iter().filter(|inner| !searched.contains(inner));
                searched.extend(further.copied().collect::<Vec<_>>());
            }
            let has_a_module = found.iter().any(|named: &Named| named.module().is_some());
            found
                .extend(here.into_iter().filter(|named| !has_a_module || named.module().is_none()));
        }
        trail.remove(&(module, name.to_string()));
        found.sort();
        found.dedup();
        found
    }

    /// Works out where each `*` leads. One may start from a name that another brings in.
    fn link_globs(&mut self) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for module in 0..self.modules.len() {
                let globs = self.modules[module].imports.iter().filter(|import| import.leaf == "*");
                let found = globs.flat_map(|import| self.resolve(module, &path_of(import)));
                for inner in found.filter_map(Named::module).collect::<Vec<_>>() {
                    has_grown |= self.modules[module].globs.insert(inner);
                }
            }
        }
    }

    /// Whether a module surely has nothing of this name: no macro or import could have made it.
    pub fn lacks(&self, module: usize, name: &str) -> bool {
        let may_make_names = |definition: &Definition| {
            let head = &definition.text[definition.item.head..];
            let is_a_call = definition.item.kind == ItemKind::Other && !head.starts_with('#');
            let is_exported =
                definition.item.kind == ItemKind::Macro && definition.item.name == name;
            is_exported || (definition.module == module && is_a_call)
        };
        let imports = &self.modules[module].imports;
        self.resolve(module, &["self", name]).is_empty()
            && !imports.iter().any(|import| import.leaf == "*" || import.name() == name)
            && !self.definitions.iter().any(may_make_names)
    }

    /// Whether `module` imports the trait of this name with `as _`.
    pub fn imports_unnamed(&self, module: usize, name: &str) -> bool {
        let leaf = format!("{name} as _");
        self.modules[module].imports.iter().any(|import| import.leaf == leaf)
    }
}

impl<'a> Definition<'a> {
    pub fn whole(&self) -> &'a str {
        &self.text[self.item.whole.clone()]
    }

    /// Whether it is a test, or the call of a macro that may write some.
    pub fn is_a_test(&self) -> bool {
        let head = &self.text[self.item.head..];
        let is_a_call = self.item.kind == ItemKind::Other
            && !["#", "extern", "lazy_static", "thread_local"]
                .iter()
                .any(|start| head.starts_with(start));
        let is_marked = || self.item.kind == ItemKind::Function && source::has_a_test(self.whole());
        self.is_for_tests && (is_a_call || is_marked())
    }
}

impl Named {
    pub fn module(self) -> Option<usize> {
        if let Self::Module(module) = self { Some(module) } else { None }
    }

    pub fn definition(self) -> Option<usize> {
        if let Self::Definition(definition) = self { Some(definition) } else { None }
    }
}

/// What is imported, or for a `*`, the module that it is imported from.
pub fn path_of(import: &Import) -> Vec<&str> {
    let leaf = import.leaf.split(' ').next().filter(|leaf| !["*", "self"].contains(leaf));
    import.from.iter().map(String::as_str).chain(leaf).collect()
}

fn defined_names(text: &str, item: &Item) -> Vec<String> {
    const DEFINING: [&str; 8] = ["fn", "struct", "enum", "const", "static", "ref", "type", "trait"];
    match item.kind {
        ItemKind::Impl | ItemKind::Use | ItemKind::Module => Vec::new(),
        ItemKind::Other if text[item.head..].starts_with('#') => Vec::new(),
        ItemKind::Other if text[item.head..].starts_with("extern crate") => Vec::new(),
        // The call of a macro defines what it seems to, or else any name that it is given.
        ItemKind::Other => {
            let words: Vec<&str> = source::words(&text[item.head..item.whole.end]).collect();
            let defined = words.windows(2).filter(|pair| DEFINING.contains(&pair[0]));
            let defined: Vec<&str> = defined.map(|pair| pair[1]).collect();
            let names = if defined.is_empty() { words.get(1..) } else { Some(&defined[..]) };
            names.into_iter().flatten().map(|name| name.to_string()).collect()
        }
        _ => vec![item.name.clone()],
    }
}
