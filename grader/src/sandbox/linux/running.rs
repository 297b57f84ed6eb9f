//! A job from its start to its end, as the grader sees it.

use std::fs::File;
use std::io::{self, IoSliceMut, PipeWriter, Read};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use rustix::event::{PollFd, PollFlags};
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SocketFlags, SocketType,
};
use rustix::process::{Pid, Signal, WaitOptions};

use super::broker::Broker;
use super::launch::report;
use super::premises::Premises;
use super::probe::Probe;
use super::{measure, plan, user};
use crate::sandbox::job::Sample;
use crate::sandbox::{Breach, Caps, Ending, Job, Lack, Peak, Role, Sandbox};

/// Going through a job's files takes at most one part in so many of the time.
const PART_SPENT_ON_FILES: u32 = 20;

/// Every process of the job is ended when this is dropped, and only then are its premises vacated.
pub struct Running {
    keeper: Keeper,
    premises: Option<Premises>,
    role: Role,
    caps: Caps,
    reports: OwnedFd,
    listener: Option<OwnedFd>,
    broker: Broker,
    /// The thread that copies its standard output to the file for it, if one does.
    relay: Option<JoinHandle<()>>,
    /// The inodes of its standard input and output.
    given: Vec<u64>,
    /// The bytes and the files that it had added when they were last counted, and when to count again.
    growth: (u64, u64),
    next_count: Instant,
    /// The CPU time that it took, once it has ended by itself.
    cpu: Duration,
}

/// The job's first process, and the thread that started it.
struct Keeper {
    id: Arc<AtomicI32>,
    thread: Option<JoinHandle<()>>,
}

impl Keeper {
    /// Waits for the moment that it takes to start. There is none if that failed.
    fn id(&self) -> Option<Pid> {
        loop {
            let is_over = self.thread.as_ref().is_none_or(JoinHandle::is_finished);
            match Pid::from_raw(self.id.load(Ordering::Acquire)) {
                None if !is_over => std::thread::sleep(Duration::from_micros(100)),
                id => return id,
            }
        }
    }

    fn number(&self) -> u32 {
        self.id().map_or(u32::MAX, |id| id.as_raw_pid().cast_unsigned())
    }

    fn end(&mut self) {
        let id = self.id();
        let Some(thread) = self.thread.take() else { return };
        if let Some(id) = id {
            let _ = rustix::process::kill_process(id, Signal::TERM);
            let _ = rustix::io::retry_on_intr(|| {
                rustix::process::waitpid(Some(id), WaitOptions::empty())
            });
        }
        let _ = thread.join();
    }
}

impl Running {
    pub fn start(sandbox: &Sandbox, job: &mut Job, stderr: PipeWriter) -> Result<Self> {
        Self::start_with(sandbox, job, stderr, None)
    }

    pub(super) fn start_with(
        sandbox: &Sandbox,
        job: &mut Job,
        stderr: PipeWriter,
        probe: Option<Probe>,
    ) -> Result<Self> {
        let premises =
            (job.role != Role::Parser).then(|| Premises::prepare(sandbox, job)).transpose()?;
        let given = job
            .stdin
            .iter()
            .chain(&job.stdout)
            .flat_map(|file| file.metadata())
            .map(|file| file.ino())
            .collect();
        // Nothing else would keep it from opening its output again by name, through `/proc`.
        let is_exposed =
            sandbox.namespaces && sandbox.landlock.is_none() && !sandbox.unprivileged_user;
        let relay = job
            .stdout
            .as_mut()
            .filter(|_| is_exposed)
            .map(|file| relay(file, job.caps.disk_bytes))
            .transpose()?;
        let (reports, theirs) = rustix::net::socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        let mut plan = plan::of(sandbox, job, premises.as_ref(), stderr.into(), theirs)?;
        plan.probe = probe;

        let id = Arc::new(AtomicI32::new(0));
        let written = Arc::clone(&id);
        let thread = std::thread::Builder::new().spawn(move || plan.carry_out(&written));
        let keeper = Keeper { id, thread: Some(thread.context("cannot start a thread")?) };
        let jail = premises.as_ref().and_then(|premises| premises.jail.as_ref());
        let broker = Broker {
            keeper: 0,
            writable: premises.iter().flat_map(|premises| premises.writable.clone()).collect(),
            jail: jail.map(|jail| (jail.root.clone(), jail.user)),
            has_network: sandbox.namespaces && job.role == Role::Student,
            used_network: false,
            lack: None,
            dead_sockets: Default::default(),
        };
        let (role, caps, next_count) = (job.role, job.caps, Instant::now());
        Ok(Self {
            keeper,
            premises,
            role,
            caps,
            reports,
            listener: None,
            broker,
            relay,
            given,
            growth: (0, 0),
            next_count,
            cpu: Duration::ZERO,
        })
    }

