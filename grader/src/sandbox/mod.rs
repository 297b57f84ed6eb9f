//! Runs one command within limits and, where the system allows, in confinement.
//! It knows nothing of Rust, or of marks.

mod job;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;
mod supervise;
mod workspace;

use std::path::Path;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

pub use job::{Breach, Caps, Ending, Finished, Job, Role, Usage};
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use portable as system;
pub use system::{SYSTEM_LIBRARIES, can_run_programs, is_open_to_all};
pub use workspace::{Cell, Workspace};

/// Which guards are in force. It is recorded in the results.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Sandbox {
    /// The version of Landlock that keeps files out of reach.
    pub landlock: Option<u32>,
    /// Whether system calls are filtered: no sockets, signals or new processes.
    pub seccomp: bool,
    /// Whether submissions run as a user who owns nothing. Only root can arrange that.
    pub unprivileged_user: bool,
}

impl Sandbox {
    /// Limits alone: what `--no-sandbox` asks for.
    pub fn off() -> Self {
        Self::default()
    }

    /// Everything that this system offers, or an error if that would protect nobody.
    pub fn strongest() -> Result<Self> {
        let sandbox = system::probe();
        if sandbox.landlock.is_none() && !sandbox.unprivileged_user {
            bail!(
                "this system cannot keep a submission away from your files \
                 (that takes Linux 5.13 or later with Landlock, or root on any Linux).\n\
                 Run the grader in WSL 2, in a Linux container or on a Linux machine. \
                 If you trust every submission, pass --no-sandbox."
            );
        }
        Ok(sandbox)
    }

    /// Whether only file permissions stand between a submission and other files.
    pub fn relies_on_file_modes(&self) -> bool {
        self.landlock.is_none() && self.unprivileged_user
    }

    /// What an instructor should know where a guard is missing.
    pub fn shortfall(&self) -> Option<&'static str> {
        if *self == Self::off() {
            Some("The sandbox is off: submissions can do whatever you can, within the limits.")
        } else if self.landlock.is_none() {
            Some(
                "This kernel has no Landlock: submissions run as an unprivileged user, \
                 and can read and write whatever is open to every user.",
            )
        } else if !self.seccomp {
            Some("This kernel has no seccomp: submissions can start processes and open sockets.")
        } else {
            None
        }
    }

    /// Landlock lets every program read the system's libraries, and so whatever is kept there.
    pub fn check_not_among_libraries(&self, path: &Path) -> Result<()> {
        let Ok(real) = path.canonicalize() else { return Ok(()) };
        let shown = path.display();
        let mut libraries = SYSTEM_LIBRARIES.iter().flat_map(|root| Path::new(root).canonicalize());
        if self.landlock.is_some() && libraries.any(|root| real.starts_with(root)) {
            bail!("{shown} is among the system's libraries, which submissions can read. Move it.");
        }
        Ok(())
    }

    /// Runs `job` to its end. Many times a second, `watch` is told how much
    /// time the job has used, and may stop it.
    pub fn run(&self, job: Job, watch: impl FnMut(Usage) -> Option<Breach>) -> Result<Finished> {
        supervise::run(self, job, watch)
    }
}
