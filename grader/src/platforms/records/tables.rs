//! Loads the instructor's files about students, and applies them to one class.

use anyhow::Result;

use super::class_records::{ClassRecords, Doubt};
use super::classroom50::Teams;
use super::columns::Column;
use super::gradebook::Gradebook;
use super::handing_in::Times;
use super::participants;
use super::roster::{self, Attendance};
use super::table::Table;
use super::worksheet::Worksheet;
use crate::course::Course;
use crate::platforms::intake::Student;

/// The roster, times and gradebook that a course names, read and checked.
pub struct Records {
    roster: Option<Table>,
    teams: Teams,
    times: Option<Table>,
    pub gradebook: Option<Gradebook>,
}

impl Records {
    pub fn load(course: &Course) -> Result<Self> {
        let files = &course.submissions;
        let gradebook =
            |path| Gradebook::load(path, files.gradebook_column.as_deref(), &course.title);
        let roster = files.roster.as_deref().map(Table::load).transpose()?;
        Ok(Self {
            teams: roster.as_ref().map(Teams::beside).transpose()?.unwrap_or_default(),
            roster,
            times: files.times.as_deref().map(Table::load).transpose()?,
            gradebook: files.gradebook.as_deref().map(gradebook).transpose()?,
        })
    }

    /// Fills in who the students are and when they handed in, and finds what else is theirs.
    pub fn apply(&self, course: &Course, students: &mut [Student]) -> Result<ClassRecords> {
        let mut class = self.identify(students);
        let unused = class.add_extensions(course, students)?;
        let in_the_file = class.extensions.clone();

        let is_a_worksheet = |table: &&Table| participants::column(table).is_some();
        let tables = self.times.iter().chain(self.gradebook_table()).chain(&self.roster);
        let mut sheets: Vec<Worksheet> = Vec::new();
        for table in tables.filter(is_a_worksheet) {
            if sheets.iter().all(|sheet| sheet.table.path != table.path) {
                sheets.push(Worksheet::read(table, &course.late, students));
            }
        }
        class.add_worksheets(course, students, &sheets);

        // Moodle's grading worksheet has the times as well as the marks.
        let timed = self.gradebook_table().filter(is_a_worksheet).filter(|table| {
            let is_another = self.times.as_ref().is_none_or(|times| times.path != table.path);
            is_another && course.late.due.is_some() && table.column(Column::Time).is_some()
        });
        let read = |table| Times::read(table, &sheets, course, students);
        let times: Vec<Times> = self.times.iter().chain(timed).map(read).collect::<Result<_>>()?;
        class.add_times(course, students, &times);
        class.doubt_worksheets(course, students, &sheets, &in_the_file);
        class.doubt_unused(course, students, &unused);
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
    fn identify(&self, students: &mut [Student]) -> ClassRecords {
        self.teams.add_members(students);
        let tables: Vec<&Table> = self.roster.iter().chain(self.gradebook_table()).collect();
        let found: Vec<Attendance> =
            tables.iter().map(|table| roster::identify(table, students)).collect();
        let mut class = ClassRecords::default();
        let Some((first, name)) = found.first().zip(tables.first().map(|it| it.name())) else {
            return class;
        };
        class.absent = first.absent.clone();
        class.sections = found.iter().rev().flat_map(|one| one.sections.clone()).collect();
        for Student { id, .. } in students.iter().filter(|it| first.strangers.contains(&it.id)) {
            if found.iter().all(|one| one.strangers.contains(id)) {
                let doubt = format!("This matches nobody in {name}: {}.", roster::ADVICE);
                class.doubt(id, Doubt::Whose, doubt);
            } else {
                class.notices.push(format!("{id} matches nobody in {name}."));
            }
        }
        for (id, doubt) in found.iter().flat_map(|one| &one.doubts) {
            // One cause is one hold, however many tables show it.
            if !class.doubts.contains_key(id) {
                class.doubt(id, Doubt::Whose, doubt.clone());
            }
        }
        class
    }
}
