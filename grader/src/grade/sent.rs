//! `grader sent`: the instructor says which files have gone to students, which no run can see.

use std::path::Path;

use anyhow::Result;

use crate::common::{interrupt, terminal, text};
use crate::store::{Folder, Snapshot, Store};

/// Notes that the files with this `number` were sent, or with `undo` that they were not. With no
/// number it lists them. Either way it brings the folder up to date, and says what is left to send.
pub fn sent(out: &Path, number: Option<usize>, undo: bool) -> Result<()> {
    Folder::check_is_marked(out)?;
    interrupt::listen();
    let store = Store::open(out)?;
    let snapshot = Snapshot::load(out)?;
    if let Some(number) = number {
        store.set_sent(number, !undo)?;
        let not = if undo { " not" } else { "" };
        terminal::print(&format!("The files with the number {number} now count as{not} sent."));
    }
    let published = store.publish(&snapshot)?;
    let mut lines = Vec::new();
    if !published.changes.marks.is_empty() {
        lines.extend(published.changes.lines());
    }
    if number.is_some() {
        lines.extend(published.lines);
    } else {
        lines.extend(store.editions()?.lines());
        lines.push(format!(
            "To say which files you sent, give their number: `grader sent {} NUMBER`.",
            out.display()
        ));
    }
    lines.iter().for_each(|line| terminal::print(&text::printable(line)));
    Ok(())
}
