//! The model's function stands in for one that does not compile, whatever it needs to bring along.

use std::collections::BTreeMap;

use regex::Regex;
use rstest::rstest;

use crate::support::{Results, Workdir};

/// Helpers of every kind, with names that the standard library, a field or a student has too.
const MODEL: [(&str, &str); 4] = [
    (
        "src/lib.rs",
        "pub mod shelf;\npub mod book;\nmod rates;\n\
         const SCALE: u32 = 10;\nfn scaled(number: u32) -> u32 { number * SCALE }\n",
    ),
    ("src/rates.rs", "pub(crate) fn postage() -> u32 { super::scaled(1) }\n"),
    (
        "src/book.rs",
        "pub struct Book { pages: u32 }\n\
         impl Book {\n\
             pub fn new(pages: u32) -> Self { Self { pages } }\n\
             pub(crate) fn pages(&self) -> u32 { self.pages }\n\
         }\n\
         pub(crate) fn cover() -> u32 { 2 }\n",
    ),
    (
        "src/shelf.rs",
        r#"use super::*;
use crate::book::{self, Book};
use std::fmt::Write;
use Size::*;

pub struct Shelf<T> { books: Vec<Book>, len: usize, pub label: T }
impl<T> std::ops::Deref for Shelf<T> {
    type Target = [Book];
    fn deref(&self) -> &[Book] { &self.books }
}

enum Size { Thin, Thick }
struct Tally { sum: u32 }
impl Tally { fn add(&mut self, more: u32) { self.sum += more } }
impl Default for Tally { fn default() -> Self { Self { sum: 0 } } }
trait Twice { fn twice(self) -> u32; }
impl Twice for u32 { fn twice(self) -> u32 { 2 * self } }
macro_rules! weight { ($book:expr) => { $book.pages() + book::cover() }; }
thread_local!(static SPARE: u32 = 1);

impl<T: Clone> Shelf<T> {
    const LIMIT: u32 = 100;

    pub fn new(books: Vec<Book>, label: T) -> Self { Self { len: books.len(), books, label } }

    pub fn weight(&self) -> u32 {
        if self.books.is_empty() || self.is_empty() || self.first().is_none() { return 0 }
        let mut tally = Tally::default();
        tally.add(self.sum_from(0));
        let mut text = String::new();
        write!(text, "{SCALE}").unwrap();
        let extra = match Self::size(tally.sum) { Thin => 0, Thick => crate::rates::postage() };
        scaled(tally.sum + extra) + SPARE.with(|spare| spare.twice()) + text.len() as u32
    }

    pub fn price(&self) -> u32 { self.weight() + 1 }

    fn is_empty(&self) -> bool { self.len() == 0 }
    fn len(&self) -> usize { self.len.min(self.books.len()) }
    fn size(sum: u32) -> Size { if sum > Self::LIMIT { Thick } else { Thin } }
    fn sum_from(&self, place: usize) -> u32 {
        self.get(place).map_or(0, |book| weight!(book) + self.sum_from(place + 1))
    }
}
"#,
    ),
];

const STARTER: [(&str, &str); 4] = [
    ("src/lib.rs", "pub mod shelf;\npub mod book;\n"),
    ("src/rates.rs", ""),
    (
        "src/book.rs",
        "pub struct Book { pages: u32 }\n\
         impl Book { pub fn new(pages: u32) -> Self { Self { pages } } }\n",
    ),
    (
        "src/shelf.rs",
        "use crate::book::Book;\n\
         pub struct Shelf<T> { books: Vec<Book>, len: usize, pub label: T }\n\
         impl<T> std::ops::Deref for Shelf<T> {\n\
             type Target = [Book];\n\
             fn deref(&self) -> &[Book] { &self.books }\n\
         }\n\
         impl<T: Clone> Shelf<T> {\n\
             pub fn new(books: Vec<Book>, label: T) -> Self { Self { len: books.len(), books, label } }\n\
             pub fn weight(&self) -> u32 { todo!() }\n\
             pub fn price(&self) -> u32 { todo!() }\n\
         }\n",
    ),
];

/// Each has the name of something that the model's `weight` uses, and another meaning.
const NAMESAKES: [&str; 4] = [
    "const SCALE: u32 = 3;\nfn scaled(_: u32) -> u32 { 0 }\nmod rates;",
    "pub(crate) fn postage() -> u32 { 999 }",
    "impl Book { pub(crate) fn pages(&self) -> u32 { 0 } }\npub(crate) fn cover() -> u32 { 50 }",
    "use super::*;\nenum Size { Thick, Huge }\nstruct Tally(u8);\n\
     impl<T: Clone> Shelf<T> {\n\
         const LIMIT: u32 = 9999;\n\
         fn is_empty(&self) -> bool { true }\n\
         fn len(&self, _: u8) -> u8 { 0 }\n\
         fn first(&self) -> Option<u32> { None }\n\
         fn one(&self) -> u32 { self.first().unwrap_or(1) + scaled(5) }\n\
     }",
];

