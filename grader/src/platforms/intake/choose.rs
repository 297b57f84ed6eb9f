//! Picks the source files out of whatever a student sent, and accounts for the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::archive::{self, Trouble};
use super::candidate::{Candidate, FoundBy};
use super::crates::Crates;
use super::entry::{Content, Entry};
use super::expected::{self, Expected};
use super::repository::{self, Found, Search};
use super::source_root::{self, MOST_MODULES, SourceRoot};
use super::submission::{LoneFile, Note, Submission, list_paths};
use super::{built_from, file_name, kinds, left_behind, modules};
use crate::common::sources::short_name;
use crate::common::text;
use crate::course::Penalty;

/// So many files of one name are read, and so many of unknown names are searched for the
/// starter's types. Any more are only listed, so that a huge upload does not hold up the class.
const MOST_READ: usize = 50;

/// The submission that one upload's `entries` make.
pub fn choose(entries: Vec<Entry>, expected: &Expected) -> Submission {
    // Beside the work in its crate, an archive is a fixture or a backup.
    let has_the_work = |entries: &[Entry]| {
        let found = repository::search(&Crates::of(entries, expected), expected);
        let is_laid_out = |folder: &str| {
            expected.paths().any(|path| {
                entries.iter().any(|entry| entry.path.strip_prefix(folder) == Some(path))
            })
        };
        matches!(found, Search::Found(found) if found.has_work && found.is_claimed && is_laid_out(&found.folder))
    };
    let chosen =
        archive::expand(entries, expected, has_the_work).and_then(|all| from_all(&all, expected));
    match chosen {
        Ok(submission) => submission,
        Err(Trouble::Refused(why)) => {
            Submission { notes: vec![Note::holding(why)], ..Submission::default() }
        }
        Err(Trouble::Ours(why)) => Submission { unreadable: Some(why), ..Submission::default() },
    }
}

fn from_all(entries: &[Entry], expected: &Expected) -> Result<Submission, Trouble> {
    let crates = Crates::of(entries, expected);
    let (home, notes, own) = match repository::search(&crates, expected) {
        Search::Loose => (None, Vec::new(), entries.iter().collect()),
        Search::Found(mut found) => {
            let own = repository::narrow(entries, &crates, &found.folder);
            let notes = std::mem::take(&mut found.notes);
            (Some(found), notes, own)
        }
        Search::Missing(note) => {
            // The crate may be in what could not be read.
            entries.iter().try_for_each(check_readable)?;
            let is_loose = |entry: &&Entry| {
                crates.owner(&entry.path).is_none()
                    && file_name::real_folders(&entry.path).count() == 0
            };
            let loose: Vec<&Entry> = entries.iter().filter(is_loose).collect();
            if !loose.iter().any(|entry| expected.is_named_as_source(&entry.path)) {
                return Ok(Submission { notes: vec![note], ..Submission::default() });
            }
            (None, vec![Note::for_review(note.text)], loose)
        }
    };
    let mut submission = Chooser::new(expected, home.as_ref()).run(&own)?;
    submission.notes.splice(..0, notes);
    built_from::complete(
        &mut submission,
        entries,
        home.as_ref().map(|home| &*home.folder),
        expected,
    )?;
    Ok(submission)
}

fn check_readable(entry: &Entry) -> Result<(), Trouble> {
    match &entry.content {
        Content::Unreadable(why) => {
            Err(Trouble::Ours(format!("cannot read {}: {why}", entry.path)))
        }
        _ => Ok(()),
    }
}

/// What has been made of an upload so far.
struct Chooser<'x, 'a> {
    expected: &'x Expected<'a>,
    /// The assignment's crate, unless the files are loose.
    home: Option<&'x Found>,
    /// Only where students may add modules.
    root: Option<SourceRoot>,
    /// For each of the starter's paths, the files that may be it.
    candidates: BTreeMap<&'a str, Vec<Candidate>>,
    extras: BTreeSet<String>,
    has_too_many_modules: bool,
    submission: Submission,
}

impl<'x, 'a> Chooser<'x, 'a> {
    fn new(expected: &'x Expected<'a>, home: Option<&'x Found>) -> Self {
        Self {
            expected,
            home,
            root: None,
            candidates: expected.paths().map(|file| (file, Vec::new())).collect(),
            extras: BTreeSet::new(),
            has_too_many_modules: false,
            submission: Submission::default(),
        }
    }

