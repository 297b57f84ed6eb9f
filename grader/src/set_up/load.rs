//! A course with its assignment, loaded and ready to mark with.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::brief::Brief;
use super::{built_in, checker, describe, narrow, own_data};
use crate::assignment::{self, Assignment, Facts, Handout, Materials, Owners, for_rustfmt};
use crate::common::{progress, terminal};
use crate::course::{self, Course, CourseFile, Sidecar};
use crate::rust::{NoNetwork, Prepared, Toolchain, Tools, model_names};
use crate::sandbox::Sandbox;

pub struct SetUp {
    pub course: Course,
    pub assignment: Assignment,
    pub brief: Brief,
    pub owners: Owners,
    pub prepared: Prepared,
    pub facts: Facts,
    pub toolchain: Toolchain,
}

impl SetUp {
    /// Builds the model, unless the cache has it. `chosen` is an assignment in place of the course's.
    /// `beside` are the instructor's other files and folders, which are no part of the assignment
    /// even if they lie in its folder.
    pub fn load(
        mut course: CourseFile,
        chosen: Option<&Path>,
        sandbox: Sandbox,
        beside: &[&Path],
    ) -> Result<Self> {
        let _step = progress::step("Preparing the assignment");
        let beside = left_out(&course, beside);
        let beside: Vec<&Path> = beside.iter().map(AsRef::as_ref).collect();
        let named = chosen.or(course.assignment.as_deref());
        let is_built_in = named.is_none();
        let folder =
            named.map(Path::to_path_buf).map_or_else(|| built_in::folder(built_in::USUAL.0), Ok)?;
        let mut assignment = Assignment::load(&folder, &beside)?;
        assignment.read_what_is_named(&beside)?;
        let toolchain = Toolchain::find(&assignment.folder)?;
        if is_built_in {
            assignment.shown = "the built-in assignment".to_string();
        }
        if let Some(path) = &course.own_data {
            own_data::replace(&mut assignment, path)?;
        }

        let tools = Tools { sandbox, toolchain: toolchain.clone(), limits: &course.limits };
        let prepared = Prepared::load(&tools, &assignment)?;
        let owners = Owners::of(&assignment, &prepared.cases, prepared.reads.as_ref())?;
        let prepared = narrow::to_what_is_owned(&mut assignment, &owners, prepared, &tools)?;
        course.limits = prepared.widen(&course.limits);
        if prepared.starter_is_broken {
            assignment.note_a_broken_starter()?;
        }
        let facts: Facts =
            own_data::facts(&assignment).into_iter().chain(prepared.facts.clone()).collect();
        assignment.learn(&owners, &facts)?;
        if assignment.judges_style() {
            assignment.interface.rustfmt_settings = for_rustfmt(&assignment)?;
            assignment.interface.model_names =
                model_names(&assignment.interface.starter, &assignment.model);
        }
        assignment.interface.clippy = prepared.clippy.clone();
        let plan = assignment.plan(&prepared.cases)?;
        let tools = Tools { sandbox, toolchain: toolchain.clone(), limits: &course.limits };
        let brief = describe::brief(&assignment, is_built_in, &owners, plan, tools)?;
        let course = course.complete(&brief.scheme)?;
        Ok(Self { course, assignment, brief, owners, prepared, facts, toolchain })
    }

    /// For a command that runs nothing but the instructor's own code, and so can do without a sandbox.
    pub fn for_the_instructor(
        course: CourseFile,
        chosen: Option<&Path>,
        beside: &[&Path],
    ) -> Result<Self> {
        let sandbox = Sandbox::strongest().unwrap_or_else(|_| Sandbox::off());
        match Self::load(course.clone(), chosen, sandbox, beside) {
            Err(error) if error.is::<NoNetwork>() => {
                let mut set_up = Self::load(course, chosen, Sandbox::off(), beside)?;
                set_up.prepared.needs_network = true;
                Ok(set_up)
            }
            loaded => loaded,
        }
    }

    pub fn tools(&self) -> Tools<'_> {
        Tools {
            sandbox: self.brief.sandbox,
            toolchain: self.toolchain.clone(),
            limits: &self.course.limits,
        }
    }

    pub fn materials(&self) -> Materials<'_> {
        let Self { assignment, owners, brief, course, facts, prepared, .. } = self;
        Materials { assignment, owners, plan: &brief.plan, cases: &prepared.cases, course, facts }
    }

    /// With the checker.
    pub fn handout(&self) -> Result<Handout> {
        let mut handout = self.materials().handout()?;
        let rules = assignment::checker_rules(&self.assignment, &self.course, &handout.files);
        let configuration = handout.files.text(assignment::CONFIGURATION).unwrap_or_default();
        handout.files.0.extend(checker::files(&rules, &configuration)?);
        Ok(handout)
    }
}

/// The course's files, those `beside` it, and the hidden files that say whose each is.
pub fn left_out(course: &CourseFile, beside: &[&Path]) -> Vec<PathBuf> {
    let own = course.submissions.paths().chain([&course.path]).cloned();
    let mut paths: Vec<PathBuf> = own.chain(beside.iter().map(PathBuf::from)).collect();
    let overrides = course.path.with_file_name(course::OVERRIDES);
    let sidecars = |path: &PathBuf| Sidecar::ALL.map(|sidecar| sidecar.beside(path));
    paths.extend(Vec::from_iter(paths.iter().chain([&overrides]).flat_map(sidecars)));
    paths
}

/// The course file that was asked for, the one in the current folder, or else the one in `folder`,
/// which is made if need be.
pub fn find_or_make_course(
    asked_for: Option<&Path>,
    folder: &Path,
    assignment: Option<&Path>,
) -> Result<CourseFile> {
    if let Some(course) = CourseFile::find(asked_for)? {
        return Ok(course);
    }
    let path = folder.join(course::FILE_NAME);
    if !path.exists() {
        CourseFile::create(&path, assignment)?;
        terminal::note(&format!(
            "There is no course file, so {} was made, with a new secret.",
            path.display()
        ));
    }
    CourseFile::load(&path)
}
