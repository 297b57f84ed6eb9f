//! The names that the student chose: whether they mean something, and are in Rust's letter case.

use std::collections::HashSet;

use syn::visit::{self, Visit};

use super::Judgement;
use crate::assignment::interface::File;
use crate::inspect::{Finding, Parsed, Rule, line};

/// Two terse locals, as in `a == b`, are no fault. A function or constant is read from afar.
const FREE_POINTS: usize = 2;
const POINTS_FOR_AN_ITEM: usize = 3;

const COUNTERS: [&str; 4] = ["i", "j", "k", "n"];
const SHORT_WORDS: [&str; 16] = [
    "ch", "ok", "id", "to", "at", "of", "by", "it", "lo", "hi", "me", "my", "eq", "ne", "is", "in",
];
const PLACEHOLDERS: [&str; 24] = [
    "foo", "bar", "baz", "qux", "tmp", "temp", "thing", "things", "stuff", "asdf", "blah", "var",
    "variable", "func", "function", "helper", "do", "it", "my", "abc", "xyz", "qwe", "lol", "idk",
];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Local,
    /// Of a loop, a closure or a pattern: it is in sight wherever it is used.
    Brief,
    Function,
    Constant,
    Type,
}

struct Name {
    text: String,
    role: Role,
    file: File,
    line: usize,
}

struct Collector {
    file: File,
    role: Role,
    /// In a pattern that may fail, `None` or `MAX` looks just like a new name.
    is_refutable: bool,
    in_trait_impl: bool,
    names: Vec<Name>,
    bracketed_conditions: Vec<usize>,
}

/// The marks for meaningful names, and for conventions.
pub fn judge(files: &[Parsed]) -> (Judgement, Judgement) {
    let (mut names, mut conventions) = (Vec::new(), Vec::new());
    for parsed in files {
        let (file, bracketed_conditions) = (parsed.file, Vec::new());
        let mut collector = Collector {
            file,
            role: Role::Local,
            is_refutable: false,
            in_trait_impl: false,
            names,
            bracketed_conditions,
        };
        collector.visit_file(&parsed.tree);
        names = collector.names;
        // One slip is no habit.
        if let [first, _, ..] = collector.bracketed_conditions[..] {
            conventions.push(Finding::new(
                Rule::Conventions,
                file,
                first,
                "Rust puts no brackets round a condition: write `if a < b {`.",
            ));
        }
    }

    let mut seen = HashSet::new();
    let poor: Vec<&Name> =
        names.iter().filter(|name| is_poor(name) && seen.insert(&name.text)).collect();
    let points: usize =
        poor.iter().map(|name| if name.role == Role::Local { 1 } else { POINTS_FOR_AN_ITEM }).sum();
    let advice = |name: &&Name| {
        let what = if name.role == Role::Function { "does" } else { "holds" };
        Finding::new(
            Rule::Names,
            name.file,
            name.line,
            format!("Rename `{}` to say what it {what}.", name.text),
        )
    };
    let meaning = Judgement::new(
        points.saturating_sub(FREE_POINTS).div_ceil(2),
        poor.iter().map(advice).collect(),
    );

    let mut seen = HashSet::new();
    conventions.extend(
        names.iter().filter_map(|name| {
            miscased(name).filter(|_| !is_poor(name) && seen.insert(&name.text))
        }),
    );
    (meaning, Judgement::new(conventions.len().div_ceil(2), conventions))
}

fn is_poor(name: &Name) -> bool {
    let words = words(&name.text);
    let stems: Vec<&str> = words
        .iter()
        .map(|word| word.trim_end_matches(|digit: char| digit.is_ascii_digit()))
        .collect();
    let stem = stems.concat();
    let is_exempt = name.role == Role::Brief || name.text.starts_with('_') || !stem.is_ascii();
    let is_a_counter = name.role == Role::Local && COUNTERS.contains(&name.text.as_str());
    if is_exempt || is_a_counter || SHORT_WORDS.contains(&stem.as_str()) {
        return false;
    }
    let is_one_letter = stem.bytes().all(|letter| Some(letter) == stem.bytes().next());
    stem.len() <= 2
        || is_one_letter
        || stems.iter().all(|word| word.is_empty() || PLACEHOLDERS.contains(word))
}

