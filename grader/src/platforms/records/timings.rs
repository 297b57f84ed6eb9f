//! Which work each time in a table was given for, so that neither changes without the other unnoticed.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::class_records::{ClassRecords, Doubt};
use crate::course::{Course, Late};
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
    /// If the time is from the platform's worksheet, the zone that the course then had.
    worksheet_zone: Option<String>,
}

impl Timings {
    /// Adds a time that is known in another way.
    pub fn add(&mut self, id: String, moment: Timestamp, fingerprint: String) {
        self.0.insert(id, Timing { moment, fingerprint, faults: 0, worksheet_zone: None });
    }

    /// Forgets all but those whose ids are `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(&str) -> bool) {
        self.0.retain(|id, _| wanted(id));
    }

    /// Raises a doubt for each student whose work has changed, for as long as its time has not, and
    /// the other way round. A time that the instructor gives may be corrected freely.
    pub fn check<'s>(
        &mut self,
        course: &Course,
        students: impl IntoIterator<Item = &'s Student>,
        records: &mut ClassRecords,
    ) {
        let late = &course.late;
        for Student { id, attempts, .. } in students {
            let Some((last, &is_from_a_worksheet)) = attempts.last().zip(records.timed.get(id))
            else {
                continue;
            };
            let Some(moment) = last.stamp.resolve(late.zone.as_ref()) else { continue };
            let zone = late.zone.as_ref().filter(|_| is_from_a_worksheet);
            let new = Timing {
                moment,
                fingerprint: last.sources.fingerprint(),
                faults: last.faults().len(),
                worksheet_zone: zone.map(|zone| zone.iana_name().unwrap_or_default().to_string()),
            };
            let first = self.0.get(id);
            match first.and_then(|first| new.doubt_beside(first, late)) {
                Some(doubt) if late.due.is_some() => records.doubt(id, Doubt::When, doubt),
                _ if first.is_some_and(|first| first.moment == moment) => {}
                _ => drop(self.0.insert(id.clone(), new)),
            }
        }
    }
}

impl Timing {
    fn doubt_beside(&self, first: &Self, late: &Late) -> Option<String> {
        let is_new_work = self.fingerprint != first.fingerprint || self.faults < first.faults;
        let are_comparable =
            self.worksheet_zone.is_some() && self.worksheet_zone == first.worksheet_zone;
        match (is_new_work, self.moment == first.moment) {
            (true, true) => Some(format!(
                "The work has changed, but its time, {}, is still the one that was given for the \
                 earlier work. Give the new work's time with --times. If the earlier work is the right \
                 one, mark its download with --student, or with --fresh for the whole class.",
                late.show(self.moment)
            )),
            (false, false) if are_comparable => Some(format!(
                "The worksheet gives {} for this work, and an earlier run's gave {}. Download the \
                 worksheet and the submissions again, together.",
                late.show(self.moment),
                late.show(first.moment)
            )),
            _ => None,
        }
    }
}
