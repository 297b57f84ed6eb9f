//! One confined run of rustc: a command of cargo's, with what the grader adds to it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};

use super::cargo::{Cargo, Kind, Recipe, Step};
use super::data::{Data, Reach, Use};
use super::diagnostics::{self, Error};
use super::harness::{Harness, RUNNER, SUPPORT};
use super::lints::Lints;
use super::remarks;
use super::reuse::Reusable;
use super::site::Site;
use crate::assignment::{Assignment, ClippyRules};
use crate::common::sources::Sources;
use crate::common::text;
use crate::rust::tools::Tools;
use crate::sandbox::{Breach, Cell, Ending, Job, Workspace};
use crate::source;

/// These make it quicker, and change nothing that a program does.
const FLAGS: [&str; 6] = [
    "--error-format=json",
    "-Ccodegen-units=1",
    "-Cembed-bitcode=no",
    "-Clto=off",
    "-Cdebuginfo=0",
    "-Cstrip=symbols",
];

/// Keeps endless recursion a stack overflow where only `opt_level` optimises. Older LLVMs lack it.
const KEEP_RECURSION: &str = "-Cllvm-args=-opt-disable=tailcallelim";

/// The folder of the tree that rustc writes to.
const OUT: &str = ".out";

/// What a crate is compiled to.
#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    /// Nothing: it is only checked, since only its unit tests are run.
    Checked,
    /// A library or a program of the solution.
    Itself,
    /// A library of the course's, which its tests use and which uses the solution.
    Helper,
    /// A program that runs its tests.
    Tests,
    /// The same for a student's own tests, which may read nothing that is hidden.
    StudentsTests,
    /// A doctest that should not compile. A lint may be what stops it.
    Rejected,
    /// Nothing: clippy checks it.
    Linted,
    /// The program that makes the comparisons' calls.
    Observer,
    /// The program that draws their inputs, which is only ever linked with the model.
    Author,
}

/// One crate to compile.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub step: &'a Step,
    pub product: Product,
    /// Every file that it may use, besides data.
    pub code: &'a Sources,
}

pub enum Compiled {
    /// With the path of what was made, and the warnings.
    Done(PathBuf, Vec<Error>),
    Errors(Vec<Error>),
    /// rustc did not finish, for this reason.
    Stopped {
        reason: String,
        was_too_slow: bool,
    },
}

