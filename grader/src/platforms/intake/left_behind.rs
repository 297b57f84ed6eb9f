//! Work that cargo builds for the student, and that is not among the files that are marked. The
//! mark would be too low through no fault in the code, so it is held.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::entry::Entry;
use super::expected::Expected;
use super::submission::{Note, Submission, list_paths};
use super::{crates, file_name, kinds, modules, source_root};
use crate::assignment::cargo_toml::{self, Manifest, Origin};

static INCLUSION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?:include(?:_str|_bytes)?!\s*\(|#\[\s*path\s*=)\s*"([^"]+)""#;
    Regex::new(pattern).expect("a valid pattern")
});

static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:fn|struct|enum|trait|const|static|type|macro_rules!)\s+(\w+)")
        .expect("a valid pattern")
});

/// No honest crate has more files than this that are not marked.
const MOST_READ: usize = 500;

/// `manifest` is the student's, if they have one. `entries` are all of the upload.
pub fn holds(
    submission: &Submission,
    manifest: Option<&Manifest>,
    entries: &[&Entry],
    expected: &Expected,
) -> Vec<Note> {
    let moved = manifest.and_then(|manifest| moved_root(submission, manifest, expected));
    let outside = expected.may_add_modules.then(|| outside_file(submission, entries, expected));
    let helper = helper_of_tests(submission, expected);
    moved.into_iter().chain(outside.flatten()).chain(helper).map(Note::holding).collect()
}

/// Of the `extras`, archives that cannot be opened and Rust under another name. Either may be a file
/// that was asked for, if one is missing or is still the starter's.
pub fn unread(
    submission: &Submission,
    extras: &BTreeSet<String>,
    expected: &Expected,
) -> Vec<Note> {
    let is_done = |(path, text): (&str, &str)| !expected.is_untouched(path, text);
    let is_lacking = !submission.sources.iter().any(is_done)
        || !expected.may_add_modules
            && expected.paths().any(|path| submission.sources.get(path).is_none());
    let extras = || extras.iter().filter(|path| !expected.is_also_allowed(file_name::of(path)));

    let note = if is_lacking { Note::holding } else { Note::for_review };
    let closed = extras().filter(|path| kinds::is_other_archive(file_name::of(path)));
    let closed = closed.map(|path| note(format!("{path} was not opened: only zips and tars are.")));
    let is_rust =
        |path: &&String| source_root::is_source(path.strip_suffix(".txt").unwrap_or(path));
    let rust: Vec<String> = extras().filter(is_rust).cloned().collect();
    let misnamed = (is_lacking && !rust.is_empty()).then(|| {
        let paths = list_paths(&rust);
        Note::holding(format!("Work is missing, and may be in {paths}, which was not marked."))
    });
    closed.chain(misnamed).collect()
}

/// A library or a program that begins in another file than the course's, which is then the starter's.
fn moved_root(submission: &Submission, manifest: &Manifest, expected: &Expected) -> Option<String> {
    let is_missing =
        |path: &&str| modules::is_crate_root(path) && submission.sources.get(path).is_none();
    let missing = expected.paths().find(is_missing)?;
    let named = match missing.ends_with("lib.rs") {
        true => Vec::from_iter(manifest.get("lib", "path").and(manifest.library())),
        false => manifest.programs(),
    };
    let own = named.iter().find(|path| expected.starter.get(path).is_none())?;
    Some(format!(
        "Cargo.toml has {own} where the course has {missing}, so the starter's {missing} was marked."
    ))
}

/// A module that a student's own tests declare, and that is neither marked nor the course's.
fn helper_of_tests(submission: &Submission, expected: &Expected) -> Option<String> {
    let marked = submission.sources.iter().map(|(path, _)| path);
    let known: BTreeSet<&str> = marked
        .chain(expected.handout_files.iter().map(String::as_str))
        .map(modules::held_by)
        .collect();
    submission.sources.rust().find_map(|(path, text)| {
        let mut declared = modules_of_tests(path, text).filter(|_| !text.contains("#[path"));
        let module = declared.find(|module| !known.contains(&**module))?;
        Some(format!(
            "{path} needs the module `{}`, whose file is not among those that are marked. Helpers \
             belong in {path} itself.",
            file_name::of(&module)
        ))
    })
}

