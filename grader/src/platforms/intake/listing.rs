//! The entries of one archive, with their names made safe and plain.

use std::collections::BTreeMap;
use std::io;

use super::entry::{Content, Entry, MOST_ENTRIES, composed};

/// `.git` and `target` do not count as files, but may hold only so many times the limit.
const TIMES_MORE_SKIPPED: usize = 10;

/// What cargo makes in `target`, and the students' checker too.
const BUILT: [&str; 5] = ["debug", "release", "doc", "package", "checker"];

/// What has been listed so far. Of two entries with one path the later counts, as in unpacking.
pub struct Listing {
    entries: BTreeMap<String, Entry>,
    /// The files of each `.git` folder, by its path. `None` if they are not wanted.
    histories: Option<BTreeMap<String, Vec<Entry>>>,
    most: usize,
    seen: usize,
}

impl Listing {
    pub fn new(most: usize, keeps_git: bool) -> Self {
        Self { entries: BTreeMap::new(), histories: keeps_git.then(BTreeMap::new), most, seen: 0 }
    }

    pub fn most_seen(&self) -> usize {
        (TIMES_MORE_SKIPPED * self.most).min(MOST_ENTRIES.max(self.most))
    }

    pub fn too_many(&self) -> String {
        format!("it holds more than the limit of {} files", self.most)
    }

    /// Adds an entry as the archive names it, and says whether it is a file that may be read.
    pub fn add(&mut self, Entry { path, size, content }: Entry) -> io::Result<bool> {
        let name = composed(&path).replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
        let mut is_kept = false;
        let (path, content) = match bulk_folder(&parts) {
            _ if is_absolute || parts.contains(&"..") => (name.clone(), Content::Escaping),
            Some(folder) => {
                let own = Entry { path: parts[folder.len()..].join("/"), size, content };
                let is_wanted = folder.ends_with(&[".git"]) && own.is_file();
                if let Some(all) = self.histories.as_mut().filter(|_| is_wanted) {
                    is_kept = !own.path.is_empty() && !name.ends_with('/');
                    all.entry(folder.join("/")).or_default().extend(is_kept.then_some(own));
                }
                (folder.join("/"), Content::Folder)
            }
            None if name.ends_with('/') => (parts.join("/"), Content::Folder),
            None => (parts.join("/"), content),
        };
        let entry = Entry { path, size, content };
        let is_file = entry.is_file() && !parts.is_empty();
        self.entries.extend((!parts.is_empty()).then(|| (entry.path.clone(), entry)));
        self.count().map(|()| is_file || is_kept)
    }

    /// Counts one more entry against the limit.
    pub fn count(&mut self) -> io::Result<()> {
        self.seen += 1;
        match self.entries.len() > self.most || self.seen > self.most_seen() {
            true => Err(io::Error::other(self.too_many())),
            false => Ok(()),
        }
    }

    /// In order of path.
    pub fn into_entries(mut self) -> Vec<Entry> {
        for (path, files) in self.histories.into_iter().flatten() {
            let content = Content::PackedGit(files.into());
            self.entries.insert(path.clone(), Entry { path, size: 0, content });
        }
        self.entries.into_values().collect()
    }
}

/// The folder of git's or of cargo's that a path lies in. None of its files can be the work.
pub fn bulk_folder<'p>(parts: &'p [&'p str]) -> Option<&'p [&'p str]> {
    let is_bulk = |&end: &usize| match &parts[..end] {
        [.., ".git"] => true,
        [above @ .., "target", built] => BUILT.contains(built) && !above.contains(&"src"),
        _ => false,
    };
    (1..=parts.len()).find(is_bulk).map(|end| &parts[..end])
}
