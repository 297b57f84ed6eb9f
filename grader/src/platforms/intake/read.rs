//! Reads a class, or one submission, from a path.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::class::{Class, Platform, Student};
use super::entry::{Content, Entry};
use super::expected::Expected;
use super::git::{self, Branch, CommitLog};
use super::places::Places;
use super::submission::{Note, Submission};
use super::upload::{Layout, Upload};
use super::{account, archive, attempts, choose, classroom50, entry, file_name, layout};
use crate::common::moment::Stamp;
use crate::common::sources::short_name;
use crate::common::{interrupt, text};

/// Reads one submission or a class, leaving out the grader's `own` files if they lie within it.
pub fn read(path: &Path, own: &[&Path], expected: &Expected) -> Result<Class> {
    read_again(path, own, Places::default(), expected)
}

/// The same, where earlier runs have found students in the `known` places.
pub fn read_again(path: &Path, own: &[&Path], known: Places, expected: &Expected) -> Result<Class> {
    read_uploads(lay_out(path, own, known, expected)?, expected)
}

fn lay_out(path: &Path, own: &[&Path], known: Places, expected: &Expected) -> Result<Layout> {
    let cannot_read = || format!("cannot read {}", path.display());
    let real = path.canonicalize().with_context(cannot_read)?;
    let name = path.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy();
    let name = entry::composed(&name);
    let mut layout = if let Some(layout) = part_of_a_download(&real, &name, expected)? {
        layout
    } else if real.is_dir() {
        let mut entries = entry::list_folder(&real, true)?;
        let own = own.iter().flat_map(|own| own.canonicalize());
        for own in own.filter(|own| own.starts_with(&real) && *own != real) {
            entries.retain(|entry| !real.join(&entry.path).starts_with(&own));
        }
        ensure!(!entries.is_empty(), "{} is empty: there is nothing to mark", path.display());
        layout::split(entries, &name, false, known, expected)
    } else {
        ensure!(
            real.is_file() && file_name::is_archive(&name),
            "{} is neither a folder nor a zip or a tar. Give the folder that holds {}, \
             a folder of such folders, or an archive of either.",
            path.display(),
            text::list(&expected.paths().map(short_name).collect::<Vec<_>>())
        );
        let file = File::open(&real).with_context(cannot_read)?;
        let entries = archive::list(file, &name, entry::MOST_ENTRIES, expected)
            .map_err(|why| anyhow!("{}: {why}", path.display()))?;
        layout::split(entries, file_name::without_archive_ending(&name), true, known, expected)
    };
    let is_empty = layout.platform == Platform::Folders && layout.uploads.is_empty();
    ensure!(!is_empty, "{} holds no submissions: there is nothing to mark", path.display());
    classroom50::leave_out_scores(&mut layout);
    Ok(layout)
}

/// Finds clones again, in the paths that they were read from.
pub struct Reopener<'a, 'e> {
    own: &'a [&'a Path],
    expected: &'a Expected<'e>,
    uploads: HashMap<PathBuf, Vec<Upload>>,
}

impl<'a, 'e> Reopener<'a, 'e> {
    pub fn new(own: &'a [&'a Path], expected: &'a Expected<'e>) -> Self {
        Self { own, expected, uploads: HashMap::new() }
    }

    /// The branch of `history`, which was that of `id` at this `place` in `path`.
    pub fn open(
        &mut self,
        path: &Path,
        place: &str,
        id: &str,
        known: impl FnOnce() -> Places,
        history: &CommitLog,
    ) -> Option<Branch> {
        let Self { own, expected, .. } = *self;
        let in_a_folder = entry::list_folder(&path.join(place), false).ok();
        in_a_folder.and_then(|entries| git::reopen(entries, history, expected)).or_else(|| {
            let uploads = self.uploads.entry(path.into()).or_insert_with(|| {
                lay_out(path, own, known(), expected).map(|it| it.uploads).unwrap_or_default()
            });
            let upload = uploads.iter().find(|upload| upload.id == id)?;
            git::reopen(upload.entries.clone(), history, expected)
        })
    }
}