const TESTS: &str = "use sample::{book::Book, shelf::Shelf};\n\
    fn shelf() -> Shelf<char> { Shelf::new(vec![Book::new(90), Book::new(30)], 'a') }\n\
    #[test] fn weight() { assert_eq!(shelf().weight(), 1344) }\n\
    #[test] fn price() { assert_eq!(shelf().price(), 1345) }";

#[test]
fn a_stand_in_uses_the_models_helpers_and_never_a_students() {
    let dir = Workdir::new();
    let settings = "format = 1\n\
        [[test]]\ncases = ['weight']\nabout = ['Shelf::weight']\n\
        [[test]]\ncases = ['price']\nabout = ['Shelf::price']";
    let files = [&MODEL[..], &[("assignment.toml", settings), ("tests/shelf.rs", TESTS)]].concat();
    dir.assign("edition = '2024'", &files);
    STARTER.iter().for_each(|(path, text)| dir.write(&format!("assignment/starter/{path}"), text));
    let submit = |id: &str, price: &str, more: [&str; 4]| {
        for ((path, text), more) in STARTER.iter().zip(more) {
            let text = text.replacen("todo!()", "oops", 1).replacen("todo!()", price, 1);
            dir.write(&format!("class/{id}/{path}"), text + more);
        }
    };
    submit("plain", "self.weight() + 1", [""; 4]);
    submit("namesakes", "self.weight() + self.one()", NAMESAKES);
    submit("wrong", "self.weight() + 2", NAMESAKES);
    let own_trait =
        "trait Mine { fn first(&self) -> Option<u8> { None } }\nimpl<T> Mine for Shelf<T> {}";
    submit("own_trait", "self.weight() + 1", ["", "", "", own_trait]);
    let results = dir.grade_assignment();
    for (id, failed) in [("plain", "1"), ("namesakes", "1"), ("wrong", "12"), ("own_trait", "12")] {
        assert_eq!(results.failed(id), failed, "{:#}", results.of(id));
        assert!(!dir.sent_to(id).contains("sum_from"), "{id}");
    }
    assert!(results.feedback("wrong", 2).contains("your instructor's `Shelf::weight`"));
    // The model's `first` would mean this student's, so it does not stand in at all.
    assert!(results.feedback("own_trait", 2).contains("needs `Shelf::weight`"));
}

/// A copy of a built-in assignment, with what each test is about.
struct BuiltIn {
    dir: Workdir,
    files: BTreeMap<String, String>,
    about: Vec<Vec<String>>,
}

impl BuiltIn {
    fn new(name: &str) -> Self {
        let dir = Workdir::new();
        dir.grader().args(["new", "assignment", "--from", name]).assert().success();
        let settings: toml::Value =
            toml::from_str(&dir.read("assignment/assignment.toml")).unwrap();
        let texts = |list: &toml::Value| -> Vec<String> { list.clone().try_into().unwrap() };
        let read = |path: String| (path.clone(), dir.read(&format!("assignment/{path}")));
        let files = texts(&settings["submit"]).into_iter().map(read).collect();
        let tests = settings["test"].as_array().unwrap().iter();
        Self { about: tests.map(|test| texts(&test["about"])).collect(), files, dir }
    }

    /// Each function that some test is about.
    fn functions(&self) -> Vec<&str> {
        let names = self.about.iter().flatten().map(String::as_str);
        let mut functions: Vec<&str> = names.filter(|name| self.opening(name).is_some()).collect();
        functions.sort();
        functions.dedup();
        functions
    }

    /// The file of a function, and its text up to its body. Each type has a file of its name.
    fn opening(&self, function: &str) -> Option<(&String, &str)> {
        let (owner, name) = function.split_once("::").unwrap_or(("lib", function));
        let (path, text) = self.files.get_key_value(&format!("src/{}.rs", owner.to_lowercase()))?;
        let found = Regex::new(&format!(r"fn {name}\([^{{]*\{{")).unwrap().find(text)?;
        Some((path, found.as_str()))
    }

    /// Hands in the model, with a slip in each of these functions.
    fn submit(&self, id: &str, broken: &[&str]) {
        let mut files = self.files.clone();
        for (path, opening) in broken.iter().map(|function| self.opening(function).unwrap()) {
            let text = files[path].replacen(opening, &format!("{opening} undefined();"), 1);
            files.insert(path.clone(), text);
        }
        files.iter().for_each(|(path, text)| self.dir.write(&format!("class/{id}/{path}"), text));
    }

