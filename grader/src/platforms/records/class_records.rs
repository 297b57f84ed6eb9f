//! Loads the instructor's files about students, and applies them to one class.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::Result;
use jiff::Timestamp;

use super::columns::Column;
use super::directory::Directory;
use super::gradebook::Gradebook;
use super::roster::{self, Attendance};
use super::table::Table;
use super::{listed, matching, times, worksheet};
use crate::course::Course;
use crate::platforms::intake::{Person, Student};

/// The roster, times and gradebook that a course names, read and checked.
pub struct Records {
    roster: Option<Table>,
    times: Option<Table>,
    pub gradebook: Option<Gradebook>,
}

/// What the records say about one class.
#[derive(Default)]
pub struct ClassRecords {
    /// Those who are listed, and handed in nothing.
    pub absent: Vec<Person>,
    /// What a person should look at, by the id of a submission.
    pub doubts: HashMap<String, Vec<(Doubt, String)>>,
    /// What a student should be told, by the id of a submission.
    pub notes: HashMap<String, Vec<String>>,
    /// The sections of the class that a submission's authors are in, by its id.
    pub sections: BTreeMap<String, Vec<String>>,
    /// Later due dates, by the id of a submission. `Timestamp::MAX` is one that is not known.
    pub extensions: HashMap<String, Timestamp>,
    /// The ids of those whose last attempt has its time from a table.
    pub(super) timed: HashSet<String>,
    /// For the instructor: each time and extension that is about nobody who handed in,
    /// and which of two extensions applied.
    pub notices: Vec<String>,
}

/// What the records leave in doubt about a submission.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doubt {
    Whose,
    When,
    /// Whether these are the files that the student meant to hand in.
    Which,
}

impl Records {
    pub fn load(course: &Course) -> Result<Self> {
        let files = &course.submissions;
        let gradebook =
            |path| Gradebook::load(path, files.gradebook_column.as_deref(), &course.title);
        Ok(Self {
            roster: files.roster.as_deref().map(Table::load).transpose()?,
            times: files.times.as_deref().map(Table::load).transpose()?,
            gradebook: files.gradebook.as_deref().map(gradebook).transpose()?,
        })
    }

    /// Fills in who the students are and when they handed in, and finds what else is theirs.
    pub fn apply(&self, course: &Course, students: &mut [Student]) -> Result<ClassRecords> {
        let Attendance { absent, doubts, sections } = self.identify(students);
        let mut class = ClassRecords { absent, sections, ..ClassRecords::default() };
        doubts.into_iter().for_each(|(id, doubt)| class.doubt(&id, Doubt::Whose, doubt));
        let directory = Directory::of(students);
        for (key, due) in &course.late.extensions {
            let what = "An extension in the course file";
            let Some(place) = directory.find_one(students, key, what)? else {
                class.notices.push(Directory::unused(key, what));
                continue;
            };
            // A group has the latest of its members' dates.
            let latest = class.extensions.entry(students[place].id.clone()).or_insert(*due);
            *latest = (*due).max(*latest);
        }

        let is_a_worksheet = |table: &&Table| worksheet::participant_column(table).is_some();
        let tables = self.times.iter().chain(self.gradebook_table()).chain(&self.roster);
        let with_status = tables.filter(|table| table.column(Column::Status).is_some());
        class.add_worksheets(course, students, with_status.filter(is_a_worksheet));
        // Moodle's grading worksheet has the times as well as the marks.
        let timed = self.gradebook_table().filter(is_a_worksheet).filter(|table| {
            let is_another = self.times.as_ref().is_none_or(|times| times.path != table.path);
            is_another && course.late.due.is_some() && table.column(Column::Time).is_some()
        });
        if let Some((given, other)) = self.times.as_ref().filter(is_a_worksheet).zip(timed) {
            let later = times::later_in(other, given, course, students)?;
            later.into_iter().for_each(|(id, text)| class.doubt(&id, Doubt::When, text));
        }
        for table in self.times.iter().chain(timed) {
            let remarks =
                times::add(table, course, students, |student| class.due(course, student))?;
            class.notices.extend(remarks.unused);
            class.timed.extend(remarks.timed);
            remarks.doubts.into_iter().for_each(|(id, text)| class.doubt(&id, Doubt::When, text));
        }
        students.iter_mut().for_each(|student| class.keep_earlier_time(course, student));
        Ok(class)
    }

