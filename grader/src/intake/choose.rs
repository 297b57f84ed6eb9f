//! Picks the two source files out of whatever a student sent, and accounts for the rest.

use std::collections::BTreeSet;

use super::archive::{self, Trouble};
use super::entry::{Content, Entry};
use super::{Note, Submission, kinds};
use crate::assignment::handout::STARTER;
use crate::assignment::interface::{ByFile, File};
use crate::course::{Limits, Penalty};
use crate::source::{Kind, Outline};
use crate::text;

/// Files beyond this many are listed, but not searched for the student's types.
const MOST_READ: usize = 50;

pub struct Rules<'a> {
    pub limits: &'a Limits,
    pub list_name: &'a str,
    /// Names that the course lets students hand in besides the two.
    pub also_allowed: &'a [String],
}

struct Candidate {
    path: String,
    text: String,
    encoding: &'static str,
    /// False if it was found by what it defines.
    is_named: bool,
}

pub fn choose(entries: Vec<Entry>, rules: &Rules) -> Submission {
    let mut submission = Submission::default();
    let chosen = archive::expand(entries, rules.limits)
        .and_then(|entries| sort_out(&entries, rules, &mut submission));
    match chosen {
        Ok(()) => submission,
        Err(Trouble::Refused(why)) => {
            Submission { notes: vec![Note::for_review(why)], ..Submission::default() }
        }
        Err(Trouble::Ours(why)) => Submission { unreadable: Some(why), ..Submission::default() },
    }
}

fn sort_out(entries: &[Entry], rules: &Rules, submission: &mut Submission) -> Result<(), Trouble> {
    let (mut artifacts, mut extras) = (BTreeSet::new(), BTreeSet::new());
    let mut candidates: ByFile<Vec<Candidate>> = ByFile::default();
    let mut unnamed = Vec::new();

    for entry in entries.iter().filter(|entry| !kinds::is_junk(entry)) {
        if let Some(artifact) = kinds::artifact(entry) {
            artifacts.insert(artifact);
            continue;
        }
        match &entry.content {
            Content::Unreadable(error) => {
                return Err(Trouble::Ours(format!("cannot read {}: {error}", entry.path)));
            }
            Content::Special if kinds::is_from_the_handout(entry, rules.list_name) => {}
            Content::Special => submission.notes.push(Note::for_review(format!(
                "{} is a link, or not a plain file, and was not read.",
                entry.path
            ))),
            Content::Folder | Content::Escaping => {}
            _ => match kinds::source_named(entry.name())
                .filter(|&file| candidates[file].len() < MOST_READ)
            {
                Some(named) => {
                    let Some(candidate) = read(entry, true, rules, submission)? else { continue };
                    let file = defined_in(&candidate.text).unwrap_or(named);
                    if file != named {
                        submission.notes.push(Note::for_review(format!(
                            "{} defines {}.",
                            entry.path,
                            file.owner()
                        )));
                    }
                    let is_a_test = entry.parts().any(|part| part == "tests")
                        && defined_in(&candidate.text).is_none();
                    candidates[file].extend((!is_a_test).then_some(candidate));
                }
                None => unnamed.push(entry),
            },
        }
    }

    for (index, entry) in unnamed.into_iter().enumerate() {
        let is_text = ["rs", "txt", ""].contains(&kinds::extension(entry.name()).as_str());
        let is_small = entry.size <= u64::from(rules.limits.source_kb) << 10;
        let is_needed = |file| {
            candidates[file]
                .iter()
                .all(|candidate| !candidate.is_named || is_starter(file, candidate))
        };
        let is_worth_reading =
            is_text && is_small && index < MOST_READ && File::BOTH.into_iter().any(is_needed);
        let found = if is_worth_reading { read(entry, false, rules, submission)? } else { None };
        let is_allowed =
            rules.also_allowed.iter().any(|name| name.eq_ignore_ascii_case(entry.name()));
        match found.and_then(|found| {
            Some((defined_in(&found.text).filter(|&file| is_needed(file))?, found))
        }) {
            Some((file, found)) => candidates[file].push(found),
            None if is_allowed || kinds::is_from_the_handout(entry, rules.list_name) => {}
            None => {
                if kinds::is_other_archive(entry.name()) {
                    submission.notes.push(Note::for_review(format!(
                        "{} was not opened: only zips are.",
                        entry.path
                    )));
                }
                extras.insert(entry.path.clone());
            }
        }
    }

    for file in File::BOTH {
        extras.extend(pick(file, std::mem::take(&mut candidates[file]), submission));
    }
    submission.extras = extras.into_iter().collect();
    if !artifacts.is_empty() {
        let listed = list(&artifacts.into_iter().collect::<Vec<_>>());
        submission
            .breaches
            .push((Penalty::BuildArtifacts, format!("Compiled output was handed in: {listed}.")));
    }
    Ok(())
}

