//! What is kept of a clone. Which of its commits count is decided later, once it is known whose
//! the clone is, and so when it was due.

use std::collections::BTreeSet;

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::branch::Branch;
use super::find;
use super::objects::ObjectId;
use super::refs::Refs;
use crate::common::moment::Stamp;
use crate::common::text;
use crate::platforms::intake::archive;
use crate::platforms::intake::choose::choose;
use crate::platforms::intake::entry::Entry;
use crate::platforms::intake::expected::Expected;
use crate::platforms::intake::submission::{Note, Submission, list_paths};

/// An output folder stores it, so its fields keep their names.
#[derive(Serialize, Deserialize)]
pub struct CommitLog {
    /// Where the clone is in its upload.
    folder: String,
    /// The hash and the date of the commit that is checked out.
    pub head: String,
    pub time: Timestamp,
    /// The latest date of any commit, on any branch.
    pub latest: Timestamp,
    /// When the grader first saw this last commit, and when it last did.
    pub seen: Timestamp,
    pub last_seen: Timestamp,
    /// Those of the branch, which tell a newer copy from an older or a rewritten one.
    pub commits: CommitHashes,
    /// The gists of the branch's first commits, which may be the course's template.
    pub early_work: Vec<String>,
    pub others: Others,
    /// Why the work may be somewhere else than in the commits.
    pub doubts: Vec<String>,
    pub choice: Choice,
    /// What the clone was before each pull, and each time that its history was rewritten.
    pub formers: Vec<Former>,
    /// The doubts that only the last run's dates raise.
    pub passing_doubts: Vec<String>,
}

/// The branches that have commits which the checked-out one lacks.
#[derive(Default, Serialize, Deserialize)]
pub struct Others {
    /// The name and the last commit of each.
    pub heads: Vec<(String, String)>,
    pub commits: CommitHashes,
    /// Why one of them may have the work, where the last commit counts whatever its date.
    pub doubt: Option<String>,
}

/// The commits that can count.
#[derive(Default, Serialize, Deserialize)]
pub struct Choice {
    /// The dates and the rule that it was made under.
    pub terms: String,
    /// What was known of the template.
    pub template: String,
    /// Oldest first.
    pub attempts: Vec<Submission>,
    pub doubts: Vec<String>,
}

/// A clone as a run last saw it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Former {
    pub seen: Timestamp,
    /// Whether commits of it were gone by the next run.
    pub was_rewritten: bool,
    /// Of every branch.
    pub commits: CommitHashes,
    /// Those that could count.
    pub attempts: Vec<Submission>,
}

/// The start of each commit's hash.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct CommitHashes(pub BTreeSet<u64>);

impl CommitHashes {
    pub fn has(&self, hash: &str) -> bool {
        self.0.contains(&start_of(hash))
    }

    pub(super) fn add(&mut self, branch: &Branch) {
        self.0.extend(branch.commits.iter().map(|commit| start_of(&commit.id.to_string())));
    }
}

fn start_of(hash: &str) -> u64 {
    hash.get(..12).and_then(|start| u64::from_str_radix(start, 16).ok()).unwrap_or_default()
}

impl CommitLog {
    /// Whether the branch that is checked out has this commit.
    pub fn has(&self, hash: &str) -> bool {
        self.commits.has(hash)
    }

    /// Whether any branch has it.
    pub fn has_anywhere(&self, hash: &str) -> bool {
        self.has(hash) || self.others.commits.has(hash)
    }

    pub(super) fn add_dates(&mut self, branch: &Branch) {
        let dates = branch.commits.iter().flat_map(|commit| [commit.time, commit.written]);
        self.latest = dates.fold(self.latest, Timestamp::max);
    }
}

