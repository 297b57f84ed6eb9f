//! When each student handed in, from a table, for downloads that do not say.

use anyhow::Result;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::class_records::{ClassRecords, Doubt, GivenTime};
use super::deadlines::{days_late, handed_in};
use super::linker::Matches;
use super::table::Table;
use super::worksheet::Worksheet;
use super::{listed, matching, times};
use crate::common::moment::Stamp;
use crate::course::{Attempt, Course};
use crate::platforms::intake::Student;

/// A table of times, read for one class.
pub struct Times<'t> {
    table: &'t Table,
    is_a_worksheet: bool,
    /// One for each row that has a time.
    rows: Vec<Option<(Timestamp, Stamp)>>,
    matches: Matches,
}

impl<'t> Times<'t> {
    /// It may be one of the `sheets`.
    pub fn read(
        table: &'t Table,
        sheets: &[Worksheet],
        course: &Course,
        students: &[Student],
    ) -> Result<Self> {
        let (mut stamps, _) = times::read(table, course.late.date_order)?;
        let sheet = sheets.iter().find(|sheet| sheet.table.path == table.path);
        sheet.inspect(|sheet| sheet.correct(&mut stamps));
        // With no zone there is no due date, and any zone will do for putting times in order.
        let zone = course.late.zone.clone().unwrap_or(TimeZone::UTC);
        let timed = |stamp: Option<Stamp>| Some((stamp?.resolve(Some(&zone))?, stamp?));
        let rows = stamps.into_iter().map(timed).collect();
        let matches = matching::link(students, &listed::rows(table));
        Ok(Self { table, is_a_worksheet: sheet.is_some(), rows, matches })
    }

    /// Those of the student at this place in the class, in order.
    fn of(&self, index: usize) -> Vec<(Timestamp, Stamp)> {
        let mut times: Vec<_> =
            self.matches.links[index].iter().filter_map(|&row| self.rows[row]).collect();
        times.sort_by_key(|&(moment, _)| moment);
        times.dedup_by_key(|&mut (moment, _)| moment);
        times
    }

    /// The same, each with the commit that it is for.
    fn given(&self, index: usize) -> Vec<GivenTime> {
        let column = self.table.column_titled("Commit");
        let given = |&row: &usize| {
            let commit = column.map_or("", |column| self.table.rows[row].cell(column));
            Some(GivenTime { moment: self.rows[row]?.0, commit: commit.to_lowercase() })
        };
        let mut given: Vec<_> = self.matches.links[index].iter().filter_map(given).collect();
        given.sort();
        given
    }

    /// The rows with a time that is nobody's.
    fn unused(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len())
            .filter(|&row| self.rows[row].is_some() && self.matches.claims[row] == 0)
    }

    /// The line of the first of these rows that is late for one who is `due` then.
    fn late_line(
        &self,
        mut rows: impl Iterator<Item = usize>,
        course: &Course,
        due: Timestamp,
    ) -> Option<usize> {
        let is_late = |(moment, _)| days_late(&course.late, due, moment) > 0;
        rows.find(|&row| self.rows[row].is_some_and(is_late)).map(|row| self.table.rows[row].line)
    }
}

impl ClassRecords {
    /// Gives a time to each attempt that came without one, from the first table that has one.
    pub(super) fn add_times(
        &mut self,
        course: &Course,
        students: &mut [Student],
        tables: &[Times],
    ) {
        let mut stamps = students.iter().flat_map(|student| &student.attempts).map(|it| it.stamp);
        let canvas_has_a_due_date = stamps.any(|stamp| stamp == Stamp::FlaggedLate);
        for (place, student) in students.iter_mut().enumerate() {
            if let Some(index) = tables.iter().position(|times| !times.of(place).is_empty()) {
                self.given.insert(student.id.clone(), tables[index].given(place));
                self.add_time(course, student, place, &tables[index..], canvas_has_a_due_date);
            }
            self.keep_earlier_time(course, student);
        }
        for times in tables {
            let problem = "this time matches no one submission, and was not used.";
            let remark =
                |row: usize| times.table.error(&times.table.rows[row], problem).to_string();
            self.notices.extend(times.unused().map(remark));
        }
        self.doubt_the_untimed(course, students, tables);
    }