fn read(
    entry: &Entry,
    is_named: bool,
    rules: &Rules,
    submission: &mut Submission,
) -> Result<Option<Candidate>, Trouble> {
    let most = rules.limits.source_kb;
    let bytes =
        entry.read((u64::from(most) << 10) + 1).map_err(|error| archive::blame(entry, &error))?;
    if bytes.len() > (most as usize) << 10 {
        let text =
            format!("{} is larger than the limit of {most} KB, and was not read.", entry.path);
        submission.notes.push(Note::for_review(text));
        return Ok(None);
    }
    let text = text::decode_lines(&bytes).trim_start_matches('\u{feff}').to_string();
    Ok(Some(Candidate {
        path: entry.path.clone(),
        text,
        encoding: text::decode(&bytes).encoding.name(),
        is_named,
    }))
}

/// The file whose type this text defines, if it defines just one of the two.
fn defined_in(text: &str) -> Option<File> {
    let items = Outline::of(text).items;
    let defines = |file: &File| {
        items.iter().any(|item| item.kind == Kind::Struct && item.name == file.owner())
    };
    let mut defined = File::BOTH.into_iter().filter(defines);
    defined.next().filter(|_| defined.next().is_none())
}

fn is_starter(file: File, candidate: &Candidate) -> bool {
    candidate.text.split_whitespace().eq(STARTER[file].split_whitespace())
}

/// Takes the likeliest candidate, and returns the paths of those that rival it.
fn pick(file: File, mut candidates: Vec<Candidate>, submission: &mut Submission) -> Vec<String> {
    candidates.sort_by_cached_key(|candidate| {
        let path = candidate.path.to_lowercase();
        let is_set_aside =
            |word: &str| ["old", "backup", "bak", "copy", "draft", "previous"].contains(&word);
        (
            is_starter(file, candidate),
            path.split(|letter: char| !letter.is_alphabetic()).any(is_set_aside),
            path.rsplit('/').next() != Some(file.name()),
            !path.split('/').any(|part| part == "src"),
            path.matches('/').count(),
        )
    });
    let Some((best, others)) = candidates.split_first() else { return Vec::new() };
    let rivals = others
        .iter()
        .filter(|other| other.text.trim() != best.text.trim() && !is_starter(file, other));
    let rivals: Vec<String> = rivals.map(|other| other.path.clone()).collect();

    let (path, name) = (&best.path, file.name());
    if !rivals.is_empty() {
        let text = format!(
            "It is unclear which file is {name}: {path} was marked, and not {}.",
            list(&rivals)
        );
        submission.notes.push(Note::for_review(text));
    } else if !best.is_named {
        let text = format!("{path} was marked as {name}, since it defines {}.", file.owner());
        submission.notes.push(Note::for_review(text));
    } else if path.rsplit('/').next() != Some(name) {
        submission.notes.push(Note::plain(format!("{path} was read as {name}.")));
    }
    if best.encoding != "UTF-8" {
        let text =
            format!("{path} was read as {}. Rust needs its files saved as UTF-8.", best.encoding);
        submission.notes.push(Note::plain(text));
    }
    submission.sources[file] = Some(best.text.clone());
    submission.paths[file] = Some(best.path.clone());
    rivals
}

pub fn list(paths: &[String]) -> String {
    const MOST_LISTED: usize = 8;
    let shown: Vec<String> =
        paths.iter().take(MOST_LISTED).map(|path| text::shorten(path, 120)).collect();
    match paths.len().saturating_sub(MOST_LISTED) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
