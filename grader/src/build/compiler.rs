//! One confined run of rustc. A student's `Cargo.toml`, `build.rs` and `.cargo/` play no part.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::diagnostics::{self, Error};
use super::runtime;
use super::toolchain::{self, Toolchain};
use crate::assignment::interface::ByFile;
use crate::assignment::{glue, handout, kit};
use crate::course::Limits;
use crate::sandbox::{Breach, Caps, Cell, Ending, Job, Role, Sandbox, Usage, Workspace};
use crate::{files, text};

const FLAGS: [&str; 15] = [
    "--edition=2024",
    "--crate-name=scrabble",
    "--crate-type=bin",
    "--error-format=json",
    // A newer rustc has more warnings, and `#![deny(warnings)]` must not make them errors.
    "--cap-lints=allow",
    // The quickest overall. The two checks after it stay on, as in `cargo test`.
    "-Copt-level=1",
    "-Coverflow-checks=on",
    "-Cdebug-assertions=on",
    "-Ccodegen-units=1",
    "-Cembed-bitcode=no",
    "-Clto=off",
    "-Cstrip=symbols",
    "-o",
    PROGRAM,
    "src/lib.rs",
];

/// Keeps endless recursion a stack overflow, as in `cargo test`. Older LLVMs lack it.
const KEEP_RECURSION: &str = "-Cllvm-args=-opt-disable=tailcallelim";

const PROGRAM: &str = if cfg!(windows) { "program.exe" } else { "program" };

/// Where `env!("CARGO_MANIFEST_DIR")` leads, both in rustc and in the program: beside the list.
pub const MANIFEST_FOLDER: &str = if cfg!(target_os = "linux") { "/proc/self/cwd" } else { "." };

pub enum Compiled {
    Program(PathBuf),
    Errors(Vec<Error>),
    TooSlow,
    /// rustc did not finish, for another reason.
    Stopped(String),
}

pub struct Compiler<'a> {
    pub sandbox: Sandbox,
    pub toolchain: Toolchain,
    pub limits: &'a Limits,
    libraries: PathBuf,
    list: PathBuf,
    keeps_recursion: bool,
}

impl<'a> Compiler<'a> {
    /// Builds the starter, so that a broken set-up is found before a student is blamed for it.
    /// `list` is the word list in the workspace.
    pub fn new(
        sandbox: Sandbox,
        mut toolchain: Toolchain,
        limits: &'a Limits,
        workspace: &Workspace,
        list: &Path,
    ) -> Result<Self> {
        let mut libraries = runtime::libraries(&toolchain, &runtime::cache_folder()?)?;
        if sandbox.relies_on_file_modes() {
            toolchain = toolchain.within_reach(&workspace.path().join("toolchain"))?;
            let copy = workspace.path().join("libraries");
            toolchain::mirror(&libraries, &copy, false)?;
            libraries = copy;
        }
        let list = list.to_path_buf();
        let mut compiler =
            Self { sandbox, toolchain, limits, libraries, list, keeps_recursion: true };
        if compiler.build_starter(&workspace.cell()?).is_err() {
            compiler.keeps_recursion = false;
            compiler.build_starter(&workspace.cell()?)?;
        }
        Ok(compiler)
    }

    pub fn build_starter(&self, cell: &Cell) -> Result<PathBuf> {
        let problem = match self.compile(cell, &handout::STARTER)? {
            Compiled::Program(program) => return Ok(program),
            Compiled::Errors(errors) => errors.into_iter().map(|error| error.rendered).collect(),
            Compiled::TooSlow => "It ran out of time.".to_string(),
            Compiled::Stopped(reason) => reason,
        };
        cell.workspace().check_room()?;
        bail!(
            "rustc cannot build even the starter here, so nothing can be marked. It needs a C \
             linker (`cc`, from gcc or clang), and the course file's limits must leave it room. \
             If a cached build is damaged, delete {}.\n{}",
            self.libraries.display(),
            text::shorten(problem.trim(), 3000)
        )
    }

    pub fn compile(&self, cell: &Cell, sources: &ByFile<String>) -> Result<Compiled> {
        let folder = cell.scratch()?;
        let write = |name: &str, text: &str| {
            cell.write(&folder.path().join("src").join(name), text.as_bytes())
        };
        write("lib.rs", &glue::ROOT)?;
        write("dictionary.rs", glue::DICTIONARY)?;
        sources.iter().try_for_each(|(file, text)| write(file.name(), text))?;
        link_list(&self.list, folder.path())?;

        let mut job = self.job(cell, &self.toolchain.rustc, folder.path());
        job.readable.extend([self.libraries.clone(), self.list.clone()]);
        job.arguments.extend(FLAGS.map(Into::into));
        job.arguments.extend(self.keeps_recursion.then(|| KEEP_RECURSION.into()));
        job.arguments.extend(["-L".into(), self.libraries.clone().into()]);
        job.arguments.extend(runtime::CRATES.map(|name| format!("--extern={name}").into()));
        job.set("CARGO_MANIFEST_DIR", MANIFEST_FOLDER);
        for (name, value) in
            [("PKG_NAME", "scrabble"), ("CRATE_NAME", "scrabble"), ("PKG_VERSION", "0.1.0")]
        {
            job.set(&format!("CARGO_{name}"), value);
        }

        let finished = self.sandbox.run(job, |_| None)?;
        let errors = diagnostics::errors(&finished.stderr);
        Ok(match finished.ending {
            Ending::Exited(0) => {
                let program = cell.path().join(PROGRAM);
                fs::rename(folder.path().join(PROGRAM), &program)
                    .context("rustc wrote no program")?;
                cell.admit(&program)?;
                Compiled::Program(program)
            }
            Ending::Exited(1) if !errors.is_empty() => Compiled::Errors(errors),
            Ending::Stopped(Breach::Cpu | Breach::Wall) => Compiled::TooSlow,
            Ending::Stopped(Breach::Memory) => Compiled::Stopped(format!(
                "Compiling needed more than {} MB of memory.",
                self.limits.compile_memory_mb
            )),
            _ => Compiled::Stopped(
                "The compiler gave up: the code is too deeply nested, or too large, for it."
                    .to_string(),
            ),
        })
    }

    /// A run of one of the toolchain's programs.
    pub fn job<'b>(&self, cell: &'b Cell, tool: &Path, folder: &'b Path) -> Job<'b> {
        let mut job = Job::new(Role::Tool, cell, tool, folder, self.caps());
        self.toolchain.equip(&mut job);
        job
    }

    pub fn caps(&self) -> Caps {
        let seconds = f64::from(self.limits.compile_seconds);
        Caps {
            // rustc sleeps while the linker works, or waits its turn on a busy machine.
            time: Usage::seconds(seconds, 60.0 + 2.0 * seconds),
            memory_bytes: u64::from(self.limits.compile_memory_mb) << 20,
            threads: 256,
            disk_bytes: 256 << 20,
            output_bytes: 1 << 20,
        }
    }
}

/// The names that a submission may know the list by: the course's, and the original's.
pub fn list_names(list: &Path) -> impl Iterator<Item = &Path> {
    let own = Path::new(list.file_name().unwrap_or_default());
    let original = Path::new(kit::WORD_LIST_NAME);
    [own].into_iter().chain((own != original).then_some(original))
}

/// Puts the workspace's word list in a scratch folder, which is two levels below it.
pub fn link_list(list: &Path, scratch: &Path) -> Result<()> {
    let target = Path::new("../..").join(list.file_name().unwrap_or_default());
    list_names(list).try_for_each(|name| files::link(&target, &scratch.join(name)))
}
