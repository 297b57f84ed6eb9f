//! Where one solution is built and run: a cell, with the tree laid out in it afresh for each job.
//!
//! ```text
//! scratch-/       the tree, and the one folder that a job can write in
//! lib/            the solution's libraries
//! target/debug/   its programs, and in deps/ its tests
//! scripts/        what its build scripts made
//! ```

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::cargo::{Kind, Recipe, Step, TREE};
use super::data::{Data, Reach, Use};
use crate::assignment::{Assignment, TargetKind};
use crate::common::files;
use crate::common::sources::{Sources, bytes_of, join};
use crate::sandbox::{Cell, Job};

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub assignment: &'a Assignment,
    pub data: &'a Data<'a>,
    pub cell: &'a Cell<'a>,
    pub recipe: &'a Recipe,
}

impl Site<'_> {
    /// Fills `top` with `code` and the course's files. Returns what a job must be allowed to read.
    pub fn lay_out(
        &self,
        top: &Path,
        code: &Sources,
        reach: Reach,
        purpose: Use,
    ) -> Result<PathBuf> {
        let (cell, tree) = (self.cell, &self.assignment.tree);
        for (path, text) in code.iter() {
            cell.write(&top.join(tree.path(path)), &bytes_of(text))?;
        }
        let is_needed = |path: &str| purpose == Use::Testing || !path.ends_with("Cargo.lock");
        for (path, text) in self.recipe.files.iter().filter(|(path, _)| is_needed(path)) {
            cell.write(&top.join(path), &bytes_of(text))?;
        }
        // What a script made may name the place where it was made.
        if self.recipe.built.len() > 1 && purpose == Use::Reading {
            cell.create_folder(&self.target_in(top).join("debug"))?;
            files::link(
                &self.recipe.built[0].join("debug/build"),
                &self.target_in(top).join("debug/build"),
            )?;
        }
        let shared = self.data.lay_out(cell, top, reach, purpose)?;
        // Cargo refuses a manifest that names a missing file. The tests' own text stays out of reach.
        let locals = self.assignment.package.locals.iter().filter(|_| purpose == Use::Testing);
        for path in locals.flat_map(|local| local.all_roots()).map(|path| top.join(tree.path(path)))
        {
            if !path.exists() {
                cell.write(&path, b"")?;
            }
        }
        Ok(shared)
    }

    /// Gives the tests of `step` what they would find under `target/`, and the crates that cargo fetched.
    pub fn equip_tests(&self, job: &mut Job, step: &Step) -> Result<()> {
        job.readable.push(self.recipe.fetched.home.clone());
        job.set("GRADER_NOTES", job.folder.join(".grader-notes"));
        job.readable.extend(self.recipe.fetched.sources.iter().cloned());
        // A build script may have made a shared library.
        let native = step.options.iter().filter_map(|option| option.strip_prefix("native="));
        let native: String = native
            .filter(|folder| folder.starts_with(TREE))
            .map(|folder| self.argument(folder, job.folder) + ":")
            .collect();
        for (_, folders) in job.environment.iter_mut().filter(|(name, _)| name == "LD_LIBRARY_PATH")
        {
            *folders = format!("{native}{}", folders.display()).into();
        }

        let target = self.target_in(job.folder);
        self.cell.create_folder(&target.join("tmp"))?;
        self.cell.create_folder(&target.join("debug"))?;
        let programs = self
            .assignment
            .package
            .targets
            .iter()
            .filter(|target| target.kind == TargetKind::Program);
        for program in
            programs.map(|program| self.program(&program.name)).filter(|program| program.exists())
        {
            files::link(
                &program,
                &target.join("debug").join(program.file_name().unwrap_or_default()),
            )?;
            job.readable.push(program);
        }
        Ok(())
    }

    /// Gives a job the variables that cargo gave `step`, as they are for the tree in its folder.
    pub fn set_variables(&self, job: &mut Job, step: &Step) {
        let (top, target) = (job.folder.to_string_lossy().into_owned(), self.recorded_target());
        let built =
            self.recipe.built.first().map(|built| built.display().to_string()).unwrap_or_default();
        for (name, value) in &step.variables {
            let kept = ["debug/build", "debug/deps"].iter().fold(value.clone(), |value, folder| {
                value.replace(&format!("{target}/{folder}"), &format!("{built}/{folder}"))
            });
            job.set(name, kept.replace(TREE, &top));
        }
        job.readable.extend(self.recipe.built.iter().cloned());
    }

    /// One of cargo's arguments, as it is for the tree in `top`.
    pub fn argument(&self, recorded: &str, top: &Path) -> String {
        let built =
            self.recipe.built.first().map(|built| built.to_string_lossy()).unwrap_or_default();
        recorded
            .replace(&format!("{}/", self.recorded_target()), &format!("{built}/"))
            .replace(TREE, &top.to_string_lossy())
    }

    fn recorded_target(&self) -> String {
        format!("{TREE}/{}", join(&self.assignment.tree.root, "target"))
    }

    fn target_in(&self, top: &Path) -> PathBuf {
        top.join(join(&self.assignment.tree.root, "target"))
    }

    pub fn libraries(&self) -> PathBuf {
        self.cell.path().join("lib")
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.cell.path().join(format!("target/debug/{name}{EXE_SUFFIX}"))
    }

    /// Where what `step` makes is kept.
    pub fn product(&self, step: &Step) -> PathBuf {
        match step.kind {
            Kind::Library | Kind::Macro => self.libraries().join(step.file_name()),
            Kind::Program => self.program(step.variable("CARGO_BIN_NAME").unwrap_or(&step.name)),
            Kind::Tests => self.program(&format!("deps/{}", step.stem())),
        }
    }

    /// What stands before a path of the assignment's folder where `step` names it.
    pub fn prefix(&self, step: &Step) -> String {
        let below = self
            .assignment
            .tree
            .place
            .strip_prefix(&step.folder)
            .unwrap_or_default()
            .trim_start_matches('/');
        if below.is_empty() { String::new() } else { format!("{below}/") }
    }
}
