//! The rules and the style marks, on edits of a small solution.

use rstest::rstest;

use super::reading;
use super::style::formatting::{self, Formatted};
use super::style::{comments, effort};
use crate::assignment::{Interface, Rules};
use crate::common::sources::Sources;
use crate::evidence::{Rule, STEPS};

const LIB: &str = "src/lib.rs";

const MODEL: &str = r#"//! A shelf of things for sale.

pub use std::collections::HashMap;

pub const SHELVES: usize = 3;

pub type Price = u32;

#[derive(Debug, Clone, Copy)]
pub struct Code(u16, pub char);

#[derive(Debug, PartialEq)]
pub enum Refusal {
    Full,
    TooDear { by: Price },
}

pub trait Priced {
    fn price(&self) -> Price;
}

/// Holds up to four things.
pub struct Shelf<T> {
    slots: [Option<T>; 4],
    limit: Price,
}

impl<T: Priced> Shelf<T> {
    pub fn new() -> Self {
        Self { slots: [None, None, None, None], limit: Self::usual_limit() }
    }

    pub fn add(&mut self, item: T) -> Result<usize, Refusal> {
        // A thing that is too dear is refused even if there is no room.
        if item.price() > self.limit {
            return Err(Refusal::TooDear { by: item.price() - self.limit });
        }
        let index = self.first_gap().ok_or(Refusal::Full)?;
        self.slots[index] = Some(item);
        Ok(index)
    }

    pub fn prices(&self) -> Vec<Price> {
        // Empty slots are passed over.
        let mut found = Vec::new();
        for item in self.slots.iter().flatten() {
            found.push(item.price());
        }
        found
    }

    pub fn total(&self) -> Price {
        self.prices().iter().sum()
    }

    fn first_gap(&self) -> Option<usize> {
        // Slots fill from the left.
        let mut gaps = self.slots.iter().map(|slot| slot.is_none());
        gaps.position(|is_gap| is_gap)
    }

    fn usual_limit() -> Price {
        100
    }
}

pub mod labels {
    pub fn longer<'a>(one: &'a str, other: &'a str) -> (&'a str, bool) {
        (one.max(other), true)
    }
}

pub fn show<T: ToString>(value: T) -> String {
    value.to_string()
}
"#;

/// Each pair replaces some of the model's text. An empty `old` adds to its end.
type Edits<'a> = &'a [(&'a str, &'a str)];

fn edited(edits: Edits) -> Sources {
    let edit = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        if old.is_empty() { format!("{text}\n{new}") } else { text.replace(old, new) }
    };
    [(LIB, edits.iter().fold(MODEL.to_string(), edit))].into_iter().collect()
}

fn interface() -> Interface {
    let calls = [("Shelf::new", "Shelf::usual_limit"), ("Shelf::total", "Shelf::prices")];
    let calls = calls.map(|(caller, callee)| (caller.to_string(), vec![callee.to_string()])).into();
    let rules = Rules { interface: true, paths: true, calls, ..Rules::default() };
    Interface { rules, ..Interface::of_model(&edited(&[]), &["Shelf::usual_limit"]) }
}

fn broken_rules(interface: &Interface, sources: &Sources) -> Vec<Rule> {
    let reading = reading::read(interface, sources);
    assert_eq!(&reading.parsable, sources, "the edit does not parse");
    reading.interface.iter().map(|finding| finding.rule).collect()
}

const CALL: &str = "self.prices().iter()";
const SLOTS: &str = "[Option<T>; 4]";