    /// Serves the job's calls until its program ends, or for the `longest` time.
    pub fn wait(&mut self, longest: Duration) -> Result<Option<Ending>> {
        let until = Instant::now() + longest;
        while let Some(left) = until.checked_duration_since(Instant::now()) {
            let files = [&self.reports].into_iter().chain(&self.listener);
            let mut files: Vec<_> = files.map(|file| PollFd::new(file, PollFlags::IN)).collect();
            match rustix::event::poll(&mut files, Some(&left.try_into()?)) {
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
            let has_a_report = !files[0].revents().is_empty();
            match (files.get(1).map(PollFd::revents), &self.listener) {
                (Some(events), Some(listener)) if events.contains(PollFlags::IN) => {
                    self.broker.serve(listener)
                }
                (Some(events), _) if !events.is_empty() => self.listener = None,
                _ => {}
            }
            if has_a_report && let Some(ending) = self.read_report()? {
                return Ok(Some(ending));
            }
        }
        Ok(None)
    }

    fn read_report(&mut self) -> Result<Option<Ending>> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let (mut files, mut bytes) = (RecvAncillaryBuffer::new(&mut space), [0; 1024]);
        let into = &mut [IoSliceMut::new(&mut bytes)];
        let length =
            rustix::net::recvmsg(&self.reports, into, &mut files, RecvFlags::CMSG_CLOEXEC)?.bytes;
        let Some(([kind, number @ ..], text)) = bytes[..length].split_first_chunk::<5>() else {
            bail!("something outside the grader killed one of its processes");
        };
        let number = i32::from_ne_bytes(*number);
        match *kind {
            report::LISTENING => {
                if let Some(RecvAncillaryMessage::ScmRights(mut sent)) = files.drain().next() {
                    self.listener = sent.next();
                }
                self.broker.keeper = self.keeper.number();
                Ok(None)
            }
            report::ENDED => {
                self.cpu = Duration::from_micros(text.try_into().map_or(0, u64::from_ne_bytes));
                ending(ExitStatus::from_raw(number), self.role).map(Some)
            }
            report::GOT_OUT => bail!("a probe could {} outside", Probe::WAYS_OUT[number as usize]),
            _ => Err(anyhow!(io::Error::from_raw_os_error(number))
                .context(String::from_utf8_lossy(text).into_owned())),
        }
    }

    pub fn sample(&mut self) -> Sample {
        let keeper = self.keeper.number();
        let processes = measure::descendants(keeper);
        let mut sample = measure::sample(keeper, &processes);
        let started = Instant::now();
        if let Some(premises) = self.premises.as_ref().filter(|_| started >= self.next_count) {
            let mut size = premises.growth(self.caps.files.saturating_mul(4));
            if size.is_partial {
                let written = measure::bytes_written(processes.iter().copied().chain([keeper]));
                size.bytes = size.bytes.max(written / 4);
            }
            let deleted = || measure::deleted_bytes(&processes, &self.given, self.caps.disk_bytes);
            self.growth = (size.bytes + user::acting_as(premises.user, deleted), size.files);
            self.next_count =
                started + (started.elapsed() * PART_SPENT_ON_FILES).min(Duration::from_secs(1));
        }
        (sample.held.disk_bytes, sample.held.files) = self.growth;
        sample
    }

    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    pub fn lack(&self) -> Option<Lack> {
        self.broker.lack
    }

    pub fn used_network(&self) -> bool {
        self.broker.used_network
    }

    /// Ends whatever is still running. Returns how much the job left in its folders.
    pub fn finish(mut self) -> Result<Peak> {
        self.stop();
        self.premises.as_mut().map_or(Ok(Peak::default()), Premises::vacate)
    }

    fn stop(&mut self) {
        // The keeper sleeps until the program has started, which may be waiting for the broker.
        let _ = rustix::net::shutdown(&self.reports, rustix::net::Shutdown::Read);
        while self.listener.is_none() && matches!(self.read_report(), Ok(None)) {}
        self.listener = None;
        self.keeper.end();
        let _ = self.relay.take().map(JoinHandle::join);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Puts a socket in place of `file`, and copies to the file the first so many bytes that come on it.
fn relay(file: &mut File, most_bytes: u64) -> io::Result<JoinHandle<()>> {
    let (ours, theirs) = UnixStream::pair()?;
    let mut file = std::mem::replace(file, OwnedFd::from(theirs).into());
    std::thread::Builder::new().spawn(move || drop(io::copy(&mut ours.take(most_bytes), &mut file)))
}

fn ending(status: ExitStatus, role: Role) -> Result<Ending> {
    Ok(match status.signal() {
        None => Ending::Exited(status.code().unwrap_or_default()),
        Some(libc::SIGXCPU) => Ending::Stopped(Breach::Cpu),
        Some(libc::SIGXFSZ) => Ending::Stopped(Breach::Disk),
        // A tool does not send itself these, so this was the user or a kernel short of memory.
        Some(signal @ (libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP))
            if role != Role::Student =>
        {
            bail!("something outside the grader killed one of its processes (signal {signal})")
        }
        Some(_) => Ending::Crashed,
    })
}
