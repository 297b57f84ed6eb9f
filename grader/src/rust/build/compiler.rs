//! One confined run of rustc. A student's `Cargo.toml`, `build.rs` and `.cargo/` play no part.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, bail};

use super::data::{Data, Reach};
use super::dependencies::{self, Dependencies};
use super::diagnostics::{self, Error};
use super::harness::{self, RUNNER, SUPPORT};
use crate::assignment::{Assignment, Target, TargetKind};
use crate::common::sources::Sources;
use crate::common::{files, text};
use crate::rust::tools::Tools;
use crate::sandbox::{Breach, Cell, Ending, Job, Workspace};
use crate::source;

const FLAGS: [&str; 6] = [
    "--error-format=json",
    // A newer rustc has more warnings, and `#![deny(warnings)]` must not make them errors.
    "--cap-lints=allow",
    // These make it quicker.
    "-Ccodegen-units=1",
    "-Cembed-bitcode=no",
    "-Clto=off",
    "-Cstrip=symbols",
];

/// Keeps endless recursion a stack overflow, as in `cargo test`. Older LLVMs lack it.
const KEEP_RECURSION: &str = "-Cllvm-args=-opt-disable=tailcallelim";

/// Programs lie in a cell as they do under cargo.
const PROGRAMS: &str = "target/debug";

/// Where `env!("CARGO_MANIFEST_DIR")` leads in a library: to whichever folder it is run in.
const CURRENT_FOLDER: &str = if cfg!(target_os = "linux") { "/proc/self/cwd" } else { "." };

/// What a crate is compiled to.
#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    /// Nothing: it is only checked, since only its unit tests are run.
    Checked,
    /// A library or a program.
    Itself,
    /// A program that runs its tests.
    Tests,
    /// The program that makes the comparisons' calls.
    Observer,
    /// The program that draws their inputs, which is only ever linked with the model.
    Author,
}

/// One crate to compile.
pub struct Unit<'a> {
    pub target: &'a Target,
    pub product: Product,
    /// Every file that it may use, besides data.
    pub code: &'a Sources,
    pub opt_level: u8,
}

pub enum Compiled {
    /// With the path of what was made, and the warnings that were asked for.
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
    harness: PathBuf,
    dependencies: Dependencies,
    /// The shared standard library that programs load, if they do.
    shared_std: Option<PathBuf>,
    keeps_recursion: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(tools: Tools<'a>, assignment: &'a Assignment) -> Result<Self> {
        let (harness, dependencies) = std::thread::scope(|scope| {
            let harness = scope.spawn(|| harness::build(&tools.toolchain));
            let dependencies = Dependencies::build(assignment, &tools.toolchain);
            (harness.join().expect("building the harness does not panic"), dependencies)
        });
        let (harness, dependencies) = (harness?, dependencies?);
        let workspace = Workspace::new(&tools.sandbox)?;
        let shared_std = tools.toolchain.shared_std();
        let mut trial = Command::new(&tools.toolchain.rustc);
        trial.args([KEEP_RECURSION, "--print=cfg"]).stdout(Stdio::null()).stderr(Stdio::null());
        let keeps_recursion =
            assignment.opt_level() > 0 && trial.status().is_ok_and(|status| status.success());
        let data = Data::share(assignment, &workspace)?;
        Ok(Self {
            tools,
            assignment,
            workspace,
            data,
            harness,
            dependencies,
            shared_std,
            keeps_recursion,
        })
    }

    /// The crates that a submission can name, besides those that come with Rust.
    pub(super) fn offered_crates(&self) -> Vec<String> {
        let offered = self.dependencies.crates.iter().filter(|found| !found.is_for_tests);
        offered.map(|found| found.name.clone()).collect()
    }

    /// Builds a program that does nothing, so that a broken set-up is not blamed on a student.
    pub(in crate::rust) fn check_set_up(&self, cell: &Cell) -> Result<PathBuf> {
        let target = Target::generated("nothing");
        let code =
            Sources::from_iter([(&*target.path, "fn main() { grader::generated::serve(&[]) }")]);
        let unit = Unit { target: &target, product: Product::Observer, code: &code, opt_level: 0 };
        let problem = match self.compile_once(cell, &unit)? {
            Compiled::Done(program, _) => return Ok(program),
            Compiled::Errors(errors) => errors.into_iter().map(|error| error.rendered).collect(),
            Compiled::Stopped { reason, .. } => reason,
        };
        self.workspace.check_room()?;
        bail!(
            "rustc cannot build even an empty program here, so nothing can be marked. It needs a C \
             linker (`cc`, from gcc or clang), and the course file's limits must leave it room. \
             If a cached build is damaged, delete {}.\n{}",
            self.harness.display(),
            text::shorten(problem.trim(), 3000)
        )
    }

