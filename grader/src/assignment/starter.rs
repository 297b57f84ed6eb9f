//! The starter, made from the model so that the two cannot drift: the model less its bodies, and
//! less the private items that no other code needs.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::needed::Needed;
use crate::common::sources::Sources;
use crate::source::{self, Item, ItemKind, Outline, Placed, TokenKind, stub};

const WHY_ALLOWED: &str =
    "// Unfinished code would set off these warnings. Delete this when no `todo!` is left.";

/// What becomes of an item.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Kept,
    /// A function loses its body, and a macro its rules.
    Emptied,
    /// It is kept, but any function that it would make is emptied.
    EmptiedWithin,
    Removed,
}

/// What stays in one file.
pub struct Keeping<'a> {
    /// Whether an item stays as it is written. For one that has members, it is asked of those too.
    pub whole: &'a dyn Fn(&Placed) -> bool,
    pub needed: &'a Needed,
    /// The keys are paths of functions.
    pub hints: &'a BTreeMap<&'a str, &'a str>,
}

/// `code` is all the Rust of the crate, with its tests. `provided` are paths of functions.
pub fn derive(
    model: &Sources,
    code: &Sources,
    provided: &[&str],
    hints: &BTreeMap<&str, &str>,
    keeps_tests: bool,
) -> Sources {
    model.map_rust(|path, text| {
        let whole = |placed: &Placed| match is_in_tests(text, placed) {
            true => keeps_tests,
            false => placed.item.kind == ItemKind::Function && provided.contains(&&*placed.path()),
        };
        let needed = &Needed::of(path, code, |other| model.get(other).is_some());
        emptied(text, &Keeping { whole: &whole, needed, hints })
    })
}

/// A file of tests that students write starts with the imports of the instructor's own.
pub fn for_tests(text: &str) -> String {
    let items = Outline::of(text).items.into_iter();
    let is_an_import = |item: &Item| {
        item.kind == ItemKind::Use
            || (item.kind == ItemKind::Module && item.body.is_none())
            || text[item.head..].starts_with("extern crate")
    };
    let lines: String =
        items.filter(is_an_import).map(|item| format!("{}\n", &text[item.whole])).collect();
    format!("{lines}\n// Write your #[test]s here. Each must pass with a right solution.\n")
}

/// One file, less what is not kept.
pub fn emptied(text: &str, keeping: &Keeping) -> String {
    let outline = Outline::of(text);
    let items = outline.all();
    let fates = Fates::of(text, &items, keeping);
    let (mut edits, mut has_mut) = (Vec::new(), false);
    for placed in &items {
        let item = placed.item;
        match fates.fate(placed) {
            Fate::Kept => {}
            Fate::Removed => edits.push((with_what_leads_up(text, item), String::new())),
            Fate::EmptiedWithin => edits.extend(bodies_within(text, item)),
            Fate::Emptied => {
                let opening = item.opening(text);
                has_mut |= opening.contains("(mut ") || opening.contains(", mut ");
                has_mut |= opening.contains("( mut ");
                let body = empty_body(text, placed, keeping);
                edits.extend(item.body.clone().map(|range| (range, body)));
            }
        }
    }
    let is_unfinished = edits.iter().any(|(_, text)| !text.is_empty());
    let text = apply(text, edits);
    if is_unfinished && !keeping.needed.is_included { with_allowance(&text, has_mut) } else { text }
}

/// The text less these items.
pub fn without(text: &str, items: &[&Item]) -> String {
    let mut edits: Vec<_> =
        items.iter().map(|item| (with_what_leads_up(text, item), String::new())).collect();
    edits.sort_by_key(|(range, _)| range.start);
    if edits.is_empty() { text.to_string() } else { apply(text, edits) }
}

/// Whether an item exists only when tests are built, or lies in one that does.
pub fn is_in_tests(text: &str, placed: &Placed) -> bool {
    let mut items = placed.modules.iter().chain(&placed.parent).chain([&placed.item]);
    items.any(|item| source::is_for_tests(text, item))
}

/// Works out which private items the rest of the starter cannot do without.
struct Fates<'a> {
    text: &'a str,
    items: &'a [Placed<'a>],
    keeping: &'a Keeping<'a>,
    /// The names in all the text that stays, and those in code that stays and is run.
    named: HashSet<&'a str>,
    called: HashSet<&'a str>,
}

