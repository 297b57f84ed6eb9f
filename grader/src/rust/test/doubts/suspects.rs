//! Code of a student's that could decide a test's check in place of Rust's or the model's.

use std::collections::BTreeSet;
use std::ops::Range;

use super::methods::{self, ANY, Function};
use super::words;
use crate::common::sources::Sources;
use crate::rust::build::SUPPORT;
use crate::source::{self, ItemKind, Outline};

const COMPARING: [&str; 8] = ["eq", "ne", "partial_cmp", "cmp", "lt", "le", "gt", "ge"];
const DERIVABLE: [&str; 5] = ["PartialEq", "PartialOrd", "Ord", "Debug", "Hash"];

/// As in `(got - expected).abs() < 0.001`, and `assert!(!got)`.
const OPERATORS: [&str; 5] = ["sub", "div", "rem", "bitxor", "not"];

/// A test may put both sides of a check through one of these.
const SHOWING: [&str; 6] = ["fmt", "hash", "deref", "as_ref", "borrow", "to_string"];

/// With those that return a `bool`, these methods are how a test checks a value without `==`.
const CHECKING: &str =
    "unwrap unwrap_err expect expect_err ok err abs abs_diff to_string all any contains";

/// A path, a place in its file, and what goes there.
pub type Edit = (String, Range<usize>, String);

#[derive(Clone)]
pub struct Suspect {
    /// Such as "`PartialEq` for `Point`".
    pub what: String,
    pub is_unsafe: bool,
    /// The file, and where a probe can be put. `None` if none can.
    pub start: Option<(String, usize)>,
    pub remedy: Option<Remedy>,
}

/// What can be put in its place, to see whether the tests pass without it.
#[derive(Clone)]
pub struct Remedy {
    pub edits: Vec<Edit>,
    /// The model's own code need not fit the student's fields.
    pub may_not_compile: bool,
}

/// What a student's code is held against.
pub struct Course<'t> {
    /// The functions of the model, the starter and the given code.
    functions: Vec<(Function<'t>, &'t str)>,
    types: BTreeSet<String>,
    has_unsafe: bool,
    of_tests: BTreeSet<&'t str>,
    /// Whether some test asks that two values differ, and so is a test of `eq` itself.
    tests_inequality: bool,
}

