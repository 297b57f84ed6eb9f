//! Which row of a table is which submission. Ids decide; a name does only if it is nobody else's.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::keys::{
    Keys, everyday_ids, holds_a_word, ids, ids_with_kinds, name_as_written, name_in_any_order,
    normal_id,
};
use super::linker::{Matches, RowMatcher, Trust};
use super::listed::ListedPerson;
use super::moodle_number::Numbers;
use super::{groups, saved_id};
use crate::platforms::intake::{Person, Student};

/// How the folder of a bare clone ends.
const BARE: &str = ".git";

/// The ways of matching, surest first. Each sees only the rows that those before it left free.
const PASSES: [fn(&mut RowMatcher); 14] = [
    by_member_with_a_mark_of_their_own,
    by_submission_column,
    by_group_named_on_the_platform,
    by_id_of_the_same_kind,
    by_moodles_number,
    by_id_of_unknown_kind,
    by_everyday_id,
    by_folder_named_with_platform_id,
    by_folder_named_after_group,
    by_repository_name,
    by_username_before_name,
    by_name_as_written,
    by_name_in_any_order,
    suspect_rounded_ids,
];

/// Finds the rows of each student.
pub fn link(students: &[Student], rows: &[ListedPerson]) -> Matches {
    let mut linker = RowMatcher::new(students, rows);
    for pass in PASSES {
        pass(&mut linker);
    }
    linker.finish()
}

/// `team-1/ada` is a member of `team-1`, whose row must not go with the rest of the group's.
fn by_member_with_a_mark_of_their_own(linker: &mut RowMatcher) {
    let all: HashSet<&str> = linker.students.iter().map(|student| &*student.id).collect();
    let keys = |person: &Person| match ids_with_kinds(person) {
        none if none.is_empty() => name_as_written(&person.name),
        ids => ids,
    };
    let of_member = |student: &Student| match student.id.rsplit_once('/') {
        Some((group, _)) if all.contains(group) => of_each_member(student, keys),
        _ => Keys::new(),
    };
    linker.link(Trust::IfUnique, of_member, |row| keys(&row.described()));
}

/// The instructor has written the submission's id in the row.
fn by_submission_column(linker: &mut RowMatcher) {
    linker.link(Trust::Sure, own_id, |row| vec![normal_id(&row.submission)]);
}

/// A platform names a group's work after the group, and the number beside that is nobody's.
/// So this comes before any pass that looks at numbers.
fn by_group_named_on_the_platform(linker: &mut RowMatcher) {
    fn name(student: &Student, is_its_platform: impl Fn(&Person) -> bool) -> Option<&str> {
        let [only] = &student.people[..] else { return None };
        is_its_platform(only).then_some(&only.name)
    }
    let is_moodles = |person: &Person| !person.participant.is_empty();
    let is_canvass = |person: &Person| !person.platform_id.is_empty();
    linker.link_groups(|student| name(student, is_moodles), groups::as_in_moodle);
    linker.link_groups(|student| name(student, is_canvass), groups::as_in_canvas);
    // Between Moodle's download and its own worksheet, another spelling is another group.
    let is_a_worksheet = linker.rows.iter().any(|row| is_moodles(&row.person));
    let may_vary = |person: &Person| !(is_canvass(person) || is_a_worksheet && is_moodles(person));
    linker.link_groups(|student| name(student, may_vary), groups::as_typed);
}

/// Both sides have the same student number, say, or the same address.
fn by_id_of_the_same_kind(linker: &mut RowMatcher) {
    linker.link(
        Trust::Id,
        |student| of_each_member(student, |person| ids_with_kinds(&without_number(person))),
        |row| ids_with_kinds(&row.person),
    );
}

/// A group's number is never taken for a participant's.
fn by_moodles_number(linker: &mut RowMatcher) {
    let numbers = Numbers::of(linker.students, linker.rows);
    let own = |student: &Student| of_each_member(student, |it| vec![normal_id(&it.participant)]);
    let is_theirs = |student: &Student, row: &ListedPerson| {
        student.people.iter().any(|person| numbers.is_of(person, &row.person))
    };
    linker.link_if(Trust::Id, own, |row| vec![normal_id(&row.person.participant)], is_theirs);
    linker.link_if(Trust::IfUnique, own, ids_of_unknown_kind, is_theirs);
}

