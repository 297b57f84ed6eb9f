//! A submission's functions and constants, by name.

use std::collections::HashMap;

use syn::Expr;
use syn::visit::{self, Visit};

use crate::assignment::interface::{File, Function, PROVIDED};
use crate::inspect::owner;

#[derive(Default)]
pub struct Definitions<'a> {
    pub(super) functions: HashMap<String, (File, &'a syn::Signature, &'a syn::Block)>,
    pub(super) constants: HashMap<String, &'a Expr>,
    file: Option<File>,
    owner: String,
}

impl<'a> Definitions<'a> {
    pub fn of(trees: &'a [(File, syn::File)]) -> Self {
        let mut definitions = Self::default();
        for (file, tree) in trees {
            definitions.file = Some(*file);
            definitions.visit_file(tree);
        }
        definitions
    }

    fn add(&mut self, name: String, signature: &'a syn::Signature, block: &'a syn::Block) {
        self.functions.extend(self.file.map(|file| (name, (file, signature, block))));
        self.visit_block(block);
    }
}

impl<'a> Visit<'a> for Definitions<'a> {
    fn visit_item_impl(&mut self, block: &'a syn::ItemImpl) {
        self.owner = owner(block);
        visit::visit_item_impl(self, block);
    }

    fn visit_impl_item_fn(&mut self, function: &'a syn::ImplItemFn) {
        let name = function.sig.ident.to_string();
        if !PROVIDED.contains(&name.as_str()) {
            self.add(
                Function::find(&self.owner, &name).map_or(name, Function::path),
                &function.sig,
                &function.block,
            );
        }
    }

    fn visit_item_fn(&mut self, function: &'a syn::ItemFn) {
        self.add(function.sig.ident.to_string(), &function.sig, &function.block);
    }

    fn visit_item_const(&mut self, constant: &'a syn::ItemConst) {
        self.constants.insert(constant.ident.to_string(), &constant.expr);
    }

    fn visit_impl_item_const(&mut self, constant: &'a syn::ImplItemConst) {
        self.constants.insert(constant.ident.to_string(), &constant.expr);
    }
}
