//! Whether a folder or zip is one student's or a class's, and whose each file is.
//!
//! The first of these that fits decides:
//!
//! ```text
//! named as a platform names things      that platform's class
//! laid out as an earlier run found it   a class, with the same sections
//! a crate, a repository or a known id   one submission
//! a lone folder or zip with a class     that class
//! every child is itself a class         one class in sections
//! anything else                         a submission for each child
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::class::Platform;
use super::entry::Entry;
use super::expected::{BESIDE_THE_SOURCE, Expected};
use super::file_name::without_archive_ending;
use super::places::Places;
use super::submission::Note;
use super::upload::{Child, Layout, Upload};
use super::{archive, classroom50, clones, git, platform, source_root};
use crate::common::hand_in;
use crate::common::sources::short_name;

/// A class is looked for inside so many lone folders or zips, one within the other.
/// Unpacking a download and zipping it again adds two.
const MOST_WRAPPERS: usize = 3;

/// Fewer folders than this could be one student's drafts.
const SMALLEST_CLASS: usize = 3;

/// Divides the entries of a folder or zip into uploads. `name` is its own, less an archive's ending.
pub fn split(
    entries: Vec<Entry>,
    name: &str,
    is_zip: bool,
    mut known: Places,
    expected: &Expected,
) -> Layout {
    known.adopt(&entries);
    Splitter { expected, is_zip, known }.split(entries, name, "")
}

/// The layout of `entries`, which all lie under one name, if a platform gives such a name to one
/// student's file or folder.
pub fn part_of_a_download(entries: Vec<Entry>, expected: &Expected) -> Option<Layout> {
    let top = Child::all_of(entries);
    let layout = platform::recognise(&top, expected)?;
    // A folder or a zip may be named in Canvas's way by chance.
    let is_sure = layout.platform != Platform::Canvas
        || !top[0].can_be_entered()
        || expected.known_ids.contains(&layout.uploads[0].id);
    is_sure.then_some(Layout { is_single: true, ..layout })
}

struct Splitter<'x, 'a> {
    expected: &'x Expected<'a>,
    /// Whether the whole download is a zip.
    is_zip: bool,
    known: Places,
}

impl Splitter<'_, '_> {
    /// `at` is the place of the wrapper round these entries. It is empty at the top.
    fn split(&self, entries: Vec<Entry>, name: &str, at: &str) -> Layout {
        let depth = at.split_terminator('/').count();
        let top = Child::all_of(entries.clone());
        if let Some(layout) = platform::recognise(&top, self.expected) {
            return layout;
        }
        let single = |entries| Layout {
            is_single: true,
            ..Layout::of(Platform::Folders, vec![Upload::plain(name, entries)])
        };
        let students: Vec<&Child> =
            top.iter().filter(|child| self.may_be_a_student(child)).collect();
        if students.iter().any(|child| self.known.is_a_section(&place(at, child))) {
            return self.known_sections(top, at);
        }
        let was_a_class = self.known.is_a_section(at)
            || students.iter().any(|child| self.known.is_a_student(&place(at, child)));
        // A resubmission is known by its name, whatever folders are in it or round it.
        let is_known = |name: &str| {
            depth == 0 && self.expected.known_ids.contains(without_archive_ending(name))
        };
        let holds_the_known = students.iter().any(|child| is_known(&child.name));
        let is_work = |child: &&&Child| !clones::is_other_work(&child.entries, self.expected);
        let is_a_resubmission = is_known(name)
            && !holds_the_known
            && students.iter().filter(is_work).nth(SMALLEST_CLASS - 1).is_none();
        let looks_single = || {
            is_a_resubmission
                // The checker gives every student's zip one name, which so says nothing of whose it is.
                || students.iter().all(|child| child.name == hand_in::ZIP)
                || self.is_one_crate(&top, &students)
                || clones::is_a_repository(&entries, &students, self.expected)
        };
        if depth > MOST_WRAPPERS || git::is_bare(&entries) || (!was_a_class && looks_single()) {
            return single(entries);
        }

        let names: BTreeSet<String> = students.iter().map(|child| child.name.clone()).collect();
        let class = match students[..] {
            [] => None,
            [only] => self.wrapped_class(only, at),
            _ => self.sections(&students, at),
        };
        match class {
            Some(mut class) => {
                let others = top.into_iter().map(|child| child.name);
                class.unclaimed.extend(others.filter(|name| !names.contains(name)));
                class
            }
            None if was_a_class => one_upload_each(top, &names),
            None if self.is_zip && names.len() == 1 && (is_known(name) || !holds_the_known) => {
                single(entries)
            }
            None => one_upload_each(top, &names),
        }
    }

