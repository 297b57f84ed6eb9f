//! Systems other than Linux. Nothing confines a child here, and nothing measures
//! it: all its time counts as wall time, which is the only limit.

use std::fs::{self, Metadata};
use std::io::PipeWriter;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tempfile::TempDir;

use super::job::Sample;
use super::{Ending, Job, Lack, Peak, Sandbox};

pub const SYSTEM_FOLDERS: &[&str] = &[];

pub fn candidates() -> Vec<(&'static str, Sandbox)> {
    Vec::new()
}

pub fn try_out(_: &Sandbox) -> Result<()> {
    bail!("this is not Linux")
}

/// A job's first process, which is ended when this is dropped.
pub struct Running {
    child: Child,
    started: Instant,
    _temporary: TempDir,
}

impl Running {
    pub fn start(_: &Sandbox, job: &mut Job, stderr: PipeWriter) -> Result<Self> {
        let temporary = job.cell.scratch()?;
        // Linkers here find their libraries through the environment, so it is passed on.
        let child = Command::new(job.start_in.join(&job.program))
            .args(&job.arguments)
            .envs(job.variables(&[("TMPDIR", temporary.path().as_os_str())]))
            .current_dir(&job.start_in)
            .stdin(job.stdin.take().map_or_else(Stdio::null, Stdio::from))
            .stdout(job.stdout.take().map_or_else(Stdio::null, Stdio::from))
            .stderr(stderr)
            .spawn()?;
        Ok(Self { child, started: Instant::now(), _temporary: temporary })
    }

    pub fn wait(&mut self, longest: Duration) -> Result<Option<Ending>> {
        const PAUSES: u32 = 10;
        for _ in 0..PAUSES {
            if let Some(status) = self.child.try_wait()? {
                return Ok(Some(status.code().map_or(Ending::Crashed, Ending::Exited)));
            }
            std::thread::sleep(longest / PAUSES);
        }
        Ok(None)
    }

    pub fn sample(&mut self) -> Sample {
        Sample::default()
    }

    pub fn cpu(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn lack(&self) -> Option<Lack> {
        None
    }

    pub fn used_network(&self) -> bool {
        false
    }

    pub fn finish(self) -> Result<Peak> {
        Ok(Peak::default())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn remove(folder: &Path) {
    let _ = fs::remove_dir_all(folder);
}

pub fn is_ours(_: &Metadata) -> bool {
    true
}

pub fn can_run_programs(_: &Path) -> bool {
    true
}
