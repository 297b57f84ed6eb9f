//! What is built once and kept between runs: the harness, dependencies, and each assignment's model.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::common::{digest, files};

/// It moves the cache.
pub const VARIABLE: &str = "SCRABBLE_GRADER_CACHE";

/// Each edit of an assignment makes a new entry, so those that go unused for this long are removed.
const KEPT_FOR: Duration = Duration::from_secs(60 * 24 * 3600);

/// The file in an entry whose date says when it was last used.
const STAMP: &str = "last-used";

/// What to do about a cache that cannot be used.
pub fn advice() -> String {
    format!("set {VARIABLE} to a folder that the grader may use as its cache")
}

pub fn folder() -> Result<PathBuf> {
    let chosen = env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("scrabble-grader")));
    let folder = std::path::absolute(folder.with_context(advice)?)?;
    files::create_folder(&folder).with_context(advice)?;
    Ok(folder)
}

/// The folder for `key`. If there is none, `fill` is given an empty one to make it from. Only its
/// owner can enter it, since it may hold a solution.
pub fn entry(kind: &str, key: &[&[u8]], fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = folder()?;
    let entry = cache.join(format!("{kind}-{}", digest::name(key)));
    let is_whole = || entry.join(STAMP).is_file();
    if !is_whole() {
        let _lock = files::lock(&entry.with_extension("lock"), &format!("building the {kind}"))?;
        if !is_whole() {
            remove_unused(&cache);
            let work = entry.with_extension("building");
            let _ = (fs::remove_dir_all(&work), fs::remove_dir_all(&entry));
            files::create_folder(&work)?;
            files::set_mode(&work, 0o700)?;
            let filled = fill(&work).and_then(|()| {
                files::write(&work.join(STAMP), "")?;
                fs::rename(&work, &entry)
                    .with_context(|| format!("cannot create {}", entry.display()))
            });
            let _ = fs::remove_dir_all(&work);
            filled?;
        }
    }
    // A cache that cannot be written to is still of use.
    let stamp = fs::File::options().write(true).open(entry.join(STAMP));
    let _ = stamp.and_then(|stamp| stamp.set_modified(SystemTime::now()));
    Ok(entry)
}

fn remove_unused(cache: &Path) {
    for entry in fs::read_dir(cache).into_iter().flatten().flatten() {
        let used = entry.path().join(STAMP).metadata().and_then(|stamp| stamp.modified());
        if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            let _ = fs::remove_file(entry.path().join(STAMP));
            let _ = (
                fs::remove_dir_all(entry.path()),
                fs::remove_file(entry.path().with_extension("lock")),
            );
        }
    }
}