    fn run(mut self, entries: &[&Entry]) -> Result<Submission, Trouble> {
        let (mut artifacts, mut work) = (BTreeSet::new(), Vec::new());
        let mut apart = Vec::new();
        for &entry in entries.iter().filter(|entry| !kinds::is_junk(entry)) {
            match kinds::artifact(entry, self.expected) {
                Some(artifact) => drop(artifacts.insert(artifact)),
                None if self.is_taken_from_its_place(entry) => apart.push(entry),
                None => work.push(entry),
            }
        }
        apart.into_iter().for_each(|entry| self.list_as_extra(entry));

        if let Some(entry) = self.lone_file(&work) {
            self.take_lone_file(entry)?;
            work.retain(|other| other.path != entry.path);
        } else if self.expected.may_add_modules {
            let files: Vec<&Entry> = work.iter().copied().filter(|entry| entry.is_file()).collect();
            let home = self.home.filter(|home| home.has_work).map(|home| &*home.folder);
            self.root = SourceRoot::find(&files, home, self.expected);
        }
        let unknown = self.take_by_name(&work)?;
        for (index, entry) in unknown.into_iter().enumerate() {
            if index >= MOST_READ || !self.take_by_content(entry)? {
                self.take_or_list(entry)?;
            }
        }
        for file in self.expected.paths() {
            self.pick(file);
        }
        Ok(self.finish(artifacts))
    }

    /// Whether it lies in one of the crates inside the assignment's, and so is no module of that.
    fn is_taken_from_its_place(&self, entry: &Entry) -> bool {
        let below = self.home.and_then(|home| entry.path.strip_prefix(&home.folder));
        let is_inside =
            |path: &str| self.expected.course.inner.iter().any(|it| path.starts_with(it));
        self.expected.may_add_modules && entry.is_file() && below.is_some_and(is_inside)
    }

