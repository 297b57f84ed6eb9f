//! Gathers the evidence about some submissions, several at a time.

use std::borrow::Cow;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::common::sources::Sources;
use crate::common::{interrupt, parallel, progress};
use crate::evidence::Evidence;
use crate::rust::{Compiler, ExamOptions, Examiner};
use crate::set_up::SetUp;

/// Work to be run, and how.
#[derive(Serialize, Deserialize)]
pub struct Workload<'a> {
    pub secret: String,
    /// `None` is one for each core.
    pub jobs: Option<u16>,
    pub options: ExamOptions,
    /// Each has a name, for the line of progress.
    pub work: Vec<(String, Cow<'a, Sources>)>,
}

/// An index into a batch's work, and what was found. An error is never the student's.
pub type Examined = (usize, Result<Evidence, String>);

/// What runs students' code: this process, or one in a container.
pub trait Examine {
    /// Calls `keep` as each is done, so that an interrupted run loses nothing.
    fn examine(&self, batch: Workload, keep: &(dyn Fn(Examined) + Sync)) -> Result<()>;
}

impl Examine for SetUp {
    fn examine(&self, batch: Workload, keep: &(dyn Fn(Examined) + Sync)) -> Result<()> {
        let step = progress::step("Getting the tests ready");
        let compiler = Compiler::new(self.tools(), &self.assignment)?;
        let (prepared, plan) = (&self.prepared, &self.brief.plan);
        let examiner = Examiner::new(&compiler, prepared, plan, &batch.secret, batch.options)?;
        drop(step);

        let step = progress::counted("Marking", batch.work.len());
        let examine = |sources: &Sources| {
            interrupt::check()?;
            panic::catch_unwind(AssertUnwindSafe(|| examiner.examine(sources)))
                .unwrap_or_else(|_| Err(anyhow!("the grader has a bug, which this submission met")))
        };
        let work: Vec<_> = batch.work.iter().enumerate().collect();
        parallel::map_jobs(parallel::jobs(batch.jobs), &work, |&(index, (name, sources))| {
            let _step = progress::step(name);
            keep((index, examine(sources).map_err(|error| format!("{error:#}"))));
            step.advance();
        });
        interrupt::check()
    }
}