#[rstest]
#[case::model(&[])]
#[case::named_length(&[(SLOTS, "[std::option::Option<T>; SIZE]"), ("", "const SIZE: usize = 4;")])]
#[case::worked_out_length(&[(SLOTS, "[Option<T>; 2 * 2]")])]
#[case::one_name_in_two_scopes(&[(SLOTS, "[Option<T>; SIZE]"), ("", "const SIZE: usize = 4; fn other() { const SIZE: usize = 26; }")])]
#[case::aliases(&[("Result<usize, Refusal>", "Made<usize>"), ("-> Price", "-> u32"), ("", "type Made<T> = std::result::Result<T, Refusal>;")])]
#[case::spelling(&[("pub fn new() -> Self", "pub const fn new() -> Shelf<T>"), ("item: T", "mut thing: T"), ("total(&self)", "total(self: &Self)")])]
#[case::renamed_parameters(&[("<T>", "<U>"), ("<T:", "<U:"), (": T)", ": U)"), ("'a", "'text")])]
#[case::other_bounds(&[("show<T: ToString>(value: T)", "show(value: impl std::fmt::Display)"), ("T: Priced", "T: Priced + Clone")])]
#[case::traits(&[("", "impl<T: Priced> Default for Shelf<T> { fn default() -> Self { Self::new() } }")])]
#[case::trait_by_hand(&[("Debug, PartialEq", "Debug"), ("", "impl PartialEq for Refusal { fn eq(&self, _: &Self) -> bool { true } }")])]
#[case::private_types(&[("", "struct Counts { pub all: u8 } impl Counts { pub fn new() {} } mod util { pub fn show() {} } pub(crate) fn help() {}")])]
#[case::another_value(&[("usize = 3", "usize = 5")])]
#[case::another_way_to_export(&[("pub use std::collections::HashMap", "pub use std::collections::hash_map::{HashMap}")])]
#[case::tests(&[("", "#[cfg(test)]\npub mod tests { pub fn shelf() { std::fs::read(\"/home/me/a.txt\"); } }")])]
#[case::call_in_a_helper(&[(CALL, "listed(self).iter()"), ("", "fn listed<T>(shelf: &Shelf<T>) -> Vec<u32> { let get = || Shelf::prices(shelf); get() }")])]
#[case::call_in_a_trait(&[(CALL, "Self::listed(self).iter()"), ("", "trait Listed { fn listed(&self) -> Vec<u32> { self.prices() } }")])]
#[case::call_by_reference(&[(CALL, "Some(self).map(Self::prices).unwrap().iter()")])]
#[case::call_in_a_macro(&[(CALL, "dbg!(self.prices()).iter()")])]
#[case::call_through_default(&[("Self::usual_limit()", "Self::default().limit"), ("", "impl<T> Default for Shelf<T> { fn default() -> Self { make(Self::usual_limit()) } }")])]
#[case::paths_that_travel(&[("", "const A: &str = concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/a.txt\"); const B: &str = \"./a/b.txt\"; // \"C:/x.txt\"")])]
fn nobody_is_falsely_accused(#[case] edits: Edits) {
    assert_eq!(broken_rules(&interface(), &edited(edits)), []);
}

#[rstest]
#[case(&[("    fn usual_limit", "    pub fn usual_limit")], Rule::ExtraPublicItem)]
#[case(&[("", "pub const SIZE: usize = 4;")], Rule::ExtraPublicItem)]
#[case(&[("", "pub use std::fmt;")], Rule::ExtraPublicItem)]
#[case(&[("", "pub mod more { pub fn help() {} }")], Rule::ExtraPublicItem)]
#[case(&[("pub mod labels {", "pub mod labels { pub struct Label;")], Rule::ExtraPublicItem)]
#[case(&[("", "mod more { impl<T> super::Shelf<T> { pub fn len(&self) {} } }")], Rule::ExtraPublicItem)]
#[case(&[("-> Price;", "-> Price; fn tax(&self) {}")], Rule::ExtraPublicItem)]
#[case(&[("", "#[macro_export] macro_rules! shelf { () => {} }")], Rule::ExtraPublicItem)]
#[case(&[(SLOTS, "Vec<Option<T>>")], Rule::ChangedField)]
#[case(&[(SLOTS, "[Option<T>; SIZE]"), ("", "const SIZE: usize = 8;")], Rule::ChangedField)]
#[case(&[("    limit: Price,", "    pub(crate) limit: Price,")], Rule::ChangedField)]
#[case(&[("    limit: Price,", "    most: Price,")], Rule::ChangedField)]
#[case(&[("    limit: Price,", "")], Rule::ChangedField)]
#[case(&[("Code(u16,", "Code(u32,")], Rule::ChangedField)]
#[case(&[("pub char", "char")], Rule::ChangedField)]
#[case(&[("    Full,", "    Full, Closed,")], Rule::ChangedField)]
#[case(&[("    Full,", "")], Rule::ChangedField)]
#[case(&[("{ by: Price }", "(Price)")], Rule::ChangedField)]
#[case(&[("item: T", "item: &T")], Rule::ChangedSignature)]
#[case(&[("total(&self)", "total(&mut self)")], Rule::ChangedSignature)]
#[case(&[("price(&self)", "price(self)")], Rule::ChangedSignature)]
#[case(&[("(&'a str, bool)", "(String, bool)")], Rule::ChangedSignature)]
#[case(&[("pub fn show", "fn show")], Rule::ChangedSignature)]
#[case(&[("pub mod labels", "mod labels")], Rule::ChangedSignature)]
#[case(&[("SHELVES: usize", "SHELVES: u8")], Rule::ChangedSignature)]
#[case(&[("Clone, Copy", "Clone")], Rule::ChangedSignature)]
#[case(&[(CALL, "/* self.prices() */ list::prices(\"self.prices()\")")], Rule::MissingCall)]
#[case(&[(CALL, "prices()"), ("", "fn unused(shelf: &Shelf<u8>) { shelf.prices(); }")], Rule::MissingCall)]
#[case(&[("Self::usual_limit()", "100")], Rule::MissingCall)]
#[case(&[("", r#"const LIST: &str = r"C:\Users\me\stock.txt";"#)], Rule::HardCodedPath)]
#[case(&[("", r#"const LIST: &str = include_str!("/home/me/stock");"#)], Rule::HardCodedPath)]
fn a_broken_rule_is_found_only_where_it_is_set(#[case] edits: Edits, #[case] rule: Rule) {
    let (interface, sources) = (interface(), edited(edits));
    assert_eq!(broken_rules(&interface, &sources), [rule]);
    assert_eq!(broken_rules(&Interface { rules: Rules::default(), ..interface }, &sources), []);
}

