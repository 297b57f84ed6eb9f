//! Keeps what a submission exports from changing what a test means.
//!
//! After `use game::*`, a submission's own `Some`, `assert_eq!` or trait with a method `is_ok`
//! would be used in place of Rust's. So each such import is narrowed to names that the model has.

use std::collections::BTreeSet;

use crate::assignment::{Assignment, UnitTests};
use crate::source::{self, Import, ItemKind, Outline, TokenKind, edit_in_place};

/// Narrows the imports of one file of tests. Many of the names that it lists are not in the model's
/// module after all; the build with the model finds those, and takes them out.
pub struct Guard<'a> {
    assignment: &'a Assignment,
    names: BTreeSet<&'a str>,
}

impl<'a> Guard<'a> {
    /// `more` are tests that the assignment has no file of.
    pub fn new(assignment: &'a Assignment, more: &[&'a str]) -> Self {
        let tests = assignment
            .test_code
            .iter()
            .map(|(_, text)| text)
            .chain(assignment.unit_tests.iter().flat_map(UnitTests::texts))
            .chain(more.iter().copied());
        let mut wanted: BTreeSet<&str> = tests.flat_map(source::words).collect();
        let mut in_model = BTreeSet::new();
        for (_, text) in assignment.model.rust().chain(assignment.given_code.rust()) {
            in_model.extend(source::words(text));
            // A trait is used without being named.
            let tokens = source::code(text);
            wanted.extend(
                tokens.windows(2).filter(|pair| pair[0].text == "trait").map(|pair| pair[1].text),
            );
            wanted.extend(
                source::written_uses(text)
                    .into_iter()
                    .flat_map(|range| source::words(&text[range])),
            );
        }
        let mut names = &wanted & &in_model;
        names.retain(|name| syn::parse_str::<syn::Ident>(name).is_ok() && *name != "gen");
        Self { assignment, names }
    }

    /// For a file of integration tests.
    pub fn outside(&self, text: &str) -> String {
        let library = &self.assignment.interface.library;
        let text = self.narrow(text, "pub", &[], |import, _| import.root() == library);
        let tokens = source::code(&text);
        let wanted = ["macro_use", "]", "extern", "crate", library];
        let found = tokens
            .windows(wanted.len())
            .filter(|run| run.iter().map(|token| token.text).eq(wanted));
        let macros = format!("({})", self.exported_macros().join(", "));
        edit_in_place(
            &text,
            found.map(|run| (run[0].end()..run[0].end(), macros.clone())).collect(),
        )
    }

    /// For unit tests. `file` is the model's file that they were in, and `text` lies in so many
    /// of their own modules.
    pub fn inside(&self, text: &str, file: &str, levels: usize) -> String {
        // What the model imports for itself, the student's file may not.
        let outline = Outline::of(file);
        let uses = outline
            .items
            .iter()
            .filter(|item| item.kind == ItemKind::Use && !source::is_for_tests(file, item));
        let mut borrowed: Vec<Import> =
            uses.flat_map(|item| source::imports(&file[item.whole.clone()])).collect();
        let dependencies = &self.assignment.package.dependencies;
        borrowed.retain(|import| {
            let is_a_dependency = dependencies.iter().any(|used| used == import.root());
            import.leaf != "*"
                && (["std", "core", "crate"].contains(&import.root()) || is_a_dependency)
        });
        self.narrow(text, "pub(super)", &borrowed, |import, depth| {
            import.root() == "crate"
                || import.from.iter().take_while(|module| *module == "super").count()
                    >= (levels + depth).max(1)
        })
    }

    /// `is_theirs` is given an import, and the number of inline modules around it.
    fn narrow(
        &self,
        text: &str,
        visibility: &str,
        borrowed: &[Import],
        is_theirs: impl Fn(&Import, usize) -> bool,
    ) -> String {
        let (outline, mut edits) = (Outline::of(text), Vec::new());
        let all = outline.all();
        for (number, range) in source::written_uses(text).into_iter().enumerate() {
            let around = || all.iter().filter(|placed| placed.item.whole.contains(&range.start));
            let depth = around().filter(|placed| placed.item.kind == ItemKind::Module).count();
            let imports = source::imports(&text[range.clone()]);
            let (globs, others): (Vec<&Import>, Vec<&Import>) =
                imports.iter().partition(|import| import.leaf == "*" && is_theirs(import, depth));
            if globs.is_empty() {
                continue;
            }
            let mut lines = Vec::new();
            for glob in globs {
                let borrowed = if glob.from == ["super"] { borrowed } else { &[] };
                let names = self
                    .names
                    .iter()
                    .filter(|name| borrowed.iter().all(|import| import.name() != **name));
                let outward = if ["super", "self"].contains(&glob.root()) { "super::" } else { "" };
                lines.push(format!(
                    "use {outward}{}::{{{}}};",
                    glob.from.join("::"),
                    names.copied().collect::<Vec<_>>().join(", ")
                ));
                lines.extend(source::use_lines(borrowed));
            }
            let module = format!("allowed_{number}");
            let is_in_a_body =
                around().next_back().is_some_and(|placed| placed.item.kind != ItemKind::Use);
            let list: Vec<String> = source::use_lines(others)
                .iter()
                .map(|line| line["use ".len()..line.len() - 1].to_string())
                .collect();
            let lines: String = lines.iter().map(|line| format!("{visibility} {line} ")).collect();
            let from = if is_in_a_body { "" } else { "self::" };
            edits.push((
                range,
                format!(
                    "use {{{from}{module}::*, {}}}; mod {module} {{ {lines}}}",
                    list.join(", ")
                ),
            ));
        }
        edit_in_place(text, edits)
    }

    fn exported_macros(&self) -> Vec<String> {
        let of_file = |(_, text): (&str, &str)| -> Vec<String> {
            let outline = Outline::of(text);
            let macros = outline.all().into_iter().map(|placed| placed.item).filter(|item| {
                item.kind == ItemKind::Macro
                    && text[item.whole.start..item.head].contains("macro_export")
            });
            macros.map(|item| item.name.clone()).collect()
        };
        self.assignment
            .model
            .rust()
            .chain(self.assignment.given_code.rust())
            .flat_map(of_file)
            .collect()
    }
}

