//! A submission's functions and constants, by name.

use std::collections::{HashMap, HashSet};

use syn::Expr;
use syn::visit::{self, Visit};

use crate::assignment::Interface;
use crate::rust::inspect::owner;
use crate::rust::similarity::units::{OwnNames, function_index};
use crate::source::path_of;

/// One function of a submission.
#[derive(Clone)]
pub struct Definition<'a> {
    /// The place of its file among the submission's Rust files.
    pub file: usize,
    /// Its type, or nothing.
    pub owner: String,
    pub signature: &'a syn::Signature,
    pub block: &'a syn::Block,
}

/// All that a submission defines.
pub struct Definitions<'a> {
    /// What the student wrote for each of [`Interface::functions`]. Namesakes, such as the `from`
    /// of several `impl From`, all stand at the place of the first.
    pub(super) functions: Vec<Vec<Definition<'a>>>,
    /// The other functions. Each is here by its name alone, and as `Type::name`.
    pub(super) helpers: HashMap<String, Definition<'a>>,
    pub(super) constants: HashMap<String, &'a Expr>,
    /// The names of whatever is defined here and not in the starter.
    pub own_names: OwnNames,
    interface: &'a Interface,
    given_words: &'a HashSet<&'a str>,
    /// Where the walk is now.
    file: usize,
    owner: String,
}

impl<'a> Definitions<'a> {
    /// `given_words` holds each word of the starter's code.
    pub fn of(
        interface: &'a Interface,
        given_words: &'a HashSet<&'a str>,
        trees: &'a [(usize, syn::File)],
    ) -> Self {
        let mut definitions = Self {
            functions: vec![Vec::new(); interface.functions.len()],
            helpers: HashMap::new(),
            constants: HashMap::new(),
            own_names: OwnNames::default(),
            interface,
            given_words,
            file: 0,
            owner: String::new(),
        };
        for (file, tree) in trees {
            definitions.file = *file;
            definitions.visit_file(tree);
        }
        definitions
    }

    /// Whether this is a function of the interface that makes its own type. Calling one is much
    /// the same as writing the struct out.
    pub(super) fn is_a_constructor(&self, owner: &str, name: &str) -> bool {
        self.interface.function(owner, name).is_some_and(|function| {
            let returned = function.signature.rsplit("->").next().unwrap_or_default().trim();
            [owner, "Self"].contains(&returned) && !function.signature.contains("self")
        })
    }

    fn add(&mut self, owner: String, signature: &'a syn::Signature, block: &'a syn::Block) {
        let name = signature.ident.to_string();
        if self.interface.is_provided(&owner, &name) {
            return;
        }
        let (index, path) = (function_index(self.interface, &owner, &name), path_of(&owner, &name));
        let definition = Definition { file: self.file, owner, signature, block };
        match index {
            Some(index) => self.functions[index].push(definition),
            None => self.helpers.extend([(path, definition.clone()), (name, definition)]),
        }
        self.visit_block(block);
    }

    fn own(&self, name: &syn::Ident) -> Option<String> {
        Some(name.to_string()).filter(|name| !self.given_words.contains(name.as_str()))
    }
}

impl<'a> Visit<'a> for Definitions<'a> {
    fn visit_item_impl(&mut self, block: &'a syn::ItemImpl) {
        let outer = std::mem::replace(&mut self.owner, owner(block));
        visit::visit_item_impl(self, block);
        self.owner = outer;
    }

    fn visit_item_trait(&mut self, item: &'a syn::ItemTrait) {
        for member in &item.items {
            if let syn::TraitItem::Fn(syn::TraitItemFn { sig, default: Some(block), .. }) = member {
                self.add(item.ident.to_string(), sig, block);
            }
        }
    }

    fn visit_impl_item_fn(&mut self, function: &'a syn::ImplItemFn) {
        self.add(self.owner.clone(), &function.sig, &function.block);
    }

    fn visit_item(&mut self, item: &'a syn::Item) {
        // These may stand inside a function, where an outline does not see them.
        let name = match item {
            syn::Item::Const(item) => Some(&item.ident),
            syn::Item::Static(item) => Some(&item.ident),
            syn::Item::Struct(item) => Some(&item.ident),
            syn::Item::Enum(item) => Some(&item.ident),
            _ => None,
        };
        self.own_names.items.extend(name.and_then(|name| self.own(name)));
        visit::visit_item(self, item);
    }

    fn visit_item_fn(&mut self, function: &'a syn::ItemFn) {
        self.add(String::new(), &function.sig, &function.block);
    }

    fn visit_item_const(&mut self, constant: &'a syn::ItemConst) {
        self.constants.insert(constant.ident.to_string(), &constant.expr);
    }

    fn visit_item_static(&mut self, constant: &'a syn::ItemStatic) {
        self.constants.insert(constant.ident.to_string(), &constant.expr);
    }

    fn visit_impl_item_const(&mut self, constant: &'a syn::ImplItemConst) {
        self.constants.insert(constant.ident.to_string(), &constant.expr);
    }

    fn visit_variant(&mut self, variant: &'a syn::Variant) {
        self.own_names.items.extend(self.own(&variant.ident));
        visit::visit_variant(self, variant);
    }

    fn visit_field(&mut self, field: &'a syn::Field) {
        self.own_names.fields.extend(field.ident.as_ref().and_then(|name| self.own(name)));
    }
}
