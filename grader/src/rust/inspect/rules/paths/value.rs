//! Works out the text of an expression that may be a path, as far as the source shows it.

use std::collections::BTreeMap;

use syn::punctuated::Punctuated;
use syn::{Expr, Lit, Token};

use crate::rust::inspect::parsed::last_name;

/// Stands in a text for a piece that is known only when the program runs.
pub const UNKNOWN: &str = "\u{1}";
/// Stands for the folder that holds `Cargo.toml`.
pub const CRATE: &str = "\u{2}";

/// These keep text that doubles at every step from filling the memory.
const MOST_TEXTS: usize = 32;
const MOST_BYTES: usize = 400;

/// Methods and functions that give back the same text, or the same list, in another type.
const CONVERSIONS: [&str; 22] = [
    "to_string",
    "to_owned",
    "to_path_buf",
    "to_str",
    "to_string_lossy",
    "as_str",
    "as_path",
    "as_ref",
    "into",
    "clone",
    "display",
    "unwrap",
    "unwrap_or_default",
    "expect",
    "iter",
    "into_iter",
    "copied",
    "Path::new",
    "PathBuf::from",
    "String::from",
    "OsStr::new",
    "OsString::from",
];

/// Each text that an expression may have: one, or all those of a list.
pub type Texts = Vec<String>;

pub fn unknown() -> Texts {
    vec![UNKNOWN.to_string()]
}

pub fn is_known(texts: &Texts) -> bool {
    texts.iter().any(|text| text != UNKNOWN)
}

/// The names that are in sight at one place in the code.
#[derive(Default)]
pub struct Bindings {
    pub constants: BTreeMap<String, Texts>,
    /// The innermost last.
    pub variables: Vec<(String, Texts)>,
}

impl Bindings {
    pub fn value(&self, expression: &Expr) -> Texts {
        match expression {
            Expr::Lit(literal) => match &literal.lit {
                Lit::Str(text) if text.value().len() <= MOST_BYTES => vec![text.value()],
                Lit::Char(letter) => vec![letter.value().to_string()],
                _ => unknown(),
            },
            Expr::Path(name) => self.named(&last_name(&name.path)),
            Expr::Reference(inner) => self.value(&inner.expr),
            Expr::Paren(inner) => self.value(&inner.expr),
            Expr::Try(inner) => self.value(&inner.expr),
            Expr::Array(list) => self.any_of(&list.elems),
            Expr::Binary(sum) if matches!(sum.op, syn::BinOp::Add(_)) => {
                concatenated(&self.value(&sum.left), &self.value(&sum.right))
            }
            Expr::Call(call) => match (callee(call).as_str(), call.args.first()) {
                (name, Some(only)) if CONVERSIONS.contains(&name) => self.value(only),
                ("PathBuf::new", None) => vec![String::new()],
                ("env::var" | "env::var_os", Some(name)) => variable(&self.value(name)),
                (name, None) if name.ends_with("current_dir") => vec![CRATE.to_string()],
                (name, None) if name.ends_with("home_dir") => vec!["~".to_string()],
                _ => unknown(),
            },
            Expr::MethodCall(call) => match (call.method.to_string().as_str(), call.args.first()) {
                (name, _) if CONVERSIONS.contains(&name) => self.value(&call.receiver),
                ("join", Some(last)) => self.join(call, last),
                ("parent", None) => joined(&self.value(&call.receiver), &vec!["..".to_string()]),
                _ => unknown(),
            },
            Expr::Macro(call) => self.of_macro(&call.mac),
            _ => unknown(),
        }
    }

    fn named(&self, name: &str) -> Texts {
        let variable = self.variables.iter().rev().find(|(own, _)| own == name);
        variable
            .map(|(_, texts)| texts)
            .or(self.constants.get(name))
            .cloned()
            .unwrap_or_else(unknown)
    }

