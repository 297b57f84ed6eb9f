//! The rules and the style marks, on edits of the model solution.

use rstest::rstest;

use super::style::formatting::{self, Comparison};
use super::style::{self, comments};
use super::{Rule, reading};
use crate::assignment::handout::STARTER;
use crate::assignment::interface::{ByFile, File, Sources};

/// Each pair replaces text in whichever file has it. An empty `old` adds to `scrabble.rs`.
fn edited(edits: &[(&str, &str)]) -> Sources {
    let mut texts = ByFile::from_fn(|file| file.model().to_string());
    for (old, new) in edits {
        let file = if texts[File::Scrabble].contains(old) { File::Scrabble } else { File::Tile };
        assert!(texts[file].contains(old), "{old}");
        texts[file] = if old.is_empty() {
            format!("{}\n{new}", texts[file])
        } else {
            texts[file].replace(old, new)
        };
    }
    ByFile::from_fn(|file| Some(texts[file].clone()))
}

fn broken_rules(edits: &[(&str, &str)]) -> Vec<Rule> {
    let sources = edited(edits);
    let reading = reading::read(&sources);
    assert_eq!(reading.parsable, sources, "the edit does not parse");
    reading.interface.iter().map(|finding| finding.rule).collect()
}

const CALL: &str = "in self.words()";

#[rstest]
#[case::model(&[])]
#[case::named_length(&[("[Tile; 7],", "[crate::Tile; SIZE],"), ("", "const SIZE: usize = 7;")])]
#[case::aliases(&[("[Tile; 7],", "Rack,"), ("Result<Self, TileCountError>", "Made<Scrabble>"), ("", "type Rack = [Tile; 7]; type Made<T> = std::result::Result<T, TileCountError>;")])]
#[case::spelling(&[("pub fn with_letter(letter: char) -> Self", "pub const fn with_letter(mut letter: char) -> Tile"), ("other: &Self", "rhs: &'_ Scrabble")])]
#[case::one_name_in_two_scopes(&[("[Tile; 7],", "[Tile; SIZE],"), ("", "const SIZE: usize = 7; fn other() { const SIZE: usize = 26; }")])]
#[case::traits(&[("", "impl Default for Scrabble { fn default() -> Self { Self::new() } } impl PartialEq<str> for Scrabble { fn eq(&self, other: &str) -> bool { true } }")])]
#[case::private_types(&[("", "struct Counts { pub all: [u8; 26] } impl Counts { pub fn new() {} } mod util { pub fn help() {} }")])]
#[case::tests(&[("", "#[cfg(test)]\npub mod tests { pub fn rack() { std::fs::read(\"/home/me/a.txt\"); } }")])]
#[case::call_in_a_helper(&[(CALL, "in listed(self)"), ("", "fn listed(rack: &Scrabble) -> Vec<String> { let get = || Scrabble::words(rack); get() }")])]
#[case::call_by_reference(&[(CALL, "in Some(self).map(Self::words).unwrap()")])]
#[case::call_in_a_macro(&[(CALL, "in dbg!(self.words())")])]
#[case::call_through_default(&[("let letter = Self::generate_letter();", "let letter = Self::default().letter;"), ("use rand::RngExt;", "impl Default for Tile { fn default() -> Self { Self { letter: Self::generate_letter() } } }")])]
#[case::paths_that_travel(&[("", "const A: &str = concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/words.txt\"); const B: &str = \"./a/words.txt\"; // \"C:/x.txt\"")])]
fn nobody_is_falsely_accused(#[case] edits: &[(&str, &str)]) {
    assert_eq!(broken_rules(edits), []);
}

