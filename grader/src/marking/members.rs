//! The members of a group: whom a decision names, and who is in two submissions.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, bail};

use super::marked::Marked;
use super::review::Concern;
use crate::common::text;
use crate::platforms::intake::{Person, ReturnAddress, Student};
use crate::platforms::records::{Directory, are_one_person, ids_with_kinds};

/// An id that more people than this have, such as "n/a", says nothing about them.
const MOST_TRIED: usize = 8;

/// The place of a submission, and of a member among its people if only that one is meant.
pub type Whom = (usize, Option<usize>);

/// Whom `key` means: nobody, one submission, or one person in each submission that they are in.
/// `what` is the thing that names them.
pub fn find(directory: &Directory, class: &[Student], key: &str, what: &str) -> Result<Vec<Whom>> {
    let (mut places, mut name) = (directory.find(key), key);
    // The id of a member's own row. They may have moved to another group since.
    if let Some((group, member)) = key.rsplit_once('/').filter(|_| places.is_empty()) {
        (places, name) = (directory.find_person(member), member);
        if let Some(&index) = places.iter().find(|&&index| class[index].id == group) {
            places = vec![index];
        }
    } else if places.len() == 1 && directory.is_an_id(key) {
        return Ok(vec![(places[0], None)]);
    }
    let named = |&index: &usize| {
        let members = Directory::of_people(&class[index].people).find_person(name);
        members.into_iter().map(move |member| (index, member))
    };
    let named: Vec<(usize, usize)> = places.iter().flat_map(named).collect();
    let person = |&(index, member): &(usize, usize)| &class[index].people[member];
    let is_one = |other| other == &named[0] || are_one_person(person(&named[0]), person(other));
    if named.len() != places.len() || !named.iter().all(is_one) {
        let ids: Vec<&str> = match places[..] {
            [_] => named.iter().map(|found| person(found).label()).collect(),
            _ => places.iter().map(|&index| &*class[index].id).collect(),
        };
        bail!("{what}: \"{key}\" could be {}. Use the id.", ids[..ids.len().min(2)].join(" or "));
    }
    let whom = |(index, member): (usize, usize)| {
        (index, (class[index].people.len() > 1).then_some(member))
    };
    Ok(named.into_iter().map(whom).collect())
}

/// The group's row, and then one for each of the `named` members. Each comes with the member whose
/// decisions are its own. If all are named, the first keeps the group's row.
pub fn split(group: Marked, named: &BTreeSet<usize>) -> Vec<(Marked, Option<usize>)> {
    if named.is_empty() {
        return vec![(group, None)];
    }
    let row = |members: &[usize]| {
        let people: Vec<Person> = members.iter().map(|&one| group.people[one].clone()).collect();
        Marked { name: names(&people), people, ..group.clone() }
    };
    let own = |&member: &usize| {
        let id = member_id(&group, member);
        // A platform shows the whole group whatever is sent to its address.
        let (member_of, return_address) = (Some(group.id.clone()), ReturnAddress::Unknown);
        (Marked { id, member_of, return_address, ..row(&[member]) }, Some(member))
    };
    let mut rows: Vec<_> = named.iter().map(own).collect();
    let others: Vec<usize> = (0..group.people.len()).filter(|one| !named.contains(one)).collect();
    match others[..] {
        [] => rows[0].0.id.clone_from(&group.id),
        _ => rows.insert(0, (row(&others), None)),
    }
    rows
}

/// The id of a member's own row, by which an entry names that member alone.
pub fn member_id(group: &Marked, member: usize) -> String {
    format!("{}/{}", group.id, label(&group.people, member))
}

/// "Ada Quill and Bo Fir".
pub fn names(people: &[Person]) -> String {
    let names = people.iter().map(|person| person.name.as_str()).filter(|name| !name.is_empty());
    names.collect::<Vec<_>>().join(" and ")
}

/// Something by which [`find`] finds this member, and no other of the group.
fn label(people: &[Person], member: usize) -> String {
    let Person { name, email, student_id, username, platform_id, participant } = &people[member];
    let directory = Directory::of_people(people);
    let is_theirs = |key: &&String| !key.contains('/') && directory.find_person(key) == [member];
    let found =
        [student_id, username, email, platform_id, participant, name].into_iter().find(is_theirs);
    found.cloned().unwrap_or_else(|| name.replace('/', ""))
}

/// Holds each submission that shares a person with another, since a person gets one mark.
pub fn hold_shared_people(submissions: &mut [Marked]) {
    let mut by_key: HashMap<String, Vec<(usize, &Person)>> = HashMap::new();
    let mut shared: BTreeMap<(usize, usize), String> = BTreeMap::new();
    for (index, marked) in submissions.iter().enumerate() {
        for person in &marked.people {
            let mut keys = ids_with_kinds(person);
            // With no ids to go by, a name is doubt enough in a group.
            let is_only_named = keys.is_empty() && !person.name.is_empty();
            keys.extend(is_only_named.then(|| person.name.to_lowercase()));
            for key in keys {
                let others = by_key.entry(key).or_default();
                let is_them = |&&(other, known): &&(usize, &Person)| {
                    let has_a_group = marked.people.len().max(submissions[other].people.len()) > 1;
                    other != index
                        && if is_only_named { has_a_group } else { are_one_person(known, person) }
                };
                for &(other, _) in others.iter().take(MOST_TRIED).filter(is_them) {
                    shared.insert((index, other), person.label().to_string());
                    shared.insert((other, index), person.label().to_string());
                }
                others.push((index, person));
            }
        }
    }
    for ((index, other), who) in shared {
        let other = text::printable(&submissions[other].id);
        let message = format!(
            "{who} is in this submission and in {other}, and can have only one mark. Correct the \
             roster, or take one of them out with --remove."
        );
        submissions[index].flag(Concern::Identity, message);
    }
}
