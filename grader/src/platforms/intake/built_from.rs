//! Adds to a submission's modules the rest of what its crate is built from: manifests that
//! matter and, with no `submit`, data, build scripts and the crates inside it.

use std::collections::{BTreeMap, BTreeSet};

use super::archive::{self, Trouble};
use super::entry::Entry;
use super::expected::{BESIDE_THE_SOURCE, Expected};
use super::source_root::MOST_MODULES;
use super::submission::{Note, Submission};
use super::{crates, file_name, kinds, left_behind, modules};
use crate::assignment::cargo_toml::{self, Manifest};
use crate::assignment::dependencies;
use crate::common::sources::{Sources, folder_of};
use crate::common::text;

/// All the files that are added here may be so many times as large as one may be.
const FILES_WORTH: u64 = 16;

/// These say how a crate is built or judged, which is for the course to say. In lower case.
const SETTINGS: [&str; 7] = [
    "cargo.toml",
    "cargo.lock",
    "rust-toolchain",
    "rust-toolchain.toml",
    "clippy.toml",
    "rustfmt.toml",
    "assignment.toml",
];

/// `entries` are all of the upload, and `home` is the folder of the crate in it, if it has one.
pub fn complete(
    submission: &mut Submission,
    entries: &[Entry],
    home: Option<&str>,
    expected: &Expected,
) -> Result<(), Trouble> {
    let entries: Vec<&Entry> =
        entries.iter().filter(|entry| entry.is_file() && !kinds::is_junk(entry)).collect();
    let (top, is_flat) = top_of(submission, home);
    let files = entries.iter().filter_map(|&entry| Some((entry.path.strip_prefix(&top)?, entry)));
    let mut gatherer = Gatherer {
        files: files.collect(),
        bytes_left: FILES_WORTH * (u64::from(expected.limits.source_kb) << 10),
        files_left: MOST_MODULES,
        seen: BTreeSet::new(),
        unread: Vec::new(),
        submission,
        expected,
        is_flat,
    };
    let manifests = gatherer.manifests(&entries, home.unwrap_or(&top));
    if expected.may_add_modules {
        gatherer.take_crates(&manifests)?;
    }
    let own = manifests.get(cargo_toml::FILE_NAME);
    submission.is_a_crate = !submission.sources.is_empty() && (own.is_some() || !is_flat);
    let own = own.and_then(|text| Manifest::parse(cargo_toml::FILE_NAME, text));
    submission.notes.extend(left_behind::holds(submission, own.as_ref(), &entries, expected));

    submission.defined_elsewhere =
        left_behind::defined_elsewhere(submission, own.as_ref(), &top, &entries, expected);
    // An ordinary manifest is left out, so that it is no part of the work's fingerprint.
    let all: Sources = submission.sources.iter().chain(manifests.iter()).collect();
    for (path, text) in manifests.iter() {
        if dependencies::matters(&expected.course.manifests, &all, path) {
            submission.sources.set(path, text.to_string());
        }
    }
    Ok(())
}

/// The folder of the upload that the sources were found from, and whether they lack their `src/`.
fn top_of(submission: &Submission, home: Option<&str>) -> (String, bool) {
    let Some((path, origin)) = submission.origins.iter().min_by_key(|(path, _)| path.len()) else {
        return (home.unwrap_or_default().to_string(), home.is_none());
    };
    let (usual, own) = (file_name::folder(path), file_name::folder(origin));
    let above =
        |end: &str| own.strip_suffix(end).filter(|top| top.is_empty() || top.ends_with('/'));
    match above(usual) {
        Some(top) => (top.to_string(), false),
        None => (usual.strip_prefix("src/").and_then(above).unwrap_or(own).to_string(), true),
    }
}

struct Gatherer<'s, 'e, 'a> {
    submission: &'s mut Submission,
    expected: &'s Expected<'a>,
    /// By their paths below the crate's top.
    files: BTreeMap<&'e str, &'e Entry>,
    /// Whether the files came without their folders, as some platforms have them.
    is_flat: bool,
    seen: BTreeSet<String>,
    /// Rust files whose strings and modules have yet to be followed, each with its text.
    unread: Vec<(String, String)>,
    bytes_left: u64,
    files_left: usize,
}

