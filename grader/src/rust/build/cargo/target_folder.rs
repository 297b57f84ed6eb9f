//! Moves what cargo has built into the sandbox and out of it, so that nothing is built twice.
//! Cargo goes by the dates of files, so those are kept.

use std::fs::{self, File};
use std::path::{Component, Path};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::common::files;
use crate::sandbox::Cell;

/// A compiled file of this size or more is linked to. Cargo replaces those, and never writes in one.
const MOST_COPIED_BYTES: u64 = 16 << 10;

/// Fills `to`, in a cell, from a folder that [`keep`] made.
pub fn lay_out(cell: &Cell, from: &Path, to: &Path) -> Result<()> {
    each_entry(from, to, |entry, copy| {
        let name = entry.file_name().to_string_lossy();
        let is_compiled = [".rlib", ".rmeta", ".so"].iter().any(|ending| name.ends_with(ending))
            || name.starts_with("build_script_")
            || name.starts_with("build-script-");
        if entry.file_type().is_dir() {
            cell.create_folder(copy)
        } else if entry.file_type().is_symlink() {
            files::link(&fs::read_link(entry.path())?, copy)
        } else if is_compiled && entry.metadata()?.len() >= MOST_COPIED_BYTES {
            files::link(entry.path(), copy)
        } else {
            cell.write(copy, &fs::read(entry.path())?)?;
            copy_date(entry, copy)
        }
    })
}

/// Copies the folder `from`, which cargo and build scripts have written, and follows no link in it.
/// A link into `earlier` stays one, or becomes the file itself if `to` must stand alone.
pub fn keep(from: &Path, to: &Path, earlier: Option<&Path>, stands_alone: bool) -> Result<()> {
    each_entry(from, to, |entry, copy| {
        if entry.file_type().is_dir() {
            files::create_folder(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), copy)?;
            copy_date(entry, copy)?;
        } else {
            let Ok(target) = fs::read_link(entry.path()) else { return Ok(()) };
            let goes_up = target.components().any(|part| part == Component::ParentDir);
            let is_earlier = earlier.is_some_and(|earlier| target.starts_with(earlier));
            return match () {
                _ if goes_up || (target.is_absolute() && !is_earlier) => Ok(()),
                _ if is_earlier && stands_alone => {
                    Ok(fs::hard_link(&target, copy)
                        .or_else(|_| fs::copy(&target, copy).map(drop))?)
                }
                _ => files::link(&target, copy),
            };
        }
        files::set_mode(copy, 0o755)
    })
}

fn each_entry(
    from: &Path,
    to: &Path,
    take: impl Fn(&walkdir::DirEntry, &Path) -> Result<()>,
) -> Result<()> {
    let cannot = || format!("cannot copy {} to {}", from.display(), to.display());
    for entry in WalkDir::new(from).follow_root_links(false) {
        let entry = entry.with_context(cannot)?;
        take(&entry, &to.join(entry.path().strip_prefix(from)?)).with_context(cannot)?;
    }
    Ok(())
}

fn copy_date(entry: &walkdir::DirEntry, copy: &Path) -> Result<()> {
    Ok(File::open(copy)?.set_modified(entry.metadata()?.modified()?)?)
}