impl<'a> Fates<'a> {
    fn of(text: &'a str, items: &'a [Placed<'a>], keeping: &'a Keeping<'a>) -> Self {
        let mut fates =
            Self { text, items, keeping, named: HashSet::new(), called: HashSet::new() };
        loop {
            let before = (fates.named.len(), fates.called.len());
            items.iter().for_each(|placed| fates.note_names(placed));
            if before == (fates.named.len(), fates.called.len()) {
                return fates;
            }
        }
    }

    fn note_names(&mut self, placed: &Placed) {
        let (item, fate) = (placed.item, self.fate(placed));
        let is_imported_for_itself = item.kind == ItemKind::Use && !item.is_visible(self.text);
        // What a test calls is for the student to write, so it keeps no body.
        if fate == Fate::Removed || is_imported_for_itself || is_in_tests(self.text, placed) {
            return;
        }
        let end = match &item.body {
            Some(body) if fate == Fate::Emptied || !item.members.is_empty() => body.start,
            _ => item.whole.end,
        };
        let gone =
            if fate == Fate::EmptiedWithin { bodies_within(self.text, item) } else { Vec::new() };
        let tokens = source::code(&self.text[item.whole.start..end]);
        let stays = |token: &&source::Token| {
            let start = item.whole.start + token.start;
            token.kind == TokenKind::Word && !gone.iter().any(|(body, _)| body.contains(&start))
        };
        let words = || tokens.iter().filter(stays).map(|token| token.text);
        self.named.extend(words());
        if fate == Fate::Kept && matches!(item.kind, ItemKind::Function | ItemKind::Constant) {
            self.called.extend(words().filter(|word| *word != item.name));
        }
        // A macro that is called where an item stands makes part of the interface.
        self.called.extend(words().take(1).filter(|_| item.kind == ItemKind::Other));
    }

    fn fate(&self, placed: &Placed) -> Fate {
        let (text, item) = (self.text, placed.item);
        let mut around = placed.modules.iter().chain(&placed.parent);
        if (self.keeping.whole)(placed) {
            return Fate::Kept;
        } else if is_in_tests(text, placed) || around.any(|outer| !self.stays(outer)) {
            return Fate::Removed;
        }
        let is_of_a_trait = placed
            .parent
            .is_some_and(|parent| parent.kind == ItemKind::Trait || parent.in_trait.is_some());
        let is_called = self.called.contains(&*item.name);
        match item.kind {
            ItemKind::Function if item.body.is_none() => Fate::Kept,
            // A constant's value is worked out when the starter is compiled.
            ItemKind::Function if is_called && is_const(text, item) => Fate::Kept,
            ItemKind::Function if is_of_a_trait || item.is_visible(text) => Fate::Emptied,
            ItemKind::Function if placed.path() == "main" => Fate::Emptied,
            ItemKind::Function if is_called => Fate::Kept,
            ItemKind::Function if self.keeping.needed.calls(placed) => Fate::Emptied,
            ItemKind::Function => Fate::Removed,
            ItemKind::Macro if is_called => Fate::EmptiedWithin,
            ItemKind::Macro if self.stays(item) => Fate::Emptied,
            ItemKind::Impl if self.stays(item) && !self.is_left_empty(placed) => Fate::Kept,
            ItemKind::Impl => Fate::Removed,
            ItemKind::Other if self.stays(item) => Fate::EmptiedWithin,
            _ if is_of_a_trait || self.stays(item) => Fate::Kept,
            _ => Fate::Removed,
        }
    }

    /// For anything but a function.
    fn stays(&self, item: &Item) -> bool {
        let whole = &self.text[item.whole.clone()];
        let is_named = self.named.contains(&*item.name) || self.keeping.needed.names(&item.name);
        let is_needed = || item.is_visible(self.text) || is_named;
        match item.kind {
            _ if source::is_for_tests(self.text, item) => false,
            ItemKind::Impl => {
                source::words(&item.opening(self.text)).all(|name| !self.is_gone(name))
            }
            ItemKind::Use => {
                source::words(whole).all(|name| !self.is_gone(name)) || item.is_visible(self.text)
            }
            ItemKind::Module => item.body.is_none() || is_needed() || self.holds_what_is_kept(item),
            ItemKind::Macro => {
                is_named || self.text[item.whole.start..item.head].contains("macro_export")
            }
            ItemKind::Other => {
                let mut words = source::words(&self.text[item.head..item.whole.end]);
                let is_private_state = words
                    .next()
                    .is_some_and(|name| ["thread_local", "lazy_static"].contains(&name));
                !is_private_state
                    || words.any(|word| {
                        word == "pub"
                            || self.keeping.needed.names(word) && word == word.to_uppercase()
                    })
            }
            _ => is_needed(),
        }
    }

    fn holds_what_is_kept(&self, module: &Item) -> bool {
        let inside = self.items.iter().filter(|placed| module.whole.contains(&placed.item.head));
        inside.into_iter().any(self.keeping.whole)
    }

    /// Whether this is the name of a type or a module of this file that does not stay.
    fn is_gone(&self, name: &str) -> bool {
        let is_it =
            |item: &Item| item.name == name && (item.is_a_type() || item.kind == ItemKind::Module);
        self.items
            .iter()
            .any(|placed| placed.parent.is_none() && is_it(placed.item) && !self.stays(placed.item))
    }

    fn is_left_empty(&self, block: &Placed) -> bool {
        let member = |item| Placed { parent: Some(block.item), item, ..block.clone() };
        block.item.in_trait.is_none()
            && block.item.members.iter().all(|item| self.fate(&member(item)) == Fate::Removed)
    }
}

fn is_const(text: &str, function: &Item) -> bool {
    source::words(&function.opening(text))
        .take_while(|word| *word != "fn")
        .any(|word| word == "const")
}

/// An item with the blank lines and plain comments before it, which may tell how it works.
fn with_what_leads_up(text: &str, item: &Item) -> Range<usize> {
    let before = source::tokens(&text[..item.whole.start]);
    let is_a_remark = |token: &&source::Token| {
        token.kind == TokenKind::Comment && token.indent.is_some() && !token.text.starts_with("//!")
    };
    before.iter().rev().find(|token| !is_a_remark(token)).map_or(0, source::Token::end)
        ..item.whole.end
}

fn empty_body(text: &str, placed: &Placed, keeping: &Keeping) -> String {
    let (item, hint) = (placed.item, keeping.hints.get(&*placed.path()).copied());
    let line = text[..item.head].rsplit('\n').next().unwrap_or_default();
    let margin = &line[..line.len() - line.trim_start().len()];
    let hint = hint.into_iter().flat_map(str::lines).enumerate();
    let mut lines: Vec<String> = hint
        .map(|(index, line)| format!("// {}{line}", if index == 0 { "Hint: " } else { "" }))
        .collect();
    // A `const fn` cannot format a message.
    let todo =
        if is_const(text, item) { "todo!()".into() } else { format!("todo!({:?})", placed.path()) };
    let expansion = keeping.needed.expansion(text, item);
    match stub::value_for(&item.opening(text)) {
        _ if expansion.is_some() => {
            lines.push("// TODO: write this macro. A `todo!()` here would stop the build.".into());
            lines.extend(expansion);
        }
        _ if item.kind == ItemKind::Macro => {
            lines.extend(["($($input:tt)*) => {".into(), format!("    {todo}"), "};".into()]);
        }
        Some(value) => lines.extend([
            format!("{todo};"),
            "// Until this is written, Rust needs some value of the right kind.".into(),
            "#[allow(unreachable_code)]".into(),
            value,
        ]),
        None => lines.push(todo),
    }
    let lines: String = lines.iter().map(|line| format!("{margin}    {line}\n")).collect();
    format!("{{\n{lines}{margin}}}")
}

/// Edits that empty the functions that are written inside a macro, or in a call of one.
fn bodies_within(text: &str, item: &Item) -> Vec<(Range<usize>, String)> {
    let functions = source::written_functions(text).into_iter();
    let within = functions.filter(|function| item.whole.contains(&function.body.start));
    within.map(|function| (function.body, "{ todo!() }".to_string())).collect()
}

/// An edit within one that comes before it is left out.
fn apply(text: &str, edits: Vec<(Range<usize>, String)>) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= done {
            edited += &text[done..range.start];
            edited += &replacement;
            done = range.end;
        }
    }
    (edited + &text[done..]).trim_start().to_string()
}