/// Why a file is wanted.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    /// The crate may well not build without it.
    Sure,
    /// A string names it.
    Named,
    /// It merely lies in a source folder.
    Possible,
}

impl<'e> Gatherer<'_, 'e, '_> {
    /// The student's manifests for the course's crates and, with no `submit`, for their own.
    fn manifests(&self, entries: &[&Entry], home: &str) -> Sources {
        let expected = self.expected;
        let in_upload: BTreeMap<&str, &Entry> = (entries.iter().rev().copied())
            .filter(|entry| crates::is_manifest(entry))
            .map(|entry| (file_name::folder(&entry.path), entry))
            .collect();
        let above =
            |folder| file_name::ancestors(folder).filter_map(|it| in_upload.get(it).copied());
        // A manifest may be uploaded beside a zip of `src/`.
        let is_zipped = |folder: &str| file_name::real_folders(&home[folder.len()..]).count() == 0;
        let top = above(home).next().map(|entry| file_name::folder(&entry.path));
        let top = top.filter(|folder| is_zipped(folder)).unwrap_or(home);

        let given = expected.course.manifests.iter().map(|(path, _)| folder_of(path).to_string());
        let (mut pending, mut found) = (Vec::from_iter(given), Sources::default());
        while let Some(folder) = pending.pop().filter(|_| found.iter().count() < MOST_MODULES) {
            let path = cargo_toml::path_in(&folder);
            let place = format!("{top}{}", file_name::folder(&path));
            let Some(entry) = in_upload.get(&*place).filter(|_| found.get(&path).is_none()) else {
                continue;
            };
            let Some(mut text) = crates::read_text(entry, expected) else { continue };
            if let Some(written) = Manifest::parse(&entry.path, &text) {
                let mut manifest = written.clone();
                let mut roots = above(file_name::folder(&entry.path))
                    .filter_map(|entry| crates::read_manifest(entry, expected));
                roots.find(Manifest::is_workspace).inspect(|root| manifest.inherit(root));
                if manifest != written {
                    text = manifest.table.to_string();
                }
                let is_theirs = |folder: &String| {
                    let path = cargo_toml::path_in(folder);
                    // The handout brings in the crates that the course keeps outside this one.
                    let is_given =
                        (expected.is_the_courses)(&path) || expected.handout_files.contains(&path);
                    expected.may_add_modules && is_fit(&path) && !is_given
                };
                let own = crates::path_dependencies(&Manifest { folder, ..manifest });
                pending.extend(own.into_iter().filter(is_theirs));
            }
            found.set(&path, text);
        }
        found
    }

    fn take_crates(&mut self, manifests: &Sources) -> Result<(), Trouble> {
        let expected = self.expected;
        let own = self.submission.sources.rust();
        self.unread.extend(own.map(|(path, text)| (path.to_string(), text.to_string())));
        let sought: BTreeSet<&str> = expected.paths().collect();
        for (path, text) in expected.starter.iter() {
            if !sought.contains(path) {
                self.take(path, Need::Sure)?;
            }
            if path.ends_with(".rs") && self.submission.sources.get(path).is_none() {
                self.unread.push((path.to_string(), text.to_string()));
            }
        }

        let is_new = |(path, _): &(&str, &str)| expected.course.manifests.get(path).is_none();
        let all = expected.course.manifests.iter().chain(manifests.iter().filter(is_new));
        let all: Vec<Manifest> =
            all.filter_map(|(path, text)| Manifest::parse(path, text)).collect();
        let scripts: Vec<String> = all.iter().filter_map(Manifest::build_script).collect();
        if !self.is_flat {
            for manifest in &all {
                let roots = manifest.library().into_iter().chain(manifest.programs());
                for root in roots.filter(|root| !root.starts_with("src/")) {
                    self.take(&root, Need::Sure)?;
                }
            }
            scripts.iter().try_for_each(|script| self.take(script, Need::Sure))?;
        }
        let folders: Vec<&str> = all.iter().map(|manifest| manifest.folder.as_str()).collect();
        self.follow_all(&folders, &scripts)?;
        // What is named comes first, in case there is not room for all.
        for folder in &folders {
            let src = cargo_toml::join(folder, "src").unwrap_or_default();
            self.take_folder(&src, Need::Possible)?;
        }
        self.follow_all(&folders, &scripts)
    }

