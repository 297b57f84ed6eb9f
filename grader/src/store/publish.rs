//! Writes the pages, the gradebooks and the results, as the overrides now have them.

use anyhow::Result;
use jiff::Timestamp;

use super::inputs::Inputs;
use super::layout::{CLASS, RESULTS, SEEN};
use super::outputs::Outputs;
use super::snapshot::Snapshot;
use super::without_work::lacks_its_work;
use super::writer::Store;
use super::{class_file, decisions, import_file, regrade};
use crate::common::progress;
use crate::common::{interrupt, parallel, terminal};
use crate::marking::Marked;
use crate::reports::history::{Changes, MarkHistory};
use crate::reports::returns::{self, CHANGED, Changed};
use crate::reports::{Results, folder};

/// The marks that were written, and what to tell the instructor about the files.
pub struct Published {
    pub results: Results,
    pub lines: Vec<String>,
    /// The marks that differ from those that were last written.
    pub changes: Changes,
}

impl Store {
    pub fn publish(&self, snapshot: &Snapshot) -> Result<Published> {
        self.publish_after(snapshot, || Ok(()))
    }

    /// Stores a run's work and its marks, and publishes them. If the overrides do not fit those
    /// marks, the folder stays as it was.
    pub fn save_and_publish(&self, inputs: Inputs, snapshot: &Snapshot) -> Result<Published> {
        self.publish_after(snapshot, || {
            self.write(CLASS, class_file::encode(inputs, Some(snapshot))?)
        })
    }

    fn publish_after(
        &self,
        snapshot: &Snapshot,
        save: impl FnOnce() -> Result<()>,
    ) -> Result<Published> {
        let _step = progress::step("Writing the marks and the feedback");
        decisions::put_back(snapshot)?;
        let (overrides, mut seen) = (snapshot.overrides()?, snapshot.seen()?);
        let mut results = snapshot.results.clone();
        results.apply(&overrides, &snapshot.scheme, &mut seen)?;
        let mut history = self.mark_history()?;
        let changes =
            history.add(&results.submissions, &overrides, &snapshot.conditions, Timestamp::now());
        save()?;
        self.keep_spare(snapshot, &overrides)?;

        folder::name_pages(&mut results.submissions);
        let due = self.note_due(snapshot, &results)?;
        let changed = due.is_a_regrade.then(|| Changed::of(&results, &due));
        let pages = results.submissions.iter().chain(changed.iter().flat_map(Changed::submissions));
        let pages = pages.flat_map(folder::page_names);
        let outputs = Outputs::begin(self, pages.chain(sendable()))?;
        let written = write_all(snapshot, &mut results, changed.as_ref(), &history, &outputs);
        if written.is_err() {
            // What an earlier run left must not be sent out, with marks that no longer hold.
            let _ = outputs.remove_outdated(|name| sendable().any(|own| own == name));
        }
        let ended = outputs.end();
        regrade::remove_if_empty(&self.folder);
        let mut lines = written.and_then(|lines| ended.map(|()| lines))?;
        lines.extend(due.advice(&self.folder.path));
        // Until the files are written, nobody has seen these marks, or been told of the changes.
        self.write(SEEN, serde_json::to_vec(&seen)?)?;
        snapshot.share(&seen);
        self.save_mark_history(&mut history)?;
        Ok(Published { results, lines, changes })
    }
}

/// The files that may go to a platform or to students in one step.
fn sendable() -> impl Iterator<Item = String> {
    let names = import_file::names().chain(returns::file_names().map(String::from));
    names.flat_map(|name| [format!("{CHANGED}{name}"), name])
}

/// `results.json` comes last, so that whoever sees it changed finds the others changed too.
fn write_all(
    snapshot: &Snapshot,
    results: &mut Results,
    changed: Option<&Changed>,
    history: &MarkHistory,
    outputs: &Outputs,
) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    if let Some(gradebook) = &snapshot.gradebook {
        lines.push(import_file::write(gradebook, results, outputs)?);
    }
    if let Some((name, bytes)) = returns::file(results)? {
        outputs.write(&name, &bytes)?;
    }
    lines.extend(returns::describe(results, outputs.folder()));
    if let Some(changed) = changed {
        // The whole class's files are kept up to date, but are no longer those to send.
        lines = regrade::write(snapshot, changed, outputs)?;
    }

    let write_feedback = |marked: &Marked| {
        interrupt::check()?;
        let names = folder::page_names(marked);
        if has_a_better_page(marked, history) && outputs.folder().join(&names[0]).exists() {
            names.iter().for_each(|name| outputs.leave(name));
            return Ok(());
        }
        let pages = folder::pages(results, marked)?;
        names.iter().zip(pages).try_for_each(|(name, page)| outputs.write(name, page.as_bytes()))
    };
    parallel::map(&results.submissions, write_feedback).into_iter().collect::<Result<()>>()?;
    for (name, bytes) in folder::class_files(results)? {
        outputs.write(name, &bytes)?;
    }
    for name in outputs.remove_outdated(|name| name != RESULTS)? {
        if !name.contains('/') && name.contains("-import.") {
            terminal::note(&format!(
                "{name} was removed, as its marks may no longer hold. Give its --gradebook to write it again."
            ));
        }
    }
    outputs.write(RESULTS, (serde_json::to_string_pretty(results)? + "\n").as_bytes())?;
    Ok(lines)
}

/// A page that shows code which the store lacks is left alone, for as long as it is true.
fn has_a_better_page(marked: &Marked, history: &MarkHistory) -> bool {
    let is_unchanged = history.of(&marked.id).iter().all(|event| event.at.is_none());
    lacks_its_work(marked) && is_unchanged && marked.comments.is_empty()
}