    /// Fills in only who the students are.
    pub fn add_people(&self, students: &mut [Student]) {
        self.identify(students);
    }

    fn gradebook_table(&self) -> Option<&Table> {
        self.gradebook.as_ref().map(|gradebook| &gradebook.table)
    }

    /// A gradebook is a roster too. With both, the roster says who is absent,
    /// and the gradebook still adds the ids that only it has.
    fn identify(&self, students: &mut [Student]) -> Attendance {
        let tables = self.roster.iter().chain(self.gradebook_table());
        let found: Vec<_> = tables.map(|table| roster::identify(table, students)).collect();
        let with_sections = |first: Attendance, mut other: Attendance| {
            other.sections.extend(first.sections);
            Attendance { sections: other.sections, ..first }
        };
        found.into_iter().reduce(with_sections).unwrap_or_default()
    }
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

    /// A resubmission cannot have come before the work that it replaces.
    fn keep_earlier_time(&mut self, course: &Course, student: &mut Student) {
        let Some(attempt) = student.attempts.last_mut() else { return };
        if attempt.stamp.is_a_time() || !attempt.earlier_stamp.is_a_time() {
            return;
        }
        attempt.stamp = attempt.earlier_stamp;
        if let Some(moment) = course.late.due.and(attempt.stamp.resolve(course.late.zone.as_ref()))
        {
            let doubt = format!(
                "Nothing says when this came, so it has the time of the work that it replaces, {}. \
                 Give another with --times.",
                course.late.show(moment)
            );
            self.doubt(&student.id, Doubt::When, doubt);
        }
    }

    /// Nothing says which of several worksheets is the newest, so all of them are heard.
    fn add_worksheets<'a>(
        &mut self,
        course: &Course,
        students: &[Student],
        tables: impl Iterator<Item = &'a Table>,
    ) {
        let read = |table| {
            (
                worksheet::remarks(table, &course.late),
                matching::link(students, &listed::rows(table)),
            )
        };
        let sheets: Vec<_> = tables.map(read).collect();
        for (place, student) in students.iter().enumerate() {
            let remarks = || {
                sheets.iter().flat_map(|(rows, links)| links[place].iter().map(|&row| &rows[row]))
            };
            if let Some(status) = remarks().find_map(|row| row.unfinished.as_ref()) {
                let doubt = format!(
                    "Moodle's status for this is \"{status}\", so it may be a draft that the \
                     student did not mean to hand in. It was marked as it is."
                );
                self.doubt(&student.id, Doubt::Which, doubt);
            }
            // A group has the latest of its members' dates, and one that is unread may be that.
            match remarks().filter_map(|row| row.extension.as_ref()).max() {
                _ if course.late.due.is_none() => {}
                Some(Ok(granted)) => self.add_granted(course, student, *granted),
                Some(Err(words)) => self.add_unread(course, student, words),
                None => {}
            }
        }
    }

    /// The later of Moodle's extension and the course file's date applies.
    fn add_granted(&mut self, course: &Course, student: &Student, granted: Timestamp) {
        let (id, shown) = (&student.id, course.late.show(granted));
        if let Some(&own) = self.extensions.get(id).filter(|&&own| own != granted) {
            self.notices.push(format!(
                "{id} has an extension to {shown} in Moodle, and to {} in the course file. {}, \
                 which is later, applies.",
                course.late.show(own),
                if granted > own { "Moodle's" } else { "The course file's" }
            ));
        }
        if Some(granted) > self.due(course, student) {
            self.extensions.insert(id.clone(), granted);
            let note = format!("Your extension in Moodle applies: the work was due at {shown}.");
            self.notes.entry(id.clone()).or_default().push(note);
        }
    }

    /// An extension that cannot be read costs nothing until the course file gives its date.
    fn add_unread(&mut self, course: &Course, student: &Student, words: &str) {
        let id = &student.id;
        let outcome = match *self.extensions.entry(id.clone()).or_insert(Timestamp::MAX) {
            own if own == Timestamp::MAX => {
                "No late penalty was applied. Give the date under [late.extensions] in the course file".into()
            }
            own => format!("The course file's, to {}, applies", course.late.show(own)),
        };
        let doubt = format!("Moodle's extension could not be read: \"{words}\". {outcome}.");
        self.doubt(id, Doubt::When, doubt);
    }
}
