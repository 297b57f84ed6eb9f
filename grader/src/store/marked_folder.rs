//! An output folder, as the commands that only read it see it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::kept::Kept;
use super::snapshot::Snapshot;
use crate::common::{digest, files, terminal, text};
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
        let overrides = snapshot.overrides()?;
        let results = snapshot.decide(&overrides)?;
        Ok(Self { path: path.to_path_buf(), snapshot, overrides, results })
    }

    /// The submission of whoever goes by this id or name.
    pub fn find(&self, key: &str) -> Result<&Marked> {
        let (students, shown) = (self.results.students(), self.path.display());
        let absent = &self.results.absent;
        let why_not = || match Directory::of_people(absent).find_person(key)[..] {
            [index] => format!(
                "{} handed in nothing, and so has no mark in {shown}.",
                text::printable(absent[index].label())
            ),
            _ => format!("\"{key}\" matches no submission in {shown}."),
        };
        let index = Directory::of(&students)
            .find_one(&students, key, &shown.to_string())?
            .with_context(why_not)?;
        Ok(&self.results.submissions[index])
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
        if let Some(old) = std::fs::read(&path).ok().filter(|old| !is_as_written(old)) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let kept = Kept::new(&self.path).keep(&name, &old)?;
            terminal::note(&format!(
                "{} may have been edited by hand, and is kept as {}.",
                path.display(),
                kept.display()
            ));
        }
        files::replace(&path, page.to_string() + &seal(page.as_bytes()))?;
        Ok(text::printable(&path.display().to_string()))
    }
}

/// The last line of a page. It shows whether the rest has been edited, with no record in the store.
fn seal(page: &[u8]) -> String {
    format!("<!-- {} -->\n", digest::name(&[page]))
}

fn is_as_written(file: &[u8]) -> bool {
    let (page, end) = file.split_at(file.len().saturating_sub(seal(b"").len()));
    end == seal(page).as_bytes()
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
