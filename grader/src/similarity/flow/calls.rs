//! Calls: helpers and closures are inlined, and the library's iterators become "each item of".

use syn::Expr;

use super::{Run, Value};
use crate::inspect::last_name;

/// Methods that change how a value is held, but not what it is.
#[rustfmt::skip]
const TRANSPARENT: [&str; 21] = [
    "iter", "iter_mut", "into_iter", "copied", "cloned", "clone", "collect", "as_str", "as_slice", "unwrap",
    "expect", "to_vec", "to_owned", "to_string", "into", "is_some", "is_none", "is_ok", "is_err", "ok", "peekable",
];
const SEARCHES: [&str; 8] =
    ["any", "all", "position", "find", "for_each", "take_while", "retain", "filter"];

impl Run<'_> {
    pub(super) fn argument(&mut self, argument: &Expr) -> Value {
        match argument {
            Expr::Closure(_) => self.apply(argument, vec![Value::nothing(); 2]),
            _ => self.eval(argument),
        }
    }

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
        let kind = path
            .segments
            .iter()
            .rev()
            .nth(1)
            .map(|segment| segment.ident.to_string())
            .unwrap_or_default();
        if let Some(closure) = self.closures.get(&name).cloned() {
            return self.apply(&Expr::Closure(closure), arguments);
        }
        match (kind.as_str(), name.as_str()) {
            ("Vec" | "String", "new" | "with_capacity") => Value::nothing(),
            (_, "with_letter") => self.step("{}", arguments, span),
            (_, "Some" | "Ok" | "from" | "from_iter") => {
                arguments.into_iter().next().unwrap_or_else(Value::nothing)
            }
            (_, "new") => self.step(
                &format!("{} new", kind.replace("Self", self.file.owner())),
                arguments,
                span,
            ),
            _ => self
                .inline(&name, arguments.clone())
                .unwrap_or_else(|| self.step(&name, arguments, span)),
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
            // They are the usual stuff of needless checks, so they count only as part of something more.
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
        self.inline(&name, operands.clone()).unwrap_or_else(|| self.step(&name, operands, span))
    }
}