/// rustc, with all that one assignment's code is compiled against.
pub struct Compiler<'a> {
    pub tools: Tools<'a>,
    pub assignment: &'a Assignment,
    pub workspace: Workspace,
    pub(in crate::rust) data: Data<'a>,
    /// For a solution that keeps to the course's manifests.
    pub(in crate::rust) recipe: Arc<Recipe>,
    pub(super) lints: Lints,
    /// They are worked out when the model is first built.
    pub(super) clippy: OnceLock<ClippyRules>,
    pub(super) reusable: Reusable,
    harness: Harness,
    /// The standard library as a shared one, if programs can be linked with that.
    shared_std: Option<PathBuf>,
    keeps_recursion: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(tools: Tools<'a>, assignment: &'a Assignment) -> Result<Self> {
        let (harness, workspace) =
            (Harness::build(&tools.toolchain)?, Workspace::new(&tools.sandbox)?);
        let recipe = Cargo { tools: &tools, assignment, harness: &harness, workspace: &workspace }
            .recipe()?;
        let mut trial = Command::new(&tools.toolchain.rustc);
        trial.args([KEEP_RECURSION, "--print=cfg"]).stdout(Stdio::null()).stderr(Stdio::null());
        let is_optimised =
            assignment.settings.opt_level.as_ref().is_some_and(|level| *level.get_ref() > 0);
        Ok(Self {
            keeps_recursion: is_optimised && trial.status().is_ok_and(|status| status.success()),
            data: Data::share(assignment, &workspace)?,
            lints: Lints::new(assignment, &harness.list_of_lints()?),
            shared_std: tools.toolchain.shared_std(),
            recipe: Arc::new(recipe),
            clippy: assignment.interface.clippy.clone().map(OnceLock::from).unwrap_or_default(),
            reusable: Reusable::default(),
            tools,
            assignment,
            workspace,
            harness,
        })
    }

    pub(super) fn cargo(&self) -> Cargo<'_> {
        Cargo {
            tools: &self.tools,
            assignment: self.assignment,
            harness: &self.harness,
            workspace: &self.workspace,
        }
    }

    pub(in crate::rust) fn site<'s>(&'s self, cell: &'s Cell, recipe: &'s Recipe) -> Site<'s> {
        Site { assignment: self.assignment, data: &self.data, cell, recipe }
    }

    /// Builds a program that does nothing, so that a broken set-up is not blamed on a student.
    pub fn check_set_up(&self, cell: &Cell) -> Result<PathBuf> {
        let step = Step {
            folder: self.assignment.tree.place.clone(),
            ..Step::bare("nothing", "nothing.rs")
        };
        let code =
            Sources::from_iter([(&*step.root, "fn main() { grader::generated::serve(&[]) }")]);
        let unit = Unit { step: &step, product: Product::Observer, code: &code };
        let problem = match self.compile_once(self.site(cell, &self.recipe), &unit)? {
            Compiled::Done(program, _) => return Ok(program),
            Compiled::Errors(errors) => errors.into_iter().map(|error| error.rendered).collect(),
            Compiled::Stopped { reason, .. } => reason,
        };
        self.workspace.check_room()?;
        bail!(
            "rustc cannot build even an empty program here, so nothing can be marked. It needs a C \
             linker (`cc`, from gcc or clang), and the course file's limits must leave it room. \
             If a cached build is damaged, delete {}.\n{}",
            self.harness.folder.parent().unwrap_or(Path::new("")).display(),
            text::shorten(problem.trim(), 3000)
        )
    }

    /// A failure that points at no line may be the machine's. It counts only if another program
    /// still builds and the failure then comes again.
    pub(super) fn compile(&self, site: Site, unit: &Unit) -> Result<Compiled> {
        let compiled = self.compile_once(site, unit)?;
        let is_doubtful = match &compiled {
            Compiled::Done(..) => false,
            Compiled::Errors(errors) => errors.iter().all(|error| error.spots.is_empty()),
            Compiled::Stopped { was_too_slow, .. } => !was_too_slow,
        };
        if !is_doubtful {
            return Ok(compiled);
        }
        self.check_set_up(&self.workspace.cell()?)?;
        let again = self.compile_once(site, unit)?;
        self.workspace.check_room()?;
        Ok(again)
    }

    /// A job for one of Rust's tools, with the unit's files laid out in `top`.
    pub(super) fn job<'j>(
        &self,
        site: Site<'j>,
        tool: &Path,
        unit: &Unit,
        top: &'j Path,
    ) -> Result<Job<'j>> {
        let (step, cell) = (unit.step, site.cell);
        let reach = match unit.product {
            Product::Tests | Product::Helper | Product::Author => Reach::Everything,
            _ => Reach::Handout,
        };
        cell.create_folder(&top.join(OUT))?;
        cell.create_folder(&top.join(&step.folder))?;
        let mut job = self.tools.job(cell, tool, top);
        job.readable.push(site.lay_out(top, &with_support(unit), reach, Use::Reading)?);
        job.readable.extend([self.harness.folder.clone(), site.libraries()]);
        job.start_in = top.join(&step.folder);
        site.set_variables(&mut job, step);
        // rustc is gone too soon for its allocator to gain by giving memory back.
        job.set("MALLOC_CONF", "narenas:1,dirty_decay_ms:-1");
        Ok(job)
    }

    fn compile_once(&self, site: Site, unit: &Unit) -> Result<Compiled> {
        let (Unit { step, product, .. }, cell) = (*unit, site.cell);
        let (scratch, toolchain) = (cell.fixed_scratch()?, &self.tools.toolchain);
        let top = scratch.path();
        let tool = if product == Product::Linted { toolchain.clippy()? } else { &toolchain.rustc };
        let mut job = self.job(site, tool, unit, top)?;
        // Of two options for one lint, rustc keeps the first that cannot be overridden.
        let lints = match (product, self.clippy.get()) {
            (Product::Checked | Product::Itself, _) => self.lints.options(step, unit.code),
            (Product::Linted, Some(rules)) => {
                cell.write(&top.join(OUT).join("clippy.toml"), rules.settings.as_bytes())?;
                job.set("CLIPPY_CONF_DIR", top.join(OUT));
                remarks::options(rules)
            }
            _ => Vec::new(),
        };
        let arguments =
            [lints, self.cargos_arguments(site, step), self.own_arguments(site, unit)].concat();
        job.arguments.extend(arguments.iter().map(|argument| site.argument(argument, top).into()));

        let finished = self.tools.sandbox.run(job, |_| None)?;
        // Places are told as they are in the assignment's folder, wherever that lies in a workspace.
        let folder = top.join(&self.assignment.tree.place);
        let mut stderr =
            finished.stderr.replace(&format!("{}/", folder.components().as_path().display()), "");
        for before in
            ["\"file_name\":\"", "--> ", "::: "].iter().filter(|_| !site.prefix(step).is_empty())
        {
            stderr = stderr.replace(&format!("{before}{}", site.prefix(step)), before);
        }
        let quoted_safely = |mut errors: Vec<Error>| {
            errors
                .iter_mut()
                .for_each(|error| error.quote_nothing_of(&self.assignment.other_weeks));
            errors
        };
        let errors = quoted_safely(diagnostics::errors(&stderr));
        let stopped = |reason: String, was_too_slow| Compiled::Stopped { reason, was_too_slow };
        let limits = self.tools.limits;
        Ok(match finished.ending {
            Ending::Exited(0) => {
                if !matches!(product, Product::Checked | Product::Linted) {
                    cell.keep(&top.join(OUT).join(step.file_name()), &site.product(step))?;
                }
                Compiled::Done(site.product(step), quoted_safely(diagnostics::warnings(&stderr)))
            }
            Ending::Exited(1) if !errors.is_empty() => Compiled::Errors(errors),
            Ending::Stopped(Breach::Cpu | Breach::Wall) => stopped(
                format!("Compiling did not finish within {}.", limits.compile_seconds.in_words()),
                true,
            ),
            Ending::Stopped(Breach::Memory) => stopped(
                format!("Compiling needed more than {} MB of memory.", limits.compile_memory_mb),
                false,
            ),
            _ => stopped(
                "The compiler gave up: the code is too deeply nested, or too large, for it.".into(),
                false,
            ),
        })
    }

    /// Cargo's command, with this solution's own libraries in place of those that cargo named.
    fn cargos_arguments(&self, site: Site, step: &Step) -> Vec<String> {
        let kind = match step.kind {
            Kind::Library => "--crate-type=lib",
            Kind::Macro => "--crate-type=proc-macro",
            Kind::Program => "--crate-type=bin",
            Kind::Tests => "--test",
        };
        let mut arguments = vec![
            step.source.clone(),
            kind.into(),
            format!("--crate-name={}", step.name),
            format!("--edition={}", step.edition),
        ];
        arguments.push(format!("-Cextra-filename={}", step.ending));
        arguments.extend(step.options.iter().cloned());
        arguments.extend(self.crates(site, step));
        arguments
    }

    /// The options that say where the crates of `step` are.
    pub(super) fn crates(&self, site: Site, step: &Step) -> Vec<String> {
        let shown = |start: &str, path: &Path| format!("{start}{}", path.display());
        let mut arguments = vec![
            shown("-Ldependency=", &site.libraries()),
            shown("-Ldependency=", &self.harness.folder),
            shown(&format!("--extern={SUPPORT}="), &self.harness.library(SUPPORT)),
        ];
        for (name, file) in site.recipe.crates_of(step) {
            let own = file
                .as_ref()
                .and_then(|file| site.recipe.steps.iter().find(|other| other.makes(file)));
            arguments.extend(match (own.map(|own| site.product(own)), file) {
                // Without a helper that does not compile, only the tests that use it are lost.
                (Some(own), _) => {
                    own.exists().then(|| format!("--extern={name}={}", own.display()))
                }
                (None, Some(file)) => Some(format!("--extern={name}={file}")),
                (None, None) => Some(format!("--extern={name}")),
            });
        }
        arguments
    }

    fn own_arguments(&self, site: Site, &Unit { step, product, .. }: &Unit) -> Vec<String> {
        let mut arguments = FLAGS.map(String::from).to_vec();
        let shown = |start: &str, path: &Path| format!("{start}{}", path.display());
        arguments.push(shown("--out-dir=", &site.cell.fixed_path().join(OUT)));
        let runner =
            |name: &str| shown(&format!("--extern={name}="), &self.harness.library(RUNNER));
        let of_tests = [diagnostics::NUMBER_IS_CUT, diagnostics::NAME_IS_A_VARIABLE]
            .map(|lint| format!("--force-warn={lint}"));
        match product {
            // No lint stops rustc: `Lints` says which of the warnings are errors.
            Product::Checked | Product::Itself => {
                arguments.extend(["--cap-lints=warn", "--force-warn=deprecated"].map(String::from));
            }
            Product::Linted | Product::Rejected => {}
            _ => arguments.push("--cap-lints=allow".into()),
        }
        match product {
            Product::Checked | Product::Linted => arguments.push("--emit=metadata".into()),
            Product::Itself | Product::Helper | Product::Rejected => {}
            Product::StudentsTests => arguments.push(runner("test")),
            Product::Tests => arguments.extend(of_tests.into_iter().chain([runner("test")])),
            // It only passes values on, so it is not worth optimising.
            Product::Observer => arguments
                .extend(of_tests.into_iter().chain([runner("grader"), "-Copt-level=0".into()])),
            Product::Author => arguments.push(runner("grader")),
        }
        arguments.extend(self.keeps_recursion.then(|| KEEP_RECURSION.to_string()));
        // Linking with the shared standard library is much quicker.
        let can_share =
            matches!(step.kind, Kind::Program | Kind::Tests) && !step.aborts_on_a_panic();
        if let Some(folder) =
            self.shared_std.as_ref().and_then(|library| library.parent()).filter(|_| can_share)
        {
            arguments.extend(["-Cprefer-dynamic".into(), shown("-Clink-arg=-Wl,-rpath,", folder)]);
        }
        arguments.extend(self.tools.toolchain.linker.option());
        arguments
    }

    /// What a program that was built here must be allowed to read in order to start.
    pub(in crate::rust) fn needed_to_run(&self) -> Option<PathBuf> {
        self.shared_std.clone()
    }
}

/// The unit's code, with the line that links the support crate in. A procedural macro runs inside
/// rustc, which has no use for it.
fn with_support(&Unit { step, product, code }: &Unit) -> Sources {
    let is_wanted =
        step.kind != Kind::Macro && (step.is_of_the_crate_itself() || product == Product::Observer);
    code.map_rust(|path, text| {
        // In a file whose brackets do not pair up, rustc would show this line to the student.
        match is_wanted && path == step.root && source::is_balanced(&source::tokens(text)) {
            true => format!("{text}\nextern crate {SUPPORT} as _;\n"),
            false => text.to_string(),
        }
    })
}
