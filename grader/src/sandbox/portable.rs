//! Systems other than Linux. Nothing confines a child here, and nothing measures
//! it: all its time counts as wall time, which is the only limit.

use std::fs::Metadata;
use std::path::Path;
use std::process::{Command, ExitStatus};

use anyhow::Result;

use super::job::Sample;
use super::{Ending, Job, Role, Sandbox};

pub const SYSTEM_LIBRARIES: &[&str] = &[];

pub fn probe() -> Sandbox {
    Sandbox::off()
}

pub fn confine(_: &Sandbox, job: &Job, command: &mut Command) -> Result<()> {
    // Linkers here find their libraries through the environment.
    let ours = |name: &std::ffi::OsString| job.environment.iter().any(|(set, _)| set == name);
    command.envs(std::env::vars_os().filter(|(name, _)| !ours(name)));
    Ok(())
}

pub fn sample(_process: u32, _: Role) -> Sample {
    Sample::default()
}

pub fn ending(status: ExitStatus, _: Role) -> Result<Ending> {
    Ok(status.code().map_or(Ending::Crashed, Ending::Exited))
}

pub fn kill_group(_leader: u32) {}

pub fn claim(_: &Path, _group: u32) -> Result<()> {
    Ok(())
}

pub fn is_ours(_: &Metadata) -> bool {
    true
}

pub fn is_open_to_all(_: &Path) -> bool {
    true
}

pub fn can_run_programs(_: &Path) -> bool {
    true
}
