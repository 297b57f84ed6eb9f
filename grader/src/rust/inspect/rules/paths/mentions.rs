//! Finds each text in a submission that may be a path, and what is done with it.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr};

use super::value::{self, Bindings, Texts, UNKNOWN, is_known, unknown};
use crate::rust::inspect::parsed::{Parsed, last_name};

/// A bare `read` is more often the student's own function.
const READERS: [&str; 6] =
    ["File::open", "fs::read", "fs::read_to_string", "fs::read_dir", "read_to_string", "read_dir"];
/// The last argument of `copy` and `rename` is what they create, and the first of the others.
const CREATORS: [&str; 9] = [
    "File::create",
    "File::create_new",
    "fs::write",
    "write",
    "fs::create_dir",
    "fs::create_dir_all",
    "create_dir_all",
    "fs::copy",
    "fs::rename",
];
/// Macros, functions and methods that show a text or look at it, and do not open it.
const TAKE_A_MESSAGE: &str = "print println eprint eprintln write writeln panic todo unimplemented \
    unreachable assert assert_eq assert_ne matches Err expect map_err ok_or ok_or_else contains \
    starts_with ends_with strip_suffix replace";

/// A constant may be made of others, which are made of others, so many times over.
const CONSTANT_DEPTH: usize = 4;

/// What is done with a text.
#[derive(Clone, Copy, PartialEq)]
pub enum PathUse {
    Read,
    /// By `include_str!` or `include_bytes!`, which start from the source file's folder.
    Included,
    Created,
    /// Handed to something else, which may open it.
    Passed,
}

/// One text, at one place.
pub struct Mention<'a> {
    pub text: String,
    pub usage: PathUse,
    pub file: &'a str,
    pub line: usize,
    /// Tells the function that it is in from the others.
    pub function: usize,
}

struct Finder<'a> {
    file: &'a str,
    function: usize,
    scope: Bindings,
    /// How many variables were declared outside the present block.
    outer_variables: usize,
    /// What becomes of a text that is met now. `None` in a message, or in a piece of a longer text.
    usage: Option<PathUse>,
    found: Vec<Mention<'a>>,
}

pub fn find(files: &[Parsed]) -> Vec<Mention<'_>> {
    let mut finder = Finder {
        file: "",
        function: 0,
        scope: Bindings::default(),
        outer_variables: 0,
        usage: Some(PathUse::Passed),
        found: Vec::new(),
    };
    // Each round learns the constants that are made of those from the round before.
    for _ in 0..CONSTANT_DEPTH {
        let known = finder.scope.constants.clone();
        finder.found.clear();
        for parsed in files {
            finder.file = &parsed.path;
            finder.visit_file(&parsed.tree);
        }
        if finder.scope.constants == known {
            break;
        }
    }
    finder.found
}

impl Finder<'_> {
    fn note(&mut self, texts: Texts, usage: PathUse, place: &impl Spanned) {
        let (file, function, line) = (self.file, self.function, place.span().start().line);
        self.found.extend(texts.into_iter().map(|text| Mention {
            text,
            usage,
            file,
            line,
            function,
        }));
    }

    fn with(&mut self, usage: Option<PathUse>, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.usage, usage);
        walk(self);
        self.usage = outer;
    }

    /// Returns the value of an expression, and notes the whole of it if it has a `usage`. One that
    /// is only given a name has none: each use of the name is a mention of its own.
    fn take(&mut self, expression: &Expr, usage: Option<PathUse>) -> Texts {
        let texts = self.scope.value(expression);
        usage.into_iter().for_each(|usage| self.note(texts.clone(), usage, expression));
        let within = if is_known(&texts) { None } else { Some(PathUse::Passed) };
        self.with(within, |finder| visit::visit_expr(finder, expression));
        texts
    }

    fn constant(&mut self, name: &syn::Ident, expression: &Expr) {
        let texts = self.take(expression, None);
        // One in a home folder counts even if we never see it used.
        let personal = texts.iter().filter(|text| super::is_personal(text)).cloned().collect();
        self.note(personal, PathUse::Passed, expression);
        if is_known(&texts) {
            self.scope.constants.insert(name.to_string(), texts);
        }
    }

    fn bind(&mut self, pattern: &syn::Pat, texts: Texts) {
        match pattern {
            syn::Pat::Ident(name) => self.scope.variables.push((name.ident.to_string(), texts)),
            syn::Pat::Type(typed) => self.bind(&typed.pat, texts),
            other => self.visit_pat(other),
        }
    }

    /// A change in an inner block may or may not happen, so it leaves the variable unknown.
    fn change(&mut self, target: &Expr, new: impl FnOnce(&Texts) -> Texts) {
        let name = value::variable_name(target);
        let variables = &mut self.scope.variables;
        if let Some(index) = variables.iter().rposition(|(own, _)| Some(own) == name.as_ref()) {
            let is_sure = index >= self.outer_variables;
            variables[index].1 = if is_sure { new(&variables[index].1) } else { unknown() };
        }
    }

    fn is_a_known_variable(&self, expression: &Expr) -> bool {
        value::variable_name(expression).is_some() && is_known(&self.scope.value(expression))
    }
}

