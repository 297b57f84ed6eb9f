//! The `package-line` rule: a file that declares its own place in the crate is put back in ours.

use std::ops::Range;

use regex::Regex;

use crate::assignment::Interface;
use crate::common::sources::short_name;
use crate::common::text::line_of;
use crate::source::{self, Item, ItemKind, Outline, edit_in_place};

/// So many wrapping modules are taken away, one inside another.
const MOST_LEVELS: usize = 3;

/// A range of the text, and what takes its place.
type Edit = (Range<usize>, String);

/// The text as it should have been, line for line, and what was wrong with it.
pub fn repair(interface: &Interface, path: &str, text: &str) -> (String, Vec<String>) {
    let starter = interface.starter.get(path).unwrap_or_default();
    let mut repair = Repair { interface, path, starter, faults: Vec::new() };
    let mut text = edit_in_place(text, repair.package_lines(text));
    for _ in 0..MOST_LEVELS {
        let items = Outline::of(&text).items;
        let edits = repair.modules(&text, &items);
        if edits.is_empty() {
            break;
        }
        text = edit_in_place(&text, edits);
    }
    (text, repair.faults)
}

/// The repair of one file.
struct Repair<'a> {
    interface: &'a Interface,
    path: &'a str,
    /// The same file in the starter. It is empty for a module that the student added.
    starter: &'a str,
    faults: Vec<String>,
}

impl Repair<'_> {
    fn report(&mut self, text: &str, offset: usize, what: &str) {
        let (name, line) = (short_name(self.path), line_of(text, offset));
        self.faults.push(format!("{name}, line {line}, {what}."));
    }

    /// The top file of a library or program may name its crate and declare any module.
    fn is_crate_root(&self) -> bool {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        ["lib.rs", "main.rs"].contains(&name) || self.path.starts_with("src/bin/")
    }

    /// The file's own name as a module.
    fn module_name(&self) -> &str {
        let stem = self.path.trim_end_matches(".rs").trim_end_matches("/mod");
        stem.rsplit('/').next().unwrap_or_default()
    }

    /// Removes lines such as `package a.b;`. `extern crate rand;` is old-fashioned, but right.
    fn package_lines(&mut self, text: &str) -> Vec<Edit> {
        let tokens = source::tokens(text);
        let line_starts = tokens.iter().filter(|token| token.indent.is_some());
        let opening =
            line_starts.take_while(|token| !["struct", "impl", "fn"].contains(&token.text));
        // Most files have no such line, and need not wait for the pattern to be compiled.
        let suspects: Vec<usize> = opening
            .filter(|token| match token.text {
                "#" => {
                    text[token.start..].lines().next().is_some_and(|line| line.contains("crate_"))
                }
                word => ["package", "crate", "extern"].contains(&word),
            })
            .map(|token| token.start)
            .collect();
        if suspects.is_empty() {
            return Vec::new();
        }
        let (pattern, starter) = (self.package_line_pattern(), self.starter);
        let mut edits = Vec::new();
        for start in suspects {
            let found = pattern.find(&text[start..]);
            if let Some(line) = found.filter(|line| !starter.contains(line.as_str())) {
                self.report(text, start, "is a crate or package line; Rust needs none");
                edits.push((start..start + line.end(), String::new()));
            }
        }
        edits
    }

    fn package_line_pattern(&self) -> Regex {
        let mut forms = vec![r"(package|crate)[ \t]+[\w.:-]+[ \t]*(;|$)".to_string()];
        if !self.is_crate_root() {
            let library = regex::escape(&self.interface.library);
            forms.push(format!(
                r"extern[ \t]+crate[ \t]+(self[ \t]+as[ \t]+)?{library}(_\w+)?[ \t]*;"
            ));
            forms.push(r"#!\[[ \t]*crate_(name|type)[^\]\n]*\]".to_string());
        }
        Regex::new(&format!(r"(?m)\A({})", forms.join("|"))).expect("a valid pattern")
    }

    /// Removes modules that are declared a second time, and one level of wrapping.
    fn modules(&mut self, text: &str, items: &[Item]) -> Vec<Edit> {
        let mut edits = Vec::new();
        let mut modules = items.iter().filter(|item| item.kind == ItemKind::Module).peekable();
        if modules.peek().is_none() {
            return edits;
        }
        let given = Outline::of(self.starter).items;
        let is_given = |module: &Item| {
            given.iter().any(|item| item.kind == ItemKind::Module && item.name == module.name)
        };
        for module in modules.filter(|module| !is_given(module)) {
            if module.body.is_none() && self.is_declared_elsewhere(&module.name) {
                self.report(text, module.head, "declares a module that lib.rs declares already");
                let import = match module.name == self.module_name() {
                    true => String::new(),
                    false => format!("use crate::{};", module.name),
                };
                edits.push((module.whole.clone(), import));
            } else if self.wraps_the_file(text, module, items, &given) {
                self.report(
                    text,
                    module.head,
                    "wraps the file in a `mod`; the file is a module already",
                );
                edits.extend(unwrap(text, module, items));
            }
        }
        edits
    }

    fn is_declared_elsewhere(&self, module: &str) -> bool {
        !self.is_crate_root() && self.interface.given_modules.iter().any(|given| given == module)
    }

    /// Whether `module` holds all the types and functions that the starter has at its top level.
    fn wraps_the_file(&self, text: &str, module: &Item, items: &[Item], given: &[Item]) -> bool {
        let Some(body) = module.body.clone().map(|body| &text[body]) else { return false };
        let is_expected = |item: &&Item| {
            use ItemKind::{Function, OtherType, Struct, Trait};
            matches!(item.kind, Struct | OtherType | Trait | Function)
        };
        let expected: Vec<&Item> = given.iter().filter(is_expected).collect();
        let inside = source::code(body);
        let is_only_inside = |wanted: &&Item| {
            let defines_it = |pair: &[source::Token]| {
                ["struct", "enum", "union", "type", "trait", "fn"].contains(&pair[0].text)
                    && pair[1].text == wanted.name
            };
            let is_it = |item: &Item| item.kind == wanted.kind && item.name == wanted.name;
            inside.windows(2).any(defines_it) && !items.iter().any(is_it)
        };
        // A crate may well keep its code in a module, and bring it to the top with `use`.
        let imports_it = |item: &Item| {
            item.kind == ItemKind::Use
                && source::words(&text[item.whole.clone()]).any(|word| word == module.name)
        };
        body.ends_with('}')
            && !expected.is_empty()
            && expected.iter().all(is_only_inside)
            && !source::is_for_tests(text, module)
            && !(self.is_crate_root() && items.iter().any(imports_it))
    }
}

