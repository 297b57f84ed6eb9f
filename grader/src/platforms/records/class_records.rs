//! What the instructor's files say about one class.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;

use crate::course::Course;
use crate::platforms::intake::{Person, Student};

/// What the records say about one class.
#[derive(Default)]
pub struct ClassRecords {
    /// Those who are listed, and handed in nothing.
    pub absent: Vec<Person>,
    /// What holds the mark, by the id of a submission.
    pub doubts: HashMap<String, Vec<(Doubt, String)>>,
    /// What a student should be told, by the id of a submission.
    pub notes: HashMap<String, Vec<String>>,
    /// The sections of the class that a submission's authors are in, by its id.
    pub sections: BTreeMap<String, Vec<String>>,
    /// Later due dates, by the id of a submission. `Timestamp::MAX` is one that is not known.
    pub extensions: HashMap<String, Timestamp>,
    /// The ids of those whose last attempt has its time from a table, each with whether that is
    /// the platform's own.
    pub(super) timed: HashMap<String, bool>,
    /// By the id of a submission, its times in the first table that has any, in order.
    pub given: HashMap<String, Vec<GivenTime>>,
    /// News for the instructor, such as a time or an extension that is about nobody who handed in.
    pub notices: Vec<String>,
}

/// A row of a table of times.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GivenTime {
    pub moment: Timestamp,
    /// The start of a commit's hash, if the row has one.
    pub commit: String,
}

/// What the records leave in doubt about a submission.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doubt {
    Whose,
    When,
    /// Whether these are the files that the student meant to hand in.
    Which,
}

impl ClassRecords {
    /// A student's own due date, with any extension.
    pub fn due(&self, course: &Course, student: &Student) -> Option<Timestamp> {
        let due = self.extensions.get(&student.id).copied().or(course.late.due);
        due.filter(|&due| due != Timestamp::MAX)
    }

    pub(super) fn doubt(&mut self, id: &str, kind: Doubt, text: String) {
        self.doubts.entry(id.to_string()).or_default().push((kind, text));
    }
}