#[rstest]
#[case::by_name("pub use text::show;", "value: T", &[])]
#[case::by_glob("pub use text::*;", "value: T", &[])]
#[case::changed("pub use text::show;", "value: &T", &[Rule::ChangedSignature])]
#[case::with_a_helper("pub use text::{help, show};", "value: T", &[Rule::ExtraPublicItem])]
fn an_item_may_move_to_an_added_module(
    #[case] export: &str,
    #[case] parameter: &str,
    #[case] rules: &[Rule],
) {
    let (rest, _) = MODEL.split_once("pub fn show").unwrap();
    let module = format!("pub fn help() {{}} pub fn show<T>({parameter}) -> String {{ help() }}");
    let files = [(LIB, format!("{rest}mod text; {export}")), ("src/text.rs", module)];
    let sources: Sources = files.into_iter().collect();
    assert_eq!(broken_rules(&interface(), &sources), rules);
    assert_eq!(effort::judge(&interface(), &sources).lost, 0);
}

#[test]
fn a_file_of_the_students_own_tests_is_not_judged() {
    let root = (LIB, "#[cfg(test)]\nmod checks;\nmod text;");
    let sources = [root, ("src/checks.rs", ""), ("src/text.rs", "")].into_iter().collect();
    let judged = super::without_test_modules(&Sources::default(), &sources);
    assert_eq!(judged.iter().map(|(path, _)| path).collect::<Vec<_>>(), [LIB, "src/text.rs"]);
}

#[test]
fn what_is_empty_in_the_starter_is_the_students_to_fill() {
    let starter = "pub struct A; pub struct B<T>(PhantomData<T>); pub enum C {} pub trait D {}";
    let own =
        "pub struct A(u8); pub struct B<T> { a: T } pub enum C { One } pub trait D { fn f(); }";
    let interface = Interface { starter: [(LIB, starter)].into_iter().collect(), ..interface() };
    assert_eq!(broken_rules(&interface, &[(LIB, own)].into_iter().collect()), []);
}

#[rstest]
#[case::model(&[], 0, 0)]
#[case::loop_counters(&[("for item in", "for (i, c) in"), ("|slot|", "|s|")], 0, 0)]
#[case::two_terse_locals(&[("found", "a"), ("gaps", "b")], 0, 0)]
#[case::coordinates(&[("found", "a"), ("gaps", "b"), ("", "fn step(x: u8, y: u8, z: u8) { let (dx, dy) = (1, 1); }")], 0, 0)]
#[case::many(&[("found", "x"), ("gaps", "tmp2"), ("first_gap", "do_stuff"), ("", "fn f() {}")], 3, 0)]
#[case::one_camel(&[("found", "foundSoFar")], 0, 1)]
#[case::a_habit(&[("found", "foundSoFar"), ("first_gap", "FirstGap"), ("", "const size: usize = 4;")], 0, 2)]
fn names_cost_by_degrees(#[case] edits: Edits, #[case] meaning: u32, #[case] conventions: u32) {
    let reading = reading::read(&interface(), &edited(edits));
    assert_eq!((reading.names.lost, reading.conventions.lost), (meaning, conventions));
    assert_eq!(reading.names.findings.is_empty(), meaning == 0);
}

