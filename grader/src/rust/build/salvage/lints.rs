//! Lints that the assignment denies. One costs the function where it stands, and nothing else.

use super::state::Salvage;
use crate::rust::build::diagnostics::{Error, Spot};
use crate::source::{ItemKind, Outline, edit_in_place, stub};

/// What these say of one item depends on the code of others, which a stub may have taken away.
const OF_USE_ELSEWHERE: [&str; 8] = [
    "dead_code",
    "unfulfilled_lint_expectations",
    "unreachable_pub",
    "unused_crate_dependencies",
    "unused_extern_crates",
    "unused_imports",
    "unused_macro_rules",
    "unused_macros",
];

impl Salvage<'_> {
    /// Those of `lints` that are the student's doing, and have not been dealt with.
    pub fn lints_that_count(&self, mut lints: Vec<Error>) -> Vec<Error> {
        let has_stubs = self.was_mended || !self.stubs.is_empty();
        lints.retain(|lint| {
            let is_our_doing = (has_stubs && lint.has_code(&OF_USE_ELSEWHERE))
                || lint.spots_in(&self.code).pop().is_some_and(|spot| self.is_in_our_text(spot));
            self.heeds_lints && !is_our_doing && !self.settled_lints.contains(&self.key(lint))
        });
        lints
    }

    /// Makes a stub of each function that has one of these lints. One that stands anywhere else is
    /// only reported, since no test is about it. False if there is no new lint among `errors`.
    pub(super) fn settle_lints(&mut self, errors: &[Error]) -> bool {
        let is_new =
            |error: &&Error| error.is_a_lint() && !self.settled_lints.contains(&self.key(error));
        let lints: Vec<&Error> = errors.iter().filter(is_new).collect();
        self.report(lints.iter().copied());
        let keys: Vec<_> = lints.iter().map(|lint| self.key(lint)).collect();
        self.settled_lints.extend(keys);
        let before = self.code.clone();
        for (path, text) in before.rust() {
            let spots = lints.iter().filter_map(|lint| lint.spots_in(&before).pop());
            let spots: Vec<&Spot> = spots.filter(|spot| spot.path == path).collect();
            if spots.is_empty() || self.original.get(path).is_none() {
                continue;
            }
            let (outline, mut edits) = (Outline::of(text), Vec::new());
            for function in outline.functions() {
                if spots.iter().any(|spot| function.item.whole.contains(&spot.range.start)) {
                    self.refused.push(self.label(path, &function));
                    edits.extend(self.stub_body(path, text, &function));
                }
            }
            self.code.set(path, edit_in_place(text, edits));
        }
        !lints.is_empty()
    }

    /// Every line keeps its number, so this stays the same from one round to the next.
    fn key(&self, lint: &Error) -> String {
        let spot = lint.spots_in(&self.code).pop();
        format!("{:?} {:?}", lint.code, spot.map(|spot| (&spot.path, spot.line)))
    }

    /// Whether it is in a file that was filled in, in a stub, or on a line that we have added.
    fn is_in_our_text(&self, spot: &Spot) -> bool {
        let text = self.code.get(&spot.path).unwrap_or_default();
        let Some(original) = self.original.get(&spot.path) else {
            return self.interface.starter.get(&spot.path).is_some();
        };
        let is_in_a_stub = Outline::of(text).all().iter().any(|placed| {
            placed.item.kind == ItemKind::Function
                && placed.item.whole.contains(&spot.range.start)
                && stub::is_in(&text[placed.item.whole.clone()])
        });
        let was_added = spot.line > original.lines().count().max(1);
        is_in_a_stub || was_added || self.replaced_files.contains(&spot.path)
    }
}
