//! The repositories in an upload.

use anyhow::{Result, bail, ensure};

use super::objects::GitFiles;
use crate::course::Limits;
use crate::platforms::intake::entry::{self, Content, Entry};
use crate::platforms::intake::file_name;

/// Whether the entries are those of a repository with no working files.
pub fn is_bare(entries: &[Entry]) -> bool {
    is_bare_in(entries, "")
}

fn is_bare_in(entries: &[Entry], folder: &str) -> bool {
    let has = |name: &str| {
        let mut below = entries.iter().filter_map(|entry| entry.path.strip_prefix(folder));
        below.any(|path| path.split('/').next() == Some(name))
    };
    has("HEAD") && has("objects")
}

/// The folders that are clones, outermost first. Each is empty, or ends in `/`.
pub fn folders(entries: &[Entry]) -> Vec<&str> {
    let clones = entries.iter().filter(|entry| entry.name() == ".git");
    let heads = entries.iter().filter(|entry| entry.name() == "HEAD").take(10);
    let bare = heads.filter(|head| is_bare_in(entries, file_name::folder(&head.path)));
    let mut folders: Vec<&str> =
        clones.chain(bare).map(|entry| file_name::folder(&entry.path)).collect();
    folders.retain(|folder| !folder.contains("__MACOSX/"));
    folders.sort_by_key(|folder| folder.matches('/').count());
    folders
}

/// Git's own files, of the clone in `folder`.
pub fn files(entries: &[Entry], folder: &str, limits: &Limits) -> Result<GitFiles> {
    let below = |entry: &Entry| Some(entry.clone().with_path(entry.path.strip_prefix(folder)?));
    let own = format!("{folder}.git");
    let files = match entries.iter().find(|entry| entry.path == own).map(|git| &git.content) {
        Some(Content::Git(path)) => entry::list_folder(path, false)?,
        Some(Content::PackedGit(files)) => files.to_vec(),
        Some(_) => bail!(".git is a link or a file, which is not followed"),
        None => entries.iter().filter_map(below).collect(),
    };
    let packed = files.iter().filter(|file| file.is_packed()).map(|file| file.size);
    ensure!(
        packed.fold(0, u64::saturating_add) <= u64::from(limits.archive_mb) << 20,
        "it is larger than the limit of {} MB",
        limits.archive_mb
    );
    Ok(files.into_iter().map(|file| (file.path.clone(), file)).collect())
}
