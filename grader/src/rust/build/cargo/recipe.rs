//! All that cargo has decided about one crate.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::fetch::Fetched;
use super::step::{Kind, Step};
use crate::assignment::{Assignment, Target, TargetKind};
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

    /// The crates that `step` can name. A student may depend on another version of a crate that the
    /// course has for its tests. Then a file of tests gets the course's, and their own code gets theirs.
    pub fn crates_of<'a>(
        &'a self,
        step: &'a Step,
    ) -> impl Iterator<Item = &'a (String, Option<String>)> {
        let own =
            self.steps.iter().filter(|own| own.kind != Kind::Tests && own.is_of_the_crate_itself());
        let is_their_code = own.clone().any(|own| own.root == step.root);
        // One crate may be named by its `.rmeta` here and by its `.rlib` there.
        let is_same = |one: &Option<String>, other: &Option<String>| {
            one.as_ref().map(|file| Path::new(file).file_stem())
                == other.as_ref().map(|file| Path::new(file).file_stem())
        };
        step.crates.iter().filter(move |(name, file)| {
            step.crates.iter().all(|other| other.0 != *name || is_same(&other.1, file))
                || own.clone().flat_map(|own| &own.crates).any(|other| is_same(&other.1, file))
                    == is_their_code
        })
    }

    /// Lets the programs know the library by `name` too, as they do in a package that was renamed.
    pub fn also_call_the_library(&mut self, name: &str, assignment: &Assignment) {
        let package = &assignment.package;
        let Some(usual) = package.library().map(Target::crate_name) else { return };
        let programs = || package.targets.iter().filter(|own| own.kind == TargetKind::Program);
        for step in self.steps.iter_mut().filter(|step| programs().any(|own| step.is_of(own))) {
            if step.crates.iter().all(|(own, _)| own != name) {
                let library = step.crates.iter().filter(|(own, _)| *own == usual);
                let more: Vec<_> = library.map(|(_, file)| (name.into(), file.clone())).collect();
                step.crates.extend(more);
            }
        }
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
