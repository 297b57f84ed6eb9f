//! A download divided among its owners, before any of their files is read.

use std::collections::BTreeMap;

use super::address::ReturnAddress;
use super::class::{Person, Platform};
use super::entry::{Content, Entry};
use super::kinds;
use super::submission::Note;
use crate::common::moment::Stamp;

/// Whose each file of a download is.
pub struct Layout {
    pub platform: Platform,
    /// Whether all of it is one student's own folder, zip or file.
    pub is_single: bool,
    pub uploads: Vec<Upload>,
    /// Names at the top level that are nobody's.
    pub unclaimed: Vec<String>,
    /// Submissions that the platform lists, but that the download lacks.
    pub missing: Vec<String>,
}

impl Layout {
    pub fn of(platform: Platform, uploads: Vec<Upload>) -> Self {
        Self { platform, is_single: false, uploads, unclaimed: Vec::new(), missing: Vec::new() }
    }
}

/// The files that someone handed in at one time.
pub struct Upload {
    /// Uploads with one id are one student's attempts.
    pub id: String,
    /// Its own name, after those of the sections that it is in: `monday/ada`.
    pub place: String,
    pub people: Vec<Person>,
    pub stamp: Stamp,
    pub entries: Vec<Entry>,
    /// The names of the files in which the platform saved typed text.
    pub typed: Vec<String>,
    pub notes: Vec<Note>,
    pub address: ReturnAddress,
}

impl Upload {
    /// An upload of which nothing is known but its name.
    pub fn plain(id: &str, entries: Vec<Entry>) -> Self {
        Self {
            id: id.to_string(),
            place: id.to_string(),
            people: Vec::new(),
            stamp: Stamp::Unknown,
            entries,
            typed: Vec::new(),
            notes: Vec::new(),
            address: ReturnAddress::Unknown,
        }
    }
}

/// A file or folder at the top level of a download.
pub struct Child {
    pub name: String,
    /// There is at least one, and their paths still begin with `name`.
    pub entries: Vec<Entry>,
}

impl Child {
    /// Groups entries by the first part of their paths, and leaves out junk that says nothing.
    pub fn all_of(entries: Vec<Entry>) -> Vec<Self> {
        let mut by_name: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
        for entry in entries {
            let top = entry.parts().next().unwrap_or_default().to_string();
            let folder = || Entry { path: top.clone(), size: 0, content: Content::Folder };
            let is_in_a_repository =
                kinds::shows_a_repository(&entry) && !kinds::is_junk(&folder());
            if !kinds::is_junk(&entry) || is_in_a_repository {
                by_name.entry(top).or_default().push(entry);
            } else if !kinds::is_junk(&folder()) {
                // A folder with nothing but junk in it is still a student's.
                by_name.entry(top.clone()).or_insert_with(|| vec![folder()]);
            }
        }
        by_name.into_iter().map(|(name, entries)| Self { name, entries }).collect()
    }

    pub fn is_folder(&self) -> bool {
        let is_closed =
            |entry: &Entry| matches!(entry.content, Content::Folder | Content::Unreadable(_));
        self.entries.iter().any(|entry| entry.path != self.name || is_closed(entry))
    }

    pub fn is_unreadable(&self) -> bool {
        self.entries[0].path == self.name
            && matches!(self.entries[0].content, Content::Unreadable(_))
    }

    /// Whether or not it is of a kind that is opened.
    pub fn is_archive(&self) -> bool {
        !self.is_folder() && (self.entries[0].is_archive() || kinds::is_other_archive(&self.name))
    }

    pub fn can_be_entered(&self) -> bool {
        self.is_folder() || self.entries[0].is_archive()
    }

    /// What is in the folder, with paths that start below it.
    pub fn inside(&self) -> Vec<Entry> {
        let below = |entry: &Entry| {
            let path = entry.path.strip_prefix(self.name.as_str())?.strip_prefix('/')?.to_string();
            Some(entry.clone().with_path(path))
        };
        self.entries.iter().filter_map(below).collect()
    }
}
