//! Archives that hold no time of day, so that the same files give the same bytes.

use std::io::{Cursor, Write};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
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

pub fn zip(files: &[(&str, String)]) -> Result<Vec<u8>> {
    let files = files.iter().map(|(name, text)| compress(name, text.as_bytes()));
    join(files.collect::<Result<Vec<_>>>()?)
}

pub fn tar(files: &[(&str, String)], is_gzipped: bool) -> Result<Vec<u8>> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, text) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        header.set_mode(0o644);
        tar.append_data(&mut header, name, text.as_bytes())?;
    }
    let bytes = tar.into_inner()?;
    if !is_gzipped {
        return Ok(bytes);
    }
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(&bytes)?;
    Ok(packed.finish()?)
}
