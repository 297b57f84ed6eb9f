//! How a crate's modules lie in files. A module is named here by its path less the ending,
//! so `src/game.rs` and `src/game/mod.rs` both hold the module `src/game`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::file_name;

/// The files that a crate starts from. If a submission has both, the first says more.
pub const CRATE_ROOTS: [&str; 2] = ["lib.rs", "main.rs"];

/// Far longer than any honest path, and shorter than any file system's limit on one name.
pub const LONGEST_PATH: usize = 200;

static DECLARATION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bmod\s+(?:r#)?(\w+)\s*;").expect("a valid pattern"));

/// Whether a library or a program starts from this file, so that nothing declares it.
pub fn is_crate_root(path: &str) -> bool {
    CRATE_ROOTS.contains(&file_name::of(path)) || file_name::folder(path) == "src/bin/"
}

/// The module that the file at `path` holds.
pub fn held_by(path: &str) -> &str {
    let folder = path.strip_suffix("/mod.rs").filter(|&folder| folder != "src");
    folder.or(path.strip_suffix(".rs")).unwrap_or(path)
}

/// The modules that these files, given as paths and texts, declare with `mod name;`.
///
/// This goes by the look of each line, so that it works on code that does not compile.
/// It only settles doubts: a file in its proper place is taken whether or not it is declared.
pub fn declared_in<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> BTreeSet<String> {
    let mut declared = BTreeSet::new();
    for (path, text) in files {
        let parent = if is_crate_root(path) {
            file_name::folder(path).trim_end_matches('/')
        } else {
            held_by(path)
        };
        declared.extend(declared_by(text).map(|name| format!("{parent}/{name}")));
    }
    declared
}

/// The names alone, of those that one file declares.
pub fn declared_by(text: &str) -> impl Iterator<Item = String> {
    let code = text.lines().filter_map(|line| line.split("//").next());
    code.flat_map(|line| DECLARATION.captures_iter(line)).map(|found| found[1].to_string())
}

/// Whether a Rust file can be written at a path that a student chose, on any system.
pub fn is_safe_path(path: &str) -> bool {
    let is_safe = |part: &str| {
        !part.is_empty()
            && !part.starts_with('-')
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    };
    path.len() <= LONGEST_PATH
        && path.strip_suffix(".rs").is_some_and(|stem| stem.split('/').all(is_safe))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn a_module_lies_below_the_file_that_declares_it() {
        let declared = declared_in([
            ("src/lib.rs", "pub mod game; mod r#type;\n// mod old;\nmod inline {}"),
            ("src/game.rs", "mod frame;"),
            ("src/rules/mod.rs", "pub(crate) mod bonus ;"),
        ]);
        let declared: Vec<String> = declared.into_iter().collect();
        assert_eq!(declared, ["src/game", "src/game/frame", "src/rules/bonus", "src/type"]);
    }

    #[rstest]
    fn odd_paths_are_not_safe(
        #[values("src/../a.rs", "src//a.rs", "src/a b.rs", "src/a\\b.rs", "src/-a.rs", "src/a")]
        path: &str,
    ) {
        assert!(!is_safe_path(path));
    }
}
