//! Where the starter does not compile, making it compile is the exercise. So no repair may do that
//! for a student at no cost.

use std::collections::BTreeSet;

use super::build::Build;
use crate::evidence::{Failure, TestRun};
use crate::source::{self, Outline};

/// The places of the tests that the starter itself passes, once it is repaired.
pub struct BrokenStarter(pub BTreeSet<usize>);

impl BrokenStarter {
    /// Whether the repairs have put in anything but placeholders, such as a `;` or a `pub`.
    pub fn has_been_done_for(build: &Build) -> bool {
        let salvage = &build.salvage;
        let own = salvage
            .original
            .rust()
            .filter(|(path, _)| !salvage.replaced_files.iter().any(|own| own == path));
        own.into_iter().any(|(path, text)| {
            let mut theirs = outside_functions(text).into_iter();
            let mended = outside_functions(salvage.code.get(path).unwrap_or_default());
            !mended.iter().all(|token| theirs.any(|own| own == *token))
        })
    }

    /// For work that was repaired. Returns a reason to hold its mark, if that has cost it nothing.
    pub fn charge(&self, run: &mut TestRun) -> Option<String> {
        for &index in &self.0 {
            let reason = "This test is passed only once all of your code compiles.".to_string();
            run.verdicts[index]
                .failure
                .get_or_insert(Box::new(Failure { reason, ..Failure::default() }));
        }
        run.verdicts.iter().all(|verdict| verdict.failure.is_none()).then(|| {
            "Like the starter, it does not compile, but no test needs the part that is broken."
                .into()
        })
    }
}

fn outside_functions(text: &str) -> Vec<&str> {
    let outline = Outline::of(text);
    let functions: Vec<_> = outline.functions().map(|placed| placed.item.whole.clone()).collect();
    let tokens = source::code(text).into_iter();
    let outside =
        tokens.filter(|token| !functions.iter().any(|whole| whole.contains(&token.start)));
    outside.map(|token| token.text).collect()
}
