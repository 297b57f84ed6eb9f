//! The files that a container gets: an assignment, with all that cargo reads around it.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};
use walkdir::WalkDir;

use super::paths::inside;
use crate::common::files::{self, in_full};
use crate::common::{progress, rustup};

const MOST_MEGABYTES: u64 = 1024;

const MANIFEST: &str = "Cargo.toml";

/// What the tools look for in the folders above a crate.
const SETTINGS: [&str; 10] = [
    MANIFEST,
    "Cargo.lock",
    ".cargo/config",
    ".cargo/config.toml",
    "rust-toolchain",
    "rust-toolchain.toml",
    "clippy.toml",
    ".clippy.toml",
    "rustfmt.toml",
    ".rustfmt.toml",
];

/// A folder that stays behind has only this file in it. The grader passes over such a folder.
const PASSED_OVER: &str = "CACHEDIR.TAG";

/// The contents of a file.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Bytes(#[serde(with = "hex")] pub Vec<u8>);

/// The paths are the container's, in full.
#[derive(Default, Serialize, Deserialize)]
pub struct Replica {
    current_folder: PathBuf,
    folders: BTreeSet<PathBuf>,
    files: BTreeMap<PathBuf, Bytes>,
    /// Each path as it was given, and where it really leads.
    links: Vec<(PathBuf, PathBuf)>,
    /// The parts of the user's settings for cargo that say where crates come from.
    mirrors: String,
    #[serde(skip)]
    size: u64,
}

impl Replica {
    pub fn new() -> Result<Self> {
        let here = env::current_dir().context("cannot find the current folder")?;
        let mirrors = rustup::mirrors().to_string();
        // A mirror that is a folder of this computer is of no use there.
        let is_local = ["directory =", "local-registry ="].iter().any(|key| mirrors.contains(key));
        let mirrors = if is_local { String::new() } else { mirrors };
        Ok(Self { current_folder: inside(&in_full(&here)), mirrors, ..Self::default() })
    }

