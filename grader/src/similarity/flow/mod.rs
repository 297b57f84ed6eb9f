//! What a function does to which values, whatever its control flow.
//!
//! Each function is run on symbols instead of data, with its helpers inlined. A loop, an index that
//! counts up and an iterator chain all give "each item of"; `a < b` and `!(a >= b)` are one test.
//! So `for c in word.chars() { sum += value(c) }` and `word.chars().map(value).sum()` come out alike.

mod calls;
mod definitions;
mod value;

use std::collections::HashMap;
use std::ops::Range;

use syn::{BinOp, Expr, Pat, Stmt};

pub use definitions::Definitions;
pub use value::DEPTHS;
use value::Value;

use crate::assignment::interface::{File, Function};
use crate::inspect::last_name;

/// Helpers that call each other could otherwise be inlined for ever.
const MOST_STEPS: usize = 3000;
const MOST_CALLS_DEEP: usize = 6;

/// One operation, and where it is written.
pub struct Step {
    pub value: Value,
    pub file: File,
    pub span: Range<usize>,
}

impl Definitions<'_> {
    pub fn steps(&self, function: &Function) -> Vec<Step> {
        let Some(&(file, signature, _)) = self.functions.get(&function.path()) else {
            return Vec::new();
        };
        let mut run = Run {
            definitions: self,
            file,
            names: Vec::new(),
            closures: HashMap::new(),
            returned: None,
            calls: Vec::new(),
            steps: Vec::new(),
            fuel: MOST_STEPS,
        };
        // The two sides of `==` play the same part.
        let parameter = |index| {
            Value::atom(if index == 0 || function.name == "eq" { "first" } else { "second" })
        };
        run.inline(&function.path(), (0..signature.inputs.len()).map(parameter).collect());
        run.steps
    }
}

struct Run<'a> {
    definitions: &'a Definitions<'a>,
    file: File,
    names: Vec<(String, Value)>,
    closures: HashMap<String, syn::ExprClosure>,
    returned: Option<Value>,
    calls: Vec<String>,
    steps: Vec<Step>,
    fuel: usize,
}

