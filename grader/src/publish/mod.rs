//! Marks become files. It knows nothing of how they were found.

mod grades;
pub mod summary;

use std::path::Path;

use anyhow::Result;

use crate::files;
use crate::results::Results;

/// `results.json` comes last, so that whoever sees it changed finds the others changed too.
pub fn write_all(results: &Results, folder: &Path) -> Result<()> {
    files::replace(&folder.join("grades.csv"), grades::sheet(results)?)?;
    files::replace(&folder.join("results.json"), serde_json::to_string_pretty(results)? + "\n")
}