/// A column headed just "ID" or "Submission" may hold any kind of id. Canvas's number for one
/// student may be the university's for another, so the names must not disagree.
fn by_id_of_unknown_kind(linker: &mut RowMatcher) {
    let is_a_stranger = |person: &Person, row: &ListedPerson| {
        ids_of_unknown_kind(row).contains(&normal_id(&person.platform_id))
            && ![&person.platform_id, &person.name, &row.person.name].iter().any(|it| it.is_empty())
            && person.name != "anon"
            && !holds_a_word(&person.name, &row.person.name)
    };
    linker.link_if(
        Trust::IfUnique,
        |student| {
            let own = of_each_member(student, |person| ids(&without_number(person)).to_vec());
            [own, own_id(student)].concat()
        },
        ids_of_unknown_kind,
        |student, row| !student.people.iter().any(|person| is_a_stranger(person, row)),
    );
}

/// A folder may be named by any id, and a username may be the start of an address.
fn by_everyday_id(linker: &mut RowMatcher) {
    linker.link(
        Trust::IfUnique,
        |student| [of_each_member(student, everyday_ids), own_id(student)].concat(),
        everyday_ids_in,
    );
}

/// A plain folder may be named by Canvas's number for its owner.
fn by_folder_named_with_platform_id(linker: &mut RowMatcher) {
    linker.link(
        Trust::IfUnique,
        |student| if student.people.is_empty() { own_id(student) } else { Keys::new() },
        |row| vec![normal_id(&row.person.platform_id)],
    );
}

/// A folder called `team-3` is the work of everyone in the group "Team 3".
fn by_folder_named_after_group(linker: &mut RowMatcher) {
    // The id that Moodle or Canvas gives ends in a number that is no part of a name.
    let is_plain = |person: &Person| person.participant.is_empty() && person.platform_id.is_empty();
    linker.link_groups(|it| it.people.iter().all(is_plain).then_some(&it.id), groups::as_typed);
}

/// A repository is called `assignment-login` or `assignment-group`. Either part may have
/// a hyphen in it, so each prefix that could be the assignment's is tried.
fn by_repository_name(linker: &mut RowMatcher) {
    for prefix in shared_prefixes(linker.students) {
        let rest = |student: &Student| {
            Keys::from_iter(student.id.trim_end_matches(BARE).strip_prefix(prefix).map(normal_id))
        };
        linker.link(Trust::IfUnique, rest, everyday_ids_in);
        linker.link_groups(|student| student.id.strip_prefix(prefix), groups::as_typed);
    }
}

/// Some Brightspace sites put the username before the name.
fn by_username_before_name(linker: &mut RowMatcher) {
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
fn by_name_as_written(linker: &mut RowMatcher) {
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
fn by_name_in_any_order(linker: &mut RowMatcher) {
    linker.link(
        Trust::IfUnique,
        |student| of_each_name(student, name_in_any_order),
        |row| name_in_any_order(&row.person.name),
    );
}

/// `1.04E+3` links nobody, and leaves a doubt about everyone whom it could be.
fn suspect_rounded_ids(linker: &mut RowMatcher) {
    let mut own_ids: Option<HashMap<&str, Keys>> = None;
    let students = linker.students;
    for (index, row) in linker.rows.iter().enumerate() {
        for cell in row.unclear_ids() {
            let all = own_ids.get_or_insert_with(|| {
                let keys = |it| [of_each_member(it, |one| ids(one).to_vec()), own_id(it)].concat();
                students.iter().map(|student| (&*student.id, keys(student))).collect()
            });
            linker.suspect(index, |it| all[&*it.id].iter().any(|id| saved_id::may_be(cell, id)));
        }
    }
}

/// Moodle's number has a pass of its own.
fn without_number(person: &Person) -> Person {
    Person { participant: String::new(), ..person.clone() }
}

fn ids_of_unknown_kind(row: &ListedPerson) -> Keys {
    vec![normal_id(&row.any_id), normal_id(&row.submission)]
}

fn own_id(student: &Student) -> Keys {
    let of_a_clone = student.id.strip_suffix(BARE);
    [&*student.id].into_iter().chain(of_a_clone).map(normal_id).collect()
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
