//! The file that the running game is kept in, so that a crash loses nothing.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::save;
use super::table::Table;
use crate::files;

pub struct Autosave {
    path: PathBuf,
    /// Held until the process ends, however it ends.
    _lock: File,
    /// For the page to show.
    pub warning: Option<String>,
}

impl Autosave {
    /// Also returns the game that was kept there. With no `chosen` file, each server that is
    /// running has one of its own in the user's data folder.
    pub fn open(chosen: Option<&Path>) -> Result<(Self, Option<Table>)> {
        let candidates: Vec<PathBuf> = match chosen {
            Some(path) => vec![path.to_path_buf()],
            None => {
                let folder = dirs::data_local_dir()
                    .context("there is no home folder: name a file with --autosave")?;
                (1..100)
                    .map(|number| folder.join(format!("scrabble-game/autosave-{number}.json")))
                    .collect()
            }
        };
        let mut first_failure = None;
        for path in &candidates {
            match Self::open_one(path) {
                Ok(opened) => return Ok(opened),
                Err(error) => first_failure.get_or_insert(error),
            };
        }
        Err(first_failure.expect("there is a candidate"))
    }

    fn open_one(path: &Path) -> Result<(Self, Option<Table>)> {
        let cannot = || format!("cannot keep the game in {}", path.display());
        // A folder or a device is not ours to set aside.
        ensure!(path.is_file() || !path.exists(), "{}: it is not a file", cannot());
        fs::create_dir_all(std::path::absolute(path)?.parent().with_context(cannot)?)
            .with_context(cannot)?;
        let lock = File::create(with_ending(path, "lock")).with_context(cannot)?;
        ensure!(
            lock.try_lock().is_ok(),
            "another server is keeping its game in {}",
            path.display()
        );
        let mut autosave = Self { path: path.to_path_buf(), _lock: lock, warning: None };
        let table = autosave.read()?;
        Ok((autosave, table))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A file that cannot be loaded is set aside, and never written over.
    fn read(&mut self) -> Result<Option<Table>> {
        let shown = self.path.display().to_string();
        let bytes = match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => Err(error.into()),
            Ok(file) => files::read_limited(file, "it", 1),
        };
        let bytes = bytes.map_err(|error| format!("cannot be read ({})", error.root_cause()));
        let problem = match bytes.and_then(|bytes| save::read(&bytes)) {
            Ok(table) => return Ok(Some(table)),
            Err(problem) => problem,
        };
        let mut names = (1..).map(|number| with_ending(&self.path, &format!("unread-{number}")));
        let aside = names.find(|name| !name.exists()).expect("some name is free");
        fs::rename(&self.path, &aside)
            .with_context(|| format!("{shown} {problem}, and cannot be set aside"))?;
        self.warning =
            Some(format!("The last game's file {problem}. It is kept as {}.", aside.display()));
        Ok(None)
    }

    /// The game goes on even if it cannot be kept, but the players are told.
    pub fn write(&mut self, table: &Table) {
        let failure = files::replace(&self.path, save::write(table).as_bytes()).err();
        self.warning = failure
            .map(|error| format!("The game is not being saved by itself ({error:#}). Use Save."));
    }
}

pub fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_os_string();
    name.push(format!(".{ending}"));
    name.into()
}
