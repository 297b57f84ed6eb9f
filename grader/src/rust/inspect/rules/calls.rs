//! The calls that the assignment asks for, followed through helpers, closures and macros.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

use crate::evidence::{Finding, Rule};
use crate::rust::inspect::parsed::{Parsed, last_name, line, owner};
use crate::source::path_of;

/// Stands for an owner that could be any type.
const ANY_TYPE: &str = "Any";

/// Methods that reach a student's trait implementation under another name.
const CALLED_THROUGH: [(&str, &str); 5] = [
    ("into", "from"),
    ("try_into", "try_from"),
    ("collect", "from_iter"),
    ("to_string", "fmt"),
    ("parse", "from_str"),
];

/// Methods that an operator, a loop or a macro calls without naming them.
#[rustfmt::skip]
const CALLED_UNSEEN: [&str; 19] = [
    "eq", "cmp", "partial_cmp", "hash", "fmt", "drop", "deref", "next", "index", "index_mut",
    "add", "sub", "mul", "div", "rem", "neg", "not", "add_assign", "sub_assign",
];

/// A function, constant or macro. `owner` is empty unless it is in an `impl` or a trait.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Callable {
    owner: String,
    name: String,
}

/// A use of a name. A method could be any type's, since types are not known here.
enum Use {
    Method(String),
    Path(Callable),
}

/// Which names each function, constant and macro uses.
#[derive(Default)]
struct Graph {
    uses: HashMap<Callable, Vec<Use>>,
    /// The place of each one's file among those that were walked, and its line.
    places: HashMap<Callable, (usize, usize)>,
    /// The structs and enums. Any other owner may be an alias or a trait.
    types: HashSet<String>,
    traits: HashSet<String>,
    /// The functions that implement a trait.
    trait_methods: HashSet<Callable>,
    /// Where the walk is now: the file, the `impl` and the definition.
    file: usize,
    owner: String,
    inside: Option<Callable>,
}

/// `required` gives, for each function, those that it must call.
pub fn missing(
    required: &BTreeMap<String, Vec<String>>,
    starter: &[Parsed],
    files: &[Parsed],
) -> Vec<Finding> {
    let is_among = |files: &[Parsed], path: &str| files.iter().any(|file| file.path == path);
    let not_handed_in = starter.iter().filter(|given| !is_among(files, &given.path));
    let mut graph = Graph { types: ["Vec", "String"].map(String::from).into(), ..Graph::default() };
    for (file, parsed) in files.iter().chain(not_handed_in).enumerate() {
        graph.file = file;
        graph.visit_file(&parsed.tree);
    }
    // Of code with parts that do not parse, it cannot be said what is never called.
    let added_are_whole = files.iter().all(|file| file.is_whole || is_among(starter, &file.path));

    let check = |caller: Callable, callee: Callable| {
        let &(file, line) = graph.places.get(&caller)?;
        let parsed = files.get(file).filter(|parsed| parsed.is_whole && added_are_whole)?;
        let message = format!(
            "`{}` must call `{}`, directly or through a helper.",
            caller.name,
            path_of(&callee.owner, &callee.name)
        );
        (!graph.may_reach(&caller, &callee))
            .then(|| Finding::new(Rule::MissingCall, &parsed.path, line, message))
    };
    let pairs = required.iter().flat_map(|(caller, all)| all.iter().map(move |one| (caller, one)));
    pairs.filter_map(|(caller, callee)| check(Callable::of(caller), Callable::of(callee))).collect()
}

impl Callable {
    /// From `Game::roll` or `roll`. A module before the name is no owner.
    fn of(path: &str) -> Self {
        let (owner, name) = path.rsplit_once("::").unwrap_or(("", path));
        let owner = if owner.starts_with(char::is_uppercase) { owner } else { "" };
        Self { owner: owner.to_string(), name: name.to_string() }
    }
}

impl Graph {
    /// A function that is still a `todo!` has broken no rule yet, so that counts as reaching.
    fn may_reach(&self, from: &Callable, wanted: &Callable) -> bool {
        if self.trait_methods.contains(wanted) && CALLED_UNSEEN.contains(&wanted.name.as_str()) {
            return true;
        }
        let is_unwritten = |used: &Use| match used {
            Use::Path(path) => ["todo!", "unimplemented!"].contains(&path.name.as_str()),
            Use::Method(_) => false,
        };
        let (mut pending, mut seen) = (vec![from], HashSet::from([from]));
        while let Some(current) = pending.pop() {
            for used in &self.uses[current] {
                if self.may_mean(used, wanted) || (current == from && is_unwritten(used)) {
                    return true;
                }
                pending.extend(
                    self.uses.keys().filter(|name| self.may_mean(used, name) && seen.insert(*name)),
                );
            }
        }
        false
    }

    fn may_mean(&self, used: &Use, name: &Callable) -> bool {
        match used {
            Use::Method(method) => !name.owner.is_empty() && *method == name.name,
            Use::Path(path) if path.name != name.name => false,
            // `module::helper`, or a bare name, is no associated function.
            Use::Path(path) if !path.owner.starts_with(char::is_uppercase) => name.owner.is_empty(),
            // A type that we do not know may be an alias, or a trait such as `Default`.
            Use::Path(path) => {
                let is_other =
                    self.types.contains(&path.owner) && !self.traits.contains(&name.owner);
                !name.owner.is_empty() && (path.owner == name.owner || !is_other)
            }
        }
    }

    /// Adds a definition, and records what `visit` meets as its uses.
    fn define(&mut self, owner: &str, name: String, line: usize, visit: impl FnOnce(&mut Self)) {
        let name = Callable { owner: owner.to_string(), name };
        self.uses.entry(name.clone()).or_default();
        self.places.entry(name.clone()).or_insert((self.file, line));
        let outer = self.inside.replace(name);
        visit(self);
        self.inside = outer;
    }

