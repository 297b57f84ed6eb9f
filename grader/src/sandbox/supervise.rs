//! The one place where a limited child is started, watched and ended.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Child, ChildStderr, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{Breach, Ending, Finished, Job, Role, Sandbox, Usage, system};
use crate::common::interrupt;

/// The time between two looks at a child.
const TICK: Duration = Duration::from_millis(20);

/// The end of standard error is kept too, since that is where a crash says why.
const TAIL_BYTES: usize = 1024;

/// Files and folders that a student's program may have at one time.
const MOST_FILES: usize = 256;

/// However busy a machine is, a program gets at least one part in so many of a core.
const SLOWEST_MACHINE: u32 = 20;

/// A program that prints so much between two looks may be waiting for us to read it. Only a little
/// of such time counts as asleep, so that even a loop which prints and sleeps is ended.
const BYTES_OF_A_FLOOD: usize = 16 << 10;
const PART_ASLEEP_IN_A_FLOOD: u32 = 20;

/// Ends the child and its group on every way out of [`run`].
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        system::kill_group(self.0.id());
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn run(
    sandbox: &Sandbox,
    mut job: Job,
    watch: impl FnMut(Usage) -> Option<Breach>,
) -> Result<Finished> {
    interrupt::check()?;
    let mut command = Command::new(job.folder.join(&job.program));
    command
        .args(&job.arguments)
        .env_clear()
        .envs(job.environment.iter().cloned())
        .current_dir(job.folder)
        .stdin(job.stdin.take().map_or_else(Stdio::null, Stdio::from))
        .stdout(job.stdout.take().map_or_else(Stdio::null, Stdio::from))
        .stderr(Stdio::piped());
    system::confine(sandbox, &job, &mut command).context("cannot set up the sandbox")?;
    let cannot_start = || format!("cannot start {}", job.folder.join(&job.program).display());
    let mut child = Running(spawn(&mut command).with_context(cannot_start)?);

    let pipe = child.0.stderr.take().expect("standard error was piped");
    let (sender, receiver) = mpsc::channel();
    let (kept, printed) = (job.caps.output_bytes, Arc::new(AtomicUsize::new(0)));
    let counted = Arc::clone(&printed);
    std::thread::Builder::new()
        .spawn(move || sender.send(drain(pipe, kept, &counted)))
        .context("cannot start a thread")?;

    let mut watcher = Watcher {
        job: &job,
        output: receiver,
        printed,
        stderr: None,
        usage: Usage::default(),
        awake: Duration::ZERO,
    };
    let ending = watcher.wait(&mut child.0, watch)?;
    drop(child);

    // With the sandbox off, a process that left the group may hold the pipe for ever.
    let late = || watcher.output.recv_timeout(Duration::from_secs(5)).ok();
    let stderr = watcher.stderr.take().or_else(late).unwrap_or_default();
    let stderr = String::from_utf8_lossy(&stderr).into_owned();
    Ok(Finished { ending, stderr, usage: watcher.usage })
}

/// A program that was just written is busy while another thread's new child still holds it open.
fn spawn(command: &mut Command) -> std::io::Result<Child> {
    for _ in 0..100 {
        match command.spawn() {
            Err(error) if error.kind() == std::io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(TICK);
            }
            started => return started,
        }
    }
    command.spawn()
}

/// Follows one child until it ends or breaks a limit.
struct Watcher<'a> {
    job: &'a Job<'a>,
    output: Receiver<Vec<u8>>,
    /// The bytes of standard error since the last look.
    printed: Arc<AtomicUsize>,
    stderr: Option<Vec<u8>>,
    usage: Usage,
    /// Wall time in which some thread wanted to run.
    awake: Duration,
}

