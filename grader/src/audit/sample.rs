//! `grader sample`: work from across the range of marks, for a second marker.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::common::{terminal, text};
use crate::marking::Marked;
use crate::reports::Mask;
use crate::reports::papers::sample;
use crate::store::MarkedFolder;

/// Writes `count` submissions, with or without their `names`, to `out` or else into the output folder.
pub fn sample(folder: &Path, count: usize, names: bool, out: Option<PathBuf>) -> Result<()> {
    let folder = MarkedFolder::open(folder)?;
    let chosen = sample::choose(&folder.results.submissions, count);
    ensure!(
        !chosen.is_empty(),
        "{} has no marked code to take a sample of.",
        folder.path.display()
    );

    let mask = Mask::of(&folder.results);
    let shown = |(index, &marked): (usize, &&Marked)| match names {
        true => Ok(marked.clone()),
        false => mask.marked(marked, &sample::label(index)),
    };
    let shown = chosen.iter().enumerate().map(shown).collect::<Result<Vec<_>>>()?;
    let page = sample::page(&folder.results, &folder.snapshot.scheme, &shown)?;
    let path = folder.write(out, "sample.html", &page)?;

    let size = text::count(chosen.len(), "submission");
    let remark = if names { ":" } else { " and no names. Keep this key:" };
    terminal::print(&format!("Wrote {path}, with {size}{remark}"));
    for (index, marked) in chosen.iter().enumerate() {
        let total = marked.total.unwrap_or_default().to_string();
        terminal::print(&format!("  {:<10} {total:>6}  {}", sample::label(index), marked.who()));
    }
    Ok(())
}
