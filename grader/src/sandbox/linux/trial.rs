//! Finds out which sandbox works on this computer, by trying it.

use std::fs::{self, Permissions};
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::mounts::c_path;
use super::probe::Probe;
use super::{Running, access, filter, user};
use crate::common::files;
use crate::sandbox::{Caps, Ending, Job, Role, Sandbox, Usage, Workspace};

const PATIENCE: Duration = Duration::from_secs(60);

/// The sandboxes that might work here, each with a name, strongest first.
pub fn candidates() -> Vec<(&'static str, Sandbox)> {
    let (landlock, is_root) = (access::version(), user::ours() == 0);
    let plain = Sandbox { landlock, seccomp: true, broker: has_a_broker(), ..Sandbox::off() };
    let levels = [
        (is_root, "namespaces", Sandbox { namespaces: true, unprivileged_user: true, ..plain }),
        (true, "user namespaces", Sandbox { namespaces: true, ..plain }),
        (is_root, "chroot", Sandbox { chroot: true, unprivileged_user: true, ..plain }),
        (landlock.is_some() && plain.broker, "Landlock", plain),
    ];
    let levels =
        levels.into_iter().filter(|(is_possible, ..)| *is_possible && filter::PROCESSOR.is_some());
    let levels: Vec<_> = levels.map(|(_, name, sandbox)| (name, sandbox)).collect();
    // A process can have only one broker, and whatever started the grader may be that one.
    let need_none =
        levels.iter().filter(|(_, level)| level.broker && (level.namespaces || level.chroot));
    let without = need_none.map(|&(name, level)| (name, Sandbox { broker: false, ..level }));
    levels.iter().copied().chain(without).collect()
}

/// Linux 5.9 is the first in which a broker can do all that ours does.
fn has_a_broker() -> bool {
    let system = rustix::system::uname();
    let release = system.release().to_string_lossy();
    let numbers =
        release.split(|letter: char| !letter.is_ascii_digit()).take(2).flat_map(str::parse);
    numbers.collect::<Vec<u32>>() >= vec![5, 9]
}

/// Fails unless a program runs in `sandbox` and writes in its folder, and a probe cannot get out.
pub fn try_out(sandbox: &Sandbox) -> Result<()> {
    let workspace = Workspace::new(sandbox)?;
    let cell = workspace.cell()?;
    let folder = cell.scratch()?;

    let outside = tempfile::NamedTempFile::new_in(files::folder_of(workspace.path()))?;
    fs::set_permissions(outside.path(), Permissions::from_mode(0o666))?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).ok();
    let address = listener.as_ref().and_then(|listener| listener.local_addr().ok());
    let probe = Probe { file: c_path(outside.path())?, listener: address };
    ensure!(probe.ways_out()[..2] == [true; 2], "the probe does not work even outside the sandbox");

    let time = Usage { cpu: PATIENCE, asleep: PATIENCE };
    let caps = Caps {
        time,
        memory_bytes: 1 << 28,
        threads: 16,
        disk_bytes: 1 << 20,
        files: 16,
        output_bytes: 0,
    };
    let mut job = Job::new(Role::Student, &cell, Path::new("/bin/sh"), folder.path(), caps);
    job.arguments = ["-c", "echo >/dev/null && echo >made"].map(Into::into).into();
    let (mut printed, stderr) = std::io::pipe()?;
    let mut running = Running::start_with(sandbox, &mut job, stderr, Some(probe))?;
    let ending = running.wait(PATIENCE)?.context("a program did not end")?;
    running.finish()?;
    if ending != Ending::Exited(0) || !folder.path().join("made").exists() {
        let mut said = String::new();
        printed.read_to_string(&mut said)?;
        anyhow::bail!("a program does not work in it: {}", said.trim());
    }
    Ok(())
}
