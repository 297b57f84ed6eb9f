//! A submission's public items, each compared with the starter's item of the same name.

use syn::spanned::Spanned;
use syn::{Item, UseTree, Visibility};

use super::members::{self, Reporter, is_public};
use super::types::Aliases;
use crate::evidence::{Finding, Rule};
use crate::rust::inspect::parsed::{Parsed, impls, last_name, line, owner};

/// An item, with where it stands.
struct Declared<'a> {
    file: &'a Parsed,
    /// The inline modules around it, outermost first.
    modules: Vec<String>,
    /// Whether all of those are public.
    is_in_sight: bool,
    item: &'a Item,
}

/// The starter and a submission, side by side.
struct Check<'a> {
    starter: &'a [Parsed],
    files: &'a [Parsed],
    given: Vec<Declared<'a>>,
    own: Vec<Declared<'a>>,
}

/// What `parsed`, which is one of the submission's `files`, changes in the starter's interface.
pub fn changes(starter: &[Parsed], files: &[Parsed], parsed: &Parsed) -> Vec<Finding> {
    let check = Check { starter, files, given: declared(starter), own: declared(files) };
    let mut report = Reporter { path: &parsed.path, findings: Vec::new() };
    let aliases = check.own_aliases(parsed);
    for own in check.own.iter().filter(|own| own.file.path == parsed.path) {
        match check.counterpart(own) {
            Some(given) => check.compare(own, &aliases, given, &mut report),
            None if check.adds_to_the_interface(own) => check.report_extra(own, &mut report),
            None => {}
        }
    }
    for block in impls(&parsed.tree) {
        check.impl_block(block, &aliases, &mut report);
    }
    report.findings
}