#[rstest]
#[case(&[("    fn letter_value", "    pub fn letter_value")], Rule::ExtraPublicItem)]
#[case(&[("", "pub const SIZE: usize = 7;")], Rule::ExtraPublicItem)]
#[case(&[("", "mod more { impl super::Scrabble { pub fn len(&self) {} } }")], Rule::ExtraPublicItem)]
#[case(&[("[Tile; 7],", "Vec<Tile>,")], Rule::ChangedField)]
#[case(&[("[Tile; 7],", "[Tile; SIZE],"), ("", "const SIZE: usize = 8;")], Rule::ChangedField)]
#[case(&[("    letter: char,", "    pub(crate) letter: char,")], Rule::ChangedField)]
#[case(&[("tiles: &[Tile]", "tiles: &Vec<Tile>")], Rule::ChangedSignature)]
#[case(&[("pub fn letter(&self)", "pub fn letter(self)")], Rule::ChangedSignature)]
#[case(&[("Clone, Copy,", "Clone,")], Rule::ChangedSignature)]
#[case(&[(CALL, "in /* self.words() */ dictionary::words().chain([\"self.words()\"])")], Rule::MissingCall)]
#[case(&[(CALL, "in { use dictionary::words; words() }"), ("", "fn unused(rack: &Scrabble) { rack.words(); }")], Rule::MissingCall)]
#[case(&[("let letter = Self::generate_letter();", "let letter = 'A';")], Rule::MissingCall)]
#[case(&[("", r#"const LIST: &str = r"C:\Users\me\words.txt";"#)], Rule::HardCodedPath)]
#[case(&[("", r#"const LIST: &str = include_str!("/home/me/words");"#)], Rule::HardCodedPath)]
fn a_broken_rule_is_found(#[case] edits: &[(&str, &str)], #[case] rule: Rule) {
    assert_eq!(broken_rules(edits), [rule]);
}

#[rstest]
#[case::model(&[], 0, 0)]
#[case::loop_counters(&[("for letter in word.chars()", "for (i, c) in word.chars()"), ("Some(place)", "Some(p)")], 0, 0)]
#[case::two_terse_locals(&[("letters_left", "a"), ("mut scores", "mut b")], 0, 0)]
#[case::many(&[("letters_left", "x"), ("mut scores", "mut tmp2"), ("has_tiles_for", "do_stuff"), ("sorted_letters", "f")], 3, 0)]
#[case::one_camel(&[("letters_left", "lettersLeft")], 0, 1)]
#[case::a_habit(&[("letters_left", "lettersLeft"), ("has_tiles_for", "HasTiles"), ("", "const size: usize = 7;")], 0, 2)]
fn names_cost_by_degrees(
    #[case] edits: &[(&str, &str)],
    #[case] meaning: u32,
    #[case] conventions: u32,
) {
    let reading = reading::read(&edited(edits));
    assert_eq!((reading.names.lost, reading.conventions.lost), (meaning, conventions));
    assert_eq!(reading.names.findings.is_empty(), meaning == 0);
}

#[rstest]
#[case::none("", 5)]
#[case::the_starters_hint(
    "// `dictionary::words()` goes through the list. A tile can be used only once in a word.",
    5
)]
#[case::dead_code("// let total = add(first, second);", 5)]
#[case::one_comment_everywhere("// This part does the work.", 4)]
fn only_comments_of_ones_own_earn(#[case] comment: &str, #[case] lost: u32) {
    assert_eq!(comments::judge(&edited(&[])).lost, 0);
    let replace = |line: &str| match line.trim_start() {
        text if text.starts_with("// ") => comment.to_string(),
        text if text.starts_with("/// Tells") || text.contains("alphabetical") => String::new(),
        _ => line.to_string(),
    };
    let sources = ByFile::from_fn(|file| {
        Some(file.model().lines().map(replace).collect::<Vec<_>>().join("\n"))
    });
    assert!(comments::judge(&sources).lost.abs_diff(lost) <= u32::from(lost < 5));
}

#[test]
fn an_untouched_starter_earns_nothing_and_is_accused_of_nothing() {
    let sources = ByFile::from_fn(|file| Some(STARTER[file].clone()));
    let reading = reading::read(&sources);
    assert_eq!(style::effort(&sources).lost, style::STEPS);
    assert!(
        reading.interface.is_empty()
            && reading.names.findings.is_empty()
            && comments::judge(&sources).findings.is_empty()
    );
}

#[rstest]
#[case::one_long_line(|text: &str| text.replace("{\n            return false;\n        }", "{ return false; }"), 0)]
#[case::a_few_lines(|text: &str| text.replace("        let mut", "let mut").replace("        for", "for"), 1)]
#[case::no_indentation(|text: &str| text.replace("    ", ""), 5)]
fn formatting_costs_by_degrees(#[case] spoil: fn(&str) -> String, #[case] lost: u32) {
    let (file, text) = (File::Scrabble, spoil(File::Scrabble.model()));
    assert_ne!(text, file.model());
    let comparison =
        Comparison { file, text: &text, tidied: file.model().to_string(), is_as_written: true };
    assert_eq!(formatting::judge(&[comparison]).lost, lost);
}
