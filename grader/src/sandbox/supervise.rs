//! The one place where a limited child is started, watched and ended.

use std::io::{PipeReader, Read};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::system::Running;
use super::{Breach, Caps, Ending, Finished, Job, Peak, Role, Sandbox, Usage};
use crate::common::interrupt;

/// The time between two looks at a child.
const TICK: Duration = Duration::from_millis(20);

/// The end of standard error is kept too, since that is where a crash says why.
const TAIL_BYTES: usize = 1024;

/// However busy a machine is, a program gets at least one part in so many of a core.
const SLOWEST_MACHINE: u32 = 20;

/// A program that prints so much between two looks may be waiting for us to read it. Only a little
/// of such time counts as asleep, so that even a loop which prints and sleeps is ended.
const BYTES_OF_A_FLOOD: usize = 16 << 10;
const PART_ASLEEP_IN_A_FLOOD: u32 = 20;

/// A peak may fall between two looks in one run and not in the next. So a job is stopped only once
/// it has been over a cap for so many looks in a row, or holds so many times the cap.
const LOOKS_OF_GRACE: u32 = 5;
const TIMES_WITHOUT_GRACE: u64 = 4;

pub fn run(
    sandbox: &Sandbox,
    mut job: Job,
    watch: impl FnMut(Usage) -> Option<Breach>,
) -> Result<Finished> {
    interrupt::check()?;
    let _turn = (job.role != Role::Parser).then(|| job.cell.workspace().take_turn(job.folder));
    let program = job.start_in.join(&job.program);
    let cannot_run = || format!("cannot run {}", program.display());
    let (pipe, stderr) = std::io::pipe().with_context(cannot_run)?;
    let mut running = Running::start(sandbox, &mut job, stderr).with_context(cannot_run)?;

    let (sender, receiver) = mpsc::channel();
    let (kept, printed) = (job.caps.output_bytes, Arc::new(AtomicUsize::new(0)));
    let counted = Arc::clone(&printed);
    std::thread::Builder::new()
        .spawn(move || sender.send(drain(pipe, kept, &counted)))
        .context("cannot start a thread")?;

    let (usage, peak, awake, looks_over) = Default::default();
    let mut watcher = Watcher { caps: job.caps, printed, usage, peak, awake, looks_over };
    let ending = watcher.wait(&mut running, watch, cannot_run)?;
    let (lack, used_network) = (running.lack(), running.used_network());
    watcher.usage.cpu = watcher.usage.cpu.max(running.cpu());
    let left = running.finish()?;

    // With the sandbox off, a process that got away may hold the pipe for ever.
    let stderr = receiver.recv_timeout(Duration::from_secs(5)).unwrap_or_default();
    let stderr = String::from_utf8_lossy(&stderr).into_owned();
    Ok(Finished {
        ending,
        stderr,
        usage: watcher.usage,
        peak: watcher.peak.max(left),
        lack,
        used_network,
    })
}

/// Follows one job until it ends or breaks a limit.
struct Watcher {
    caps: Caps,
    /// The bytes of standard error since the last look.
    printed: Arc<AtomicUsize>,
    usage: Usage,
    peak: Peak,
    /// Wall time in which some thread wanted to run.
    awake: Duration,
    /// The looks in a row at which it was over a cap.
    looks_over: u32,
}

impl Watcher {
    fn wait(
        &mut self,
        running: &mut Running,
        mut watch: impl FnMut(Usage) -> Option<Breach>,
        cannot_run: impl Fn() -> String,
    ) -> Result<Ending> {
        let mut last_look = Instant::now();
        loop {
            if let Some(ending) = running.wait(TICK).with_context(&cannot_run)? {
                return Ok(ending);
            }
            interrupt::check()?;
            // A long gap means that the grader was suspended or starved: not the child's doing.
            let elapsed = last_look.elapsed().min(2 * TICK);
            last_look = Instant::now();
            if let Some(breach) = self.look(running, elapsed).or_else(|| watch(self.usage)) {
                return Ok(Ending::Stopped(breach));
            }
        }
    }

    fn look(&mut self, running: &mut Running, elapsed: Duration) -> Option<Breach> {
        let sample = running.sample();
        self.usage.cpu = self.usage.cpu.max(sample.cpu);
        let is_a_flood = self.printed.swap(0, Ordering::Relaxed) >= BYTES_OF_A_FLOOD;
        if sample.awake {
            // The time of a program whose parent ignores its end is lost. So some of the time in
            // which anything wants to run always counts, and every job ends.
            self.awake += elapsed;
            self.usage.cpu = self.usage.cpu.max(self.awake / SLOWEST_MACHINE);
        } else {
            self.usage.asleep +=
                if is_a_flood { elapsed / PART_ASLEEP_IN_A_FLOOD } else { elapsed };
        }

        self.peak = self.peak.max(sample.held);
        let over = sample.held.breach_of(&self.caps, 1);
        self.looks_over = if over.is_some() { self.looks_over + 1 } else { 0 };
        over.filter(|_| self.looks_over > LOOKS_OF_GRACE)
            .or(sample.held.breach_of(&self.caps, TIMES_WITHOUT_GRACE))
            .or(self.usage.breach_of(&self.caps.time))
    }
}

/// Reads to the end, so that printing never blocks, but keeps only the start and the tail.
fn drain(mut pipe: PipeReader, kept: usize, printed: &AtomicUsize) -> Vec<u8> {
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
