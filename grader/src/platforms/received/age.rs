//! Which of two downloads of a class seems the newer, where the platform does not say. The dates of
//! files are too weak to decide a mark, and only raise a doubt.

use std::path::Path;
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

/// When the work at `place` in a class was saved: with its archive, or else as its newest source.
pub fn saved(class: &Path, place: &str) -> Option<SystemTime> {
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let folder = class.join(place);
    if !folder.is_dir() {
        return modified(class);
    }
    let may_hold_work =
        |entry: &DirEntry| entry.file_name() != "target" && entry.file_name() != ".git";
    let files = WalkDir::new(folder).into_iter().filter_entry(may_hold_work).flatten();
    files
        .filter(|file| file.path().extension().is_some_and(|ending| ending == "rs"))
        .filter_map(|file| modified(file.path()))
        .max()
}
