//! Types as a caller sees them, so that an alias, a path or a named constant is no change.

use std::collections::HashMap;

use syn::visit::{self, Visit};
use syn::{Expr, FnArg, GenericArgument, PathArguments, ReceiverKind, ReturnType, Type};

use crate::rust::inspect::parsed::{Parsed, last_name};

/// Aliases and constants are followed so far, since they can name each other in a circle.
const MOST_STEPS: usize = 16;

/// A name that comes through one of these is the standard library's, as in `fmt::Result`.
const STANDARD_MODULES: [&str; 6] = ["std", "core", "alloc", "fmt", "io", "result"];

/// A type with its aliases spelt out, and without its paths, lifetimes or bounds.
#[derive(Clone)]
pub enum Shape {
    /// A name such as `Vec`, or a sign such as `&mut`, with the types that it is applied to.
    Known(String, Vec<Shape>),
    /// What takes working out, such as a macro or an associated type. It matches anything.
    Unknown,
}

impl Shape {
    fn of(name: impl Into<String>, inner: impl IntoIterator<Item = Self>) -> Self {
        Self::Known(name.into(), inner.into_iter().collect())
    }

    /// Any type parameter, whatever it is called. `impl Trait` is one too.
    fn generic() -> Self {
        Self::of("impl", [])
    }

    /// An argument that only one of the two has may be a default, as in `io::Result<T>`.
    pub fn matches(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Known(name, inner), Self::Known(other_name, other_inner)) => {
                name == other_name && inner.iter().zip(other_inner).all(|(a, b)| a.matches(b))
            }
            _ => true,
        }
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Known(name, _) = self { Some(name) } else { None }
    }
}

/// The aliases, renamed imports and constants that one file can see.
#[derive(Default)]
pub struct Aliases<'a> {
    types: HashMap<String, &'a syn::ItemType>,
    imports: HashMap<String, String>,
    constants: HashMap<String, &'a Expr>,
}

impl<'a> Aliases<'a> {
    /// A later file's definitions hide an earlier one's.
    pub fn of(files: impl IntoIterator<Item = &'a Parsed>) -> Self {
        let mut aliases = Self::default();
        files.into_iter().for_each(|parsed| aliases.visit_file(&parsed.tree));
        aliases
    }

    /// The scope of an item at the top of the file.
    pub fn scope(&self) -> Scope<'_> {
        Scope { aliases: self, parameters: HashMap::new(), steps: 0 }
    }
}

impl<'a> Visit<'a> for Aliases<'a> {
    /// What is defined inside a function means nothing outside it.
    fn visit_block(&mut self, _: &'a syn::Block) {}

    fn visit_item_type(&mut self, alias: &'a syn::ItemType) {
        self.types.insert(alias.ident.to_string(), alias);
    }

    fn visit_item_struct(&mut self, item: &'a syn::ItemStruct) {
        self.types.remove(&item.ident.to_string());
    }

    fn visit_item_enum(&mut self, item: &'a syn::ItemEnum) {
        self.types.remove(&item.ident.to_string());
    }

    fn visit_use_rename(&mut self, rename: &'a syn::UseRename) {
        self.imports.insert(rename.rename.to_string(), rename.ident.to_string());
    }

    fn visit_item_const(&mut self, constant: &'a syn::ItemConst) {
        self.constants.insert(constant.ident.to_string(), &constant.expr);
    }

    fn visit_impl_item_const(&mut self, constant: &'a syn::ImplItemConst) {
        self.constants.insert(constant.ident.to_string(), &constant.expr);
        visit::visit_impl_item_const(self, constant);
    }
}

/// What names mean at one place in a file.
#[derive(Clone)]
pub struct Scope<'a> {
    aliases: &'a Aliases<'a>,
    /// `Self` and the generic parameters.
    parameters: HashMap<String, Shape>,
    /// How many aliases were followed to get here.
    steps: usize,
}

