//! The ways into an output folder. Each gives it in today's form, whichever release wrote it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::folder::Folder;
use super::layout::{CLASS, EVIDENCE, FEEDBACK, KEY, LOCK, RESULTS, STORE, VERSION, VERSION_FILE};
use super::snapshot::Snapshot;
use super::upgrade;
use super::writer::Store;
use crate::common::files;
use crate::common::progress;
use crate::course;

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let upgraded = upgrade::in_memory(path)?.map(Arc::new);
        let folder = Self { path: path.to_path_buf(), upgraded };
        folder.check_version()?;
        Ok(folder)
    }

    /// Fails unless something has been marked into `path`.
    pub fn check_is_marked(path: &Path) -> Result<()> {
        ensure!(
            path.join(CLASS).exists() || path.join(RESULTS).exists(),
            "{} has no marks. Name the --out folder of `grader grade`.",
            path.display()
        );
        Ok(())
    }

    fn check_version(&self) -> Result<()> {
        let Some(text) = self.read(VERSION_FILE)? else { return Ok(()) };
        let version: u32 = String::from_utf8_lossy(&text).trim().parse().with_context(|| {
            format!("{} is damaged. It should hold the number {VERSION}", self.shown(VERSION_FILE))
        })?;
        ensure!(version <= VERSION, "{} was written by a newer grader", self.path.display());
        Ok(())
    }
}

impl Store {
    /// Waits until no other run is using the folder.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with(path, false)
    }

    /// The same. With `is_fresh`, stored work that cannot be read is no obstacle.
    pub fn open_with(path: &Path, is_fresh: bool) -> Result<Self> {
        if !path.exists() {
            files::create_folder(path)?;
            files::set_mode(path, 0o700)?;
        }
        let lock = files::lock(&path.join(LOCK), &format!("writing to {}", path.display()))?;
        let folder = Folder { path: path.to_path_buf(), upgraded: None };
        folder.check_version()?;
        upgrade::on_disk(path, is_fresh)?;
        for part in ["", STORE, EVIDENCE, FEEDBACK] {
            files::remove_unfinished(&path.join(part));
        }
        let store = Self { folder, used_evidence: Default::default(), _lock: lock };
        store.write(VERSION_FILE, format!("{VERSION}\n"))?;
        if store.folder.read(KEY)?.is_none() {
            store.write(KEY, course::new_secret()?)?;
        }
        Ok(store)
    }
}

impl Snapshot {
    pub fn load(path: &Path) -> Result<Self> {
        let _step = progress::step("Reading the marks");
        let folder = Folder::open(path)?;
        let shown = path.display();
        let advice = format!("Run `grader grade` on the class again, with --out {shown}");
        let snapshot = folder
            .snapshot()
            .with_context(|| format!("cannot read {}. {advice}", folder.shown(CLASS)))?;
        if snapshot.is_none() {
            Folder::check_is_marked(path)?;
        }
        snapshot.with_context(|| {
            format!("{shown} has its marks, but too little else for this. {advice}.")
        })
    }

    /// The file that changes whenever the snapshot does.
    pub fn file_in(folder: &Path) -> PathBuf {
        folder.join(CLASS)
    }
}