/// Unit tests see every macro that is defined above them. So a submission's macro gets another
/// name if the tests call one of that name and the model has none. `None` if a name is not plain.
pub fn with_macros_renamed(assignment: &Assignment, texts: &[&str]) -> Option<Vec<String>> {
    let defined = |text: &str| -> Vec<String> {
        let tokens = source::code(text);
        let definitions =
            tokens.windows(3).filter(|run| run[0].text == "macro_rules" && run[1].text == "!");
        definitions.map(|run| run[2].text.trim_start_matches("r#").to_string()).collect()
    };
    let models: Vec<String> = assignment
        .model
        .rust()
        .chain(assignment.given_code.rust())
        .flat_map(|(_, text)| defined(text))
        .collect();
    let mut theirs: Vec<String> = texts.iter().flat_map(|text| defined(text)).collect();
    theirs.retain(|name| !models.contains(name));
    let is_used_by_tests = |name: &&String| {
        // Macros such as `assert_eq!` and `proptest!` call others in turn.
        name.contains("assert")
            || ["panic", "format", "vec", "matches"].contains(&name.as_str())
            || assignment
                .unit_tests
                .iter()
                .flat_map(UnitTests::texts)
                .any(|text| text.contains(&format!("{name}!")))
    };
    let clashes: Vec<&str> = theirs.iter().filter(is_used_by_tests).map(String::as_str).collect();
    let rename = |text: &&str| {
        let tokens = source::code(text);
        let names = (0..tokens.len()).filter(|&index| {
            let is_by_a_bang = |at: Option<usize>| {
                at.and_then(|at| tokens.get(at)).is_some_and(|token| token.text == "!")
            };
            let is_defined_here = is_by_a_bang(index.checked_sub(1))
                && index > 1
                && tokens[index - 2].text == "macro_rules";
            let is_called = is_by_a_bang(Some(index + 1))
                && tokens.get(index + 2).is_some_and(source::Token::opens);
            tokens[index].kind == TokenKind::Word
                && clashes.contains(&tokens[index].text.trim_start_matches("r#"))
                && (is_defined_here || is_called)
        });
        edit_in_place(
            text,
            names
                .map(|index| (tokens[index].end()..tokens[index].end(), "_of_submission".into()))
                .collect(),
        )
    };
    (!theirs.iter().any(|name| name == "$")).then(|| texts.iter().map(rename).collect())
}