/// One student's folder or file, taken out of a platform's download.
fn part_of_a_download(path: &Path, name: &str, expected: &Expected) -> Result<Option<Layout>> {
    let size = path.metadata().map_or(0, |found| found.len());
    let content = if path.is_file() { Content::OnDisk(path.into()) } else { Content::Folder };
    let alone =
        layout::part_of_a_download(vec![Entry { path: name.into(), size, content }], expected);
    if alone.is_none() || path.is_file() {
        return Ok(alone);
    }
    let named = |entry: Entry| Entry { path: format!("{name}/{}", entry.path), ..entry };
    let entries = entry::list_folder(path, false)?.into_iter().map(named).collect();
    Ok(layout::part_of_a_download(entries, expected))
}

/// Reads a folder that is known to be one student's.
pub fn read_one(folder: &Path, expected: &Expected) -> Result<Submission> {
    let mut submission = choose::choose(entry::list_folder(folder, false)?, expected);
    submission.finish(expected);
    Ok(submission)
}

fn read_uploads(mut layout: Layout, expected: &Expected) -> Result<Class> {
    account::unite(&mut layout.uploads);
    let mut students: BTreeMap<String, Student> = BTreeMap::new();
    let (mut places, mut histories) = (HashMap::new(), HashMap::new());
    for Upload { id, place, people, stamp, entries, typed, notes, address } in layout.uploads {
        interrupt::check()?;
        places.extend((!layout.is_single).then(|| (id.clone(), place)));
        let (work, history) = match expected.reads_git {
            true => git::read(entries, expected),
            false => (choose::choose(entries, expected), None),
        };
        let mut submission = Submission { stamp, return_address: address, ..work };
        // What a platform says of the time beats a commit's date.
        match history {
            Some(mut history) if stamp == Stamp::Unknown => {
                let holds = notes.iter().filter(|note| note.holds);
                history.doubts.extend(holds.map(|note| note.text.clone()));
                drop(histories.insert(id.clone(), history))
            }
            Some(CommitLog { doubts, others, .. }) => {
                submission.notes.extend(doubts.into_iter().chain(others.doubt).map(Note::holding));
            }
            None => {}
        }
        submission.return_address.trace(&submission.origins);
        let unmarked =
            |name| format!("{name} is text typed into the platform, and was not marked.");
        // With nothing else, the text may be the work, or a link to it.
        let note = if submission.has_work() { Note::plain } else { Note::holding };
        submission.notes.extend(typed.iter().map(unmarked).map(note).chain(notes));
        let student =
            students.entry(id.clone()).or_insert(Student { id, people, attempts: Vec::new() });
        student.attempts.push(submission);
    }
    for student in students.values_mut() {
        student.attempts.sort_by_key(|attempt| (attempt.time(), attempt.last_attachment()));
        // Two downloads in one folder may have the same upload.
        student.attempts.dedup_by(|one, other| {
            one.order(other).is_some_and(Ordering::is_eq) && one.sources == other.sources
        });
        attempts::join(&mut student.attempts, layout.platform, expected);
        student.attempts.iter_mut().for_each(|attempt| attempt.finish(expected));
    }
    hold_twins(&mut students, &mut histories);
    histories.retain(|id, history: &mut CommitLog| match &students[id].attempts[..] {
        [only] => only.hash() == Some(&history.head),
        _ => false,
    });
    Ok(Class {
        platform: layout.platform,
        is_single: layout.is_single,
        students: students.into_values().collect(),
        places,
        histories,
        unclaimed: layout.unclaimed,
        missing: layout.missing,
    })
}

/// `ada` and `ada.zip` are both marked. If they differ, either could be what Ada handed in.
fn hold_twins(
    students: &mut BTreeMap<String, Student>,
    histories: &mut HashMap<String, CommitLog>,
) {
    let work = |id: &str| Some(&students.get(id)?.attempts.last()?.sources);
    let stems =
        students.keys().map(|id| (id.clone(), file_name::without_archive_ending(id).to_string()));
    let twins: Vec<(String, String)> =
        stems.filter(|(id, stem)| work(stem).is_some_and(|own| Some(own) != work(id))).collect();
    for (archive, folder) in twins {
        let text =
            format!("{folder} and {archive} differ, and either may be the work. Take one away.");
        for id in [archive, folder] {
            if let Some(history) = histories.get_mut(&id) {
                history.doubts.push(text.clone());
                continue;
            }
            let last = students.get_mut(&id).and_then(|student| student.attempts.last_mut());
            last.into_iter().for_each(|it| it.notes.push(Note::holding(text.clone())));
        }
    }
}
