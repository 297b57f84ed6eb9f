//! Writes the pages and gradebooks on a thread of their own, so that no decision waits for them.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::session::Session;
use crate::common::{terminal, text};
use crate::store::Store;

/// How often it looks for a change. Decisions that come closer together are written together.
const PAUSE: Duration = Duration::from_millis(500);

pub struct Publisher {
    /// Dropping this ends the thread.
    running: Sender<()>,
    thread: JoinHandle<Result<()>>,
}

impl Publisher {
    /// It writes once at the start too, in case the last review was killed before it could.
    pub fn start(session: Arc<Session>, hides_names: bool) -> Self {
        let (running, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut lines = catch_up(&session);
            let mut is_running = true;
            while is_running {
                is_running = stopped.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout);
                lines = catch_up(&session).or(lines);
            }
            if let Some(problem) = session.status().problem() {
                bail!(
                    "the decisions are saved, but the pages and gradebooks are not up to date: {problem}"
                );
            }
            terminal::print(&format!(
                "\nEverything in {} is up to date.",
                session.folder.display()
            ));
            lines
                .iter()
                .flatten()
                .filter(|_| !hides_names)
                .for_each(|line| terminal::print(&text::printable(line)));
            Ok(())
        });
        Self { running, thread }
    }

    /// Waits until all that was decided has been written.
    pub fn finish(self) -> Result<()> {
        drop(self.running);
        self.thread
            .join()
            .map_err(|_| anyhow!("the grader has a bug, and the pages may be out of date"))?
    }
}

/// Returns what there is to say of the files, if it wrote them. What failed is tried again.
fn catch_up(session: &Session) -> Option<Vec<String>> {
    let status = session.status();
    if session.settled_state().revision == status.published && status.writing_problem.is_none() {
        return None;
    }
    let store = Store::open(&session.folder);
    // A `grade` that held the lock has left newer marks.
    let state = session.settled_state();
    let published = store.and_then(|store| store.publish(&state.class.snapshot));
    session.note_published(
        &state.revision,
        published.as_ref().err().map(|error| format!("{error:#}")),
    );
    published.ok().map(|published| published.lines)
}
