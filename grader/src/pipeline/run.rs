//! Gathers the evidence that a class still lacks, and derives its marks.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::common::sources::{Sources, short_name};
use crate::common::{digest, interrupt, parallel, terminal};
use crate::marking::{EvidenceByFingerprint, Marker};
use crate::platforms::intake::Class;
use crate::platforms::records::ClassRecords;
use crate::reports::Results;
use crate::rust::{Compiler, Examiner, Options};
use crate::set_up::SetUp;
use crate::store::Store;

/// How one class is to be run.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub set_up: &'a SetUp,
    pub secret: &'a str,
    pub jobs: usize,
    /// Where evidence is kept between runs, if it is.
    pub store: Option<&'a Store>,
    /// When the tests must be over, by the clock.
    pub deadline: Option<Instant>,
    pub runs_public_checks: bool,
}

impl<'a> Run<'a> {
    /// With the course's own secret, one submission at a time, and nothing kept.
    pub fn of(set_up: &'a SetUp) -> Self {
        Self {
            set_up,
            secret: &set_up.course.secret,
            jobs: 1,
            store: None,
            deadline: None,
            runs_public_checks: false,
        }
    }

    pub fn options(&self) -> Options {
        Options {
            may_salvage: self.set_up.course.marks.salvage,
            takes_shortcuts: self.set_up.course.marks.shortcuts,
            deadline: self.deadline,
            runs_public_checks: self.runs_public_checks,
        }
    }

    /// Everything but a submission's own text that its evidence depends on.
    fn conditions(&self) -> Result<String> {
        let SetUp { course, assignment, plan, sandbox, toolchain, .. } = self.set_up;
        let readings = (
            &assignment.interface,
            assignment.judges_style(),
            assignment.settings.penalties.package_line.is_some(),
        );
        let settings = serde_json::to_string(&(
            &course.limits,
            course.marks.salvage,
            course.marks.shortcuts,
            sandbox,
            plan,
            readings,
        ))?;
        let parts = [
            env!("ENGINE_FINGERPRINT"),
            self.secret,
            &assignment.fingerprint()?,
            &toolchain.version,
            &settings,
        ];
        Ok(digest::name(&parts.map(str::as_bytes)))
    }
}

/// Returns the marks before any override, and the evidence that they were derived from.
pub fn mark(
    run: &Run,
    class: &Class,
    records: &ClassRecords,
) -> Result<(Results, EvidenceByFingerprint)> {
    let SetUp { course, plan, sandbox, toolchain, .. } = run.set_up;
    let files = run.set_up.assignment.model.iter().map(|(path, _)| short_name(path)).collect();
    let marker = Marker { course, plan, files, class, records };
    let (mut evidence, first) = gather(run, marker.needed(&Default::default()).into_iter())?;
    let mut rest = marker.needed(&evidence);
    rest.retain(|sources| !evidence.contains_key(&sources.fingerprint()));
    let (more, second) = gather(run, rest.into_iter())?;
    evidence.extend(more);
    let newly_run = first + second;
    let results = Results {
        format: Results::FORMAT,
        title: course.title.clone(),
        max: course.marks.full(),
        platform: class.platform,
        toolchain: toolchain.name().to_string(),
        sandbox: *sandbox,
        notices: sandbox
            .shortfall()
            .map(String::from)
            .into_iter()
            .chain(marker.notices())
            .collect(),
        absent: records.absent.clone(),
        submissions: marker.marks(&evidence),
        similar: Vec::new(),
        tests: plan.tests.iter().map(|test| test.title.clone()).collect(),
        newly_run,
    };
    Ok((results, evidence))
}

/// Runs only the submissions that the store does not know, and says how many those were.
fn gather<'s>(
    run: &Run,
    sources: impl Iterator<Item = &'s Sources>,
) -> Result<(EvidenceByFingerprint, usize)> {
    let mut sources = sources.peekable();
    if sources.peek().is_none() {
        return Ok(Default::default());
    }
    let conditions = run.conditions()?;
    let key = |fingerprint: &str| digest::name(&[conditions.as_bytes(), fingerprint.as_bytes()]);
    let (mut evidence, mut pending) = (EvidenceByFingerprint::new(), Vec::new());
    let distinct: BTreeMap<String, &Sources> =
        sources.map(|sources| (sources.fingerprint(), sources)).collect();
    for (fingerprint, sources) in distinct {
        match run.store.and_then(|store| store.evidence(&key(&fingerprint))) {
            Some(stored) => drop(evidence.insert(fingerprint, Ok(stored))),
            None => pending.push((fingerprint, sources)),
        }
    }
    if pending.is_empty() {
        return Ok((evidence, 0));
    }

    let SetUp { assignment, prepared, plan, .. } = run.set_up;
    let compiler = Compiler::new(run.set_up.tools(), assignment)?;
    let examiner = Examiner::new(&compiler, prepared, plan, run.secret, run.options())?;
    let progress = terminal::progress("Marking", pending.len());
    let examine = |(fingerprint, sources): &(String, &Sources)| {
        interrupt::check()?;
        let examined = panic::catch_unwind(AssertUnwindSafe(|| examiner.examine(sources)));
        let found = examined
            .unwrap_or_else(|_| Err(anyhow!("the grader has a bug, which this submission met")))?;
        run.store.map(|store| store.save_evidence(&key(fingerprint), &found)).transpose()?;
        Ok(found)
    };
    evidence.extend(parallel::map_jobs(run.jobs, &pending, |submission| {
        let found = examine(submission).map_err(|error: anyhow::Error| format!("{error:#}"));
        progress.inc(1);
        (submission.0.clone(), found)
    }));
    progress.finish_and_clear();
    interrupt::check()?;
    Ok((evidence, pending.len()))
}
