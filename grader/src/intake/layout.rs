//! Whether a folder or zip is one student's or a class's, and whose each file is.

use std::collections::BTreeMap;

use super::entry::{Content, Entry};
use super::platform::{self, Platform};
use super::{Person, kinds};
use crate::moment::Stamp;

/// A class is looked for inside so many lone folders or zips, one within the other.
const MOST_WRAPPERS: usize = 3;

/// A file or folder at the top level, with paths that still begin with its name.
pub struct Child {
    pub name: String,
    pub entries: Vec<Entry>,
}

impl Child {
    pub fn is_folder(&self) -> bool {
        let is_closed =
            |entry: &Entry| matches!(entry.content, Content::Folder | Content::Unreadable(_));
        self.entries.iter().any(|entry| entry.path != self.name || is_closed(entry))
    }

    fn is_unreadable(&self) -> bool {
        self.entries[0].path == self.name
            && matches!(self.entries[0].content, Content::Unreadable(_))
    }

    fn is_archive(&self) -> bool {
        !self.is_folder() && (self.entries[0].is_zip() || kinds::is_other_archive(&self.name))
    }

    /// What is in the folder, with paths that start below it.
    pub fn inside(self) -> Vec<Entry> {
        let below = |entry: Entry| {
            let path = entry.path.strip_prefix(self.name.as_str())?.strip_prefix('/')?.to_string();
            Some(entry.with_path(path))
        };
        self.entries.into_iter().filter_map(below).collect()
    }

    fn holds_work(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.is_zip() || kinds::source_named(entry.name()).is_some())
    }
}

/// One upload, before its files are read.
pub struct Upload {
    /// Uploads with one id are one student's attempts.
    pub id: String,
    pub people: Vec<Person>,
    pub stamp: Stamp,
    pub entries: Vec<Entry>,
    /// What the platform added, such as typed text.
    pub ignored: Vec<String>,
}

impl Upload {
    pub fn plain(id: &str, entries: Vec<Entry>) -> Self {
        Self {
            id: id.to_string(),
            people: Vec::new(),
            stamp: Stamp::Unknown,
            entries,
            ignored: Vec::new(),
        }
    }
}

pub struct Layout {
    pub platform: Platform,
    pub uploads: Vec<Upload>,
    /// Names at the top level that are nobody's.
    pub unclaimed: Vec<String>,
}

pub fn children(entries: Vec<Entry>) -> Vec<Child> {
    let mut by_name: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    for entry in entries {
        let top = entry.parts().next().unwrap_or_default().to_string();
        let folder = || Entry { path: top.clone(), size: 0, content: Content::Folder };
        if !kinds::is_junk(&entry) {
            by_name.entry(top).or_default().push(entry);
        } else if !kinds::is_junk(&folder()) {
            // A repository with nothing but `.git` in it is still a student's.
            by_name.entry(top.clone()).or_insert_with(|| vec![folder()]);
        }
    }
    by_name.into_iter().map(|(name, entries)| Child { name, entries }).collect()
}

/// `name` is what the whole is called, less any `.zip`. `depth` counts the wrappers round it.
pub fn split(entries: Vec<Entry>, name: &str, is_zip: bool, depth: usize) -> Layout {
    let top = children(entries.clone());
    if let Some(layout) = platform::recognise(&top) {
        return layout;
    }
    let single = |entries| Layout {
        platform: Platform::Folders,
        uploads: vec![Upload::plain(name, entries)],
        unclaimed: Vec::new(),
    };

    let is_of_a_crate = |child: &Child| {
        let name = child.name.to_lowercase();
        let is_source = !child.is_folder() && kinds::source_named(&name).is_some();
        is_source || ["src", "cargo.toml"].contains(&name.as_str())
    };
    let is_a_student = |child: &&Child| {
        let is_escaping = ["", ".."].contains(&child.name.as_str()) || child.name.ends_with(':');
        let is_beside_a_crate =
            ["target", "tests"].contains(&child.name.as_str()) && !child.holds_work();
        (child.is_folder() || child.is_archive())
            && !is_of_a_crate(child)
            && !is_escaping
            && !is_beside_a_crate
    };
    let students: Vec<&Child> = top.iter().filter(is_a_student).collect();
    let with_work =
        students.iter().filter(|child| child.holds_work() && child.name != "tests").count();
    if students.is_empty()
        || depth > MOST_WRAPPERS
        || (top.iter().any(is_of_a_crate) && with_work < 2)
    {
        return single(entries);
    }

    if let [only] = students[..] {
        let inner = Child { name: only.name.clone(), entries: only.entries.clone() };
        let inside = if only.is_folder() {
            Some(inner.inside())
        } else {
            super::list_download(&only.entries[0])
        };
        let mut within = split(inside.unwrap_or_default(), &only.name, is_zip, depth + 1);
        // In a folder, a lone child is one student unless it is plainly a class.
        let least = if is_zip || only.name.to_lowercase().ends_with("submissions") { 2 } else { 3 };
        if within.platform != Platform::Folders || within.uploads.len() >= least {
            within.unclaimed.extend(
                top.iter().filter(|child| child.name != only.name).map(|child| child.name.clone()),
            );
            return within;
        } else if is_zip {
            return single(entries);
        }
    }

    let names: Vec<String> = students.iter().map(|child| child.name.clone()).collect();
    let mut layout =
        Layout { platform: Platform::Folders, uploads: Vec::new(), unclaimed: Vec::new() };
    for child in top {
        if !names.contains(&child.name) {
            layout.unclaimed.push(child.entries[0].path.clone());
        } else if child.is_archive() || child.is_unreadable() {
            // Beside a folder of the same name, a zip keeps its ending, so that both are marked.
            let stem = without_zip(&child.name);
            let is_taken = names.iter().filter(|name| without_zip(name) == stem).count() > 1;
            layout
                .uploads
                .push(Upload::plain(if is_taken { &child.name } else { stem }, child.entries));
        } else {
            layout.uploads.push(Upload::plain(&child.name.clone(), child.inside()));
        }
    }
    layout
}

pub fn without_zip(name: &str) -> &str {
    name.rsplit_once('.')
        .filter(|(_, ending)| ending.eq_ignore_ascii_case("zip"))
        .map_or(name, |(stem, _)| stem)
}
