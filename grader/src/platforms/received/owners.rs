//! Which student in the results a submission belongs to.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::versions::{Received, Version};
use crate::platforms::intake::{Class, Person, Platform, Student, without_archive_ending};
use crate::platforms::records::{Directory, Records, ids};

/// For each of the class's students, their id in the results, if they are there.
pub fn find(
    received: &Received,
    class: &Class,
    path: &Path,
    records: &Records,
) -> Result<Vec<Option<String>>> {
    let by_id = ById::of(received);
    let mut owners: Vec<Option<String>> = class
        .students
        .iter()
        .map(|student| {
            let location = class.places.get(&student.id).map(|place| path.join(place));
            let by_place = location.and_then(|location| by_id.at.get(&location));
            by_place
                .map(|id| id.to_string())
                .or_else(|| by_id.find(&student.id, path, class.is_single))
        })
        .collect();
    let mut first_with: HashMap<&str, &str> = HashMap::new();
    for (student, owner) in class.students.iter().zip(&owners) {
        let Some(owner) = owner else { continue };
        if let Some(other) = first_with.insert(owner, &student.id) {
            bail!(
                "{other} and {} are both the work of {owner}. Take one of them away.",
                student.id
            );
        }
    }
    if received.0.is_empty() || owners.iter().all(Option::is_some) {
        return Ok(owners);
    }

    let mut taken: HashSet<String> = owners.iter().flatten().cloned().collect();
    let is_from_here = |id: &str| received.0[id].versions.iter().any(|one| one.from == path);
    let by_person = ByPerson::of(received, records);
    let mut identified: Vec<Student> = class.students.iter().map(Student::without_work).collect();
    records.add_people(&mut identified);
    for (place, owner) in owners.iter_mut().enumerate().filter(|(_, owner)| owner.is_none()) {
        let is_plain = class.students[place].people.is_empty();
        let mut found = by_person.find(&identified[place], is_plain);
        let own_id = &class.students[place].id;
        let is_another = |old: &Version| {
            // Brightspace's people are often only names. Its own number for them ends the id.
            [old.platform, class.platform] == [Platform::Brightspace; 2]
                && old.id.rsplit('_').next() != own_id.rsplit('_').next()
        };
        found.retain(|id| !taken.contains(*id) && !received.0[*id].versions.iter().any(is_another));
        // Within one path, a new folder is a new student. Gradescope renames each resubmission.
        found.retain(|id| !(is_plain && is_from_here(id)));
        if let [first, second, ..] = found[..] {
            bail!(
                "{} could be the work of {first} or of {second}. Give it the name of one of them, \
                 or mark it alone with --student.",
                identified[place].id
            );
        }
        *owner = found.first().map(|id| id.to_string());
        taken.extend(owner.clone());
    }
    Ok(owners)
}

/// The id of the one student whom the instructor means by `key`, which followed `flag`.
pub fn named(received: &Received, key: &str, flag: &str, records: &Records) -> Result<String> {
    let ByPerson { students, directory, .. } = ByPerson::of(received, records);
    match directory.find(key)[..] {
        [place] => Ok(students[place].id.clone()),
        [first, second, ..] => {
            bail!(
                "{flag}: \"{key}\" could be {} or {}. Use the id.",
                students[first].id,
                students[second].id
            )
        }
        [] => bail!("{flag}: \"{key}\" is nobody in these results."),
    }
}

/// Ids in the results, by what a submission was called in each path.
struct ById<'a> {
    received: &'a Received,
    in_path: HashMap<&'a Path, HashMap<&'a str, &'a str>>,
    /// By where in a class the work lay. An id changes when another section gains a namesake.
    at: HashMap<PathBuf, &'a str>,
}

