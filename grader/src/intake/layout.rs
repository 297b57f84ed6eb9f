//! Whether a folder or zip is one student's or a class's, and whose each file is.

use std::collections::{BTreeMap, BTreeSet};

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
    pub fn inside(&self) -> Vec<Entry> {
        let below = |entry: &Entry| {
            let path = entry.path.strip_prefix(self.name.as_str())?.strip_prefix('/')?.to_string();
            Some(entry.clone().with_path(path))
        };
        self.entries.iter().filter_map(below).collect()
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
    /// Submissions that the platform lists, but that the download lacks.
    pub missing: Vec<String>,
}

impl Layout {
    pub fn of(platform: Platform, uploads: Vec<Upload>) -> Self {
        Self { platform, uploads, unclaimed: Vec::new(), missing: Vec::new() }
    }

    /// Fewer could be one student's drafts.
    fn is_plainly_a_class(&self) -> bool {
        self.platform != Platform::Folders || self.uploads.len() >= 3
    }

    /// A crate's `docs/`, `tests/` and the like do not make it a section.
    fn is_a_section(&self) -> bool {
        let works = self.uploads.iter().filter(|upload| holds_work(&upload.entries));
        self.platform != Platform::Folders || works.count() >= 3
    }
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
    let single = |entries| Layout::of(Platform::Folders, vec![Upload::plain(name, entries)]);

    let is_of_a_crate = |child: &Child| {
        let name = child.name.to_lowercase();
        let is_source = !child.is_folder() && kinds::source_named(&name).is_some();
        is_source || ["src", "cargo.toml"].contains(&name.as_str())
    };
    let is_a_student = |child: &&Child| {
        let is_escaping = ["", ".."].contains(&child.name.as_str()) || child.name.ends_with(':');
        let is_beside_a_crate =
            ["target", "tests"].contains(&child.name.as_str()) && !holds_work(&child.entries);
        (child.is_folder() || child.is_archive())
            && !is_of_a_crate(child)
            && !is_escaping
            && !is_beside_a_crate
    };
    let students: Vec<&Child> = top.iter().filter(is_a_student).collect();
    let with_work =
        students.iter().filter(|child| holds_work(&child.entries) && child.name != "tests").count();
    if students.is_empty()
        || depth > MOST_WRAPPERS
        || (top.iter().any(is_of_a_crate) && with_work < 2)
    {
        return single(entries);
    }

    let names: Vec<String> = students.iter().map(|child| child.name.clone()).collect();
    let within = |child: &Child| {
        let inside = if child.is_folder() {
            Some(child.inside())
        } else {
            super::list_download(&child.entries[0])
        };
        split(inside.unwrap_or_default(), &child.name, is_zip, depth + 1)
    };
    let class = if let [only] = students[..] {
        // In a folder, a lone child is one student unless it is plainly a class.
        let is_likely = is_zip || only.name.to_lowercase().ends_with("submissions");
        let is_a_class =
            |inner: &Layout| inner.is_plainly_a_class() || (is_likely && inner.uploads.len() > 1);
        Some(within(only)).filter(is_a_class)
    } else {
        let section = |child: &&Child| {
            let inner = within(child);
            inner.is_a_section().then(|| (without_zip(&child.name).to_string(), inner))
        };
        students.iter().map(section).collect::<Option<_>>().map(join_sections)
    };
    if let Some(mut class) = class {
        let others = top.into_iter().map(|child| child.name).filter(|name| !names.contains(name));
        class.unclaimed.extend(others);
        return class;
    } else if is_zip && names.len() == 1 {
        return single(entries);
    }

    let mut layout = Layout::of(Platform::Folders, Vec::new());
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
            layout.uploads.push(Upload::plain(&child.name, child.inside()));
        }
    }
    layout
}

/// One class from its named sections. An id that two of them use is led by its section's name.
fn join_sections(sections: Vec<(String, Layout)>) -> Layout {
    let mut users: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (place, (_, section)) in sections.iter().enumerate() {
        for upload in &section.uploads {
            users.entry(upload.id.clone()).or_default().insert(place);
        }
    }
    let mut platforms = sections.iter().map(|(_, section)| section.platform);
    let platform = platforms.find(|&platform| platform != Platform::Folders);
    let mut class = Layout::of(platform.unwrap_or(Platform::Folders), Vec::new());
    for (name, section) in sections {
        for mut upload in section.uploads {
            if users[&upload.id].len() > 1 {
                upload.id = format!("{name}/{}", upload.id);
            }
            class.uploads.push(upload);
        }
        class.unclaimed.extend(section.unclaimed.iter().map(|path| format!("{name}/{path}")));
        class.missing.extend(section.missing);
    }
    class
}

fn holds_work(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| entry.is_zip() || kinds::source_named(entry.name()).is_some())
}

pub fn without_zip(name: &str) -> &str {
    name.rsplit_once('.')
        .filter(|(_, ending)| ending.eq_ignore_ascii_case("zip"))
        .map_or(name, |(stem, _)| stem)
}
