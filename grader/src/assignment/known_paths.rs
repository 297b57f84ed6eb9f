//! The paths that a solution may use, for the rule about paths.

use std::collections::BTreeSet;

use super::interface::KnownPaths;
use super::loaded::Assignment;
use crate::source::{self, TokenKind};

/// A longer string is no path.
const MOST_BYTES: usize = 200;

impl Assignment {
    /// Empty unless the assignment has that rule. `given` are the files that students do not write.
    pub(super) fn known_paths(&self, given: Vec<String>) -> KnownPaths {
        if !self.interface.rules.paths {
            return KnownPaths::default();
        }
        let mut handout: BTreeSet<String> = given.into_iter().collect();
        handout.extend(self.model.iter().map(|(path, _)| path.to_string()));
        handout.retain(|path| self.renamed.iter().all(|(old, _)| old != path));
        let data = self.data().map(|(path, _)| path.to_string());
        let code = self.model.rust().chain(self.given_code.rust()).chain(self.test_code.rust());
        KnownPaths {
            in_marking: data.filter(|path| !handout.contains(path)).collect(),
            handout,
            literals: code.flat_map(|(_, text)| literals(text)).collect(),
        }
    }
}

/// Leaves out what is given to `include_str!`, which starts from another folder than a program does.
pub(super) fn literals(text: &str) -> Vec<String> {
    let tokens = source::code(text);
    let is_included = |index: usize| index >= 3 && tokens[index - 3].text.starts_with("include");
    let literals = tokens.iter().enumerate().filter(|&(index, token)| {
        token.kind == TokenKind::Literal && token.text.len() <= MOST_BYTES && !is_included(index)
    });
    let strings = literals.flat_map(|(_, token)| syn::parse_str::<syn::LitStr>(token.text));
    strings.map(|string| string.value()).collect()
}
