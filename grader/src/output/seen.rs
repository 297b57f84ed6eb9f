//! `overrides-seen.json`: what each override was first seen with.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::common::files;
use crate::common::json_file::{self, Unreadable};
use crate::marking::Seen;

const FILE_NAME: &str = "overrides-seen.json";
/// The version of that file's layout.
const FORMAT: u32 = 1;

/// Empty, if `folder` has not been marked into before.
pub fn load_seen(folder: &Path) -> Result<Seen> {
    let path = folder.join(FILE_NAME);
    if !path.exists() {
        return Ok(Seen::default());
    }
    let damaged = || {
        let advice = "Delete it, and check by hand that each override still fits.";
        format!("{} is damaged. {advice}", path.display())
    };
    match json_file::parse(&fs::read(&path).with_context(damaged)?, FORMAT) {
        Err(Unreadable::Newer) => bail!("{} was written by a newer grader", path.display()),
        read => read.with_context(damaged),
    }
}

pub(super) fn save(seen: &Seen, folder: &Path) -> Result<()> {
    let mut json = serde_json::to_value(seen)?;
    json["format"] = FORMAT.into();
    files::replace(&folder.join(FILE_NAME), serde_json::to_vec_pretty(&json)?)
}
