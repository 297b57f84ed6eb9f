//! The instructor's last word, applied to one submission's marks.

use super::marked::{Concern, Marked, OverrideMark};
use super::total::add_up;
use crate::course::Course;
use crate::platforms::records::{Change, Override};

/// `is_stale` says of each override whether the work has changed since it was written.
/// One that is stale, and would lower a mark, waits for the instructor.
pub fn apply_overrides(
    course: &Course,
    marked: &mut Marked,
    overrides: &[Override],
    mut is_stale: impl FnMut(&Override) -> bool,
) {
    for entry in overrides {
        let stale = is_stale(entry);
        if stale {
            let loss = loss(marked, entry.change);
            flag_stale(marked, entry, loss.as_deref());
            if loss.is_some() {
                continue;
            }
        }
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
                format!("The penalty for {} is waived.", waive.title().to_lowercase())
            }
        };
        marked.overrides.push(OverrideMark {
            change: entry.change,
            text,
            reason: entry.reason.clone(),
            stale,
        });
    }
    add_up(course, marked);
}

/// The change in words, if it lowers a mark.
fn loss(marked: &Marked, change: Change) -> Option<String> {
    let (what, earned, set) = match change {
        Change::Test { test, marks } => {
            (format!("test {test}"), marked.tests[test - 1].marks, marks)
        }
        Change::Style { style } => ("style".to_string(), marked.style.marks, style),
        Change::Waive { .. } => return None,
    };
    (set < earned).then(|| format!("{what} from {} to {}", earned.normalize(), set.normalize()))
}

fn flag_stale(marked: &mut Marked, entry: &Override, loss: Option<&str>) {
    let (place, start) = (&entry.place, &marked.fingerprint[..8]);
    let outcome = loss.map_or("It still applies".to_string(), |loss| {
        format!("It would lower {loss}, so it was not applied")
    });
    let verb = if entry.submission.is_some() { "set" } else { "add" };
    let message = format!(
        "The work has changed since the override at {place} was written. {outcome}. \
         To confirm it, {verb} submission = \"{start}\" there."
    );
    marked.flag(Concern::StaleOverride, message);
}