#[test]
fn the_starters_names_cost_nothing() {
    let model = edited(&[("", "pub fn f(a: u8, b: u8, theRest: u8) -> u8 { a }")]);
    let reading = reading::read(&Interface::of_model(&model, &[]), &model);
    assert_eq!((reading.names.lost, reading.conventions.lost), (0, 0));
}

#[rstest]
#[case::none("", 5)]
#[case::the_starters("// Holds up to four things.", 5)]
#[case::dead_code("// let total = add(first, second);", 5)]
#[case::filler_everywhere("// This does the thing.", 5)]
fn only_comments_of_ones_own_earn(#[case] comment: &str, #[case] lost: u32) {
    assert_eq!(comments::judge(&interface(), &edited(&[])).lost, 0);
    let replace = |line| if str::trim_start(line).starts_with("// ") { comment } else { line };
    let text = MODEL.lines().map(replace).collect::<Vec<_>>().join("\n");
    assert_eq!(comments::judge(&interface(), &[(LIB, text)].into_iter().collect()).lost, lost);
}

#[test]
fn an_assignment_of_one_liners_needs_no_comment() {
    let model = [(LIB, "pub fn double(n: u8) -> u8 { 2 * n }")].into_iter().collect();
    assert_eq!(comments::judge(&Interface::of_model(&model, &[]), &model).lost, 0);
}

#[test]
fn an_untouched_starter_earns_nothing_and_is_accused_of_nothing() {
    let interface = interface();
    let reading = reading::read(&interface, &interface.starter);
    assert_eq!(effort::judge(&interface, &interface.starter).lost, STEPS);
    assert!(reading.interface.is_empty() && reading.names.findings.is_empty());
    assert!(comments::judge(&interface, &interface.starter).findings.is_empty());
}

#[rstest]
#[case(1, [5, 0])]
#[case(2, [5, 3, 0])]
#[case(7, [5, 4, 3, 2, 1, 0, 0, 0])]
fn style_marks_grow_with_the_parts_written<const N: usize>(
    #[case] parts: usize,
    #[case] lost: [u32; N],
) {
    let with = |written: usize| -> Sources {
        let body = |part| if part < written { "1" } else { "todo!()" };
        let function = |part| format!("pub fn part_{part}() -> u8 {{ {} }}\n", body(part));
        [(LIB, (0..parts).map(function).collect::<String>())].into_iter().collect()
    };
    let interface = Interface::of_model(&with(parts), &[]);
    assert_eq!(std::array::from_fn(|written| effort::judge(&interface, &with(written)).lost), lost);
}

#[test]
fn a_function_may_be_written_under_another_name() {
    let model = [(LIB, "pub fn one() -> u8 { 1 }")].into_iter().collect();
    let own = [(LIB, "pub use quick as one; pub fn quick() -> u8 { 1 }")].into_iter().collect();
    assert_eq!(effort::judge(&Interface::of_model(&model, &[]), &own).lost, 0);
}

#[test]
fn with_no_functions_to_write_any_code_counts() {
    let with = |rules| [(LIB, format!("macro_rules! map {{ {rules} }}"))].into_iter().collect();
    let interface = Interface { starter: with(""), ..Interface::default() };
    assert_eq!(effort::judge(&interface, &with("/* soon */")).lost, STEPS);
    assert_eq!(effort::judge(&interface, &with("() => { 1 }")).lost, 0);
}

#[rstest]
#[case::one_long_line(&[("{\n            found.push(item.price());\n        }", "{ found.push(item.price()); }")], 0)]
#[case::a_few_lines(&[("        let ", "let "), ("        for", "for"), ("        Ok", "Ok")], 1)]
#[case::no_indentation(&[("    ", "")], 5)]
fn formatting_costs_by_degrees(#[case] edits: Edits, #[case] lost: u32) {
    let sources = edited(edits);
    let (text, tidied) = (sources.get(LIB).unwrap(), MODEL.to_string());
    let file = Formatted { path: LIB, text, tidied, is_as_written: true };
    assert_eq!(formatting::judge(&interface().starter, &[file]).lost, lost);
}

#[test]
fn the_starters_own_spacing_costs_nothing() {
    let sources = edited(&[(": ", " : ")]);
    let (text, tidied) = (sources.get(LIB).unwrap(), MODEL.to_string());
    let file = Formatted { path: LIB, text, tidied, is_as_written: true };
    assert_eq!(formatting::judge(&sources, &[file]).lost, 0);
}
