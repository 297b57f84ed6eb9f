//! What goes into the sandbox, and what comes out.

use std::ffi::OsString;
use std::fs::File;
use std::ops::Sub;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::workspace::Cell;

/// How far a command is trusted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// A student's program.
    Student,
    /// The same, for a test that may start programs. They are confined as it is.
    StudentWithPrograms,
    /// A compiler or formatter. They run no student code, but can be told to read files.
    Tool,
    /// The grader itself, parsing text that might exhaust it. Limits are enough.
    Parser,
}

impl Role {
    pub(super) fn is_student(self) -> bool {
        matches!(self, Self::Student | Self::StudentWithPrograms)
    }
}

/// One command, with all that it may use.
pub struct Job<'a> {
    pub role: Role,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub cell: &'a Cell<'a>,
    /// Absolute, or relative to `folder`.
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// The whole environment: nothing is inherited.
    pub environment: Vec<(OsString, OsString)>,
    /// Where it starts, and the one folder that it may write in.
    pub folder: &'a Path,
    /// What it may read and run, besides the system's libraries.
    pub readable: Vec<PathBuf>,
    pub stdin: Option<File>,
    pub stdout: Option<File>,
    pub caps: Caps,
}

impl<'a> Job<'a> {
    /// A job with no arguments, environment, input or extra access.
    pub fn new(role: Role, cell: &'a Cell, program: &Path, folder: &'a Path, caps: Caps) -> Self {
        Self {
            role,
            cell,
            program: program.to_path_buf(),
            arguments: Vec::new(),
            environment: Vec::new(),
            folder,
            readable: Vec::new(),
            stdin: None,
            stdout: None,
            caps,
        }
    }

    pub fn set(&mut self, variable: &str, value: impl Into<OsString>) {
        self.environment.push((variable.into(), value.into()));
    }
}

/// Limits on a whole process. Finer limits on time are for the caller's `watch`.
#[derive(Debug, Clone, Copy)]
pub struct Caps {
    pub time: Usage,
    pub memory_bytes: u64,
    pub threads: u64,
    /// For any one file, and for all that a student's program writes.
    pub disk_bytes: u64,
    /// How much of standard error is kept. The rest is read and dropped.
    pub output_bytes: usize,
}

/// Time that a process is answerable for. Waiting for a busy machine is not in it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Wall time in which no thread wanted to run.
    pub asleep: Duration,
}

impl Usage {
    pub fn seconds(cpu: f64, asleep: f64) -> Self {
        Self { cpu: Duration::from_secs_f64(cpu), asleep: Duration::from_secs_f64(asleep) }
    }

    pub fn breach_of(&self, allowed: &Self) -> Option<Breach> {
        if self.cpu > allowed.cpu {
            Some(Breach::Cpu)
        } else {
            (self.asleep > allowed.asleep).then_some(Breach::Wall)
        }
    }
}

impl Sub for Usage {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            cpu: self.cpu.saturating_sub(earlier.cpu),
            asleep: self.asleep.saturating_sub(earlier.asleep),
        }
    }
}

/// Why a process was stopped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Breach {
    Cpu,
    Wall,
    Memory,
    Threads,
    Disk,
    /// The caller has seen enough.
    NoLongerNeeded,
}

/// How a process ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(i32),
    /// Ended by a signal of its own making, such as an abort.
    Crashed,
    Stopped(Breach),
}

/// What is known of a process afterwards.
pub struct Finished {
    pub ending: Ending,
    /// The start of standard error, and its last few lines.
    pub stderr: String,
    /// As last measured, which is at most one look before the end.
    pub usage: Usage,
}

/// One look at a running process.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub awake: bool,
    pub memory_bytes: u64,
    pub threads: u64,
    /// Files that it has deleted but still holds, so that they still fill the disk.
    pub deleted_files: u64,
}
