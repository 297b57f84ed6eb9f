//! Which student in the results a submission belongs to: the one whose work lay in the same place,
//! or else has the same id, the same account on the platform, or the same people.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::versions::{Received, Version};
use crate::platforms::intake::{Class, Person, Student, Submission, without_archive_ending};
use crate::platforms::records::{Directory, Records, ids};

/// For each of the class's students, their id in the results, if they are there. If the instructor
/// has `asked_for` one, the class is left with that one alone.
pub fn find(
    received: &Received,
    class: &mut Class,
    path: &Path,
    asked_for: Option<&str>,
    records: &Records,
) -> Result<Vec<Option<String>>> {
    let Some(key) = asked_for else {
        let owners = of_each(received, class, path, records)?;
        return check_namesakes(received, class, path, &owners).map(|()| owners);
    };
    let wanted = Some(named(received, key, "--student", records)?);
    if class.students.len() > 1 {
        let mut owners = of_each(received, class, path, records)?.into_iter();
        class.students.retain(|_| owners.next().flatten() == wanted);
    }
    ensure!(
        class.students.len() == 1,
        "--student: {} holds a class, and no work of \"{key}\"",
        path.display()
    );
    Ok(vec![wanted])
}

fn of_each(
    received: &Received,
    class: &Class,
    path: &Path,
    records: &Records,
) -> Result<Vec<Option<String>>> {
    let (mut at, mut by_account) = (HashMap::new(), HashMap::new());
    for (id, work) in &received.0 {
        for version in &work.versions {
            at.insert(plain(&version.location()), id);
            let own = version.attempts.iter().filter(|_| !version.was_named);
            by_account.extend(own.flat_map(accounts).map(|account| (account, id)));
        }
    }
    let surely = |student: &Student| {
        // `class/monday` has the `ada` of `class`, and `class/ada/src` is hers.
        let location = plain(&path.join(class.places.get(&student.id).map_or("", String::as_str)));
        let mut places = location.ancestors().take(if class.is_single { usize::MAX } else { 1 });
        let is_theirs = |id: &&String| !is_another_account(&received.0[*id].versions, student);
        let by_place = places.find_map(|index| at.get(index).copied()).filter(is_theirs);
        let by_id = || received.0.get_key_value(&student.id).map(|(id, _)| id);
        let on_the_platform = || {
            student.attempts.iter().flat_map(accounts).find_map(|key| by_account.get(&key).copied())
        };
        by_place.or_else(by_id).or_else(on_the_platform).cloned()
    };
    let mut owners: Vec<Option<String>> = class.students.iter().map(surely).collect();
    let mut taken: HashMap<String, &str> = HashMap::new();
    for (Student { id, .. }, owner) in class.students.iter().zip(&owners) {
        if let Some((owner, other)) =
            owner.as_ref().and_then(|owner| Some((owner, taken.insert(owner.clone(), id)?)))
        {
            bail!("{other} and {id} are both the work of {owner}. Take one of them away.");
        }
    }
    if received.0.is_empty() || owners.iter().all(Option::is_some) {
        return Ok(owners);
    }

    let by_person = ByPerson::of(received, records);
    let mut identified: Vec<Student> = class.students.iter().map(Student::without_work).collect();
    records.add_people(&mut identified);
    for (index, owner) in owners.iter_mut().enumerate().filter(|(_, owner)| owner.is_none()) {
        let student = &class.students[index];
        let mut found = by_person.find(&identified[index], student.people.is_empty());
        found.retain(|id| {
            !taken.contains_key(*id) && !is_another_account(&received.0[*id].versions, student)
        });
        if let [first, second, ..] = found[..] {
            bail!(
                "{} could be the work of {first} or of {second}. Give it the name of one of them, \
                 or mark it alone with --student.",
                student.id
            );
        }
        *owner = found.first().map(|id| id.to_string());
        taken.extend(owner.clone().map(|owner| (owner, &*student.id)));
    }
    Ok(owners)
}

/// `class/ada.zip` is the place `class/ada`.
fn plain(path: &Path) -> PathBuf {
    path.iter().map(|part| without_archive_ending(&part.to_string_lossy()).to_string()).collect()
}

