//! The marks of a whole class: for each student, the attempt that counts, before any override.

use std::collections::HashMap;

use jiff::Timestamp;

use super::marked::Marked;
use super::review::Concern;
use super::submission::{Work, mark};
use super::{attempts, members};
use crate::assignment::Plan;
use crate::common::moment::Stamp;
use crate::common::sources::Sources;
use crate::common::text;
use crate::course::Course;
use crate::evidence::Evidence;
use crate::platforms::intake::{Class, Student};
use crate::platforms::records::{ClassRecords, Doubt};

/// An error is the grader's own.
pub type EvidenceByFingerprint = HashMap<String, Result<Evidence, String>>;

/// All that marks depend on, besides the evidence.
pub struct Marker<'a> {
    pub course: &'a Course,
    pub plan: &'a Plan,
    /// The names of the files that students are to hand in.
    pub files: Vec<&'a str>,
    pub class: &'a Class,
    pub records: &'a ClassRecords,
}

impl<'a> Marker<'a> {
    /// The work that evidence is needed for, given the `known`. With that, more may be needed.
    pub fn needed(&self, known: &EvidenceByFingerprint) -> Vec<&'a Sources> {
        let of_student = |student: &'a Student| {
            self.candidates(student, known)
                .into_iter()
                .map(|index| &student.attempts[index].sources)
        };
        let all = self.class.students.iter().flat_map(of_student);
        all.filter(|sources| !sources.is_empty()).collect()
    }

    pub fn marks(&self, evidence: &EvidenceByFingerprint) -> Vec<Marked> {
        let students = &self.class.students;
        let mark_student = |student: &Student| {
            let mark_attempt = |index| (index, self.mark(student, index, evidence));
            let mut marked = attempts::counting(
                self.course,
                student,
                self.due(student),
                self.candidates(student, evidence).into_iter().map(mark_attempt).collect(),
            );
            for (doubt, text) in self.records.doubts.get(&student.id).into_iter().flatten() {
                let concern = match doubt {
                    Doubt::Whose => Concern::Identity,
                    Doubt::When => Concern::Lateness,
                    Doubt::Which => Concern::Files,
                };
                marked.hold(concern, text);
            }
            marked.notes.extend(self.records.notes.get(&student.id).into_iter().flatten().cloned());
            marked
        };
        let mut submissions: Vec<Marked> = students.iter().map(mark_student).collect();
        members::hold_shared_people(&mut submissions);
        if students.len() > 1 && self.is_all_empty() {
            let doubt = "Nobody in the class has the files, so this may be the wrong assignment.";
            submissions.iter_mut().for_each(|marked| marked.hold(Concern::Files, doubt));
        }
        submissions
    }

    /// What the instructor should know about the class as a whole.
    pub fn notices(&self) -> Vec<String> {
        let unclaimed = self
            .class
            .unclaimed
            .iter()
            .map(|name| format!("{name} is in no submission, and was not marked."));
        let missing = self
            .class
            .missing
            .iter()
            .map(|name| format!("{name} is listed in the download, but has no files there."));
        let is_all_empty = !self.class.students.is_empty() && self.is_all_empty();
        let found_nothing = is_all_empty.then(|| {
            format!("Nobody handed in {}. Is \"{}\" the right assignment? Name another with --assignment.", self.files.join(" or "), self.course.title)
        });
        let notices = lateness_notice(self.course, self.class)
            .into_iter()
            .chain(commits_notice(self.course, self.class))
            .chain(unclaimed)
            .chain(missing)
            .chain(found_nothing);
        notices.chain(self.records.notices.clone()).map(|notice| text::printable(&notice)).collect()
    }

    fn due(&self, student: &Student) -> Option<Timestamp> {
        self.records.due(self.course, student)
    }

    fn is_all_empty(&self) -> bool {
        self.needed(&EvidenceByFingerprint::new()).is_empty()
    }

    fn mark(&self, student: &Student, index: usize, evidence: &EvidenceByFingerprint) -> Marked {
        let submission = &student.attempts[index];
        let evidence = evidence.get(&submission.sources.fingerprint());
        let work =
            Work { student, submission, evidence, due: self.due(student), files: &self.files };
        mark(self.course, self.plan, &work)
    }

    fn candidates(&self, student: &Student, known: &EvidenceByFingerprint) -> Vec<usize> {
        let may_be_enough = |&index: &usize| {
            let sources = &student.attempts[index].sources;
            let is_untried = !sources.is_empty() && !known.contains_key(&sources.fingerprint());
            let marked = self.mark(student, index, known);
            is_untried || (attempts::has_full_marks(&marked) && !marked.is_held())
        };
        match attempts::likeliest(self.course, student, self.due(student)).filter(may_be_enough) {
            Some(index) => vec![index],
            None => attempts::candidates(self.course, student, self.due(student)),
        }
    }
}

fn commits_notice(course: &Course, class: &Class) -> Option<String> {
    let attempts = class.students.iter().flat_map(|student| &student.attempts);
    let is_needed = attempts.flat_map(|attempt| &attempt.commit).any(|commit| commit.has_its_date);
    let notice = "A commit's date is the student's own word: git lets anyone set it. To go by \
                  times that you trust, give --times.";
    course.late.due.filter(|_| is_needed).map(|_| notice.to_string())
}

fn lateness_notice(course: &Course, class: &Class) -> Option<String> {
    let late = &course.late;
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