    /// Takes what the Rust that has been taken needs, and so on. `crates` are their folders.
    fn follow_all(&mut self, crates: &[&str], scripts: &[String]) -> Result<(), Trouble> {
        while let Some((path, text)) = self.unread.pop() {
            let is_within = |folder: &&&str| path.starts_with(&format!("{folder}/"));
            let top = crates.iter().filter(is_within).max_by_key(|folder| folder.len());
            let (top, here) = (top.copied().unwrap_or_default(), folder_of(&path));
            let need = if text.contains("include") { Need::Sure } else { Need::Named };
            // Every other piece is a string. Trying them all needs no code that can be parsed.
            let strings = text.split('"').filter(|piece| piece.len() <= modules::LONGEST_PATH);
            for string in BTreeSet::from_iter(strings) {
                let relative =
                    string.trim_start_matches("$CARGO_MANIFEST_DIR").trim_start_matches('/');
                let may_be_walked = scripts.contains(&path) || text.contains("CARGO_MANIFEST_DIR");
                for named in
                    [here, top].into_iter().filter_map(|from| cargo_toml::join(from, relative))
                {
                    self.take(&named, need)?;
                    if may_be_walked && named != here && named != top {
                        self.take_folder(&named, Need::Possible)?;
                    }
                }
            }
            // Those of `src/` have been chosen already, with their misspelt names.
            if !path.starts_with("src/") {
                for name in modules::declared_by(&text) {
                    for (folder, end) in [here, modules::held_by(&path)]
                        .into_iter()
                        .flat_map(|it| [(it, ".rs"), (it, "/mod.rs")])
                    {
                        let file = cargo_toml::join(folder, &format!("{name}{end}"));
                        self.take(&file.unwrap_or_default(), Need::Sure)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn take_folder(&mut self, folder: &str, need: Need) -> Result<(), Trouble> {
        let start = format!("{folder}/");
        let paths = self.files.range(&*start..).map(|(path, _)| *path);
        let paths: Vec<&str> = paths.take_while(|path| path.starts_with(&start)).collect();
        let is_wanted = |path: &&str| {
            let is_a_module = path.starts_with("src/") && path.to_lowercase().contains(".rs");
            !self.is_flat && !is_a_module && !kinds::is_a_leftover(path)
        };
        let paths: Vec<&str> = paths.into_iter().filter(is_wanted).collect();
        paths.into_iter().try_for_each(|path| self.take(path, need))
    }

    /// The file of the upload that stands for `path` in the crate.
    fn find(&self, path: &str) -> Option<&'e Entry> {
        if !self.is_flat {
            return self.files.get(path).copied();
        }
        // A loose file's folder is known from the starter, or from how the code names it.
        let name = file_name::of(path);
        let is_taken =
            |entry: &&Entry| self.submission.origins.values().any(|it| *it == entry.path);
        let exact = [path.strip_prefix("src/").unwrap_or(path), name].map(|it| self.files.get(it));
        let is_asked_for = self.expected.starter.get(path).is_some();
        let mangled = || {
            let mut files = self.files.iter().filter(|_| is_asked_for);
            files.find(|(own, _)| file_name::stands_for(own, name)).map(|(_, entry)| entry)
        };
        exact
            .into_iter()
            .flatten()
            .next()
            .or_else(mangled)
            .copied()
            .filter(|entry| !is_taken(entry))
    }

    /// Takes the file at `path` in the crate, if there is one and it can be the student's.
    fn take(&mut self, path: &str, need: Need) -> Result<(), Trouble> {
        let expected = self.expected;
        let Some(entry) = self.find(path).filter(|_| self.is_free(path)) else { return Ok(()) };
        if !self.seen.insert(path.to_string()) {
            return Ok(());
        }
        let starter = expected.starter.bytes(path);
        let limit = u64::from(expected.limits.source_kb) << 10;
        let most = limit.max(starter.as_ref().map_or(0, |bytes| bytes.len() as u64));
        let bytes = match entry.size <= most && self.files_left > 0 {
            true => Some(entry.read(most + 1).map_err(|error| archive::blame(entry, &error))?),
            false => None,
        };
        let is_rust = path.ends_with(".rs");
        let as_rust =
            |bytes: &[u8]| text::decode_lines(bytes).trim_start_matches('\u{feff}').to_string();
        // What is not handed in is the starter's, so this leaves the fingerprint as it was.
        let is_untouched = bytes.as_deref().zip(starter.as_deref()).is_some_and(|(own, given)| {
            own == given || (is_rust && as_rust(own).as_bytes() == given)
        });
        if need != Need::Possible || is_untouched {
            self.submission.extras.retain(|extra| *extra != entry.path);
        }
        if is_untouched {
            return Ok(());
        }
        let Some(bytes) = bytes.filter(|bytes| bytes.len() as u64 <= most.min(self.bytes_left))
        else {
            self.tell_of_no_room(entry, need);
            return Ok(());
        };
        (self.bytes_left, self.files_left) =
            (self.bytes_left - bytes.len() as u64, self.files_left - 1);
        if is_rust {
            let code = as_rust(&bytes);
            if code.contains('\0') {
                self.submission.notes.push(Note::holding(format!("{path} {}", text::NOT_TEXT)));
            }
            self.submission.sources.set(path, code.clone());
            self.unread.push((path.to_string(), code));
        } else {
            self.submission.sources.set_bytes(path, &bytes);
        }
        self.submission.extras.retain(|extra| *extra != entry.path);
        self.submission.origins.insert(path.to_string(), entry.path.clone());
        Ok(())
    }

    /// Whether a file of the student's can be written there, and would replace none of the course's.
    fn is_free(&self, path: &str) -> bool {
        let (expected, sources) = (self.expected, &self.submission.sources);
        if expected.starter.get(path).is_some() {
            return sources.get(path).is_none();
        }
        let is_in_the_way = |(other, _): (&str, &str)| file_name::overlap(path, other);
        is_fit(path)
            && !SETTINGS.contains(&&*file_name::of(path).to_lowercase())
            && !(expected.is_the_courses)(path)
            && !sources.iter().chain(expected.starter.iter()).any(is_in_the_way)
    }

    fn tell_of_no_room(&mut self, entry: &Entry, need: Need) {
        let most = self.expected.limits.source_kb;
        let why = match entry.size > u64::from(most) << 10 {
            true => format!("{} is larger than the limit of {most} KB", entry.path),
            false => format!(
                "The crate has over {MOST_MODULES} further files, or over {FILES_WORTH} times {most} KB"
            ),
        };
        let note = match need {
            Need::Sure => Note::holding(format!(
                "{why}, so the work was built without all that it needs. The limit is source_kb."
            )),
            Need::Named => {
                Note::holding(format!("{why}, so a file that the code names was not read."))
            }
            Need::Possible => return,
        };
        if !self.submission.notes.contains(&note) {
            self.submission.notes.push(note);
        }
    }
}

/// Whether a path can be written on any system, and is none of a crate's tests, examples or output.
fn is_fit(path: &str) -> bool {
    let is_safe = |part: &str| {
        !part.is_empty()
            && !part.starts_with(['.', '-'])
            && !part.contains(|letter: char| letter.is_control() || "\\:*?\"<>|".contains(letter))
    };
    let mut before_src = path.split('/').take_while(|&part| part != "src");
    path.len() <= modules::LONGEST_PATH
        && path.split('/').all(is_safe)
        && !before_src.any(|part| BESIDE_THE_SOURCE.contains(&part) || part == "target")
}
