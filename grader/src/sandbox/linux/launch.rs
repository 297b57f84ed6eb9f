//! Starts a job's two first processes: a keeper, which outlives and ends all the others, and the program.
//!
//! Both share the grader's memory, as with `vfork`, since copying it would cost more than all the
//! rest. So they make only bare system calls, and everything is prepared beforehand.

use std::ffi::{CStr, CString, OsStr, OsString, c_int, c_void};
use std::io::IoSlice;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr::{null, null_mut};

use anyhow::Result;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
use rustix::process::{Resource, Rlimit};

use super::access;
use super::filter::Filter;
use super::mounts::{MountStep, checked};
use super::probe::Probe;
use super::tracer::{self, Tracer};

const STACK_BYTES: usize = 256 << 10;

/// The first byte of a report to the grader. A number follows, and then perhaps some text.
pub mod report {
    /// With the file on which the broker is asked.
    pub const LISTENING: u8 = 1;
    /// With the error, and what was being done.
    pub const FAILED: u8 = 2;
    /// With the way that the probe found.
    pub const GOT_OUT: u8 = 3;
    /// With the program's status, and the microseconds of CPU that it and its children took.
    pub const ENDED: u8 = 4;
}

/// All that the two processes do, worked out beforehand.
pub struct LaunchPlan {
    pub grader: u32,
    /// The `CLONE_NEW` flags.
    pub namespaces: c_int,
    pub steps: Vec<MountStep>,
    /// Standard input, output and error.
    pub standard: [OwnedFd; 3],
    pub reports: OwnedFd,
    pub root: Option<CString>,
    pub start_in: CString,
    /// Each with its soft and its hard limit.
    pub limits: Vec<(Resource, u64, u64)>,
    pub user: Option<u32>,
    pub ruleset: Option<OwnedFd>,
    pub filter: Option<Filter>,
    pub tracer: Option<Tracer>,
    pub probe: Option<Probe>,
    pub program: Executable,
}

/// What was being done, and how it failed.
type Failure<'a> = (&'a CStr, Errno);

fn doing<T>(what: &CStr, result: Result<T, Errno>) -> Result<T, Failure<'_>> {
    result.map_err(|error| (what, error))
}

impl LaunchPlan {
    /// Starts the keeper, whose id the kernel writes to `keeper` at once. The calling thread lends it
    /// its thread-local memory, and so sleeps until it has exited. The caller then reaps it.
    pub fn carry_out(&self, keeper: &std::sync::atomic::AtomicI32) {
        extern "C" fn keep(start: *mut c_void) -> c_int {
            // SAFETY: this is the pair below, which lives until this process has exited.
            let &(plan, stack) = unsafe { &*start.cast::<(&LaunchPlan, *mut c_void)>() };
            plan.keep(stack).map_or_else(|failure| plan.fail(failure), |()| 0)
        }
        let mut stacks = Box::<[u128]>::new_uninit_slice(2 * STACK_BYTES / size_of::<u128>());
        let top = |stack: usize, stacks: &mut [MaybeUninit<u128>]| {
            stacks.as_mut_ptr().cast::<c_void>().wrapping_byte_add(stack * STACK_BYTES)
        };
        let mut start = (self, top(1, &mut stacks));
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PARENT_SETTID | libc::SIGCHLD;
        // SAFETY: each process has a stack of its own, and none of our signal handlers can run in them.
        let started = unsafe {
            libc::pthread_sigmask(libc::SIG_SETMASK, &signals(None), null_mut());
            libc::clone(
                keep,
                top(2, &mut stacks),
                flags | self.namespaces,
                (&raw mut start).cast(),
                keeper.as_ptr(),
            )
        };
        if let Err(error) = checked(started) {
            self.fail((
                if self.namespaces == 0 { c"starting a process" } else { c"making namespaces" },
                error,
            ));
        }
    }

