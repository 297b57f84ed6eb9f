//! The stored history of marks.

use anyhow::{Context, Result};
use serde::Deserialize;

use super::folder::Folder;
use super::kept::Kept;
use super::layout::{HISTORY, RESULTS};
use super::writer::Store;
use crate::marking::Marked;
use crate::reports::history::MarkHistory;

impl Folder {
    pub fn mark_history(&self) -> Result<MarkHistory> {
        let Some(bytes) = self.read(HISTORY)? else { return Ok(self.history_from_results()) };
        serde_json::from_slice(&bytes).with_context(|| {
            format!(
                "{} is damaged. Restore it, or run `grader grade` again, which sets it aside",
                self.shown(HISTORY)
            )
        })
    }

    /// A history that is lost starts again from the last marks, if there are any.
    fn history_from_results(&self) -> MarkHistory {
        #[derive(Deserialize)]
        struct Published {
            submissions: Vec<Marked>,
        }
        let bytes = self.read(RESULTS).ok().flatten().unwrap_or_default();
        let published = serde_json::from_slice::<Published>(&bytes);
        published.map(|last| MarkHistory::starting_from(&last.submissions)).unwrap_or_default()
    }
}

impl Store {
    /// A damaged history must not hold up the marks, and is kept aside.
    pub(super) fn mark_history(&self) -> Result<MarkHistory> {
        if let Some(bytes) = self.folder.read(HISTORY)? {
            match serde_json::from_slice(&bytes) {
                Ok(history) => return Ok(history),
                Err(damage) => {
                    let why = format!(
                        "is damaged ({damage}), so a new history starts from the last marks"
                    );
                    Kept::new(&self.folder.path).tell(HISTORY, &bytes, &why)?;
                }
            }
        }
        // It is written at once, or a kill would leave newer results for it to start from.
        let history = self.folder.history_from_results();
        self.write(HISTORY, serde_json::to_vec(&history)?)?;
        Ok(history)
    }

    /// Writes nothing if nothing has changed.
    pub(super) fn save_mark_history(&self, history: &mut MarkHistory) -> Result<()> {
        if std::mem::take(&mut history.is_unsaved) {
            self.write(HISTORY, serde_json::to_vec(history)?)?;
        }
        Ok(())
    }
}
