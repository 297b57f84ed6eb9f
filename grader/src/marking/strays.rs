//! Overrides that match nobody. Each was meant for someone, whose mark is wrong without it.

use super::marked::Marked;
use super::review::Concern;
use super::seen::Seen;
use crate::overrides::Override;
use crate::platforms::intake::{Person, Student};
use crate::platforms::records::Directory;

/// Holds the marks of those whom `entry` may be for. `students` are in the order of `submissions`.
pub fn hold_for_stray(
    entry: &Override,
    (students, absent): (&[Student], &[Person]),
    submissions: &mut [Marked],
    seen: &mut Seen,
) {
    if !Directory::of_people(absent).find_person(&entry.student).is_empty() {
        return;
    }
    let owner = seen.of(entry).owner.clone();
    let work = seen.known_work(entry);
    // Whoever it once matched may have lost that name, or be here under a new id, or have left.
    let may_be_for = |marked: &Marked| {
        let is_a_newcomer = owner.is_none() || !seen.has_marked(&marked.id);
        owner.as_ref() == Some(&marked.id)
            || (is_a_newcomer && work.is_some_and(|work| work.has_the_files_of(marked)))
    };
    let mut places: Vec<usize> =
        (0..students.len()).filter(|&at| may_be_for(&submissions[at])).collect();
    if owner.is_none() && work.is_none() {
        places = Directory::near(students, &entry.student);
    } else if let [index] = places[..] {
        seen.of(entry).owner = Some(submissions[index].id.clone());
    }
    let message = format!(
        "The override at {} is for \"{}\", which matches no submission, and may be meant for this \
         one. Give it an id from grades.csv, or delete it.",
        entry.place, entry.student
    );
    for index in places {
        let about = format!("{} stray", entry.id);
        submissions[index].flag_about(Concern::UnusedOverride, &about, &message).holds = true;
    }
}