impl<'a> Check<'a> {
    /// A file's own definitions hide those of other files.
    fn own_aliases(&self, file: &'a Parsed) -> Aliases<'a> {
        let is_handed_in = |given: &Parsed| self.files.iter().any(|own| own.path == given.path);
        let others = self.starter.iter().filter(|given| !is_handed_in(given)).chain(self.files);
        Aliases::of(others.chain([file]))
    }

    fn given_aliases(&self, file: &'a Parsed) -> Aliases<'a> {
        Aliases::of(self.starter.iter().chain([file]))
    }

    fn is_added(&self, file: &Parsed) -> bool {
        self.starter.iter().all(|given| given.path != file.path)
    }

    /// The public item of the starter that `own` stands for. It is in the same place, or else
    /// the student has moved it into a module of their own.
    fn counterpart(&self, own: &Declared) -> Option<&Declared<'a>> {
        let namesakes =
            || self.given.iter().filter(|given| given.is_public() && given.is_like(own));
        let may_be_moved = own.is_public() && (!own.is_in_sight || self.is_added(own.file));
        let moved = || namesakes().find(|given| may_be_moved && self.has_left(given));
        namesakes().find(|given| given.is_beside(own)).or_else(moved)
    }

    /// Whether the student's copy of this item's file no longer has it.
    fn has_left(&self, given: &Declared) -> bool {
        self.files.iter().any(|own| own.path == given.file.path)
            && !self.own.iter().any(|own| own.is_beside(given) && own.is_like(given))
    }

    fn compare(
        &self,
        own: &Declared,
        aliases: &Aliases,
        given: &Declared<'a>,
        report: &mut Reporter,
    ) {
        let Some((visibility, name)) = name_of(own.item) else { return };
        // Under `#[cfg]`, one name can have several definitions. Then none is compared.
        let is_a_twin = |other: &&Declared| other.is_beside(given) && other.is_like(given);
        if self.given.iter().filter(is_a_twin).count() > 1 {
            return;
        }
        if !is_public(visibility) && !matches!(own.item, Item::Fn(_)) {
            report.add(Rule::ChangedSignature, line(name), format!("`{name}` must stay `pub`."));
        }
        let given_aliases = self.given_aliases(given.file);
        let scopes = [aliases.scope(), given_aliases.scope()];
        members::compare(own.item, given.item, scopes, report);
        members::derives(own.item, given.item, name, &self.traits_written_for(name), report);
    }

    /// The traits that the student implements by hand for a type.
    fn traits_written_for(&self, name: &syn::Ident) -> Vec<String> {
        let blocks = self.files.iter().flat_map(|file| impls(&file.tree));
        let blocks = blocks.filter(|block| *name == owner(block));
        blocks.filter_map(|block| Some(last_name(&block.trait_.as_ref()?.0))).collect()
    }

    /// What is in a module of the student's own is private, or else that module is reported.
    fn adds_to_the_interface(&self, own: &Declared) -> bool {
        let is_in_a_given_module = own.modules.last().is_none_or(|module| {
            let is_it = |item: &Item| matches!(item, Item::Mod(given) if given.ident == module);
            self.given.iter().any(|given| is_it(given.item))
        });
        // What a macro in the starter makes public is not known here.
        let calls_a_macro = |given: &Declared| {
            given.is_beside(own) && matches!(given.item, Item::Macro(call) if call.ident.is_none())
        };
        own.is_in_sight
            && is_in_a_given_module
            && !self.is_added(own.file)
            && !self.given.iter().any(calls_a_macro)
    }

    fn report_extra(&self, own: &Declared, report: &mut Reporter) {
        match own.item {
            // Where a brace is missing, methods can look like free functions.
            Item::Fn(_) if !own.file.is_whole => {}
            Item::Use(import) if is_public(&import.vis) && self.exports_more(own, &import.tree) => {
                let message = "This `use` is public, which adds to the interface: remove `pub`.";
                report.add(Rule::ExtraPublicItem, import.use_token.span.start().line, message);
            }
            Item::Macro(item) if exported_macro(own.item).is_some() => {
                let is_given =
                    |given: &Declared| exported_macro(given.item) == exported_macro(own.item);
                if !self.given.iter().any(is_given) {
                    let message = "This macro is public, which adds to the interface: \
                                   remove `#[macro_export]`.";
                    report.add(Rule::ExtraPublicItem, item.span().start().line, message);
                }
            }
            item => {
                if let Some((visibility, name)) = name_of(item)
                    && !self.public_names_beside(own).contains(&name.to_string())
                {
                    report.extra(visibility, name);
                }
            }
        }
    }

    /// The names that the starter makes public in the same module, with `*` for a glob.
    fn public_names_beside(&self, own: &Declared) -> Vec<String> {
        let names = |given: &Declared| match (given.item, name_of(given.item)) {
            (Item::Use(import), _) if is_public(&import.vis) => imported(&import.tree, ""),
            (_, Some((visibility, name))) if is_public(visibility) => vec![name.to_string()],
            _ => Vec::new(),
        };
        self.given.iter().filter(|given| given.is_beside(own)).flat_map(names).collect()
    }

    /// Whether a `pub use` does more than the starter's do, or than bring back what was moved.
    fn exports_more(&self, own: &Declared, tree: &UseTree) -> bool {
        let given = self.public_names_beside(own);
        let has_moved =
            |given: &Declared| given.is_beside(own) && given.is_public() && self.has_left(given);
        let is_a_reexport = |given: &Declared| {
            given.is_beside(own)
                && matches!(given.item, Item::Use(import) if is_public(&import.vis))
        };
        let is_new = |name: &String| match name.as_str() {
            "*" => !self.given.iter().any(|given| has_moved(given) || is_a_reexport(given)),
            _ => !given.contains(name) && !given.iter().any(|name| name == "*"),
        };
        imported(tree, "").iter().any(is_new)
    }

    /// Checks the methods and constants in one `impl`, if it is for a public type of the starter.
    fn impl_block(&self, block: &syn::ItemImpl, aliases: &Aliases, report: &mut Reporter) {
        let scope = aliases.scope().in_impl(block);
        let owner = scope.owner();
        let is_the_owner = |given: &Declared| {
            matches!(given.item, Item::Struct(_) | Item::Enum(_) | Item::Union(_))
                && given.is_public()
                && name_of(given.item).zip(owner.name()).is_some_and(|((_, a), b)| a == b)
        };
        if !self.given.iter().any(is_the_owner) {
            return;
        }
        let aliases: Vec<Aliases> =
            self.starter.iter().map(|file| self.given_aliases(file)).collect();
        let mut given = Vec::new();
        for (file, aliases) in self.starter.iter().zip(&aliases) {
            let blocks = impls(&file.tree).into_iter();
            given.extend(blocks.map(|block| (block, aliases.scope().in_impl(block))));
        }
        members::impl_members((block, &scope), &given, report);
    }
}

impl Declared<'_> {
    fn is_public(&self) -> bool {
        name_of(self.item).is_some_and(|(visibility, _)| is_public(visibility))
    }

