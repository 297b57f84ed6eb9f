//! `grader recheck`: marks the work of an appeal file again, and compares the two.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::common::{files, interrupt, terminal, text};
use crate::grade;
use crate::output::{self, MarkedFolder};
use crate::overrides::Overrides;
use crate::pipeline::Running;
use crate::reports::papers::Record;

/// Far more than the code that one page shows.
const MOST_MEGABYTES: u64 = 256;

/// Prints the comparison, and fails if anything differs.
pub fn recheck(
    folder: &Path,
    file: &Path,
    course: Option<PathBuf>,
    running: Running,
) -> Result<()> {
    let (page, shown) =
        (text::decode_lines(&files::read_limited(file, MOST_MEGABYTES)?), file.display());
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
    let id = &all
        .find(|marked| text::printable(&marked.id) == id)
        .with_context(|| format!("{shown} is about {id}, who is no longer in these results."))?
        .id;
    folder.find(id)?;

    interrupt::listen();
    let grade::Again { mut results, scheme, conditions } =
        grade::again(&folder.path, id, course, running.sandbox()?)?;
    let location = folder.snapshot.location.overrides(&folder.path)?;
    let overrides =
        Overrides::load(location.exists().then_some(&*location), &results.title, &scheme)?;
    results.apply_to_part(&overrides, &scheme, &mut output::load_seen(&folder.path)?)?;
    let marked =
        results.submissions.first().with_context(|| format!("there is no work of {id}'s"))?;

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