impl<'a> ById<'a> {
    fn of(received: &'a Received) -> Self {
        let mut in_path: HashMap<&Path, HashMap<&str, &str>> = HashMap::new();
        let mut at = HashMap::new();
        // A path that has been two students' is the one's who has it now.
        for is_current in [false, true] {
            for (id, work) in &received.0 {
                for version in work.versions.iter().filter(|one| one.is_current == is_current) {
                    let known = in_path.entry(&version.from).or_default();
                    known.insert(&version.id, id);
                    if !version.place.is_empty() {
                        known.insert(&version.place, id);
                        at.insert(version.from.join(&version.place), id.as_str());
                    }
                }
            }
        }
        Self { received, in_path, at }
    }

    /// `class/monday` has the `ada` whom `class` calls `monday/ada`, and `class/ada/src` is hers.
    fn find(&self, id: &str, path: &Path, is_single: bool) -> Option<String> {
        let within = |outer: &Path| {
            let (known, below) = (self.in_path.get(outer)?, path.strip_prefix(outer).ok()?);
            let owner = |name: &Path| {
                let name = name.to_string_lossy().replace('\\', "/");
                let name =
                    name.split('/').map(without_archive_ending).collect::<Vec<_>>().join("/");
                known.get(name.as_str()).copied()
            };
            match () {
                _ if outer == path => known.get(id).copied(),
                _ if is_single => below.ancestors().find_map(owner),
                _ => owner(&below.join(id)),
            }
        };
        let found = path.ancestors().find_map(within);
        found.or(self.received.0.contains_key(id).then_some(id)).map(String::from)
    }
}

/// Those in the results, with all that the roster and the gradebook know of them.
struct ByPerson {
    students: Vec<Student>,
    directory: Directory,
    /// Places in `students`, by an id without its section: `ada` for `monday/ada`.
    in_sections: HashMap<String, Vec<usize>>,
}

impl ByPerson {
    fn of(received: &Received, records: &Records) -> Self {
        let mut students = received.people();
        records.add_people(&mut students);
        let mut in_sections: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, student) in students.iter().enumerate() {
            if let Some((_, own)) = student.id.rsplit_once('/') {
                in_sections.entry(own.to_string()).or_default().push(place);
            }
        }
        Self { directory: Directory::of(&students), students, in_sections }
    }

    /// Those with the same people. Failing that, a plain folder may be named after someone.
    fn find(&self, student: &Student, is_plain: bool) -> Vec<&str> {
        let own_ids = student.people.iter().flat_map(ids).filter(|id| !id.is_empty());
        let mut found: BTreeSet<usize> =
            own_ids.flat_map(|id| self.directory.find_by_person(&id)).collect();
        found.retain(|&place| are_the_same(&student.people, &self.students[place].people));
        if found.is_empty() && is_plain {
            found.extend(self.directory.find(&student.id));
            // The roster may know that a folder is another person's, whatever its name suggests.
            found.retain(|&place| !are_told_apart(&student.people, &self.students[place].people));
        }
        if found.is_empty() {
            found.extend(self.in_sections.get(&student.id).into_iter().flatten());
        }
        found.into_iter().map(|place| self.students[place].id.as_str()).collect()
    }
}

/// For each kind of id that both have, whether it is the same.
fn agreements(one: &Person, other: &Person) -> Vec<bool> {
    let pairs = ids(one).into_iter().zip(ids(other));
    pairs
        .filter(|(one, other)| !one.is_empty() && !other.is_empty())
        .map(|(one, other)| one == other)
        .collect()
}

fn are_the_same(people: &[Person], others: &[Person]) -> bool {
    let is_among_them = |one: &Person| {
        let mut found = others.iter().map(|other| agreements(one, other));
        found.any(|agreements| !agreements.is_empty() && !agreements.contains(&false))
    };
    people.len() == others.len() && people.iter().all(is_among_them)
}

fn are_told_apart(people: &[Person], others: &[Person]) -> bool {
    let differs = |one: &Person| others.iter().all(|other| agreements(one, other).contains(&false));
    !others.is_empty() && people.iter().any(differs)
}
