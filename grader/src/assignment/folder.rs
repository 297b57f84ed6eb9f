//! The files of an assignment's folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::settings;
use crate::common::sources::{Sources, join};
use crate::common::{files, text};
use crate::source;

/// No assignment is as large. This ends the reading of the wrong folder.
const MOST_MEGABYTES: u64 = 256;
const MOST_FILES: usize = 10_000;

/// The folders that are for the grader, and not part of the crate.
const GRADERS_FOLDERS: [&str; 7] =
    ["starter", "comparisons", "mistakes", "handout", "variant", "textbook", "known"];

/// The folders in which cargo looks for code.
const CARGOS_FOLDERS: [&str; 4] = ["src", "tests", "examples", "benches"];

/// The dot-folders at the top that belong to a crate. Others are an editor's or a tool's.
const DOT_FOLDERS: [&str; 3] = [".cargo", ".config", ".github"];

pub const SHEET: &str = "sheet.md";

/// Contents by their paths in the folder, which are parted by `/`. An empty folder's path ends in one.
#[derive(Clone, Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    /// Leaves out what an instructor may keep beside the crate: build output, other crates, the
    /// course file, submissions and results. `needed` are paths that the manifest names.
    pub fn read(folder: &Path, needed: &[String], left_out: &[&Path]) -> Result<Self> {
        let left_out: Vec<PathBuf> = left_out.iter().flat_map(dunce::canonicalize).collect();
        let is_wanted = |entry: &DirEntry| {
            let path = relative(folder, entry.path());
            entry.depth() == 0
                || needed.iter().any(|needed| is_within(needed, &path))
                || (!left_out.iter().any(|own| own == entry.path()) && belongs(entry, &path))
        };
        let (mut found, mut bytes) = (BTreeMap::new(), 0);
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            let entry = match entry {
                // An editor's lock is a link that leads nowhere.
                Err(error) if error.path().is_some_and(|path| path.is_symlink()) => continue,
                entry => entry.with_context(|| format!("cannot read {}", folder.display()))?,
            };
            let is_empty =
                || entry.path().read_dir().is_ok_and(|mut inside| inside.next().is_none());
            if entry.depth() > 0 && entry.file_type().is_dir() && is_empty() {
                found.insert(relative(folder, entry.path()) + "/", Vec::new());
            } else if entry.file_type().is_file() {
                let contents = files::read_limited(entry.path(), MOST_MEGABYTES)?;
                bytes += contents.len() as u64;
                found.insert(relative(folder, entry.path()), contents);
                ensure!(
                    found.len() <= MOST_FILES && bytes <= MOST_MEGABYTES << 20,
                    "{} holds more than the limit of {MOST_FILES} files or {MOST_MEGABYTES} MB",
                    folder.display()
                );
            }
        }
        let mut files = Self(found);
        files.drop_folders_of_submissions(needed);
        Ok(files)
    }

    /// A folder with Rust in it that neither cargo nor the grader uses holds somebody's solution.
    fn drop_folders_of_submissions(&mut self, needed: &[String]) {
        let top = |path: &str| path.split_once('/').map(|(top, _)| top.to_string());
        let is_the_crates = |path: &&String| {
            path.ends_with(".rs")
                && (needed.contains(path) || CARGOS_FOLDERS.iter().any(|own| is_within(path, own)))
        };
        let included =
            |path: &String| source::included_files(path, &self.text(path).unwrap_or_default());
        let included: Vec<String> =
            self.0.keys().filter(is_the_crates).flat_map(included).collect();
        let is_used = |top: &String| {
            CARGOS_FOLDERS.iter().chain(&GRADERS_FOLDERS).any(|known| known == top)
                || needed.iter().chain(&included).any(|needed| is_within(needed, top))
        };
        let code = self.0.keys().filter(|path| path.ends_with(".rs"));
        let unused: BTreeSet<String> =
            code.filter_map(|path| top(path)).filter(|top| !is_used(top)).collect();
        self.0.retain(|path, _| top(path).is_none_or(|top| !unused.contains(&top)));
    }

    pub fn text(&self, path: &str) -> Option<String> {
        self.0.get(path).map(|bytes| text::decode_lines(bytes))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> + Clone {
        self.0.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    /// The texts of the files in `folder`, by their paths below it.
    pub fn texts_in(&self, folder: &str) -> Sources {
        let below = |(path, bytes): (&str, &[u8])| {
            Some((
                path.strip_prefix(folder)?.strip_prefix('/')?.to_string(),
                text::decode_lines(bytes),
            ))
        };
        self.iter().filter_map(below).collect()
    }

    /// Whether a file is for the grader alone, and no part of the crate.
    pub fn is_the_graders(&self, path: &str) -> bool {
        let is_in_ours = GRADERS_FOLDERS.iter().any(|folder| is_within(path, folder));
        // A crate with no file of ours may keep its own data in a folder with one of our names.
        let may_be_data = !self.0.contains_key(settings::FILE_NAME)
            && !path.ends_with(".rs")
            && !is_within(path, "starter");
        [settings::FILE_NAME, SHEET].contains(&path) || (is_in_ours && !may_be_data)
    }
}

/// Whether `path` is `folder`, or lies in it.
pub fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// `path` as seen from `folder`. Both are absolute.
pub fn relative(folder: &Path, path: &Path) -> String {
    let plain = |path: &Path| Path::new("/").join(join("", &path.to_string_lossy()));
    let seen = pathdiff::diff_paths(plain(path), plain(folder)).unwrap_or_default();
    seen.to_string_lossy().replace('\\', "/")
}

fn belongs(entry: &DirEntry, path: &str) -> bool {
    let name = entry.file_name().to_string_lossy();
    let holds = |name: &str| entry.path().join(name).exists();
    let is_an_editors =
        ["~", ".orig", ".bak", ".swp", ".DS_Store"].iter().any(|end| name.ends_with(end));
    let is_a_tools = entry.depth() == 1
        && entry.file_type().is_dir()
        && name.starts_with('.')
        && !DOT_FOLDERS.contains(&path);
    let is_a_cache = holds("CACHEDIR.TAG");
    if is_an_editors || is_a_tools || is_a_cache || name == ".git" || name.starts_with("._") {
        return false;
    } else if entry.depth() > 1 {
        return true;
    }
    let is_results = holds("results.json") && holds("report.html");
    let is_another_crate = holds("Cargo.toml") && path != "starter" && path != "variant";
    let is_private = [crate::course::FILE_NAME, "overrides.toml"].contains(&path);
    let is_output = ["target", "node_modules"].contains(&path) || path.starts_with("mutants.out");
    !(is_results || is_another_crate || is_private || is_output || path.ends_with(".zip"))
}
