//! Gathers the evidence that a class still lacks, and derives its marks.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::ptr;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::Result;

use super::examine::{Examine, Workload};
use crate::common::digest;
use crate::common::sources::{Sources, short_name};
use crate::course::Course;
use crate::marking::{EvidenceByFingerprint, Marker};
use crate::platforms::intake::Class;
use crate::platforms::records::ClassRecords;
use crate::reports::Results;
use crate::rust::ExamOptions;
use crate::set_up::{Brief, SetUp};
use crate::store::Store;

/// How one class is to be run.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub course: &'a Course,
    pub brief: &'a Brief,
    pub examiners: &'a dyn Examine,
    pub secret: &'a str,
    /// `None` is one for each core.
    pub jobs: Option<u16>,
    /// Where evidence is kept between runs, if it is.
    pub store: Option<&'a Store>,
    /// When the tests must be over, by the clock.
    pub deadline: Option<Instant>,
    pub runs_public_checks: bool,
}

impl<'a> Run<'a> {
    /// With the course's own secret, and nothing kept.
    pub fn new(course: &'a Course, brief: &'a Brief, examiners: &'a dyn Examine) -> Self {
        let (secret, (jobs, store, deadline)) = (&course.secret, Default::default());
        Self { course, brief, examiners, secret, jobs, store, deadline, runs_public_checks: false }
    }

    /// The same, in this process.
    pub fn of(set_up: &'a SetUp) -> Self {
        Self::new(&set_up.course, &set_up.brief, set_up)
    }

    pub fn options(&self) -> ExamOptions {
        ExamOptions {
            may_salvage: self.course.marks.salvage,
            takes_shortcuts: self.course.marks.shortcuts,
            deadline: self.deadline,
            runs_public_checks: self.runs_public_checks,
        }
    }
}

/// Returns the marks before any override, and the evidence that they were derived from.
pub fn mark(
    run: &Run,
    class: &Class,
    records: &ClassRecords,
) -> Result<(Results, EvidenceByFingerprint)> {
    let (course, Brief { model, plan, sandbox, toolchain, .. }) = (run.course, run.brief);
    let files = model.iter().map(|(path, _)| short_name(path)).collect();
    let marker = Marker { course, plan, files, class, records };
    let (mut evidence, first) = gather(run, class, marker.needed(&Default::default()))?;
    let mut rest = marker.needed(&evidence);
    rest.retain(|sources| !evidence.contains_key(&sources.fingerprint()));
    let (more, second) = gather(run, class, rest)?;
    evidence.extend(more);
    let newly_run = first + second;
    let results = Results {
        format: Results::FORMAT,
        title: course.title.clone(),
        max: course.marks.full(),
        platform: class.platform,
        toolchain: toolchain.clone(),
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
fn gather(
    run: &Run,
    class: &Class,
    needed: Vec<&Sources>,
) -> Result<(EvidenceByFingerprint, usize)> {
    let (store, options) = (run.store, serde_json::to_string(&run.options())?);
    let conditions = [&run.brief.conditions, run.secret, &options].map(str::as_bytes);
    let conditions = digest::name(&conditions);
    let key = |fingerprint: &str| digest::name(&[conditions.as_bytes(), fingerprint.as_bytes()]);
    let (mut evidence, mut pending) = (EvidenceByFingerprint::new(), Vec::new());
    let distinct: BTreeMap<String, &Sources> =
        needed.into_iter().map(|sources| (sources.fingerprint(), sources)).collect();
    for (fingerprint, sources) in distinct {
        match store.and_then(|store| store.evidence(&key(&fingerprint))) {
            Some(stored) => drop(evidence.insert(fingerprint, Ok(stored))),
            None => pending.push((fingerprint, sources)),
        }
    }
    if pending.is_empty() {
        return Ok((evidence, 0));
    }

    let mut owners = HashMap::new();
    for student in &class.students {
        let attempts = student.attempts.iter();
        owners.extend(attempts.map(|attempt| (ptr::from_ref(&attempt.sources), &student.id)));
    }
    let work = pending
        .iter()
        .map(|&(_, sources)| (owners[&ptr::from_ref(sources)].clone(), Cow::Borrowed(sources)));
    let (secret, jobs) = (run.secret.to_string(), run.jobs);
    let batch = Workload { secret, jobs, options: run.options(), work: work.collect() };
    let evidence = Mutex::new(evidence);
    run.examiners.examine(batch, &|(index, found)| {
        let Some((fingerprint, _)) = pending.get(index) else { return };
        let found = found.and_then(|found| {
            let saved = store.map(|store| store.save_evidence(&key(fingerprint), &found));
            saved.transpose().map(|_| found).map_err(|error| format!("{error:#}"))
        });
        evidence.lock().expect("inserting does not panic").insert(fingerprint.clone(), found);
    })?;
    Ok((evidence.into_inner()?, pending.len()))
}
