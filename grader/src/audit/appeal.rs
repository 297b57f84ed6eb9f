//! `grader appeal`: one file with all that lies behind one student's mark.

use std::path::{Path, PathBuf};

use anyhow::Result;
use jiff::Timestamp;

use crate::common::terminal;
use crate::reports::papers::appeal;
use crate::store::{MarkedFolder, file_stem};

/// Writes the page to `out`, or else into the output folder.
pub fn appeal(folder: &Path, student: &str, out: Option<PathBuf>) -> Result<()> {
    let folder = MarkedFolder::open(folder)?;
    let (marked, MarkedFolder { results, overrides, snapshot, .. }) =
        (folder.find(student)?, &folder);

    // The overrides may have been edited since the last run, and the history must end at this mark.
    let (mut history, now) = (snapshot.folder.mark_history()?, Timestamp::now());
    let changes = history.add(&results.submissions, overrides, &snapshot.conditions, now);
    if let Some((who, event)) = changes.marks.iter().find(|(who, _)| *who == marked.who()) {
        terminal::warn(&format!(
            "The overrides have changed since the last run: {who} goes from {}. This file has the \
             new mark. Run `grader grade` to give it to the feedback and the gradebook too.",
            event.marks()
        ));
    }

    let page = appeal::page(&results.title, marked, &history, &snapshot.conditions, now)?;
    let path = folder.write(out, &format!("appeals/{}.html", file_stem(&marked.id)), &page)?;
    terminal::print(&format!("Wrote {path}, for {}.", marked.who()));
    Ok(())
}
