//! All that cargo has decided about one crate.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::fetch::Fetched;
use super::step::{Kind, Step};
use crate::assignment::Target;
use crate::common::sources::Sources;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Recipe {
    /// Each comes after those that it uses.
    pub steps: Vec<Step>,
    /// Files that differ from the course's, by their paths in the tree: the lock file, the
    /// manifests of a student who adds a crate, and what build scripts wrote outside `target/`.
    pub files: Sources,
    pub fetched: Fetched,
    /// What cargo left in `target/`, and then the folders that this links to.
    #[serde(skip)]
    pub built: Vec<PathBuf>,
}

impl Recipe {
    /// Puts the steps in an order that they can be taken in.
    pub fn ordered(mut steps: Vec<Step>) -> Vec<Step> {
        let mut ordered = Vec::new();
        steps.sort_by_key(|step| (step.aborts_on_a_panic(), step.stem()));
        while let Some(next) =
            steps.iter().position(|step| !steps.iter().any(|other| step.uses(other)))
        {
            ordered.push(steps.remove(next));
        }
        ordered
    }

    /// The step that compiles the tests of `target`, unless it needs a feature that is off.
    pub fn tests_of(&self, target: &Target) -> Option<&Step> {
        self.steps.iter().find(|step| step.is_of(target) && step.kind == Kind::Tests)
    }

    /// The step that compiles `target` itself. A library may have several, which differ in little.
    pub fn itself(&self, target: &Target) -> Option<&Step> {
        self.steps
            .iter()
            .filter(|step| step.is_of(target) && step.kind != Kind::Tests)
            .min_by_key(|step| step.aborts_on_a_panic())
    }

    /// The steps that must come before any of `wanted`, in order.
    pub fn before<'a>(&'a self, wanted: &[&'a Step]) -> Vec<&'a Step> {
        let mut needed = Vec::new();
        for step in self.steps.iter().rev() {
            if wanted.iter().chain(&needed).any(|later| later.uses(step)) {
                needed.push(step);
            }
        }
        needed.reverse();
        needed
    }

    /// The crates that the library and the programs can name, besides those that come with Rust.
    pub fn offered_crates(&self) -> Vec<String> {
        let own = self
            .steps
            .iter()
            .filter(|step| step.kind != Kind::Tests && step.is_of_the_crate_itself());
        let named = own.clone().flat_map(|step| &step.crates).filter(|(_, file)| file.is_some());
        let mut names: Vec<String> = named.map(|(name, _)| name.clone()).collect();
        names.retain(|name| own.clone().all(|step| step.name != *name));
        names.sort();
        names.dedup();
        names
    }
}

impl Step {
    /// False for the other packages of the tree.
    pub fn is_of_the_crate_itself(&self) -> bool {
        self.variable("CARGO_PRIMARY_PACKAGE").is_some()
    }

    fn is_of(&self, target: &Target) -> bool {
        self.root == target.path && self.name == target.crate_name()
    }
}
