//! The calls that the assignment asks for, followed through helpers, closures and macros.

use std::collections::{HashMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

use crate::assignment::interface::File;
use crate::inspect::{Finding, Parsed, Rule, line};

const REQUIRED: [(File, &str, &str); 2] =
    [(File::Tile, "new", "generate_letter"), (File::Scrabble, "scores", "words")];

/// A function, constant or macro. `owner` is empty unless it is in an `impl` or a trait.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Name {
    owner: String,
    name: String,
}

/// A use of a name. A method could be any type's, since types are not known here.
enum Use {
    Method(String),
    Path(Name),
}

#[derive(Default)]
struct Graph {
    uses: HashMap<Name, Vec<Use>>,
    lines: HashMap<Name, usize>,
    owner: String,
    inside: Option<Name>,
}

pub fn missing(files: &[Parsed]) -> Vec<Finding> {
    let mut graph = Graph::default();
    files.iter().for_each(|parsed| graph.visit_file(&parsed.tree));
    let check = |&(file, caller, callee): &(File, &str, &str)| {
        let name = |name: &str| Name { owner: file.owner().to_string(), name: name.to_string() };
        let line = *graph.lines.get(&name(caller))?;
        // Of a file with parts that do not parse, it cannot be said what is never called.
        let is_whole = files.iter().any(|parsed| parsed.file == file && parsed.is_whole);
        let message = format!(
            "`{caller}` must call `{}::{callee}`, directly or through a helper.",
            file.owner()
        );
        (is_whole && !graph.reaches(&name(caller), &name(callee)))
            .then(|| Finding::new(Rule::MissingCall, file, line, message))
    };
    REQUIRED.iter().filter_map(check).collect()
}

impl Graph {
    /// A function that is still a `todo!` has broken no rule yet, so that counts as reaching.
    fn reaches(&self, from: &Name, wanted: &Name) -> bool {
        let is_unwritten = |used: &Use| matches!(used, Use::Path(path) if ["todo!", "unimplemented!"].contains(&path.name.as_str()));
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

    fn may_mean(&self, used: &Use, name: &Name) -> bool {
        match used {
            Use::Method(method) => !name.owner.is_empty() && *method == name.name,
            Use::Path(path) if path.name != name.name => false,
            // `module::helper`, or a bare name, is no associated function.
            Use::Path(path) if !path.owner.starts_with(char::is_uppercase) => name.owner.is_empty(),
            // A type that we do not know may be an alias, or a trait such as `Default`.
            Use::Path(path) => {
                let is_other = ["Tile", "Scrabble", "Vec", "String"].contains(&path.owner.as_str());
                !name.owner.is_empty() && (path.owner == name.owner || !is_other)
            }
        }
    }

    fn define(&mut self, owner: &str, name: String, line: usize, visit: impl FnOnce(&mut Self)) {
        let name = Name { owner: owner.to_string(), name };
        self.uses.entry(name.clone()).or_default();
        self.lines.entry(name.clone()).or_insert(line);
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
        self.record(Use::Path(Name { owner, name }));
    }

    /// A macro's arguments are only tokens. Comments are gone from them, and a string is one token.
    fn scan(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is = |index: Option<usize>, mark| matches!(index.and_then(|index| tokens.get(index)), Some(TokenTree::Punct(found)) if found.as_char() == mark);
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
                        if owner == "Self" || owner == ">" { "Any" } else { &owner },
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
        let outer = std::mem::replace(&mut self.owner, crate::inspect::owner(block));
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

    fn visit_trait_item_fn(&mut self, function: &'a syn::TraitItemFn) {
        self.define("Trait", function.sig.ident.to_string(), 0, |graph| {
            visit::visit_trait_item_fn(graph, function)
        });
    }

    fn visit_item_fn(&mut self, function: &'a syn::ItemFn) {
        self.define("", function.sig.ident.to_string(), 0, |graph| {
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
        self.record_path("", format!("{}!", crate::inspect::last_name(&used.path)));
        self.scan(used.tokens.clone());
    }

    fn visit_expr_method_call(&mut self, call: &'a syn::ExprMethodCall) {
        let name = call.method.to_string();
        // These reach a student's trait implementation under another name.
        let behind = [
            ("into", "from"),
            ("try_into", "try_from"),
            ("collect", "from_iter"),
            ("to_string", "fmt"),
        ];
        let behind = behind.iter().filter(|(called, _)| *called == name);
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
        self.record_path(if path.qself.is_some() { "Any" } else { &owner }, name);
    }
}
