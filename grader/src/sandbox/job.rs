//! What goes into the sandbox, and what comes out.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::ops::Sub;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cell::Cell;

/// How far a command is trusted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// A student's program, with any that it starts.
    Student,
    /// A compiler, formatter or build tool. It may run students' code, so it is confined as
    /// strictly, and it has no network.
    Tool,
    /// The grader itself, parsing text that might exhaust it. Limits are enough.
    Parser,
}

/// One command, with all that it may use. Every path is the same inside the sandbox as outside.
pub struct Job<'a> {
    pub role: Role,
    pub cell: &'a Cell<'a>,
    /// Absolute, or relative to `start_in`. It is in `folder`, in `readable` or the system's.
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// Nothing is inherited. `PATH`, `HOME` and `TMPDIR` are given unless they are set here.
    pub environment: Vec<(OsString, OsString)>,
    /// The one folder that it may write in, besides a temporary one of its own. Jobs whose folders
    /// overlap take turns. Afterwards it holds no pipe or socket, and no link that the job could
    /// not have followed itself.
    pub folder: &'a Path,
    /// The working directory.
    pub start_in: PathBuf,
    /// Files and folders that it may read and run, besides the system's, whatever their modes.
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
            start_in: folder.to_path_buf(),
            readable: Vec::new(),
            stdin: None,
            stdout: None,
            caps,
        }
    }

    pub fn set(&mut self, variable: &str, value: impl Into<OsString>) {
        self.environment.push((variable.into(), value.into()));
    }

    /// Each variable once, with the last value that it was given, or else its `usual` one.
    pub(super) fn variables(&self, usual: &[(&str, &OsStr)]) -> BTreeMap<OsString, OsString> {
        let usual = usual.iter().map(|&(name, value)| (name.into(), value.into()));
        usual.chain(self.environment.iter().cloned()).collect()
    }
}

/// Limits on all of a job's processes together. Finer limits on time are for the caller's `watch`.
#[derive(Debug, Clone, Copy)]
pub struct Caps {
    pub time: Usage,
    pub memory_bytes: u64,
    pub threads: u64,
    /// How much its folders may grow.
    pub disk_bytes: u64,
    /// How many more files and folders they may hold.
    pub files: u64,
    /// How much of standard error is kept. The rest is read and dropped.
    pub output_bytes: usize,
}

impl Caps {
    /// Enough files for any job that is not out to fill the disk.
    pub const FILES: u64 = 10_000;
}

/// What a job holds at one time, of the things that [`Caps`] limits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Peak {
    pub memory_bytes: u64,
    pub threads: u64,
    pub disk_bytes: u64,
    pub files: u64,
}

impl Peak {
    /// The greater of each.
    pub fn max(self, other: Self) -> Self {
        Self {
            memory_bytes: self.memory_bytes.max(other.memory_bytes),
            threads: self.threads.max(other.threads),
            disk_bytes: self.disk_bytes.max(other.disk_bytes),
            files: self.files.max(other.files),
        }
    }

    /// The first cap that this is more than so many `times`.
    pub(super) fn breach_of(&self, caps: &Caps, times: u64) -> Option<Breach> {
        let measures = [
            (self.memory_bytes, caps.memory_bytes, Breach::Memory),
            (self.threads, caps.threads, Breach::Threads),
            (self.disk_bytes, caps.disk_bytes, Breach::Disk),
            (self.files, caps.files, Breach::Disk),
        ];
        let mut passed =
            measures.into_iter().filter(|(used, cap, _)| *used > cap.saturating_mul(times));
        passed.next().map(|(.., breach)| breach)
    }
}

/// Something harmless that a job asked for, and that the sandbox on this computer cannot give.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Lack {
    /// A socket of its own to listen on.
    Network,
    /// The system call of this number.
    Call(u32),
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
    /// As last measured, at most one look before the end. If it ended by itself, `cpu` is exact.
    pub usage: Usage,
    /// The most that any look saw.
    pub peak: Peak,
    /// The first thing that the sandbox could not give it, if the kernel told us.
    pub lack: Option<Lack>,
    /// Whether it opened a socket on its own network, if the kernel told us.
    pub used_network: bool,
}

/// One look at a running job.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub awake: bool,
    pub held: Peak,
}
