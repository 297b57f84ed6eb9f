//! The `package-line` rule: a file that declares its own place in the crate is put back in ours.

use std::sync::LazyLock;

use regex::Regex;

use super::interface::File;
use crate::source::{Item, Kind, Outline, edit_in_place, line_of};

/// `extern crate rand;` is old-fashioned, but right.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    let declared = r"(package|crate)[ \t]+[\w.:-]+[ \t]*(;|$)|extern[ \t]+crate[ \t]+(self[ \t]+as[ \t]+)?scrabble\w*[ \t]*;";
    Regex::new(&format!(r"(?m)\A({declared}|#!\[[ \t]*crate_(name|type)[^\]\n]*\])"))
        .expect("a valid pattern")
});

/// The text as it should have been, line for line, and what was wrong with it.
pub fn repair(file: File, text: &str) -> (String, Vec<String>) {
    let mut faults = Vec::new();
    let mut fault = |text: &str, offset, what: &str| {
        faults.push(format!("{}, line {}, {what}.", file.name(), line_of(text, offset)));
    };

    let mut edits = Vec::new();
    for token in crate::source::tokens(text).iter().filter(|token| token.indent.is_some()) {
        if ["struct", "impl", "fn"].contains(&token.text) {
            break;
        } else if let Some(line) = OPENING.find(&text[token.start..]) {
            fault(text, token.start, "is a crate or package line; Rust needs none");
            edits.push((token.start..token.start + line.end(), String::new()));
        }
    }
    let mut text = edit_in_place(text, edits);

    // One level at a time, for `mod scrabble { mod tile { .. } }`.
    for _ in 0..3 {
        let items = Outline::of(&text).items;
        let mut edits = Vec::new();
        let is_owner = |item: &Item| item.kind == Kind::Struct && item.name == file.owner();
        let is_bare = items.iter().any(is_owner);
        for module in items.iter().filter(|item| item.kind == Kind::Module) {
            let Some(body) = module.body.clone() else {
                if ["tile", "scrabble", "dictionary"].contains(&module.name.as_str()) {
                    fault(&text, module.head, "declares a module that lib.rs declares already");
                    let is_itself = module.name == file.module();
                    let import = if is_itself {
                        String::new()
                    } else {
                        format!("use crate::{};", module.name)
                    };
                    edits.push((module.whole.clone(), import));
                }
                continue;
            };
            if !is_bare
                && body.len() > 1
                && text[body.clone()].ends_with('}')
                && text[body.clone()].contains(&format!("struct {}", file.owner()))
            {
                fault(
                    &text,
                    module.head,
                    "wraps the file in a `mod`; the file is a module already",
                );
                edits.extend(unwrap(&text, module, &items));
            }
        }
        if edits.is_empty() {
            break;
        }
        text = edit_in_place(&text, edits);
    }
    (text, faults)
}

/// Takes away the module's own two lines, and the imports that only joined it to the file.
fn unwrap(text: &str, module: &Item, outside: &[Item]) -> Vec<(std::ops::Range<usize>, String)> {
    let body = module.body.clone().expect("the module has a body");
    let squeezed =
        |range: std::ops::Range<usize>| text[range].split_whitespace().collect::<String>();
    let inner = body.start + 1..body.end - 1;
    let inside = Outline::of(&text[inner.clone()]).items;
    let inside: Vec<_> =
        inside.iter().map(|item| inner.start + item.head..inner.start + item.whole.end).collect();

    let mut gone = vec![module.whole.start..inner.start, inner.end..body.end];
    let mut imports_outside = false;
    for item in outside.iter().filter(|item| item.kind == Kind::Other) {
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
    for token in
        crate::source::tokens(&text[inner.clone()]).iter().filter(|token| token.indent.is_some())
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

    #[rstest]
    #[case("package uk.ac.a1;\npub struct Tile;", "\npub struct Tile;")]
    #[case("// Me\npackage tile\npub struct Tile;", "// Me\n\npub struct Tile;")]
    #[case("#![crate_name = \"x\"]\npub struct Tile;", "\npub struct Tile;")]
    #[case("extern crate scrabble;\npub struct Tile;", "\npub struct Tile;")]
    #[case("pub mod tile;\npub struct Tile;", "\npub struct Tile;")]
    #[case("pub mod tile {\npub struct Tile;\n}\npub use self::tile::*;", "\npub struct Tile;\n\n")]
    #[case(
        "use a::B;\nmod m {\nuse super::B;\npub struct Tile;\n}",
        "use a::B;\n\n\npub struct Tile;\n"
    )]
    fn a_wrapped_file_is_repaired(#[case] text: &str, #[case] expected: &str) {
        let (repaired, faults) = repair(File::Tile, text);
        assert_eq!((repaired.as_str(), faults.len()), (expected, 1));
    }

    #[rstest]
    #[case("extern crate rand;\npub struct Tile;")]
    #[case("// package tile;\n/*\npackage tile;\n*/\npub struct Tile;")]
    #[case("pub struct Tile;\nmod tests { struct Tile; }\nmod tile { }")]
    fn others_are_left_alone(#[case] text: &str) {
        assert_eq!(repair(File::Tile, text), (text.to_string(), vec![]));
    }
}
