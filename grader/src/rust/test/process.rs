//! One run of a test program: requests go in, and replies come back on the private channel.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::listener::Listener;
use crate::assignment::TargetKind;
use crate::common::digest;
use crate::common::sources::Sources;
use crate::course::{self, Limits};
use crate::rust::build::{Compiler, Reach};
use crate::sandbox::{Caps, Cell, Job, Role, Usage};

/// Overtime is so many times the course's limit on work.
pub const OVERTIME: u32 = 2;

/// How one request ended. All but the last are lines from the harness.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Passed,
    /// The test returned an error, or did not panic as it should.
    Failed(String),
    /// What a comparison observed, as `{:?}` prints it.
    Value(String),
    Panic {
        message: String,
        place: String,
    },
    /// It reached the stub of this name. The name is empty if the test itself is gone.
    Stub(String),
    Stopped(Stop),
}

/// Why a request got no answer.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    /// It used up its time, and had no overtime in which to show whether it would end.
    Cpu,
    /// It ended well, but only in overtime.
    Slow,
    /// It did not end even in overtime.
    Endless,
    Wall,
    /// The test as a whole ran out of time.
    Budget,
    Memory,
    Threads,
    Disk,
    Stack,
    Exit,
    Crash,
}

impl Reply {
    pub fn is_a_time_out(&self) -> bool {
        matches!(
            self,
            Self::Stopped(Stop::Cpu | Stop::Slow | Stop::Endless | Stop::Wall | Stop::Budget)
        )
    }

    /// Whether it is the panic of a `todo!`.
    pub fn is_unwritten(&self) -> bool {
        matches!(self, Self::Panic { message, .. } if message.starts_with("not yet implemented"))
    }
}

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

/// What to ask in one run.
pub struct Requests<'a> {
    pub lines: &'a [String],
    pub reach: Reach<'a>,
    /// The time that the request at a place may take.
    pub allowance: &'a dyn Fn(usize) -> Usage,
    /// Whether a request may run on past its allowance. That never earns a pass: it only tells slow
    /// code from code that never ends.
    pub has_overtime: bool,
    /// Whether there is any point in going on after this reply to the request at a place.
    pub goes_on: &'a dyn Fn(usize, &Reply) -> bool,
    /// The time that all of them may take, and when they must be over by the clock.
    pub budget: Duration,
    pub until: Option<Instant>,
    /// Decides the program's random numbers.
    pub seed: &'a str,
}

/// What came of one run.
#[derive(Default)]
pub struct Transcript {
    /// One for each request, until the program ends or is stopped. There is at least one.
    pub replies: Vec<Reply>,
    /// The time that each took, to the nearest look at the process.
    pub times: Vec<Usage>,
    pub usage: Usage,
    /// Whether some request took more than half of its allowance.
    pub was_strained: bool,
    /// False if the program never got as far as reading the requests.
    pub(super) started: bool,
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
        let role = if starts_programs { Role::StudentWithPrograms } else { Role::Student };
        let mut job = Job::new(
            role,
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
            output_bytes: (self.limits.output_kb as usize) << 10,
        }
    }
}
