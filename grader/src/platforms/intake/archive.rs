//! Reading zips and tars within limits.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufReader, Seek};
use std::rc::Rc;

use zip::ZipArchive;

use super::entry::{Content, Entry, MOST_ENTRIES};
use super::expected::Expected;
use super::listing::Listing;
use super::metered::Metered;
use super::{file_name, kinds, tarball};
use crate::course::Limits;

/// What may be read while a zip's index is found: room for a comment at its end, and then
/// for each entry a record with a long path.
const INDEX_BYTES: u64 = 1 << 20;
const INDEX_BYTES_PER_ENTRY: u64 = 400;

/// Each of a student's archives stays open, and a process may hold only so many files.
const MOST_ARCHIVES: usize = 100;

/// An archive within another has to be copied to disk, so a larger one is not searched for a class.
const LARGEST_INNER_DOWNLOAD: u64 = 1 << 30;

/// Why a submission's files cannot be used.
pub enum Trouble {
    /// The student's archive is at fault.
    Refused(String),
    /// The grader's computer is.
    Ours(String),
}

/// The entries of the archive that is called `name`. The error is the archive's fault unless it
/// has a system's number.
pub fn list(
    file: File,
    name: &str,
    most_entries: usize,
    expected: &Expected,
) -> io::Result<Vec<Entry>> {
    let mut listing = Listing::new(most_entries, expected.reads_git);
    match file_name::extension(name).as_str() {
        "zip" => list_zip(file, &mut listing)?,
        _ => tarball::list(file, expected.limits.archive_mb, &mut listing)?,
    }
    Ok(listing.into_entries())
}

fn list_zip(file: File, listing: &mut Listing) -> io::Result<()> {
    let left = Rc::new(Cell::new(INDEX_BYTES + INDEX_BYTES_PER_ENTRY * listing.most_seen() as u64));
    let archive =
        ZipArchive::new(Metered::new(BufReader::new(file), left.clone())).map_err(|error| {
            io::Error::other(match left.get() {
                0 => format!("it is no zip, or {}", listing.too_many()),
                _ => format!("it is damaged, or is no zip ({error})"),
            })
        })?;
    left.set(u64::MAX);

    let archive = Rc::new(RefCell::new(archive));
    let borrowed = archive.borrow();
    let damaged = |error| io::Error::other(format!("it is damaged ({error})"));
    for index in 0..borrowed.len() {
        let member = borrowed.by_index_data(index).map_err(damaged)?;
        // Many tools write UTF-8 without saying so.
        let path = match str::from_utf8(member.name_raw()) {
            Ok(name) => name.to_string(),
            Err(_) => member.name().map_err(damaged)?.into_owned(),
        };
        let content = match member.is_symlink() {
            true => Content::Special,
            false => Content::Zipped(archive.clone(), index),
        };
        listing.add(Entry { path, size: member.size(), content })?;
    }
    Ok(())
}

/// What is in an archive that may be a whole download.
pub fn list_download(archive: &Entry, expected: &Expected) -> Option<Vec<Entry>> {
    let is_affordable =
        matches!(archive.content, Content::OnDisk(_)) || archive.size < LARGEST_INNER_DOWNLOAD;
    let file = is_affordable.then(|| open(archive))?.ok()?;
    list(file, archive.name(), MOST_ENTRIES, expected).ok()
}

/// Replaces each archive among one student's entries by what is in it, as if it were a folder.
/// Once the entries are `enough`, the archives that are left are only files of theirs.
pub fn expand(
    entries: Vec<Entry>,
    expected: &Expected,
    enough: impl Fn(&[Entry]) -> bool,
) -> Result<Vec<Entry>, Trouble> {
    let (mut tally, most) =
        (Tally { limits: expected.limits, bytes: 0, files: 0 }, expected.limits.archive_depth);
    let is_to_be_opened = |entry: &Entry| entry.is_archive() && !kinds::is_junk(entry);
    let mut entries = kinds::less_the_checkers(entries, expected);
    // All are counted before any is opened, so that a bomb is refused at once.
    entries.iter().try_for_each(|entry| tally.count(entry))?;
    for depth in 0.. {
        if !entries.iter().any(is_to_be_opened) || enough(&entries) {
            break;
        }
        entries
            .iter()
            .filter(|entry| is_to_be_opened(entry))
            .try_for_each(|entry| tally.count_archive(entry))?;
        for entry in std::mem::take(&mut entries) {
            if !is_to_be_opened(&entry) {
                entries.push(entry);
                continue;
            }
            let refuse = |why| Trouble::Refused(format!("{} was not opened: {why}.", entry.path));
            if depth >= most {
                return Err(refuse(format!("archives lie within archives more than {most} deep")));
            }
            let most_files = expected.limits.archive_files as usize;
            let inside =
                list(open(&entry)?, entry.name(), most_files, expected).map_err(|error| {
                    if error.raw_os_error().is_some() {
                        blame(&entry, &error)
                    } else {
                        refuse(error.to_string())
                    }
                })?;
            let below =
                |inner: Entry| Entry { path: format!("{}/{}", entry.path, inner.path), ..inner };
            let inside =
                kinds::less_the_checkers(inside.into_iter().map(below).collect(), expected);
            inside.iter().try_for_each(|entry| tally.count(entry))?;
            entries.extend(inside);
        }
    }
    Ok(entries)
}

/// How much one student's archives hold, as far as they have been opened.
struct Tally<'l> {
    limits: &'l Limits,
    bytes: u64,
    files: usize,
}

impl Tally<'_> {
    fn count(&mut self, entry: &Entry) -> Result<(), Trouble> {
        if entry.is_packed() {
            self.bytes = self.bytes.saturating_add(entry.size);
            self.files += 1;
        }
        self.check(entry)
    }

    /// An archive counts as so many files that one limit serves for both.
    fn count_archive(&mut self, entry: &Entry) -> Result<(), Trouble> {
        if entry.is_packed() {
            self.files += (self.limits.archive_files as usize).div_ceil(MOST_ARCHIVES) - 1;
        }
        self.check(entry)
    }

    fn check(&self, entry: &Entry) -> Result<(), Trouble> {
        let (most_megabytes, most_files) = (self.limits.archive_mb, self.limits.archive_files);
        let why = match entry.content {
            Content::Escaping => format!("the path {} leads outside it", entry.path),
            _ if self.bytes > u64::from(most_megabytes) << 20 => {
                format!("it unpacks to more than the limit of {most_megabytes} MB")
            }
            _ if self.files > most_files as usize => format!(
                "it holds more than the limit of {most_files} files, or of {MOST_ARCHIVES} archives"
            ),
            _ => return Ok(()),
        };
        Err(Trouble::Refused(format!("The archive was refused: {why}.")))
    }
}

/// An archive within another is copied out first, since reading a zip takes seeking.
pub fn open(entry: &Entry) -> Result<File, Trouble> {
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

/// The system's errors have numbers. Those of a damaged or locked archive have none.
pub fn blame(entry: &Entry, error: &io::Error) -> Trouble {
    match error.raw_os_error() {
        Some(_) => Trouble::Ours(format!("cannot read {}: {error}", entry.path)),
        None => Trouble::Refused(format!("{} cannot be unpacked: {error}.", entry.path)),
    }
}
