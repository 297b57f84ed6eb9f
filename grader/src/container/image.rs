//! The container's image: a base that has Rust, with this very grader added.

use std::env;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::engine::{Engine, last_words};
use crate::common::{digest, files, interrupt, progress, rustup, terminal};
use crate::embedded;

const BASE_VARIABLE: &str = "SCRABBLE_GRADER_BASE_IMAGE";

/// It has the Rust that the grader was built with.
const USUAL_BASE: &str = concat!("docker.io/library/rust:", env!("RUST_VERSION"), "-slim");

const NAME: &str = "localhost/scrabble-grader";

pub struct Image {
    pub name: String,
    base: String,
    /// The name and the text of the file that chooses another Rust than the base's.
    toolchain: Option<(String, String)>,
}

impl Image {
    /// The one for the assignment in this folder, or for one that is built in.
    pub fn of(assignment: Option<&Path>) -> Result<Self> {
        let base = env::var(BASE_VARIABLE).ok().filter(|name| !name.is_empty());
        let base = base.unwrap_or(USUAL_BASE.into());
        let file = assignment.and_then(|folder| rustup::toolchain_file(&files::in_full(folder)));
        let toolchain = match (rustup::chosen(), file) {
            (Some(name), _) => Some(("rust-toolchain".into(), name)),
            (None, Some(file)) => {
                let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
                Some((name, files::read_text(&file, 1)?))
            }
            (None, None) => None,
        };
        let text = toolchain.as_ref().map_or("", |(_, text)| text);
        let tag = digest::name(&[env!("PACKAGE_FINGERPRINT"), &base, text].map(str::as_bytes));
        Ok(Self { name: format!("{NAME}:{}", &tag[..16]), base, toolchain })
    }

    pub fn is_built(&self, engine: &Engine) -> bool {
        let output = engine.command(&["image", "inspect", &self.name]).output();
        output.is_ok_and(|output| output.status.success())
    }

    pub(super) fn build(&self, engine: &Engine) -> Result<()> {
        terminal::note("Building the container's image. This happens once, and may take minutes.");
        let _step = progress::step("Building the container's image");
        let context = tempfile::tempdir().context("cannot create a temporary folder")?;
        self.fill(context.path())?;
        let mut command = engine.command(&["build", "--tag", &self.name]);
        command.arg(format!("--build-arg=BASE={}", self.base)).args(engine.limits());
        let output = command.arg(context.path()).output();
        let output = output.with_context(|| format!("cannot run {}", engine.program))?;
        interrupt::check()?;
        ensure!(
            output.status.success(),
            "{} cannot build the container's image from {}. It needs the network, or set \
             {BASE_VARIABLE} to an image that you have, with Rust and gcc in it. It said:\n  {}",
            engine.program,
            self.base,
            last_words(&output.stderr)
        );
        Ok(())
    }

    fn fill(&self, context: &Path) -> Result<()> {
        let write = |path: &str, contents: &[u8]| files::write(&context.join(path), contents);
        embedded::below("assets/container").try_for_each(|(path, bytes)| write(path, bytes))?;
        for (path, bytes) in embedded::package()? {
            write(&format!("grader/package/{path}"), &bytes)?;
        }
        write("grader/fingerprint", env!("PACKAGE_FINGERPRINT").as_bytes())?;
        if cfg!(target_os = "linux") {
            write("grader/grader", &files::read_limited(&env::current_exe()?, 1024)?)?;
        }
        let mut toolchain = self.toolchain.iter();
        toolchain.try_for_each(|(name, text)| write(&format!("rust/{name}"), text.as_bytes()))
    }
}
