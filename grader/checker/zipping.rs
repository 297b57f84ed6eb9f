//! Makes the zip to hand in, and reads a zip or a folder as the grader would.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::common::hand_in::ZIP;
use crate::common::sources::{Sources, bytes_of};
use crate::platforms::intake::choose::choose;
use crate::platforms::intake::entry::{self, Content, Entry};
use crate::platforms::intake::expected::Expected;
use crate::platforms::intake::submission::Submission;

/// What the grader makes of an upload that holds these entries.
pub fn take_in(entries: Vec<Entry>, expected: &Expected) -> Result<Submission> {
    let mut submission = choose(entries, expected);
    submission.finish(expected);
    submission.unreadable.take().map_or(Ok(submission), |why| Err(anyhow!(why)))
}

/// What it makes of the zip or the folder at `path`.
pub fn read(path: &Path, expected: &Expected) -> Result<Submission> {
    let found = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    if found.is_dir() {
        return take_in(entry::list_folder(path, false)?, expected);
    }
    let name = entry::composed(&path.file_name().unwrap_or_default().to_string_lossy());
    let zip = Entry { path: name, size: found.len(), content: Content::OnDisk(path.into()) };
    ensure!(
        found.is_file() && zip.is_archive(),
        "{} is neither a zip nor a folder, nor a tar",
        path.display()
    );
    take_in(vec![zip], expected)
}

/// The zip gets its name only once it is whole, and is seen to give the grader just `sources`.
pub fn write(sources: &Sources, expected: &Expected) -> Result<Submission> {
    let cannot = || format!("cannot write {ZIP}");
    let mut unfinished = tempfile::Builder::new();
    let unfinished = unfinished.prefix(".unfinished-").tempfile_in(".").with_context(cannot)?;
    fill(unfinished.as_file(), sources).with_context(cannot)?;

    let content = Content::OnDisk(unfinished.path().into());
    let submission = take_in(vec![Entry { path: ZIP.into(), size: 0, content }], expected)?;
    if submission.sources != *sources {
        let notes: Vec<&str> = submission.notes.iter().map(|note| &*note.text).collect();
        bail!("{ZIP} was not written, as the grader would not read all of it. {}", notes.join(" "));
    }
    unfinished.persist(ZIP).map_err(|failure| failure.error).with_context(cannot)?;
    Ok(submission)
}

fn fill(file: &File, sources: &Sources) -> Result<()> {
    let mut zip = ZipWriter::new(file);
    for (path, text) in sources.iter() {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(&bytes_of(text))?;
    }
    Ok(zip.finish()?.sync_all()?)
}