    /// Whether the two are in the same module.
    fn is_beside(&self, other: &Declared) -> bool {
        self.file.path == other.file.path && self.modules == other.modules
    }

    /// Whether the two have the same name, and are the same kind of item.
    fn is_like(&self, other: &Declared) -> bool {
        std::mem::discriminant(self.item) == std::mem::discriminant(other.item)
            && name_of(self.item).zip(name_of(other.item)).is_some_and(|(a, b)| a.1 == b.1)
    }
}

/// Every item of these files, in inline modules too.
fn declared(files: &[Parsed]) -> Vec<Declared<'_>> {
    fn add<'a>(declared: Declared<'a>, all: &mut Vec<Declared<'a>>) {
        let Declared { file, is_in_sight, item, .. } = declared;
        let mut modules = declared.modules.clone();
        all.push(declared);
        if let Item::Mod(module) = item {
            modules.push(module.ident.to_string());
            let is_in_sight = is_in_sight && is_public(&module.vis);
            for item in module.content.iter().flat_map(|(_, items)| items) {
                add(Declared { file, modules: modules.clone(), is_in_sight, item }, all);
            }
        }
    }
    let mut all = Vec::new();
    for file in files {
        for item in &file.tree.items {
            add(Declared { file, modules: Vec::new(), is_in_sight: true, item }, &mut all);
        }
    }
    all
}

fn name_of(item: &Item) -> Option<(&Visibility, &syn::Ident)> {
    Some(match item {
        Item::Fn(item) => (&item.vis, &item.sig.ident),
        Item::Struct(item) => (&item.vis, &item.ident),
        Item::Enum(item) => (&item.vis, &item.ident),
        Item::Union(item) => (&item.vis, &item.ident),
        Item::Trait(item) => (&item.vis, &item.ident),
        Item::Type(item) => (&item.vis, &item.ident),
        Item::Const(item) => (&item.vis, &item.ident),
        Item::Static(item) => (&item.vis, &item.ident),
        Item::Mod(item) => (&item.vis, &item.ident),
        _ => return None,
    })
}

/// The name of a macro that has `#[macro_export]`.
fn exported_macro(item: &Item) -> Option<&syn::Ident> {
    let Item::Macro(item) = item else { return None };
    let is_exported = item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export"));
    item.ident.as_ref().filter(|_| is_exported)
}

/// The names that a `use` brings in, with `*` for a glob. `parent` is what `self` means.
fn imported(tree: &UseTree, parent: &str) -> Vec<String> {
    match tree {
        UseTree::Path(path) => imported(&path.tree, &path.ident.to_string()),
        UseTree::Name(name) if name.ident == "self" => vec![parent.to_string()],
        UseTree::Name(name) => vec![name.ident.to_string()],
        UseTree::Rename(rename) => vec![rename.rename.to_string()],
        UseTree::Glob(_) => vec!["*".to_string()],
        UseTree::Group(group) => group.items.iter().flat_map(|one| imported(one, parent)).collect(),
    }
}
