//! Marks whose work the folder does not have. They take decisions like any others, but cannot be
//! worked out again, so one is held when the course would now give another.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::common::text;
use crate::course::{Course, Penalty};
use crate::evidence::Pair;
use crate::marking::{self, Concern, Marked, Status};
use crate::platforms::intake::Student;
use crate::platforms::records::{ClassRecords, Doubt};
use crate::reports::Results;

const OUT_OF_DATE: &str = "The course's weights, penalties or dates have changed since this was \
                           marked, and there is no copy of the work. Mark its files again.";

#[derive(Default, Serialize, Deserialize)]
pub struct MarksWithoutWork {
    /// As they were before any override, by id.
    pub(super) marks: BTreeMap<String, Marked>,
    pub(super) pairs: Vec<ComparedPair>,
}

/// A pair of similar submissions, which cannot be compared again.
#[derive(Serialize, Deserialize)]
pub(super) struct ComparedPair {
    #[serde(flatten)]
    pub pair: Pair,
    /// Those of the work that was compared. An earlier term's has none.
    #[serde(default)]
    pub fingerprints: [Option<String>; 2],
}

/// Whether there were files, of which there is no copy.
pub fn lacks_its_work(marked: &Marked) -> bool {
    marked.sources.is_empty() && ![Status::NoFiles, Status::GraderError].contains(&marked.status)
}

impl MarksWithoutWork {
    /// Drops the marks of all but those who are still `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(&str) -> bool) {
        self.marks.retain(|id, _| wanted(id));
        let marks = &self.marks;
        self.pairs.retain(|ComparedPair { pair, .. }| {
            marks.contains_key(&pair.a) || marks.contains_key(&pair.b)
        });
    }

    pub fn has(&self, id: &str) -> bool {
        self.marks.contains_key(id)
    }

    /// Adds the marks of `students`, and the pairs that they are in, to those of this run.
    pub fn add_to(
        &self,
        results: &mut Results,
        students: &[Student],
        course: &Course,
        records: &ClassRecords,
    ) {
        if students.is_empty() {
            return;
        }
        for student in students {
            let Some(mut marked) = self.marks.get(&student.id).cloned() else { continue };
            marked.people.clone_from(&student.people);
            if is_out_of_date(&marked, student, course, records) {
                marked.flag(Concern::Held, OUT_OF_DATE);
            }
            let doubts = records.doubts.get(&student.id).into_iter().flatten();
            for (_, doubt) in doubts.filter(|(kind, _)| *kind == Doubt::Whose) {
                if marked.review.iter().all(|item| item.message != *doubt) {
                    marked.flag(Concern::Identity, doubt);
                }
            }
            // Criteria are marked by a person, and so need no copy.
            marked.max = marked.tests.iter().map(|test| test.max).sum();
            marked.max = (marked.max + marked.style.max + course.marks.for_criteria()).normalize();
            results.submissions.push(marked);
        }
        results.submissions.sort_by(|one, other| one.id.cmp(&other.id));

        let all = results.submissions.iter();
        let now: HashMap<&String, &String> = all.map(|one| (&one.id, &one.fingerprint)).collect();
        let unchanged = self.pairs.iter().filter(|ComparedPair { pair, fingerprints }| {
            [&pair.a, &pair.b].map(|id| now.get(id).copied())
                == fingerprints.each_ref().map(Option::as_ref)
        });
        results.similar.extend(unchanged.map(|compared| compared.pair.clone()));
        results.similar.sort_by(|one, other| other.score.total_cmp(&one.score));
        results.notices.push(format!(
            "There is no copy of the work of {}, so it is not run again or compared with new work. \
             To change that, mark the whole class once.",
            text::count(students.len(), "submission")
        ));
    }
}

fn is_out_of_date(
    marked: &Marked,
    student: &Student,
    course: &Course,
    records: &ClassRecords,
) -> bool {
    let scheme = &course.marks;
    let has_the_weights = marked.tests.iter().map(|test| &test.max).eq(&scheme.tests)
        && marked.style.areas.iter().all(|area| area.max == scheme.for_area(area.area))
        && (marked.penalties.is_empty() || marked.max == scheme.full());
    let (late, others): (Vec<_>, Vec<_>) =
        marked.penalties.iter().partition(|penalty| penalty.rule == Penalty::Late);
    let stamp = student.attempts.last().map(|last| last.stamp).unwrap_or_default();
    let late_now = marking::late_percent(&course.late, records.due(course, student), stamp);
    !has_the_weights
        || others.iter().any(|penalty| penalty.percent != course.penalties.percent(penalty.rule))
        || (marked.status != Status::NoFiles
            && late_now != late.iter().map(|penalty| penalty.percent).sum())
}
