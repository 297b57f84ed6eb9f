//! The folder that one submission has to itself, and the safe ways to put files in and take them out.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::workspace::Workspace;
use crate::common::files;

const SCRATCH: &str = "scratch-";

/// A folder that one submission has to itself. A job sees only the parts of it that it is given.
pub struct Cell<'a> {
    workspace: &'a Workspace,
    folder: TempDir,
}

impl Workspace {
    pub fn cell(&self) -> Result<Cell<'_>> {
        let folder = tempfile::Builder::new().prefix("cell-").tempdir_in(self.path());
        Ok(Cell { workspace: self, folder: folder.with_context(|| self.cannot_write())? })
    }
}

impl Cell<'_> {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn workspace(&self) -> &Workspace {
        self.workspace
    }

    /// The bytes of a file that a job made. A link or a special file is refused.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.check_plain_file(path)?;
        fs::read(path).with_context(|| format!("cannot read {}", path.display()))
    }

    /// Moves a file that a job made to `path` in this cell. A link or a special file is refused.
    pub fn keep(&self, file: &Path, path: &Path) -> Result<()> {
        self.check_plain_file(file)?;
        self.create_folder(files::folder_of(path))?;
        fs::rename(file, path).with_context(|| format!("cannot create {}", path.display()))?;
        files::set_mode(path, 0o755)
    }

    /// Creates a file in this cell, with the folders above it, in place of whatever a job left there.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<()> {
        self.check_inside(path)?;
        self.create_folder(files::folder_of(path))?;
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        files::write(path, contents)
    }

    /// Creates a folder and those above it, in place of any link or file that a job left there.
    pub fn create_folder(&self, path: &Path) -> Result<()> {
        self.check_inside(path)?;
        for folder in self.way_to(path) {
            if folder.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
                let _ = fs::remove_file(folder);
            }
        }
        files::create_folder(path)
    }

    /// Some paths are made from what a job wrote.
    fn check_inside(&self, path: &Path) -> Result<()> {
        let goes_down = |below: &Path| below.components().all(|part| part != Component::ParentDir);
        ensure!(
            path.strip_prefix(self.path()).is_ok_and(goes_down),
            "{} is outside its cell",
            path.display()
        );
        Ok(())
    }

    fn check_plain_file(&self, path: &Path) -> Result<()> {
        self.check_inside(path)?;
        self.check_no_link(path)?;
        let found = path.symlink_metadata();
        let found = found.with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(found.is_file(), "{} is not a plain file", path.display());
        Ok(())
    }

    fn check_no_link(&self, path: &Path) -> Result<()> {
        for part in self.way_to(path) {
            ensure!(!part.is_symlink(), "{} is a link", part.display());
        }
        Ok(())
    }

    /// `path` and the folders above it in this cell, outermost first.
    fn way_to<'b>(&self, path: &'b Path) -> impl Iterator<Item = &'b Path> + use<'b> {
        let inside = path.ancestors().take_while(|part| part.starts_with(self.path()));
        inside.collect::<Vec<_>>().into_iter().rev().skip(1)
    }

    /// A new, empty folder for a job to write in. It goes when it is dropped.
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
        name.tempdir_in(self.path()).with_context(|| self.workspace.cannot_write())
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