/// Whether a file, or a manifest or the like, makes an error of code that is not used.
pub fn denies_unused_code(text: &str) -> bool {
    static DENIAL: LazyLock<Regex> = LazyLock::new(|| {
        let lint = r"(?:warnings|unused|dead[_-]code)\b";
        let forms = [
            format!(r"deny\([^)]*\b{lint}"),
            format!(r"{lint}\s*=.*deny"),
            format!(r"-D\W*{lint}"),
        ];
        Regex::new(&forms.join("|")).expect("valid")
    });
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    DENIAL.is_match(&lines.collect::<Vec<_>>().join("\n"))
}

/// It goes below the file's own attributes, since the last word on a lint is the one that counts.
pub fn with_allowance(text: &str, has_mut: bool) -> String {
    if text.contains(WHY_ALLOWED) {
        return text.to_string();
    }
    let (tokens, mut next, mut end) = (source::tokens(text), 0, 0);
    while let Some(token) = tokens.get(next) {
        next += 1;
        if token.text == "#" && tokens.get(next).is_some_and(|next| next.text == "!") {
            next += 1 + source::group_length(&tokens[next + 1..]);
            end = tokens[next - 1].end();
        } else if token.text.starts_with("//!") || token.text.starts_with("/*!") {
            end = token.end();
        } else if token.kind != TokenKind::Comment {
            break;
        }
    }
    let (heading, rest) = text.split_at(end);
    let gap = if heading.is_empty() { "" } else { "\n\n" };
    let unused_mut = if has_mut { "unused_mut, " } else { "" };
    let allowance = format!("#![allow(dead_code, unused_imports, {unused_mut}unused_variables)]");
    format!("{heading}{gap}{WHY_ALLOWED}\n{allowance}\n\n{}", rest.trim_start())
}

