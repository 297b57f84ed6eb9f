//! Keeps one section's `ada` from taking the place of another's.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail};

use super::versions::{Received, Work};
use crate::platforms::intake::{Class, Student};

/// Fails if, in a class that is mostly new to the results, only a folder's name says that its
/// work replaces someone's. `owners` are in the order of the class's students.
pub fn check(
    received: &Received,
    class: &Class,
    path: &Path,
    owners: &[Option<String>],
) -> Result<()> {
    let has_other_paths = |work: &Work| work.versions.iter().any(|version| version.from != path);
    let known: Vec<(&Student, &String, &Work)> = class
        .students
        .iter()
        .zip(owners)
        .filter_map(|(student, owner)| {
            let (id, work) = received.0.get_key_value(owner.as_ref()?)?;
            has_other_paths(work).then_some((student, id, work))
        })
        .collect();
    // With most of those who were marked elsewhere, it is the same class, which has grown.
    let elsewhere = received.0.values().filter(|work| has_other_paths(work)).count();
    let has_grown = known.len() > 1 && 2 * known.len() > elsewhere;
    if has_grown || 2 * known.len() >= class.students.len() {
        return Ok(());
    }
    for (student, id, work) in known {
        let location = path.join(class.places.get(&student.id).unwrap_or(&student.id));
        let was_there = work.versions.iter().any(|old| old.from.join(&old.place) == location);
        if student.people.is_empty() && !was_there && !is_known_work(student, work) {
            bail!(
                "most of those in {} are new to these results, so its {} may not be the {id} who \
                 is in them already. If they are two students, rename the new one's folder. If \
                 they are one, mark that folder alone first.",
                path.display(),
                student.id
            );
        }
    }
    Ok(())
}

fn is_known_work(student: &Student, work: &Work) -> bool {
    let attempts = work.versions.iter().flat_map(|version| &version.attempts);
    let mut known: HashSet<String> =
        attempts.map(|attempt| attempt.sources.fingerprint()).collect();
    known.extend(
        work.old_row.as_ref().and_then(|row| row["fingerprint"].as_str()).map(String::from),
    );
    student.attempts.last().is_some_and(|last| known.contains(&last.sources.fingerprint()))
}
