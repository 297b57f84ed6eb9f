//! The parser and rustfmt, run in the sandbox.

use std::io::{Read, Seek};

use anyhow::{Context, Result};

use super::inspect::{Programs, reading};
use super::tools::Tools;
use crate::sandbox::{Cell, Ending, Job, Role};

/// Runs the programs for one submission, in that submission's cell.
pub struct Confined<'a> {
    pub tools: &'a Tools<'a>,
    pub cell: &'a Cell<'a>,
}

impl Confined<'_> {
    /// How the job ended, and what it printed.
    fn run(&self, mut job: Job, input: &[u8]) -> Result<(Ending, Vec<u8>)> {
        let (mut output, mut printed) = (self.cell.nameless_file(b"")?, Vec::new());
        job.stdin = Some(self.cell.nameless_file(input)?);
        job.stdout = Some(output.try_clone()?);
        let finished = self.tools.sandbox.run(job, |_| None)?;
        output
            .rewind()
            .and_then(|()| output.read_to_end(&mut printed))
            .context("cannot read the output of the parser or of rustfmt")?;
        Ok((finished.ending, printed))
    }
}

impl Programs for Confined<'_> {
    fn parser(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        // This name still works if the grader is replaced by a newer one while it runs.
        let grader = if cfg!(target_os = "linux") {
            "/proc/self/exe".into()
        } else {
            std::env::current_exe()?
        };
        let mut job =
            Job::new(Role::Parser, self.cell, &grader, self.cell.path(), self.tools.caps());
        job.arguments.push(reading::COMMAND.into());
        let (ending, json) = self.run(job, input)?;
        Ok((ending == Ending::Exited(0)).then_some(json))
    }

    fn rustfmt(&self, settings: &str, input: &str) -> Result<Option<String>> {
        let folder = self.cell.scratch()?;
        let file = folder.path().join("rustfmt.toml");
        self.cell.write(&file, settings.as_bytes())?;
        let mut job = self.tools.job(self.cell, self.tools.toolchain.rustfmt()?, folder.path());
        job.arguments.push("--config-path=rustfmt.toml".into());
        let (ending, tidied) = self.run(job, input.as_bytes())?;
        Ok(String::from_utf8(tidied).ok().filter(|_| matches!(ending, Ending::Exited(0 | 1))))
    }

    fn check_room(&self) -> Result<()> {
        self.cell.workspace().check_room()
    }
}
