//! One run of a test program: requests go in, and replies come back on the private channel.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::listener::Listener;
use super::protocol::{OVERTIME, Reply, Requests, Stop, Transcript};
use crate::assignment::TargetKind;
use crate::common::digest;
use crate::common::sources::Sources;
use crate::course::{self, Limits};
use crate::rust::build::Compiler;
use crate::sandbox::{Caps, Cell, Job, Role, Usage};

/// A program in a cell, ready to be run.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub compiler: &'a Compiler<'a>,
    pub cell: &'a Cell<'a>,
    pub path: &'a Path,
    pub limits: &'a Limits,
    /// Whether it runs `#[test]`s, and not comparisons.
    pub is_of_tests: bool,
    /// The solution's files. Those that are not Rust lie beside it while it runs.
    pub solution: &'a Sources,
}

impl Program<'_> {
    /// An ending that may be the machine's doing counts only if the machine is well, and it comes again.
    pub fn run(&self, requests: &Requests) -> Result<Transcript> {
        let transcript = self.run_once(requests)?;
        let is_odd = matches!(
            transcript.replies.last(),
            Some(Reply::Stopped(Stop::Exit | Stop::Crash | Stop::Disk))
        );
        if transcript.started && !is_odd {
            return Ok(transcript);
        }
        let workspace = &self.compiler.workspace;
        workspace.check_room()?;
        if !transcript.started {
            let cell = workspace.cell()?;
            let path = self.compiler.check_set_up(&cell)?;
            let empty = Program { cell: &cell, path: &path, ..*self };
            let control = Requests {
                lines: &[String::new()],
                allowance: &|_| Usage::seconds(60.0, 60.0),
                until: None,
                ..*requests
            };
            ensure!(
                empty.run_once(&control)?.started,
                "even an empty program cannot run in the sandbox here"
            );
        }
        let again = self.run_once(requests)?;
        workspace.check_room()?;
        Ok(again)
    }

    fn run_once(&self, requests: &Requests) -> Result<Transcript> {
        let (compiler, cell) = (self.compiler, self.cell);
        let folder = if self.is_of_tests { cell.fixed_scratch()? } else { cell.scratch()? };
        for (path, text) in self.solution.iter().filter(|(path, _)| {
            compiler.assignment.model.get(path).is_some() && !path.ends_with(".rs")
        }) {
            cell.write(&folder.path().join(path), text.as_bytes())?;
        }
        let starts_programs = self.is_of_tests && compiler.assignment.tests_start_programs();
        let mut job = Job::new(
            Role::Student,
            cell,
            self.path,
            folder.path(),
            self.caps(requests.budget + self.overtime(requests)),
        );
        job.readable = compiler.needed_to_run();
        job.readable.extend([
            self.path.to_path_buf(),
            compiler.data.lay_out(cell, folder.path(), requests.reach)?,
        ]);
        let programs = compiler
            .assignment
            .package
            .targets
            .iter()
            .filter(|target| starts_programs && target.kind == TargetKind::Program);
        job.readable.extend(programs.map(|program| Compiler::program_path(cell, &program.name)));
        self.set_variables(&mut job, requests)?;

        let password = course::new_secret()?[..32].to_string();
        let input = format!("{password}\n{}\n", requests.lines.join("\n"));
        let replies =
            tempfile::NamedTempFile::new_in(cell.path()).context("cannot create a file")?;
        job.stdin = Some(cell.nameless_file(input.as_bytes())?);
        job.stdout = Some(replies.reopen()?);
        let mut listener =
            Listener::new(requests, self.overtime(requests), password, replies.reopen()?);
        let finished = compiler.tools.sandbox.run(job, |usage| listener.look(usage))?;
        let mut transcript = listener.finish(&finished);
        // The same work must give the same words in every run.
        for reply in &mut transcript.replies {
            if let Reply::Panic { message, place } = reply {
                *place = place.replace('\\', "/");
                for folder in [folder.path(), cell.path()] {
                    *message = message.replace(&*folder.to_string_lossy(), ".");
                }
            }
        }
        Ok(transcript)
    }

    fn set_variables(&self, job: &mut Job, requests: &Requests) -> Result<()> {
        self.compiler.set_variables(job, self.cell, self.is_of_tests);
        let seed = digest::of(&[requests.seed.as_bytes(), requests.lines.concat().as_bytes()]);
        job.set("GRADER_SEED", u64::from_le_bytes(seed.as_chunks().0[0]).to_string());
        // Otherwise each thread reserves 64 MB of addresses for a heap of its own.
        job.set("MALLOC_ARENA_MAX", "1");
        if !self.is_of_tests {
            job.set("TMPDIR", ".");
            return Ok(());
        }
        let temporary = job.folder.join("target/tmp");
        self.cell.create_folder(&temporary)?;
        self.cell.create_folder(&job.folder.join("tests"))?;
        job.set("TMPDIR", temporary);
        // proptest must ask every submission the same, and insta must neither run cargo nor write.
        let seed = digest::of(&[requests.seed.as_bytes()]);
        job.set("PROPTEST_RNG_SEED", u64::from_le_bytes(seed.as_chunks().0[0]).to_string());
        job.set("INSTA_WORKSPACE_ROOT", job.folder);
        job.set("INSTA_UPDATE", "no");
        if self
            .compiler
            .assignment
            .interface
            .starter
            .iter()
            .any(|(_, text)| text.contains("unimplemented!"))
        {
            job.set("GRADER_UNIMPLEMENTED", "yes");
        }
        Ok(())
    }

    fn overtime(&self, requests: &Requests) -> Duration {
        Duration::from_secs(self.limits.cpu_seconds.into())
            * OVERTIME
            * requests.has_overtime.into()
    }

    fn caps(&self, budget: Duration) -> Caps {
        Caps {
            time: Usage { cpu: budget * 2, asleep: budget * 2 },
            memory_bytes: u64::from(self.limits.memory_mb) << 20,
            // The harness has two threads of its own.
            threads: u64::from(self.limits.threads) + 2,
            disk_bytes: u64::from(self.limits.disk_mb) << 20,
            files: Caps::FILES,
            output_bytes: (self.limits.output_kb as usize) << 10,
        }
    }
}
