//! One thing that a marker does, as the page sends it, and the entries that it makes.

use anyhow::{Result, ensure};
use jiff::Timestamp;
use serde::Deserialize;

use super::audience;
use super::state::{State, key_of_comment};
use crate::common::sources::short_name;
use crate::common::text;
use crate::marking::{Decision, Marked, Outcome};
use crate::overrides::{Change, CommentEntry, Document, EVERYONE, Entry, Signature};

/// A comment or a reason that is longer than this was pasted by mistake.
const MOST_CHARACTERS: usize = 5000;

/// All of it is saved, or none.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    by: String,
    /// The id of the review that the page was opened on.
    pub review: Option<String>,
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
    pub fn apply<'s>(mut self, state: &'s State, document: &mut Document) -> Result<()> {
        self.name_saved_comments(state);
        ensure!(!self.by.trim().is_empty(), "Give your name first, under \"Marking as\".");
        let at = format!("{:.3}", Timestamp::now());
        let signature = Signature { by: Some(self.by.trim().to_string()), at: Some(at) };
        let mut withdrawn = self.withdraw.clone();
        let entries =
            self.add.iter().map(|entry| checked(entry, state)).collect::<Result<Vec<_>>>()?;
        let in_sight = |row: &'s Marked| {
            let seen = row.decisions.iter().filter(|old| self.seen.contains(&old.entry.id));
            seen.map(move |old| (row, old))
        };
        for (row, old) in state.results.submissions.iter().flat_map(in_sight) {
            let is_replaced = entries.iter().any(|new| new.replaces(old, row));
            withdrawn.extend(is_replaced.then(|| old.entry.id.clone()));
        }
        withdrawn.dedup();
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
        entries.iter().try_for_each(|new| document.add(&new.entry, &signature))
    }

    /// The page knows a saved comment by its key, and may have had its words with names blanked.
    fn name_saved_comments(&mut self, state: &State) {
        let all = &state.overrides.comments;
        let used = self.add.iter_mut().filter_map(|entry| entry.saved_comment.as_mut());
        for name in used.chain(self.save_comment.iter_mut().map(|comment| &mut comment.name)) {
            if let Some(saved) = all.iter().find(|saved| key_of_comment(&saved.name) == *name) {
                name.clone_from(&saved.name);
            }
        }
        if let Some(new) = &mut self.save_comment {
            let mut wordings = state.overrides.wordings(&new.name).into_iter();
            let same = wordings.find(|old| state.mask(true).sentence(&old.text) == new.text);
            same.into_iter().for_each(|old| new.text.clone_from(&old.text));
        }
    }
}

/// The file that the page calls `shown`, whether or not it hides names.
fn file_called(shown: &str, marked: &Marked, state: &State) -> String {
    let names = marked.sources.iter().map(|(path, _)| text::printable(short_name(path)));
    let names: Vec<String> = names.collect();
    let place = names.iter().position(|name| name == shown).or_else(|| {
        state.mask(true).file_names(&marked.sources).iter().position(|name| name == shown)
    });
    place.map_or(shown.to_string(), |place| names[place].clone())
}

/// An entry as the file will have it.
struct Checked {
    entry: Entry,
    change: Change,
    is_for_a_member: bool,
}

impl Checked {
    /// Whether `old`, a decision on `row`, sets the same marks for the same people.
    fn replaces(&self, old: &Decision, row: &Marked) -> bool {
        let Self { entry, change, is_for_a_member } = self;
        let was_for_a_member = row.member_of.is_some() && old.shared_with.is_empty();
        (change.sets_marks() || matches!(change, Change::Deduct { .. }))
            && !matches!(old.outcome, Outcome::Withdrawn | Outcome::Unclear)
            && !old.entry.adds_up()
            && (old.entry.student == EVERYONE) == (entry.student == EVERYONE)
            && was_for_a_member == *is_for_a_member
            && old.entry.fault == entry.fault
            && old.entry.subject() == change.subject(entry.fault.as_deref())
    }
}

/// The marker is told of a mistake without a line's number.
fn checked(entry: &Entry, state: &State) -> Result<Checked> {
    let change = entry.check(&state.class.snapshot.scheme).map_err(anyhow::Error::msg)?;
    entry.reason.iter().chain(&entry.comment).try_for_each(|text| check_length(text))?;
    let anyone = state.results.submissions.first();
    let entry = &anyone.map_or_else(|| entry.clone(), |marked| marked.pin(entry.clone()));
    if entry.student == EVERYONE {
        let entry = Entry { submission: None, ..entry.clone() };
        return Ok(Checked { entry, change, is_for_a_member: false });
    }
    let (marked, audience) = audience::find(state, &entry.student)?;
    ensure!(
        marked.id.trim() != EVERYONE,
        "A submission called {EVERYONE} would stand for everyone. Rename it."
    );
    let submission = entry.submission.clone().or_else(|| Some(marked.work()));
    let file = entry.file.as_ref().map(|shown| file_called(shown, marked, state));
    let entry = Entry { student: audience.id, submission, file, ..entry.clone() };
    Ok(Checked { entry, change, is_for_a_member: audience.is_a_member })
}

fn check_length(text: &str) -> Result<()> {
    ensure!(
        text.chars().count() <= MOST_CHARACTERS,
        "That is longer than the limit of {MOST_CHARACTERS} characters."
    );
    Ok(())
}
