//! What of a submission is built, and how: with the course's manifests, and with what the
//! assignment lets a student add to them.

use std::sync::Arc;

use anyhow::Result;

use super::cargo::{Recipe, Refusal};
use super::compiler::Compiler;
use crate::assignment::cargo_toml::{Manifest, is_manifest};
use crate::assignment::dependencies::{self, Merged};
use crate::assignment::{Assignment, is_within};
use crate::common::sources::{Sources, join};
use crate::common::text;

#[derive(Clone)]
pub struct HandedIn {
    /// The files that are the student's to write.
    pub code: Sources,
    pub recipe: Arc<Recipe>,
    /// The paths of the build scripts that are still to be run.
    pub scripts: Vec<String>,
    /// The edition of the library and the programs, if it is not the course's.
    pub edition: Option<String>,
    /// What its programs call the library, if the student has renamed that or the package.
    pub library: Option<String>,
    /// For the instructor: what it asks for and does not get. The first holds its mark, and the
    /// second does if it fails to compile.
    pub refused: Vec<String>,
    pub ignored: Vec<String>,
}

impl HandedIn {
    pub fn new(compiler: &Compiler, submitted: &Sources) -> Result<Self> {
        let (assignment, cargo) = (compiler.assignment, compiler.cargo());
        let code: Sources =
            submitted.iter().filter(|(path, _)| is_the_students(assignment, path)).collect();
        let merge =
            |course| dependencies::merge(&course, submitted, &assignment.settings.dependencies);
        let Merged { manifests, mut refused, library, .. } = merge(assignment.manifests());
        // Another version of a crate shows only beside what the course's workspace passes down.
        let mut ignored = merge(assignment.plain_manifests()).ignored;
        let changed = match cargo.changed_recipe(&compiler.recipe, &manifests, &code) {
            Ok(changed) => changed,
            Err(error) => {
                let Refusal(said) = error.downcast()?;
                let said = text::printable(&text::shorten(
                    &said.split_whitespace().collect::<Vec<_>>().join(" "),
                    600,
                ));
                refused.push(format!("Cargo could not build the crates that it adds, so it was marked without them. Cargo said: {said}"));
                None
            }
        };
        ignored.extend((changed.is_some() && !manifests.is_empty()).then(|| {
            "It was built with crates of its own choice, and not with the versions in its own lock file. \
             Check that what does not compile is its own fault.".to_string()
        }));
        let scripts = match changed {
            Some(_) => cargo.scripts(&manifests, &code),
            None => cargo.scripts(&Sources::default(), &Sources::default()),
        };
        let recipe = changed.map_or_else(|| compiler.recipe.clone(), Arc::new);
        Ok(Self { code, recipe, scripts, edition: None, library, refused, ignored })
    }

    /// The same in the edition that the student's manifest names, if that is another.
    pub fn in_its_own_edition(&self, assignment: &Assignment, submitted: &Sources) -> Option<Self> {
        let manifest = Manifest::parse("Cargo.toml", submitted.get("Cargo.toml")?)?;
        let is_another = |edition: &&str| {
            *edition != assignment.package.edition
                && ["2015", "2018", "2021", "2024"].contains(edition)
        };
        Some(Self {
            edition: Some(manifest.edition().filter(is_another)?.to_string()),
            ..self.clone()
        })
    }
}

/// Nothing of a student's takes the place of a file of the course's, or tells cargo what to do.
pub fn is_the_students(assignment: &Assignment, path: &str) -> bool {
    let is_for_cargo = is_manifest(path)
        || path.split('/').any(|part| [".cargo", "Cargo.lock"].contains(&part))
        || ["target", "tests", "examples", "benches", ".."].iter().any(|top| is_within(path, top));
    let is_the_courses = assignment.given_code.get(path).is_some()
        || assignment.unit_test_files.iter().any(|own| own == path)
        || assignment.data().any(|(own, _)| is_within(path, own) || is_within(own, path));
    assignment.model.get(path).is_some()
        || !(is_for_cargo || is_the_courses || join("", path) != path)
}