/// What the platform knows an attempt's author by. An attachment is one student's too.
fn accounts(attempt: &Submission) -> Vec<String> {
    let attachments = attempt.return_address.attachment_ids().into_iter().map(|id| id.to_string());
    attempt.return_address.account().into_iter().chain(attachments).collect()
}

/// Whether one platform has the two under different accounts, whatever their names.
fn is_another_account(versions: &[Version], student: &Student) -> bool {
    let own = versions.iter().filter(|old| !old.was_named).flat_map(|old| &old.attempts);
    let known: Vec<String> = own.flat_map(accounts).collect();
    let new: Vec<String> = student.attempts.iter().flat_map(accounts).collect();
    let kind = |account: &str| account.rsplit_once(' ').map(|(kind, _)| kind.to_string());
    !new.iter().any(|one| known.contains(one))
        && new
            .iter()
            .filter_map(|one| kind(one))
            .any(|own| known.iter().any(|old| kind(old).as_ref() == Some(&own)))
}

/// Keeps one section's `ada` from taking the place of another's: it fails if, in a class that is
/// mostly new, only a folder's name says that its work replaces someone's.
fn check_namesakes(
    received: &Received,
    class: &Class,
    path: &Path,
    owners: &[Option<String>],
) -> Result<()> {
    let known: HashSet<&String> = owners.iter().flatten().collect();
    let has_grown = known.len() > 1 && 2 * known.len() > received.0.len();
    if has_grown || 2 * known.len() >= owners.len() {
        return Ok(());
    }
    for (student, id) in
        class.students.iter().zip(owners).filter(|(student, _)| student.people.is_empty())
    {
        let Some(id) = id else { continue };
        let location = path.join(class.places.get(&student.id).unwrap_or(&student.id));
        let new = Version::of(student.clone(), class.platform);
        ensure!(
            received.0[id]
                .versions
                .iter()
                .any(|old| (path.is_dir() && old.location() == location)
                    || old.has_the_sources_of(&new)),
            "most of those in {} are new to these results, so its {} may not be the {id} who is in \
             them already. If they are two students, rename the new one's folder. If they are one, \
             mark it with --student {id} first.",
            path.display(),
            student.id
        );
    }
    Ok(())
}

/// The id of the one student whom the instructor means by `key`, which followed `flag`.
pub fn named(received: &Received, key: &str, flag: &str, records: &Records) -> Result<String> {
    let ByPerson { students, directory } = ByPerson::of(received, records);
    match directory.find_one(&students, key, flag)? {
        Some(index) => Ok(students[index].id.clone()),
        None => bail!(
            "{flag}: \"{key}\" is nobody in these results. To add a student, \
             mark a folder that is named with their id."
        ),
    }
}

/// Those in the results, with all that the roster and the gradebook know of them.
struct ByPerson {
    students: Vec<Student>,
    directory: Directory,
}

impl ByPerson {
    fn of(received: &Received, records: &Records) -> Self {
        let mut students = received.people();
        records.add_people(&mut students);
        Self { directory: Directory::of(&students), students }
    }

    /// Those with the same people. Failing that, a plain folder may be named after someone.
    fn find(&self, student: &Student, is_plain: bool) -> Vec<&str> {
        let own_ids = student.people.iter().flat_map(ids).filter(|id| !id.is_empty());
        let mut found: BTreeSet<usize> =
            own_ids.flat_map(|id| self.directory.find_by_person(&id)).collect();
        found.retain(|&index| are_the_same(&student.people, &self.students[index].people));
        if found.is_empty() && is_plain {
            found.extend(self.directory.find(&student.id));
            // The roster may know that a folder is another person's, whatever its name suggests.
            found.retain(|&index| !are_told_apart(&student.people, &self.students[index].people));
        }
        if found.is_empty() {
            let in_a_section = format!("/{}", student.id);
            found.extend(
                (0..self.students.len())
                    .filter(|&index| self.students[index].id.ends_with(&in_a_section)),
            );
        }
        found.into_iter().map(|index| self.students[index].id.as_str()).collect()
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