    /// Whether something at the top level shows that level to be a crate, or its `src/`.
    fn is_part_of_a_crate(&self, child: &Child) -> bool {
        let is_in_its_place = |entry: &Entry| {
            self.expected.paths().any(|file| short_name(file).eq_ignore_ascii_case(&entry.path))
        };
        let is_source = if child.is_folder() {
            child.entries.iter().any(|entry| entry.path != child.name && is_in_its_place(entry))
        } else {
            self.expected.is_named_as_source(&child.name)
        };
        is_source || ["src", "cargo.toml"].contains(&child.name.to_lowercase().as_str())
    }

    fn may_be_a_student(&self, child: &Child) -> bool {
        let name = child.name.as_str();
        let is_escaping = ["", ".."].contains(&name) || name.ends_with(':');
        let is_beside_a_crate =
            ["target", "tests"].contains(&name) && !self.holds_named_work(&child.entries);
        (child.is_folder() || child.is_archive())
            && !self.is_part_of_a_crate(child)
            && !is_escaping
            && !is_beside_a_crate
    }

    /// A stray source file does not make a class one submission, if two `students` have work.
    fn is_one_crate(&self, top: &[Child], students: &[&Child]) -> bool {
        let others = students.iter().filter(|child| !BESIDE_THE_SOURCE.contains(&&*child.name));
        if top.iter().any(|child| self.is_part_of_a_crate(child)) {
            return others.filter(|child| self.holds_named_work(&child.entries)).count() < 2;
        }
        let has_loose_rust =
            top.iter().any(|child| !child.is_folder() && source_root::is_source(&child.name));
        self.expected.may_add_modules
            && has_loose_rust
            && others.filter(|child| self.holds_work(&child.entries)).count() == 0
    }

    /// The class inside a lone folder or zip, unless that is one student's.
    fn wrapped_class(&self, only: &Child, at: &str) -> Option<Layout> {
        let inner = self.split_inside(only, at);
        let is_likely = self.is_zip
            || only.name.to_lowercase().ends_with("submissions")
            || classroom50::is_a_download(&only.name);
        let least = if is_likely { 2 } else { SMALLEST_CLASS };
        let is_work = |upload: &&Upload| !clones::is_other_work(&upload.entries, self.expected);
        let is_a_class = inner.uploads.iter().filter(is_work).nth(least - 1).is_some()
            && !self.known.is_a_student(&place(at, only));
        (inner.platform != Platform::Folders || is_a_class).then_some(inner)
    }

    /// The class that `children` make, if every one of them is a section of it.
    fn sections(&self, children: &[&Child], at: &str) -> Option<Layout> {
        let section = |child: &&Child| {
            let inner = self.split_inside(child, at);
            self.is_a_section(&inner)
                .then(|| (without_archive_ending(&child.name).to_string(), inner))
        };
        children.iter().map(section).collect::<Option<_>>().map(join_sections)
    }

    /// A class that had sections keeps them however small they get, and may gain students beside them.
    fn known_sections(&self, top: Vec<Child>, at: &str) -> Layout {
        let (mut sections, mut beside) = (Vec::new(), Vec::new());
        let (mut names, mut doubtful) = (BTreeSet::new(), BTreeSet::new());
        for child in top {
            let (own, name) = (place(at, &child), without_archive_ending(&child.name).to_string());
            if self.may_be_a_student(&child) {
                let inner = self.split_inside(&child, at);
                let is_new = !self.known.is_a_student(&own);
                if self.known.is_a_section(&own) || (is_new && self.is_a_section(&inner)) {
                    sections.push((name, inner));
                    continue;
                }
                doubtful.extend((!inner.is_single && self.works_in(&inner) > 0).then_some(name));
                names.insert(child.name.clone());
            }
            beside.push(child);
        }
        let mut beside = one_upload_each(beside, &names);
        for upload in beside.uploads.iter_mut().filter(|upload| doubtful.contains(&upload.id)) {
            let doubt = "This is beside the class's sections, and may be a small one itself. \
                         It was marked as one submission.";
            upload.notes.push(Note::holding(doubt.to_string()));
        }
        sections.push((String::new(), beside));
        join_sections(sections)
    }

