//! `grader pair`: one file about two submissions that are alike.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jiff::Timestamp;

use crate::common::terminal;
use crate::reports::papers::pair;
use crate::store::{MarkedFolder, file_stem};

/// Writes the page to `out`, or else into the output folder.
pub fn pair(folder: &Path, first: &str, second: &str, out: Option<PathBuf>) -> Result<()> {
    let folder = MarkedFolder::open(folder)?;
    let (first, second) = (id_of(&folder, first)?, id_of(&folder, second)?);
    ensure!(first != second, "both of those are {first}. Name two submissions.");

    let written = folder.snapshot.conditions.show(Timestamp::now());
    let page = pair::page(&folder.results, [first, second], &written)?;
    let usual = format!("pairs/{}+{}.html", file_stem(first), file_stem(second));
    let (path, who) = (folder.write(out, &usual, &page)?, folder.results.who());
    terminal::print(&format!("Wrote {path}, for {} and {}.", who(first), who(second)));
    if pair::place(&folder.results, [first, second]).is_none() {
        terminal::print("They are not among the closest pairs, so it only lines up their code.");
    }
    Ok(())
}

/// An earlier term's work is in no list but that of the pairs.
fn id_of<'a>(folder: &'a MarkedFolder, key: &str) -> Result<&'a str> {
    let is_ours = folder.results.submissions.iter().any(|marked| marked.id == key);
    let mut paired = folder.results.similar.iter().flat_map(|pair| [&pair.a, &pair.b]);
    match paired.find(|id| *id == key && !is_ours) {
        Some(earlier) => Ok(earlier),
        None => Ok(&folder.find(key)?.id),
    }
}
