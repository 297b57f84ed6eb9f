//! `grader merge`: takes other markers' decisions into an output folder's overrides file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::common::{interrupt, terminal, text};
use crate::course::OVERRIDES;
use crate::marking::Concern;
use crate::overrides::Document;
use crate::reports::summary;
use crate::store::{self, Folder, Snapshot, Store};

/// The review page has the rest of the conflicts.
const MOST_SHOWN: usize = 20;

/// Each of `others` is an overrides file, or a copy of the output folder.
pub fn merge(out: &Path, others: &[PathBuf]) -> Result<()> {
    Folder::check_is_marked(out)?;
    interrupt::listen();
    let store = Store::open(out)?;
    let snapshot = Snapshot::load(out)?;
    let path = &snapshot.overrides_file.path;
    let (mut lines, known) = (Vec::new(), store.folder.known_ids()?);
    store::edit(&snapshot, |document| {
        for other in others {
            let before = (document.added.len(), document.withdrawn.len());
            let mut comments = HashSet::new();
            if let Some(file) = file_of(other)? {
                // A mistake is reported with the line that it has in the marker's own file.
                let theirs = snapshot.read_overrides(&file)?;
                comments.extend(theirs.comments.iter().map(|comment| comment.id.clone()));
                if let Ok(copy) = Snapshot::load(other) {
                    store.learn_from(&copy, &theirs)?;
                }
                let left_out =
                    document.merge(Document::open(&file, &snapshot.results.title)?, &known)?;
                lines.extend((left_out > 0).then(|| {
                    format!(
                        "{}: {left_out} left out, which you have since changed or deleted by hand.",
                        other.display()
                    )
                }));
            }
            let decisions =
                |ids: &[String]| ids.iter().filter(|id| !comments.contains(*id)).count();
            let (added, withdrawn) = (&document.added[before.0..], &document.withdrawn[before.1..]);
            let saved = match added.len() - decisions(added) {
                0 => String::new(),
                count => format!(" Also {}, new or changed.", text::count(count, "saved comment")),
            };
            let (added, withdrawn) =
                (text::count(decisions(added), "new decision"), decisions(withdrawn));
            lines.push(format!("{}: {added}, and {withdrawn} withdrawn.{saved}", other.display()));
        }
        Ok(())
    })?;
    lines.push(format!("They are now in {}.", path.display()));

    let published = store.publish(&snapshot)?;
    lines.extend(published.changes.lines());
    lines.extend(published.lines);
    let mut conflicts = 0;
    for marked in &published.results.submissions {
        for item in marked.review.iter().filter(|item| item.kind == Concern::Conflict) {
            conflicts += 1;
            lines.extend(
                (conflicts <= MOST_SHOWN).then(|| format!("  {}: {}", marked.id, item.message)),
            );
        }
    }
    lines.push(match conflicts {
        0 => "There is no conflict.".to_string(),
        count => format!(
            "{} to settle, with `grader review {}`. Until then those marks are not final.",
            text::count(count, "conflict"),
            out.display()
        ),
    });
    lines.iter().for_each(|line| terminal::print(&text::printable(line)));
    summary::held(&published.results).iter().for_each(|line| terminal::print(line));
    Ok(())
}

/// A marker may send their whole copy of the output folder, which has no file until they decide.
fn file_of(given: &Path) -> Result<Option<PathBuf>> {
    ensure!(given.exists(), "there is no file or folder {}", given.display());
    if !given.is_dir() {
        return Ok(Some(given.to_path_buf()));
    }
    let own = given.join(OVERRIDES);
    let file = if own.exists() { own } else { Snapshot::load(given)?.overrides_file.path };
    Ok(file.exists().then_some(file))
}
