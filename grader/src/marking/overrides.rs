//! The instructor's last word, applied to one submission's marks.

use super::marked::{Concern, Marked, OverrideMark};
use super::total::add_up;
use crate::course::Course;
use crate::platforms::records::{Change, Override};

/// `is_stale` says of each override whether the work has changed since it was written.
pub fn apply_overrides(
    course: &Course,
    marked: &mut Marked,
    overrides: &[Override],
    mut is_stale: impl FnMut(&Override) -> bool,
) {
    for entry in overrides {
        let text = match entry.change {
            Change::Test { test, marks } => {
                let mark = &mut marked.tests[test - 1];
                format!(
                    "Test {test} is set to {marks}, from {}.",
                    std::mem::replace(&mut mark.marks, marks).normalize()
                )
            }
            Change::Style { style } => {
                format!(
                    "Style is set to {style}, from {}.",
                    std::mem::replace(&mut marked.style.marks, style)
                )
            }
            Change::Waive { waive } => {
                marked
                    .waived
                    .extend(marked.penalties.extract_if(.., |penalty| penalty.rule == waive));
                format!("The {} penalty is waived.", waive.name())
            }
        };
        let stale = is_stale(entry);
        if stale {
            let (place, start) = (&entry.place, &marked.fingerprint[..8]);
            let advice =
                format!("It still applies. To confirm it, add submission = \"{start}\" there.");
            marked.flag(
                Concern::StaleOverride,
                format!("The work has changed since the override at {place} was written. {advice}"),
            );
        }
        marked.overrides.push(OverrideMark {
            change: entry.change,
            text,
            reason: entry.reason.clone(),
            stale,
        });
    }
    add_up(course, marked);
}
