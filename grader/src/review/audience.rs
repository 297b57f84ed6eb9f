//! Whom a decision that is made on one row can be for: a student, a whole group, or one of its members.

use anyhow::{Context, Result};

use super::state::{State, key_of};
use crate::common::text;
use crate::marking::{self, Marked};

/// One choice under "For".
pub struct Audience {
    /// What the page names it by. The first choice of a row has that row's key.
    pub key: String,
    pub label: String,
    /// What an entry names it by.
    pub id: String,
    pub is_a_member: bool,
}

/// The usual one comes first.
pub fn of(state: &State, row: &Marked, hides_names: bool) -> Vec<Audience> {
    let group = state.class.submission(row.submission_id()).unwrap_or(row);
    let choice = |id: String, label: String, is_a_member| Audience {
        key: format!("{}/{}", key_of(&row.id), key_of(&id)),
        label,
        id,
        is_a_member,
    };
    let is_a_group = group.people.len() > 1;
    let label = if is_a_group { "The whole group" } else { "This student" };
    let mut choices = vec![choice(group.id.clone(), label.into(), false)];
    for (member, person) in group.people.iter().enumerate() {
        if is_a_group && row.people.contains(person) {
            let label = match hides_names {
                true => format!("Only member {}", member + 1),
                false => format!("Only {}", text::printable(person.label())),
            };
            choices.push(choice(marking::member_id(group, member), label, true));
        }
    }
    if row.member_of.is_some() {
        choices.reverse();
    }
    choices[0].key = key_of(&row.id);
    choices
}

/// The row that the page had open, and the choice that it made there.
pub fn find<'a>(state: &'a State, key: &str) -> Result<(&'a Marked, Audience)> {
    let row = state.find(key.split('/').next().unwrap_or_default())?;
    let found = of(state, row, false).into_iter().find(|choice| choice.key == key);
    Ok((row, found.context("That group has changed since the dialog was opened.")?))
}
