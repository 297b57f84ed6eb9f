//! The course's files, laid out around a solution where cargo would have them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use serde::Deserialize;

use super::tally::Tally;
use super::watch::Watch;
use crate::assignment::{Assignment, io};
use crate::common::files;
use crate::course;
use crate::sandbox::{Cell, Workspace};

/// A comparison gets a copy of a file up to this size, if there are no more files than this.
const MOST_COPIED_BYTES: usize = 32 << 10;
const MOST_COPIED_FILES: usize = 64;

/// Which data files a job has.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// Those that students have. Whatever a student may be shown is made with these alone.
    Handout,
    /// The same, with a shorter text in place of one.
    Shortcut(&'a Shortcut),
    /// The same, with each of these swapped in turn for the file at this path. `None` is the real one.
    InTurn(&'a str, &'a [Option<Arc<Shortcut>>]),
    /// The hidden ones too.
    Everything,
    /// The same, with a count of how often each hidden one is opened.
    Counted(&'a Tally),
}

/// What a job may do with those files. Linking to them is quicker than copying them.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Reading,
    /// It may change the small ones.
    Comparing,
    /// They are real files of its own.
    Testing,
    /// The same, without the files of any case of input and output.
    Running,
}

/// A text that stands in for a long data file.
#[derive(PartialEq, Deserialize)]
pub struct Shortcut {
    pub path: String,
    pub text: String,
}

/// Two read-only copies of the tree in the workspace, which a job's folder can link to.
pub struct Data<'a> {
    assignment: &'a Assignment,
    /// Contents by their paths in the tree, each with whether it is hidden.
    files: BTreeMap<String, (&'a [u8], bool)>,
    handout: PathBuf,
    everything: PathBuf,
    /// Only the model is watched.
    watch: Option<Mutex<Watch>>,
}

impl<'a> Data<'a> {
    pub fn share(assignment: &'a Assignment, workspace: &Workspace) -> Result<Self> {
        let tree = &assignment.tree;
        let own = assignment
            .data()
            .map(|(path, bytes)| (tree.path(path), (bytes, assignment.is_kept_back(path))));
        let mut files: BTreeMap<_, _> = own.collect();
        // Only the settings that the tree has kept: the others name places outside the sandbox.
        files.retain(|path, _| !path.contains(".cargo/config"));
        files.extend(tree.files.iter().map(|(path, bytes)| (path.to_string(), (bytes, false))));

        let has_hidden = files.values().any(|(_, is_hidden)| *is_hidden);
        let everything =
            if has_hidden { format!("data-{}", course::new_secret()?) } else { "data".into() };
        for (path, (bytes, is_hidden)) in &files {
            for copy in [Some(&*everything), (has_hidden && !is_hidden).then_some("data")]
                .into_iter()
                .flatten()
            {
                let shared = workspace.share(&format!("{copy}/{path}"), bytes)?;
                if path.ends_with('/') || files::is_a_program(bytes) {
                    files::set_mode(&shared, 0o755)?;
                }
            }
        }
        Ok(Self {
            assignment,
            files,
            handout: workspace.path().join("data"),
            everything: workspace.path().join(everything),
            watch: None,
        })
    }

    /// From now on, notes which files are opened, if this computer can.
    pub fn start_watching(&mut self, workspace: &Workspace) -> Result<()> {
        let decoy = workspace.share(&format!("data/.{}", course::new_secret()?), b"")?;
        self.watch = Watch::new(&decoy).map(Mutex::new);
        Ok(())
    }

    /// The paths in the crate of the files that were opened since the last call, if that is known.
    pub fn take_opened(&self) -> Option<BTreeSet<String>> {
        let opened = self.watch.as_ref()?.lock().ok()?.take()?;
        Some(opened.iter().map(|path| self.assignment.tree.in_the_crate(path)).collect())
    }

    fn watch_files_in(&self, top: &Path) {
        if let Some(mut watch) = self.watch.as_ref().and_then(|watch| watch.lock().ok()) {
            watch.catch_up();
            let laid_out = self.files.keys().filter(|path| top.join(path).is_file());
            laid_out.for_each(|path| watch.add(&top.join(path), path));
        }
    }

