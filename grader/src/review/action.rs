//! One thing that a marker does, as the page sends it, and the entries that it makes.

use anyhow::{Result, ensure};
use jiff::Timestamp;
use serde::Deserialize;

use super::state::State;
use crate::overrides::{Change, CommentEntry, Document, EVERYONE, Entry, Override, Signature};

/// A comment or a reason that is longer than this was pasted by mistake.
const MOST_CHARACTERS: usize = 5000;

/// All of it is saved, or none.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    by: String,
    /// Each names its student by key.
    add: Vec<Entry>,
    save_comment: Option<CommentEntry>,
    /// The ids of the entries that the marker had in sight. A new one replaces those of its subject.
    /// One that came meanwhile is not replaced, and so shows as a conflict.
    seen: Vec<String>,
    withdraw: Vec<String>,
    /// With `withdraw`, this undoes a replacement, and so needs one of those to stand still.
    restore: Vec<String>,
    /// The side of a conflict that is to hold, and its rivals.
    keep: Option<(String, Vec<String>)>,
    /// An entry for earlier work, and the fingerprint of the work that it should be for.
    confirm: Option<(String, String)>,
}

impl Action {
    pub fn apply(self, state: &State, document: &mut Document) -> Result<()> {
        ensure!(!self.by.trim().is_empty(), "Give your name first, under \"Marking as\".");
        let at = format!("{:.3}", Timestamp::now());
        let signature = Signature { by: Some(self.by.trim().to_string()), at: Some(at) };
        let mut withdrawn = self.withdraw.clone();
        let entries =
            self.add.iter().map(|entry| checked(entry, state)).collect::<Result<Vec<_>>>()?;
        let seen: Vec<&Override> = state
            .overrides
            .entries
            .iter()
            .filter(|entry| entry.stands() && self.seen.contains(&entry.id))
            .collect();
        for (entry, change) in entries
            .iter()
            .filter(|(_, change)| change.sets_marks() || matches!(change, Change::Deduct { .. }))
        {
            let is_replaced = |old: &&&Override| {
                let is_for_the_same = (old.student == EVERYONE) == (entry.student == EVERYONE);
                let subject = change.subject(entry.fault.as_deref());
                is_for_the_same
                    && !old.adds_up()
                    && old.fault == entry.fault
                    && old.subject() == subject
            };
            withdrawn.extend(seen.iter().filter(is_replaced).map(|old| old.id.clone()));
        }
        if let Some(comment) = &self.save_comment {
            check_length(&comment.text)?;
            comment.check(&state.class.snapshot.scheme).map_err(anyhow::Error::msg)?;
            let old = state.overrides.comments.iter().filter(|old| old.name == comment.name);
            withdrawn.extend(old.map(|old| old.id.clone()).filter(|id| self.seen.contains(id)));
        }

        document.withdraw(&withdrawn, &signature)?;
        if self.withdraw.is_empty() || document.is_changed() {
            document.restore(&self.restore, &signature)?;
        }
        self.keep.iter().try_for_each(|(id, rivals)| document.keep(id, rivals, &signature))?;
        self.confirm.iter().try_for_each(|(id, work)| document.confirm(id, work, &signature))?;
        self.save_comment
            .iter()
            .try_for_each(|comment| document.add_comment(comment, &signature))?;
        entries.iter().try_for_each(|(entry, _)| document.add(entry, &signature))
    }
}

/// The entry as the file will have it. The marker is told of a mistake without a line's number.
fn checked(entry: &Entry, state: &State) -> Result<(Entry, Change)> {
    let change = entry.check(&state.class.snapshot.scheme).map_err(anyhow::Error::msg)?;
    entry.reason.iter().chain(&entry.comment).try_for_each(|text| check_length(text))?;
    let anyone = state.results.submissions.iter().find(|marked| !marked.is_from_an_older_grader());
    let entry = &anyone.map_or_else(|| entry.clone(), |marked| marked.pin(entry.clone()));
    if entry.student == EVERYONE {
        return Ok((Entry { submission: None, ..entry.clone() }, change));
    }
    let place = state.class.find(&entry.student)?;
    let marked = &state.results.submissions[place];
    ensure!(
        marked.id.trim() != EVERYONE,
        "A submission called {EVERYONE} would stand for everyone. Rename it."
    );
    ensure!(
        !marked.is_from_an_older_grader(),
        "An older grader marked this, and kept no copy of the work. Mark its files again first."
    );
    let submission = entry.submission.clone().or_else(|| Some(marked.work()));
    Ok((Entry { student: marked.id.clone(), submission, ..entry.clone() }, change))
}

fn check_length(text: &str) -> Result<()> {
    ensure!(
        text.chars().count() <= MOST_CHARACTERS,
        "That is longer than the limit of {MOST_CHARACTERS} characters."
    );
    Ok(())
}
