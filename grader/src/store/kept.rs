//! Keeps aside what is about to be written over or removed, and could not be made again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::layout::KEPT;
use crate::common::{files, terminal};

/// A new folder within `kept/`, named by the time in UTC. It is made when something is put in it.
pub struct Kept {
    out: PathBuf,
    pub path: PathBuf,
}

impl Kept {
    pub fn new(out: &Path) -> Self {
        let time = Timestamp::now()
            .to_zoned_datetime(TimeZone::UTC)
            .strftime("%Y-%m-%d-%H%M%S")
            .to_string();
        let names = [time.clone()].into_iter().chain((2_u32..).map(|n| format!("{time}-{n}")));
        let path = names.map(|name| out.join(KEPT).join(name)).find(|path| !path.exists());
        Self { out: out.to_path_buf(), path: path.unwrap_or_default() }
    }

    pub fn keep(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let path = self.path.join(name);
        files::replace(&path, contents)?;
        Ok(path)
    }

    /// The same, with a warning. `why` follows the file's name.
    pub fn tell(&self, name: &str, contents: &[u8], why: &str) -> Result<()> {
        let (path, kept) = (self.out.join(name), self.keep(name, contents)?);
        terminal::warn(&format!("{} {why}. It is kept as {}.", path.display(), kept.display()));
        Ok(())
    }
}
