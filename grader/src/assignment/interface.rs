//! What students are given and must write: all that reading a submission's text needs to know.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::common::digest;
use crate::common::sources::Sources;
use crate::source;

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
    #[serde(default)]
    pub model_names: ModelNames,
    /// The course's `rustfmt.toml`, which `cargo fmt` follows in the handout.
    #[serde(default)]
    pub rustfmt_settings: String,
    /// `None` unless a test asks for clippy.
    #[serde(default)]
    pub clippy: Option<ClippyRules>,
}

/// Which of clippy's messages count. They are the course's, so nothing of a student's changes them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ClippyRules {
    /// The course's `clippy.toml`.
    pub settings: String,
    /// The lints and groups that clippy must report, whatever the code allows.
    pub forced: Vec<String>,
    /// The last that covers a message decides. With none, it does not count.
    pub levels: Vec<LintLevel>,
}

/// Whether some lints count in some code.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct LintLevel {
    pub counts: bool,
    pub lints: BTreeSet<String>,
    /// It covers this file and its modules, or all the code if this is empty.
    pub file: String,
    /// The names that lead to the one item that it covers, if it covers no more.
    pub item: Vec<String>,
    /// It covers only the line that has this text.
    pub line: Option<String>,
}

/// The names that the model chooses, each as its [`ModelNames::key`]. They cost nobody a mark.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ModelNames {
    /// Those that the style rules would otherwise charge for, such as `q` and `tmp`.
    pub excused: BTreeSet<String>,
    /// The rest. They say how the model works, so the checker never has them, and no mark needs them.
    pub others: BTreeSet<String>,
}

impl ModelNames {
    pub fn key(name: &str) -> String {
        digest::name(&[name.as_bytes()])
    }

    pub fn excuses(&self, name: &str) -> bool {
        self.excused.contains(&Self::key(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.excuses(name) || self.others.contains(&Self::key(name))
    }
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
    /// What marking calls it: its path, or its full path if another module has a namesake.
    #[serde(default)]
    pub label: String,
    /// The model's signature. It is never written out, since students may have to find it.
    #[serde(skip)]
    pub model_signature: String,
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
        source::path_of(&self.owner, &self.name)
    }

    /// With its modules, as in `week2::Game::roll`.
    pub fn full_path(&self) -> String {
        source::full_path(&self.file, &self.modules, &self.path())
    }

    /// Whether a caller sees no difference between `signature` and the model's.
    pub fn takes_the_same(&self, signature: &str) -> bool {
        source::types_of(signature, &self.owner)
            == source::types_of(&self.model_signature, &self.owner)
    }

    /// Its signature in the starter, quoted. `None` if students are meant to change that.
    pub fn as_given(&self) -> Option<String> {
        let block = self.in_trait.as_ref().map(|_| format!(", in `{}`", self.header));
        let given = format!("`{}`{}", self.signature, block.unwrap_or_default());
        self.takes_the_same(&self.signature).then_some(given)
    }
}

impl Interface {
    /// The function to be written that has this owner and name.
    pub fn function(&self, owner: &str, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.owner == owner && function.name == name)
    }

    /// The functions that `name` means, as `parse` or `lexer::parse` may.
    fn called(&self, name: &str) -> impl Iterator<Item = &Function> {
        self.functions.iter().chain(&self.provided).filter(move |function| {
            let (path, full) = (function.path(), format!("::{}", function.full_path()));
            name.ends_with(&path) && full.ends_with(&format!("::{name}"))
        })
    }

    pub fn has_function_called(&self, name: &str) -> bool {
        self.called(name).next().is_some()
    }

    /// The labels of the functions that `name` means. A type or a helper stands for itself.
    pub fn labels_of(&self, name: &str) -> Vec<String> {
        let labels: BTreeSet<_> =
            self.called(name).map(|function| function.label.clone()).collect();
        if labels.is_empty() { vec![name.to_string()] } else { labels.into_iter().collect() }
    }

    /// The label of the starter's function that has this full path, or else that path.
    pub fn label_at(&self, full_path: String) -> String {
        let mut all = self.functions.iter().chain(&self.provided);
        let found = all.find(|one| full_path.ends_with(&one.name) && one.full_path() == full_path);
        found.map_or(full_path, |function| function.label.clone())
    }

    pub fn is_provided(&self, owner: &str, name: &str) -> bool {
        self.provided.iter().any(|function| function.owner == owner && function.name == name)
    }
}
