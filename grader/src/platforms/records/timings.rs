//! Which work each time in a table was given for, so that new work with an old time is noticed.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::class_records::{ClassRecords, Doubt};
use crate::course::Course;
use crate::platforms::intake::Student;

/// By the id of a submission. It is stored, so fields keep their names.
#[derive(Default, Serialize, Deserialize)]
pub struct Timings(BTreeMap<String, Timing>);

/// A time, and the work that first had it.
#[derive(Serialize, Deserialize)]
struct Timing {
    moment: Timestamp,
    fingerprint: String,
    /// Work that has only been tidied is new work too, since it loses a penalty.
    faults: usize,
}

impl Timings {
    /// Adds a time that is known in another way.
    pub fn add(&mut self, id: String, moment: Timestamp, fingerprint: String) {
        self.0.insert(id, Timing { moment, fingerprint, faults: 0 });
    }

    /// Raises a doubt for each student whose work has changed, for as long as its time has not.
    pub fn check(&mut self, course: &Course, students: &[Student], records: &mut ClassRecords) {
        for Student { id, attempts, .. } in students {
            let Some(last) = attempts.last().filter(|_| records.timed.contains(id)) else {
                continue;
            };
            let Some(moment) = last.stamp.resolve(course.late.zone.as_ref()) else { continue };
            let (fingerprint, faults) = (last.sources.fingerprint(), last.faults().len());
            let Some(first) = self.0.get(id).filter(|first| first.moment == moment) else {
                self.0.insert(id.clone(), Timing { moment, fingerprint, faults });
                continue;
            };
            let has_changed = fingerprint != first.fingerprint || faults < first.faults;
            if has_changed && course.late.due.is_some() {
                let doubt = format!(
                    "The work has changed, but its time, {}, is still the one that was given for \
                     the earlier work. Give the new work's time with --times.",
                    course.late.show(moment)
                );
                records.doubt(id, Doubt::When, doubt);
            }
        }
    }
}