    /// A failure that points at no line may be the machine's. It counts only if another program
    /// still builds and the failure then comes again.
    pub(super) fn compile(&self, cell: &Cell, unit: &Unit) -> Result<Compiled> {
        let compiled = self.compile_once(cell, unit)?;
        let is_doubtful = match &compiled {
            Compiled::Done(..) => false,
            Compiled::Errors(errors) => errors.iter().all(|error| error.spots.is_empty()),
            Compiled::Stopped { was_too_slow, .. } => !was_too_slow,
        };
        if !is_doubtful {
            return Ok(compiled);
        }
        self.check_set_up(&self.workspace.cell()?)?;
        let again = self.compile_once(cell, unit)?;
        self.workspace.check_room()?;
        Ok(again)
    }

    fn compile_once(&self, cell: &Cell, unit: &Unit) -> Result<Compiled> {
        let folder = cell.fixed_scratch()?;
        for (path, text) in unit.code.iter() {
            // In a file whose brackets do not pair up, rustc would show this line to the student.
            let is_the_root =
                path == unit.target.path && source::is_balanced(&source::tokens(text));
            let support = if is_the_root {
                format!("\nextern crate {SUPPORT} as _;\n")
            } else {
                String::new()
            };
            cell.write(&folder.path().join(path), [text, &support].concat().as_bytes())?;
        }
        let reach = if matches!(unit.product, Product::Tests | Product::Author) {
            Reach::Everything
        } else {
            Reach::Handout
        };
        let mut job = self.tools.job(cell, &self.tools.toolchain.rustc, folder.path());
        job.readable.push(self.data.lay_out(cell, folder.path(), reach)?);
        job.readable.extend([self.harness.clone(), cell.path().join("lib")]);
        job.readable.extend(self.dependencies.folder.clone());
        let destination = self.destination(cell, unit);
        let made = folder.path().join(destination.file_name().unwrap_or_default());
        job.arguments.extend(self.flags(unit).into_iter().map(OsString::from));
        job.arguments.extend(self.crate_flags(cell, unit));
        job.arguments.extend(["-o".into(), made.clone().into(), unit.target.path.clone().into()]);
        let is_for_one_folder =
            unit.product == Product::Tests || unit.target.kind == TargetKind::Program;
        self.set_variables(
            &mut job,
            cell,
            is_for_one_folder && !matches!(unit.product, Product::Observer | Product::Author),
        );
        job.set("CARGO_CRATE_NAME", unit.target.crate_name());
        if unit.target.kind == TargetKind::Program {
            job.set("CARGO_BIN_NAME", &unit.target.name);
        }

        let finished = self.tools.sandbox.run(job, |_| None)?;
        let stderr = finished.stderr.replace(&format!("{}/", cell.fixed_path().display()), "");
        let errors = diagnostics::errors(&stderr);
        let stopped = |reason: String, was_too_slow| Compiled::Stopped { reason, was_too_slow };
        let limits = self.tools.limits;
        Ok(match finished.ending {
            Ending::Exited(0) => {
                cell.keep(&made, &destination)?;
                Compiled::Done(destination, diagnostics::warnings(&stderr))
            }
            Ending::Exited(1) if !errors.is_empty() => Compiled::Errors(errors),
            Ending::Stopped(Breach::Cpu | Breach::Wall) => stopped(
                format!("Compiling did not finish within {} seconds.", limits.compile_seconds),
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

    fn destination(&self, cell: &Cell, unit: &Unit) -> PathBuf {
        let (target, name) = (unit.target, unit.target.crate_name());
        match (unit.product, target.kind) {
            (Product::Checked, _) => cell.path().join(format!("lib/checked-{name}.rmeta")),
            (Product::Itself, TargetKind::Library) => {
                harness::library(&cell.path().join("lib"), &name)
            }
            (Product::Itself, _) => Self::program_path(cell, &target.name),
            (_, kind) => Self::program_path(cell, &format!("deps/{name}-{}", kind as u8)),
        }
    }

    pub(in crate::rust) fn program_path(cell: &Cell, name: &str) -> PathBuf {
        cell.path().join(PROGRAMS).join(format!("{name}{}", std::env::consts::EXE_SUFFIX))
    }

    fn flags(&self, unit: &Unit) -> Vec<String> {
        let target = unit.target;
        let mut flags: Vec<String> = FLAGS.map(String::from).to_vec();
        flags.extend([
            format!("--edition={}", target.edition),
            format!("--crate-name={}", target.crate_name()),
            format!("-Copt-level={}", unit.opt_level),
        ]);
        // Both are on, as in `cargo test`, unless the assignment's own profile turns them off.
        for check in ["overflow-checks", "debug-assertions"] {
            let is_on = self.assignment.package.profile.get(check).and_then(toml::Value::as_bool);
            flags.push(format!("-C{check}={}", is_on.unwrap_or(true)));
        }
        let is_a_library = target.kind == TargetKind::Library && unit.product != Product::Tests;
        let mut add =
            |flag: &str, is_wanted: bool| flags.extend(is_wanted.then(|| flag.to_string()));
        add("--test", unit.product == Product::Tests);
        for lint in [diagnostics::NUMBER_IS_CUT, diagnostics::NAME_IS_A_VARIABLE] {
            let is_a_test = matches!(unit.product, Product::Tests | Product::Observer);
            add(&format!("--force-warn={lint}"), is_a_test);
        }
        add("--crate-type=rlib", is_a_library);
        add("--emit=metadata", unit.product == Product::Checked);
        add(KEEP_RECURSION, self.keeps_recursion && unit.opt_level > 0);
        add("-Cprefer-dynamic", self.shared_std.is_some() && !is_a_library);
        for folder in self.shared_std.iter().map(|library| files::folder_of(library)) {
            add(&format!("-Clink-arg=-Wl,-rpath,{}", folder.display()), !is_a_library);
        }
        flags.extend(self.assignment.features.iter().map(|name| format!("--cfg=feature={name:?}")));
        flags.extend(self.dependencies.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        flags.extend(self.dependencies.libraries.iter().map(|library| format!("-l{library}")));
        flags
    }

    /// Which crates it can name, and where those that they use are.
    fn crate_flags(&self, cell: &Cell, unit: &Unit) -> Vec<OsString> {
        let mut flags = Vec::new();
        let mut add = |start: String, path: &Path| {
            flags.push([OsString::from(start), path.into()].into_iter().collect())
        };
        add(format!("--extern={SUPPORT}="), &harness::library(&self.harness, SUPPORT));
        add("-Ldependency=".into(), &self.harness);
        match unit.product {
            Product::Tests => {
                add("--extern=test=".into(), &harness::library(&self.harness, RUNNER))
            }
            Product::Observer | Product::Author => {
                add("--extern=grader=".into(), &harness::library(&self.harness, RUNNER))
            }
            Product::Checked | Product::Itself => {}
        }
        if let Some(library) =
            self.assignment.package.library().filter(|library| *library != unit.target)
        {
            let file = harness::library(&cell.path().join("lib"), &library.crate_name());
            if file.exists() {
                add(format!("--extern={}=", library.crate_name()), &file);
            }
        }
        if let Some(folder) = &self.dependencies.folder {
            add("-Ldependency=".into(), &folder.join(dependencies::CRATES));
            self.dependencies
                .native
                .iter()
                .for_each(|path| add("-Lnative=".into(), &folder.join(path)));
            for found in &self.dependencies.crates {
                let files = found
                    .files
                    .iter()
                    .filter(|_| !found.is_for_tests || unit.product == Product::Tests);
                files.for_each(|file| add(format!("--extern={}=", found.name), &folder.join(file)));
            }
        }
        flags
    }

    /// What cargo tells both rustc and a test. A job `is_in_the_fixed_folder` of its cell, or in any.
    pub(in crate::rust) fn set_variables(
        &self,
        job: &mut Job,
        cell: &Cell,
        is_in_the_fixed_folder: bool,
    ) {
        let package = &self.assignment.package;
        let folder = if is_in_the_fixed_folder { cell.fixed_path() } else { CURRENT_FOLDER.into() };
        job.set("CARGO_MANIFEST_PATH", folder.join("Cargo.toml"));
        job.set("CARGO_TARGET_TMPDIR", folder.join("target/tmp"));
        job.set("CARGO_MANIFEST_DIR", folder);
        let numbers = package.version.split(['.', '-', '+']).map(String::from);
        let about = [("NAME", package.name.clone()), ("VERSION", package.version.clone())]
            .into_iter()
            .chain(["VERSION_MAJOR", "VERSION_MINOR", "VERSION_PATCH"].into_iter().zip(numbers))
            .chain([
                ("DESCRIPTION", package.description.clone()),
                ("AUTHORS", package.authors.join(":")),
            ])
            .chain(
                ["VERSION_PRE", "HOMEPAGE", "REPOSITORY", "LICENSE"]
                    .map(|name| (name, String::new())),
            );
        about.for_each(|(name, value)| job.set(&format!("CARGO_PKG_{name}"), value));
        for program in package.targets.iter().filter(|target| target.kind == TargetKind::Program) {
            job.set(
                &format!("CARGO_BIN_EXE_{}", program.name),
                Self::program_path(cell, &program.name),
            );
        }
        if let Some(folder) =
            self.dependencies.folder.as_ref().filter(|_| package.build_script.is_some())
        {
            job.set("OUT_DIR", folder.join(dependencies::OUT_DIR));
            self.dependencies.environment.iter().for_each(|(name, value)| job.set(name, value));
        }
    }

    /// What a program that was built here must be allowed to read in order to start.
    pub(in crate::rust) fn needed_to_run(&self) -> Vec<PathBuf> {
        self.shared_std.iter().map(|library| files::folder_of(library).to_path_buf()).collect()
    }
}