fn miscased(name: &Name) -> Option<Finding> {
    let (text, words) = (name.text.trim_matches('_'), words(&name.text));
    let capitalised = |word: &String| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    let (what, better) = match name.role {
        Role::Constant if text.contains(char::is_lowercase) => {
            ("constants in CAPITALS", words.join("_").to_uppercase())
        }
        Role::Type if text.starts_with(char::is_lowercase) || text.contains('_') => {
            ("types in CamelCase", words.iter().map(capitalised).collect())
        }
        Role::Local | Role::Brief | Role::Function if text.contains(char::is_uppercase) => {
            ("variables and functions in snake_case", words.join("_"))
        }
        _ => return None,
    };
    let message = format!("Rust writes {what}: rename `{}` to `{better}`.", name.text);
    Some(Finding::new(Rule::Conventions, name.file, name.line, message))
}

/// The words of a name in any letter case, in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), '_');
    for letter in name.trim_start_matches("r#").chars() {
        spaced.extend((letter.is_uppercase() && previous.is_lowercase()).then_some('_'));
        spaced.extend(letter.to_lowercase());
        previous = letter;
    }
    spaced.split('_').filter(|word| !word.is_empty()).map(String::from).collect()
}

impl Collector {
    fn add(&mut self, name: &syn::Ident, role: Role) {
        self.names.push(Name { text: name.to_string(), role, file: self.file, line: line(name) });
    }

    fn pattern(&mut self, pattern: &syn::Pat, role: Role, is_refutable: bool) {
        (self.role, self.is_refutable) = (role, is_refutable);
        self.visit_pat(pattern);
    }

    fn condition(&mut self, condition: &syn::Expr) {
        if let syn::Expr::Paren(brackets) = condition {
            self.bracketed_conditions.push(brackets.paren_token.span.open().start().line);
        }
    }
}

impl<'a> Visit<'a> for Collector {
    fn visit_pat_ident(&mut self, pattern: &'a syn::PatIdent) {
        if !(self.is_refutable && pattern.ident.to_string().starts_with(char::is_uppercase)) {
            self.add(&pattern.ident, self.role);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_local(&mut self, local: &'a syn::Local) {
        self.pattern(
            &local.pat,
            Role::Local,
            local.init.as_ref().is_some_and(|init| init.diverge.is_some()),
        );
        local.init.iter().for_each(|init| self.visit_local_init(init));
    }

    fn visit_signature(&mut self, signature: &'a syn::Signature) {
        if !self.in_trait_impl {
            self.add(&signature.ident, Role::Function);
        }
        for parameter in &signature.inputs {
            let syn::FnArg::Typed(typed) = parameter else { continue };
            // `c: char` and `f: &mut Formatter` are how the standard library itself names them.
            let is_a_char =
                matches!(&*typed.ty, syn::Type::Path(path) if path.path.is_ident("char"));
            self.pattern(
                &typed.pat,
                if is_a_char || self.in_trait_impl { Role::Brief } else { Role::Local },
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
        closure.inputs.iter().for_each(|input| self.pattern(input, Role::Brief, false));
        self.visit_expr(&closure.body);
    }

    fn visit_expr_for_loop(&mut self, walk: &'a syn::ExprForLoop) {
        self.pattern(&walk.pat, Role::Brief, false);
        self.visit_expr(&walk.expr);
        self.visit_block(&walk.body);
    }

    fn visit_arm(&mut self, arm: &'a syn::Arm) {
        self.pattern(&arm.pat, Role::Brief, true);
        self.visit_expr(&arm.body);
    }

    fn visit_expr_let(&mut self, test: &'a syn::ExprLet) {
        self.pattern(&test.pat, Role::Brief, true);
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
            syn::Item::Const(item) => self.add(&item.ident, Role::Constant),
            syn::Item::Static(item) => self.add(&item.ident, Role::Constant),
            syn::Item::Struct(item) => self.add(&item.ident, Role::Type),
            syn::Item::Enum(item) => self.add(&item.ident, Role::Type),
            syn::Item::Type(item) => self.add(&item.ident, Role::Type),
            syn::Item::Trait(item) => self.add(&item.ident, Role::Type),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item_const(&mut self, constant: &'a syn::ImplItemConst) {
        self.add(&constant.ident, Role::Constant);
        visit::visit_impl_item_const(self, constant);
    }

    fn visit_field(&mut self, field: &'a syn::Field) {
        field.ident.iter().for_each(|name| self.add(name, Role::Local));
    }
}
