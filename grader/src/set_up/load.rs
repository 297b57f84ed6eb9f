//! A course with its assignment, loaded and ready to mark with.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::claim::{self, Claim};
use super::{built_in, checker, narrow, released};
use crate::assignment::{
    self, Assignment, Facts, Handout, Materials, Owner, Owners, Plan, for_rustfmt,
};
use crate::common::files::in_full;
use crate::common::terminal;
use crate::course::{self, AssignmentIdentity, Course, CourseFile};
use crate::platforms::intake::{CourseCrate, Expected, overlap};
use crate::rust::identify::DefinedTypes;
use crate::rust::{NoNetwork, Prepared, Toolchain, Tools, model_names};
use crate::sandbox::Sandbox;

pub struct SetUp {
    pub course: Course,
    pub assignment: Assignment,
    pub is_built_in: bool,
    /// The assignment's folder that the course file names, whether or not this is it.
    named_in_course: Option<PathBuf>,
    /// The course file's released key.
    pub word_list: Option<PathBuf>,
    pub owners: Owners,
    /// The files that a student may send back: those of the handout, and any that an earlier one had.
    returnable: Vec<String>,
    pub prepared: Prepared,
    pub facts: Facts,
    pub plan: Plan,
    pub sandbox: Sandbox,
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
        let own = course.submissions.paths().chain([&course.path]).map(AsRef::as_ref);
        let beside: Vec<&Path> = own.chain(beside.iter().copied()).collect();
        let claims: Vec<PathBuf> = beside
            .iter()
            .map(|path| claim::path_of(path))
            .chain([claim::path_of(&course.path.with_file_name(course::OVERRIDES))])
            .collect();
        let beside: Vec<&Path> =
            beside.into_iter().chain(claims.iter().map(AsRef::as_ref)).collect();
        let named_in_course = course.assignment.as_deref().map(in_full);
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
        let word_list = course.word_list.clone();
        if let Some(path) = &word_list {
            released::replace_word_list(&mut assignment, path)?;
        }

        let tools = Tools { sandbox, toolchain: toolchain.clone(), limits: &course.limits };
        let prepared = Prepared::load(&tools, &assignment)?;
        let owners = Owners::of(&assignment, &prepared.cases, prepared.reads.as_ref())?;
        let prepared = narrow::to_what_is_owned(&mut assignment, &owners, prepared, &tools)?;
        course.limits = prepared.widen(&course.limits);
        if prepared.starter_is_broken {
            assignment.note_a_broken_starter()?;
        }
        let mut returnable = assignment.given_paths(&owners);
        let others = owners.files_of(Owner::Nobody).chain(owners.files_of(Owner::Hidden));
        let others = others.filter(|path| {
            let is_loose = path.ends_with(".rs") && !owners.code.compiled.contains(*path);
            !(is_loose || assignment.is_hidden(path) || assignment.files.is_the_graders(path))
        });
        returnable.extend(others.map(String::from));
        let facts: Facts =
            released::facts(&assignment).into_iter().chain(prepared.facts.clone()).collect();
        assignment.learn(&owners, &facts)?;
        if assignment.judges_style() {
            assignment.interface.rustfmt_settings = for_rustfmt(&assignment)?;
            assignment.interface.model_names =
                model_names(&assignment.interface.starter, &assignment.model);
        }
        assignment.interface.clippy = prepared.clippy.clone();
        let plan = assignment.plan(&prepared.cases)?;
        let course = course.complete(&assignment.scheme(&plan))?;
        Ok(Self {
            course,
            assignment,
            is_built_in,
            named_in_course,
            word_list,
            owners,
            returnable,
            prepared,
            facts,
            plan,
            sandbox,
            toolchain,
        })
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

    pub fn identity(&self) -> Result<AssignmentIdentity> {
        let Self { assignment, course, plan, is_built_in, .. } = self;
        Ok(AssignmentIdentity {
            title: course.title.clone(),
            folder: (!is_built_in).then(|| in_full(&assignment.folder)),
            crate_name: assignment.package.name.clone(),
            tests: plan.tests.iter().map(|test| test.title.clone()).collect(),
            contents: plan.tests.iter().map(|test| test.content.clone()).collect(),
            fingerprint: assignment.fingerprint()?,
        })
    }

    pub fn claim_on_course(&self, identity: &AssignmentIdentity) -> Claim {
        let names_it = self.named_in_course.is_some() && self.named_in_course == identity.folder;
        Claim::on_course(&self.course, names_it, identity)
    }

    /// Fails if the course file is another assignment's: one that it has marked, or else names.
    pub fn check_course(&self, identity: &AssignmentIdentity) -> Result<()> {
        let other = self
            .named_in_course
            .as_ref()
            .filter(|named| named.exists() && Some(*named) != identity.folder.as_ref());
        match (self.claim_on_course(identity).check()?, other) {
            (false, Some(other)) => bail!(claim::refusal(
                &self.course.path,
                &format!("the assignment in {}", other.display()),
                identity
            )),
            _ => Ok(()),
        }
    }

    pub fn tools(&self) -> Tools<'_> {
        Tools {
            sandbox: self.sandbox,
            toolchain: self.toolchain.clone(),
            limits: &self.course.limits,
        }
    }

    pub fn materials(&self) -> Materials<'_> {
        let Self { assignment, owners, plan, course, facts, prepared, .. } = self;
        Materials { assignment, owners, plan, cases: &prepared.cases, course, facts }
    }

    /// With the checker.
    pub fn handout(&self) -> Result<Handout> {
        let mut handout = self.materials().handout()?;
        let rules = assignment::checker_rules(&self.assignment, &self.course, &handout.files);
        let configuration = handout.files.text(assignment::CONFIGURATION).unwrap_or_default();
        handout.files.0.extend(checker::files(&rules, &configuration)?);
        Ok(handout)
    }

    /// Gives `read` a description of what students are to hand in.
    pub fn with_expected_files<T>(&self, read: impl FnOnce(&Expected) -> T) -> T {
        self.with_known_ids(&BTreeSet::new(), read)
    }

    /// The same, for reading work into results that already have these ids.
    pub fn with_known_ids<T>(
        &self,
        known_ids: &BTreeSet<String>,
        read: impl FnOnce(&Expected) -> T,
    ) -> T {
        let starter = &self.assignment.interface.starter;
        let types = DefinedTypes::of(starter);
        let (assignment, folder) = (&self.assignment, self.assignment.folder.to_string_lossy());
        read(&Expected {
            limits: &self.course.limits,
            also_allowed: &self.course.submissions.also_allowed,
            starter,
            model: &assignment.model,
            course: &CourseCrate::new(assignment.plain_manifests(), &folder, starter),
            is_the_courses: &|path| {
                let mut given =
                    assignment.files.iter().filter(|(own, _)| starter.get(own).is_none());
                given.any(|(own, _)| overlap(path, own))
            },
            may_add_modules: self.assignment.may_add_modules(),
            handout_files: &self.returnable,
            known_ids,
            reads_git: self.course.submissions.git,
            identify: &|text| types.identify(text),
            defines: &|path| types.describe(path),
        })
    }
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