    fn keep(&self, stack: *mut c_void) -> Result<(), Failure<'_>> {
        extern "C" fn run(plan: *mut c_void) -> c_int {
            // SAFETY: this is the plan, which outlives the keeper.
            let plan = unsafe { &*plan.cast::<LaunchPlan>() };
            let Err(failure) = plan.become_the_program();
            plan.fail(failure)
        }
        // SAFETY: none of these calls takes a pointer.
        unsafe {
            // A session of its own has no terminal to type into.
            libc::setsid();
            libc::umask(0o022);
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
            // Orphans come to the keeper, and it is told when the grader dies, even by `kill -9`.
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM);
            // From within a namespace, the parent is 0.
            if ![0, self.grader].contains(&libc::getppid().cast_unsigned()) {
                return Ok(());
            }
        }
        doing(c"passing files on", self.take_files())?;
        self.steps.iter().try_for_each(|step| doing(step.subject(), step.take()))?;
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the stack is the program's alone, and we sleep until it has left our memory.
        let program =
            unsafe { libc::clone(run, stack, flags, std::ptr::from_ref(self).cast_mut().cast()) };
        doing(c"starting a process", checked(program))?;
        let status = wait_for(program, self.tracer.as_ref());
        // The kernel ends all that is in a namespace when its first process exits.
        if self.namespaces == 0 {
            end_all(program);
        }
        if let Some(status) = status {
            self.report(report::ENDED, status, &microseconds_of_children().to_ne_bytes(), None);
        }
        Ok(())
    }

    /// Whatever else the grader has open must not reach the job, nor be held open by its keeper.
    fn take_files(&self) -> Result<(), Errno> {
        for (number, file) in (0..).zip(&self.standard) {
            // SAFETY: this process has a table of files to itself.
            checked(unsafe { libc::dup2(file.as_raw_fd(), number) })?;
        }
        let reports = self.reports.as_raw_fd();
        let ruleset = self.ruleset.as_ref().map_or(reports, AsRawFd::as_raw_fd);
        let (low, high) = (reports.min(ruleset), reports.max(ruleset));
        for (first, last) in [(3, low - 1), (low + 1, high - 1), (high + 1, c_int::MAX)] {
            // SAFETY: as above.
            unsafe {
                if first <= last && libc::syscall(libc::SYS_close_range, first, last, 0) < 0 {
                    (first..=last.min(high + 4096)).for_each(|file| _ = libc::close(file));
                }
            }
        }
        Ok(())
    }

    /// Returns only if a step failed, and then the program never starts.
    fn become_the_program(&self) -> Result<std::convert::Infallible, Failure<'_>> {
        doing(c"starting a session", rustix::process::setsid())?;
        if self.tracer.is_some() {
            doing(c"ptrace", tracer::submit())?;
        }
        if let Some(root) = &self.root {
            doing(c"chroot", rustix::process::chroot(&**root))?;
        }
        doing(&self.start_in, rustix::process::chdir(&*self.start_in))?;
        if let Some(user) = self.user {
            doing(c"changing user", become_user(user))?;
        }
        if let Some(filter) = &self.filter {
            doing(c"giving up privileges", drop_capabilities())?;
            if let Some(ruleset) = &self.ruleset {
                doing(c"Landlock", access::restrict(ruleset.as_fd(), self.root.is_some()))?;
            }
            if let Some(listener) = doing(c"seccomp", filter.apply())? {
                self.report(report::LISTENING, 0, &[], Some(listener.as_fd()));
            }
        }
        let ways_out = self.probe.as_ref().map(Probe::ways_out).unwrap_or_default();
        if let Some(way) = ways_out.iter().position(|is_open| *is_open) {
            self.report(report::GOT_OUT, way as i32, &[], None);
        }
        for &(resource, soft, hard) in &self.limits {
            let most = rustix::process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
            let limit = Rlimit { current: Some(soft.min(most)), maximum: Some(hard.min(most)) };
            doing(c"setting limits", rustix::process::setrlimit(resource, limit))?;
        }
        // SAFETY: the set outlives the call. Rust ignores SIGPIPE, and a program would inherit that.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::sigprocmask(libc::SIG_SETMASK, &signals(Some(&[])), null_mut());
        }
        Err((c"starting the program", self.program.execute()))
    }

    fn fail(&self, (what, error): Failure) -> c_int {
        self.report(report::FAILED, error.raw_os_error(), what.to_bytes(), None);
        1
    }

    fn report(&self, kind: u8, number: i32, text: &[u8], file: Option<BorrowedFd>) {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut files = SendAncillaryBuffer::new(&mut space);
        if file.is_some() {
            files.push(SendAncillaryMessage::ScmRights(file.as_slice()));
        }
        let (kind, number) = ([kind], number.to_ne_bytes());
        let parts = [&kind[..], &number, text].map(IoSlice::new);
        let _ = rustix::net::sendmsg(&self.reports, &parts, &mut files, SendFlags::NOSIGNAL);
    }
}

fn microseconds_of_children() -> u64 {
    // SAFETY: all zeros is a valid `rusage`, which the call fills in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let times = [usage.ru_utime, usage.ru_stime];
    times.iter().map(|time| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64).sum()
}

/// The set of these signals, or of all.
fn signals(chosen: Option<&[c_int]>) -> libc::sigset_t {
    let mut set = MaybeUninit::uninit();
    // SAFETY: the first call fills the set in.
    unsafe {
        _ = if chosen.is_some() {
            libc::sigemptyset(set.as_mut_ptr())
        } else {
            libc::sigfillset(set.as_mut_ptr())
        };
        chosen
            .unwrap_or_default()
            .iter()
            .for_each(|&signal| _ = libc::sigaddset(set.as_mut_ptr(), signal));
        set.assume_init()
    }
}

