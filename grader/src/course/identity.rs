//! What tells a corrected assignment from another one.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// It is stored, so its fields keep their names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct AssignmentIdentity {
    pub title: String,
    /// In full. `None` is the one that is built in.
    pub folder: Option<PathBuf>,
    /// Empty if only the tests are known.
    pub crate_name: String,
    /// The title of each test, and a hash of what it is made of.
    pub tests: Vec<String>,
    #[serde(default)]
    pub contents: Vec<String>,
    pub fingerprint: String,
}

impl AssignmentIdentity {
    /// Whether this is `last`, corrected or moved: it keeps the package's name and half of the
    /// tests, and is not an edited copy that lies beside it.
    pub fn is_still(&self, last: &Self) -> bool {
        let is_kept = |&place: &usize| {
            self.tests.contains(&last.tests[place])
                || last.contents.get(place).is_some_and(|content| self.contents.contains(content))
        };
        let keeps_the_tests = 2 * (0..last.tests.len()).filter(is_kept).count() >= last.tests.len();
        let has_moved =
            last.folder.as_ref().is_some_and(|folder| !folder.join("Cargo.toml").exists());
        let is_the_one =
            self.folder == last.folder || has_moved || self.fingerprint == last.fingerprint;
        keeps_the_tests
            && (last.crate_name.is_empty() || (self.crate_name == last.crate_name && is_the_one))
    }

    pub fn describe(&self) -> String {
        let place =
            self.folder.as_ref().map_or("built in".into(), |folder| folder.to_string_lossy());
        format!("\"{}\" ({place})", self.title)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// "a1 b2" is two tests, each with a letter for its title and a digit for its content.
    fn lab(folder: PathBuf, name: &str, tests: &str) -> AssignmentIdentity {
        let (titles, contents) =
            tests.split(' ').map(|test| (test[..1].into(), test[1..].into())).unzip();
        AssignmentIdentity {
            title: String::new(),
            folder: Some(folder),
            crate_name: name.into(),
            tests: titles,
            contents,
            fingerprint: tests.into(),
        }
    }

    #[rstest]
    #[case::corrected("nine", "nine", "lab", "a1 c3 d4", true)]
    #[case::retitled("nine", "nine", "lab", "x1 y2", true)]
    #[case::moved_and_corrected("gone", "ten", "lab", "a1 b5", true)]
    #[case::an_exact_copy("nine", "ten", "lab", "a1 b2", true)]
    #[case::an_edited_copy("nine", "ten", "lab", "a1 b2 c3", false)]
    #[case::next_week_in_the_same_crate("nine", "nine", "lab", "c3 d4", false)]
    #[case::another_package_with_the_same_tests("gone", "ten", "other", "a1 b2", false)]
    fn it_is_told_from_another(
        #[case] was_in: &str,
        #[case] is_in: &str,
        #[case] name: &str,
        #[case] tests: &str,
        #[case] is_the_same: bool,
    ) {
        let top = tempfile::tempdir().unwrap();
        crate::common::files::write(&top.path().join("nine/Cargo.toml"), "").unwrap();
        let last = lab(top.path().join(was_in), "lab", "a1 b2");
        assert_eq!(lab(top.path().join(is_in), name, tests).is_still(&last), is_the_same);
    }
}
