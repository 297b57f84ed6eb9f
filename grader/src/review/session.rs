//! Keeps the state in step with the files, which an editor, a `grade` or a merge may change too.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::action::Action;
use super::state::{Class, State};
use crate::common::digest;
use crate::store::{self, Edited, Snapshot};

pub struct Session {
    pub folder: PathBuf,
    current: Mutex<Current>,
    /// Held while a new state is made.
    changing: Mutex<()>,
}

struct Current {
    state: Arc<State>,
    overrides: PathBuf,
    status: Status,
}

/// How the files stand.
#[derive(Clone, Default)]
pub struct Status {
    /// The revision that the pages and gradebooks were last written for.
    pub published: String,
    pub writing_problem: Option<String>,
    /// With the revision that could not be read. The last good state is shown meanwhile.
    reading_problem: Option<(String, String)>,
}

impl Status {
    pub fn problem(self) -> Option<String> {
        self.reading_problem.map(|(_, problem)| problem).or(self.writing_problem)
    }
}

impl Session {
    pub fn open(folder: &Path) -> Result<Self> {
        let (state, overrides) = read(folder, None)?;
        Ok(Self {
            folder: folder.to_path_buf(),
            current: Mutex::new(Current {
                state: Arc::new(state),
                overrides,
                status: Status::default(),
            }),
            changing: Mutex::new(()),
        })
    }

    /// The latest state, unless one is being made just now.
    pub fn state(&self) -> Arc<State> {
        if let Ok(_changing) = self.changing.try_lock() {
            self.refresh();
        }
        self.latest()
    }

    /// The state of the files as they are now.
    pub fn settled_state(&self) -> Arc<State> {
        let _changing = lock(&self.changing);
        self.refresh();
        self.latest()
    }

    pub fn overrides_path(&self) -> PathBuf {
        lock(&self.current).overrides.clone()
    }

    pub fn status(&self) -> Status {
        lock(&self.current).status.clone()
    }

    pub fn note_published(&self, revision: &str, problem: Option<String>) {
        let status = &mut lock(&self.current).status;
        (status.published, status.writing_problem) = (revision.to_string(), problem);
    }

    /// Saves an action. Returns the ids of the entries that it added, and of those that it withdrew.
    pub fn decide(&self, action: Action) -> Result<(Vec<String>, Vec<String>)> {
        let _changing = lock(&self.changing);
        self.refresh();
        let (state, path) = (self.latest(), self.overrides_path());
        let Edited { document, overrides, results } =
            store::edit(&state.class.snapshot, |document| action.apply(&state, document))?;
        let class = Arc::clone(&state.class);
        let revision = class.revision.clone() + &revision_of(&path);
        lock(&self.current).state = Arc::new(State { class, overrides, results, revision });
        Ok((document.added, document.withdrawn))
    }

    fn latest(&self) -> Arc<State> {
        Arc::clone(&lock(&self.current).state)
    }

    fn refresh(&self) {
        let (old, path) = (self.latest(), self.overrides_path());
        let revision = revision_of(&Snapshot::file_in(&self.folder)) + &revision_of(&path);
        if revision == old.revision {
            lock(&self.current).status.reading_problem = None;
        } else if self.status().reading_problem.is_none_or(|(failed, _)| failed != revision) {
            let found = read(&self.folder, Some(&old.class));
            let current = &mut *lock(&self.current);
            current.status.reading_problem = match found {
                Ok((state, overrides)) => {
                    (current.state, current.overrides) = (Arc::new(state), overrides);
                    None
                }
                Err(error) => Some((revision, format!("{error:#}"))),
            };
        }
    }
}

/// Each revision is taken before its file is read, so a change in between is noticed next time.
fn read(folder: &Path, known: Option<&Arc<Class>>) -> Result<(State, PathBuf)> {
    let revision = revision_of(&Snapshot::file_in(folder));
    let class = match known.filter(|class| class.revision == revision) {
        Some(class) => Arc::clone(class),
        None => Arc::new(Class::of(Snapshot::load(folder)?, revision)),
    };
    let snapshot = &class.snapshot;
    let path = snapshot.overrides_file.path.clone();
    let revision = class.revision.clone() + &revision_of(&path);
    let overrides = snapshot.overrides()?;
    let results = snapshot.decide(&overrides)?;
    Ok((State { class, overrides, results, revision }, path))
}

fn revision_of(path: &Path) -> String {
    let facts = fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()));
    digest::name(&[format!("{facts:?}").as_bytes()])[..12].to_string()
}

/// What these locks guard is replaced whole, so a panic cannot leave it half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