/// Without the line that [`with_allowance`] adds, which students are told to delete.
pub fn without_allowance(text: &str) -> String {
    let Some((heading, rest)) = text.split_once(WHY_ALLOWED) else { return text.to_string() };
    let rest = rest.trim_start().strip_prefix("#![allow(").and_then(|rest| rest.split_once(")]"));
    rest.map_or(text.to_string(), |(_, rest)| format!("{heading}{rest}"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn only_the_interface_is_left() {
        let model = r#"//! Shapes.

use std::fmt;
use Step::*;

const SIDES: usize = 4;
const SECRET: u32 = 7;
pub const LARGEST: u32 = twice(50);

pub struct Square([Side; SIDES]);
struct Side(u32);

// The trick is to walk round it.
enum Step { Left, Right }

impl Step {
    pub fn turn(self) -> Self { Left }
}

const fn twice(number: u32) -> u32 { 2 * number }

impl Square {
    /// How large it is.
    pub fn area(&self) -> u32 { self.side() * SECRET }

    fn side(&self) -> u32 { self.0[0].0 }

    pub fn sides(&self) -> impl Iterator<Item = u32> { self.0.iter().map(|side| side.0) }

    fn given() -> u32 { 1 }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "square") }
}

macro_rules! unit {
    ($name:ident) => { pub fn $name() -> u32 { SECRET + 1 } };
}
unit!(metre);

#[macro_export]
macro_rules! square {
    ($side:expr) => { $side * $side };
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_works() {}
}
"#;
        let hints = BTreeMap::from([("Square::area", "Multiply.")]);
        let model = Sources::from_iter([("a.rs", model)]);
        let starter = derive(&model, &model, &["Square::given"], &hints, false);
        insta::assert_snapshot!(starter.get("a.rs").unwrap());
    }

    /// The starter of `src/game.rs`, on one line.
    fn starter(model: &str, others: &[(&str, &str)], keeps_tests: bool) -> String {
        let own = [("src/game.rs", model)];
        let code = own.iter().chain(others).copied().collect();
        let starter = derive(&own.into_iter().collect(), &code, &[], &BTreeMap::new(), keeps_tests);
        source::one_line(starter.get("src/game.rs").unwrap())
    }

    const PRIVATE: &str = "const MOST: u8 = 9; const KEY: u8 = 7; struct Pair;
        impl Pair { fn sum(&self) -> u8 { KEY } fn unused(&self) {} }
        fn double(n: u8) -> u8 { helper(n) } fn helper(n: u8) -> u8 { n * 2 }";
    const TEST: &str =
        "#[test] fn t() { let helper = double(MOST); assert_eq!(Pair.sum(), helper); }";

    #[rstest]
    #[case::inline(&format!("#[cfg(test)] mod tests {{ use super::*; {TEST} }}"), &[])]
    #[case::in_a_file("#[cfg(test)] mod tests;", &[("src/game/tests.rs", TEST)])]
    #[case::by_path("#[cfg(test)] #[path = \"../t.rs\"] mod tests;", &[("t.rs", TEST)])]
    #[case::in_given_code("mod given;", &[("src/game/given.rs", &TEST[7..])])]
    fn what_other_code_needs_stays_without_its_body(
        #[case] tests: &str,
        #[case] others: &[(&str, &str)],
        #[values(true, false)] keeps_tests: bool,
    ) {
        let starter = starter(&format!("{PRIVATE}\n{tests}"), others, keeps_tests);
        let kept = "const MOST: u8 = 9; struct Pair; \
            impl Pair { fn sum(&self) -> u8 { todo!(\"Pair::sum\") } } \
            fn double(n: u8) -> u8 { todo!(\"double\") }";
        let tests = if keeps_tests || !tests.contains("test") { tests } else { "" };
        assert_eq!(starter.split_once("] ").unwrap().1, format!("{kept} {tests}").trim_end());
    }

    #[test]
    fn a_denied_lint_does_not_stop_the_starter() {
        let starter = starter("#![deny(warnings)]\npub fn f(mut n: u8) { n += 1; }", &[], false);
        let allowed = "#![allow(dead_code, unused_imports, unused_mut, unused_variables)]";
        assert!(starter.starts_with(&format!("#![deny(warnings)] {allowed}")), "{starter}");
    }
}
