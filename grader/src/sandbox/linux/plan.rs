//! Works out which guards and limits a job's first processes put on themselves.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::path::Path;

use anyhow::Result;
use rustix::process::Resource;

use super::launch::{Executable, LaunchPlan};
use super::mounts::{self, MountStep, c_path};
use super::premises::Premises;
use super::tracer::Tracer;
use super::view::{PATH, TEMPORARY};
use super::{access, calls, measure};
use crate::common::files;
use crate::sandbox::{Job, Role, Sandbox};

/// A job that has no `premises` gets limits alone.
pub fn of(
    sandbox: &Sandbox,
    job: &mut Job,
    premises: Option<&Premises>,
    stderr: OwnedFd,
    reports: OwnedFd,
) -> Result<LaunchPlan> {
    let or_nothing = |file: Option<File>| {
        file.map_or_else(|| File::options().read(true).write(true).open("/dev/null"), Ok)
    };
    let user = premises.and_then(|premises| premises.user);
    // Otherwise it could not open `/dev/stderr`.
    std::os::unix::fs::fchown(&stderr, user, user).ok();
    let has_private_root = sandbox.namespaces || sandbox.chroot;
    let home = match premises {
        Some(_) if has_private_root => Path::new(TEMPORARY),
        Some(premises) => premises.temporary(),
        None => job.folder,
    };
    let variables = job.variables(&[
        ("PATH", PATH.as_ref()),
        ("HOME", home.as_ref()),
        ("TMPDIR", home.as_ref()),
    ]);
    let mut plan = LaunchPlan {
        grader: std::process::id(),
        namespaces: 0,
        steps: Vec::new(),
        standard: [
            or_nothing(job.stdin.take())?.into(),
            or_nothing(job.stdout.take())?.into(),
            stderr,
        ],
        reports,
        root: None,
        start_in: c_path(&job.start_in)?,
        limits: resource_limits(job, premises),
        user,
        ruleset: None,
        filter: None,
        tracer: None,
        probe: None,
        program: Executable::new(job.program.as_os_str(), &job.arguments, variables)?,
    };
    let Some(premises) = premises.filter(|_| *sandbox != Sandbox::off()) else { return Ok(plan) };

    let has_network = sandbox.namespaces && job.role == Role::Student;
    let jail = premises.jail.as_ref().map(|jail| jail.root.as_path());
    plan.root = jail.map(c_path).transpose()?;
    if let Some(jail) = premises.jail.as_ref().filter(|_| !sandbox.broker) {
        let (root, link) = (c_path(&jail.root)?, c_path(jail.inside("/proc/self/exe"))?);
        plan.tracer = Some(Tracer { root, link, user: jail.user });
    }
    if sandbox.namespaces {
        // Each job mounts its own root on this one empty folder.
        let root = job.cell.workspace().path().join("private-root");
        files::create_folder(&root)?;
        plan.root = Some(c_path(&root)?);
        plan.steps = mounts::plan(&premises.view, job.cell, &root, premises.temporary(), user)?;
        plan.namespaces = libc::CLONE_NEWNS | libc::CLONE_NEWPID;
        if user.is_none() {
            plan.namespaces |= libc::CLONE_NEWUSER;
        }
        if has_network {
            plan.namespaces |= libc::CLONE_NEWNET;
            plan.steps.push(MountStep::Loopback);
        }
    }
    if sandbox.landlock.is_some() {
        let readable = if has_private_root { Vec::new() } else { access::readable(&premises.view) };
        plan.ruleset =
            Some(access::ruleset(&readable, &premises.writable, jail.unwrap_or(Path::new("/")))?);
    }
    plan.filter = Some(calls::filter(sandbox, has_network));
    Ok(plan)
}

/// The supervisor enforces the stated limits. These are wider: they hold if it cannot look in time.
fn resource_limits(job: &Job, premises: Option<&Premises>) -> Vec<(Resource, u64, u64)> {
    const MEGABYTE: u64 = 1 << 20;
    let caps = &job.caps;
    // This limit also counts what is only reserved: stacks, and spare capacity.
    let reserved = match job.role {
        Role::Student => caps.memory_bytes + caps.threads * 3 * MEGABYTE,
        Role::Tool | Role::Parser => 4096 * MEGABYTE,
    };
    // The kernel counts every thread of the user, and not only this job's.
    let other_threads = match premises.and_then(|premises| premises.user) {
        Some(_) => 1024,
        None => measure::threads_on_the_machine() + 2048,
    };
    let largest_file = premises.map_or(0, |premises| premises.before.size.largest_file);
    let cpu = caps.time.cpu.as_secs() + 2;
    let both = |resource, limit| (resource, limit, limit);
    vec![
        (Resource::Cpu, cpu, cpu + 2),
        both(Resource::Data, caps.memory_bytes + reserved),
        both(Resource::Fsize, caps.disk_bytes + largest_file),
        both(Resource::Nofile, caps.threads + caps.files.min(1 << 16) + 256),
        both(Resource::Nproc, other_threads + caps.threads),
        both(Resource::Core, 0),
    ]
}
