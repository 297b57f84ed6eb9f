//! An assignment's folder, read into one checked value. `docs/reference.md` has the keys.
//! Nothing here is about any one assignment, and nothing here builds or runs it.

pub mod cargo_toml;
mod case;
mod checker_rules;
mod code;
mod comparison;
mod contents;
pub mod dependencies;
#[cfg(test)]
mod dependencies_tests;
mod disclosed;
mod facts;
mod folder;
mod functions;
mod handout;
mod interface;
pub mod io;
mod known_paths;
mod leaks;
mod loaded;
mod manifest;
mod mistake;
mod needed;
mod owners;
mod package;
mod plain_manifests;
mod plan;
mod settings;
mod sheet;
mod starter;
mod tool_settings;
mod tree;
mod unit_tests;
mod variant;
mod workflow;

pub use case::{CaseKind, Doctest, Expects, IoCase, Rejection, TestCase};
pub use checker_rules::CheckerRules;
pub use comparison::Comparison;
pub use disclosed::checker_rules;
pub use facts::Facts;
pub use folder::{Files, is_within, relative};
pub use handout::{Handout, Leak, Materials};
pub use interface::{ClippyRules, Function, Interface, KnownPaths, LintLevel, ModelNames, Rules};
pub use leaks::copies;
pub use loaded::Assignment;
pub use mistake::KnownMistake;
pub use owners::{Owner, Owners, Reads};
pub use package::{Local, Target, TargetKind};
pub use plan::{InputSet, MarkedTest, Plan};
pub use starter::without_allowance;
pub use tool_settings::{CONFIGURATION, below_aliases, for_clippy, for_rustfmt};
pub use tree::Tree;
pub use unit_tests::{SALT, UnitTests};
pub use variant::apply_variant;