    fn is_a_section(&self, inner: &Layout) -> bool {
        inner.platform != Platform::Folders || self.works_in(inner) >= SMALLEST_CLASS
    }

    /// A crate's `docs/`, `tests/` and the like do not count, and nor do other crates.
    fn works_in(&self, inner: &Layout) -> usize {
        let is_work = |upload: &&Upload| {
            self.holds_work(&upload.entries)
                && !clones::is_other_work(&upload.entries, self.expected)
        };
        inner.uploads.iter().filter(is_work).count()
    }

    fn split_inside(&self, child: &Child, at: &str) -> Layout {
        let inside = if child.is_folder() {
            child.inside()
        } else {
            archive::list_download(&child.entries[0], self.expected).unwrap_or_default()
        };
        let mut inner = self.split(inside, &child.name, &place(at, child));
        for upload in &mut inner.uploads {
            upload.place = within(without_archive_ending(&child.name), &upload.place);
        }
        inner
    }

    /// Whether there is a file with the name of one that students write, or a zip that may hold it.
    fn holds_named_work(&self, entries: &[Entry]) -> bool {
        entries
            .iter()
            .any(|entry| entry.is_archive() || self.expected.is_named_as_source(&entry.path))
    }

    /// The same, but where students may add modules, Rust of any name will do.
    fn holds_work(&self, entries: &[Entry]) -> bool {
        let has_rust = || entries.iter().any(|entry| source_root::is_source(&entry.path));
        self.holds_named_work(entries) || (self.expected.may_add_modules && has_rust())
    }
}

fn place(at: &str, child: &Child) -> String {
    within(at, without_archive_ending(&child.name))
}

fn within(section: &str, name: &str) -> String {
    if section.is_empty() { name.to_string() } else { format!("{section}/{name}") }
}

/// A plain class, in which each child that is one of `students` is a submission.
fn one_upload_each(top: Vec<Child>, students: &BTreeSet<String>) -> Layout {
    let mut stems: BTreeMap<&str, usize> = BTreeMap::new();
    students.iter().for_each(|name| *stems.entry(without_archive_ending(name)).or_default() += 1);
    let mut layout = Layout::of(Platform::Folders, Vec::new());
    for child in top {
        if !students.contains(&child.name) {
            layout.unclaimed.push(child.entries[0].path.clone());
        } else if child.is_archive() || child.is_unreadable() {
            // Beside a folder of the same name, a zip keeps its ending, so that both are marked.
            let stem = without_archive_ending(&child.name);
            let id = if stems[stem] > 1 { &child.name } else { stem };
            layout.uploads.push(Upload::plain(id, child.entries));
        } else {
            layout.uploads.push(Upload::plain(&child.name, child.inside()));
        }
    }
    layout
}

/// One class from its named sections. An id that two of them use is led by its section's name,
/// unless the platform shows that they are one student's attempts.
fn join_sections(sections: Vec<(String, Layout)>) -> Layout {
    let mut users: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (index, (_, section)) in sections.iter().enumerate() {
        for upload in &section.uploads {
            users.entry(upload.id.clone()).or_default().insert(index);
        }
    }
    let mut platforms = sections.iter().map(|(_, section)| section.platform);
    let platform = platforms.find(|&platform| platform != Platform::Folders);
    let mut class = Layout::of(platform.unwrap_or(Platform::Folders), Vec::new());
    for (name, section) in sections {
        for mut upload in section.uploads {
            if users[&upload.id].len() > 1 && !upload.address.is_ordered() {
                upload.id = within(&name, &upload.id);
            }
            class.uploads.push(upload);
        }
        class.unclaimed.extend(section.unclaimed.iter().map(|path| within(&name, path)));
        class.missing.extend(section.missing);
    }
    class
}
