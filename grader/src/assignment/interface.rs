//! What students are given and must write: all that reading a submission's text needs to know.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::common::sources::Sources;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Interface {
    /// The name that tests import the crate by.
    pub library: String,
    /// Such as "2024".
    pub edition: String,
    /// The modules that files other than the submitted ones declare, by their last names.
    pub given_modules: Vec<String>,
    /// The submitted files as students first see them.
    pub starter: Sources,
    /// Each function that the starter leaves to be written, in the starter's order.
    pub functions: Vec<Function>,
    /// Each function that comes written in the starter.
    pub provided: Vec<Function>,
    /// Groups of `functions`, which between them hold each one once.
    pub parts: Vec<Part>,
    pub rules: Rules,
    pub paths: KnownPaths,
}

/// The paths that work on every computer. Those of files start at the top of the crate.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct KnownPaths {
    /// The files that students have.
    pub handout: BTreeSet<String>,
    /// Those that only marking has: hidden ones, and one that was renamed, by its old name.
    pub in_marking: BTreeSet<String>,
    /// The strings in the instructor's own code, any of which may be a path.
    pub literals: BTreeSet<String>,
}

/// A function of the starter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Function {
    /// The path of its file, such as `src/game.rs`.
    pub file: String,
    /// The inline modules that it lies in, outermost first.
    pub modules: Vec<String>,
    /// The type of its `impl`, or its trait if it is a default method. Empty for a free function.
    pub owner: String,
    pub in_trait: Option<String>,
    pub name: String,
    /// The opening of its `impl`, such as `impl<T> Display for Grid<T>`. Empty if it has none.
    pub header: String,
    /// All that comes before its body, on one line.
    pub signature: String,
    /// Whether it takes thought, so that the style marks expect a comment on it.
    pub needs_comment: bool,
    /// Whether a body that gives one fixed answer may be right, and so is no placeholder.
    pub may_be_fixed: bool,
}

/// Functions that are judged as one: for how much a student has written, and for similarity.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Part {
    /// Places in [`Interface::functions`].
    pub functions: Vec<usize>,
    /// How much it counts in the similarity check. The shares add up to 1.
    pub share: f32,
}

/// `[rules]` in `assignment.toml`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Whether public items, fields and signatures must stay as they are in the starter.
    pub interface: bool,
    /// Whether a path that works only on its author's computer is a fault.
    pub paths: bool,
    pub forbid_unsafe: bool,
    /// For each function, those that it must call. All are named as [`Function::path`] names them.
    pub calls: BTreeMap<String, Vec<String>>,
}

impl Function {
    /// `Game::roll`, or `roll` for a free function.
    pub fn path(&self) -> String {
        crate::source::path_of(&self.owner, &self.name)
    }
}

impl Interface {
    /// The function to be written that has this owner and name.
    pub fn function(&self, owner: &str, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.owner == owner && function.name == name)
    }

    pub fn is_provided(&self, owner: &str, name: &str) -> bool {
        self.provided.iter().any(|function| function.owner == owner && function.name == name)
    }
}
