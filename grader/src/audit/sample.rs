//! `grader sample`: work from across the range of marks, for a second marker.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::common::{terminal, text};
use crate::marking::Marked;
use crate::output::MarkedFolder;
use crate::reports::papers::sample;
use crate::review::Mask;

/// Writes `count` submissions, with or without their `names`, to `out` or else into the output folder.
pub fn sample(folder: &Path, count: usize, names: bool, out: Option<PathBuf>) -> Result<()> {
    let folder = MarkedFolder::open(folder)?;
    let chosen = sample::choose(&folder.results.submissions, count);
    ensure!(
        !chosen.is_empty(),
        "{} has no marked code to take a sample of.",
        folder.path.display()
    );

    let shown = |(place, &marked): (usize, &&Marked)| match names {
        true => Ok(marked.clone()),
        false => without_names(marked, &sample::label(place)),
    };
    let shown = chosen.iter().enumerate().map(shown).collect::<Result<Vec<_>>>()?;
    let page = sample::page(&folder.results, &folder.snapshot.scheme, &shown)?;
    let path = folder.write(out, "sample.html", &page)?;

    let size = text::count(chosen.len(), "submission");
    let remark = if names { ":" } else { " and no names. Keep this key:" };
    terminal::print(&format!("Wrote {path}, with {size}{remark}"));
    for (place, marked) in chosen.iter().enumerate() {
        let total = marked.total.unwrap_or_default().to_string();
        terminal::print(&format!("  {:<10} {total:>6}  {}", sample::label(place), marked.who()));
    }
    Ok(())
}

/// The same marks under `label`, with the student's names and ids blanked out.
fn without_names(marked: &Marked, label: &str) -> Result<Marked> {
    let (mask, mut fields) = (Mask::of(marked), serde_json::to_value(marked)?);
    mask.view(&mut fields, false);
    Ok(Marked {
        id: label.to_string(),
        name: String::new(),
        people: Vec::new(),
        sources: marked.sources.iter().map(|(path, code)| (path, mask.code(code))).collect(),
        ..serde_json::from_value(fields)?
    })
}
