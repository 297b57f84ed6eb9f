//! What a file's name says of it: which module it is, and whether it is the root of a crate.

use super::outline::Placed;

/// The module that a file is by its name: `a::b` for `src/a/b/mod.rs`, and none for `src/lib.rs`.
/// A program or an inner crate counts as a module, so that no two files get the same name.
pub fn module_of(file: &str) -> Vec<String> {
    let parts = file.trim_end_matches(".rs").split('/');
    let mut parts: Vec<String> = parts.filter(|part| *part != "src").map(String::from).collect();
    if file.ends_with("/mod.rs") || file.ends_with("src/lib.rs") {
        parts.pop();
    }
    parts
}

/// What tells an item from its namesakes: `lexer::parse`, or `crate::parse` at the library's top.
pub fn full_path(file: &str, modules: &[String], path: &str) -> String {
    let module = [&module_of(file), modules].concat().join("::");
    format!("{}::{path}", if module.is_empty() { "crate" } else { &module })
}

impl Placed<'_> {
    pub fn full_path(&self, file: &str) -> String {
        full_path(file, &self.module_names(), &self.path())
    }
}

/// Whether cargo takes a file of this name for the root of a crate.
pub fn is_a_usual_root(file: &str) -> bool {
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
    ["lib.rs", "main.rs"].contains(&name)
        || folder.ends_with("src/bin")
        || (name == "build.rs" && folder.split('/').all(|part| part != "src"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("src/lib.rs", "crate::parse")]
    #[case("src/main.rs", "main::parse")]
    #[case("src/week2/lexer.rs", "week2::lexer::parse")]
    #[case("src/week2/lexer/mod.rs", "week2::lexer::parse")]
    #[case("engine/src/lib.rs", "engine::parse")]
    fn a_function_is_named_by_its_file(#[case] file: &str, #[case] expected: &str) {
        assert_eq!(full_path(file, &[], "parse"), expected);
    }
}
