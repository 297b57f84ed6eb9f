//! Finds the names that stand in a formula, where a letter is the usual name for a quantity.

use std::collections::HashSet;

use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Token};

use super::vocabulary::is_in;
use crate::rust::inspect::parsed::{Parsed, last_name};

/// Methods that do arithmetic, and the beginnings of others.
const METHODS: &str = "abs abs_diff acos asin atan atan2 cbrt ceil cos cosh div_ceil div_euclid \
    exp floor hypot ilog2 isqrt ln log log10 log2 mul_add pow powf powi recip rem_euclid \
    rotate_left rotate_right round signum sin sinh sqrt tan tanh";
const METHOD_FAMILIES: [&str; 4] = ["checked_", "overflowing_", "saturating_", "wrapping_"];

/// The names that arithmetic reads or sets, and those that are declared as real numbers.
pub fn symbols(files: &[Parsed]) -> HashSet<String> {
    let mut symbols = Symbols::default();
    files.iter().for_each(|parsed| symbols.visit_file(&parsed.tree));
    symbols.0
}

#[derive(Default)]
struct Symbols(HashSet<String>);

impl Symbols {
    /// Adds the names of one term: `x` for `-x`, and all of them for `a[i]`, `p.y` or `f(t)`.
    fn term(&mut self, term: &Expr) {
        match term {
            Expr::Path(path) => _ = self.0.insert(last_name(&path.path)),
            Expr::Paren(inner) => self.term(&inner.expr),
            Expr::Unary(inner) => self.term(&inner.expr),
            Expr::Cast(inner) => self.term(&inner.expr),
            Expr::Reference(inner) => self.term(&inner.expr),
            Expr::Index(indexed) => {
                self.term(&indexed.expr);
                self.term(&indexed.index);
            }
            Expr::Field(field) => {
                if let syn::Member::Named(name) = &field.member {
                    self.0.insert(name.to_string());
                }
                self.term(&field.base);
            }
            Expr::Call(call) => {
                self.term(&call.func);
                call.args.iter().for_each(|argument| self.term(argument));
            }
            _ => {}
        }
    }

    fn pattern(&mut self, pattern: &syn::Pat) {
        match pattern {
            syn::Pat::Ident(bound) => _ = self.0.insert(bound.ident.to_string()),
            syn::Pat::Type(typed) => self.pattern(&typed.pat),
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Symbols {
    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            // `s += value` only keeps a total, but `x -= y / slope` is a formula.
            Expr::Binary(sum)
                if is_arithmetic(&sum.op) || (updates(&sum.op) && is_a_formula(&sum.right)) =>
            {
                self.term(&sum.left);
                self.term(&sum.right);
            }
            Expr::Assign(assigned) if is_a_formula(&assigned.right) => self.term(&assigned.left),
            Expr::MethodCall(call) if is_a_formula(expression) => {
                self.term(&call.receiver);
                call.args.iter().for_each(|argument| self.term(argument));
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_local(&mut self, local: &'a syn::Local) {
        if local.init.as_ref().is_some_and(|init| is_a_formula(&init.expr)) {
            self.pattern(&local.pat);
        }
        visit::visit_local(self, local);
    }

    fn visit_pat_type(&mut self, typed: &'a syn::PatType) {
        if is_real(&typed.ty) {
            self.pattern(&typed.pat);
        }
        visit::visit_pat_type(self, typed);
    }

    fn visit_field(&mut self, field: &'a syn::Field) {
        self.0.extend(field.ident.iter().filter(|_| is_real(&field.ty)).map(ToString::to_string));
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        let arguments = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(call.tokens.clone());
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}

fn is_a_formula(expression: &Expr) -> bool {
    match expression {
        Expr::Binary(sum) => is_arithmetic(&sum.op),
        Expr::Paren(inner) => is_a_formula(&inner.expr),
        Expr::Unary(inner) => is_a_formula(&inner.expr),
        Expr::Cast(inner) => is_a_formula(&inner.expr),
        Expr::Try(inner) => is_a_formula(&inner.expr),
        Expr::MethodCall(call) => {
            let name = call.method.to_string();
            is_in(METHODS, &name) || METHOD_FAMILIES.iter().any(|start| name.starts_with(start))
        }
        _ => false,
    }
}

fn is_arithmetic(operator: &BinOp) -> bool {
    use BinOp::{Add, BitAnd, BitOr, BitXor, Div, Mul, Rem, Shl, Shr, Sub};
    matches!(operator, Add(_) | Sub(_) | Mul(_) | Div(_) | Rem(_))
        || matches!(operator, BitAnd(_) | BitOr(_) | BitXor(_) | Shl(_) | Shr(_))
}

fn updates(operator: &BinOp) -> bool {
    use BinOp::{AddAssign, BitXorAssign, DivAssign, MulAssign, RemAssign, SubAssign};
    matches!(
        operator,
        AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_) | BitXorAssign(_)
    )
}

fn is_real(written: &syn::Type) -> bool {
    matches!(written, syn::Type::Path(path) if is_in("f32 f64", &last_name(&path.path)))
}
