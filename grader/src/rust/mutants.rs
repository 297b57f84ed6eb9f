//! Small changes to the model, after the ideas of cargo-mutants. One that passes every test shows
//! a fault that the tests would miss, unless it changes nothing.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Lit, Stmt};

use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::common::text;
use crate::source::{self, Outline};

pub struct Mutant {
    pub path: String,
    pub line: usize,
    /// What was changed, in words.
    pub change: String,
    pub solution: Sources,
}

/// In the order of the files and their lines. Functions that come written are left alone.
pub fn of(model: &Sources, interface: &Interface) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for (path, whole) in model.rust() {
        let text = &source::without_tests(whole);
        let Ok(tree) = syn::parse_file(text) else { continue };
        let mut finder = Finder { text, changes: Vec::new() };
        finder.visit_file(&tree);
        finder.changes.sort_by_key(|(range, _)| range.start);
        let outline = Outline::of(text);
        for (range, replacement) in finder.changes {
            let function =
                outline.functions().find(|placed| placed.item.whole.contains(&range.start));
            let Some(function) =
                function.filter(|placed| !interface.is_provided(placed.owner(), &placed.item.name))
            else {
                continue;
            };
            let old = text::shorten(&source::one_line(&text[range.clone()]), 60);
            let change = match &*replacement {
                "" => format!("delete `{old}`"),
                _ if Some(&range) == function.item.body.as_ref() => {
                    format!("replace the body with `{}`", replacement.trim_matches(['{', '}', ' ']))
                }
                _ => format!("replace `{old}` with `{replacement}`"),
            };
            let (line, mut solution) = (text::line_of(text, range.start), model.clone());
            solution.set(path, source::edit_in_place(text, vec![(range, replacement)]));
            mutants.push(Mutant {
                path: path.to_string(),
                line,
                change: format!("in `{}`, {change}", function.path()),
                solution,
            });
        }
    }
    mutants
}

/// Collects ranges of `text`, each with what to put there. Some will not compile, which does no harm.
struct Finder<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl Finder<'_> {
    fn change(&mut self, place: &impl Spanned, replacements: &[&str]) {
        let range = place.span().byte_range();
        let differs = |replacement: &&&str| {
            self.text.get(range.clone()).is_some_and(|old| source::one_line(old) != **replacement)
        };
        let changes: Vec<_> = replacements
            .iter()
            .filter(differs)
            .map(|replacement| (range.clone(), replacement.to_string()))
            .collect();
        self.changes.extend(changes);
    }

    /// A function gives one fixed answer.
    fn function(&mut self, signature: &syn::Signature, body: &syn::Block) {
        let returned = self.text.get(signature.output.span().byte_range()).unwrap_or_default();
        let name = source::words(returned)
            .next()
            .filter(|_| !matches!(signature.output, syn::ReturnType::Default));
        let bodies: &[&str] = match name {
            None => &["{ () }"],
            Some("bool") => &["{ true }", "{ false }"],
            Some("Option") => &["{ None }", "{ Some(Default::default()) }"],
            Some("Result" | "fmt" | "io") => &["{ Ok(Default::default()) }"],
            Some(number) if number.starts_with(['u', 'i']) && number != "impl" => {
                &["{ 0 }", "{ 1 }"]
            }
            Some(_) => &["{ Default::default() }"],
        };
        self.change(body, bodies);
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.sig, &function.block);
        self.visit_block(&function.block);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.sig, &function.block);
        self.visit_block(&function.block);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if matches!(
            statement,
            Stmt::Expr(
                Expr::MethodCall(_)
                    | Expr::Try(_)
                    | Expr::Return(_)
                    | Expr::Continue(_)
                    | Expr::Break(_),
                Some(_)
            )
        ) {
            self.change(statement, &[""]);
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Binary(binary) => self.change(&binary.op, other_operators(&binary.op)),
            Expr::Unary(unary) if !matches!(unary.op, syn::UnOp::Deref(_)) => {
                self.change(&unary.op, &[""])
            }
            Expr::Range(range) if range.end.is_some() => self.change(&range.limits, &["..", "..="]),
            Expr::Lit(literal) => match &literal.lit {
                Lit::Bool(_) => self.change(literal, &["true", "false"]),
                Lit::Int(number) => {
                    let next = number
                        .base10_parse::<u64>()
                        .map(|value| format!("{}{}", value.saturating_add(1), number.suffix()));
                    self.change(literal, next.as_deref().ok().as_slice());
                }
                _ => {}
            },
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}

fn other_operators(operator: &BinOp) -> &'static [&'static str] {
    match operator {
        BinOp::Eq(_) => &["!="],
        BinOp::Ne(_) => &["=="],
        BinOp::Lt(_) => &["<=", ">"],
        BinOp::Le(_) => &["<", ">"],
        BinOp::Gt(_) => &[">=", "<"],
        BinOp::Ge(_) => &[">", "<"],
        BinOp::And(_) => &["||"],
        BinOp::Or(_) => &["&&"],
        BinOp::Add(_) => &["-", "*"],
        BinOp::Sub(_) | BinOp::Mul(_) => &["+"],
        BinOp::Div(_) => &["*", "%"],
        BinOp::Rem(_) => &["/"],
        BinOp::AddAssign(_) => &["-=", "="],
        BinOp::SubAssign(_) | BinOp::MulAssign(_) | BinOp::DivAssign(_) => &["+="],
        BinOp::BitAnd(_) | BinOp::BitXor(_) => &["|"],
        BinOp::BitOr(_) => &["&"],
        BinOp::Shl(_) => &[">>"],
        BinOp::Shr(_) => &["<<"],
        _ => &[],
    }
}
