//! Where students may add modules: the folder of an upload that stands for `src/`.

use std::collections::BTreeSet;

use super::candidate::{Candidate, FoundBy};
use super::entry::Entry;
use super::expected::{self, BESIDE_THE_SOURCE, Expected};
use super::{file_name, modules};
use crate::common::sources::short_name;

/// How many modules a student may add. It is far more than coursework has, and bounds the
/// text that one upload can make us hold.
pub const MOST_MODULES: usize = 200;

/// The folder that holds a submission's `lib.rs`, `main.rs` or other expected files.
pub struct SourceRoot {
    /// Empty, or ending in `/`.
    folder: String,
    /// The modules that the files in it, or the starter's, declare.
    declared: BTreeSet<String>,
    /// Those of them for which no file has just the right name.
    lacking: BTreeSet<String>,
}

impl SourceRoot {
    /// Gives `None` if nothing in the upload shows where its source is. `home` is the folder of a
    /// crate that has work in it, if there is one.
    pub fn find(files: &[&Entry], home: Option<&str>, expected: &Expected) -> Option<Self> {
        let is_there = |src: &String| {
            files
                .iter()
                .any(|entry| entry.path.starts_with(src) && is_source(&entry.path[src.len()..]))
        };
        let folder = (home.map(|home| format!("{home}src/")).filter(is_there))
            .or_else(|| by_crate_root(files, expected))
            .or_else(|| by_starter_file(files, expected))
            .or_else(|| by_src_folder(files))
            .or_else(|| by_starter_module(files, expected))?;
        let mut root = Self { folder, declared: BTreeSet::new(), lacking: BTreeSet::new() };
        root.read_declarations(files, expected);
        Some(root)
    }

    fn read_declarations(&mut self, files: &[&Entry], expected: &Expected) {
        self.declared = modules::declared_in(expected.starter.rust());
        let mut present = BTreeSet::new();
        let within = files.iter().filter_map(|entry| Some((entry, self.path_in_crate(entry)?)));
        let within: Vec<_> = within.filter(|(_, path)| may_be_rust(path)).collect();
        for (entry, path) in within.iter().take(MOST_MODULES + expected.paths().count()) {
            present.insert(modules::held_by(path).to_string());
            let Some(file) = read(entry, expected) else { continue };
            let paths = [path.as_str()].into_iter().chain(expected.file_for(path));
            self.declared.extend(modules::declared_in(paths.map(|path| (path, &*file.text))));
        }
        self.lacking = &self.declared - &present;
    }

    /// Where a file would lie if this folder were `src/`, unless it is no part of the source.
    pub fn path_in_crate(&self, entry: &Entry) -> Option<String> {
        let below = entry.path.strip_prefix(&self.folder)?;
        // Loose sources may share their folder with all that usually lies beside `src/`.
        let top = below.split('/').next().unwrap_or_default();
        let is_beside = BESIDE_THE_SOURCE.contains(&top)
            || ["build.rs", "target"].contains(&top)
            || file_name::folders(below).any(|folder| folder == "src");
        (self.is_src() || !is_beside).then(|| format!("src/{below}"))
    }

    /// The path of the added module that a file plainly is, whatever else its name suggests.
    pub fn added_module(&self, entry: &Entry, expected: &Expected) -> Option<String> {
        let path = self.path_in_crate(entry)?;
        if expected.starter.get(&path).is_some() {
            return None;
        }
        let is_safe = modules::is_safe_path(&path);
        if is_safe && self.declared.contains(modules::held_by(&path)) {
            return Some(path);
        }
        match expected.file_for(&path) {
            // Loose files may have lost their folders. In a real `src/`, each is where it belongs.
            Some(file) => {
                let is_elsewhere =
                    !file_name::folder(file).eq_ignore_ascii_case(file_name::folder(&path));
                (is_safe && self.is_src() && is_elsewhere).then_some(path)
            }
            None => self.unmangled(&path),
        }
    }

