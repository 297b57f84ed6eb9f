//! What a child does to itself between `fork` and `exec`.
//!
//! Only bare system calls are safe at that point, since another thread may have held a
//! lock when the process was copied. So everything is prepared beforehand.

use std::ffi::{CString, OsStr, c_char, c_long};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::Result;
use seccompiler::BpfProgram;

use super::{access, calls, measure, our_user};
use crate::sandbox::workspace::FIRST_USER;
use crate::sandbox::{Job, Role, Sandbox};

/// Finds out what works here by trying it.
pub fn probe() -> Sandbox {
    let filters = |filter: BpfProgram| works_in_a_child(move || apply_filter(&filter));
    Sandbox {
        landlock: access::version(),
        seccomp: calls::for_tool().is_ok_and(filters),
        unprivileged_user: our_user() == 0 && works_in_a_child(|| become_user(FIRST_USER)),
    }
}

fn works_in_a_child(step: impl Fn() -> io::Result<()> + Send + Sync + 'static) -> bool {
    let mut command = Command::new("/");
    // SAFETY: the steps given here make bare system calls, and so does `_exit`.
    unsafe { command.pre_exec(move || libc::_exit(i32::from(step().is_err()))) };
    command.status().is_ok_and(|status| status.success())
}

pub fn confine(sandbox: &Sandbox, job: &Job, command: &mut Command) -> Result<()> {
    let confined = job.role != Role::Parser;
    let program = Program::new(job)?;
    let filter = match job.role {
        Role::Student if sandbox.seccomp => Some(calls::for_student(program.path() as usize)?),
        Role::StudentWithPrograms if sandbox.seccomp => {
            // Landlock's sixth version keeps signals within the job, and so does a user of its own.
            let may_signal = sandbox.landlock >= Some(6) || sandbox.unprivileged_user;
            Some(calls::for_student_with_programs(may_signal)?)
        }
        Role::Tool if sandbox.seccomp => Some(calls::for_tool()?),
        _ => None,
    };
    // A toolchain usually lies in its owner's home. Landlock lets rustc stay that user.
    let changes_user = job.role.is_student() || (confined && sandbox.relies_on_file_modes());
    let plan = Plan {
        parent: std::process::id().cast_signed(),
        limits: resource_limits(job),
        user: job.cell.user.filter(|_| changes_user),
        drops_capabilities: confined && *sandbox != Sandbox::off(),
        ruleset: (confined && sandbox.landlock.is_some())
            .then(|| access::ruleset(job))
            .transpose()?,
        filter,
        program,
    };
    // SAFETY: `carry_out` allocates nothing and takes no lock.
    unsafe { command.pre_exec(move || plan.carry_out()) };
    Ok(())
}

/// The supervisor enforces the stated limits. These are wider: they hold if it cannot look in time.
fn resource_limits(job: &Job) -> Vec<(i32, u64, u64)> {
    const MEGABYTE: u64 = 1 << 20;
    let caps = &job.caps;
    // Address space counts what is only reserved: stacks, libraries, spare capacity.
    let reserved = match job.role {
        Role::Student | Role::StudentWithPrograms => {
            caps.memory_bytes + caps.threads * 3 * MEGABYTE
        }
        Role::Tool | Role::Parser => 4096 * MEGABYTE,
    };
    let cpu = caps.time.cpu.as_secs() + 2;
    let both = |resource, limit| (resource as i32, limit, limit);
    let mut limits = vec![
        (libc::RLIMIT_CPU as i32, cpu, cpu + 2),
        both(libc::RLIMIT_AS, caps.memory_bytes + reserved),
        both(libc::RLIMIT_FSIZE, caps.disk_bytes),
        both(libc::RLIMIT_NOFILE, caps.threads + 256),
        both(libc::RLIMIT_CORE, 0),
    ];
    if job.role.is_student() {
        // The kernel counts every thread of the user, and not only this program's.
        let others = match job.cell.user {
            Some(_) => 1024,
            None => measure::threads_on_the_machine() + 2048,
        };
        limits.push(both(libc::RLIMIT_NPROC, others + caps.threads));
    }
    limits
}

/// What the child does to itself between `fork` and `exec`, worked out beforehand.
struct Plan {
    parent: libc::pid_t,
    limits: Vec<(i32, u64, u64)>,
    user: Option<u32>,
    drops_capabilities: bool,
    ruleset: Option<OwnedFd>,
    filter: Option<BpfProgram>,
    program: Program,
}