/// Takes away the module's own two lines, and the imports that only joined it to the file.
fn unwrap(text: &str, module: &Item, outside: &[Item]) -> Vec<Edit> {
    let body = module.body.clone().expect("the module has a body");
    let squeezed = |range: Range<usize>| text[range].split_whitespace().collect::<String>();
    let inner = body.start + 1..body.end - 1;
    let inside = Outline::of(&text[inner.clone()]).items;
    let inside: Vec<_> =
        inside.iter().map(|item| inner.start + item.head..inner.start + item.whole.end).collect();

    let mut gone = vec![module.whole.start..inner.start, inner.end..body.end];
    let mut imports_outside = false;
    for item in outside.iter().filter(|item| item.kind == ItemKind::Use) {
        let line = squeezed(item.head..item.whole.end);
        let Some(path) = line.trim_start_matches("pub").strip_prefix("use") else { continue };
        let is_a_reexport =
            path.trim_start_matches("self::").starts_with(&format!("{}::", module.name));
        if is_a_reexport || inside.iter().any(|range| squeezed(range.clone()) == line) {
            gone.push(item.whole.clone());
        } else {
            imports_outside = true;
        }
    }
    gone.extend(
        inside
            .into_iter()
            .filter(|range| imports_outside && squeezed(range.clone()).starts_with("usesuper::")),
    );
    let mut edits: Vec<_> = gone.into_iter().map(|range| (range, String::new())).collect();

    // What speaks for a whole module may stand only at the top of a file.
    let speaks_for_module = |line: &str| line.starts_with("//!") || line.starts_with("#![allow");
    for token in source::tokens(&text[inner.clone()]).iter().filter(|token| token.indent.is_some())
    {
        let line = text[inner.start + token.start..inner.end].lines().next().unwrap_or_default();
        if imports_outside && speaks_for_module(line) {
            edits.push((
                inner.start + token.start..inner.start + token.start + line.len(),
                String::new(),
            ));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn interface() -> Interface {
        let starter = [("src/game.rs", "pub struct Game;"), ("src/lib.rs", "pub fn play() {}")];
        Interface {
            library: "bowling".to_string(),
            given_modules: vec!["game".to_string(), "lane".to_string()],
            starter: starter.into_iter().collect(),
            ..Interface::default()
        }
    }

    #[rstest]
    #[case("package uk.ac.a1;\npub struct Game;", "\npub struct Game;")]
    #[case("// Me\npackage game\npub struct Game;", "// Me\n\npub struct Game;")]
    #[case("#![crate_name = \"x\"]\npub struct Game;", "\npub struct Game;")]
    #[case("extern crate bowling;\npub struct Game;", "\npub struct Game;")]
    #[case("pub mod game;\npub struct Game;", "\npub struct Game;")]
    #[case("mod lane;\npub struct Game;", "use crate::lane;\npub struct Game;")]
    #[case("pub mod game {\npub struct Game;\n}\npub use self::game::*;", "\npub struct Game;\n\n")]
    #[case(
        "use a::B;\nmod m {\nuse super::B;\npub struct Game;\n}",
        "use a::B;\n\n\npub struct Game;\n"
    )]
    fn a_wrapped_file_is_repaired(#[case] text: &str, #[case] expected: &str) {
        let (repaired, faults) = repair(&interface(), "src/game.rs", text);
        assert_eq!((repaired.as_str(), faults.len()), (expected, 1));
    }

    #[test]
    fn so_is_a_wrapped_crate() {
        let (repaired, _) = repair(&interface(), "src/lib.rs", "mod bowling { pub fn play() {} }");
        assert_eq!(repaired.trim(), "pub fn play() {}");
    }

    #[rstest]
    #[case("src/game.rs", "extern crate rand;\npub struct Game;")]
    #[case("src/game.rs", "// package game;\n/*\npackage game;\n*/\npub struct Game;")]
    #[case("src/game.rs", "pub struct Game;\nmod tests { struct Game; }\nmod game { }")]
    #[case("src/game.rs", "mod frames;\npub struct Game;")]
    #[case("src/lib.rs", "#![crate_type = \"lib\"]\nmod game;\npub fn play() {}")]
    #[case("src/lib.rs", "mod inner { pub fn play() {} }\npub use inner::play;")]
    #[case("src/main.rs", "extern crate bowling;\nfn main() {}")]
    #[case("src/added.rs", "mod inner { pub struct Game; }")]
    fn others_are_left_alone(#[case] path: &str, #[case] text: &str) {
        assert_eq!(repair(&interface(), path, text), (text.to_string(), vec![]));
    }
}
