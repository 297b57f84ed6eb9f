//! Reading zips within limits.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, Seek};
use std::rc::Rc;

use zip::ZipArchive;

use super::entry::{Content, Entry, MOST_ENTRIES, composed};
use super::expected::Expected;
use super::kinds;
use super::metered::Metered;

/// What may be read while a zip's index is found: room for a comment at its end, and then
/// for each entry a record with a long path.
const INDEX_BYTES: u64 = 1 << 20;
const INDEX_BYTES_PER_ENTRY: u64 = 400;

/// Each of a student's zips stays open, and a process may hold only so many files.
const MOST_ZIPS: usize = 100;

/// A zip within a zip has to be copied to disk, so a larger one is not searched for a class.
const LARGEST_INNER_DOWNLOAD: u64 = 1 << 30;

/// Why a submission's files cannot be used.
pub enum Trouble {
    /// The student's archive is at fault.
    Refused(String),
    /// The grader's computer is.
    Ours(String),
}

/// The entries of a zip, or what is wrong with it.
pub fn list(file: File, most_entries: usize) -> Result<Vec<Entry>, String> {
    let left = Rc::new(Cell::new(INDEX_BYTES + INDEX_BYTES_PER_ENTRY * most_entries as u64));
    let opened = ZipArchive::new(Metered::new(file, left.clone()));
    let too_many = format!("it holds more than the limit of {most_entries} files");
    let archive = match opened {
        Ok(archive) if archive.len() > most_entries => return Err(too_many),
        Ok(archive) => Rc::new(RefCell::new(archive)),
        Err(_) if left.get() == 0 => return Err(format!("it is no zip, or {too_many}")),
        Err(error) => return Err(format!("it is damaged, or is no zip ({error})")),
    };
    left.set(u64::MAX);

    let mut entries = Vec::new();
    let borrowed = archive.borrow();
    for index in 0..borrowed.len() {
        let member =
            borrowed.by_index_data(index).map_err(|error| format!("it is damaged ({error})"))?;
        // Many tools write UTF-8 without saying so.
        let name = match str::from_utf8(member.name_raw()) {
            Ok(name) => name.to_string(),
            Err(_) => {
                member.name().map_err(|error| format!("it is damaged ({error})"))?.into_owned()
            }
        };
        let name = composed(&name).replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
        let (path, content) = if parts.is_empty() {
            continue;
        } else if is_absolute || parts.contains(&"..") {
            (name.clone(), Content::Escaping)
        } else if member.is_symlink() {
            (parts.join("/"), Content::Special)
        } else if name.ends_with('/') {
            (parts.join("/"), Content::Folder)
        } else {
            (parts.join("/"), Content::Zipped(archive.clone(), index))
        };
        entries.push(Entry { path, size: member.size(), content });
    }
    entries.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(entries)
}

/// What is in a zip that may be a whole download.
pub fn list_download(zip: &Entry) -> Option<Vec<Entry>> {
    let is_affordable =
        matches!(zip.content, Content::OnDisk(_)) || zip.size < LARGEST_INNER_DOWNLOAD;
    list(is_affordable.then(|| open(zip))?.ok()?, MOST_ENTRIES).ok()
}

/// Replaces each zip among one student's entries by what is in it, as if it were a folder.
pub fn expand(entries: Vec<Entry>, expected: &Expected) -> Result<Vec<Entry>, Trouble> {
    let mut expansion = Expansion { expected, bytes: 0, files: 0, found: Vec::new() };
    expansion.add(entries, 0)?;
    Ok(expansion.found)
}

/// One student's zips, as far as they have been opened.
struct Expansion<'x, 'a> {
    expected: &'x Expected<'a>,
    bytes: u64,
    files: usize,
    found: Vec<Entry>,
}

impl Expansion<'_, '_> {
    fn add(&mut self, entries: Vec<Entry>, depth: u32) -> Result<(), Trouble> {
        let entries = kinds::less_the_checkers(entries, self.expected);
        // All are counted before any is opened, so that a bomb is refused at once.
        entries.iter().try_for_each(|entry| self.count(entry))?;
        for entry in entries {
            if !entry.is_zip() || kinds::is_junk(&entry) {
                self.found.push(entry);
                continue;
            }
            let refuse =
                |why: String| Trouble::Refused(format!("{} was not opened: {why}.", entry.path));
            let (most, most_files) =
                (self.expected.limits.archive_depth, self.expected.limits.archive_files as usize);
            if depth >= most {
                return Err(refuse(format!("zips lie within zips more than {most} deep")));
            }
            let inside = list(open(&entry)?, most_files).map_err(refuse)?;
            let below =
                |inner: Entry| Entry { path: format!("{}/{}", entry.path, inner.path), ..inner };
            self.add(inside.into_iter().map(below).collect(), depth + 1)?;
        }
        Ok(())
    }

    fn count(&mut self, entry: &Entry) -> Result<(), Trouble> {
        let (most_megabytes, most_files) =
            (self.expected.limits.archive_mb, self.expected.limits.archive_files as usize);
        if matches!(entry.content, Content::Zipped(..)) {
            self.bytes = self.bytes.saturating_add(entry.size);
            // A zip counts as so many files that one limit serves for both.
            self.files += if entry.is_zip() { most_files.div_ceil(MOST_ZIPS) } else { 1 };
        }
        let why = match entry.content {
            Content::Escaping => format!("the path {} leads outside it", entry.path),
            _ if self.bytes > u64::from(most_megabytes) << 20 => {
                format!("it unpacks to more than the limit of {most_megabytes} MB")
            }
            _ if self.files > most_files => {
                format!(
                    "it holds more than the limit of {most_files} files, or of {MOST_ZIPS} zips"
                )
            }
            _ => return Ok(()),
        };
        Err(Trouble::Refused(format!("The archive was refused: {why}.")))
    }
}

/// A zip within a zip is copied out first, since reading one takes seeking.
fn open(entry: &Entry) -> Result<File, Trouble> {
    let ours = |error: io::Error| Trouble::Ours(format!("cannot read {}: {error}", entry.path));
    if let Content::OnDisk(path) = &entry.content {
        return File::open(path).map_err(ours);
    }
    let mut copy = tempfile::tempfile().map_err(ours)?;
    match entry.copy(entry.size, &mut copy) {
        Ok(_) => copy.rewind().map(|()| copy).map_err(ours),
        Err(error) => Err(blame(entry, &error)),
    }
}

/// The system's errors have numbers. Those of a damaged or locked zip have none.
pub fn blame(entry: &Entry, error: &io::Error) -> Trouble {
    match error.raw_os_error() {
        Some(_) => Trouble::Ours(format!("cannot read {}: {error}", entry.path)),
        None => Trouble::Refused(format!("{} cannot be unpacked: {error}.", entry.path)),
    }
}
