//! Folders and archives, seen alike as a flat list of paths. No link is followed, and no file is
//! written under a name that an archive gives.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::file_name;
use super::metered::Metered;

/// No class has as many. This ends a walk of the wrong folder.
pub const MOST_ENTRIES: usize = 1_000_000;
/// Nobody keeps work in folders deeper than this, and the walk's stack stays small.
pub const MOST_LEVELS: usize = 40;

/// A file, or something else that has a path, in a folder or a zip.
#[derive(Clone)]
pub struct Entry {
    /// Parted by `/`.
    pub path: String,
    /// What a zip claims, which may be a lie.
    pub size: u64,
    pub content: Content,
}

/// Where an entry's bytes are, or why it has none.
#[derive(Clone)]
pub enum Content {
    OnDisk(PathBuf),
    /// An open zip, and the entry's place in it.
    Zipped(Rc<RefCell<ZipArchive<Metered<BufReader<File>>>>>, usize),
    /// The bytes of all of a tar's files, and where among them the entry's begin.
    Spooled(Rc<RefCell<File>>, u64),
    /// A file of a commit. It gives at least so many of the first bytes.
    Committed(Rc<dyn Fn(u64) -> io::Result<Vec<u8>>>),
    /// A `.git` folder, which has not been entered.
    Git(PathBuf),
    /// The same in an archive, with its files by their paths in it.
    PackedGit(Rc<[Entry]>),
    /// A folder with nothing in it, or one that is not worth entering.
    Folder,
    /// A link, pipe or device.
    Special,
    /// A path that would lead out of its zip.
    Escaping,
    /// The system would not let us read it, for this reason.
    Unreadable(String),
}

impl Entry {
    pub fn name(&self) -> &str {
        file_name::of(&self.path)
    }

    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.path.split('/')
    }

    pub fn is_file(&self) -> bool {
        matches!(self.content, Content::OnDisk(_)) || self.is_packed()
    }

    /// Whether it is a file in an archive or a commit.
    pub fn is_packed(&self) -> bool {
        matches!(self.content, Content::Zipped(..) | Content::Spooled(..) | Content::Committed(_))
    }

    /// Whether it is an archive of a kind that is opened.
    pub fn is_archive(&self) -> bool {
        self.is_file() && file_name::is_archive(self.name())
    }

    pub fn with_path(self, path: impl Into<String>) -> Self {
        Self { path: path.into(), ..self }
    }

    /// Copies at most `most` bytes, and says how many there were.
    pub fn copy(&self, most: u64, to: &mut dyn io::Write) -> io::Result<u64> {
        match &self.content {
            Content::OnDisk(path) => io::copy(&mut File::open(path)?.take(most), to),
            Content::Zipped(archive, index) => {
                io::copy(&mut archive.borrow_mut().by_index(*index)?.take(most), to)
            }
            Content::Spooled(spool, start) => {
                let spool = &mut *spool.borrow_mut();
                spool.seek(SeekFrom::Start(*start))?;
                io::copy(&mut spool.take(most.min(self.size)), to)
            }
            Content::Committed(read) => io::copy(&mut read(most)?.as_slice().take(most), to),
            _ => Ok(0),
        }
    }

    /// The first `most` bytes.
    pub fn read(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy(most, &mut bytes).map(|_| bytes)
    }
}

/// macOS spells accents as separate characters, and everyone else as one.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// All that is in a folder, in order of path. Archives are not opened.
pub fn list_folder(folder: &Path, may_be_a_class: bool) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let children = children(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    // An instructor may gather a class by links. What a student could have planted is not followed.
    let is_part_of_a_crate =
        |name: &str| ["src", "cargo.toml", ".git"].contains(&name) || name.ends_with(".rs");
    let is_a_class = may_be_a_class
        && children.len() > 1
        && !children.iter().any(|(name, _)| is_part_of_a_crate(&name.to_lowercase()));
    for (name, path) in children {
        let follows = is_a_class && (path.is_dir() || file_name::is_archive(&name));
        walk(&path, name, follows, &mut entries);
        ensure!(
            entries.len() <= MOST_ENTRIES,
            "{} holds over {MOST_ENTRIES} files",
            folder.display()
        );
    }
    Ok(entries)
}

fn children(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let named =
        |child: fs::DirEntry| (composed(&child.file_name().to_string_lossy()), child.path());
    let mut children =
        fs::read_dir(folder)?.map(|child| child.map(named)).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    Ok(children)
}

fn walk(on_disk: &Path, path: String, follows_link: bool, entries: &mut Vec<Entry>) {
    let metadata = if follows_link { on_disk.metadata() } else { on_disk.symlink_metadata() };
    let (size, content) = match metadata {
        Err(error) => (0, Content::Unreadable(error.to_string())),
        Ok(found) if found.is_file() => (found.len(), Content::OnDisk(on_disk.to_path_buf())),
        Ok(found) if !found.is_dir() => (0, Content::Special),
        Ok(_) if is_untracked_output(on_disk, path.matches('/').count() + 1) => return,
        Ok(_) if on_disk.ends_with(".git") => (0, Content::Git(on_disk.to_path_buf())),
        Ok(_) if is_bulk(on_disk) || path.matches('/').count() > MOST_LEVELS => {
            (0, Content::Folder)
        }
        Ok(_) => match children(on_disk) {
            Err(error) => (0, Content::Unreadable(error.to_string())),
            Ok(children) if children.is_empty() => (0, Content::Folder),
            Ok(children) => {
                for (name, child) in children {
                    if entries.len() <= MOST_ENTRIES {
                        walk(&child, format!("{path}/{name}"), false, entries);
                    }
                }
                return;
            }
        },
    };
    entries.push(Entry { path, size, content });
}

/// Thousands of files, none of which can be the student's work.
fn is_bulk(folder: &Path) -> bool {
    let is_built =
        || ["CACHEDIR.TAG", "debug", "release"].iter().any(|name| folder.join(name).exists());
    folder.ends_with("target") && is_built()
}

/// A clone's `target` that git does not track was made by whoever ran cargo in the clone.
/// The clone is at most so many `levels` above it: any further up is the instructor's own.
fn is_untracked_output(folder: &Path, levels: usize) -> bool {
    let is_a_clone = |above: &&Path| above.join(".git").is_dir();
    let mut above =
        folder.ancestors().skip(1).take(if folder.ends_with("target") { levels } else { 0 });
    let Some(clone) = above.find(is_a_clone) else { return false };
    let small_file = |name| {
        let path = clone.join(".git").join(name);
        let is_plain =
            path.symlink_metadata().is_ok_and(|found| found.is_file() && found.len() < 16 << 20);
        is_plain.then(|| fs::read(path).ok()).flatten()
    };
    let mentions =
        |bytes: &[u8], text: &[u8]| bytes.windows(text.len()).any(|window| window == text);
    let tracked =
        folder.strip_prefix(clone).unwrap_or(folder).to_string_lossy().replace('\\', "/") + "/";
    small_file("config").is_some_and(|config| mentions(&config, b"[remote "))
        && small_file("index").is_some_and(|index| !mentions(&index, tracked.as_bytes()))
}
