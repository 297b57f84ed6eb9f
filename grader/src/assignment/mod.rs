//! An assignment's folder, read into one checked value. `docs/assignments.md` has the format.
//! Nothing here is about any one assignment, and nothing here builds or runs it.

pub mod cargo_toml;
mod checker_rules;
mod code;
mod comparison;
pub mod dependencies;
#[cfg(test)]
mod dependencies_tests;
mod disclosed;
mod folder;
mod functions;
mod handout;
mod interface;
mod known_paths;
mod loaded;
mod manifest;
mod mistake;
mod package;
mod plain_manifests;
mod plan;
mod settings;
mod sheet;
mod starter;
mod tree;
mod unit_tests;
mod variant;

pub use checker_rules::CheckerRules;
pub use comparison::Comparison;
pub use disclosed::checker_rules;
pub use folder::{Files, is_within, relative};
pub use handout::{Facts, filled_in, handout};
pub use interface::{Function, Interface, KnownPaths, Rules};
pub use loaded::Assignment;
pub use manifest::standing_alone;
pub use mistake::KnownMistake;
pub use package::{Local, Target, TargetKind};
pub use plan::{InputSet, MarkedTest, Plan, TestCase};
pub use tree::Tree;
pub use unit_tests::{SALT, UnitTests};
pub use variant::apply_variant;