    /// `src/frame.rs` for `src/frame-1.rs`, if the module `frame` is declared and has no file.
    fn unmangled(&self, path: &str) -> Option<String> {
        let is_the_original = |original: &String| {
            file_name::folder(original) == file_name::folder(path)
                && file_name::stands_for(file_name::of(path), file_name::of(original))
                && modules::is_safe_path(original)
        };
        let originals = self.lacking.iter().map(|module| format!("{module}.rs"));
        originals.filter(is_the_original).max_by_key(String::len)
    }

    fn is_src(&self) -> bool {
        file_name::folders(&self.folder).next() == Some("src")
    }
}

/// Whether a file is Rust that could be part of a crate, and not a test of it or a build script.
pub fn is_source(path: &str) -> bool {
    file_name::extension(path) == "rs"
        && !expected::lies_beside(path, "")
        && (file_name::of(path) != "build.rs" || file_name::folders(path).any(|own| own == "src"))
}

fn may_be_rust(path: &str) -> bool {
    file_name::of(path).to_lowercase().contains(".rs")
}

/// A file that cannot be read is passed over here, and reported when it is chosen.
fn read(entry: &Entry, expected: &Expected) -> Option<Candidate> {
    Candidate::read(entry, FoundBy::Name, expected.limits).ok().flatten()
}

/// The folder of the likeliest `lib.rs` or `main.rs`.
fn by_crate_root(files: &[&Entry], expected: &Expected) -> Option<String> {
    let mut roots = modules::CRATE_ROOTS.map(|name| format!("src/{name}"));
    roots.sort_by_key(|root| expected.starter.get(root).is_none());
    roots.iter().find_map(|root| {
        let is_one = |entry: &&&Entry| {
            file_name::stands_for(entry.name(), file_name::of(root))
                && !expected::lies_beside(&entry.path, root)
                && !entry.path.contains("src/bin/")
        };
        likeliest_folder(files.iter().filter(is_one).map(|&entry| (entry, &**root)), expected)
    })
}

/// The folder that the likeliest of the starter's other files implies.
fn by_starter_file(files: &[&Entry], expected: &Expected) -> Option<String> {
    let named = files.iter().filter_map(|&entry| Some((entry, expected.file_for(&entry.path)?)));
    likeliest_folder(
        named.filter(|(entry, file)| !expected::lies_beside(&entry.path, file)),
        expected,
    )
}

/// The outermost `src/` that has Rust in it.
fn by_src_folder(files: &[&Entry]) -> Option<String> {
    let folders = files.iter().filter(|entry| is_source(&entry.path)).filter_map(|entry| {
        let parts: Vec<&str> = entry.parts().collect();
        parts.iter().position(|&part| part == "src").map(|level| parts[..=level].join("/") + "/")
    });
    folders.min_by_key(String::len)
}

/// The folder above `game/mod.rs`, where the starter has `game.rs`, or the other way round.
fn by_starter_module(files: &[&Entry], expected: &Expected) -> Option<String> {
    files.iter().filter(|entry| is_source(&entry.path)).find_map(|entry| {
        expected.paths().find_map(|file| {
            let module = short_name(modules::held_by(file));
            let folder = modules::held_by(&entry.path).strip_suffix(module)?;
            (folder.is_empty() || folder.ends_with('/')).then(|| folder.to_string())
        })
    })
}

/// Given files of the upload, each with the path in the crate that it may stand for,
/// returns the folder that the likeliest of them takes for `src/`.
fn likeliest_folder<'a>(
    named: impl Iterator<Item = (&'a Entry, &'a str)>,
    expected: &Expected,
) -> Option<String> {
    let read =
        named.take(MOST_MODULES).filter_map(|(entry, file)| Some((read(entry, expected)?, file)));
    let (best, file) = read.min_by_key(|(candidate, file)| candidate.doubts(file, expected))?;
    let parts: Vec<&str> = best.path.split('/').collect();
    let levels = parts.len() - 1 - expected::shared_folders(&best.path, short_name(file));
    Some(parts[..levels].iter().flat_map(|part| [part, "/"]).collect())
}
