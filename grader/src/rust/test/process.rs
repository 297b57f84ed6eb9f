//! One run of a test program: requests go in, and replies come back on the private channel.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::blame::Scene;
use super::listener::Listener;
use super::protocol::{OVERTIME, Reply, Requests, Stop, Transcript};
use super::room;
use crate::common::digest;
use crate::course::{self, Limits};
use crate::rust::build::{Build, Compiler, Site, Step, Use};
use crate::sandbox::{Cell, Job, Role, Usage};

/// A program in a cell, ready to be run.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub compiler: &'a Compiler<'a>,
    pub cell: &'a Cell<'a>,
    pub path: &'a Path,
    pub limits: &'a Limits,
    /// Whether it runs `#[test]`s, and not comparisons.
    pub is_of_tests: bool,
    /// What it was built from in this cell. The model's programs that were built earlier have none.
    pub build: Option<&'a Build<'a>>,
}

impl Program<'_> {
    /// An ending that may be the machine's doing counts only if the machine is well, and it comes again.
    pub fn run(&self, requests: &Requests) -> Result<Transcript> {
        let transcript = self.run_once(requests)?;
        let is_odd = matches!(
            transcript.replies.last(),
            Some(Reply::Stopped(Stop::Exit | Stop::CutShort | Stop::Crash | Stop::Disk))
        );
        if transcript.started && !is_odd {
            return Ok(transcript);
        }
        let workspace = &self.compiler.workspace;
        workspace.check_room()?;
        if !transcript.started {
            let cell = workspace.cell()?;
            let path = self.compiler.check_set_up(&cell)?;
            let empty = Program { cell: &cell, path: &path, build: None, ..*self };
            let control = Requests {
                lines: &[String::new()],
                allowance: &|_| Usage::seconds(60.0, 60.0),
                until: None,
                ..*requests
            };
            ensure!(
                empty.run_once(&control)?.started,
                "even an empty program cannot run in the sandbox here"
            );
        }
        let again = self.run_once(requests)?;
        workspace.check_room()?;
        Ok(again)
    }

    fn run_once(&self, requests: &Requests) -> Result<Transcript> {
        let (compiler, cell) = (self.compiler, self.cell);
        // A program has the path of the folder that it was built in compiled into it.
        let folder = if self.build.is_some() { cell.fixed_scratch()? } else { cell.scratch()? };
        let caps = room::caps(self.limits, requests.budget + self.overtime(requests));
        let mut job = Job::new(Role::Student, cell, self.path, folder.path(), caps);
        job.start_in = folder.path().join(&compiler.assignment.tree.place);
        job.readable.extend(compiler.needed_to_run().into_iter().chain([self.path.to_path_buf()]));
        self.furnish(&mut job, requests)?;
        self.set_variables(&mut job, requests);

        let password = course::new_secret()?[..32].to_string();
        let input = format!("{password}\n{}\n", requests.lines.join("\n"));
        let replies =
            tempfile::NamedTempFile::new_in(cell.path()).context("cannot create a file")?;
        job.stdin = Some(cell.nameless_file(input.as_bytes())?);
        job.stdout = Some(replies.reopen()?);
        let mut listener =
            Listener::new(requests, self.overtime(requests), password, replies.reopen()?);
        let finished = compiler.tools.sandbox.run(job, |usage| listener.look(usage))?;
        let mut transcript = listener.finish(&finished);
        let scene = Scene {
            sandbox: compiler.tools.sandbox,
            assignment: compiler.assignment,
            solution: self
                .build
                .map_or(&compiler.assignment.model, |build| &build.salvage.original),
            finished: &finished,
            is_of_tests: self.is_of_tests,
            started: transcript.started,
        };
        for (place, reply) in transcript.replies.iter_mut().enumerate() {
            if !matches!(reply, Reply::Passed | Reply::Value(_))
                || !(requests.goes_on)(place, reply)
            {
                *reply = scene.verdict(reply.clone());
            }
        }
        // The same work must give the same words in every run.
        let prefix = self.site().prefix(self.step());
        for reply in &mut transcript.replies {
            if let Reply::Panic { message, place } = reply {
                let plain = place.replace('\\', "/");
                *place = plain.strip_prefix(&prefix).unwrap_or(&plain).to_string();
                for folder in [folder.path(), cell.path()] {
                    *message = message.replace(&*folder.to_string_lossy(), ".");
                }
            }
        }
        Ok(transcript)
    }

    fn site(&self) -> Site<'_> {
        let recipe = self.build.map_or(&*self.compiler.recipe, |build| build.site().recipe);
        self.compiler.site(self.cell, recipe)
    }

    /// How it was compiled, or else how the library was.
    fn step(&self) -> &Step {
        let mut programs = self.build.into_iter().flat_map(Build::programs);
        let own = programs.find(|program| program.path.as_deref() == Some(self.path));
        let (recipe, first) = (self.site().recipe, &self.compiler.assignment.package.targets[0]);
        own.and_then(|program| program.step.as_ref())
            .or(recipe.itself(first))
            .unwrap_or(&recipe.steps[0])
    }

    /// A test finds what it would under cargo, and can run cargo. A comparison finds the data.
    fn furnish(&self, job: &mut Job, requests: &Requests) -> Result<()> {
        let (site, compiler) = (self.site(), self.compiler);
        let code = self.build.map_or(&compiler.assignment.model, Build::readable);
        site.set_variables(job, self.step());
        if self.is_of_tests {
            // The course's other modules may be another week's answer.
            let assignment = compiler.assignment;
            let is_there = |path: &str| assignment.given_code.get(path).is_none();
            let has_all = assignment.given_code.is_empty() || assignment.tests_need_the_sources();
            let code = code.iter().filter(|(path, _)| has_all || is_there(path)).collect();
            site.lay_out(job.folder, &code, requests.reach, Use::Testing)?;
            compiler.tools.toolchain.equip(job);
            return site.equip_tests(job, self.step());
        }
        let data = code.iter().filter(|(path, _)| !path.ends_with(".rs")).collect();
        job.readable.push(site.lay_out(job.folder, &data, requests.reach, Use::Comparing)?);
        Ok(())
    }

    fn set_variables(&self, job: &mut Job, requests: &Requests) {
        // Each `#[test]` brings a seed of its own, which takes the place of this one.
        let asked = if self.is_of_tests { String::new() } else { requests.lines.concat() };
        let seed = digest::of(&[requests.seed.as_bytes(), asked.as_bytes()]);
        job.set("GRADER_SEED", u64::from_le_bytes(seed.as_chunks().0[0]).to_string());
        // Otherwise each thread reserves 64 MB of addresses for a heap of its own.
        job.set("MALLOC_ARENA_MAX", "1");
        if !self.is_of_tests {
            return;
        }
        // From the sandbox's own temporary folder, a file could not be renamed or linked into the crate.
        job.set("TMPDIR", job.folder.join(&self.compiler.assignment.tree.root).join("target/tmp"));
        // proptest must ask every submission the same, and insta must neither run cargo nor write.
        let seed = digest::of(&[requests.seed.as_bytes()]);
        job.set("PROPTEST_RNG_SEED", u64::from_le_bytes(seed.as_chunks().0[0]).to_string());
        job.set("INSTA_WORKSPACE_ROOT", job.folder.join(&self.compiler.assignment.tree.root));
        job.set("INSTA_UPDATE", "no");
        if self.compiler.assignment.starts_unimplemented() {
            job.set("GRADER_UNIMPLEMENTED", "yes");
        }
    }

    fn overtime(&self, requests: &Requests) -> Duration {
        self.limits.cpu_seconds.duration() * OVERTIME * requests.has_overtime.into()
    }
}
