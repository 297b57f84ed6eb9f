//! The temporary folder of a run.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{Sandbox, system};
use crate::common::files;

const PREFIX: &str = "grader-run-";
const LOCK: &str = "in-use";

/// The temporary folder of one run of the grader. Nobody else can enter it.
pub struct Workspace {
    folder: TempDir,
    _lock: File,
    /// The folders in which jobs are running.
    busy: Mutex<Vec<PathBuf>>,
    freed: Condvar,
}

impl Workspace {
    pub fn new(sandbox: &Sandbox) -> Result<Self> {
        let parent = temporary_folder(sandbox)?;
        remove_abandoned(&parent);
        let cannot = || format!("cannot create a temporary folder in {}", parent.display());
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(&parent);
        let folder = folder.with_context(cannot)?;
        files::set_mode(folder.path(), 0o700)?;

        // The lock gets its name only once it is held, so that no other run finds it free.
        let unnamed = folder.path().join("starting");
        let lock = files::lock(&unnamed, "starting")?;
        fs::rename(unnamed, folder.path().join(LOCK)).with_context(cannot)?;
        Ok(Self { folder, _lock: lock, busy: Mutex::default(), freed: Condvar::new() })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file that every cell may be given to read.
    pub fn share(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let path = self.path().join(name);
        files::write(&path, contents)?;
        files::set_mode(&path, 0o644)?;
        let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != self.path());
        folders.try_for_each(|folder| files::set_mode(folder, 0o755))?;
        Ok(path)
    }

    /// Fails if the disk is full: then a failure may be the disk's doing and not a student's.
    pub fn check_room(&self) -> Result<()> {
        tempfile::tempfile_in(self.path())
            .and_then(|mut file| file.write_all(&vec![1; 1 << 20]))
            .with_context(|| self.cannot_write())
    }

    pub(super) fn cannot_write(&self) -> String {
        format!("cannot write in the temporary folder {}", files::folder_of(self.path()).display())
    }

    /// Waits until no job is running in, above or below `folder`. The grader goes through a job's
    /// folder before and after it, and nothing may swap a link in meanwhile.
    pub(super) fn take_turn<'a>(&'a self, folder: &'a Path) -> Turn<'a> {
        let overlaps = |other: &PathBuf| other.starts_with(folder) || folder.starts_with(other);
        let busy =
            self.freed.wait_while(self.busy.lock().unwrap(), |busy| busy.iter().any(overlaps));
        busy.unwrap().push(folder.to_path_buf());
        Turn { workspace: self, folder }
    }
}

/// One job's hold on its folder.
pub(super) struct Turn<'a> {
    workspace: &'a Workspace,
    folder: &'a Path,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.workspace.busy.lock().unwrap().retain(|folder| folder != self.folder);
        self.workspace.freed.notify_all();
    }
}

/// The usual temporary folder, unless programs cannot be run from there.
fn temporary_folder(sandbox: &Sandbox) -> Result<PathBuf> {
    let usual = std::env::temp_dir();
    let usual = usual
        .canonicalize()
        .with_context(|| format!("cannot use the temporary folder {}", usual.display()))?;
    let others =
        ["/tmp", "/var/tmp", "/dev/shm"].map(PathBuf::from).into_iter().chain(dirs::cache_dir());
    let is_fit = |folder: &PathBuf| {
        system::can_run_programs(folder) && sandbox.check_out_of_reach(folder).is_ok()
    };
    let others = others.flat_map(fs::canonicalize);
    [usual.clone()].into_iter().chain(others).find(is_fit).with_context(|| {
        format!(
            "programs cannot be run from the temporary folder {}: it is mounted noexec. Set TMPDIR \
             to another folder.",
            usual.display()
        )
    })
}

/// Removes the folders of runs that were killed before they could.
fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_a_run = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|found| found.is_dir() && system::is_ours(&found));
        let is_free =
            || File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if is_a_run && is_free() {
            system::remove(&entry.path());
        }
    }
}