impl<'t> Course<'t> {
    /// `own` are the model's and the starter's files.
    pub fn new(own: &[&'t str], given: &[&'t str], tests: &[&'t str]) -> Self {
        let all = || own.iter().chain(given).copied();
        let of_file =
            |text: &'t str| methods::functions(text).into_iter().map(move |own| (own, text));
        let types = |text: &str| -> Vec<String> {
            let tokens = source::code(text);
            let named = tokens.windows(2).filter(|pair| ["struct", "enum"].contains(&pair[0].text));
            named.map(|pair| pair[1].text.to_string()).collect()
        };
        let (of_tests, has_unsafe) =
            (words(tests.iter().copied()), own.iter().any(|text| has_unsafe(text)));
        Self {
            functions: all().flat_map(of_file).collect(),
            types: all().flat_map(types).collect(),
            tests_inequality: of_tests.contains("assert_ne")
                || tests.iter().any(|text| text.contains(" != ")),
            has_unsafe,
            of_tests,
        }
    }

    pub fn suspects(&self, own: &Sources) -> Vec<Suspect> {
        let mut found = Vec::new();
        let is_given_a_name = own.rust().any(|(_, text)| passes_eq_to_a_macro(text));
        for (path, text) in own.rust() {
            for function in methods::functions(text).iter().filter(|own| own.is_a_method()) {
                let is_comparing =
                    COMPARING.contains(&function.name) || (function.name == ANY && is_given_a_name);
                let Some(remedy) = self.judge(function, is_comparing, path, own) else { continue };
                let start = function.start_with("").map(|(at, _)| (path.to_string(), at.start));
                found.push(Suspect { what: describe(function), is_unsafe: false, start, remedy });
            }
            if !self.has_unsafe {
                found.extend(unsafe_code(path, text));
            }
        }
        found
    }

    /// `None` if the function is above suspicion, and else its remedy if it has one.
    fn judge(
        &self,
        function: &Function,
        is_comparing: bool,
        path: &str,
        own: &Sources,
    ) -> Option<Option<Remedy>> {
        let (name, block) = (function.name, &function.block);
        let body = match function.body {
            Some(body) => body,
            None if function.signature.contains(&ANY) => "",
            None => return None,
        };
        let twins: Vec<_> = self
            .functions
            .iter()
            .filter(|(model, _)| is_twin(model, function, is_comparing))
            .collect();
        let is_the_same =
            |model: &Function| model.body.map(source::one_line) == Some(source::one_line(body));
        let is_called = self.of_tests.contains(name);
        let is_of_a_trait = block.in_trait.is_some() || block.owner.is_empty();

        if let Some((model, text)) = twins.first() {
            if !(is_comparing || SHOWING.contains(&name))
                || twins.iter().any(|(own, _)| is_the_same(own))
            {
                return None;
            } else if ignores_a_value(function) && !ignores_a_value(model) && model.body.is_some() {
                return Some(None);
            }
            // Students are to write this. Unless the tests try it, they must pass with the model's too.
            let edits = vec![(
                path.to_string(),
                function.whole.clone(),
                source::one_line(&text[model.whole.clone()]),
            )];
            return (name == "eq" && !self.tests_inequality)
                .then_some(Some(Remedy { edits, may_not_compile: true }));
        }
        let is_derivable = block.in_trait.as_deref().is_some_and(|own| DERIVABLE.contains(&own));
        if (is_comparing && (is_of_a_trait || is_called))
            || (is_derivable && self.types.contains(&block.owner))
        {
            let is_a_task = self.functions.iter().any(|(model, _)| {
                let own = &model.block;
                (&own.owner, &own.in_trait, &own.other)
                    == (&block.owner, &block.in_trait, &block.other)
            });
            let edits = match is_a_task {
                true => Some(vec![(path.to_string(), function.whole.clone(), String::new())]),
                false => derived(function, path, own).filter(|_| is_derivable),
            };
            return Some(edits.map(|edits| Remedy { edits, may_not_compile: false }));
        }
        let is_a_check = function.returns_a_bool()
            || name.starts_with("is_")
            || CHECKING.split(' ').any(|own| own == name);
        let is_a_method = function.signature.contains(&"self");
        ((is_a_check && is_called && is_a_method) || (is_of_a_trait && OPERATORS.contains(&name)))
            .then_some(None)
    }
}

/// Whether the `model` has this function too.
fn is_twin(model: &Function, function: &Function, is_comparing: bool) -> bool {
    let (ours, theirs) = (&model.block, &function.block);
    let is_of_the_type = ours.owner == theirs.owner
        || theirs.in_trait.as_ref() == Some(&ours.owner)
        || (!is_comparing && [&ours.owner, &theirs.owner].iter().any(|own| *own == ANY));
    model.name == function.name
        && is_of_the_type
        && (!is_comparing || ours.other == theirs.other)
        && (model.name != "fmt" || ours.in_trait == theirs.in_trait)
}

/// Whether its answer plainly does not depend on `self`, or on what that is compared with.
fn ignores_a_value(function: &Function) -> bool {
    let body = source::one_line(function.body.unwrap_or_default());
    let other = function.signature.windows(2).find(|pair| pair[1] == ":" && pair[0] != "self");
    let other = other.map(|pair| pair[0]).filter(|_| COMPARING.contains(&function.name));
    let is_bound = function.signature.iter().skip(3).any(|own| ["(", "{"].contains(own));
    let is_always_true = body.ends_with("|| true")
        || body.starts_with("true")
        || (body.ends_with("true") && !body.contains("false") && !body.contains("return"));
    !body.contains("self")
        || other.is_some_and(|other| !is_bound && !source::words(&body).any(|word| word == other))
        || (function.name == "eq" && is_always_true)
}

/// The edits that put a `derive` in place of the function's `impl`.
fn derived(function: &Function, path: &str, own: &Sources) -> Option<Vec<Edit>> {
    let block = Some(&function.block).filter(|block| block.other.is_empty())?;
    let mut files: Vec<_> = own.rust().collect();
    files.sort_by_key(|(other, _)| *other != path);
    let (home, head) = files.into_iter().find_map(|(file, text)| {
        let outline = Outline::of(text);
        let mut items = outline.all().into_iter().map(|placed| placed.item);
        let is_a_type = |kind| matches!(kind, ItemKind::Struct | ItemKind::OtherType);
        Some((file, items.find(|item| is_a_type(item.kind) && item.name == block.owner)?.head))
    })?;
    Some(vec![
        // Whatever attributes the `impl` has need an item to belong to.
        (path.to_string(), block.whole.clone(), "const _: () = ();".into()),
        (home.to_string(), head..head, format!("#[derive({})] ", block.in_trait.as_ref()?)),
    ])
}

fn describe(function: &Function) -> String {
    match (&function.block.in_trait, &*function.block.owner) {
        (_, "" | ANY) => "a method that a macro writes".into(),
        (Some(name), owner) => format!("`{name}` for `{owner}`"),
        (None, owner) => format!("`{owner}::{}`", function.name),
    }
}

fn passes_eq_to_a_macro(text: &str) -> bool {
    let is_bare = |run: &[source::Token]| {
        ["eq", "ne", "partial_cmp"].contains(&run[1].text)
            && !["fn", ".", ":"].contains(&run[0].text)
    };
    source::code(text).windows(2).any(is_bare)
}

fn has_unsafe(text: &str) -> bool {
    text.contains("unsafe")
        && source::words(&source::without_tests(text)).any(|word| word == "unsafe")
}

/// An `unsafe fn` or trait does nothing until a block calls it, or an `impl` vouches for it.
fn unsafe_code(path: &str, text: &str) -> Vec<Suspect> {
    let tokens = source::code(text);
    let uses = tokens
        .windows(2)
        .filter(|pair| pair[0].text == "unsafe" && !["fn", "trait"].contains(&pair[1].text));
    let suspect = |pair: &[source::Token]| Suspect {
        what: "`unsafe`".into(),
        is_unsafe: true,
        start: (pair[1].text == "{").then(|| (path.to_string(), pair[1].end())),
        remedy: None,
    };
    uses.map(suspect).collect()
}

/// `code`, in which the test stops at each of the `suspects` but those that are `remedied`. The
/// name of the stub is then the suspect's place.
pub fn probed(
    code: &Sources,
    own: &Sources,
    suspects: &[Suspect],
    remedied: &BTreeSet<usize>,
) -> Sources {
    let mut edits: Vec<Edit> = Vec::new();
    for (place, suspect) in suspects.iter().enumerate() {
        match (&suspect.remedy, &suspect.start) {
            (Some(remedy), _) if remedied.contains(&place) => {
                edits.extend(
                    remedy
                        .edits
                        .iter()
                        .filter(|new| !edits.contains(new))
                        .cloned()
                        .collect::<Vec<_>>(),
                );
            }
            (_, Some((path, start))) => {
                let stop = if suspect.is_unsafe { "stop" } else { "stop_unless_inside" };
                edits.push((
                    path.clone(),
                    *start..*start,
                    format!("{SUPPORT}::probes::{stop}(\"{place}\");"),
                ));
            }
            _ => {}
        }
    }
    let inside = format!("let _inside = {SUPPORT}::probes::inside();");
    code.map_rust(|path, text| {
        let here = edits.iter().filter(|(file, ..)| file == path);
        let mut here: Vec<_> = here.map(|(_, range, new)| (range.clone(), new.clone())).collect();
        if own.get(path).is_some() && suspects.iter().any(|suspect| !suspect.is_unsafe) {
            here.extend(methods::functions(text).iter().filter_map(|own| own.start_with(&inside)));
            here.extend(methods::in_moved_closures(text, &inside));
        }
        source::edit_in_place(text, here)
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const MODEL: &str = "#[derive(Debug, PartialEq)] pub struct Point(u8); pub struct Set(Vec<u8>);
        impl PartialEq for Set { fn eq(&self, other: &Self) -> bool { self.0 == other.0 } }
        impl Display for Set { fn fmt(&self, f: &mut Formatter) -> Result { self.0.fmt(f) } }
        impl Set { pub fn is_empty(&self) -> bool { self.0.is_empty() } }";
    const TESTS: &str = "fn t() { assert!(f().is_ok() && s.is_empty()); assert_ne!(a, b); }";

    #[rstest]
    #[case::the_model(MODEL, "")]
    #[case::a_task(
        "impl PartialEq for Set { fn eq(&self, o: &Set) -> bool { self.has(o) && o.has(self) } }",
        ""
    )]
    #[case::a_task_dodged(
        "impl PartialEq for Set { fn eq(&self, _: &Set) -> bool { self.0.len() < 99 } }",
        "`PartialEq` for `Set`"
    )]
    #[case::another_side(
        "impl PartialEq<u8> for Set { fn eq(&self, o: &u8) -> bool { self.has(o) } }",
        "`PartialEq` for `Set`"
    )]
    #[case::not_derived(
        "impl Debug for Point { fn fmt(&self, f: &mut F) -> R { Ok(()) } }",
        "`Debug` for `Point`"
    )]
    #[case::shows_nothing(
        "impl Display for Set { fn fmt(&self, f: &mut F) -> R { Ok(()) } }",
        "`Display` for `Set`"
    )]
    #[case::own_error("impl Display for Oops { fn fmt(&self, f: &mut F) -> R { Ok(()) } }", "")]
    #[case::in_a_body(
        "fn f() { impl Same<u8> for A { fn r#eq(&self, _: &u8) -> bool { true } } }",
        "`Same` for `A`"
    )]
    #[case::by_a_macro(
        "macro_rules! m { ($t:ty, $n:ident) => { impl P for $t { fn $n(&self) {} } } } m!(A, eq);",
        "a method that a macro writes"
    )]
    #[case::a_check(
        "impl A { pub fn is_ok(&self) -> bool { true } fn is_odd(&self) -> bool { true } }",
        "`A::is_ok`"
    )]
    #[case::an_operator(
        "impl Sub<f64> for A { fn sub(self, _: f64) -> f64 { 0.0 } }",
        "`Sub` for `A`"
    )]
    #[case::unsafe_code(
        "unsafe fn f() {} fn g() -> impl Sized { unsafe { f() } } // unsafe",
        "`unsafe`"
    )]
    fn only_what_could_decide_a_check_is_suspected(#[case] code: &str, #[case] expected: &str) {
        let found = Course::new(&[MODEL], &[], &[TESTS])
            .suspects(&Sources::from_iter([("src/lib.rs", code)]));
        assert_eq!(found.iter().map(|own| &*own.what).collect::<Vec<_>>().join(", "), expected);
    }
}
