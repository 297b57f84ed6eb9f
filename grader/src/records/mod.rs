//! The instructor's own files about students, and which submission each entry is about.

mod columns;
mod gradebook;
mod history;
mod listed;
mod matching;
mod overrides;
mod roster;
mod table;

use std::collections::HashMap;

use anyhow::{Result, bail};
use jiff::Timestamp;

use columns::Column;
pub use gradebook::Gradebook;
pub use history::History;
pub use overrides::{Change, Override};
use table::Table;

use crate::course::Course;
use crate::intake::{Person, Student};

pub struct Records {
    roster: Option<Table>,
    times: Option<Table>,
    pub gradebook: Option<Gradebook>,
    overrides: Vec<Override>,
}

/// What the records say about one class.
#[derive(Default)]
pub struct Standing {
    pub absent: Vec<Person>,
    /// By id.
    pub doubts: Vec<(String, String)>,
    pub overrides: HashMap<String, Vec<Override>>,
    pub extensions: HashMap<String, Timestamp>,
    /// Times, overrides and extensions that are about nobody who handed in.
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

    /// Fills in who the students are and when they handed in.
    pub fn apply(&self, course: &Course, students: &mut [Student]) -> Result<Standing> {
        // A gradebook is a roster too, and Moodle's worksheet has the times as well.
        let export = self.gradebook.as_ref().map(|gradebook| &gradebook.table);
        let mut called =
            self.roster.iter().chain(export).map(|table| roster::call(table, students));
        let attendance = called.next().unwrap_or_default();
        // With both, the gradebook still adds the ids that only it has.
        called.for_each(drop);
        let worksheet = export.filter(|table| {
            course.late.due.is_some()
                && table.column(Column::Time).is_some()
                && table.column(Column::Participant).is_some()
        });
        let mut unused = Vec::new();
        for times in self.times.iter().chain(worksheet) {
            unused.extend(roster::add_times(times, students)?);
        }

        let mut standing = Standing {
            absent: attendance.absent,
            doubts: attendance.doubts,
            unused,
            ..Standing::default()
        };
        let mut find = |key: &str, what: &str| match matching::named(students, key)[..] {
            [student] => Ok(Some(student.id.clone())),
            [first, second, ..] => {
                bail!("{what}: \"{key}\" could be {} or {}. Use the id.", first.id, second.id)
            }
            [] => {
                standing
                    .unused
                    .push(format!("{what} was not used: \"{key}\" matches no submission."));
                Ok(None)
            }
        };
        for (key, due) in &course.late.extensions {
            if let Some(id) = find(key, "An extension in the course file")? {
                // A group has the latest of its members' dates.
                standing
                    .extensions
                    .entry(id)
                    .and_modify(|other| *other = *due.max(other))
                    .or_insert(*due);
            }
        }
        for entry in &self.overrides {
            let Some(id) = find(&entry.student, &format!("The override at {}", entry.place))?
            else {
                continue;
            };
            let others = standing.overrides.entry(id).or_default();
            if let Some(other) =
                others.iter().find(|other| other.change.clashes_with(&entry.change))
            {
                bail!(
                    "{}: this sets the same marks as the override at {}",
                    entry.place,
                    other.place
                );
            }
            others.push(entry.clone());
        }
        Ok(standing)
    }
}