/// Those that the file at `path` declares, if it is a file of tests.
fn modules_of_tests(path: &str, text: &str) -> impl Iterator<Item = String> {
    let is_of_tests = file_name::folder(path) == "tests/";
    modules::declared_by(text).filter(move |_| is_of_tests).map(|name| format!("tests/{name}"))
}

/// A file that is included from elsewhere in the repository, and that the model does without.
fn outside_file(
    submission: &Submission,
    entries: &[&Entry],
    expected: &Expected,
) -> Option<String> {
    submission.sources.rust().find_map(|(path, text)| {
        let origin = submission.origins.get(path)?;
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let mut named =
            code.flat_map(|line| INCLUSION.captures_iter(line)).map(|found| found[1].to_string());
        named.find_map(|named| {
            let in_upload = cargo_toml::join(file_name::folder(origin), &named)?;
            let is_left = cargo_toml::join(file_name::folder(path), &named).is_none()
                && entries.iter().any(|entry| entry.path == in_upload)
                && !expected.model.rust().any(|(_, model)| model.contains(&named));
            is_left.then(|| {
                format!(
                    "{origin} needs {in_upload}, which is outside the crate and was not marked."
                )
            })
        })
    })
}

/// The names in the marked code that the student's other Rust files define, in the crate at `top` and
/// in those that it reaches by a path. The course's files take the place of those. The names of
/// files that the code quotes, and that are not marked, are here too.
pub fn defined_elsewhere(
    submission: &Submission,
    manifest: Option<&Manifest>,
    top: &str,
    entries: &[&Entry],
    expected: &Expected,
) -> BTreeMap<String, String> {
    let dependencies = manifest.map(Manifest::dependencies).unwrap_or_default();
    let folders = dependencies.iter().filter_map(|used| match used.origin() {
        Origin::Path(path) => Some(cargo_toml::join(top, path)? + "/"),
        _ => None,
    });
    let folders: Vec<String> =
        folders.chain([top.to_string()]).map(|folder| folder + "src/").collect();
    let pieces = submission.sources.rust().flat_map(|(_, text)| text.split('"'));
    let quoted: BTreeSet<&str> = pieces.map(file_name::of).collect();
    // Without `submit`, a file from outside the crate has a hold of its own.
    let is_quoted = |entry: &Entry| {
        quoted.contains(file_name::of(&entry.path))
            && (entry.path.starts_with(top) || !expected.may_add_modules)
    };
    let helpers = submission.sources.rust().flat_map(|(path, text)| modules_of_tests(path, text));
    let helpers: BTreeSet<String> = helpers.map(|module| format!("{top}{module}")).collect();
    let is_a_module = |entry: &Entry| {
        entry.path.ends_with(".rs")
            && (folders.iter().any(|folder| entry.path.starts_with(folder))
                || helpers.contains(modules::held_by(&entry.path)))
    };
    let is_unmarked = |entry: &&&Entry| {
        (is_a_module(entry) || is_quoted(entry))
            && !submission.origins.values().any(|origin| *origin == entry.path)
    };
    let words = submission
        .sources
        .rust()
        .flat_map(|(_, text)| text.split(|mark: char| !mark.is_alphanumeric() && mark != '_'));
    let (used, mut found) = (words.collect::<BTreeSet<_>>(), BTreeMap::new());
    for entry in entries.iter().filter(is_unmarked).take(MOST_READ) {
        if is_quoted(entry) {
            found.insert(file_name::of(&entry.path).to_string(), entry.path.clone());
        }
        let text = crates::read_text(entry, expected).unwrap_or_default();
        let module = file_name::of(entry.path.trim_end_matches(".rs").trim_end_matches("/mod"));
        let names = DEFINITION
            .captures_iter(&text)
            .flat_map(|found| found.get(1))
            .map(|name| name.as_str());
        found.extend(
            names
                .chain([module])
                .filter(|name| used.contains(name))
                .map(|name| (name.to_string(), entry.path.clone())),
        );
    }
    found
}
