//! Gathers the evidence for many submissions at once, running only those that are new.

use std::collections::{BTreeMap, HashMap};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use anyhow::{Result, anyhow};

use crate::assignment::WordList;
use crate::assignment::exam::Exam;
use crate::assignment::interface::Sources;
use crate::build::{self, Compiler, Toolchain};
use crate::course::Course;
use crate::evidence::Evidence;
use crate::examine::Examiner;
use crate::sandbox::{Sandbox, Workspace};
use crate::store::Store;
use crate::{digest, interrupt, terminal};

pub struct Batch<'a> {
    pub course: &'a Course,
    pub list: &'a WordList,
    pub sandbox: Sandbox,
    pub toolchain: Toolchain,
    pub jobs: usize,
}

#[derive(Default)]
pub struct Gathered {
    /// By the fingerprint of the sources. An error is the grader's own.
    pub evidence: HashMap<String, Result<Evidence, String>>,
    pub newly_run: usize,
}

impl<'a> Batch<'a> {
    pub fn new(
        course: &'a Course,
        list: &'a WordList,
        sandbox: Sandbox,
        jobs: usize,
    ) -> Result<Self> {
        Ok(Self {
            course,
            list,
            sandbox,
            toolchain: Toolchain::find(&build::cache_folder()?)?,
            jobs,
        })
    }

    pub fn gather<'s>(
        &self,
        store: &Store,
        sources: impl Iterator<Item = &'s Sources>,
    ) -> Result<Gathered> {
        let conditions = self.conditions()?;
        let key =
            |fingerprint: &str| digest::name(&[conditions.as_bytes(), fingerprint.as_bytes()]);
        let mut gathered = Gathered::default();
        let mut pending = Vec::new();
        let distinct: BTreeMap<String, &Sources> =
            sources.map(|sources| (sources.fingerprint(), sources)).collect();
        for (fingerprint, sources) in distinct {
            match store.load(&key(&fingerprint)) {
                Some(evidence) => drop(gathered.evidence.insert(fingerprint, Ok(evidence))),
                None => pending.push((fingerprint, sources)),
            }
        }
        gathered.newly_run = pending.len();
        if pending.is_empty() {
            return Ok(gathered);
        }

        self.with_examiner(|examiner, workspace| {
            let progress = terminal::progress(pending.len());
            let (queue, found) = (Mutex::new(pending.iter()), Mutex::new(&mut gathered.evidence));
            let next = || queue.lock().unwrap().next().filter(|_| !interrupt::happened());
            let work = || {
                while let Some((fingerprint, sources)) = next() {
                    let gather = || {
                        Evidence::gather(&examiner, workspace, sources, self.course.marks.salvage)
                    };
                    let evidence = panic::catch_unwind(AssertUnwindSafe(gather))
                        .unwrap_or_else(|_| {
                            Err(anyhow!("the grader has a bug, which this submission met"))
                        })
                        .and_then(|evidence| {
                            store.save(&key(fingerprint), &evidence).map(|()| evidence)
                        });
                    found.lock().unwrap().insert(
                        fingerprint.clone(),
                        evidence.map_err(|error| format!("{error:#}")),
                    );
                    progress.inc(1);
                }
            };
            std::thread::scope(|scope| {
                for _ in 0..self.jobs.min(pending.len()) {
                    scope.spawn(work);
                }
            });
            progress.finish_and_clear();
            interrupt::check()
        })?;
        Ok(gathered)
    }

    /// Sets up all that running a submission takes, and clears it away afterwards.
    pub fn with_examiner<T>(
        &self,
        work: impl FnOnce(Examiner, &Workspace) -> Result<T>,
    ) -> Result<T> {
        let workspace = Workspace::new(&self.sandbox)?;
        let list_file = workspace.share(&self.list.name, self.list.text.as_bytes())?;
        let (exam, compiler) = std::thread::scope(|scope| {
            let exam = scope.spawn(|| Exam::new(&self.course.secret, self.list));
            let compiler = Compiler::new(
                self.sandbox,
                self.toolchain.clone(),
                &self.course.limits,
                &workspace,
                &list_file,
            );
            (exam.join().expect("drawing the exam cannot fail"), compiler)
        });
        let seed = digest::name(&[b"seed", self.course.secret.as_bytes()]);
        let examiner = Examiner {
            exam: &exam,
            list: self.list,
            list_file: &list_file,
            compiler: &compiler?,
            deadline: None,
            runs_public_checks: false,
            seed: &seed,
        };
        work(examiner, &workspace)
    }

    /// Everything but the sources that evidence depends on.
    fn conditions(&self) -> Result<String> {
        let course = self.course;
        let settings =
            serde_json::to_string(&(&course.limits, course.marks.salvage, self.sandbox))?;
        let parts = [
            env!("GRADER_FINGERPRINT"),
            &course.secret,
            &self.list.name,
            self.list.text,
            &self.toolchain.version,
            &settings,
        ];
        Ok(digest::name(&parts.map(str::as_bytes)))
    }
}
