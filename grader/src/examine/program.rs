//! One run of a submission's program: questions go in, and replies come out.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::assignment::exam::Case;
use crate::assignment::question::Answer;
use crate::course::Limits;
use crate::sandbox::{Breach, Caps, Cell, Ending, Finished, Job, Role, Sandbox, Usage};
use crate::{build, digest, files};

/// Why a question got no answer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Loss {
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

pub type Reply = Result<Answer, Loss>;

#[derive(Clone, Copy)]
pub enum List<'a> {
    Short(&'a str),
    Whole,
}

#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub sandbox: Sandbox,
    pub cell: &'a Cell<'a>,
    pub path: &'a Path,
    pub whole_list: &'a Path,
    pub limits: &'a Limits,
}

pub struct Request<'a> {
    pub cases: &'a [Case],
    pub list: List<'a>,
    /// The time that one question may take.
    pub allowance: &'a dyn Fn(&Case) -> Usage,
    /// The time that all of them may take.
    pub budget: Duration,
    pub until: Option<Instant>,
    /// Decides the program's random numbers.
    pub seed: &'a str,
    /// Whether there is any point in going on after a wrong answer.
    pub wants_all: bool,
}

pub struct Transcript {
    /// One for each question, until one is lost or (unless all are wanted) wrong.
    pub replies: Vec<Reply>,
    pub usage: Usage,
    /// Whether some question took more than half of its allowance.
    pub was_strained: bool,
    /// False if the program never got as far as reading the questions.
    pub started: bool,
}

impl Program<'_> {
    pub fn run(&self, request: &Request) -> Result<Transcript> {
        let folder = self.cell.scratch()?;
        // Some look for the list as `src/../its name`.
        files::create_folder(&folder.path().join("src"))?;
        self.cell.admit(&folder.path().join("src"))?;
        match request.list {
            List::Whole => build::link_list(self.whole_list, folder.path())?,
            List::Short(words) => {
                for path in build::list_names(self.whole_list).map(|name| folder.path().join(name))
                {
                    files::write(&path, words)?;
                    self.cell.admit(&path)?;
                }
            }
        }

        let questions: String =
            request.cases.iter().map(|case| case.question.line() + "\n").collect();
        let answers =
            tempfile::NamedTempFile::new_in(self.cell.path()).context("cannot create a file")?;
        let program = Path::new("..").join(self.path.file_name().unwrap_or_default());
        let mut job =
            Job::new(Role::Student, self.cell, &program, folder.path(), self.caps(request.budget));
        job.readable = vec![self.path.to_path_buf(), self.whole_list.to_path_buf()];
        job.stdin = Some(self.cell.nameless_file(questions.as_bytes())?);
        job.stdout = Some(answers.reopen()?);
        job.set("WORD_LIST", self.whole_list.file_name().unwrap_or_default());
        job.set("CARGO_MANIFEST_DIR", build::MANIFEST_FOLDER);
        job.set("TMPDIR", ".");
        // Otherwise each thread reserves 64 MB of addresses for a heap of its own.
        job.set("MALLOC_ARENA_MAX", "1");
        let seed = digest::of(&[request.seed.as_bytes(), questions.as_bytes()]);
        job.set("SEED", u64::from_le_bytes(seed.as_chunks().0[0]).to_string());

        let mut listener = Listener::new(request, answers.reopen()?);
        let finished = self.sandbox.run(job, |usage| listener.look(usage))?;
        Ok(listener.finish(&finished))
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

/// Reads answers as they come, so that each question has a clock of its own.
struct Listener<'a> {
    request: &'a Request<'a>,
    file: File,
    unread: Vec<u8>,
    transcript: Transcript,
    /// The time used when the present question was reached.
    reached_at: Usage,
    is_over: bool,
}

impl<'a> Listener<'a> {
    fn new(request: &'a Request, file: File) -> Self {
        let usage = Usage::default();
        let transcript =
            Transcript { replies: Vec::new(), usage, was_strained: false, started: false };
        Self { request, file, unread: Vec::new(), transcript, reached_at: usage, is_over: false }
    }

    fn read(&mut self) {
        // A failed read loses answers, which is never taken for a pass.
        let _ = self.file.read_to_end(&mut self.unread);
        let complete = self.unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let lines: Vec<u8> = self.unread.drain(..complete).collect();
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            if self.is_over {
                break;
            } else if !std::mem::replace(&mut self.transcript.started, true) {
                continue;
            }
            let replies = &mut self.transcript.replies;
            let reply: Reply = serde_json::from_slice(line).map_err(|_| Loss::Crash);
            let goes_on = reply.as_ref().is_ok_and(|answer| {
                let is_wanted =
                    self.request.wants_all || self.request.cases[replies.len()].is_right(answer);
                is_wanted && !matches!(answer, Answer::Stub(_))
            });
            replies.push(reply);
            self.is_over = !goes_on || replies.len() == self.request.cases.len();
        }
    }

    fn look(&mut self, usage: Usage) -> Option<Breach> {
        let answered = self.transcript.replies.len();
        self.read();
        if self.is_over {
            return Some(Breach::Dismissed);
        } else if self.transcript.replies.len() > answered {
            self.reached_at = usage;
        }
        let is_too_late = self.request.until.is_some_and(|until| Instant::now() > until);
        if is_too_late || usage.cpu + usage.asleep > self.request.budget {
            self.transcript.replies.push(Err(Loss::Budget));
            self.is_over = true;
            return Some(Breach::Dismissed);
        }
        let allowed = (self.request.allowance)(&self.request.cases[self.transcript.replies.len()]);
        let used = usage - self.reached_at;
        self.transcript.was_strained |=
            used.cpu > allowed.cpu / 2 || used.asleep > allowed.asleep / 2;
        let breach = used.breach_of(&allowed)?;
        self.transcript.replies.push(Err(if breach == Breach::Cpu {
            Loss::Cpu
        } else {
            Loss::Wall
        }));
        self.is_over = true;
        Some(breach)
    }

    fn finish(mut self, finished: &Finished) -> Transcript {
        self.read();
        if !self.is_over {
            self.transcript.replies.push(Err(loss(finished)));
        }
        Transcript { usage: finished.usage, ..self.transcript }
    }
}

fn loss(finished: &Finished) -> Loss {
    let says = |text| finished.stderr.lines().rev().take(4).any(|line| line.contains(text));
    match finished.ending {
        Ending::Stopped(Breach::Cpu) => Loss::Cpu,
        Ending::Stopped(Breach::Wall | Breach::Dismissed) => Loss::Wall,
        Ending::Stopped(Breach::Memory) => Loss::Memory,
        Ending::Stopped(Breach::Threads) => Loss::Threads,
        Ending::Stopped(Breach::Disk) => Loss::Disk,
        _ if says("has overflowed its stack") => Loss::Stack,
        _ if says("memory allocation of") => Loss::Memory,
        Ending::Crashed => Loss::Crash,
        Ending::Exited(_) => Loss::Exit,
    }
}