    /// The only Rust file of the upload, if the starter has only one and its name is another.
    fn lone_file<'e>(&self, work: &[&'e Entry]) -> Option<&'e Entry> {
        let expected = self.expected;
        let is_source = |entry: &&Entry| {
            let is_named = |file| !expected::lies_beside(&entry.path, file);
            source_root::is_source(&entry.path)
                || expected.file_for(&entry.path).is_some_and(is_named)
        };
        let sources: Vec<&Entry> = work.iter().copied().filter(is_source).collect();
        let [only] = sources[..] else { return None };
        let applies = expected.may_add_modules && expected.paths().count() == 1;
        (applies && only.is_file() && expected.file_for(&only.path).is_none()).then_some(only)
    }

    fn take_lone_file(&mut self, entry: &Entry) -> Result<(), Trouble> {
        let found = self.read(entry, FoundBy::BeingAlone)?;
        if let Some(candidates) = self.candidates.values_mut().next() {
            candidates.extend(found);
        }
        Ok(())
    }

    /// Takes each file whose path says what it is, and returns the other files.
    fn take_by_name<'e>(&mut self, work: &[&'e Entry]) -> Result<Vec<&'e Entry>, Trouble> {
        let mut unknown = Vec::new();
        for &entry in work {
            let path = &entry.path;
            check_readable(entry)?;
            match &entry.content {
                Content::Special if self.expected.is_from_the_handout(path) => {}
                Content::Special => {
                    let may_be_work = path.ends_with(".rs")
                        || entry.name() == "src"
                        || file_name::is_archive(path)
                        || self.expected.is_named_as_source(path);
                    let note = if may_be_work { Note::holding } else { Note::for_review };
                    let text = format!("{path} is a link, or not a plain file, and was not read.");
                    self.submission.notes.push(note(text));
                }
                _ if !entry.is_file() => {}
                _ => {
                    let root = self.root.as_ref();
                    if let Some(module) =
                        root.and_then(|root| root.added_module(entry, self.expected))
                    {
                        self.add_module(entry, &module)?;
                    } else if let Some(file) = self.file_named_by(entry) {
                        self.add_named(entry, file)?;
                    } else {
                        unknown.push(entry);
                    }
                }
            }
        }
        Ok(unknown)
    }

    fn path_in_crate(&self, entry: &Entry) -> Option<String> {
        self.root.as_ref()?.path_in_crate(entry)
    }

    /// The starter's file that an entry's path stands for.
    fn file_named_by(&self, entry: &Entry) -> Option<&'a str> {
        let path = self.path_in_crate(entry).unwrap_or_else(|| entry.path.clone());
        self.expected.file_for(&path).filter(|file| {
            self.expected.may_identify(&path, file) && self.candidates[file].len() < MOST_READ
        })
    }

    /// Adds a candidate for the file that it is `named` as, unless its types are another file's.
    fn add_named(&mut self, entry: &Entry, named: &'a str) -> Result<(), Trouble> {
        let Some(candidate) = self.read(entry, FoundBy::Name)? else { return Ok(()) };
        // Types may rightly move to a crate's root, or anywhere if students arrange the modules.
        let may_be_swapped = !self.expected.may_add_modules
            && !modules::is_crate_root(named)
            && named.ends_with(".rs");
        let defined = may_be_swapped.then(|| self.identify(&candidate)).flatten();
        if defined.is_none() && expected::lies_beside(&entry.path, named) {
            // A test is often named after the file that it tests.
            if !file_name::folders(&entry.path).any(|folder| folder == "tests") {
                self.list_as_extra(entry);
            }
            return Ok(());
        }
        let file = defined.unwrap_or(named);
        if file != named {
            self.flag(format!("{} defines {}.", entry.path, (self.expected.defines)(file)));
        }
        self.candidates.entry(file).or_default().push(candidate);
        Ok(())
    }

    /// Takes a file of unknown name if it defines the types of one that is still needed.
    fn take_by_content(&mut self, entry: &Entry) -> Result<bool, Trouble> {
        let is_text = ["rs", "txt", ""].contains(&file_name::extension(entry.name()).as_str());
        let is_small = entry.size <= u64::from(self.expected.limits.source_kb) << 10;
        if !is_text || !is_small || !self.expected.paths().any(|file| self.is_needed(file)) {
            return Ok(false);
        }
        let Some(candidate) = self.read(entry, FoundBy::Content)? else { return Ok(false) };
        let Some(file) = self.identify(&candidate).filter(|file| self.is_needed(file)) else {
            return Ok(false);
        };
        self.candidates.entry(file).or_default().push(candidate);
        Ok(true)
    }

    fn identify(&self, candidate: &Candidate) -> Option<&'a str> {
        (self.expected.identify)(&candidate.text).filter(|file| {
            self.candidates.contains_key(file) && self.expected.may_identify(&candidate.path, file)
        })
    }

    /// Whether the student's work on `file` has yet to turn up under its own name.
    fn is_needed(&self, file: &str) -> bool {
        let is_work = |candidate: &Candidate| {
            candidate.found_by != FoundBy::Content
                && !self.expected.is_untouched(file, &candidate.text)
        };
        let holds_the_module = |(path, _)| modules::held_by(path) == modules::held_by(file);
        !self.candidates[file].iter().any(is_work)
            && !self.submission.sources.iter().any(holds_the_module)
    }

    /// A file that is none of the starter's is an added module, or else was not asked for.
    fn take_or_list(&mut self, entry: &Entry) -> Result<(), Trouble> {
        let is_free = |path: &String| self.expected.starter.get(path).is_none();
        match self.path_in_crate(entry).filter(|path| modules::is_safe_path(path) && is_free(path))
        {
            Some(path) => self.add_module(entry, &path)?,
            None => self.list_as_extra(entry),
        }
        Ok(())
    }

    fn add_module(&mut self, entry: &Entry, path: &str) -> Result<(), Trouble> {
        // Until `pick` runs, the sources are the added modules alone.
        let is_full = self.submission.sources.iter().count() >= MOST_MODULES;
        self.has_too_many_modules |= is_full;
        let is_given = self.expected.handout_files.iter().any(|given| given == path);
        if is_full || is_given || self.submission.sources.get(path).is_some() {
            self.list_as_extra(entry);
        } else if let Some(module) = self.read(entry, FoundBy::Name)? {
            self.note_if_renamed(&module, path);
            self.accept(module, path);
        }
        Ok(())
    }

    fn list_as_extra(&mut self, entry: &Entry) {
        let expected = self.expected;
        if expected.is_from_the_handout(&entry.path) {
            return;
        }
        if entry.is_archive() {
            let text = format!("{} was not opened, since the work lies beside it.", entry.path);
            self.submission.notes.push(Note::plain(text));
            return;
        }
        self.extras.insert(entry.path.clone());
    }

    /// Takes the likeliest candidate for `file`. Those that differ from it were not asked for.
    fn pick(&mut self, file: &str) {
        let expected = self.expected;
        let mut others = self.candidates.remove(file).unwrap_or_default();
        if others.is_empty() {
            return;
        }
        others.sort_by_cached_key(|candidate| candidate.doubts(file, expected));
        let best = others.remove(0);
        let is_a_rival = |other: &&Candidate| {
            other.text.trim() != best.text.trim() && !expected.is_untouched(file, &other.text)
        };
        let is_unclear = others.iter().any(|other| self.may_be_meant(other, &best, file));
        let rivals: Vec<String> =
            others.iter().filter(is_a_rival).map(|other| other.path.clone()).collect();

        let (path, name) = (&best.path, short_name(file));
        match best.found_by {
            _ if is_unclear || !rivals.is_empty() => {
                let all: Vec<String> = others.into_iter().map(|other| other.path).collect();
                let others = list_paths(if rivals.is_empty() { &all } else { &rivals });
                let choice = format!("{path} was marked, and not {others}.");
                self.submission.notes.push(match is_unclear {
                    true => Note::holding(format!("It is unclear which file is {name}: {choice}")),
                    false => Note::for_review(format!("Several files could be {name}: {choice}")),
                });
            }
            FoundBy::Content => self.flag(format!(
                "{path} was marked as {name}, since it defines {}.",
                (expected.defines)(file)
            )),
            FoundBy::BeingAlone => {
                let text = format!("{path} was marked as {name}, since it is the only Rust file.");
                let note = Note::for_review(text);
                self.submission.notes.push(note.clone());
                let path_as_module = format!("src/{}", file_name::of(path));
                self.submission.lone_file = Some(LoneFile { path_as_module, note });
            }
            FoundBy::Name => self.note_if_renamed(&best, file),
        }
        self.extras.extend(rivals);
        self.accept(best, file);
    }

    /// Whether the student may as well have meant `other` for `file`, though `best` is likelier.
    fn may_be_meant(&self, other: &Candidate, best: &Candidate, file: &str) -> bool {
        let expected = self.expected;
        let home = self.home.map(|home| home.folder.as_str());
        let in_crate = |one: &Candidate| Some(one.path.strip_prefix(home?)?.to_string());
        let is_in_place = |one: &Candidate| in_crate(one).as_deref() == Some(file);
        let is_set_aside = |one: &Candidate| one.doubts(file, expected).is_set_aside;
        match () {
            _ if other.text.trim() == best.text.trim() => false,
            // Cargo builds the one that is in its place.
            _ if is_in_place(best) && in_crate(other).is_some() => false,
            _ if expected.is_untouched(file, &other.text) => {
                is_in_place(other) && is_set_aside(best) && !is_set_aside(other)
            }
            _ => other.found_by == best.found_by && (is_set_aside(best) || !is_set_aside(other)),
        }
    }

    fn note_if_renamed(&mut self, candidate: &Candidate, file: &str) {
        if file_name::of(&candidate.path) != file_name::of(file) {
            let text = format!("{} was read as {}.", candidate.path, short_name(file));
            self.submission.notes.push(Note::plain(text));
        }
    }

    /// Makes a candidate the submission's `file`.
    fn accept(&mut self, candidate: Candidate, file: &str) {
        let Candidate { path, text, encoding, binary, .. } = candidate;
        if encoding != "UTF-8" && binary.is_none() {
            let text =
                format!("{path} was read as {encoding}. Rust needs its files saved as UTF-8.");
            self.submission.notes.push(Note::plain(text));
        }
        match binary {
            Some(bytes) => self.submission.sources.set_bytes(file, &bytes),
            None => self.submission.sources.set(file, text),
        }
        self.submission.origins.insert(file.to_string(), path);
    }

    fn finish(mut self, artifacts: BTreeSet<String>) -> Submission {
        if self.has_too_many_modules {
            self.hold(format!("Only the first {MOST_MODULES} added modules were read."));
        }
        let unread = left_behind::unread(&self.submission, &self.extras, self.expected);
        self.submission.notes.extend(unread);
        if !artifacts.is_empty() {
            let listed = list_paths(&Vec::from_iter(artifacts));
            let reason = format!("Compiled output was handed in: {listed}.");
            self.submission.breaches.push((Penalty::BuildArtifacts, reason));
        }
        Submission { extras: Vec::from_iter(self.extras), ..self.submission }
    }

    /// Reads a file, or says why it is too large.
    fn read(&mut self, entry: &Entry, found_by: FoundBy) -> Result<Option<Candidate>, Trouble> {
        let candidate = Candidate::read(entry, found_by, self.expected.limits)?;
        if candidate.is_none() {
            let (path, most) = (&entry.path, self.expected.limits.source_kb);
            self.hold(format!("{path} is larger than the limit of {most} KB, and was not read."));
        } else if candidate.as_ref().is_some_and(Candidate::is_unreadable) {
            self.hold(format!("{} {}", entry.path, text::NOT_TEXT));
        }
        Ok(candidate)
    }

    /// Adds a note that the instructor should look at.
    fn flag(&mut self, text: String) {
        self.submission.notes.push(Note::for_review(text));
    }

    fn hold(&mut self, text: String) {
        self.submission.notes.push(Note::holding(text));
    }
}