    fn any_of<'a>(&self, list: impl IntoIterator<Item = &'a Expr>) -> Texts {
        list.into_iter().flat_map(|entry| self.value(entry)).take(MOST_TEXTS).collect()
    }

    /// Both a path and a list of strings have a `join`.
    fn join(&self, call: &syn::ExprMethodCall, argument: &Expr) -> Texts {
        let (receiver, argument) = (self.value(&call.receiver), self.value(argument));
        let is_a_separator = |text: &String| ["/", "\\", "", UNKNOWN].contains(&text.as_str());
        match &argument[..] {
            [separator] if receiver.len() > 1 && is_a_separator(separator) => Vec::from_iter(
                Some(receiver.join(separator)).filter(|text| text.len() <= MOST_BYTES),
            ),
            _ => joined(&receiver, &argument),
        }
    }

    fn of_macro(&self, call: &syn::Macro) -> Texts {
        let name = last_name(&call.path);
        if !["concat", "format", "env", "option_env", "vec"].contains(&name.as_str()) {
            return unknown();
        }
        let arguments = arguments(call).unwrap_or_default();
        match (name.as_str(), arguments.split_first()) {
            ("vec", Some(_)) => self.any_of(&arguments),
            ("concat", Some((first, rest))) => rest
                .iter()
                .fold(self.value(first), |all, next| concatenated(&all, &self.value(next))),
            ("format", Some((template, rest))) => {
                self.formatted(&self.value(template).concat(), rest)
            }
            (_, Some((name, _))) => variable(&self.value(name)),
            _ => unknown(),
        }
    }

    fn formatted(&self, template: &str, arguments: &[Expr]) -> Texts {
        let mut pieces = template.split('{');
        let mut texts = vec![pieces.next().unwrap_or_default().to_string()];
        let mut in_order = arguments.iter();
        for piece in pieces {
            let Some((blank, after)) = piece.split_once('}') else { return unknown() };
            let by_name = arguments.iter().find_map(|argument| match argument {
                Expr::Assign(pair) if variable_name(&pair.left)? == blank => Some(&*pair.right),
                _ => None,
            });
            let argument = match blank.parse::<usize>() {
                Ok(index) => arguments.get(index),
                Err(_) if blank.is_empty() || blank.starts_with(':') => in_order.next(),
                Err(_) => by_name,
            };
            let filling = argument.map_or_else(|| self.named(blank), |found| self.value(found));
            texts = concatenated(&concatenated(&texts, &filling), &vec![after.to_string()]);
        }
        texts
    }
}

/// The last two names of what is called, such as `File::open`.
pub fn callee(call: &syn::ExprCall) -> String {
    let Expr::Path(name) = &*call.func else { return String::new() };
    let names: Vec<String> = name.path.segments.iter().map(|part| part.ident.to_string()).collect();
    names[names.len().saturating_sub(2)..].join("::")
}

pub fn variable_name(expression: &Expr) -> Option<String> {
    let Expr::Path(name) = expression else { return None };
    name.path.get_ident().map(ToString::to_string)
}

/// `None` unless they are expressions parted by commas.
pub fn arguments(call: &syn::Macro) -> Option<Vec<Expr>> {
    let parsed = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
    parsed.ok().map(Vec::from_iter)
}

/// The value of an environment variable.
fn variable(name: &Texts) -> Texts {
    vec![String::from(match name.concat().as_str() {
        "CARGO_MANIFEST_DIR" | "PWD" => CRATE,
        "HOME" | "USERPROFILE" | "HOMEPATH" => "~",
        _ => UNKNOWN,
    })]
}

pub fn concatenated(starts: &Texts, ends: &Texts) -> Texts {
    combined(starts, ends, |start, end| match (start, end) {
        (UNKNOWN, UNKNOWN) => UNKNOWN.to_string(),
        _ => format!("{start}{end}"),
    })
}

/// As `Path::join` does it: an absolute path takes the place of what came before.
pub fn joined(starts: &Texts, ends: &Texts) -> Texts {
    combined(starts, ends, |start, end| match start.is_empty() || end.starts_with('/') {
        true if start != UNKNOWN => end.to_string(),
        _ => format!("{start}/{end}"),
    })
}

fn combined(starts: &Texts, ends: &Texts, combine: fn(&str, &str) -> String) -> Texts {
    let pairs = starts.iter().flat_map(|start| ends.iter().map(move |end| combine(start, end)));
    let short = |text: String| if text.len() <= MOST_BYTES { text } else { UNKNOWN.to_string() };
    pairs.take(MOST_TEXTS).map(short).collect()
}
