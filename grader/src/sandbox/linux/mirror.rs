//! Copies of files that a job's own user can read and cannot change. Most are only hard links.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;

use super::user;

/// The mode that lets everyone do what the owner can, but write.
pub fn open_mode(found: &Metadata) -> u32 {
    if found.is_dir() || found.mode() & 0o100 != 0 { 0o755 } else { 0o644 }
}

pub fn is_open(found: &Metadata) -> bool {
    let needed = open_mode(found) & 0o007;
    found.is_symlink() || found.mode() & needed == needed
}

/// A toolchain's manuals are fifty thousand files that no program reads.
pub fn is_a_manual(path: &Path) -> bool {
    (path.ends_with("share/doc") || path.ends_with("share/man")) && path.join("../../bin").is_dir()
}

/// Makes `copy` the same as `original`, less what is `unwanted`. What is the same already is left.
pub fn update(original: &Path, copy: &Path, unwanted: &dyn Fn(&Path) -> bool) -> io::Result<()> {
    let found = original.symlink_metadata()?;
    let mut present = copy.symlink_metadata().ok();
    let is_the_same = |present: &Metadata| {
        let marks = |file: &Metadata| (file.len(), file.mtime(), open_mode(file));
        // An image of a container keeps only whole seconds.
        let is_as_old = [0, found.mtime_nsec()].contains(&present.mtime_nsec());
        match found.file_type() {
            kind if kind != present.file_type() => false,
            kind if kind.is_symlink() => fs::read_link(original).ok() == fs::read_link(copy).ok(),
            kind => {
                kind.is_dir() || (marks(present) == marks(&found) && is_as_old && is_fit(present))
            }
        }
    };
    if present.take_if(|present| !is_the_same(present)).is_some() {
        delete(copy)?;
    }
    if found.is_dir() {
        if present.is_none() {
            fs::create_dir(copy)?;
        }
        if present.is_none_or(|present| present.mode() & 0o777 != 0o755) {
            fs::set_permissions(copy, Permissions::from_mode(0o755))?;
        }
        update_contents(original, copy, unwanted)
    } else if present.is_some() {
        Ok(())
    } else if found.is_symlink() {
        symlink(fs::read_link(original)?, copy)
    } else if !found.is_file() || (is_fit(&found) && fs::hard_link(original, copy).is_ok()) {
        Ok(())
    } else {
        copy_file(original, copy, open_mode(&found))
    }
}

fn update_contents(
    original: &Path,
    copy: &Path,
    unwanted: &dyn Fn(&Path) -> bool,
) -> io::Result<()> {
    let names = |folder| -> io::Result<BTreeSet<_>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
    };
    let mut wanted = names(original)?;
    wanted.retain(|name| !unwanted(&original.join(name)) && !is_a_manual(&original.join(name)));
    for name in names(copy)?.difference(&wanted) {
        delete(&copy.join(name))?;
    }
    wanted.iter().try_for_each(|name| {
        match update(&original.join(name), &copy.join(name), unwanted) {
            // Another job is at work beside this one.
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            updated => updated,
        }
    })
}

/// Whether a job may be given the file itself.
fn is_fit(file: &Metadata) -> bool {
    is_open(file)
        && file.mode() & 0o6002 == 0
        && !user::is_a_jobs(file.uid())
        && !user::is_a_jobs(file.gid())
}

/// Build tools go by a file's date, so the copy has the same.
pub fn copy_file(original: &Path, copy: &Path, mode: u32) -> io::Result<()> {
    let (mut from, mut to) = (File::open(original)?, File::create_new(copy)?);
    io::copy(&mut from, &mut to)?;
    to.set_permissions(Permissions::from_mode(mode))?;
    to.set_modified(from.metadata()?.modified()?)
}

pub fn delete(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}
