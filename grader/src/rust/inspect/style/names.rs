//! The names that the student chose: whether they mean something, and are in Rust's letter case.

use std::collections::HashSet;

use syn::visit::{self, Visit};

use crate::evidence::{Finding, Judgement, Rule};
use crate::rust::inspect::parsed::{Parsed, line};

/// A poorly named local is one point. Two of them, as in `a == b`, are no fault.
const FREE_POINTS: usize = 2;
/// A function, constant or type is read from afar, so its name matters more.
const POINTS_FOR_AN_ITEM: usize = 3;

/// Locals that every programmer reads as a count or an index.
const COUNTERS: [&str; 4] = ["i", "j", "k", "n"];
/// Names of two letters that do mean something.
const SHORT_WORDS: [&str; 17] = [
    "ch", "ok", "id", "to", "at", "of", "by", "it", "lo", "hi", "me", "my", "eq", "ne", "is", "in",
    "op",
];
/// A name that is made only of these says nothing.
const PLACEHOLDERS: [&str; 24] = [
    "foo", "bar", "baz", "qux", "tmp", "temp", "thing", "things", "stuff", "asdf", "blah", "var",
    "variable", "func", "function", "helper", "do", "it", "my", "abc", "xyz", "qwe", "lol", "idk",
];

/// What a name stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Named {
    /// A variable, a parameter or a field.
    Local,
    /// Of a loop, a closure or a pattern: it is in sight wherever it is used.
    Binding,
    Function,
    Constant,
    Type,
}

/// One place where a name is introduced.
struct Name<'a> {
    text: String,
    named: Named,
    path: &'a str,
    line: usize,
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

/// The marks for meaningful names, and for conventions. The starter's names are not judged.
pub fn judge(starter: &[Parsed], files: &[Parsed]) -> (Judgement, Judgement) {
    let given = starter.iter().flat_map(|parsed| Collector::walk(parsed).names);
    let given: HashSet<(String, Named)> = given.map(|name| (name.text, name.named)).collect();
    let (mut names, mut brackets) = (Vec::new(), Vec::new());
    for collector in files.iter().map(Collector::walk) {
        // One slip is no habit.
        if let [first, _, ..] = collector.bracketed_conditions[..] {
            let message = "Rust puts no brackets round a condition: write `if a < b {`.";
            brackets.push(Finding::new(Rule::Conventions, collector.path, first, message));
        }
        names.extend(collector.names);
    }
    names.retain(|name| !given.contains(&(name.text.clone(), name.named)));
    (meaning(&names), conventions(&names, brackets))
}

/// A step is lost for every two points beyond the free ones.
fn meaning(names: &[Name]) -> Judgement {
    let mut seen = HashSet::new();
    let poor = names.iter().enumerate().filter(|&(index, name)| {
        is_poor(name) && !is_a_coordinate(names, index) && seen.insert(&name.text)
    });
    let poor: Vec<&Name> = poor.map(|(_, name)| name).collect();
    let points: usize = poor
        .iter()
        .map(|name| if name.named == Named::Local { 1 } else { POINTS_FOR_AN_ITEM })
        .sum();
    let advice = |name: &&Name| {
        let what = if name.named == Named::Function { "does" } else { "holds" };
        Finding::new(
            Rule::Names,
            name.path,
            name.line,
            format!("Rename `{}` to say what it {what}.", name.text),
        )
    };
    Judgement::new(
        points.saturating_sub(FREE_POINTS).div_ceil(2),
        poor.iter().map(advice).collect(),
    )
}

/// A step is lost for every two findings. A name that is poor has cost a mark already.
fn conventions(names: &[Name], mut findings: Vec<Finding>) -> Judgement {
    let mut seen = HashSet::new();
    findings.extend(
        names.iter().filter_map(|name| {
            miscased(name).filter(|_| !is_poor(name) && seen.insert(&name.text))
        }),
    );
    Judgement::new(findings.len().div_ceil(2), findings)
}

/// Whether the name at `index` is one of `x` and `y` side by side, of `dx` and `dy`, or the like.
fn is_a_coordinate(names: &[Name], index: usize) -> bool {
    let next_axis = |pair: &[Name]| {
        let (one, next) = (&pair[0].text, &pair[1].text);
        pair.iter().all(|name| name.named != Named::Constant && name.named != Named::Type)
            && one != next
            && (one.replace('x', "y") == *next || one.replace('y', "z") == *next)
    };
    names[index.saturating_sub(1)..names.len().min(index + 2)].windows(2).any(next_axis)
}

/// Whether a name is too short, or too vague, to say anything.
fn is_poor(name: &Name) -> bool {
    let words = words(&name.text);
    let stems: Vec<&str> = words
        .iter()
        .map(|word| word.trim_end_matches(|digit: char| digit.is_ascii_digit()))
        .collect();
    let stem = stems.concat();
    let is_exempt = name.named == Named::Binding || name.text.starts_with('_') || !stem.is_ascii();
    let is_a_counter = name.named == Named::Local && COUNTERS.contains(&name.text.as_str());
    if is_exempt || is_a_counter || SHORT_WORDS.contains(&stem.as_str()) {
        return false;
    }
    let is_one_letter = stem.bytes().all(|letter| Some(letter) == stem.bytes().next());
    stem.len() <= 2
        || is_one_letter
        || stems.iter().all(|word| word.is_empty() || PLACEHOLDERS.contains(word))
}

/// A finding, if the name is not in the letter case that Rust uses for such a thing.
fn miscased(name: &Name) -> Option<Finding> {
    let (text, words) = (name.text.trim_matches('_'), words(&name.text));
    let capitalised = |word: &String| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    let (what, better) = match name.named {
        Named::Constant if text.contains(char::is_lowercase) => {
            ("constants in CAPITALS", words.join("_").to_uppercase())
        }
        Named::Type if text.starts_with(char::is_lowercase) || text.contains('_') => {
            ("types in CamelCase", words.iter().map(capitalised).collect())
        }
        Named::Local | Named::Binding | Named::Function if text.contains(char::is_uppercase) => {
            ("variables and functions in snake_case", words.join("_"))
        }
        _ => return None,
    };
    let message = format!("Rust writes {what}: rename `{}` to `{better}`.", name.text);
    Some(Finding::new(Rule::Conventions, name.path, name.line, message))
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
