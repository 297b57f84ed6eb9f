//! Reading `.tar` and `.tar.gz`. They can be read only from start to end, so the bytes of their
//! files are copied into one file that has no name.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::rc::Rc;

use flate2::bufread::MultiGzDecoder;
use tar::{Archive, EntryType};

use super::entry::{Content, Entry};
use super::listing::Listing;
use super::metered::Metered;

/// What may be unpacked between two files: headers, and a long name.
const HEADER_BYTES: u64 = 64 << 10;

/// `.git` and `target` are not kept, but have to be unpacked to get past them.
const TIMES_MORE_SKIPPED: u64 = 4;

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// Adds the files to `listing`. What is wrong with the archive is an error with no system's number.
pub fn list(file: File, most_megabytes: u32, listing: &mut Listing) -> io::Result<()> {
    // A browser may unpack a download, and leave its name.
    let mut file = BufReader::new(file);
    let is_packed = file.fill_buf()?.starts_with(&GZIP);
    let stream: Box<dyn Read> =
        if is_packed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let left = Rc::new(Cell::new(HEADER_BYTES));
    let mut archive = Archive::new(Metered::new(stream, left.clone()));

    let spool = tempfile::tempfile()?;
    let mut writer = BufWriter::new(spool.try_clone()?);
    let spool = Rc::new(RefCell::new(spool));
    let (most, mut kept, mut unpacked) = (u64::from(most_megabytes) << 20, 0u64, 0u64);
    for member in archive.entries().map_err(damaged)? {
        let mut member = member.map_err(damaged)?;
        let (size, kind) = (member.size(), member.header().entry_type());
        let name = String::from_utf8_lossy(&member.path_bytes()).into_owned();
        let content = match kind {
            EntryType::Regular | EntryType::Continuous => Content::Spooled(spool.clone(), kept),
            EntryType::Directory => Content::Folder,
            _ => Content::Special,
        };
        // `git archive` begins with the commit's hash.
        let is_kept =
            kind != EntryType::XGlobalHeader && listing.add(Entry { path: name, size, content })?;
        kept = kept.saturating_add(if is_kept { size } else { 0 });
        unpacked = unpacked.saturating_add(size).saturating_add(HEADER_BYTES - left.get());
        if kept > most || unpacked > TIMES_MORE_SKIPPED * most {
            let why = format!("it unpacks to more than the limit of {most_megabytes} MB");
            return Err(io::Error::other(why));
        }
        left.set(size);
        let to: &mut dyn Write = if is_kept { &mut writer } else { &mut io::sink() };
        if io::copy(&mut member, to).map_err(damaged)? < size {
            return Err(damaged(io::ErrorKind::UnexpectedEof.into()));
        }
        left.set(HEADER_BYTES);
    }
    writer.flush()?;
    // gzip's checksum comes last, after the tar's padding.
    left.set(most);
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop).map_err(damaged)
}

fn damaged(error: io::Error) -> io::Error {
    match error.raw_os_error() {
        Some(_) => error,
        // The crate's own words may quote the bytes that it did not understand.
        None => io::Error::other("it is damaged, or is no tar"),
    }
}
