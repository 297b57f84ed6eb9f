//! Which overrides file an output folder's decisions go to. The folder that was marked uses its
//! course's, wherever the two are moved. A copy of it has a file of its own, to be merged later.

use std::path::{Path, PathBuf};

use pathdiff::diff_paths;
use serde::{Deserialize, Serialize};

use crate::common::files::{folder_of, in_full};
use crate::course::{Course, OVERRIDES};

/// Where things were when the original was last marked. The paths are in full.
#[derive(Clone, Serialize, Deserialize)]
pub struct Location {
    folder: PathBuf,
    course: PathBuf,
    /// It need not exist yet.
    overrides: PathBuf,
}

/// Where a folder's decisions go.
#[derive(Clone, Default)]
pub struct OverridesFile {
    /// It need not exist yet.
    pub path: PathBuf,
    /// Whether the folder is a copy, such as a marker's.
    pub is_copy: bool,
}

impl Location {
    pub fn of(course: &Course, folder: &Path) -> Self {
        let usual = || in_full(folder_of(&course.path)).join(OVERRIDES);
        let overrides = course.submissions.overrides.as_deref().map_or_else(usual, in_full);
        Self { folder: in_full(folder), course: in_full(&course.path), overrides }
    }

    /// For the output folder that is now at `folder`.
    pub fn overrides_file(&self, folder: &Path) -> OverridesFile {
        let folder = in_full(folder);
        let own = folder.join(OVERRIDES);
        let shared = match () {
            _ if folder == self.folder => Some(self.overrides.clone()),
            _ if own.exists() => None,
            _ => self.moved_with_the_course(&folder).or_else(|| self.moved_alone()),
        };
        OverridesFile { is_copy: shared.is_none(), path: shared.unwrap_or(own) }
    }

    /// Whether `folder` is a copy even when it is given a course. One that has no decisions of its
    /// own and no original may only have lost its way.
    pub fn stays_a_copy(&self, folder: &Path) -> bool {
        let OverridesFile { path, is_copy } = self.overrides_file(folder);
        is_copy && (path.exists() || self.folder.exists())
    }

    /// The course's file, if `folder` lies beside a course file just as the original did.
    fn moved_with_the_course(&self, folder: &Path) -> Option<PathBuf> {
        let follow = |path: &Path| {
            let way = diff_paths(folder_of(path), &self.folder)?;
            Some(dunce::canonicalize(folder.join(way)).ok()?.join(path.file_name()?))
        };
        let course =
            follow(&self.course).filter(|course| course.exists() && !course.starts_with(folder))?;
        if diff_paths(folder, folder_of(&course))
            != diff_paths(&self.folder, folder_of(&self.course))
        {
            return None;
        }
        let moved = follow(&self.overrides)
            .filter(|file| file.exists() || file.parent() == course.parent());
        moved.or_else(|| self.overrides.exists().then(|| self.overrides.clone()))
    }

    fn moved_alone(&self) -> Option<PathBuf> {
        let is_still_there = self.course.exists() || self.overrides.exists();
        (is_still_there && !self.folder.exists()).then(|| self.overrides.clone())
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::common::files;

    /// The course was marked in `course/`, into `course/out`.
    #[rstest]
    #[case::where_it_was(&["course/course.toml", "course/out/x"], "course/out", "course")]
    #[case::copied_beside_it(&["course/course.toml", "course/out/x", "course/ann/x"], "course/ann", "course/ann")]
    #[case::copied_with_the_course(&["course/course.toml", "course/out/x", "new/course.toml", "new/out/x"], "new/out", "new")]
    #[case::copied_beside_another_course(&["course/course.toml", "course/out/x", "new/course.toml", "new/ann/x"], "new/ann", "new/ann")]
    #[case::a_copy_whose_original_is_gone(&["course/course.toml", "course/ann/overrides.toml"], "course/ann", "course/ann")]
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
        let location = Location {
            folder: at("course/out"),
            course: at("course/course.toml"),
            overrides: at("course/overrides.toml"),
        };
        let OverridesFile { path, is_copy } = location.overrides_file(&at(out));
        assert_eq!((path, is_copy), (at(expected).join(OVERRIDES), out == expected));
    }
}