/// The last commit of the clone in an upload, with no time. If there is no history to read, the
/// files are taken as they lie.
pub fn read(entries: Vec<Entry>, expected: &Expected) -> (Submission, Option<CommitLog>) {
    let entries = unpacked(entries, expected);
    let mut files = choose(entries.clone(), expected);
    files.finish(expected);
    let folders = find::folders(&entries);
    let has_the_work = |folder: &&&str| files.origins.values().all(|it| it.starts_with(**folder));
    let Some(folder) = folders.iter().find(has_the_work) else {
        let text = "This is no git clone, so its files were marked as they are.".to_string();
        files.notes.push(if folders.is_empty() { Note::plain(text) } else { Note::holding(text) });
        return (files, None);
    };
    match read_clone(&entries, folder, &files, expected) {
        Ok(Some((last, mut history))) => {
            let is_apart = |other: &&&str| !other.starts_with(folder);
            let other = folders.iter().find(is_apart).filter(|_| files.origins.is_empty());
            history.doubts.extend(other.map(|other| format!("{other} is a clone too.")));
            return (last, Some(history));
        }
        Ok(None) if !files.is_begun(expected) => {
            files.notes.push(Note::for_review("The repository has no commits.".into()));
        }
        Ok(None) => files.notes.push(Note::holding(
            "The repository has no commits, so its files were marked as they are.".into(),
        )),
        Err(why) => files.notes.push(Note::holding(format!(
            "The git history cannot be read: {why}. The files were marked as they are."
        ))),
    }
    (files, None)
}

/// The branch as it was when `history` was read, if the upload still has it.
pub fn reopen(entries: Vec<Entry>, history: &CommitLog, expected: &Expected) -> Option<Branch> {
    let files = find::files(&unpacked(entries, expected), &history.folder, expected.limits).ok()?;
    let head = ObjectId::from_hex(history.head.as_bytes()).ok()?;
    Branch::open(files, head, &history.folder, expected).ok()
}

/// Opens archives until a clone appears. One that is refused stays, to be refused again.
fn unpacked(entries: Vec<Entry>, expected: &Expected) -> Vec<Entry> {
    let has_a_clone = |entries: &[Entry]| !find::folders(entries).is_empty();
    let opened = archive::expand(entries.clone(), expected, has_a_clone);
    opened.ok().filter(|all| has_a_clone(all)).unwrap_or(entries)
}

/// Gives `None` for a repository with nothing in it. `working` is what its working files make.
fn read_clone(
    entries: &[Entry],
    folder: &str,
    working: &Submission,
    expected: &Expected,
) -> Result<Option<(Submission, CommitLog)>> {
    let files = find::files(entries, folder, expected.limits)?;
    let has_objects = files.values().any(|it| it.path.starts_with("objects/") && it.size > 0);
    let refs = match Refs::read(&files) {
        Err(_) if !has_objects && files.contains_key("HEAD") => return Ok(None),
        refs => refs?,
    };
    let branch = Branch::open(files, refs.head, folder, expected)?;
    let last = Submission { stamp: Stamp::Unknown, ..branch.attempt(0, expected) };
    let (time, now) = (branch.commits[0].time, Timestamp::now());
    let mut history = CommitLog {
        folder: folder.to_string(),
        head: refs.head.to_string(),
        time,
        latest: time,
        seen: now,
        last_seen: now,
        commits: CommitHashes::default(),
        early_work: branch.early_work(expected),
        others: Others::default(),
        doubts: Vec::from_iter(uncommitted(working, &last, expected)),
        choice: Choice::default(),
        formers: Vec::new(),
        passing_doubts: Vec::new(),
    };
    history.commits.add(&branch);
    history.add_dates(&branch);
    history.add_others(&refs, &branch, &last, expected);
    Ok(Some((last, history)))
}

fn uncommitted(working: &Submission, last: &Submission, expected: &Expected) -> Option<String> {
    let changed =
        working.sources.iter().filter(|&(path, text)| last.sources.get(path) != Some(text));
    let changed: Vec<String> = changed.map(|(path, _)| text::printable(path)).collect();
    (working.is_begun(expected) && !changed.is_empty()).then(|| {
        format!(
            "Changes to {} are not committed, and were not marked. To mark them, commit them \
             and name that commit and its time in --times. To leave them out, accept the mark.",
            list_paths(&changed)
        )
    })
}
