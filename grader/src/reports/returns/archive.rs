//! Zips that hold no time of day, so that the same files give the same bytes.

use std::io::{Cursor, Write};

use anyhow::{Context, Result};
use zip::ZipWriter;
use zip::write::{PreparedZipFile, SimpleFileOptions, ZipFileBuilder};

/// A class's zip is made again whenever a mark changes, so speed counts for more than size.
const COMPRESSION_LEVEL: i64 = 2;

/// Compresses one file, which any thread may do.
pub fn compress(name: &str, bytes: &[u8]) -> Result<PreparedZipFile> {
    let options = SimpleFileOptions::DEFAULT.compression_level(Some(COMPRESSION_LEVEL));
    let build = || -> Result<_> {
        let mut file = ZipFileBuilder::new(name, options)?;
        file.write_all(bytes)?;
        Ok(file.finish()?)
    };
    build().with_context(|| format!("cannot compress {name}"))
}

pub fn join(files: impl IntoIterator<Item = PreparedZipFile>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    files.into_iter().try_for_each(|file| zip.add_prepared_file(file))?;
    Ok(zip.finish()?.into_inner())
}
