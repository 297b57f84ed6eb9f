//! The code that is compiled around a submission. None of it holds a rack or an answer.

use std::sync::LazyLock;

use super::interface::Function;
use super::kit;

/// The kit's own `lib.rs`, so that every path into it works, and then a `main`.
pub static ROOT: LazyLock<String> =
    LazyLock::new(|| format!("{}{}", kit::LIB, include_str!("../../assets/glue.rs.in")));

pub const DICTIONARY: &str =
    "pub fn words() -> impl Iterator<Item = &'static str> { ::harness::word_list().lines() }\n";

/// Used where `tile.rs` cannot be. It derives whatever a student's own might have.
pub const STAND_IN_TILE: &str = r#"
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile { letter: char }
impl Tile {
    pub fn new() -> Self { Self { letter: ::rand::random_range('A'..='Z') } }
    pub fn with_letter(letter: char) -> Self { Self { letter } }
    pub fn letter(&self) -> char { self.letter }
}
"#;

/// Used where the student's own definition does not compile.
pub const SCRABBLE_STRUCT: &str =
    "#[derive(Clone)] pub struct Scrabble { tiles: [crate::Tile; 7] }";

/// What the handout's own `use` line brings in. Through a glob, it clashes with nothing.
pub const GIVEN_IMPORTS: &str =
    "\nmod given { pub use crate::{Tile, TileCountError, dictionary}; } use self::given::*;\n";

/// The tests that are about `Tile`, which the stand-in cannot earn.
pub const TESTS_OF_TILE: [usize; 2] = [1, 2];

/// Every other test makes its racks with these, so a stub for one would cost all the marks.
pub fn needs_stand_in(function: &Function) -> bool {
    ["Tile::with_letter", "Tile::letter"].contains(&function.path().as_str())
}

/// The function that a line of [`ROOT`] calls.
pub fn function_called_on(line: usize) -> Option<&'static Function> {
    let (_, path) = ROOT.lines().nth(line.checked_sub(1)?)?.rsplit_once("} // ")?;
    let (owner, name) = path.split_once("::")?;
    Function::find(owner, name)
}

/// A body that fits any signature, and reports that it was reached.
pub fn stub_body(name: &str) -> String {
    format!("{{ ::harness::stub({name:?}) }}")
}

/// A whole function with the assignment's own signature, on one line.
pub fn stub_function(function: &Function) -> String {
    let owner = function.file.owner();
    let implemented = function.in_trait.map(|name| format!("{name} for ")).unwrap_or_default();
    format!(
        "impl {implemented}{owner} {{ {} {} }}",
        function.signature,
        stub_body(&function.path())
    )
}

#[cfg(test)]
mod tests {
    use super::super::interface::FUNCTIONS;
    use super::*;

    #[test]
    fn every_function_is_called_on_a_line_of_its_own() {
        let called: Vec<_> = (0..=ROOT.lines().count()).filter_map(function_called_on).collect();
        assert!(FUNCTIONS.iter().all(|function| called.contains(&function)));
    }
}
