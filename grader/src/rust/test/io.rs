//! One run of a solution's program on a case's input. The expected output stays outside the sandbox.

use std::io::Read;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::blame::Scene;
use super::protocol::{OVERTIME, Reply, Stop};
use super::results::CaseResults;
use super::{listener, room};
use crate::assignment::io::output;
use crate::assignment::{IoCase, TestCase};
use crate::common::sources::join;
use crate::course::Limits;
use crate::rust::build::{Build, Reach, Use};
use crate::sandbox::{Breach, Ending, Finished, Job, Role, Usage};
use crate::source::stub;

/// The status of a Rust program that panics.
const PANICKED: i32 = 101;

pub struct IoRun<'a> {
    pub build: &'a Build<'a>,
    pub case: &'a TestCase,
    pub limits: &'a Limits,
    pub reach: Reach<'a>,
    pub allowance: Usage,
    pub has_overtime: bool,
    pub until: Option<Instant>,
    pub seed: u32,
}

/// What the program did.
pub struct Ran {
    pub finished: Finished,
    pub printed: Vec<u8>,
    /// The place and the message of each panic, on a line of their own.
    panics: String,
}

impl IoRun<'_> {
    /// Runs it, and records its verdict as that of the case at `place`.
    pub fn take(&self, place: usize, results: &mut CaseResults) -> Result<()> {
        let expected = self.build.assignment().io_file(self.case, "out");
        let Some(ran) = self.start(output::most_bytes(&expected))? else {
            results.replies.insert(place, Reply::Stub(String::new()));
            return Ok(());
        };
        let (finished, mut reply) = (&ran.finished, self.judge(&ran, &expected));
        if reply != Reply::Passed {
            // A full disk is no fault of the student's.
            self.build.cell.workspace().check_room()?;
            let (assignment, solution) = (self.build.assignment(), &self.build.salvage.original);
            let sandbox = self.build.tools().sandbox;
            let started = finished.ending != Ending::Exited(127);
            let scene =
                Scene { sandbox, assignment, solution, finished, is_of_tests: false, started };
            reply = scene.verdict(reply);
        }
        results.was_strained |=
            reply == Reply::Passed && finished.usage.cpu > self.allowance.cpu / 2;
        results.peak = results.peak.max(finished.peak);
        results.used_network |= finished.used_network;
        results.cpu += finished.usage.cpu;
        results.times.insert(place, finished.usage);
        results.replies.insert(place, reply);
        Ok(())
    }

    fn io(&self) -> &IoCase {
        self.case.io().expect("it is a case of input and output")
    }

    /// It is stopped once it has printed `most` bytes. `None` if the program was not built.
    pub fn start(&self, most: u64) -> Result<Option<Ran>> {
        let (build, assignment) = (self.build, self.build.assignment());
        let (site, cell, tree) = (build.site(), &build.cell, &assignment.tree);
        let step = site.recipe.itself(&assignment.package.targets[self.case.target]);
        let Some(step) = step.filter(|step| site.product(step).exists()) else { return Ok(None) };
        let (folder, path) = (cell.fixed_scratch()?, site.product(step));
        let mut caps = room::caps(self.limits, self.most_cpu() + self.allowance.asleep);
        caps.disk_bytes = caps.disk_bytes.max(most.min(1 << 30));
        let mut job = Job::new(Role::Student, cell, &path, folder.path(), caps);
        job.start_in = folder.path().join(&tree.place);
        job.arguments.extend(self.io().arguments.iter().map(Into::into));
        job.readable.extend(build.needed_to_run().into_iter().chain([path.clone()]));
        site.set_variables(&mut job, step);
        let notes = folder.path().join(".grader-notes");
        job.set("GRADER_NOTES", &notes);
        job.set("GRADER_SEED", self.seed.to_string());
        job.set("MALLOC_ARENA_MAX", "1");

        let data = build.readable().iter().filter(|(path, _)| !path.ends_with(".rs")).collect();
        site.lay_out(folder.path(), &data, self.reach, Use::Running)?;
        let input = assignment.io_file(self.case, "in");
        // The program may be told to read its input as a file.
        if self.io().arguments.iter().any(|own| join("", own).ends_with(&self.case.file)) {
            cell.write(&folder.path().join(tree.path(&self.case.file)), &input)?;
        }
        let file = tempfile::NamedTempFile::new_in(cell.path()).context("cannot create a file")?;
        (job.stdin, job.stdout) = (Some(cell.nameless_file(&input)?), Some(file.reopen()?));
        let finished = build.tools().sandbox.run(job, |usage| {
            let is_too_long = file.as_file().metadata().is_ok_and(|found| found.len() >= most);
            let is_too_late = self.until.is_some_and(|until| Instant::now() > until);
            let breach = usage.breach_of(&Usage { cpu: self.most_cpu(), ..self.allowance });
            breach.or((is_too_long || is_too_late).then_some(Breach::NoLongerNeeded))
        })?;
        let mut printed = Vec::new();
        file.as_file()
            .take(most)
            .read_to_end(&mut printed)
            .context("cannot read a program's output")?;
        let panics = String::from_utf8_lossy(&cell.read(&notes).unwrap_or_default()).into_owned();
        Ok(Some(Ran { finished, printed, panics }))
    }

    fn most_cpu(&self) -> Duration {
        self.allowance.cpu
            + self.limits.cpu_seconds.duration() * OVERTIME * self.has_overtime.into()
    }

    fn judge(&self, ran: &Ran, expected: &[u8]) -> Reply {
        let assignment = self.build.assignment();
        let panics = || ran.panics.lines().filter_map(|line| line.split_once('\t'));
        let panic = |(place, message): (&str, &str)| {
            let place = place.strip_prefix(&format!("{}/", assignment.tree.place)).unwrap_or(place);
            Reply::Panic { message: message.to_string(), place: place.to_string() }
        };
        let is_unwritten = |(_, message): &(&str, &str)| {
            message.starts_with("not yet implemented")
                || (message.starts_with("not implemented") && assignment.starts_unimplemented())
        };
        if let Some(name) = panics().find_map(|(_, message)| stub::name_of(message)) {
            return Reply::Stub(name.to_string());
        } else if let Some(unwritten) = panics().find(is_unwritten) {
            return panic(unwritten);
        }
        let difference = output::difference(expected, &ran.printed, assignment.settings.exact_io);
        let wrong = |reason: &str, detail| Reply::Wrong { reason: reason.to_string(), detail };
        if ran.printed.len() as u64 >= output::most_bytes(expected) {
            let reason = "Your program printed far too much, and was stopped: look for a loop that \
                          goes on after the input has ended.";
            return wrong(reason, difference.unwrap_or_default());
        }
        let status = match ran.finished.ending {
            Ending::Exited(status) => status,
            Ending::Stopped(Breach::NoLongerNeeded) => return Reply::Stopped(Stop::Budget),
            Ending::Stopped(Breach::Cpu) if self.has_overtime => {
                return Reply::Stopped(Stop::Endless);
            }
            _ => return Reply::Stopped(listener::cause(&ran.finished)),
        };
        let due = self.io().status.filter(|due| *due != status);
        match (difference, due, panics().next().filter(|_| status == PANICKED)) {
            (None, None, _) if ran.finished.usage.cpu > self.allowance.cpu => {
                Reply::Stopped(if self.has_overtime { Stop::Slow } else { Stop::Cpu })
            }
            (None, None, _) => Reply::Passed,
            (.., Some(first)) => panic(first),
            (Some(difference), ..) => wrong("Your program's output is wrong.", difference),
            (None, Some(due), _) => wrong(
                "Your program's output is right, but its exit status is not.",
                format!("expected: {due}\nyours:    {status}"),
            ),
        }
    }
}
