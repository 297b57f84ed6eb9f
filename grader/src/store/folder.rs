//! An output folder, for reading.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::layout::{KEY, SEEN, VERSION_FILE};
use crate::course;
use crate::marking::Seen;

/// The contents of stored files, by their paths in the folder.
pub(super) type Converted = BTreeMap<&'static str, Vec<u8>>;

/// Nothing that is done through this writes to the folder, which need not exist.
#[derive(Clone, Default)]
pub struct Folder {
    pub path: PathBuf,
    /// What an earlier release stored, in today's form. It stands in until it is written down.
    pub(super) upgraded: Option<Arc<Converted>>,
}

impl Folder {
    /// `None` if there is no such file.
    pub(super) fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let is_unwritten = |_: &&Arc<Converted>| !self.path.join(VERSION_FILE).exists();
        if let Some(files) = self.upgraded.as_ref().filter(is_unwritten) {
            return Ok(files.get(name).cloned());
        }
        match fs::read(self.path.join(name)) {
            Err(error)
                if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) =>
            {
                Ok(None)
            }
            read => read.map(Some).with_context(|| format!("cannot read {}", self.shown(name))),
        }
    }

    pub(super) fn shown(&self, name: &str) -> String {
        self.path.join(name).display().to_string()
    }

    /// What earlier runs saw of the overrides and of the work.
    pub fn seen(&self) -> Result<Seen> {
        let Some(bytes) = self.read(SEEN)? else { return Ok(Seen::default()) };
        serde_json::from_slice(&bytes).with_context(|| {
            format!(
                "{} is damaged. It says which work each typed override is for. Restore it, or \
                 take out the overrides that were for earlier work, and then delete it",
                self.shown(SEEN)
            )
        })
    }

    /// The folder's key. One that has none has written no appeal file that any key could match.
    pub fn key(&self) -> Result<String> {
        let Some(key) = self.read(KEY)? else { return course::new_secret() };
        ensure!(
            hex::decode(key.trim_ascii()).is_ok_and(|bytes| bytes.len() == 32),
            "{} is damaged. Restore it, or delete it and write any appeal files again.",
            self.shown(KEY)
        );
        Ok(String::from_utf8_lossy(key.trim_ascii()).into_owned())
    }
}