impl Scope<'_> {
    /// The scope inside an item that has these parameters.
    pub fn with(&self, generics: &syn::Generics) -> Self {
        let mut scope = self.clone();
        let types = generics.type_params().map(|own| (own.ident.to_string(), Shape::generic()));
        let numbers = generics.const_params().map(|own| (own.ident.to_string(), Shape::Unknown));
        scope.parameters.extend(types.chain(numbers));
        scope
    }

    /// The scope inside the definition of a type or a trait.
    pub fn in_type(&self, name: &syn::Ident, generics: &syn::Generics) -> Self {
        self.with(generics).with_self(Shape::of(name.to_string(), []))
    }

    pub fn in_impl(&self, block: &syn::ItemImpl) -> Self {
        let scope = self.with(&block.generics);
        let owner = scope.shape(&block.self_ty);
        scope.with_self(owner)
    }

    fn with_self(mut self, owner: Shape) -> Self {
        self.parameters.insert("Self".to_string(), owner);
        self
    }

    /// What `Self` means here.
    pub fn owner(&self) -> Shape {
        self.parameters.get("Self").cloned().unwrap_or(Shape::Unknown)
    }

    pub fn shape(&self, written: &Type) -> Shape {
        match written {
            Type::Paren(wrapped) => self.shape(&wrapped.elem),
            Type::Group(wrapped) => self.shape(&wrapped.elem),
            Type::Reference(to) => reference(to.mutability.is_some(), self.shape(&to.elem)),
            Type::Ptr(to) => Shape::of("*", [self.shape(&to.elem)]),
            Type::Slice(slice) => Shape::of("[]", [self.shape(&slice.elem)]),
            Type::Array(array) => {
                Shape::of("[;]", [self.shape(&array.elem), self.number(&array.len, 0)])
            }
            Type::Tuple(tuple) => tuple_of(tuple.elems.iter().map(|one| self.shape(one)).collect()),
            Type::ImplTrait(_) => Shape::generic(),
            Type::TraitObject(_) => Shape::of("dyn", []),
            Type::FnPtr(_) => Shape::of("fn", []),
            Type::Path(path) if path.qself.is_none() => self.path(&path.path),
            _ => Shape::Unknown,
        }
    }

    /// The shape of a type, or of a trait, that is written as a path.
    pub fn path(&self, path: &syn::Path) -> Shape {
        let first = path.segments.first().map(|first| first.ident.to_string()).unwrap_or_default();
        if let Some(meaning) = self.parameters.get(&first) {
            // `Self::Item` and `T::Output` are associated types.
            return if path.segments.len() == 1 { meaning.clone() } else { Shape::Unknown };
        }
        let name = last_name(path);
        let arguments = self.arguments(path);
        let is_standard = path.segments.len() > 1 && STANDARD_MODULES.contains(&first.as_str());
        match self.aliases.types.get(&name).filter(|_| !is_standard) {
            Some(_) if self.steps == MOST_STEPS => Shape::Unknown,
            Some(alias) => {
                let names = alias.generics.type_params().map(|own| own.ident.to_string());
                let arguments = arguments.into_iter().chain(std::iter::repeat(Shape::Unknown));
                let parameters = names.zip(arguments).collect();
                Scope { aliases: self.aliases, parameters, steps: self.steps + 1 }.shape(&alias.ty)
            }
            None => Shape::of(self.aliases.imports.get(&name).unwrap_or(&name), arguments),
        }
    }

    fn arguments(&self, path: &syn::Path) -> Vec<Shape> {
        let last = path.segments.last().map(|last| &last.arguments);
        let Some(PathArguments::AngleBracketed(arguments)) = last else { return Vec::new() };
        let shape = |argument: &GenericArgument| match argument {
            GenericArgument::Lifetime(_) => None,
            // A constant's name parses as a type.
            GenericArgument::Type(Type::Path(named))
                if self.aliases.constants.contains_key(&last_name(&named.path)) =>
            {
                Some(Shape::Unknown)
            }
            GenericArgument::Type(written) => Some(self.shape(written)),
            _ => Some(Shape::Unknown),
        };
        arguments.args.iter().filter_map(shape).collect()
    }

    /// An array's length, if it is a number or a constant that is one.
    fn number(&self, length: &Expr, steps: usize) -> Shape {
        match length {
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => {
                Shape::of(number.base10_digits(), [])
            }
            Expr::Path(path) if steps < MOST_STEPS => {
                let name = last_name(&path.path);
                let value = self.aliases.constants.get(&name);
                let value = value.filter(|_| !self.parameters.contains_key(&name));
                value.map_or(Shape::Unknown, |value| self.number(value, steps + 1))
            }
            _ => Shape::Unknown,
        }
    }

    /// What a caller sees of a signature: not `const`, nor the names of its parameters.
    pub fn signature(&self, signature: &syn::Signature) -> Shape {
        let scope = self.with(&signature.generics);
        let parameter = |parameter: &FnArg| match parameter {
            FnArg::Typed(typed) => scope.shape(&typed.ty),
            FnArg::Receiver(receiver) => {
                let written = match &receiver.kind {
                    ReceiverKind::Reference(_, _, is_mut) => {
                        reference(is_mut.is_some(), scope.owner())
                    }
                    ReceiverKind::Typed(_, written) => scope.shape(written),
                    _ => scope.owner(),
                };
                Shape::of("self", [written])
            }
        };
        let returned = match &signature.output {
            ReturnType::Type(_, written) => scope.shape(written),
            ReturnType::Default => tuple_of(Vec::new()),
        };
        let is_async = signature.asyncness.is_some();
        let is_safe = matches!(signature.safety, syn::Safety::Default);
        let parameters = tuple_of(signature.inputs.iter().map(parameter).collect());
        Shape::of(format!("fn {is_async} {is_safe}"), [parameters, returned])
    }

    /// The fields of an enum's variant, with their names.
    pub fn fields(&self, fields: &syn::Fields) -> Shape {
        let mut named: Vec<(String, Shape)> = fields
            .members()
            .map(|name| field_name(&name))
            .zip(fields.iter().map(|field| self.shape(&field.ty)))
            .collect();
        named.sort_by(|one, other| one.0.cmp(&other.0));
        tuple_of(named.into_iter().map(|(name, shape)| Shape::of(name, [shape])).collect())
    }
}

/// A field's name, or its number in a tuple.
pub fn field_name(member: &syn::Member) -> String {
    match member {
        syn::Member::Named(name) => name.to_string(),
        syn::Member::Unnamed(place) => place.index.to_string(),
    }
}

fn reference(is_mut: bool, to: Shape) -> Shape {
    Shape::of(if is_mut { "&mut" } else { "&" }, [to])
}

fn tuple_of(members: Vec<Shape>) -> Shape {
    Shape::of(format!("({})", members.len()), members)
}