/// Reaps orphans until `program` ends, and returns its status. SIGTERM says to wait no longer.
fn wait_for(program: c_int, tracer: Option<&Tracer>) -> Option<c_int> {
    let (ending, any) =
        (signals(Some(&[libc::SIGTERM])), signals(Some(&[libc::SIGCHLD, libc::SIGTERM])));
    let (mut status, at_once) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    loop {
        // SAFETY: the status is a live number.
        let child = unsafe { libc::waitpid(-1, &raw mut status, libc::WNOHANG | libc::__WALL) };
        let mut news = (child > 0).then_some(status);
        while let Some(stop) = news.filter(|status| libc::WIFSTOPPED(*status)) {
            news = tracer.and_then(|tracer| tracer.resume(child, stop));
        }
        if child == program && news.is_some() {
            return news;
        }
        // SAFETY: the calls are given live values. A sender outside our namespace has the id 0.
        unsafe {
            let mut about: libc::siginfo_t = std::mem::zeroed();
            let signal = match child {
                1.. => libc::sigtimedwait(&raw const ending, &raw mut about, &raw const at_once),
                _ => libc::sigwaitinfo(&raw const any, &raw mut about),
            };
            if signal == libc::SIGTERM && (libc::getpid() != 1 || about.si_pid() == 0) {
                return None;
            }
        }
    }
}

/// Kills the keeper's children, with their groups, until it has none. Theirs become its own.
fn end_all(program: c_int) {
    let mut list = [0; 4096];
    // SAFETY: none of these calls takes a pointer but a null one. A child's id stays its own until
    // it is reaped, and its group is in a session that only the job has.
    unsafe {
        libc::kill(-program, libc::SIGKILL);
        while libc::waitpid(-1, null_mut(), libc::WNOHANG | libc::__WALL) >= 0 {
            let file =
                rustix::fs::open(c"/proc/thread-self/children", OFlags::RDONLY, Mode::empty());
            let Ok(length) = file.and_then(|file| rustix::io::read(file, &mut list)) else {
                return;
            };
            // Each whole number has a space after it.
            let listed = str::from_utf8(&list[..length]).unwrap_or_default().split_inclusive(' ');
            let children =
                listed.filter_map(|child| child.strip_suffix(' ')?.parse::<c_int>().ok());
            for child in children.clone() {
                let group = libc::getpgid(child);
                if group > 1 {
                    libc::kill(-group, libc::SIGKILL);
                }
                libc::kill(child, libc::SIGKILL);
            }
            if children.count() > 0 {
                libc::waitpid(-1, null_mut(), libc::__WALL);
            }
            while libc::waitpid(-1, null_mut(), libc::WNOHANG | libc::__WALL) > 0 {}
        }
    }
}

/// libc's own functions would try to change the grader's threads too.
fn become_user(user: u32) -> Result<(), Errno> {
    // SAFETY: the list of groups is empty, so its null pointer is not read.
    unsafe {
        checked(libc::syscall(libc::SYS_setgroups, 0, null::<u32>()))?;
        checked(libc::syscall(libc::SYS_setresgid, user, user, user))?;
        checked(libc::syscall(libc::SYS_setresuid, user, user, user))
    }
}

/// Root keeps its id, but none of its powers, and cannot win them back by `exec`.
fn drop_capabilities() -> Result<(), Errno> {
    let none = rustix::thread::CapabilitySet::empty();
    rustix::thread::set_no_new_privs(true)?;
    rustix::thread::set_capabilities(
        None,
        rustix::thread::CapabilitySets { effective: none, permitted: none, inheritable: none },
    )
}

/// The arguments of `execve`.
pub struct Executable {
    /// Owns the text that the addresses below point at. The first is the path.
    strings: Vec<CString>,
    arguments: Vec<usize>,
    environment: Vec<usize>,
}

impl Executable {
    pub fn new(
        path: &OsStr,
        arguments: &[OsString],
        variables: impl IntoIterator<Item = (OsString, OsString)>,
    ) -> Result<Self> {
        let variables =
            variables.into_iter().map(|(name, value)| [name, value].join(OsStr::new("=")));
        let texts =
            [path.to_os_string()].into_iter().chain(arguments.iter().cloned()).chain(variables);
        let strings =
            texts.map(|text| CString::new(text.as_bytes())).collect::<Result<Vec<_>, _>>()?;
        let addresses = |strings: &[CString]| -> Vec<usize> {
            strings.iter().map(|text| text.as_ptr() as usize).chain([0]).collect()
        };
        let (arguments, environment) = strings.split_at(1 + arguments.len());
        let (arguments, environment) = (addresses(arguments), addresses(environment));
        Ok(Self { strings, arguments, environment })
    }

    /// A program that was just written is busy while another thread's new child still holds it open.
    fn execute(&self) -> Errno {
        let (arguments, environment) =
            (self.arguments.as_ptr().cast(), self.environment.as_ptr().cast());
        for _ in 0..1000 {
            // SAFETY: both lists end with a null, and point at C strings that `self` keeps alive.
            match checked(unsafe { libc::execve(self.strings[0].as_ptr(), arguments, environment) })
            {
                Err(error) if error != Errno::TXTBSY => return error,
                _ => std::thread::sleep(std::time::Duration::from_millis(2)),
            }
        }
        Errno::TXTBSY
    }
}
