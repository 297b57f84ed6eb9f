//! `grader recheck`: marks the work of an appeal file again, and compares the two.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::common::{files, interrupt, terminal, text};
use crate::grade;
use crate::pipeline::Running;
use crate::reports::papers::Record;
use crate::store::{MarkedFolder, lacks_its_work};

/// Far more than the code that one page shows.
const MOST_MEGABYTES: u64 = 256;

/// Prints the comparison, and fails if anything differs.
pub fn recheck(
    folder: &Path,
    file: &Path,
    course: Option<PathBuf>,
    running: Running,
) -> Result<()> {
    let (page, shown) = (files::read_text(file, MOST_MEGABYTES)?, file.display());
    let stated = Record::in_page(&page)
        .with_context(|| format!("{shown} is not a file that `grader appeal` wrote."))?;
    let folder = MarkedFolder::open(folder)?;
    ensure!(
        stated.key() == Some(&*folder.snapshot.conditions.key),
        "{shown} was not written from {}, or that folder's key has been replaced since.",
        folder.path.display()
    );
    let mut all = folder.results.submissions.iter();
    let id = stated.submission().unwrap_or_default();
    let marked = all
        .find(|marked| text::printable(&marked.id) == id)
        .with_context(|| format!("{shown} is about {id}, who is no longer in these results."))?;
    ensure!(!lacks_its_work(marked), "there is no copy of the work of {id}. Mark its files again.");
    let (id, stored) = (&marked.id, &folder.snapshot.folder);

    interrupt::listen();
    let grade::Remarked { mut results, scheme, conditions } =
        grade::again(stored, marked.submission_id(), course, &running.venue()?)?;
    let overrides =
        stored.overrides(&folder.snapshot.overrides_file.path, &results.title, &scheme)?;
    results.apply_to_part(&overrides, &scheme, &mut folder.snapshot.seen()?)?;
    let marked = results.submissions.iter().find(|marked| marked.id == *id);
    let marked = marked.with_context(|| format!("there is no work of {id}'s"))?;

    let found = Record::of(marked, &conditions);
    let (lines, differences) = stated.compare(&found);
    terminal::print(&lines.join("\n"));
    ensure!(
        differences == 0,
        "marked again, {id} differs from {shown} in {}. The result is {}.",
        text::count(differences, "line"),
        if stated.has_the_result_of(&found) { "the same" } else { "not the same" }
    );
    terminal::print(&format!("\nMarked again, {} has the same result.", marked.who()));
    Ok(())
}
