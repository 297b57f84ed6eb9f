//! Finds the files to hand in among all that is in the student's crate.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};

use crate::assignment::Interface;
use crate::assignment::cargo_toml::{FILE_NAME, Manifest, is_manifest};
use crate::common::sources::Sources;
use crate::common::text;
use crate::platforms::intake::archive::Trouble;
use crate::platforms::intake::candidate::{Candidate, FoundBy};
use crate::platforms::intake::entry::{self, Content, Entry};
use crate::platforms::intake::expected::{Expected, lies_beside};
use crate::platforms::intake::submission::Submission;
use crate::platforms::intake::{built_from, file_name, kinds, modules};
use crate::zipping;

/// So many other files are searched for work that has the wrong name.
const MOST_SEARCHED: usize = 200;

/// The student's work, and what they should be told about its files.
pub struct Work {
    pub submission: Submission,
    /// What must be mended before a zip is made.
    pub obstacles: Vec<String>,
    pub warnings: Vec<String>,
}

/// Takes only the files that cargo builds, so that what is handed in is what was tested.
pub fn gather(interface: &Interface, expected: &Expected) -> Result<Work> {
    let mut entries = entry::list_folder(Path::new("."), false)?;
    entries.retain(|entry| !kinds::is_junk(entry) && !entry.path.starts_with("target/"));
    let is_wanted = |entry: &Entry| {
        let is_a_module = entry.path.starts_with("src/") && modules::is_safe_path(&entry.path);
        expected.paths().any(|path| path == entry.path) || (expected.may_add_modules && is_a_module)
    };
    let (wanted, mut others): (Vec<Entry>, Vec<Entry>) =
        entries.iter().cloned().partition(is_wanted);
    let submission = with_the_rest(zipping::take_in(wanted.clone(), expected)?, entries, expected)?;
    others.retain(|entry| {
        let is_known = |files: &Sources| files.get(&entry.path).is_some();
        !expected.handout_files.contains(&entry.path)
            && !is_known(&submission.sources)
            && !is_known(expected.starter)
    });

    let obstacles = wanted.iter().filter_map(|entry| why_unread(entry, expected)).collect();
    let mut work = Work { submission, obstacles, warnings: Vec::new() };
    for path in expected.paths() {
        let is_there =
            wanted.iter().any(|own| modules::held_by(&own.path) == modules::held_by(path));
        let text = work.submission.sources.get(path);
        if text.is_none() && !is_there {
            let missing = format!("{path} is missing.{}", misnamed(path, &others, expected));
            // Where students arrange the modules, they may do without one of the starter's.
            let may_go = expected.may_add_modules && !modules::is_crate_root(path);
            if may_go { &mut work.warnings } else { &mut work.obstacles }.push(missing);
        } else if text.is_some_and(|text| expected.is_untouched(path, text))
            && needs_work(interface, path)
        {
            let advice = misnamed(path, &others, expected);
            work.warnings.push(format!("{path} is still the untouched starter.{advice}"));
        }
    }
    work.warnings.extend(others.iter().filter_map(left_out));
    let is_untouched = |(path, text)| is_manifest(path) || expected.is_untouched(path, text);
    if work.obstacles.is_empty() && work.submission.sources.iter().all(is_untouched) {
        work.obstacles.push("There is no work of yours to hand in yet.".to_string());
    }
    Ok(work)
}

/// Adds the manifests that matter, and all else that the modules are built with.
fn with_the_rest(
    mut submission: Submission,
    mut entries: Vec<Entry>,
    expected: &Expected,
) -> Result<Submission> {
    // What a manifest inherits is written out, since its workspace is not handed in.
    let (here, mut home) = (std::env::current_dir()?, String::new());
    let is_a_workspace = |above: &&Path| {
        let text = text::decode_lines(&fs::read(above.join(FILE_NAME)).unwrap_or_default());
        Manifest::parse(FILE_NAME, &text).is_some_and(|manifest| manifest.is_workspace())
    };
    if let Some(root) = here.ancestors().find(is_a_workspace).filter(|root| *root != here) {
        home = here.strip_prefix(root)?.iter().map(|name| format!("{}/", name.display())).collect();
        entries.iter_mut().for_each(|entry| entry.path.insert_str(0, &home));
        let content = Content::OnDisk(root.join(FILE_NAME));
        entries.push(Entry { path: FILE_NAME.into(), size: 0, content });
    }
    submission.origins.clear();
    let complete = built_from::complete(&mut submission, &entries, Some(&home), expected);
    complete.map_err(|(Trouble::Refused(why) | Trouble::Ours(why))| anyhow!(why))?;
    submission.finish(expected);
    Ok(submission)
}

/// Why the grader would not read a file, if it would not.
fn why_unread(entry: &Entry, expected: &Expected) -> Option<String> {
    let (path, most) = (&entry.path, u64::from(expected.limits.source_kb));
    if !entry.is_file() {
        return Some(format!("{path} must be a plain file, and not a link or a folder."));
    }
    let size = entry.size.div_ceil(1024);
    (size > most)
        .then(|| format!("{path} is too large: it has {size} KB, and the limit is {most} KB."))
}

/// A file of nothing but `mod` lines or given functions may rightly stay as it came.
fn needs_work(interface: &Interface, path: &str) -> bool {
    let is_blank = interface.starter.get(path).is_some_and(|text| text.trim().is_empty());
    is_blank || interface.functions.iter().any(|function| function.file == path)
}

/// A sentence on which of `others` seems to hold the work on `path`. It is empty if none does.
fn misnamed(path: &str, others: &[Entry], expected: &Expected) -> String {
    let is_text = |entry: &&Entry| {
        entry.is_file() && ["rs", "txt", ""].contains(&&*file_name::extension(entry.name()))
    };
    let is_it = |entry: &&Entry| {
        let Ok(Some(file)) = Candidate::read(entry, FoundBy::Name, expected.limits) else {
            return false;
        };
        let stands_for = expected.file_for(&file.path).or_else(|| (expected.identify)(&file.text));
        stands_for == Some(path) && !lies_beside(&file.path, path)
    };
    let found = others.iter().filter(is_text).take(MOST_SEARCHED).find(is_it);
    found
        .map(|entry| format!(" If your work is in {}, rename it to {path}.", entry.path))
        .unwrap_or_default()
}

/// A warning, if the student's code may well depend on this file that is not handed in.
fn left_out(entry: &Entry) -> Option<String> {
    let path = &entry.path;
    (entry.is_file() && path.starts_with("src/"))
        .then(|| format!("{path} is not handed in, so your code must not need it."))
}
