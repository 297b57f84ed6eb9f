//! Each student's own due date, from the course file and from Moodle, and the doubts about it.

use std::collections::HashMap;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};

use super::class_records::{ClassRecords, Doubt};
use super::directory::Directory;
use super::keys::{ids, normal_id};
use super::saved_id;
use super::worksheet::Worksheet;
use crate::course::{Course, Late};
use crate::platforms::intake::Student;

const EXTENSION: &str = "An extension in the course file";

/// Work that is later than this is late in any zone that a marker is likely to be in.
const WIDEST_ZONE: i64 = 14 * 3600;

impl ClassRecords {
    /// Adds the course file's extensions, and returns those that match nobody.
    pub(super) fn add_extensions<'c>(
        &mut self,
        course: &'c Course,
        students: &[Student],
    ) -> Result<Vec<&'c (String, Timestamp)>> {
        let (directory, mut unused) = (Directory::of(students), Vec::new());
        for extension @ (key, date) in &course.late.extensions {
            let Some(student) = directory.find_one(students, key, EXTENSION)? else {
                self.notices.push(Directory::unused(key, EXTENSION));
                unused.push(extension);
                continue;
            };
            // A group has the latest of its members' dates.
            if Some(*date) > self.due(course, &students[student]) {
                self.extensions.insert(students[student].id.clone(), *date);
            } else if Some(*date) < course.late.due {
                self.notices.push(format!(
                    "{EXTENSION} was not used: that of \"{key}\" is before the due date."
                ));
            }
        }
        Ok(unused)
    }

    /// Holds each late student whom an `unused` extension may be meant for.
    pub(super) fn doubt_unused(
        &mut self,
        course: &Course,
        students: &[Student],
        unused: &[&(String, Timestamp)],
    ) {
        let absent = Directory::of_people(&self.absent);
        for (key, date) in unused.iter().filter(|(key, _)| absent.find_person(key).is_empty()) {
            let near = Directory::near(students, key);
            for (index, student) in students.iter().enumerate() {
                let mut own = student.people.iter().flat_map(ids).chain([normal_id(&student.id)]);
                let would_help =
                    Some(*date) > self.due(course, student) && self.is_late(course, student);
                if would_help && (near.contains(&index) || own.any(|id| saved_id::may_be(key, &id)))
                {
                    let doubt = format!(
                        "This is late, and the course file's extension for \"{key}\", which \
                         matches no submission, may be meant for it."
                    );
                    self.doubt(&student.id, Doubt::When, doubt);
                }
            }
        }
    }

    /// Nothing says which of several worksheets is the newest, so all of them are heard.
    pub(super) fn add_worksheets(
        &mut self,
        course: &Course,
        students: &[Student],
        sheets: &[Worksheet],
    ) {
        self.notices.extend(sheets.iter().filter_map(Worksheet::notice));
        for (index, student) in students.iter().enumerate() {
            let remarks = || sheets.iter().flat_map(|sheet| sheet.remarks_on(index));
            if let Some(status) = remarks().find_map(|row| row.unfinished.as_ref()) {
                let doubt = format!(
                    "Moodle's status for this is \"{status}\", so it may be a draft that the \
                     student did not mean to hand in. It was marked as it is."
                );
                self.doubt(&student.id, Doubt::Which, doubt);
            }
            if let Some(granted) = remarks().filter_map(|row| row.due).max() {
                self.add_granted(course, student, granted);
            }
        }
    }

    /// The later of Moodle's date and the course file's applies.
    fn add_granted(&mut self, course: &Course, student: &Student, granted: Timestamp) {
        if course.late.due.is_none_or(|usual| granted <= usual) {
            return;
        }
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

    /// Once the times are known: holds those whose lateness a worksheet leaves open.
    /// `in_the_file` are the course file's own extensions.
    pub(super) fn doubt_worksheets(
        &mut self,
        course: &Course,
        students: &[Student],
        sheets: &[Worksheet],
        in_the_file: &HashMap<String, Timestamp>,
    ) {
        for (index, student) in students.iter().enumerate() {
            let own = in_the_file.get(&student.id).copied();
            let mut remarks = sheets.iter().flat_map(|sheet| sheet.remarks_on(index));
            let unread = remarks.find_map(|row| row.unread.as_ref()).filter(|_| own.is_none());
            if let Some(words) = unread.filter(|_| self.is_late(course, student)) {
                self.extensions.insert(student.id.clone(), Timestamp::MAX);
                let doubt = format!(
                    "Moodle's extension could not be read: \"{words}\". No late penalty was \
                     applied. Give the date under [late.extensions] in the course file."
                );
                self.doubt(&student.id, Doubt::When, doubt);
            }
            self.doubt_another_deadline(&course.late, student, index, own, sheets);
            let times = self.due(course, student).zip(handed_in(&course.late, student));
            let Some((due, moment)) = times.filter(|_| self.timed.contains_key(&student.id)) else {
                continue;
            };
            let mut sources = sheets.iter().filter(|sheet| sheet.gives(index, moment));
            let doubt = |sheet| zone_doubt(&course.late, sheet, index, own, due, moment);
            if let Some(doubt) = sources.find_map(doubt) {
                self.doubt(&student.id, Doubt::When, doubt);
            }
        }
    }

    /// Holds a student who has a time or a due date from what may be another week's worksheet.
    /// `own` is their extension in the course file, which explains a row with that date.
    fn doubt_another_deadline(
        &mut self,
        late: &Late,
        student: &Student,
        index: usize,
        own: Option<Timestamp>,
        sheets: &[Worksheet],
    ) {
        let is_heeded = |sheet: &&Worksheet| {
            let due = sheet.remarks_on(index).filter_map(|row| row.due).max();
            let gives_the_time = handed_in(late, student).is_some_and(|it| sheet.gives(index, it));
            (gives_the_time || due > late.due) && (own.is_none() || own != due)
        };
        let mut others = sheets.iter().filter(|sheet| sheet.has_another_deadline);
        let (Some(sheet), Some(due)) = (others.find(is_heeded), late.due) else { return };
        // Or the right worksheet would seem to change the time of this work.
        self.timed.remove(&student.id);
        if !late.is_free() {
            let doubt = format!(
                "The class's due date in {} is a day or more from the course file's, {}, so it may \
                 be another week's worksheet. Give the right one, or make the two dates agree.",
                sheet.table.name(),
                late.show(due)
            );
            self.doubt(&student.id, Doubt::When, doubt);
        }
    }

    pub(super) fn is_late(&self, course: &Course, student: &Student) -> bool {
        let times = self.due(course, student).zip(handed_in(&course.late, student));
        let mut commits = student.attempts.iter().flat_map(|attempt| &attempt.commit);
        times.is_some_and(|(due, moment)| days_late(&course.late, due, moment) > 0)
            || commits.any(|commit| commit.has_later_work)
    }
}