impl Plan {
    /// Returns only if a step failed, and then the program never starts.
    fn carry_out(&self) -> io::Result<()> {
        // SAFETY: none of these calls takes a pointer.
        unsafe {
            // A session of its own has no terminal to type into, and can be killed as one.
            checked(libc::setsid())?;
            libc::umask(0o007);
        }
        close_inherited_files();
        for &(resource, soft, hard) in &self.limits {
            lower_limit(resource, soft, hard)?;
        }
        if let Some(user) = self.user {
            become_user(user)?;
        }
        if self.drops_capabilities {
            drop_capabilities()?;
        }
        // SAFETY: none of these calls takes a pointer.
        unsafe {
            // A change of user clears this, so it comes after. It is what `kill -9` relies on.
            checked(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL))?;
            if libc::getppid() != self.parent {
                libc::_exit(1);
            }
            if let Some(ruleset) = &self.ruleset {
                checked(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0))?;
            }
        }
        if let Some(filter) = &self.filter {
            apply_filter(filter)?;
        }
        self.program.execute()
    }
}

fn checked(result: impl Into<c_long>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Whatever the grader's own parent left open must not reach the child.
fn close_inherited_files() {
    // SAFETY: these calls take no pointers, and only mark files to be closed by `exec`.
    unsafe {
        if libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) < 0 {
            for file in 3..1024 {
                libc::fcntl(file, libc::F_SETFD, libc::FD_CLOEXEC);
            }
        }
    }
}

fn lower_limit(resource: i32, soft: u64, hard: u64) -> io::Result<()> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls are given a pointer to a live `rlimit`.
    unsafe {
        checked(libc::getrlimit(resource as _, &raw mut limit))?;
        limit =
            libc::rlimit { rlim_cur: soft.min(limit.rlim_max), rlim_max: hard.min(limit.rlim_max) };
        checked(libc::setrlimit(resource as _, &raw const limit))
    }
}

fn become_user(user: u32) -> io::Result<()> {
    // SAFETY: the list of groups is empty, so its null pointer is not read.
    unsafe {
        checked(libc::syscall(libc::SYS_setgroups, 0, std::ptr::null::<u32>()))?;
        checked(libc::syscall(libc::SYS_setresgid, user, user, user))?;
        checked(libc::syscall(libc::SYS_setresuid, user, user, user))
    }
}

/// Root keeps its id, but none of its powers, and cannot win them back by `exec`.
fn drop_capabilities() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    let (header, empty_sets) = ([VERSION_3, 0], [0_u32; 6]);
    // SAFETY: the arrays have the layout of the kernel's header and of its two data records.
    unsafe {
        checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
        checked(libc::syscall(libc::SYS_capset, header.as_ptr(), empty_sets.as_ptr()))
    }
}

fn apply_filter(filter: &BpfProgram) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())
}

/// The arguments of `execve`. We call it ourselves, since the filter checks their address.
struct Program {
    /// Owns the text that the addresses below point at. The first is the path.
    strings: Vec<CString>,
    arguments: Vec<usize>,
    environment: Vec<usize>,
}

impl Program {
    fn new(job: &Job) -> Result<Self> {
        let arguments =
            [job.program.as_os_str()].into_iter().chain(job.arguments.iter().map(AsRef::as_ref));
        let variables = job
            .environment
            .iter()
            .map(|(name, value)| [name.as_os_str(), value].join(OsStr::new("=")));
        let strings = arguments
            .map(OsStr::to_os_string)
            .chain(variables)
            .map(|text| CString::new(text.as_bytes()))
            .collect::<Result<Vec<_>, _>>()?;

        let addresses = |strings: &[CString]| -> Vec<usize> {
            strings.iter().map(|text| text.as_ptr() as usize).chain([0]).collect()
        };
        let (arguments, environment) = strings.split_at(1 + job.arguments.len());
        let (arguments, environment) = (addresses(arguments), addresses(environment));
        Ok(Self { strings, arguments, environment })
    }

    fn path(&self) -> *const c_char {
        self.strings[0].as_ptr()
    }

    fn execute(&self) -> io::Result<()> {
        // SAFETY: both lists end with a null, and point at C strings that `self` keeps alive.
        checked(unsafe {
            libc::execve(
                self.path(),
                self.arguments.as_ptr().cast(),
                self.environment.as_ptr().cast(),
            )
        })
    }
}
