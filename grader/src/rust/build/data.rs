//! The assignment's data files, laid out where the compiler or a program expects them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use crate::assignment::Assignment;
use crate::common::files;
use crate::course;
use crate::sandbox::{Cell, Workspace};

/// A file up to this size is copied, so that a test can change it. A larger one is linked to.
const MOST_COPIED_BYTES: usize = 32 << 10;

/// With more files than this, a folder of them is linked to as a whole, and cannot be written in.
const MOST_LAID_OUT: usize = 64;

/// Which data files a job has.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// Those that students have. Whatever a student may be shown is made with these alone.
    Handout,
    /// The same, with a shorter text in place of one.
    Shortcut(&'a Shortcut),
    /// The hidden ones too.
    Everything,
}

/// A text that stands in for a long data file.
#[derive(PartialEq, Deserialize)]
pub struct Shortcut {
    pub path: String,
    pub text: String,
}

/// Two read-only copies in the workspace, which each job's folder links to.
pub struct Data<'a> {
    assignment: &'a Assignment,
    handout: PathBuf,
    /// Its name cannot be guessed, since without Landlock nothing else keeps a program out.
    everything: PathBuf,
}

impl<'a> Data<'a> {
    pub fn share(assignment: &'a Assignment, workspace: &Workspace) -> Result<Self> {
        let has_hidden = assignment.data().any(|(path, _)| assignment.is_hidden(path));
        let everything =
            if has_hidden { format!("data-{}", course::new_secret()?) } else { "data".into() };
        for (path, bytes) in assignment.data() {
            workspace.share(&format!("{everything}/{path}"), bytes)?;
            if has_hidden && !assignment.is_hidden(path) {
                workspace.share(&format!("data/{path}"), bytes)?;
            }
        }
        Ok(Self {
            assignment,
            handout: workspace.path().join("data"),
            everything: workspace.path().join(everything),
        })
    }

    /// Fills `folder`, and returns what the job must be allowed to read.
    pub fn lay_out(&self, cell: &Cell, folder: &Path, reach: Reach) -> Result<PathBuf> {
        let (shared, is_everything) = match reach {
            Reach::Everything => (&self.everything, true),
            Reach::Handout | Reach::Shortcut(_) => (&self.handout, false),
        };
        let mut data: Vec<_> = self.assignment.data().collect();
        // The crate's own papers are read by macros and by tests, but not by a solution at work.
        let is_a_paper = |path: &str| ["Cargo.toml", "Cargo.lock"].contains(&path);
        data.retain(|(path, _)| {
            is_everything || !(self.assignment.is_hidden(path) || is_a_paper(path))
        });
        // Some look for a file as `src/../its name`.
        cell.create_folder(&folder.join("src"))?;
        if let Reach::Shortcut(Shortcut { path, text }) = reach {
            let other_names = self.assignment.renamed.iter().filter(|(old, _)| old == path);
            for path in other_names.map(|(_, new)| new).chain([path]) {
                cell.write(&folder.join(path), text.as_bytes())?;
                data.retain(|(own, _)| own != path);
            }
        }
        let (is_crowded, mut linked) = (data.len() > MOST_LAID_OUT, BTreeSet::new());
        for (path, bytes) in data {
            if !is_crowded && bytes.len() <= MOST_COPIED_BYTES {
                cell.write(&folder.join(path), bytes)?;
                continue;
            }
            // The outermost folder on the way to it that is not there yet.
            let ends = path.match_indices('/').map(|(end, _)| end).filter(|_| is_crowded);
            let mut folders = ends.map(|end| &path[..end]);
            let is_ours = |name: &&str| {
                linked.contains(name) || !(folder.join(name).exists() || *name == "tests")
            };
            let link = folders.find(is_ours).unwrap_or(path);
            if linked.insert(link) {
                cell.create_folder(files::folder_of(&folder.join(link)))?;
                files::link(&shared.join(link), &folder.join(link))?;
            }
        }
        Ok(shared.clone())
    }

    /// How many times as long as `shortcut` the real file is.
    pub fn times_longer(&self, shortcut: &Shortcut) -> f64 {
        let real = self.assignment.files.0.get(&shortcut.path).map_or(0, Vec::len);
        real as f64 / shortcut.text.len().max(1) as f64
    }
}