    /// Adds to the tree in `top` the files that it lacks, and returns what the job must be allowed to read.
    pub fn lay_out(&self, cell: &Cell, top: &Path, reach: Reach, purpose: Use) -> Result<PathBuf> {
        let tree = &self.assignment.tree;
        let is_everything = matches!(reach, Reach::Everything | Reach::Counted(_));
        let shared = if is_everything { &self.everything } else { &self.handout };
        // Some look for a file as `src/../its name`.
        cell.create_folder(&top.join(tree.path("src")))?;
        if let Reach::Shortcut(Shortcut { path, text }) = reach {
            for path in self.names_of(path) {
                cell.write(&top.join(tree.path(path)), text.as_bytes())?;
            }
        }
        if let Reach::InTurn(path, turns) = reach {
            for (turn, shortcut) in turns.iter().enumerate() {
                for (waiting, path) in self.swaps(path, turn) {
                    let waiting = top.join(tree.path(&waiting));
                    match shortcut {
                        Some(shortcut) => cell.write(&waiting, shortcut.text.as_bytes())?,
                        None => files::link(&shared.join(tree.path(path)), &waiting)?,
                    }
                }
            }
        }
        let is_copied = |bytes: &[u8]| match purpose {
            Use::Reading => false,
            Use::Comparing => {
                self.files.len() <= MOST_COPIED_FILES && bytes.len() <= MOST_COPIED_BYTES
            }
            Use::Testing | Use::Running => true,
        };
        let links_folders = purpose == Use::Reading || self.files.len() > MOST_COPIED_FILES;
        let mut linked = BTreeSet::new();
        for (path, &(bytes, _)) in
            self.files.iter().filter(|(_, (_, is_hidden))| is_everything || !is_hidden)
        {
            let folders = || path.match_indices('/').map(|(end, _)| &path[..end]);
            if (purpose == Use::Running && self.is_of_a_case(path))
                || folders().any(|folder| linked.contains(folder))
                || top.join(path).exists()
            {
                continue;
            } else if is_copied(bytes) || (path.ends_with('/') && !links_folders) {
                cell.write(&top.join(path), bytes)?;
                continue;
            }
            // The outermost folder on the way to it that is not there yet.
            let link = folders()
                .find(|folder| links_folders && !top.join(folder).exists())
                .unwrap_or(path);
            cell.create_folder(files::folder_of(&top.join(link)))?;
            files::link(&shared.join(link), &top.join(link))?;
            linked.insert(link);
        }
        self.watch_files_in(top);
        if let Reach::Counted(tally) = reach {
            tally.watch(cell, top, self.hidden())?;
        }
        Ok(shared.clone())
    }

    fn is_of_a_case(&self, path: &str) -> bool {
        let has = |ending: &str| self.files.contains_key(&io::beside(path, ending));
        let ending = path.rsplit('.').next().unwrap_or_default();
        io::ENDINGS.contains(&ending) && has("out") && (has("in") || has("args"))
    }

    /// The paths in the tree of the files that students do not have.
    pub fn hidden(&self) -> impl Iterator<Item = &str> {
        let hidden =
            self.files.iter().filter(|(path, (_, is_hidden))| *is_hidden && !path.ends_with('/'));
        hidden.map(|(path, _)| &**path)
    }

    /// A file that the course has renamed has its old name too.
    fn names_of<'s>(&'s self, path: &'s str) -> impl Iterator<Item = &'s str> {
        let other_names = self.assignment.renamed.iter().filter(move |(old, _)| old == path);
        other_names.map(|(_, new)| &**new).chain([path])
    }

    /// Under [`Reach::InTurn`], where the files of a turn wait, and where they then go.
    pub fn swaps<'s>(
        &'s self,
        path: &'s str,
        turn: usize,
    ) -> impl Iterator<Item = (String, &'s str)> {
        self.names_of(path)
            .enumerate()
            .map(move |(name, path)| (format!(".turn-{turn}-{name}"), path))
    }

    /// How many times as long as `shortcut` the real file is.
    pub fn times_longer(&self, shortcut: &Shortcut) -> f64 {
        let real = self.assignment.files.0.get(&shortcut.path).map_or(0, Vec::len);
        real as f64 / shortcut.text.len().max(1) as f64
    }
}
