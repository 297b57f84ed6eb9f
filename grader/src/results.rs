//! A whole class's marks: the one value that every output file is made from.

use anyhow::Result;
use rust_decimal::Decimal;
use serde::Serialize;

use crate::batch::Batch;
use crate::intake::{Class, Person, Platform, Student};
use crate::mark::{self, Concern, Marked, Work};
use crate::moment::Stamp;
use crate::records::{History, Standing};
use crate::sandbox::Sandbox;
use crate::store::Store;
use crate::text;

const FORMAT: u32 = 1;

/// It holds no time of day, so the same input gives the same bytes.
#[derive(Serialize)]
pub struct Results {
    pub format: u32,
    pub title: String,
    pub max: Decimal,
    pub platform: Platform,
    pub toolchain: String,
    pub sandbox: Sandbox,
    /// What the instructor should know about the class as a whole.
    pub notices: Vec<String>,
    /// On the roster, with nothing handed in.
    pub absent: Vec<Person>,
    pub submissions: Vec<Marked>,
    pub similar: Vec<crate::similarity::Pair>,
    #[serde(skip)]
    pub newly_run: usize,
}

impl Results {
    pub fn mean(&self) -> Decimal {
        let totals: Vec<Decimal> =
            self.submissions.iter().filter_map(|marked| marked.total).collect();
        mark::rounded(totals.iter().sum::<Decimal>() / Decimal::from(totals.len().max(1)), 2)
    }

    pub fn of(batch: &Batch, store: &Store, class: &Class, standing: Standing) -> Result<Self> {
        let course = batch.course;
        let due =
            |student: &Student| standing.extensions.get(&student.id).copied().or(course.late.due);
        let candidates = |student| mark::candidates(course, student, due(student));
        let attempts = class.students.iter().flat_map(|student| {
            candidates(student).into_iter().map(|index| &student.attempts[index])
        });
        let gathered = batch.gather(
            store,
            attempts
                .map(|attempt| &attempt.sources)
                .filter(|sources| sources.present().count() > 0),
        )?;

        let mut history = History::load(store.folder())?;
        let mut submissions = Vec::new();
        for student in &class.students {
            let mark_attempt = |index: usize| {
                let submission = &student.attempts[index];
                let evidence = gathered.evidence.get(&submission.sources.fingerprint());
                (
                    index,
                    mark::mark(course, &Work { student, submission, evidence, due: due(student) }),
                )
            };
            let mut marked = mark::counting(
                student,
                candidates(student).into_iter().map(mark_attempt).collect(),
            );
            let overrides = standing.overrides.get(&student.id).map_or(&[][..], Vec::as_slice);
            let fingerprint = marked.fingerprint.clone();
            mark::apply_overrides(course, &mut marked, overrides, |entry| {
                history.is_stale(entry, &student.id, &fingerprint)
            });
            for (_, doubt) in standing.doubts.iter().filter(|(id, _)| *id == student.id) {
                marked.flag(Concern::Identity, doubt);
            }
            submissions.push(marked);
        }
        history.save(
            store.folder(),
            submissions.iter().map(|marked| (&marked.id, &marked.fingerprint)),
        )?;

        let mut notices: Vec<String> =
            batch.sandbox.shortfall().map(String::from).into_iter().collect();
        notices.extend(lateness_notice(batch, class));
        notices.extend(
            class
                .unclaimed
                .iter()
                .map(|name| format!("{name} is in no submission, and was not marked.")),
        );
        let is_missing =
            |name| format!("{name} is listed in the download, but has no files there.");
        notices.extend(class.missing.iter().map(is_missing));
        notices.extend(standing.unused);
        Ok(Self {
            format: FORMAT,
            title: course.title.clone(),
            max: course.marks.full(),
            platform: class.platform,
            toolchain: batch.toolchain.name().to_string(),
            sandbox: batch.sandbox,
            notices: notices.iter().map(|notice| text::printable(notice)).collect(),
            absent: standing.absent,
            submissions,
            similar: Vec::new(),
            newly_run: gathered.newly_run,
        })
    }
}

fn lateness_notice(batch: &Batch, class: &Class) -> Option<String> {
    let late = &batch.course.late;
    let stamps = class
        .students
        .iter()
        .filter_map(|student| Some((&student.id, student.attempts.last()?.stamp)));
    if late.due.is_none() {
        let is_timed = stamps.into_iter().any(|(_, stamp)| stamp != Stamp::Unknown);
        return is_timed
            .then(|| "Lateness was not applied: the course file has no due date.".to_string());
    }
    let untimed: Vec<&str> = stamps
        .filter(|(_, stamp)| stamp.resolve(late.zone.as_ref()).is_none())
        .map(|(id, _)| id.as_str())
        .collect();
    let whom = match untimed.len() {
        0 => return None,
        count if count == class.students.len() => "anyone".to_string(),
        _ => text::shorten(&untimed.join(", "), 300),
    };
    Some(format!(
        "Lateness was not applied to {whom}: there is no record of when the work came. List the times in a CSV, for --times."
    ))
}