impl Run<'_> {
    fn step(&mut self, operation: &str, operands: Vec<Value>, span: proc_macro2::Span) -> Value {
        let value = Value::of(operation, operands);
        self.steps.push(Step { value: value.clone(), file: self.file, span: span.byte_range() });
        value
    }

    fn inline(&mut self, name: &str, arguments: Vec<Value>) -> Option<Value> {
        let &(file, signature, block) = self.definitions.functions.get(name)?;
        if self.calls.len() > MOST_CALLS_DEEP || self.calls.iter().any(|caller| caller == name) {
            return Some(Value::of("recursion", Vec::new()));
        }
        self.calls.push(name.to_string());
        let outer = (
            std::mem::replace(&mut self.file, file),
            std::mem::take(&mut self.names),
            self.returned.take(),
        );
        for (parameter, argument) in signature.inputs.iter().zip(arguments) {
            match parameter {
                syn::FnArg::Receiver(_) => self.names.push(("self".to_string(), argument)),
                syn::FnArg::Typed(typed) => self.bind(&typed.pat, argument),
            }
        }
        let last = self.block(block);
        let value = last.or(self.returned.take());
        (self.file, self.names, self.returned) = outer;
        self.calls.pop();
        Some(value)
    }

    /// Names that `work` binds are forgotten afterwards.
    fn scoped(&mut self, work: impl FnOnce(&mut Self) -> Value) -> Value {
        let known = self.names.len();
        let value = work(self);
        self.names.truncate(known);
        value
    }

    fn block(&mut self, block: &syn::Block) -> Value {
        self.scoped(|run| run.statements(block))
    }

    fn statements(&mut self, block: &syn::Block) -> Value {
        let mut last = Value::nothing();
        for statement in &block.stmts {
            last = Value::nothing();
            match statement {
                Stmt::Local(local) => {
                    let init = local.init.as_ref().map(|init| &*init.expr);
                    if let (Pat::Ident(name), Some(Expr::Closure(closure))) = (&local.pat, init) {
                        self.closures.insert(name.ident.to_string(), closure.clone());
                    } else {
                        let value = init.map_or_else(Value::nothing, |init| self.eval(init));
                        self.bind(&local.pat, value);
                    }
                }
                Stmt::Expr(expression, semicolon) => {
                    let value = self.eval(expression);
                    last = if semicolon.is_none() { value } else { last };
                }
                Stmt::Macro(_) | Stmt::Item(_) => {}
            }
        }
        last
    }

    fn bind(&mut self, pattern: &Pat, value: Value) {
        match pattern {
            Pat::Ident(name)
                if self.definitions.constants.contains_key(&name.ident.to_string()) =>
            {
                let constant = self.named(&name.ident.to_string());
                self.compare("==", value, constant, name.ident.span());
            }
            Pat::Ident(name) => self.names.push((name.ident.to_string(), value)),
            Pat::Lit(literal) if !matches!(literal.lit, syn::Lit::Bool(_)) => {
                drop(self.compare("==", value, Value::literal(&literal.lit), literal.lit.span()))
            }
            Pat::Range(range) => {
                if let (Some(start), Some(end)) = (&range.start, &range.end) {
                    let (start, end) = (self.eval(start), self.eval(end));
                    let span = syn::spanned::Spanned::span(range);
                    self.compare("<", value.clone(), start, span);
                    self.compare("<", end, value, span);
                }
            }
            Pat::Guard(guarded) => {
                self.bind(&guarded.pat, value);
                self.eval(&guarded.guard);
            }
            Pat::Slice(items) => items.elems.iter().for_each(|item| self.bind(item, value.each())),
            Pat::Type(typed) => self.bind(&typed.pat, value),
            Pat::Reference(inner) => self.bind(&inner.pat, value),
            Pat::TupleStruct(wrapped) => {
                wrapped.elems.iter().for_each(|inner| self.bind(inner, value.clone()))
            }
            Pat::Tuple(parts) => parts
                .elems
                .iter()
                .enumerate()
                .for_each(|(index, part)| self.bind(part, value.part(index))),
            _ => {}
        }
    }

    fn named(&mut self, name: &str) -> Value {
        if let Some((_, value)) = self.names.iter().rfind(|(known, _)| known == name) {
            return value.clone();
        }
        self.definitions
            .constants
            .get(name)
            .map_or_else(|| Value::atom(name), |constant| self.eval(constant))
    }

    /// Gives a variable a new value, if `place` is one.
    fn assign(&mut self, place: &Expr, value: Value) {
        let Expr::Path(path) = place else { return };
        let name = last_name(&path.path);
        if let Some((_, known)) = self.names.iter_mut().rfind(|(known, _)| *known == name) {
            *known = value;
        }
    }

    fn eval(&mut self, expression: &Expr) -> Value {
        let Some(fuel) = self.fuel.checked_sub(1) else { return Value::nothing() };
        self.fuel = fuel;
        match expression {
            Expr::Lit(literal) => Value::literal(&literal.lit),
            Expr::Path(path) => self.named(&last_name(&path.path)),
            Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Reference(syn::ExprReference { expr, .. })
            | Expr::Unary(syn::ExprUnary { expr, .. })
            | Expr::Try(syn::ExprTry { expr, .. })
            | Expr::Cast(syn::ExprCast { expr, .. }) => self.eval(expr),
            Expr::Field(field) => match (&field.member, self.eval(&field.base)) {
                (syn::Member::Named(name), base) => Value::of(&name.to_string(), vec![base]),
                (syn::Member::Unnamed(place), base) => base.part(place.index as usize),
            },
            Expr::Index(index) => match (self.eval(&index.expr), self.eval(&index.index)) {
                (items, at) if at.is_a_counter() => items.each(),
                (items, at) => self.step("[]", vec![items, at], index.bracket_token.span.join()),
            },
            Expr::Binary(binary) => self.binary(binary),
            Expr::Assign(assign) => {
                let (old, new) = (self.eval(&assign.left), self.eval(&assign.right));
                if !matches!(*assign.left, Expr::Path(_)) {
                    self.step("=", vec![old, new.clone()], assign.eq_token.span);
                }
                self.assign(&assign.left, new);
                Value::nothing()
            }
            Expr::Call(call) => {
                let arguments = call.args.iter().map(|argument| self.argument(argument)).collect();
                self.apply(&call.func, arguments)
            }
            Expr::MethodCall(call) => self.method(call),
            Expr::Range(range) => Value::of(
                "..",
                [&range.start, &range.end]
                    .into_iter()
                    .flatten()
                    .map(|end| self.eval(end))
                    .collect(),
            ),
            Expr::Repeat(repeat) => {
                let operands = vec![self.eval(&repeat.expr), self.eval(&repeat.len)];
                self.step("[;]", operands, repeat.bracket_token.span.join())
            }
            Expr::Array(array) => {
                let items = array.elems.iter().map(|item| self.eval(item)).collect();
                self.step("[,]", items, array.bracket_token.span.join())
            }
            Expr::Tuple(tuple) => {
                Value::of("(,)", tuple.elems.iter().map(|item| self.eval(item)).collect())
            }
            Expr::Struct(made) => {
                let fields = made.fields.iter().map(|field| self.eval(&field.expr)).collect();
                self.step("{}", fields, made.brace_token.span.join())
            }
            Expr::Macro(used) if used.mac.path.is_ident("vec") && used.mac.tokens.is_empty() => {
                Value::nothing()
            }
            Expr::Macro(used) => {
                self.step(&last_name(&used.mac.path), Vec::new(), used.mac.delimiter.span().join())
            }
            Expr::Let(test) => {
                let value = self.eval(&test.expr);
                self.bind(&test.pat, value);
                Value::nothing()
            }
            _ => self.scoped(|run| run.control(expression)),
        }
    }

    /// Which way control goes is just what a disguise rewrites. Only the values are followed.
    fn control(&mut self, expression: &Expr) -> Value {
        match expression {
            Expr::Block(syn::ExprBlock { block, .. })
            | Expr::Loop(syn::ExprLoop { body: block, .. }) => self.block(block),
            Expr::If(choice) => {
                let (test, then) = (self.eval(&choice.cond), self.block(&choice.then_branch));
                then.or(choice.else_branch.as_ref().map(|(_, other)| self.eval(other)))
                    .or(Some(test))
            }
            Expr::Match(choice) => {
                let subject = self.eval(&choice.expr);
                choice.arms.iter().fold(Value::nothing(), |found, arm| {
                    found.or(Some(self.scoped(|run| {
                        run.bind(&arm.pat, subject.clone());
                        run.eval(&arm.body)
                    })))
                })
            }
            Expr::ForLoop(walk) => {
                let item = self.eval(&walk.expr).each();
                self.bind(&walk.pat, item);
                self.block(&walk.body)
            }
            Expr::While(repeat) => {
                self.eval(&repeat.cond);
                self.block(&repeat.body)
            }
            Expr::Return(syn::ExprReturn { expr: Some(value), .. })
            | Expr::Break(syn::ExprBreak { expr: Some(value), .. }) => {
                self.returned = Some(self.eval(value).or(self.returned.take()));
                Value::nothing()
            }
            _ => Value::nothing(),
        }
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> Value {
        let (left, right) = (self.eval(&binary.left), self.eval(&binary.right));
        let span = syn::spanned::Spanned::span(&binary.op);
        let (operation, assigns) = match binary.op {
            BinOp::Eq(_) | BinOp::Ne(_) => return self.compare("==", left, right, span),
            BinOp::Lt(_) | BinOp::Ge(_) => return self.compare("<", left, right, span),
            BinOp::Gt(_) | BinOp::Le(_) => return self.compare("<", right, left, span),
            BinOp::And(_) | BinOp::Or(_) => return right.or(Some(left)),
            BinOp::Add(_) => ("+", false),
            BinOp::AddAssign(_) => ("+", true),
            BinOp::Sub(_) => ("-", false),
            BinOp::SubAssign(_) => ("-", true),
            BinOp::Mul(_) | BinOp::MulAssign(_) => ("*", false),
            BinOp::Rem(_) | BinOp::Div(_) => ("/", false),
            _ => ("bits", false),
        };
        let value = match (operation, left.is_a_counter()) {
            ("+", true) if right.is_a_number() => return left,
            ("+", true) => self.step("sum", vec![right], span),
            _ => self.step(operation, vec![left, right], span),
        };
        if assigns {
            self.assign(&binary.left, value.clone());
        }
        value
    }

    fn compare(
        &mut self,
        operation: &str,
        left: Value,
        right: Value,
        span: proc_macro2::Span,
    ) -> Value {
        // The test of a counting loop, or of a flag, is control flow.
        let is_a_bound = left.is_a_counter() && (operation == "<" || right.is_a_number());
        if is_a_bound || left.is_nothing() || right.is_nothing() {
            return Value::nothing();
        }
        let mut operands = vec![left, right];
        if operation == "==" {
            operands.sort_by_key(|operand| operand.hash(3));
        }
        self.step(operation, operands, span)
    }
}
