//! Moodle's "Upload multiple feedback files in a zip". It goes by the number in a folder's name.
//!
//! For a group's work, newer releases look for the group's number and older ones for a
//! participant's. Each passes over a number that it does not know, so both are written.

use super::reply::{Content, NOT_IN_A_DOWNLOAD, PAGE, Replies, Returned, one_part};
use crate::marking::Marked;
use crate::platforms::intake::ReturnAddress;
use crate::reports::Results;

const NOBODY_KNOWN: &str =
    "It is the work of those in no group, and no roster's Submission column says whose it is";

/// Every release reads a folder that ends in this way.
const SAFE_SEPARATOR: &str = "_/";

pub fn replies(marked: &Marked) -> Replies {
    let (own, separator, why_none) = match &marked.return_address {
        ReturnAddress::Moodle { name, number, separator } => {
            (Some((name, number)), separator.as_str(), NOBODY_KNOWN)
        }
        _ => (None, SAFE_SEPARATOR, NOT_IN_A_DOWNLOAD),
    };
    let members = marked.people.iter().map(|person| (&person.name, &person.participant));
    let mut replies: Vec<Returned> = Vec::new();
    for (name, number) in own.into_iter().chain(members) {
        if !number.is_empty() && replies.iter().all(|reply| reply.recipient != *number) {
            replies.push(Returned {
                recipient: number.clone(),
                name: format!("{}_{number}_assignsubmission_file{separator}{PAGE}", field(name)),
                content: Content::Page,
            });
        }
    }
    if replies.is_empty() { Err(why_none) } else { Ok(replies) }
}

/// The members' numbers that may also be that of a group which handed in nothing. No download
/// shows such a number, but a course's groups are numbered in a run.
pub fn may_be_groups(results: &Results) -> Vec<&String> {
    let (mut groups, mut members) = (Vec::new(), Vec::new());
    for marked in &results.submissions {
        let ReturnAddress::Moodle { number, .. } = &marked.return_address else { continue };
        let own = marked.people.iter().map(|person| &person.participant);
        let others: Vec<&String> = own.filter(|own| !own.is_empty() && *own != number).collect();
        groups.extend(number.parse::<usize>().ok().filter(|_| !others.is_empty()));
        members.extend(others);
    }
    let (unseen, ends) = (results.absent.len(), groups.iter().min().zip(groups.iter().max()));
    let Some((first, last)) = ends.filter(|_| unseen > 0) else { return Vec::new() };
    let run = first.saturating_sub(unseen)..=last.saturating_add(unseen);
    members.retain(|number| number.parse().is_ok_and(|number: usize| run.contains(&number)));
    members
}

/// The number must be the second field between `_`, and a name that looks hidden is passed over.
fn field(name: &str) -> String {
    let name = one_part(name).replace('_', " ");
    match name.trim_start_matches(['.', '~', ' ']) {
        "" => "Participant".to_string(),
        name => name.to_string(),
    }
}