    fn assert_loses_only_tests_about(&self, results: &Results, id: &str, broken: &[&str]) {
        let is_about_one = |about: &Vec<String>| about.iter().any(|name| broken.contains(&&**name));
        let tests = results.of(id)["tests"].as_array().unwrap().iter();
        let lost: Vec<bool> = tests.map(|test| test["passed"] == false).collect();
        let expected: Vec<bool> = self.about.iter().map(is_about_one).collect();
        assert_eq!(lost, expected, "{:#}", results.of(id));
    }
}

/// The last test then needs a stand-in for every other function that it uses.
#[rstest]
fn the_last_function_is_marked_when_no_other_compiles(
    #[values("basic", "board", "scrabble")] name: &str,
) {
    let built_in = BuiltIn::new(name);
    let mut broken = built_in.functions();
    broken.retain(|function| !built_in.about.last().unwrap().contains(&function.to_string()));
    built_in.submit("s", &broken);
    let results = built_in.dir.grade_assignment();
    built_in.assert_loses_only_tests_about(&results, "s", &broken);
}

#[rstest]
#[case("basic", 3)]
#[case("board", 10)]
#[case("scrabble", 9)]
#[ignore = "it marks a submission for each function, which is too slow for every run"]
fn a_slip_in_any_function_costs_only_the_tests_about_it(#[case] name: &str, #[case] count: usize) {
    let built_in = BuiltIn::new(name);
    let functions = built_in.functions();
    assert_eq!(functions.len(), count);
    let id = |function: &str| function.replace("::", "-");
    functions.iter().for_each(|function| built_in.submit(&id(function), &[function]));
    let results = built_in.dir.grade_assignment();
    for function in functions {
        built_in.assert_loses_only_tests_about(&results, &id(function), &[function]);
    }
}

#[test]
fn namesakes_in_other_modules_are_other_functions() {
    let week = |number: u32, parse: &str| {
        format!(
            "pub struct Node {{ pub value{number}: u32 }}\n\
             impl Node {{ pub fn new() -> Self {{ Self {{ value{number}: digit() }} }} }}\n\
             fn digit() -> u32 {{ {number} }}\n{parse}\n"
        )
    };
    let one = week(1, "pub fn parse(text: &str) -> u32 { text.len() as u32 + Node::new().value1 }");
    let two = week(
        2,
        "pub fn parse(sum: u32) -> u32 { sum + crate::one::parse(\"a\") + Node::new().value2 }",
    );
    let tests = "#[test] fn one() { assert_eq!(sample::one::parse(\"ab\"), 3) }\n\
                 #[test] fn two() { assert_eq!(sample::two::parse(1), 5) }";
    let settings = "format = 1\n\
        [[test]]\ncases = ['one']\nabout = ['one::parse', 'one::Node::new']\n\
        [[test]]\ncases = ['two']\nabout = ['two::parse', 'two::Node::new']";
    let (dir, top) = (Workdir::new(), "pub mod one;\npub mod two;");
    let files = [("src/lib.rs", top), ("src/one.rs", &one), ("src/two.rs", &two)];
    let others = [("tests/weeks.rs", tests), ("assignment.toml", settings)];
    dir.assign("edition = '2024'", &[&files[..], &others].concat());
    let cases = [
        ("body", "one", "text.len()", "text.size()", "1", "`one::parse`"),
        ("helper", "one", "u32 { 1 }", "u32 { true }", "1", "`one::digit`"),
        ("missing", "one", "pub fn parse", "fn read", "1", "`one::parse`"),
        ("signature", "two", "sum: u32", "sum: Number", "2", "`two::parse`"),
        ("method", "two", "value2: digit()", "value2: ()", "2", "`two::Node::new`"),
        ("type", "two", "pub value2: u32", "pub value2: Number", "", ""),
    ];
    for (id, file, old, new, ..) in cases {
        files.iter().for_each(|(path, text)| dir.write(&format!("class/{id}/{path}"), text));
        dir.edit(&format!("class/{id}/src/{file}.rs"), old, new);
    }
    files.iter().take(1).for_each(|(path, text)| dir.write(&format!("class/no_file/{path}"), text));
    dir.write("class/no_file/src/two.rs", &two);
    let results = dir.grade_assignment();
    for (id, .., failed, needed) in cases {
        assert_eq!(results.failed(id), failed, "{:#}", results.of(id));
        let feedback = failed.parse().map_or("", |number| results.feedback(id, number));
        assert!(feedback.contains(needed), "{id}: {feedback}");
    }
    assert_eq!(results.failed("no_file"), "1", "{:#}", results.of("no_file"));
}
