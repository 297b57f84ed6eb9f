//! Collects the names that the student chose, with what each stands for.

use std::collections::HashSet;

use syn::visit::{self, Visit};

use crate::rust::inspect::parsed::{Parsed, line};

/// What a name stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Named {
    /// A variable, a parameter or a field.
    Local,
    /// Of a loop, a closure or a pattern: it is in sight wherever it is used.
    Binding,
    Function,
    Constant,
    Type,
}

/// One place where a name is introduced.
pub struct Name<'a> {
    pub text: String,
    pub named: Named,
    pub path: &'a str,
    pub line: usize,
}

/// Walks one file for the names that it introduces.
struct Collector<'a> {
    path: &'a str,
    /// What the names in the present pattern stand for.
    named: Named,
    /// In a pattern that may fail, `None` or `MAX` looks just like a new name.
    is_refutable: bool,
    in_trait_impl: bool,
    names: Vec<Name<'a>>,
    /// The lines that have an `if (..)` or a `while (..)`.
    bracketed_conditions: Vec<usize>,
}

/// What the style marks need of a submission's syntax trees.
pub struct Names<'a> {
    /// In the order that they are written, without the starter's.
    pub chosen: Vec<Name<'a>>,
    /// The first `if (..)` or `while (..)` of each file that has a habit of them, by path and line.
    pub bracketed_conditions: Vec<(&'a str, usize)>,
}

impl<'a> Names<'a> {
    pub fn of(starter: &[Parsed], files: &'a [Parsed]) -> Self {
        let given = starter.iter().flat_map(|parsed| Collector::walk(parsed).names);
        let given: HashSet<(String, Named)> = given.map(|name| (name.text, name.named)).collect();
        let (mut chosen, mut bracketed_conditions) = (Vec::new(), Vec::new());
        for collector in files.iter().map(Collector::walk) {
            // One slip is no habit.
            if let [first, _, ..] = collector.bracketed_conditions[..] {
                bracketed_conditions.push((collector.path, first));
            }
            chosen.extend(collector.names);
        }
        chosen.retain(|name| !given.contains(&(name.text.clone(), name.named)));
        Self { chosen, bracketed_conditions }
    }
}

impl<'a> Collector<'a> {
    fn walk(parsed: &'a Parsed) -> Self {
        let mut collector = Self {
            path: &parsed.path,
            named: Named::Local,
            is_refutable: false,
            in_trait_impl: false,
            names: Vec::new(),
            bracketed_conditions: Vec::new(),
        };
        collector.visit_file(&parsed.tree);
        collector
    }

    fn add(&mut self, name: &syn::Ident, named: Named) {
        self.names.push(Name { text: name.to_string(), named, path: self.path, line: line(name) });
    }

    fn pattern(&mut self, pattern: &syn::Pat, named: Named, is_refutable: bool) {
        (self.named, self.is_refutable) = (named, is_refutable);
        self.visit_pat(pattern);
    }

    fn condition(&mut self, condition: &syn::Expr) {
        if let syn::Expr::Paren(brackets) = condition {
            self.bracketed_conditions.push(brackets.paren_token.span.open().start().line);
        }
    }
}

impl<'a> Visit<'a> for Collector<'_> {
    fn visit_pat_ident(&mut self, pattern: &'a syn::PatIdent) {
        if !(self.is_refutable && pattern.ident.to_string().starts_with(char::is_uppercase)) {
            self.add(&pattern.ident, self.named);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_pat(&mut self, pattern: &'a syn::Pat) {
        use syn::Pat::{Slice, Struct, Tuple, TupleStruct};
        // In `let [a, b, c] = corners`, the place of each name says what it holds.
        if matches!(pattern, Slice(_) | Struct(_) | Tuple(_) | TupleStruct(_)) {
            self.named = Named::Binding;
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_local(&mut self, local: &'a syn::Local) {
        self.pattern(
            &local.pat,
            Named::Local,
            local.init.as_ref().is_some_and(|init| init.diverge.is_some()),
        );
        local.init.iter().for_each(|init| self.visit_local_init(init));
    }

    fn visit_signature(&mut self, signature: &'a syn::Signature) {
        if !self.in_trait_impl {
            self.add(&signature.ident, Named::Function);
        }
        for parameter in &signature.inputs {
            let syn::FnArg::Typed(typed) = parameter else { continue };
            // `c: char` and `f: &mut Formatter` are how the standard library itself names them.
            let is_a_char =
                matches!(&*typed.ty, syn::Type::Path(path) if path.path.is_ident("char"));
            self.pattern(
                &typed.pat,
                if is_a_char || self.in_trait_impl { Named::Binding } else { Named::Local },
                false,
            );
        }
    }

    fn visit_item_impl(&mut self, block: &'a syn::ItemImpl) {
        let outer = std::mem::replace(&mut self.in_trait_impl, block.trait_.is_some());
        visit::visit_item_impl(self, block);
        self.in_trait_impl = outer;
    }

    fn visit_expr_closure(&mut self, closure: &'a syn::ExprClosure) {
        closure.inputs.iter().for_each(|input| self.pattern(input, Named::Binding, false));
        self.visit_expr(&closure.body);
    }

    fn visit_expr_for_loop(&mut self, walk: &'a syn::ExprForLoop) {
        self.pattern(&walk.pat, Named::Binding, false);
        self.visit_expr(&walk.expr);
        self.visit_block(&walk.body);
    }

    fn visit_arm(&mut self, arm: &'a syn::Arm) {
        self.pattern(&arm.pat, Named::Binding, true);
        self.visit_expr(&arm.body);
    }

    fn visit_expr_let(&mut self, test: &'a syn::ExprLet) {
        self.pattern(&test.pat, Named::Binding, true);
        self.visit_expr(&test.expr);
    }

    fn visit_expr_if(&mut self, choice: &'a syn::ExprIf) {
        self.condition(&choice.cond);
        visit::visit_expr_if(self, choice);
    }

    fn visit_expr_while(&mut self, repeat: &'a syn::ExprWhile) {
        self.condition(&repeat.cond);
        visit::visit_expr_while(self, repeat);
    }

    fn visit_item(&mut self, item: &'a syn::Item) {
        match item {
            syn::Item::Const(item) => self.add(&item.ident, Named::Constant),
            syn::Item::Static(item) => self.add(&item.ident, Named::Constant),
            syn::Item::Struct(item) => self.add(&item.ident, Named::Type),
            syn::Item::Enum(item) => self.add(&item.ident, Named::Type),
            syn::Item::Type(item) => self.add(&item.ident, Named::Type),
            syn::Item::Trait(item) => self.add(&item.ident, Named::Type),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item_const(&mut self, constant: &'a syn::ImplItemConst) {
        self.add(&constant.ident, Named::Constant);
        visit::visit_impl_item_const(self, constant);
    }

    fn visit_field(&mut self, field: &'a syn::Field) {
        field.ident.iter().for_each(|name| self.add(name, Named::Local));
    }
}
