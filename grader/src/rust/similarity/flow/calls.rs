//! Calls: helpers and closures are inlined, and the library's iterators become "each item of".

use syn::Expr;

use super::{Interpreter, Value};
use crate::rust::inspect::last_name;
use crate::source::path_of;

/// Methods that change how a value is held, but not what it is.
#[rustfmt::skip]
const TRANSPARENT: [&str; 21] = [
    "iter", "iter_mut", "into_iter", "copied", "cloned", "clone", "collect", "as_str", "as_slice",
    "unwrap", "expect", "to_vec", "to_owned", "to_string", "into", "is_some", "is_none", "is_ok",
    "is_err", "ok", "peekable",
];
/// Methods that apply a closure to each item, as a loop with an `if` in it would.
const SEARCHES: [&str; 8] =
    ["any", "all", "position", "find", "for_each", "take_while", "retain", "filter"];

impl Interpreter<'_> {
    /// A closure that is passed to something unknown is run once, on nothing.
    pub(super) fn argument(&mut self, argument: &Expr) -> Value {
        match argument {
            Expr::Closure(_) => self.apply(argument, vec![Value::nothing(); 2]),
            _ => self.eval(argument),
        }
    }

    /// Calls a closure, or a function by its path.
    pub(super) fn apply(&mut self, function: &Expr, arguments: Vec<Value>) -> Value {
        let path = match function {
            Expr::Closure(closure) => {
                return self.scoped(|run| {
                    for (parameter, argument) in closure.inputs.iter().zip(arguments) {
                        run.bind(parameter, argument);
                    }
                    run.eval(&closure.body)
                });
            }
            Expr::Path(path) => &path.path,
            other => return self.eval(other),
        };
        let (name, span) = (last_name(path), syn::spanned::Spanned::span(path));
        let owner = match path.segments.iter().rev().nth(1) {
            Some(segment) if segment.ident != "Self" => segment.ident.to_string(),
            Some(_) => self.calls.last().map(|caller| caller.owner.clone()).unwrap_or_default(),
            None => String::new(),
        };
        // It is taken out while it runs, so that one which names itself comes to an end.
        if let Some(closure) = self.closures.remove(&name) {
            let value = self.apply(&Expr::Closure(closure.clone()), arguments);
            self.closures.insert(name, closure);
            return value;
        }
        if let Some(helper) = self.definitions.helpers.get(&path_of(&owner, &name)) {
            return self.inline(helper, arguments);
        }
        match (owner.as_str(), name.as_str()) {
            ("Vec" | "String", "new" | "with_capacity") => Value::nothing(),
            (_, "Some" | "Ok" | "from" | "from_iter") => {
                arguments.into_iter().next().unwrap_or_else(Value::nothing)
            }
            (_, "new") => self.step(&format!("{} new", self.public_name(&owner)), arguments, span),
            _ if self.definitions.is_a_constructor(&owner, &name) => {
                self.step("{}", arguments, span)
            }
            _ => self.call(&name, arguments, span),
        }
    }

    /// Inlines the helper of this name. If there is none, the call is one step.
    fn call(&mut self, name: &str, arguments: Vec<Value>, span: proc_macro2::Span) -> Value {
        match self.definitions.helpers.get(name) {
            Some(helper) => self.inline(helper, arguments),
            None => self.step(self.public_name(name), arguments, span),
        }
    }

    pub(super) fn method(&mut self, call: &syn::ExprMethodCall) -> Value {
        let (name, span, receiver) =
            (call.method.to_string(), call.method.span(), self.eval(&call.receiver));
        let function =
            call.args.last().filter(|last| matches!(last, Expr::Closure(_)) || name == "map");
        match (name.as_str(), function) {
            (name, _) if TRANSPARENT.contains(&name) => return receiver,
            ("next", _) => return receiver.each(),
            ("count", _) => return Value::counter(),
            // Needless checks are made of these, so they count only as part of something more.
            ("len", _) => return Value::of("len", vec![receiver]),
            ("is_empty", _) => return Value::nothing(),
            ("enumerate", _) => {
                return Value::of("(,)", vec![Value::counter(), receiver.each()]).listed();
            }
            ("sum", _) => return self.step("sum", vec![receiver.each()], span),
            ("map" | "filter_map", Some(function)) => {
                return self.apply(function, vec![receiver.each()]).listed();
            }
            ("fold", Some(function)) => {
                return self.apply(function, vec![Value::counter(), receiver.each()]);
            }
            (name, Some(function)) if SEARCHES.contains(&name) => {
                let test = self.apply(function, vec![receiver.each()]);
                return match name {
                    "filter" | "take_while" => receiver,
                    "position" => Value::counter(),
                    "find" => receiver.each(),
                    _ => test,
                };
            }
            _ => {}
        }
        let operands: Vec<Value> = [receiver]
            .into_iter()
            .chain(call.args.iter().map(|argument| self.argument(argument)))
            .collect();
        if let ("push" | "push_str", [_, item]) = (name.as_str(), &operands[..]) {
            self.assign(&call.receiver, item.listed());
            return Value::nothing();
        }
        self.call(&name, operands, span)
    }
}
