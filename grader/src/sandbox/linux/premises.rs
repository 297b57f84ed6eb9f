//! The files that one job has while it runs, made ready before it and put back after it.

use std::fs;
use std::os::unix::fs::{chown, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::folder::{self, DiskUse, FolderState, Size};
use super::jail::Jail;
use super::user;
use super::view::{TEMPORARY, View};
use crate::sandbox::{Job, Peak, Sandbox};

pub struct Premises {
    pub view: View,
    pub jail: Option<Jail>,
    /// The job's own user, if it has one.
    pub user: Option<u32>,
    /// Where we find its folder and its temporary folder while it runs.
    pub writable: [PathBuf; 2],
    pub before: FolderState,
    cell: PathBuf,
    is_vacated: bool,
}

impl Premises {
    pub fn prepare(sandbox: &Sandbox, job: &Job) -> Result<Self> {
        let view = View::of(job)?;
        let jail = sandbox.chroot.then(Jail::take).transpose()?;
        let user = jail
            .as_ref()
            .map(|jail| jail.user)
            .or_else(|| sandbox.unprivileged_user.then(user::of_this_thread));
        let cannot = || format!("cannot make {} ready", view.folder.display());
        let before = folder::hand_over(&view.folder, user).with_context(cannot)?;
        let writable = if let Some(jail) = &jail {
            jail.furnish(&view, job)
                .with_context(|| format!("cannot fill {}", jail.root.display()))?;
            let inside = jail.inside(&view.folder);
            folder::relocate(&view.folder, &inside).with_context(cannot)?;
            symlink(&inside, &view.folder).with_context(cannot)?;
            [inside, jail.inside(TEMPORARY)]
        } else {
            let temporary = tempfile::Builder::new()
                .prefix("tmp-")
                .tempdir_in(job.cell.workspace().path())?
                .keep();
            chown(&temporary, user, user)?;
            [view.folder.clone(), temporary]
        };
        Ok(Self {
            view,
            jail,
            user,
            writable,
            before,
            cell: job.cell.path().to_path_buf(),
            is_vacated: false,
        })
    }

    pub fn temporary(&self) -> &Path {
        &self.writable[1]
    }

    /// How much the job has added so far. Counting stops soon after `most_files`.
    pub fn growth(&self, most_files: u64) -> Size {
        let mut tally = DiskUse::default();
        for folder in &self.writable {
            tally.measure(folder, self.user, most_files.saturating_add(self.before.size.files + 1));
        }
        self.less_the_start(tally.size)
    }

    fn less_the_start(&self, size: Size) -> Size {
        let start = self.before.size;
        Size {
            bytes: size.bytes.saturating_sub(start.bytes),
            files: size.files.saturating_sub(start.files),
            ..size
        }
    }

    /// Once every process of the job has ended. Returns how much it left.
    pub fn vacate(&mut self) -> Result<Peak> {
        self.is_vacated = true;
        let folder = &self.view.folder;
        let cannot = || format!("cannot tidy {}", folder.display());
        if self.jail.is_some() {
            fs::remove_file(folder).with_context(cannot)?;
            folder::relocate(&self.writable[0], folder).with_context(cannot)?;
        }
        let tally = folder::take_back(folder, &self.before, |real| self.view.shows(real));
        let mut tally = tally.with_context(cannot)?;
        tally.measure(self.temporary(), self.user, u64::MAX >> 1);
        match &self.jail {
            Some(jail) => jail.empty(&self.cell),
            None => folder::remove(self.temporary()),
        }
        let left = self.less_the_start(tally.size);
        Ok(Peak { disk_bytes: left.bytes, files: left.files, ..Peak::default() })
    }
}

impl Drop for Premises {
    fn drop(&mut self) {
        if !self.is_vacated {
            let _ = self.vacate();
        }
    }
}
