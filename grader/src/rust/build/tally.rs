//! Counts how often each hidden file is opened while a test runs. The kernel does the counting, so
//! it holds for any spelling of the path, for a link, and for another program.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;

use super::watch::{Event, Inotify};
use crate::sandbox::Cell;

/// The harness's `probes.rs` keeps this file open while the model's own code may be reading.
const SIGN: &str = ".grader-sign";

pub struct Tally {
    inotify: Inotify,
    /// The paths in the tree, by the kernel's numbers. `None` once a file could not be watched.
    paths: Mutex<Option<BTreeMap<i32, String>>>,
}

/// What one test did with the hidden files.
#[derive(Default)]
pub struct Opened {
    pub counts: BTreeMap<(String, Event), usize>,
    /// Those that the solution was seen to open itself, and not the test.
    pub by_the_solution: BTreeSet<String>,
}

impl Tally {
    /// `None` if this computer cannot watch files.
    pub fn new() -> Option<Self> {
        Some(Self { inotify: Inotify::new()?, paths: Mutex::new(Some(BTreeMap::new())) })
    }

    pub(super) fn watch<'p>(
        &self,
        cell: &Cell,
        top: &Path,
        hidden: impl Iterator<Item = &'p str>,
    ) -> Result<()> {
        cell.write(&top.join(SIGN), b"")?;
        // A run that is made again starts the count again.
        self.inotify.events();
        let number = |path: &str| Some((self.inotify.add(&top.join(path), false)?, path.into()));
        *self.paths.lock().unwrap() = hidden.chain([SIGN]).map(number).collect();
        Ok(())
    }

    /// Of the last run. `None` if something may have been missed.
    pub fn take(&self) -> Option<Opened> {
        let (paths, events) = (self.paths.lock().unwrap().take()?, self.inotify.events()?);
        let (mut opened, mut is_inside) = (Opened::default(), false);
        for (number, event) in events {
            match paths.get(&number) {
                Some(path) if path == SIGN => is_inside = event == Event::Opened,
                Some(path) => {
                    *opened.counts.entry((path.clone(), event)).or_default() += 1;
                    if is_inside && event == Event::Opened {
                        opened.by_the_solution.insert(path.clone());
                    }
                }
                None => {}
            }
        }
        Some(opened)
    }
}

/// What the tests open with the model.
pub struct Openings {
    pub by_case: BTreeMap<usize, Opened>,
    /// The files that the model opens itself. They are inputs, which work may open as it likes.
    pub inputs: BTreeSet<String>,
}