    /// Adds a file, or a folder with nothing in it. What does not exist is missing there too.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        match self.follow(path) {
            Some(real) if real.is_dir() => drop(self.folders.insert(inside(&real))),
            Some(real) => self.read(&real)?,
            None => {}
        }
        Ok(())
    }

    /// Adds a file with other contents than it has.
    pub fn add_as(&mut self, path: &Path, contents: Vec<u8>) {
        let real = self.follow(path).map(|real| (inside(&real), Bytes(contents)));
        self.files.extend(real);
    }

    /// Adds the crate in `folder`, its workspace, and each crate that those reach by a path.
    pub fn add_crate(&mut self, folder: &Path, left_out: &[PathBuf]) -> Result<()> {
        let _step = progress::step("Copying the assignment");
        let left_out: Vec<PathBuf> = left_out.iter().map(|path| in_full(path)).collect();
        self.add(folder)?;
        let (mut pending, mut seen) = (vec![folder.to_path_buf()], BTreeSet::new());
        while let Some(next) = pending.pop() {
            let real = next.join(MANIFEST).is_file().then(|| self.follow(&next)).flatten();
            let Some(real) = real.filter(|real| seen.insert(real.clone())) else { continue };
            let manifest = manifest_in(&real);
            if manifest.contains_key("package") {
                self.add_tree(&real, &left_out)?;
            }
            self.add_settings(&real)?;
            pending.extend(named_crates(&real, &manifest));
            let has_a_workspace = |above: &&Path| manifest_in(above).contains_key("workspace");
            pending.extend(real.ancestors().find(has_a_workspace).map(PathBuf::from));
        }
        Ok(())
    }

    fn add_tree(&mut self, folder: &Path, left_out: &[PathBuf]) -> Result<()> {
        let mut walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                // An editor's lock is a link that leads nowhere.
                Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
                entry => entry.with_context(|| format!("cannot read {}", folder.display()))?,
            };
            let (path, kind) = (entry.path(), entry.file_type());
            let holds = |name: &str| path.join(name).exists();
            let is_left_out = left_out.iter().any(|own| own == path);
            let is_no_source = || {
                let is_target = entry.depth() == 1 && entry.file_name() == "target";
                let is_marks = holds("results.json") && holds("report.html");
                is_target || is_marks || entry.file_name() == ".git" || holds(PASSED_OVER)
            };
            if kind.is_dir() && (is_left_out || is_no_source()) {
                self.files.insert(inside(&path.join(PASSED_OVER)), Bytes::default());
                walk.skip_current_dir();
            } else if kind.is_dir() {
                self.folders.insert(inside(path));
            } else if is_left_out {
                self.files.entry(inside(path)).or_default();
            } else if kind.is_file() {
                self.read(path)?;
            }
        }
        Ok(())
    }

    /// The user's own settings for cargo stay behind: they may hold a token.
    fn add_settings(&mut self, folder: &Path) -> Result<()> {
        let personal = rustup::personal_folders();
        for above in folder.ancestors() {
            let paths = SETTINGS.iter().map(|name| above.join(name)).filter(|path| path.is_file());
            let mut paths = paths.filter(|path| !personal.iter().any(|own| path.starts_with(own)));
            paths.try_for_each(|path| self.read(&path))?;
            // It shows where the course's repository begins.
            if above.join(".git").is_dir() {
                self.folders.insert(inside(&above.join(".git")));
            } else if above.join(".git").exists() {
                self.files.entry(inside(&above.join(".git"))).or_default();
            }
        }
        Ok(())
    }

    /// The real path of `path`, if it exists. The container will find it by either.
    fn follow(&mut self, path: &Path) -> Option<PathBuf> {
        let (given, real) = (path::absolute(path).ok()?, dunce::canonicalize(path).ok()?);
        self.links.push((inside(&given), inside(&real)));
        Some(real)
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        let bytes = files::read_limited(path, MOST_MEGABYTES)?;
        self.size += bytes.len() as u64;
        let old = self.files.insert(inside(path), Bytes(bytes));
        self.size -= old.map_or(0, |old| old.0.len() as u64).min(self.size);
        ensure!(
            self.size <= MOST_MEGABYTES << 20,
            "with {}, the assignment and its workspace pass the container's limit of {MOST_MEGABYTES} MB",
            path.display()
        );
        Ok(())
    }

    /// In the container: writes it all, and goes to the current folder.
    pub(super) fn lay_out(self) -> Result<()> {
        self.folders
            .iter()
            .chain([&self.current_folder])
            .try_for_each(|path| files::create_folder(path))?;
        self.files.iter().try_for_each(|(path, bytes)| files::write(path, &bytes.0))?;
        for (given, real) in &self.links {
            if !given.exists() {
                files::create_folder(files::folder_of(given))?;
            }
            if !given.exists() {
                files::link(real, given)?;
            }
        }
        let home = rustup::cargo_home().context("the container has no home for cargo")?;
        files::replace(&home.join("config.toml"), self.mirrors)?;
        Ok(env::set_current_dir(self.current_folder)?)
    }
}

/// One that cannot be read names nothing. Cargo will say what is wrong with it.
fn manifest_in(folder: &Path) -> Table {
    let text = files::read_text(&folder.join(MANIFEST), 16);
    text.ok().and_then(|text| text.parse().ok()).unwrap_or_default()
}

/// The members of its workspace, and whatever else the manifest in `folder` gives a path to.
fn named_crates(folder: &Path, manifest: &Table) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for (key, value) in manifest {
        match value {
            Value::String(path) if key == "path" || key == "workspace" => {
                found.push(folder.join(path));
            }
            Value::Array(members) if key == "members" => {
                let here = PathBuf::from(glob::Pattern::escape(&folder.to_string_lossy()));
                let patterns = members.iter().filter_map(Value::as_str).map(|own| here.join(own));
                let matches = patterns.flat_map(|pattern| glob::glob(&pattern.to_string_lossy()));
                found.extend(matches.flatten().flatten());
            }
            Value::Table(table) => found.extend(named_crates(folder, table)),
            _ => {}
        }
    }
    found
}
