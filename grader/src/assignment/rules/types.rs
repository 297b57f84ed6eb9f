//! One spelling for each type, so that an alias, a path or a named constant is no change.

use std::collections::HashMap;

use syn::visit::{self, Visit};
use syn::{Expr, GenericArgument, PathArguments, Type};

use crate::inspect::{Parsed, last_name};

/// Aliases can name each other in a circle.
const MOST_STEPS: usize = 16;

#[derive(Default)]
pub struct Types<'a> {
    aliases: HashMap<String, &'a syn::ItemType>,
    renamed: HashMap<String, String>,
    constants: HashMap<String, &'a Expr>,
}

impl<'a> Visit<'a> for Types<'a> {
    /// What is defined inside a function means nothing outside it.
    fn visit_block(&mut self, _: &'a syn::Block) {}

    fn visit_item_type(&mut self, alias: &'a syn::ItemType) {
        self.aliases.insert(alias.ident.to_string(), alias);
    }

    fn visit_use_rename(&mut self, rename: &'a syn::UseRename) {
        self.renamed.insert(rename.rename.to_string(), rename.ident.to_string());
    }

    fn visit_item_const(&mut self, constant: &'a syn::ItemConst) {
        self.constants.insert(constant.ident.to_string(), &constant.expr);
    }

    fn visit_impl_item_const(&mut self, constant: &'a syn::ImplItemConst) {
        self.constants.insert(constant.ident.to_string(), &constant.expr);
        visit::visit_impl_item_const(self, constant);
    }
}

impl<'a> Types<'a> {
    /// The names as `own` sees them: its own definitions hide those of the other file.
    pub fn new(own: &'a Parsed, files: &'a [Parsed]) -> Self {
        let mut types = Self::default();
        files.iter().chain([own]).for_each(|parsed| types.visit_file(&parsed.tree));
        types
    }

    /// What `Self` means is given by `owner`.
    pub fn spell(&self, written: &Type, owner: &str) -> String {
        self.spell_with(written, &HashMap::from([("Self".to_string(), owner.to_string())]), 0)
    }

    fn spell_with(&self, written: &Type, known: &HashMap<String, String>, steps: usize) -> String {
        let inner = |written| self.spell_with(written, known, steps);
        match written {
            Type::Paren(wrapped) => inner(&wrapped.elem),
            Type::Group(wrapped) => inner(&wrapped.elem),
            Type::Reference(to) => {
                format!("&{}{}", if to.mutability.is_some() { "mut " } else { "" }, inner(&to.elem))
            }
            Type::Slice(slice) => format!("[{}]", inner(&slice.elem)),
            Type::Array(array) => {
                format!("[{}; {}]", inner(&array.elem), self.length(&array.len, 0))
            }
            Type::Path(path) => {
                let name = last_name(&path.path);
                let arguments: Vec<String> = type_arguments(&path.path).map(inner).collect();
                let is_bare = path.path.segments.len() == 1;
                if let Some(meaning) = known.get(&name).filter(|_| is_bare) {
                    return meaning.clone();
                }
                let is_from_std = path
                    .path
                    .segments
                    .iter()
                    .any(|part| part.ident == "std" || part.ident == "core");
                if let Some(alias) =
                    self.aliases.get(&name).filter(|_| steps < MOST_STEPS && !is_from_std)
                {
                    let parameters =
                        alias.generics.type_params().map(|parameter| parameter.ident.to_string());
                    return self.spell_with(
                        &alias.ty,
                        &parameters.zip(arguments).collect(),
                        steps + 1,
                    );
                }
                let name = self.renamed.get(&name).cloned().unwrap_or(name);
                if arguments.is_empty() {
                    name
                } else {
                    format!("{name}<{}>", arguments.join(", "))
                }
            }
            _ => "_".to_string(),
        }
    }

    /// A length that takes working out is taken to be the right one.
    fn length(&self, length: &Expr, steps: usize) -> String {
        match length {
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => {
                number.base10_digits().to_string()
            }
            Expr::Path(path) if steps < MOST_STEPS => {
                match self.constants.get(&last_name(&path.path)) {
                    Some(value) => self.length(value, steps + 1),
                    None => "7".to_string(),
                }
            }
            _ => "7".to_string(),
        }
    }
}

fn type_arguments(path: &syn::Path) -> impl Iterator<Item = &Type> {
    let arguments = path.segments.last().and_then(|segment| match &segment.arguments {
        PathArguments::AngleBracketed(arguments) => Some(&arguments.args),
        _ => None,
    });
    arguments.into_iter().flatten().filter_map(|argument| match argument {
        GenericArgument::Type(written) => Some(written),
        _ => None,
    })
}