impl Watcher<'_> {
    fn wait(
        &mut self,
        child: &mut Child,
        mut watch: impl FnMut(Usage) -> Option<Breach>,
    ) -> Result<Ending> {
        let mut last_look = Instant::now();
        loop {
            if let Some(status) = self.wait_a_tick(child)? {
                return system::ending(status, self.job.role);
            }
            interrupt::check()?;
            // A long gap means that the grader was suspended or starved: not the child's doing.
            let elapsed = last_look.elapsed().min(2 * TICK);
            last_look = Instant::now();
            if let Some(breach) = self.look(child.id(), elapsed).or_else(|| watch(self.usage)) {
                return Ok(Ending::Stopped(breach));
            }
        }
    }

    /// A child's exit closes its pipe, which wakes us at once, unless a program that it started holds it.
    fn wait_a_tick(&mut self, child: &mut Child) -> Result<Option<ExitStatus>> {
        if self.stderr.is_none() {
            match self.output.recv_timeout(TICK) {
                Ok(bytes) => self.stderr = Some(bytes),
                Err(RecvTimeoutError::Disconnected) => self.stderr = Some(Vec::new()),
                Err(RecvTimeoutError::Timeout) => return Ok(child.try_wait()?),
            }
        }
        let mut pause = Duration::from_micros(100);
        while pause < TICK {
            if let Some(status) = child.try_wait()? {
                return Ok(Some(status));
            }
            std::thread::sleep(pause);
            pause *= 2;
        }
        Ok(None)
    }

    fn look(&mut self, process: u32, elapsed: Duration) -> Option<Breach> {
        let caps = &self.job.caps;
        let is_student = self.job.role.is_student();
        let sample = system::sample(process, self.job.role);
        self.usage.cpu = self.usage.cpu.max(sample.cpu);
        if self.job.role == Role::StudentWithPrograms && sample.awake {
            // The time of a program that nobody waits for is lost when it ends. So some of the
            // time in which anything wants to run always counts, and every such test ends.
            self.awake += elapsed;
            self.usage.cpu = self.usage.cpu.max(self.awake / SLOWEST_MACHINE);
        }
        let is_a_flood = self.printed.swap(0, Ordering::Relaxed) >= BYTES_OF_A_FLOOD;
        if !sample.awake {
            self.usage.asleep +=
                if is_a_flood { elapsed / PART_ASLEEP_IN_A_FLOOD } else { elapsed };
        }

        let fills_the_disk = || {
            let hidden = sample.deleted_files.saturating_sub(1) * caps.disk_bytes;
            folder_size(self.job.folder).is_none_or(|size| size + hidden > caps.disk_bytes)
        };
        if sample.memory_bytes > caps.memory_bytes {
            Some(Breach::Memory)
        } else if sample.threads > caps.threads {
            Some(Breach::Threads)
        } else if is_student && fills_the_disk() {
            Some(Breach::Disk)
        } else {
            self.usage.breach_of(&caps.time)
        }
    }
}

/// The bytes below `folder`, or `None` if there are too many files to go on counting.
fn folder_size(folder: &Path) -> Option<u64> {
    let (mut bytes, mut files) = (0, 0);
    let mut pending = vec![folder.to_path_buf()];
    while let Some(folder) = pending.pop() {
        // A path too long to open would hide whatever lies below it.
        if folder.as_os_str().len() > 2048 {
            return None;
        }
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            files += 1;
            if files > MOST_FILES {
                return None;
            }
            match entry.metadata() {
                Ok(metadata) if metadata.is_dir() => pending.push(entry.path()),
                Ok(metadata) => bytes += metadata.len(),
                Err(_) => {}
            }
        }
    }
    Some(bytes)
}

/// Reads to the end, so that printing never blocks, but keeps only the start and the tail.
fn drain(mut pipe: ChildStderr, kept: usize, printed: &AtomicUsize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        let length = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return bytes,
            Ok(length) => length,
        };
        printed.fetch_add(length, Ordering::Relaxed);
        bytes.extend_from_slice(&buffer[..length]);
        if bytes.len() > kept + TAIL_BYTES {
            bytes.drain(kept..bytes.len() - TAIL_BYTES);
            // Let small writes pile up: waking for each would cost the writer dearly.
            if length < 4096 {
                std::thread::sleep(Duration::from_micros(500));
            }
        }
    }
}
