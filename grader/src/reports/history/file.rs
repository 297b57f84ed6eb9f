//! `mark-history.json`, and what stands in for it in a folder that has none.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::ledger::MarkHistory;
use crate::common::json_file::{self, Unreadable};
use crate::common::{files, terminal};
use crate::marking::Marked;

const FILE_NAME: &str = "mark-history.json";
/// The version of that file's layout.
const FORMAT: u32 = 1;

/// The file as it is written.
#[derive(Serialize)]
struct Stored<'a> {
    format: u32,
    #[serde(flatten)]
    history: &'a MarkHistory,
}

impl MarkHistory {
    /// With no such file, the history starts from the folder's `results.json`, or is empty.
    pub fn load(folder: &Path) -> Result<Self> {
        read(folder)?.with_context(|| {
            format!(
                "{} is damaged. Restore it, or run `grader grade` again, which sets it aside",
                folder.join(FILE_NAME).display()
            )
        })
    }

    /// The same, for whoever holds the folder's lock: a damaged file must not hold up the marks.
    pub fn load_or_set_aside(folder: &Path) -> Result<Self> {
        let damage = match read(folder)? {
            Ok(history) => return Ok(history),
            Err(damage) => damage,
        };
        let path = folder.join(FILE_NAME);
        let mut names = (1..).map(|n: u32| folder.join(format!("mark-history.damaged-{n}.json")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        fs::rename(&path, &aside).with_context(|| format!("cannot move {}", path.display()))?;
        terminal::warn(&format!(
            "{} is damaged ({damage}). It is kept as {}, and a new history starts from the last marks.",
            path.display(),
            aside.display()
        ));
        Self::load(folder)
    }

    /// Writes nothing if nothing has changed.
    pub fn save(&mut self, folder: &Path) -> Result<()> {
        if self.is_unsaved {
            let json = serde_json::to_vec(&Stored { format: FORMAT, history: self })?;
            files::replace(&folder.join(FILE_NAME), json)?;
            self.is_unsaved = false;
        }
        Ok(())
    }
}

/// The inner error is damage to the file's contents.
fn read(folder: &Path) -> Result<serde_json::Result<MarkHistory>> {
    let path = folder.join(FILE_NAME);
    if !path.exists() {
        return Ok(Ok(from_results(&folder.join("results.json"))));
    }
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    match json_file::parse(&bytes, FORMAT) {
        Ok(history) => Ok(Ok(history)),
        Err(Unreadable::Newer) => bail!("{} was written by a newer grader", path.display()),
        Err(Unreadable::Damaged(damage)) => Ok(Err(damage)),
    }
}

fn from_results(path: &Path) -> MarkHistory {
    #[derive(Deserialize)]
    struct Earlier {
        submissions: Vec<serde_json::Value>,
    }
    let read = || -> Result<Vec<Marked>> {
        let Earlier { submissions } = serde_json::from_slice(&fs::read(path)?)?;
        submissions.iter().map(Marked::from_row).collect()
    };
    match path.exists().then(read) {
        Some(Ok(submissions)) => return MarkHistory::starting_from(&submissions),
        Some(Err(error)) => terminal::warn(&format!(
            "{} cannot be read ({error:#}), so its marks are not in the history.",
            path.display()
        )),
        None => {}
    }
    MarkHistory::default()
}
