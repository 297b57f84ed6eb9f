//! Which row of a table is which submission. Ids decide; a name does only if it is nobody else's.

use std::collections::{BTreeSet, HashMap};

use super::keys::{
    Keys, everyday_ids, ids, ids_with_kinds, name_as_written, name_in_any_order, normal_id,
};
use super::linker::{Linker, Links, Trust};
use super::listed::ListedPerson;
use crate::platforms::intake::{Person, Student};

/// The ways of matching, surest first. Each sees only the rows that those before it left free.
const PASSES: [fn(&mut Linker); 11] = [
    by_submission_column,
    by_group_named_on_the_platform,
    by_id_of_the_same_kind,
    by_id_of_unknown_kind,
    by_everyday_id,
    by_folder_named_with_platform_id,
    by_folder_named_after_group,
    by_repository_name,
    by_username_before_name,
    by_name_as_written,
    by_name_in_any_order,
];

/// Finds the rows of each student.
pub fn link(students: &[Student], rows: &[ListedPerson]) -> Links {
    let mut linker = Linker::new(students, rows);
    for pass in PASSES {
        pass(&mut linker);
    }
    linker.into_links()
}

/// The instructor has written the submission's id in the row.
fn by_submission_column(linker: &mut Linker) {
    linker.link(Trust::Sure, own_id, |row| vec![normal_id(&row.submission)]);
}

/// A platform names a group's work after the group, and the number beside that is nobody's.
/// So this comes before any pass that looks at numbers.
fn by_group_named_on_the_platform(linker: &mut Linker) {
    linker.link(
        Trust::Group,
        |student| of_each_member(student, |person| name_as_written(&person.name)),
        |row| name_as_written(&row.group),
    );
}

/// Both sides have the same student number, say, or the same address.
fn by_id_of_the_same_kind(linker: &mut Linker) {
    linker.link(
        Trust::Sure,
        |student| of_each_member(student, ids_with_kinds),
        |row| ids_with_kinds(&row.person),
    );
}

/// A column headed just "ID" or "Submission" may hold any kind of id.
fn by_id_of_unknown_kind(linker: &mut Linker) {
    linker.link(
        Trust::IfUnique,
        |student| {
            [of_each_member(student, |person| ids(person).to_vec()), own_id(student)].concat()
        },
        |row| vec![normal_id(&row.any_id), normal_id(&row.submission)],
    );
}

/// A folder may be named by any id, and a username may be the start of an address.
fn by_everyday_id(linker: &mut Linker) {
    linker.link(
        Trust::IfUnique,
        |student| [of_each_member(student, everyday_ids), own_id(student)].concat(),
        everyday_ids_in,
    );
}

/// A plain folder may be named by Canvas's number for its owner.
fn by_folder_named_with_platform_id(linker: &mut Linker) {
    linker.link(
        Trust::IfUnique,
        |student| if student.people.is_empty() { own_id(student) } else { Keys::new() },
        |row| vec![normal_id(&row.person.platform_id)],
    );
}

/// A folder called `team-3` is the work of everyone in the group "Team 3".
fn by_folder_named_after_group(linker: &mut Linker) {
    linker.link(
        Trust::Group,
        |student| name_as_written(&student.id),
        |row| name_as_written(&row.group),
    );
}

/// A repository is called `assignment-login` or `assignment-group`. Either part may have
/// a hyphen in it, so each prefix that could be the assignment's is tried.
fn by_repository_name(linker: &mut Linker) {
    for prefix in shared_prefixes(linker.students) {
        let rest =
            |student: &Student| Keys::from_iter(student.id.strip_prefix(prefix).map(normal_id));
        linker.link(Trust::IfUnique, rest, everyday_ids_in);
        linker.link(Trust::Group, rest, |row| vec![normal_id(&row.group)]);
    }
}

/// Some Brightspace sites put the username before the name.
fn by_username_before_name(linker: &mut Linker) {
    let first_word = |person: &Person| {
        let is_a_username =
            |word: &&str| !word.contains(char::is_uppercase) && ids_with_kinds(person).is_empty();
        person.name.split(' ').take(1).filter(is_a_username).map(normal_id).collect()
    };
    linker.link(
        Trust::IfUnique,
        |student| of_each_member(student, first_word),
        |row| vec![normal_id(&row.person.username)],
    );
}

/// This tells "Lee Morgan" from "Morgan Lee". A name with a comma has been turned round.
fn by_name_as_written(linker: &mut Linker) {
    linker.link(
        Trust::IfUnique,
        |student| of_each_name(student, name_as_written),
        |row| match &row.person.name {
            name if name.contains(',') => Keys::new(),
            name => name_as_written(name),
        },
    );
}

/// "Quill, Ada", "Ada Quill" and `quillada` are one person.
fn by_name_in_any_order(linker: &mut Linker) {
    linker.link(
        Trust::IfUnique,
        |student| of_each_name(student, name_in_any_order),
        |row| name_in_any_order(&row.person.name),
    );
}

fn own_id(student: &Student) -> Keys {
    vec![normal_id(&student.id)]
}

fn of_each_member(student: &Student, keys: fn(&Person) -> Keys) -> Keys {
    student.people.iter().flat_map(keys).collect()
}

/// Where nobody is known, the folder's name may be a person's.
fn of_each_name(student: &Student, keys: fn(&str) -> Keys) -> Keys {
    match &student.people[..] {
        [] => keys(&student.id),
        people => people.iter().flat_map(|person| keys(&person.name)).collect(),
    }
}

fn everyday_ids_in(row: &ListedPerson) -> Keys {
    [everyday_ids(&row.person), vec![normal_id(&row.any_id)]].concat()
}

/// What most folders' names with a separator in them begin with, shortest first.
fn shared_prefixes(students: &[Student]) -> BTreeSet<&str> {
    let folders = students
        .iter()
        .filter(|student| student.people.is_empty())
        .map(|student| student.id.as_str());
    let folders: Vec<&str> = folders.filter(|id| id.contains(['-', '_'])).collect();
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for id in &folders {
        id.match_indices(['-', '_'])
            .for_each(|(at, _)| *counts.entry(&id[..=at]).or_default() += 1);
    }
    counts
        .into_iter()
        .filter(|&(_, count)| 2 * count > folders.len())
        .map(|(prefix, _)| prefix)
        .collect()
}