/// Why the penalty would be another, if the worksheet is not in the zone that it was read in.
/// `own` is the student's extension in the course file, and `due` is the date that applies.
fn zone_doubt(
    late: &Late,
    sheet: &Worksheet,
    index: usize,
    own: Option<Timestamp>,
    due: Timestamp,
    moment: Timestamp,
) -> Option<String> {
    let name = sheet.table.name();
    let Some(minutes) = sheet.minutes_ahead else {
        let is_disputed = sheet.remarks_on(index).all(|row| row.is_said_to_be_on_time)
            && (1..=WIDEST_ZONE).contains(&late.seconds_over(due, moment));
        return is_disputed.then(|| {
            format!(
                "This is late by the course file, but its status in {name} does not say so. Check \
                 that the worksheet was downloaded in the course's time zone."
            )
        });
    };
    // The other reading: the clocks agree, and Moodle's due date is not the course file's.
    let as_written = |moment: Timestamp| moment + SignedDuration::from_mins(minutes);
    let in_moodle = sheet.remarks_on(index).filter_map(|row| row.due).max().or(late.due);
    let other_due = own.or(late.due).max(in_moodle.map(as_written))?;
    let differs = days_late(late, other_due, as_written(moment)) != days_late(late, due, moment);
    (minutes != 0 && differs).then(|| {
        format!(
            "The due date in {name} is not the course file's, and was taken to be in another time \
             zone. If it is another deadline, the late penalty is wrong. Download the worksheet in \
             the course's zone, or make the two dates agree."
        )
    })
}

/// The time of a student's last attempt.
pub fn handed_in(late: &Late, student: &Student) -> Option<Timestamp> {
    student.attempts.last()?.stamp.resolve(late.zone.as_ref())
}

/// Two times that give the same number get the same penalty. It is 0 for work that is on time.
pub fn days_late(late: &Late, due: Timestamp, moment: Timestamp) -> u64 {
    let over = late.seconds_over(due, moment).max(0).unsigned_abs();
    over.div_ceil(3600 * u64::from(late.hours_per_day)).min(u64::from(late.max_days) + 1)
}