impl<'t> Visit<'t> for Finder<'_> {
    fn visit_attribute(&mut self, _: &'t syn::Attribute) {}

    fn visit_item_const(&mut self, item: &'t syn::ItemConst) {
        self.constant(&item.ident, &item.expr);
    }

    fn visit_item_static(&mut self, item: &'t syn::ItemStatic) {
        self.constant(&item.ident, &item.expr);
    }

    fn visit_impl_item_const(&mut self, item: &'t syn::ImplItemConst) {
        self.constant(&item.ident, &item.expr);
    }

    fn visit_signature(&mut self, signature: &'t syn::Signature) {
        self.function += 1;
        visit::visit_signature(self, signature);
    }

    fn visit_block(&mut self, block: &'t syn::Block) {
        let declared = self.scope.variables.len();
        let outer = std::mem::replace(&mut self.outer_variables, declared);
        visit::visit_block(self, block);
        self.scope.variables.truncate(declared);
        self.outer_variables = outer;
    }

    fn visit_pat(&mut self, pattern: &'t syn::Pat) {
        if let syn::Pat::Ident(name) = pattern {
            self.scope.variables.push((name.ident.to_string(), unknown()));
        }
        self.with(None, |finder| visit::visit_pat(finder, pattern));
    }

    fn visit_local(&mut self, local: &'t syn::Local) {
        let Some(init) = &local.init else { return self.visit_pat(&local.pat) };
        let texts = self.take(&init.expr, None);
        init.diverge.iter().for_each(|(_, otherwise)| self.visit_expr(otherwise));
        self.bind(&local.pat, texts);
    }

    fn visit_expr_for_loop(&mut self, walk: &'t syn::ExprForLoop) {
        let texts = self.take(&walk.expr, None);
        self.bind(&walk.pat, texts);
        self.visit_block(&walk.body);
    }

    fn visit_expr(&mut self, expression: &'t Expr) {
        match self.usage {
            Some(usage) if is_known(&self.scope.value(expression)) => {
                self.take(expression, Some(usage));
            }
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_expr_assign(&mut self, assignment: &'t syn::ExprAssign) {
        let texts = self.scope.value(&assignment.right);
        self.visit_expr(&assignment.right);
        self.change(&assignment.left, |_| texts);
    }

    fn visit_expr_binary(&mut self, pair: &'t syn::ExprBinary) {
        if matches!(pair.op, BinOp::AddAssign(_)) {
            let end = self.scope.value(&pair.right);
            self.change(&pair.left, |start| value::concatenated(start, &end));
        }
        let is_idle = matches!(pair.op, BinOp::Eq(_) | BinOp::Ne(_) | BinOp::AddAssign(_));
        self.with(self.usage.filter(|_| !is_idle), |finder| visit::visit_expr_binary(finder, pair));
    }

    fn visit_expr_call(&mut self, call: &'t syn::ExprCall) {
        let name = value::callee(call);
        let is_in = |list: &[&str]| list.contains(&name.as_str());
        let created = usize::from(is_in(&["fs::copy", "fs::rename"]));
        for (index, argument) in call.args.iter().enumerate() {
            if is_in(&READERS) && call.args.len() == 1 {
                self.take(argument, Some(PathUse::Read));
            } else if is_in(&CREATORS) && index == created {
                self.take(argument, Some(PathUse::Created));
            } else {
                let usage = self.usage.filter(|_| !takes_a_message(&name) && !is_in(&CREATORS));
                self.with(usage, |finder| finder.visit_expr(argument));
            }
        }
        // In `paths.iter().map(File::open)`, a reader is named and not called. Here it is called.
        if !matches!(*call.func, Expr::Path(_)) {
            self.visit_expr(&call.func);
        }
    }

    fn visit_expr_path(&mut self, name: &'t syn::ExprPath) {
        let is_a_reader = ["open", "read", "read_to_string"].contains(&&*last_name(&name.path));
        if is_a_reader && (name.path.segments.len() > 1 || name.path.is_ident("read_to_string")) {
            self.note(unknown(), PathUse::Read, name);
        }
    }

    fn visit_expr_method_call(&mut self, call: &'t syn::ExprMethodCall) {
        let (name, receiver) = (call.method.to_string(), &*call.receiver);
        let argument = call.args.first();
        let usage = match (name.as_str(), argument) {
            ("open", Some(path)) if opening_creates(receiver).is_some() => {
                let creates = opening_creates(receiver) == Some(true);
                self.take(path, Some(if creates { PathUse::Created } else { PathUse::Read }));
                return;
            }
            ("push" | "push_str" | "pop" | "set_file_name" | "set_extension" | "extend", _)
                if self.is_a_known_variable(receiver) =>
            {
                let end = argument.map_or_else(unknown, |end| self.scope.value(end));
                let is_a_letter = end.concat().chars().count() == 1 && end.concat() != UNKNOWN;
                self.change(receiver, |start| match name.as_str() {
                    "push" if start.len() > 1 => [start.clone(), end].concat(),
                    "push" if !is_a_letter => value::joined(start, &end),
                    "push" | "push_str" => value::concatenated(start, &end),
                    _ => unknown(),
                });
                return self.with(None, |finder| visit::visit_expr_method_call(finder, call));
            }
            // The pieces of one path may be collected into it.
            ("collect" | "concat", None) if is_known(&self.scope.value(receiver)) => return,
            (name, _) if takes_a_message(name) => None,
            // `input.txt` in place of a missing argument is the user's to supply.
            ("unwrap_or" | "unwrap_or_else" | "map_or", _) if !has_a_folder(call) => None,
            _ => self.usage,
        };
        self.with(self.usage.filter(|_| name != "replace"), |finder| finder.visit_expr(receiver));
        self.with(usage, |finder| {
            call.args.iter().for_each(|argument| finder.visit_expr(argument))
        });
    }

    fn visit_macro(&mut self, call: &'t syn::Macro) {
        let name = last_name(&call.path);
        let usage = self.usage.filter(|_| !takes_a_message(&name));
        if let Some(arguments) = value::arguments(call) {
            for argument in &arguments {
                if ["include_str", "include_bytes"].contains(&name.as_str()) {
                    self.take(argument, Some(PathUse::Included));
                } else {
                    self.with(usage, |finder| finder.visit_expr(argument));
                }
            }
        } else if let Ok(statements) = call.parse_body_with(syn::Block::parse_within) {
            statements.iter().for_each(|statement| self.visit_stmt(statement));
        }
    }
}

fn has_a_folder(call: &syn::ExprMethodCall) -> bool {
    call.args.span().source_text().is_none_or(|text| text.contains(['/', '\\']))
}

fn takes_a_message(name: &str) -> bool {
    TAKE_A_MESSAGE.split(' ').any(|listed| listed == name)
}

/// Whether options such as `OpenOptions::new().create(true)` write. `None` if they are no such thing.
fn opening_creates(mut options: &Expr) -> Option<bool> {
    let mut creates = false;
    while let Expr::MethodCall(call) = options {
        creates |= ["create", "create_new"].iter().any(|name| call.method == name);
        options = &call.receiver;
    }
    let Expr::Call(start) = options else { return None };
    ["OpenOptions::new", "File::options"]
        .contains(&value::callee(start).as_str())
        .then_some(creates)
}
