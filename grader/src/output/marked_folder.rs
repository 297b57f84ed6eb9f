//! An output folder, as the commands that only read it see it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::snapshot::Snapshot;
use crate::common::{digest, files, text};
use crate::marking::Marked;
use crate::overrides::Overrides;
use crate::platforms::records::Directory;
use crate::reports::Results;

/// The marks of the last `grade`, under the overrides as they are now.
pub struct MarkedFolder {
    pub path: PathBuf,
    pub snapshot: Snapshot,
    pub overrides: Overrides,
    pub results: Results,
}

impl MarkedFolder {
    pub fn open(path: &Path) -> Result<Self> {
        let snapshot = Snapshot::load(path)?;
        let overrides = snapshot.read_overrides(&snapshot.location.overrides(path)?)?;
        let results = snapshot.decide(&overrides, &mut super::load_seen(path)?)?;
        Ok(Self { path: path.to_path_buf(), snapshot, overrides, results })
    }

    /// The submission of whoever goes by this id or name. It must be one whose code was kept.
    pub fn find(&self, key: &str) -> Result<&Marked> {
        let (students, shown) = (self.results.students(), self.path.display());
        let place = Directory::of(&students)
            .find_one(&students, key, &shown.to_string())?
            .with_context(|| format!("\"{key}\" matches no submission in {shown}."))?;
        let marked = &self.results.submissions[place];
        ensure!(
            !marked.is_from_an_older_grader(),
            "{} was marked by an older grader, which kept no copy of the work. Mark its files again.",
            marked.id
        );
        Ok(marked)
    }

    /// Writes a page where it was asked for, or else under its `usual` name in the folder.
    pub fn write(&self, asked_for: Option<PathBuf>, usual: &str, page: &str) -> Result<String> {
        let path = asked_for.unwrap_or_else(|| self.path.join(usual));
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            ending == "html" || ending == "htm",
            "--out {}: this is a web page, so give a file whose name ends in .html",
            path.display()
        );
        files::replace(&path, page)?;
        Ok(text::printable(&path.display().to_string()))
    }
}

/// An id as part of a file's name. Ids that differ give names that differ, in more than case.
pub fn file_stem(id: &str) -> String {
    let is_allowed = |mark: &char| mark.is_alphanumeric() || "-_".contains(*mark);
    let plain = id.chars().take(40).map(|mark| Some(mark).filter(is_allowed).unwrap_or('_'));
    match plain.collect::<String>() {
        plain if plain == id.to_lowercase() => plain,
        plain => format!("{plain}-{}", &digest::name(&[id.as_bytes()])[..8]),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("ada_1", "ada_1", 5)]
    #[case("Ada", "Ada-", 12)]
    #[case("../monday/ada", "___monday_ada-", 22)]
    fn an_id_becomes_a_plain_name(#[case] id: &str, #[case] start: &str, #[case] length: usize) {
        let stem = file_stem(id);
        assert!(stem.starts_with(start) && stem.len() == length, "{stem}");
    }
}
