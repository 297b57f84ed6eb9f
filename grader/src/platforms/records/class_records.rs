//! Loads the instructor's files about students, and applies them to one class.

use std::collections::HashMap;

use anyhow::{Result, bail};
use jiff::Timestamp;

use super::columns::Column;
use super::gradebook::Gradebook;
use super::overrides::{self, Override};
use super::roster::{self, Attendance};
use super::table::Table;
use super::{matching, times};
use crate::course::Course;
use crate::platforms::intake::{Person, Student};

/// The roster, times, gradebook and overrides that a course names, read and checked.
pub struct Records {
    roster: Option<Table>,
    times: Option<Table>,
    pub gradebook: Option<Gradebook>,
    overrides: Vec<Override>,
}

/// What the records say about one class.
#[derive(Default)]
pub struct ClassRecords {
    /// Those who are listed, and handed in nothing.
    pub absent: Vec<Person>,
    /// The ids of submissions, each with what is odd about whose it is.
    pub doubts: Vec<(String, String)>,
    /// By the id of a submission.
    pub overrides: HashMap<String, Vec<Override>>,
    /// Later due dates, by the id of a submission.
    pub extensions: HashMap<String, Timestamp>,
    /// A remark on each time, override and extension that is about nobody who handed in.
    pub unused: Vec<String>,
}

impl Records {
    pub fn load(course: &Course) -> Result<Self> {
        let files = &course.submissions;
        let gradebook =
            |path| Gradebook::load(path, files.gradebook_column.as_deref(), &course.title);
        let overrides = |path| overrides::load(path, &course.marks);
        Ok(Self {
            roster: files.roster.as_deref().map(Table::load).transpose()?,
            times: files.times.as_deref().map(Table::load).transpose()?,
            gradebook: files.gradebook.as_deref().map(gradebook).transpose()?,
            overrides: files.overrides.as_deref().map(overrides).transpose()?.unwrap_or_default(),
        })
    }

    /// Fills in who the students are and when they handed in, and finds what else is theirs.
    pub fn apply(&self, course: &Course, students: &mut [Student]) -> Result<ClassRecords> {
        let Attendance { absent, doubts } = self.identify(students);
        let unused = self.add_times(course, students)?;
        let mut class = ClassRecords { absent, doubts, unused, ..ClassRecords::default() };
        for (key, due) in &course.late.extensions {
            class.add_extension(students, key, *due)?;
        }
        for entry in &self.overrides {
            class.add_override(students, entry)?;
        }
        Ok(class)
    }

    fn gradebook_table(&self) -> Option<&Table> {
        self.gradebook.as_ref().map(|gradebook| &gradebook.table)
    }

    /// A gradebook is a roster too. With both, the roster says who is absent,
    /// and the gradebook still adds the ids that only it has.
    fn identify(&self, students: &mut [Student]) -> Attendance {
        let tables = self.roster.iter().chain(self.gradebook_table());
        let found: Vec<_> = tables.map(|table| roster::identify(table, students)).collect();
        found.into_iter().next().unwrap_or_default()
    }

    /// Returns a remark on each time that is nobody's.
    fn add_times(&self, course: &Course, students: &mut [Student]) -> Result<Vec<String>> {
        // Moodle's grading worksheet has the times as well as the marks.
        let worksheet = self.gradebook_table().filter(|table| {
            course.late.due.is_some()
                && table.column(Column::Time).is_some()
                && table.column(Column::Participant).is_some()
        });
        let mut unused = Vec::new();
        for table in self.times.iter().chain(worksheet) {
            unused.extend(times::add(table, students)?);
        }
        Ok(unused)
    }
}

impl ClassRecords {
    fn add_extension(&mut self, students: &[Student], key: &str, due: Timestamp) -> Result<()> {
        if let Some(id) = self.find_id(students, key, "An extension in the course file")? {
            // A group has the latest of its members' dates.
            let latest = self.extensions.entry(id).or_insert(due);
            *latest = due.max(*latest);
        }
        Ok(())
    }

    fn add_override(&mut self, students: &[Student], entry: &Override) -> Result<()> {
        let what = format!("The override at {}", entry.place);
        let Some(id) = self.find_id(students, &entry.student, &what)? else { return Ok(()) };
        let others = self.overrides.entry(id).or_default();
        if let Some(other) = others.iter().find(|other| other.change.clashes_with(&entry.change)) {
            bail!("{}: this sets the same marks as the override at {}", entry.place, other.place);
        }
        others.push(entry.clone());
        Ok(())
    }

    /// The id of the submission that `key` means. If there is none, `what` is listed as unused.
    fn find_id(&mut self, students: &[Student], key: &str, what: &str) -> Result<Option<String>> {
        match matching::students_called(students, key)[..] {
            [student] => Ok(Some(student.id.clone())),
            [first, second, ..] => {
                bail!("{what}: \"{key}\" could be {} or {}. Use the id.", first.id, second.id)
            }
            [] => {
                self.unused.push(format!("{what} was not used: \"{key}\" matches no submission."));
                Ok(None)
            }
        }
    }
}
