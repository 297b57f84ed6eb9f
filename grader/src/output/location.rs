//! Which overrides file an output folder's decisions go to, also once it is moved or copied.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::common::files::{self, in_full};
use crate::course::{Course, OVERRIDES};

/// The overrides as they were when the folder was last written. A copy of the folder starts from it.
const KEPT_COPY: &str = ".overrides-copy.toml";

/// Where things were when `grade` last ran. The paths are in full.
#[derive(Serialize, Deserialize)]
pub struct Location {
    folder: PathBuf,
    course: PathBuf,
    /// It need not exist yet.
    overrides: PathBuf,
}

impl Location {
    pub fn of(course: &Course, folder: &Path) -> Self {
        let usual = || in_full(files::folder_of(&course.path)).join(OVERRIDES);
        let overrides = course.submissions.overrides.as_deref().map_or_else(usual, in_full);
        Self { folder: in_full(folder), course: in_full(&course.path), overrides }
    }

    /// The overrides file for the output folder that is now at `folder`. A copy never writes to the
    /// original's: it has a file of its own, to be merged later.
    pub fn overrides(&self, folder: &Path) -> Result<PathBuf> {
        let folder = in_full(folder);
        let follow = |path: &Path| {
            let relative = pathdiff::diff_paths(files::folder_of(path), &self.folder)?;
            Some(folder.join(relative).canonicalize().ok()?.join(path.file_name()?))
        };
        let is_there = |course: &Path, overrides: &Path| {
            overrides.exists() || (course.exists() && course.parent() == overrides.parent())
        };
        let own = folder.join(OVERRIDES);
        if folder == self.folder {
            return Ok(self.overrides.clone());
        } else if own.exists() {
            return Ok(own);
        } else if let Some((course, overrides)) = follow(&self.course).zip(follow(&self.overrides))
            && overrides != self.overrides
            && is_there(&course, &overrides)
        {
            return Ok(overrides);
        } else if !self.folder.exists() && is_there(&self.course, &self.overrides) {
            return Ok(self.overrides.clone());
        }
        if let Ok(kept) = fs::read(folder.join(KEPT_COPY)) {
            files::create_new(&own, kept)?;
        }
        Ok(own)
    }
}

pub fn keep_copy(overrides: &Path, folder: &Path) -> Result<()> {
    let copy = folder.join(KEPT_COPY);
    match fs::read(overrides) {
        Ok(bytes) => files::refresh(&copy, bytes),
        Err(_) => {
            let _ = fs::remove_file(copy);
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// The course was marked in `course/`, into `course/out`.
    #[rstest]
    #[case::where_it_was(&["course/course.toml", "course/out/x"], "course/out", "course")]
    #[case::copied_beside_it(&["course/course.toml", "course/out/x", "course/ann/x"], "course/ann", "course/ann")]
    #[case::copied_with_the_course(&["course/course.toml", "course/out/x", "new/course.toml", "new/out/x"], "new/out", "new")]
    #[case::moved_with_the_course(&["new/course.toml", "new/out/x"], "new/out", "new")]
    #[case::moved_alone(&["course/course.toml", "far/away/x"], "far/away", "course")]
    #[case::on_another_computer(&["far/away/x"], "far/away", "far/away")]
    fn decisions_go_to_the_right_file(
        #[case] present: &[&str],
        #[case] out: &str,
        #[case] expected: &str,
    ) {
        let temporary = tempfile::tempdir().unwrap();
        let at = |path: &str| in_full(temporary.path()).join(path);
        present.iter().for_each(|path| files::write(&at(path), "").unwrap());
        files::write(&at(out).join(KEPT_COPY), "# So far").unwrap();
        let location = Location {
            folder: at("course/out"),
            course: at("course/course.toml"),
            overrides: at("course/overrides.toml"),
        };
        let found = location.overrides(&at(out)).unwrap();
        assert_eq!(found, at(expected).join(OVERRIDES));
        let is_a_copy = out == expected;
        assert_eq!(fs::read_to_string(found).ok().as_deref(), is_a_copy.then_some("# So far"));
    }
}
