//! One run of a test program: requests go in, and replies come back on the private channel.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::assignment::TargetKind;
use crate::common::digest;
use crate::common::sources::Sources;
use crate::course::{self, Limits};
use crate::rust::build::{Compiler, Reach};
use crate::sandbox::{Breach, Caps, Cell, Ending, Finished, Job, Role, Usage};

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
    Cpu,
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
        matches!(self, Self::Stopped(Stop::Cpu | Stop::Wall | Stop::Budget))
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
    started: bool,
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
        let mut job = Job::new(role, cell, self.path, folder.path(), self.caps(requests.budget));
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
        let mut listener = Listener::new(requests, password, replies.reopen()?);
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

/// Reads replies as they come, so that each request has a clock of its own.
struct Listener<'a> {
    requests: &'a Requests<'a>,
    password: String,
    file: File,
    unread: Vec<u8>,
    transcript: Transcript,
    /// The time used when the present request was reached.
    reached_at: Usage,
    is_over: bool,
}

impl<'a> Listener<'a> {
    fn new(requests: &'a Requests, password: String, file: File) -> Self {
        let (unread, transcript, reached_at) = Default::default();
        Self { requests, password, file, unread, transcript, reached_at, is_over: false }
    }

    fn read(&mut self, usage: Usage) {
        // A failed read loses replies, which is never taken for a pass.
        let _ = self.file.read_to_end(&mut self.unread);
        let complete = self.unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let lines: Vec<u8> = self.unread.drain(..complete).collect();
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            let text = line.strip_prefix(self.password.as_bytes());
            if self.is_over
                || (text.is_some() && !std::mem::replace(&mut self.transcript.started, true))
            {
                continue;
            }
            let reply = text
                .and_then(|text| serde_json::from_slice(text).ok())
                .unwrap_or(Reply::Stopped(Stop::Crash));
            self.record(reply, usage);
        }
    }

    fn record(&mut self, reply: Reply, usage: Usage) {
        let place = self.transcript.replies.len();
        let has_ended = matches!(&reply, Reply::Stopped(_))
            || matches!(&reply, Reply::Stub(name) if !name.is_empty());
        self.is_over = has_ended
            || place + 1 == self.requests.lines.len()
            || !(self.requests.goes_on)(place, &reply);
        self.transcript.replies.push(reply);
        self.transcript.times.push(usage - std::mem::replace(&mut self.reached_at, usage));
    }

    fn look(&mut self, usage: Usage) -> Option<Breach> {
        self.read(usage);
        if !self.is_over {
            let (allowed, used) =
                ((self.requests.allowance)(self.transcript.replies.len()), usage - self.reached_at);
            self.transcript.was_strained |=
                used.cpu > allowed.cpu / 2 || used.asleep > allowed.asleep / 2;
            let is_too_late = self.requests.until.is_some_and(|until| Instant::now() > until);
            let stop = match used.breach_of(&allowed) {
                _ if is_too_late || usage.cpu + usage.asleep > self.requests.budget => Stop::Budget,
                Some(Breach::Cpu) => Stop::Cpu,
                Some(_) => Stop::Wall,
                None => return None,
            };
            self.record(Reply::Stopped(stop), usage);
        }
        Some(Breach::NoLongerNeeded)
    }

    fn finish(mut self, finished: &Finished) -> Transcript {
        self.read(finished.usage);
        if !self.is_over {
            self.record(Reply::Stopped(cause(finished)), finished.usage);
        }
        Transcript { usage: finished.usage, ..self.transcript }
    }
}

/// A program could print the last words of a crash itself. That changes only how it is told.
fn cause(finished: &Finished) -> Stop {
    let says = |text| finished.stderr.lines().rev().take(4).any(|line| line.contains(text));
    match finished.ending {
        Ending::Stopped(Breach::Cpu) => Stop::Cpu,
        Ending::Stopped(Breach::Wall | Breach::NoLongerNeeded) => Stop::Wall,
        Ending::Stopped(Breach::Memory) => Stop::Memory,
        Ending::Stopped(Breach::Threads) => Stop::Threads,
        Ending::Stopped(Breach::Disk) => Stop::Disk,
        _ if says("has overflowed its stack") => Stop::Stack,
        _ if says("memory allocation of") => Stop::Memory,
        Ending::Crashed => Stop::Crash,
        Ending::Exited(_) => Stop::Exit,
    }
}
