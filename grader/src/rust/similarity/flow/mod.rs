//! What a function does to which values, whatever its control flow.
//!
//! Each function is run on symbols instead of data, with its helpers inlined. A loop, an index that
//! counts up and an iterator chain all give "each item of"; `a < b` and `!(a >= b)` are one test.
//! So `for x in items { sum += cost(x) }` and `items.iter().map(cost).sum()` come out alike.

mod calls;
mod definitions;
mod value;

use std::collections::HashMap;
use std::ops::Range;

use syn::{BinOp, Expr, Pat, Stmt};

use definitions::Definition;
pub use definitions::Definitions;
pub use value::DEPTHS;
use value::Value;

use crate::rust::inspect::last_name;

/// Helpers that call each other could be inlined for ever, so each function gets this many
/// expressions, and this many calls one inside another.
const MOST_STEPS: usize = 3000;
const MOST_CALLS_DEEP: usize = 6;

/// What each field and variant of the student's own is called, since its name could be changed.
const ANONYMOUS: &str = "own name";

/// One operation, and where it is written.
pub struct FlowStep {
    pub value: Value,
    /// The place of its file among the submission's Rust files.
    pub file: usize,
    pub span: Range<usize>,
}

impl Definitions<'_> {
    /// The operations of the function at this place in the interface.
    pub fn steps(&self, function: usize) -> Vec<FlowStep> {
        let mut run = Interpreter {
            definitions: self,
            calls: Vec::new(),
            names: Vec::new(),
            closures: HashMap::new(),
            returned: None,
            steps: Vec::new(),
            fuel: MOST_STEPS,
        };
        for definition in &self.functions[function] {
            // The two sides of `==` play the same part.
            let is_symmetric = definition.signature.ident == "eq";
            let parameter =
                |index| Value::atom(&format!("parameter {}", if is_symmetric { 0 } else { index }));
            run.inline(definition, (0..definition.signature.inputs.len()).map(parameter).collect());
        }
        run.steps
    }
}

/// Runs one function on symbols, and notes each operation.
struct Interpreter<'a> {
    definitions: &'a Definitions<'a>,
    /// The functions that are being run, outermost first.
    calls: Vec<&'a Definition<'a>>,
    /// The variables in scope, innermost last.
    names: Vec<(String, Value)>,
    closures: HashMap<String, syn::ExprClosure>,
    /// What a `return` in the present function gave.
    returned: Option<Value>,
    steps: Vec<FlowStep>,
    /// How many more expressions may be run.
    fuel: usize,
}

impl<'a> Interpreter<'a> {
    /// Notes an operation, and gives its result.
    fn step(&mut self, operation: &str, operands: Vec<Value>, span: proc_macro2::Span) -> Value {
        let value = Value::of(operation, operands);
        let file = self.calls.last().map_or(0, |function| function.file);
        self.steps.push(FlowStep { value: value.clone(), file, span: span.byte_range() });
        value
    }

    /// Runs a function's body as if it stood in its caller.
    fn inline(&mut self, function: &'a Definition<'a>, arguments: Vec<Value>) -> Value {
        let is_running = self.calls.iter().any(|caller| std::ptr::eq(caller.block, function.block));
        if is_running || self.calls.len() > MOST_CALLS_DEEP {
            return Value::atom("recursion");
        }
        self.calls.push(function);
        let outer = (std::mem::take(&mut self.names), self.returned.take());
        for (parameter, argument) in function.signature.inputs.iter().zip(arguments) {
            match parameter {
                syn::FnArg::Receiver(_) => self.names.push(("self".to_string(), argument)),
                syn::FnArg::Typed(typed) => self.bind(&typed.pat, argument),
            }
        }
        let last = self.block(function.block);
        let value = last.or(self.returned.take());
        (self.names, self.returned) = outer;
        self.calls.pop();
        value
    }

    /// The name of a variant or a function, unless the student chose it.
    fn public_name<'b>(&self, name: &'b str) -> &'b str {
        if self.definitions.own_names.items.contains(name) { ANONYMOUS } else { name }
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

    /// Gives the names in a pattern their values. A pattern that tests a value is a comparison.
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

    /// The value of a variable or a constant. Any other name stands for itself.
    fn named(&mut self, name: &str) -> Value {
        if let Some((_, value)) = self.names.iter().rfind(|(known, _)| known == name) {
            return value.clone();
        }
        match self.definitions.constants.get(name) {
            Some(constant) => self.eval(constant),
            None => Value::atom(self.public_name(name)),
        }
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
                (syn::Member::Named(name), base) => {
                    let name = name.to_string();
                    let is_own = self.definitions.own_names.fields.contains(&name);
                    Value::of(if is_own { ANONYMOUS } else { &name }, vec![base])
                }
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
            operands.sort_by_key(|operand| operand.hash(DEPTHS - 1));
        }
        self.step(operation, operands, span)
    }
}