    /// The first of the `tables` has times for the student.
    fn add_time(
        &mut self,
        course: &Course,
        student: &mut Student,
        index: usize,
        tables: &[Times],
        canvas_has_a_due_date: bool,
    ) {
        if student.attempts.iter().all(|attempt| attempt.stamp.is_a_time()) {
            return;
        }
        let (late, due, times) = (&course.late, self.due(course, student), tables[0].of(index));
        let days = |moment| due.map_or(0, |due| days_late(late, due, moment));
        let on_time = times.iter().rposition(|&(moment, _)| days(moment) == 0);
        let ((moment, stamp), which) = match (course.submissions.attempt, on_time) {
            (Attempt::Last, _) => (times[times.len() - 1], "the last"),
            (Attempt::LastOnTime | Attempt::Best, Some(it)) => {
                (times[it], "the last that is on time")
            }
            _ => (times[0], "the first"),
        };
        let (name, shown) = (tables[0].table.name(), late.show(moment));
        let mut doubts = Vec::new();
        if times.iter().any(|&(other, _)| days(other) != days(moment)) {
            doubts.push(format!(
                "{name} has {} times for this. By `attempt` in the course file, {which} counts: \
                 {shown}. Check that the files are that attempt's.",
                times.len()
            ));
        }
        for other in tables[1..].iter().filter(|_| tables[0].is_a_worksheet) {
            let later = other.of(index).pop().filter(|&(later, _)| days(later) > days(moment));
            doubts.extend(later.map(|(later, _)| {
                format!(
                    "{name} gives {shown} for this, which counts, but {} gives {}. Check which \
                     these files are from.",
                    other.table.name(),
                    late.show(later)
                )
            }));
        }
        let last = student.attempts.last().map_or(Stamp::Unknown, |attempt| attempt.stamp);
        // An extension or the minutes of grace explain why Canvas alone calls it late.
        if last == Stamp::FlaggedLate && late.due.is_some_and(|usual| moment <= usual) {
            doubts.push(format!(
                "Canvas says that this was late, but {name} gives {shown}, which is on time by \
                 the course file's due date. No penalty was applied. If that date is later than \
                 Canvas's, accept the mark. Otherwise correct the time."
            ));
        } else if last == Stamp::FlaggedOnTime && canvas_has_a_due_date && days(moment) > 0 {
            doubts.push(format!(
                "Canvas says that this was on time, but {name} gives {shown}, which is late. If the \
                 student has another date in Canvas, give it under [late.extensions]."
            ));
        }
        doubts.into_iter().for_each(|doubt| self.doubt(&student.id, Doubt::When, doubt));
        self.timed
            .extend((!last.is_a_time()).then(|| (student.id.clone(), tables[0].is_a_worksheet)));
        let untimed = student.attempts.iter_mut().filter(|attempt| !attempt.stamp.is_a_time());
        untimed.for_each(|attempt| attempt.stamp = stamp);
    }

    /// A resubmission cannot have come before the work that it replaces.
    fn keep_earlier_time(&mut self, course: &Course, student: &mut Student) {
        let Some(attempt) = student.attempts.last_mut() else { return };
        if attempt.stamp.is_a_time() || !attempt.earlier_stamp.is_a_time() {
            return;
        }
        attempt.stamp = attempt.earlier_stamp;
        if let Some(moment) = course.late.due.and(handed_in(&course.late, student)) {
            let doubt = format!(
                "Nothing says when this came, so it has the time of the work that it replaces, {}. \
                 Give another with --times.",
                course.late.show(moment)
            );
            self.doubt(&student.id, Doubt::When, doubt);
        }
    }

    /// Work with no time is on time only where nothing suggests that its time has been lost.
    fn doubt_the_untimed(&mut self, course: &Course, students: &[Student], tables: &[Times]) {
        let (late, Some(usual)) =
            (&course.late, course.late.due.filter(|_| !course.late.is_free()))
        else {
            return;
        };
        let known: Vec<Timestamp> = students.iter().filter_map(|it| handed_in(late, it)).collect();
        // A list of late work alone leaves everyone else on time.
        let is_for_everyone = 2 * known.len() >= students.len()
            && students.iter().any(|it| handed_in(late, it).is_some() && !self.is_late(course, it))
            || tables.iter().any(|times| times.is_a_worksheet) && !known.is_empty();
        let stray = tables
            .iter()
            .find_map(|times| Some((times, times.late_line(times.unused(), course, usual)?)));
        let has_work = |it: &Student| it.attempts.iter().any(|attempt| !attempt.sources.is_empty());
        for (index, student) in students.iter().enumerate().filter(|(_, it)| has_work(it)) {
            let due = self.due(course, student).unwrap_or(usual);
            let stamp = student.attempts.last().map(|attempt| attempt.stamp);
            let is_unknown = stamp == Some(Stamp::Unknown);
            let commit = student.attempts.last().and_then(|attempt| attempt.commit.as_ref());
            let is_their_word = commit.is_some_and(|commit| commit.has_its_date);
            let has_its_own = stamp.is_some_and(Stamp::is_a_time)
                && !self.timed.contains_key(&student.id)
                && !is_their_word;
            let rival = tables.iter().filter(|_| !has_its_own).find_map(|times| {
                let rows = times.matches.rivals[index].iter().copied();
                Some((times, times.late_line(rows, course, due)?))
            });
            let doubt = match rival.or(stray.filter(|_| is_unknown || is_their_word)) {
                Some((times, line)) => format!(
                    "Line {line} of {} has a late time that matches no one submission, and may be \
                     this one's. Put the submission's id there, or take the line out.",
                    times.table.name()
                ),
                None if is_unknown && course.submissions.git => {
                    "No commit says when this came, so no late penalty was applied. Give its time \
                     with --times."
                        .to_string()
                }
                None if is_unknown && is_for_everyone => {
                    "Others' work has a time, and nothing says when this came. No late penalty was \
                     applied. Give its time with --times."
                        .to_string()
                }
                None => continue,
            };
            self.doubt(&student.id, Doubt::When, doubt);
        }
    }
}
