//! The folders that a job writes in: handed over, measured, and made safe for the grader again.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};

use super::mirror;

/// Below a longer path, names could be too long to open, and so be hidden.
const LONGEST_PATH: usize = 3500;

/// What a folder holds.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub bytes: u64,
    pub files: u64,
    pub largest_file: u64,
    /// Whether there is a part that cannot be looked into.
    pub is_partial: bool,
}

/// Adds up files, counting the bytes of each once however many names it has.
#[derive(Default)]
pub struct DiskUse {
    pub size: Size,
    seen: HashSet<u64>,
}

impl DiskUse {
    fn add(&mut self, found: &Metadata) {
        self.size.files += 1;
        if found.is_file() && (found.nlink() == 1 || self.seen.insert(found.ino())) {
            self.size.bytes += bytes_of(found);
            self.size.largest_file = self.size.largest_file.max(found.len());
        }
    }

    /// Adds what `owner` has in `folder`, while the job runs. It stops once there are `most_files`.
    pub fn measure(&mut self, folder: &Path, owner: Option<u32>, most_files: u64) {
        let mut pending = vec![folder.to_path_buf()];
        while let Some(folder) = pending.pop() {
            if folder.as_os_str().len() > LONGEST_PATH {
                self.size.files = self.size.files.max(most_files);
            }
            let entries = self.unless_hidden(fs::read_dir(folder));
            for entry in entries.into_iter().flatten().flatten() {
                if self.size.files >= most_files {
                    return;
                }
                let Some(found) = self.unless_hidden(entry.metadata()) else { continue };
                if owner.is_none_or(|owner| owner == found.uid()) {
                    self.add(&found);
                    pending.extend(found.is_dir().then(|| entry.path()));
                }
            }
        }
    }

    fn unless_hidden<T>(&mut self, result: io::Result<T>) -> Option<T> {
        let is_hidden = |error: &io::Error| error.kind() == io::ErrorKind::PermissionDenied;
        self.size.is_partial |= result.as_ref().is_err_and(is_hidden);
        result.ok()
    }
}

/// Its length, unless far more room than that has been set aside for it.
pub fn bytes_of(file: &Metadata) -> u64 {
    let set_aside = (file.blocks() * 512).saturating_sub(1 << 16);
    file.len().max(set_aside / 2)
}

/// Visits `top` and all that it holds, each folder before its contents. No job may be running there.
fn walk(top: &Path, mut visit: impl FnMut(&Path, &Metadata) -> io::Result<()>) -> io::Result<()> {
    let mut pending = vec![top.to_path_buf()];
    while let Some(mut path) = pending.pop() {
        let found = path.symlink_metadata()?;
        visit(&path, &found)?;
        if found.is_dir() {
            if path.as_os_str().len() > LONGEST_PATH {
                let nearer = tempfile::tempdir_in(top)?.keep();
                fs::rename(std::mem::replace(&mut path, nearer.clone()), nearer)?;
            }
            for entry in fs::read_dir(&path)? {
                pending.push(entry?.path());
            }
        }
    }
    Ok(())
}

/// Makes sure that the owner can read a file, and can list and empty a folder.
fn unlock(path: &Path, found: &Metadata) -> io::Result<()> {
    let needed = if found.is_dir() { 0o700 } else { 0o400 };
    let mode = (found.mode() | needed) & 0o1777;
    if found.is_symlink() || mode == found.mode() & 0o7777 {
        return Ok(());
    }
    fs::set_permissions(path, Permissions::from_mode(mode))
}

fn give(path: &Path, found: &Metadata, owner: Option<(u32, u32)>) -> io::Result<()> {
    match owner {
        Some((user, group)) if found.uid() != user => lchown(path, Some(user), Some(group)),
        _ => Ok(()),
    }
}

/// A job's folder, as it was before the job.
#[derive(Default)]
pub struct FolderState {
    pub size: Size,
    /// The grader's own links to other places.
    links: HashMap<PathBuf, PathBuf>,
}

/// Gives `folder` to the job's `user`, if it has one.
pub fn hand_over(folder: &Path, user: Option<u32>) -> io::Result<FolderState> {
    let (mut tally, mut links) = (DiskUse::default(), HashMap::new());
    let mut linked: HashMap<u64, Vec<(PathBuf, Metadata)>> = HashMap::new();
    let owner = user.map(|user| (user, user));
    walk(folder, |path, found| {
        tally.add(found);
        if found.is_symlink() {
            links.insert(path.to_path_buf(), fs::read_link(path)?);
        } else if found.is_file() && found.nlink() > 1 {
            linked.entry(found.ino()).or_default().push((path.to_path_buf(), found.clone()));
            return Ok(());
        }
        give(path, found, owner)
    })?;
    for names in linked.values() {
        for (path, found) in names {
            // Writing to a file that also has a name elsewhere would change it there.
            if found.nlink() > names.len() as u64 {
                let copy = tempfile::Builder::new()
                    .make_in(folder, |copy| mirror::copy_file(path, copy, found.mode() & 0o777))?;
                copy.persist(path)?;
            }
            give(path, &path.symlink_metadata()?, owner)?;
        }
    }
    links.retain(|_, target| target.is_absolute() && !target.starts_with(folder));
    tally.size.files -= 1;
    Ok(FolderState { size: tally.size, links })
}

/// Makes `folder` ours and readable again. It removes pipes and sockets, which could block a reader,
/// and the job's links to real paths that were not `shown` to it.
pub fn take_back(
    folder: &Path,
    before: &FolderState,
    shown: impl Fn(&Path) -> bool,
) -> io::Result<DiskUse> {
    let (mut tally, mut links) = (DiskUse::default(), Vec::new());
    let us = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
    walk(folder, |path, found| {
        tally.add(found);
        if found.is_symlink() {
            links.push(path.to_path_buf());
        } else if !found.is_dir() && !found.is_file() {
            return fs::remove_file(path);
        }
        give(path, found, (us.0 == 0).then_some(us))?;
        unlock(path, found)
    })?;
    for link in links {
        let target = fs::read_link(&link)?;
        // What lies in `/proc` is one thing to the job and another to us.
        let is_safe = || {
            !target.iter().any(|part| part == "proc" || part == "dev")
                && link.canonicalize().is_ok_and(|real| shown(&real))
        };
        if before.links.get(&link) != Some(&target) && !is_safe() {
            fs::remove_file(link)?;
        }
    }
    tally.size.files -= 1;
    Ok(tally)
}

/// Removes a folder, whatever a job has done to it.
pub fn remove(folder: &Path) {
    if fs::remove_dir(folder).is_err() {
        let _ =
            walk(folder, |path, found| if found.is_dir() { unlock(path, found) } else { Ok(()) });
        let _ = mirror::delete(folder);
    }
}

/// Renames a folder, or copies it to another file system.
pub fn relocate(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {}
        renamed => return renamed,
    }
    // The first walk moves what is too deep, so that the second finds nothing to move.
    walk(from, |_, _| Ok(()))?;
    walk(from, |path, found| {
        let copy: PathBuf = to.iter().chain(path.iter().skip(from.iter().count())).collect();
        if found.is_dir() {
            fs::create_dir(&copy)?;
            fs::set_permissions(&copy, found.permissions())?;
        } else if found.is_symlink() {
            std::os::unix::fs::symlink(fs::read_link(path)?, &copy)?;
        } else if found.is_file() {
            mirror::copy_file(path, &copy, found.mode() & 0o777)?;
        } else {
            return Ok(());
        }
        lchown(copy, Some(found.uid()), Some(found.gid()))
    })?;
    fs::remove_dir_all(from)
}
