//! Moodle's "Upload multiple feedback files in a zip". It goes by the number in a folder's name.
//!
//! For a group's work, newer releases look for the group's number and older ones for a
//! participant's. Each passes over a number that it does not know, so both are written.

use super::reply::{Content, NOT_IN_A_DOWNLOAD, PAGE, Replies, Reply, one_part};
use crate::marking::Marked;
use crate::platforms::intake::ReturnAddress;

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
    let mut replies: Vec<Reply> = Vec::new();
    for (name, number) in own.into_iter().chain(members) {
        if !number.is_empty() && replies.iter().all(|reply| reply.recipient != *number) {
            replies.push(Reply {
                recipient: number.clone(),
                name: format!("{}_{number}_assignsubmission_file{separator}{PAGE}", field(name)),
                content: Content::Page,
            });
        }
    }
    if replies.is_empty() { Err(why_none) } else { Ok(replies) }
}

/// The number must be the second field between `_`, and a name that looks hidden is passed over.
fn field(name: &str) -> String {
    let name = one_part(name).replace('_', " ");
    match name.trim_start_matches(['.', '~', ' ']) {
        "" => "Participant".to_string(),
        name => name.to_string(),
    }
}
