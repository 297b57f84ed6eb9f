//! Reading and writing whole files, with errors that name them.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{interrupt, terminal, text};

/// How the name of a file that is still being written begins.
const UNFINISHED: &str = ".unfinished-";

/// Reads a file that a person supplies, refusing one of more than `most_megabytes`.
pub fn read_limited(path: &Path, most_megabytes: u64) -> Result<Vec<u8>> {
    let most = most_megabytes << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= most,
        "{} is larger than the limit of {most_megabytes} MB",
        path.display()
    );
    Ok(bytes)
}

/// The same for text, however it was saved.
pub fn read_text(path: &Path, most_megabytes: u64) -> Result<String> {
    let text = text::decode_lines(&read_limited(path, most_megabytes)?);
    ensure!(!text.contains('\0'), "{} {}", path.display(), text::NOT_TEXT);
    Ok(text)
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Writes a file that nobody depends on until it is complete, with the folders above it.
/// A path that ends in `/` is an empty folder.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return create_folder(path);
    }
    create_folder(folder_of(path))?;
    fs::write(path, &contents).with_context(|| format!("cannot write {}", path.display()))?;
    if is_a_program(contents.as_ref()) { set_mode(path, 0o755) } else { Ok(()) }
}

/// Zips and Windows lose a file's mode, so a script or a program is known by how it begins.
pub fn is_a_program(contents: &[u8]) -> bool {
    ["#!/", "#! /", "\x7fELF"].iter().any(|start| contents.starts_with(start.as_bytes()))
}

/// Replaces a file in one step, so that it is either the old one or the new one.
/// Only its owner can read it: everything stored this way is marks or secrets.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    put(path, contents.as_ref(), true)
}

/// Like [`replace`], for a file that every run makes again: it need not outlast a power cut.
pub fn refresh(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    put(path, contents.as_ref(), false)
}

fn put(path: &Path, contents: &[u8], is_durable: bool) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    write_beside(path, contents, is_durable)
        .and_then(|file| Ok(file.persist(path).map(drop)?))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Like [`replace`], but never over an existing file.
pub fn create_new(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_beside(path, contents.as_ref(), true)
        .and_then(|file| Ok(file.persist_noclobber(path).map(drop)?))
        .with_context(|| format!("cannot create {}", path.display()))
}

fn write_beside(path: &Path, contents: &[u8], is_durable: bool) -> Result<tempfile::NamedTempFile> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(folder)?;
    file.write_all(contents)?;
    if is_durable {
        file.as_file().sync_data()?;
    }
    Ok(file)
}

/// Clears away what a killed run left half written in `folder`.
pub fn remove_unfinished(folder: &Path) {
    remove_where(folder, |name| name.starts_with(UNFINISHED));
}

/// Removes the files of `folder` whose names are `unwanted`. One that stays does no harm.
pub fn remove_where(folder: &Path, unwanted: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if unwanted(&entry.file_name().to_string_lossy()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

/// A path as it is stored: the same from any folder, and in text that JSON can hold.
pub fn in_full(path: &Path) -> PathBuf {
    let full = dunce::canonicalize(path).unwrap_or_else(|_| path.to_path_buf());
    full.to_string_lossy().into_owned().into()
}

/// `path` as a file in `folder` should name it, so that the two can be moved together.
pub fn seen_from(folder: &Path, path: &Path) -> Result<PathBuf> {
    let real = |path: &Path| {
        dunce::canonicalize(path).with_context(|| format!("there is no folder {}", path.display()))
    };
    let (folder, path) = (real(folder)?, real(path)?);
    let relative = pathdiff::diff_paths(&path, folder).unwrap_or(path);
    // Every system reads `/`.
    let relative = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Ok(if relative.is_empty() { ".".into() } else { relative.into() })
}

/// Fills a new or empty folder. If that fails, nothing is left that could be taken for the whole.
pub fn fill_new_folder<'a>(
    folder: &Path,
    contents: impl IntoIterator<Item = (&'a str, &'a [u8])> + Clone,
) -> Result<()> {
    check_unused(folder)?;
    let existed = folder.exists();
    let written =
        contents.clone().into_iter().try_for_each(|(path, bytes)| write(&folder.join(path), bytes));
    if written.is_err() {
        for name in contents.into_iter().filter_map(|(path, _)| path.split('/').next()) {
            let path = folder.join(name);
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
        let _ = (!existed).then(|| fs::remove_dir(folder));
    }
    written
}

/// Fails unless `folder` is empty or does not exist.
pub fn check_unused(folder: &Path) -> Result<()> {
    if folder.exists() {
        let shown = folder.display();
        let mut contents =
            fs::read_dir(folder).with_context(|| format!("cannot use {shown} as a folder"))?;
        ensure!(
            contents.next().is_none(),
            "{shown} is not empty, and is left alone. Name a new folder."
        );
    }
    Ok(())
}

/// Takes the lock file at `path`, waiting for any run that holds it. The system
/// releases it when the file is dropped or the process dies, however it dies.
pub fn lock(path: &Path, waiting_for: &str) -> Result<File> {
    let cannot = || format!("cannot lock {}", path.display());
    // Windows does not lock a file that is open only for appending.
    let file = File::options().create(true).read(true).append(true).open(path);
    let file = file.with_context(cannot)?;
    for attempt in 0_u64.. {
        match file.try_lock() {
            Ok(()) => break,
            Err(TryLockError::Error(error)) => return Err(error).with_context(cannot),
            Err(TryLockError::WouldBlock) if attempt == 0 => {
                terminal::note(&format!("Waiting for another run, which is {waiting_for}."));
            }
            Err(TryLockError::WouldBlock) => {}
        }
        interrupt::check()?;
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(file)
}

/// Sets Unix permission bits. Other systems have none to set.
pub fn set_mode(path: &Path, mode: u32) -> Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
        .with_context(|| format!("cannot set the permissions of {}", path.display()))?;
    #[cfg(not(unix))]
    let _ = (path, mode);
    Ok(())
}

/// Makes `link` lead to `target`, which is absolute or relative to the link's folder.
pub fn link(target: &Path, link: &Path) -> Result<()> {
    #[cfg(unix)]
    let made = std::os::unix::fs::symlink(target, link);
    // Elsewhere, making a link takes a privilege.
    #[cfg(not(unix))]
    let made = fs::copy(folder_of(link).join(target), link).map(drop);
    made.with_context(|| format!("cannot create {}", link.display()))
}