    fn record(&mut self, used: Use) {
        if let Some(inside) = &self.inside {
            self.uses.entry(inside.clone()).or_default().push(used);
        }
    }

    fn record_path(&mut self, owner: &str, name: String) {
        let owner = if owner == "Self" { self.owner.clone() } else { owner.to_string() };
        self.record(Use::Path(Callable { owner, name }));
    }

    /// A macro's arguments are only tokens. Comments are gone from them, and a string is one token.
    fn scan(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is = |index: Option<usize>, mark| match index.and_then(|index| tokens.get(index)) {
            Some(TokenTree::Punct(found)) => found.as_char() == mark,
            _ => false,
        };
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(name) if is(index.checked_sub(1), '.') => {
                    self.record(Use::Method(name.to_string()))
                }
                TokenTree::Ident(name)
                    if is(index.checked_sub(1), ':') && is(index.checked_sub(2), ':') =>
                {
                    let owner = index
                        .checked_sub(3)
                        .map(|owner| tokens[owner].to_string())
                        .unwrap_or_default();
                    self.record_path(
                        if owner == "Self" || owner == ">" { ANY_TYPE } else { &owner },
                        name.to_string(),
                    );
                }
                TokenTree::Ident(name) if is(Some(index + 1), '!') => {
                    self.record_path("", format!("{name}!"))
                }
                TokenTree::Ident(name) => self.record_path("", name.to_string()),
                _ => {}
            }
        }
    }
}

impl<'a> Visit<'a> for Graph {
    fn visit_item_impl(&mut self, block: &'a syn::ItemImpl) {
        let outer = std::mem::replace(&mut self.owner, owner(block));
        for member in block.items.iter().filter(|_| block.trait_.is_some()) {
            if let syn::ImplItem::Fn(function) = member {
                let name = function.sig.ident.to_string();
                self.trait_methods.insert(Callable { owner: self.owner.clone(), name });
            }
        }
        visit::visit_item_impl(self, block);
        self.owner = outer;
    }

    fn visit_impl_item_fn(&mut self, function: &'a syn::ImplItemFn) {
        let name = &function.sig.ident;
        self.define(&self.owner.clone(), name.to_string(), line(name), |graph| {
            graph.visit_block(&function.block)
        });
    }

    fn visit_impl_item_const(&mut self, constant: &'a syn::ImplItemConst) {
        self.define(&self.owner.clone(), constant.ident.to_string(), 0, |graph| {
            graph.visit_expr(&constant.expr)
        });
    }

    fn visit_item_struct(&mut self, item: &'a syn::ItemStruct) {
        self.types.insert(item.ident.to_string());
    }

    fn visit_item_enum(&mut self, item: &'a syn::ItemEnum) {
        self.types.insert(item.ident.to_string());
    }

    fn visit_item_trait(&mut self, item: &'a syn::ItemTrait) {
        self.traits.insert(item.ident.to_string());
        let outer = std::mem::replace(&mut self.owner, item.ident.to_string());
        visit::visit_item_trait(self, item);
        self.owner = outer;
    }

    fn visit_use_rename(&mut self, import: &'a syn::UseRename) {
        self.define("", import.rename.to_string(), 0, |graph| {
            graph.record_path("", import.ident.to_string())
        });
    }

    fn visit_trait_item_fn(&mut self, function: &'a syn::TraitItemFn) {
        if function.default.is_none() {
            return;
        }
        let name = &function.sig.ident;
        self.define(&self.owner.clone(), name.to_string(), line(name), |graph| {
            visit::visit_trait_item_fn(graph, function)
        });
    }

    fn visit_item_fn(&mut self, function: &'a syn::ItemFn) {
        self.define("", function.sig.ident.to_string(), line(&function.sig.ident), |graph| {
            graph.visit_block(&function.block)
        });
    }

    fn visit_item_const(&mut self, constant: &'a syn::ItemConst) {
        self.define("", constant.ident.to_string(), 0, |graph| graph.visit_expr(&constant.expr));
    }

    fn visit_item_static(&mut self, value: &'a syn::ItemStatic) {
        self.define("", value.ident.to_string(), 0, |graph| graph.visit_expr(&value.expr));
    }

    fn visit_item_macro(&mut self, item: &'a syn::ItemMacro) {
        match &item.ident {
            Some(name) => {
                self.define("", format!("{name}!"), 0, |graph| graph.scan(item.mac.tokens.clone()))
            }
            None => self.visit_macro(&item.mac),
        }
    }

    fn visit_macro(&mut self, used: &'a syn::Macro) {
        self.record_path("", format!("{}!", last_name(&used.path)));
        self.scan(used.tokens.clone());
    }

    fn visit_expr_method_call(&mut self, call: &'a syn::ExprMethodCall) {
        let name = call.method.to_string();
        let behind = CALLED_THROUGH.iter().filter(|(called, _)| *called == name);
        behind.for_each(|(_, implemented)| self.record(Use::Method(implemented.to_string())));
        self.record(Use::Method(name));
        visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_for_loop(&mut self, walk: &'a syn::ExprForLoop) {
        self.record(Use::Method("into_iter".to_string()));
        visit::visit_expr_for_loop(self, walk);
    }

    fn visit_expr_path(&mut self, path: &'a syn::ExprPath) {
        let mut names = path.path.segments.iter().rev().map(|segment| segment.ident.to_string());
        let (name, owner) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
        self.record_path(if path.qself.is_some() { ANY_TYPE } else { &owner }, name);
    }
}
