//! The crates in an upload, and the files that each has to itself.

use std::collections::BTreeMap;

use super::candidate::{Candidate, FoundBy};
use super::entry::Entry;
use super::expected::{self, Expected};
use super::{file_name, kinds};
use crate::assignment::cargo_toml::{self, Manifest, Origin};

/// Other people's code is kept in these.
const FETCHED: [&str; 2] = ["vendor", "node_modules"];

/// No honest repository has as many, and each is read.
const MOST_MANIFESTS: usize = 2000;

/// A folder with a `Cargo.toml`, or with Rust in `src/`.
#[derive(Default)]
pub struct Crate<'e> {
    /// Empty, or ending in `/`.
    pub folder: String,
    /// `None` if there is none, or if it cannot be read.
    pub manifest: Option<Manifest>,
    /// All that is in the folder, and in no other crate.
    pub entries: Vec<&'e Entry>,
}

/// By their folders. A crate that the assignment has inside its own is a part of that, and no other.
pub struct Crates<'e>(BTreeMap<String, Crate<'e>>);

impl<'e> Crates<'e> {
    pub fn of(entries: &'e [Entry], expected: &Expected) -> Self {
        let mut crates: BTreeMap<String, Crate> = BTreeMap::new();
        let seen = || entries.iter().filter(|entry| !kinds::is_junk(entry));
        let may_begin_one = |entry: &&Entry| entry.is_file() && !is_built(&entry.path);
        for entry in seen().filter(may_begin_one) {
            if let Some(folder) = above_src(&entry.path) {
                crates.entry(folder.to_string()).or_default();
            }
        }
        let manifests = seen().filter(may_begin_one).filter(|entry| is_manifest(entry));
        for entry in manifests.take(MOST_MANIFESTS) {
            let (folder, manifest) =
                (file_name::folder(&entry.path), read_manifest(entry, expected));
            let has_src = crates.contains_key(folder);
            let is_a_package =
                manifest.as_ref().is_some_and(|found| found.package_name().is_some());
            if is_a_package && (has_src || !file_name::folders(folder).any(|name| name == "src")) {
                crates.entry(folder.to_string()).or_default().manifest = manifest;
            }
        }
        for folder in Vec::from_iter(crates.keys().cloned()) {
            let above = |inner: &String| folder.strip_suffix(inner.as_str());
            let is_a_folder = |outer: &&str| outer.is_empty() || outer.ends_with('/');
            let outer = expected.course.inner.iter().filter_map(above).find(is_a_folder);
            let name = crates[&folder].manifest.as_ref().and_then(Manifest::library_name);
            if let Some(outer) = outer.filter(|_| name != expected.course.library) {
                crates.remove(&folder);
                crates.entry(outer.to_string()).or_default();
            }
        }
        for entry in seen() {
            let owner =
                file_name::ancestors(&entry.path).find(|folder| crates.contains_key(*folder));
            if let Some(owner) = owner.and_then(|folder| crates.get_mut(folder)) {
                owner.entries.push(entry);
            }
        }
        crates.iter_mut().for_each(|(folder, found)| found.folder = folder.clone());
        Self(crates)
    }

    pub fn all(&self) -> impl Iterator<Item = &Crate<'e>> {
        self.0.values()
    }

    /// The crate that a path lies in.
    pub fn owner(&self, path: &str) -> Option<&Crate<'e>> {
        file_name::ancestors(path).find_map(|folder| self.0.get(folder))
    }

    /// Whether it is only there for another's sake: vendored, or a fixture of its tests.
    pub fn is_a_helper(&self, inner: &Crate) -> bool {
        let outer = self.owner(inner.folder.trim_end_matches('/'));
        let below = outer.and_then(|outer| inner.folder.strip_prefix(&outer.folder));
        below.is_some_and(|below| expected::lies_beside(below, ""))
            || file_name::folders(&inner.folder).any(|name| FETCHED.contains(&name))
    }

    /// Whether it lies in a crate that is built from it.
    pub fn is_a_part(&self, inner: &Crate) -> bool {
        let outer = self.owner(inner.folder.trim_end_matches('/'));
        let needed = outer.and_then(|outer| outer.manifest.as_ref()).map(path_dependencies);
        needed.is_some_and(|folders| folders.iter().any(|own| format!("{own}/") == inner.folder))
    }
}

/// The folders of the crates that a library or a program is built from.
pub fn path_dependencies(manifest: &Manifest) -> Vec<String> {
    let needed = manifest.dependencies().into_iter().filter(|entry| !entry.is_for_tests());
    let folder = |entry: cargo_toml::Dependency| match entry.origin() {
        Origin::Path(path) => cargo_toml::join(&manifest.folder, path),
        _ => None,
    };
    needed.filter_map(folder).collect()
}

/// Canvas calls a second upload `Cargo-1.toml`.
pub fn is_manifest(entry: &Entry) -> bool {
    let name = entry.name();
    entry.is_file()
        && name.starts_with(['C', 'c'])
        && file_name::stands_for(name, cargo_toml::FILE_NAME)
}

pub fn read_manifest(entry: &Entry, expected: &Expected) -> Option<Manifest> {
    Manifest::parse(&entry.path, &read_text(entry, expected)?)
}

/// A file that cannot be read is passed over here, and reported if it is chosen.
pub fn read_text(entry: &Entry, expected: &Expected) -> Option<String> {
    Some(Candidate::read(entry, FoundBy::Name, expected.limits).ok()??.text)
}

/// The folder that holds the outermost `src/` of a Rust file.
fn above_src(path: &str) -> Option<&str> {
    let is_src = |folder: &&str| file_name::folders(folder).next() == Some("src");
    let src = file_name::ancestors(path).filter(is_src).last()?;
    path.ends_with(".rs").then(|| &src[..src.len() - "src/".len()])
}

fn is_built(path: &str) -> bool {
    path.split('/').take_while(|&part| part != "src").any(|part| part == "target")
}
