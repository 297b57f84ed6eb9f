//! The temporary folder of a run, and the cell in it that each submission gets.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{Sandbox, system};
use crate::common::files;

const PREFIX: &str = "grader-run-";
pub(super) const SCRATCH: &str = "scratch-";
const LOCK: &str = "in-use";

/// Others may pass through a folder with this mode, but not list it.
const PASSABLE: u32 = 0o711;

/// Distributions give out no user ids from here to 61,183.
pub(super) const FIRST_USER: u32 = 60_600;
const USERS: u32 = 576;

/// The temporary folder of one run of the grader.
pub struct Workspace {
    folder: TempDir,
    _lock: File,
    /// The user ids that no cell has at present, if ids are changed at all.
    free_users: Option<Mutex<Vec<u32>>>,
}

impl Workspace {
    pub fn new(sandbox: &Sandbox) -> Result<Self> {
        let parent = temporary_folder(sandbox)?;
        remove_abandoned(&parent);
        let cannot = || format!("cannot create a temporary folder in {}", parent.display());
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(&parent);
        let folder = folder.with_context(cannot)?;
        files::set_mode(folder.path(), if sandbox.unprivileged_user { PASSABLE } else { 0o700 })?;

        // The lock gets its name only once it is held, so that no other run finds it free.
        let unnamed = folder.path().join("starting");
        let lock = files::lock(&unnamed, "starting")?;
        fs::rename(unnamed, folder.path().join(LOCK)).with_context(cannot)?;

        // Two graders at once seldom start from the same id.
        let start = std::process::id().wrapping_mul(37);
        let users = (0..USERS).map(|index| FIRST_USER + start.wrapping_add(index) % USERS);
        let free_users = sandbox.unprivileged_user.then(|| Mutex::new(users.collect()));
        Ok(Self { folder, _lock: lock, free_users })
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
        folders.try_for_each(|folder| files::set_mode(folder, PASSABLE))?;
        Ok(path)
    }

    pub fn cell(&self) -> Result<Cell<'_>> {
        let folder = tempfile::Builder::new().prefix("cell-").tempdir_in(self.path());
        let folder = folder.with_context(|| self.cannot_write())?;
        let user = match &self.free_users {
            Some(free) => Some(free.lock().unwrap().pop().context("too many jobs at once")?),
            None => None,
        };
        let cell = Cell { workspace: self, folder, user };
        cell.admit(cell.path())?;
        Ok(cell)
    }

    /// Fails if the disk is full: then a failure may be the disk's doing and not a student's.
    pub fn check_room(&self) -> Result<()> {
        tempfile::tempfile_in(self.path())
            .and_then(|mut file| file.write_all(&vec![1; 1 << 20]))
            .with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write in the temporary folder {}", files::folder_of(self.path()).display())
    }
}

/// The usual temporary folder, unless programs cannot be run from there.
fn temporary_folder(sandbox: &Sandbox) -> Result<PathBuf> {
    let usual = std::env::temp_dir();
    let usual = usual
        .canonicalize()
        .with_context(|| format!("cannot use the temporary folder {}", usual.display()))?;
    let is_fit = |folder: &PathBuf| {
        system::can_run_programs(folder)
            && (!sandbox.unprivileged_user || system::is_open_to_all(folder))
    };
    let others =
        ["/tmp", "/var/tmp", "/dev/shm"].map(PathBuf::from).into_iter().chain(dirs::cache_dir());
    [usual.clone()].into_iter().chain(others).find(is_fit).with_context(|| {
        format!(
            "programs cannot be run from the temporary folder {}: it is mounted noexec, or is closed to \
             other users. Set TMPDIR to another folder.",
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
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// A folder that one submission has to itself, with a user id of its own if we are root.
pub struct Cell<'a> {
    workspace: &'a Workspace,
    folder: TempDir,
    pub(super) user: Option<u32>,
}

impl Cell<'_> {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn workspace(&self) -> &Workspace {
        self.workspace
    }

    /// Lets this cell's user, and no other, read and run a file or enter a folder.
    pub fn admit(&self, path: &Path) -> Result<()> {
        self.open(path, 0o750)
    }

    /// Moves a finished file to `path` in this cell, where its user may read and run it but not change it.
    pub fn keep(&self, file: &Path, path: &Path) -> Result<()> {
        files::create_folder(files::folder_of(path))?;
        fs::rename(file, path).with_context(|| format!("cannot create {}", path.display()))?;
        path.ancestors()
            .take_while(|path| *path != self.path())
            .try_for_each(|path| self.admit(path))
    }

    /// The path is ours, and the cell's user gets in as a member of its group.
    fn open(&self, path: &Path, mode: u32) -> Result<()> {
        let Some(user) = self.user else { return Ok(()) };
        system::claim(path, user)?;
        files::set_mode(path, mode)
    }

    /// Creates a file in this cell, with the folders above it, that its user may read and change.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<()> {
        files::write(path, contents)?;
        self.open(path, 0o660)?;
        self.open_folders(files::folder_of(path))
    }

    /// Creates a folder, and those above it, in which this cell's user may write.
    pub fn create_folder(&self, path: &Path) -> Result<()> {
        files::create_folder(path)?;
        self.open_folders(path)
    }

    fn open_folders(&self, innermost: &Path) -> Result<()> {
        let mut folders = innermost.ancestors().take_while(|folder| *folder != self.path());
        folders.try_for_each(|folder| self.open(folder, 0o770))
    }

    /// A new, empty folder that this cell's user may write in. It goes when it is dropped.
    pub fn scratch(&self) -> Result<TempDir> {
        self.scratch_with(tempfile::Builder::new().prefix(SCRATCH))
    }

    /// The same at [`Self::fixed_path`], for programs that have that path compiled into them.
    pub fn fixed_scratch(&self) -> Result<TempDir> {
        self.scratch_with(tempfile::Builder::new().prefix(SCRATCH).rand_bytes(0))
    }

    pub fn fixed_path(&self) -> PathBuf {
        self.path().join(SCRATCH)
    }

    fn scratch_with(&self, name: &tempfile::Builder) -> Result<TempDir> {
        let folder = name.tempdir_in(self.path());
        let folder = folder.with_context(|| self.workspace.cannot_write())?;
        self.open(folder.path(), 0o770)?;
        Ok(folder)
    }

    /// A file with no name, to be a child's input or output. It is ready to be read from the start.
    pub fn nameless_file(&self, contents: &[u8]) -> Result<File> {
        let create = || -> std::io::Result<File> {
            let mut file = tempfile::tempfile_in(self.path())?;
            file.write_all(contents)?;
            file.rewind()?;
            Ok(file)
        };
        create().with_context(|| self.workspace.cannot_write())
    }
}

impl Drop for Cell<'_> {
    fn drop(&mut self) {
        // The files go before the id can be handed out again.
        let _ = fs::remove_dir_all(self.path());
        if let (Some(free), Some(user)) = (&self.workspace.free_users, self.user) {
            free.lock().unwrap().push(user);
        }
    }
}
