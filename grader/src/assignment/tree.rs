//! What cargo needs around the assignment's crate in order to build it as it does where it lies:
//! the workspace, its settings, and other crates on this disk. The rest of a course stays behind.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, DocumentMut, Item, KeyMut};

use super::folder::{Files, is_within, relative};
use super::package::Package;
use crate::common::sources::{folder_of, join};
use crate::common::{files, rustup, text};

const MANIFEST: &str = "Cargo.toml";

/// Where both exist, cargo reads the first.
const CONFIGURATIONS: [&str; 2] = [".cargo/config", ".cargo/config.toml"];

/// The parts of cargo's configuration that say what the code means. The rest is about one computer:
/// where to build, what to link with, and whom to download from.
const MEANINGFUL: [&str; 6] = ["env", "build", "target", "profile", "resolver", "unstable"];

/// Paths here start at the nearest folder that holds all that cargo needs.
#[derive(Default)]
pub struct Tree {
    /// The assignment's folder, and that of its workspace. Either may be empty.
    pub place: String,
    pub root: String,
    /// All that lies outside the assignment's folder. Every manifest, the lock file and cargo's
    /// configuration are here too, wherever they lie, and these beat the folder's own.
    pub files: Files,
}

impl Tree {
    pub fn read(folder: &Path, package: &Package, left_out: &[&Path]) -> Result<Self> {
        // Until the top is known, paths start at the assignment's folder.
        let mut found = Files::default();
        let read = |path: &Path| files::read_limited(path, 16);
        for local in package.locals.iter().filter(|local| local.is_outside()) {
            let own = files::in_full(&folder.join(&local.folder));
            let within = |path: &String| relative(&own, &folder.join(path));
            let needed: Vec<String> =
                local.roots.iter().chain(&local.build_script).map(within).collect();
            let contents = Files::read(&own, &needed, &[left_out, &[folder]].concat())?;
            // Its tests are another week's. Cargo only needs to see that they are there.
            let is_used = |path: &str| {
                !contents.is_the_graders(path)
                    && ["tests", "examples", "benches"].iter().all(|top| !is_within(path, top))
            };
            let used = contents.iter().filter(|(path, _)| is_used(path));
            found.0.extend(used.map(|(path, bytes)| (join(&local.folder, path), bytes.to_vec())));
            found.0.extend(local.other_roots.iter().map(|path| (path.clone(), Vec::new())));
        }
        for own in package.locals.iter().flat_map(|local| [&local.folder, &local.workspace]) {
            let path = files::in_full(&folder.join(own)).join(MANIFEST);
            let manifest = manifest(&text::decode_lines(&read(&path)?), folder, own, package);
            let manifest = manifest.with_context(|| path.display().to_string())?;
            found.0.insert(join(own, MANIFEST), manifest.into_bytes());
        }
        let root = &package.locals[0].workspace;
        found
            .0
            .extend(package.lock.clone().map(|lock| (join(root, "Cargo.lock"), lock.into_bytes())));
        for path in configurations(folder) {
            let kept = configuration(&text::decode_lines(&read(&path)?));
            found.0.insert(
                relative(folder, &path),
                kept.with_context(|| path.display().to_string())?.into_bytes(),
            );
        }
        if let Some(path) = rustup::toolchain_file(folder) {
            found.0.insert(relative(folder, &path), read(&path)?);
        }

        let levels_up = |path: &String| path.split('/').take_while(|part| *part == "..").count();
        let top = folder.ancestors().nth(found.0.keys().map(levels_up).max().unwrap_or(0));
        let place = relative(top.unwrap_or(folder), folder);
        let files = found.0.into_iter().map(|(path, bytes)| (join(&place, &path), bytes));
        Ok(Self { files: Files(files.collect()), root: join(&place, root), place })
    }

    /// The path in the tree of a path in the assignment's folder.
    pub fn path(&self, in_the_crate: &str) -> String {
        join(&self.place, in_the_crate)
    }

    /// The reverse.
    pub fn in_the_crate(&self, path: &str) -> String {
        relative(&Path::new("/").join(&self.place), &Path::new("/").join(path))
    }

    /// Whether cargo itself reads the file at `path`.
    pub fn is_a_setting(path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or_default();
        [MANIFEST, "Cargo.lock"].contains(&name) || folder_of(path).ends_with(".cargo")
    }
}

/// The course's own: those from the crate up to the top of its repository. The instructor's
/// personal one is not, since students do not have it.
fn configurations(folder: &Path) -> Vec<PathBuf> {
    let top = folder.ancestors().position(|above| above.join(".git").exists());
    let personal = rustup::personal_folders();
    let above = folder.ancestors().take(top.map_or(usize::MAX, |top| top + 1));
    let found = above.filter_map(|above| {
        CONFIGURATIONS.iter().map(|name| above.join(name)).find(|path| path.is_file())
    });
    found.filter(|path| !personal.iter().any(|home| path.starts_with(home))).collect()
}

fn configuration(text: &str) -> Result<String> {
    let mut settings: DocumentMut = text.parse()?;
    settings.retain(|key, _| MEANINGFUL.contains(&key));
    let keep_flags = |section: &mut Item| {
        if let Some(section) = section.as_table_like_mut() {
            let flags = section.get("rustflags").cloned();
            section.clear();
            flags.map(|flags| section.insert("rustflags", flags));
        }
    };
    settings.get_mut("build").into_iter().for_each(keep_flags);
    if let Some(targets) = settings.get_mut("target").and_then(Item::as_table_like_mut) {
        targets.iter_mut().for_each(|(_, section)| keep_flags(section));
    }
    Ok(settings.to_string())
}

/// The manifest in the folder `own`, made to work wherever the tree is put: it has no absolute
/// path, and no member that stays behind.
fn manifest(text: &str, assignment: &Path, own: &str, package: &Package) -> Result<String> {
    let folder = &files::in_full(&assignment.join(own));
    let mut manifest: DocumentMut = text.parse()?;
    RelativePaths(folder).visit_document_mut(&mut manifest);
    if !package.locals.iter().any(|local| local.folder == own) {
        // The workspace's own package is not needed.
        manifest.retain(|key, _| {
            ["workspace", "profile", "patch", "replace", "cargo-features"].contains(&key)
        });
        if let Some(resolver) = resolver_of_edition(text) {
            manifest["workspace"]
                .as_table_like_mut()
                .map(|own| own.entry("resolver").or_insert(resolver.into()));
        }
    }
    if let Some(workspace) = manifest.get_mut("workspace").and_then(Item::as_table_like_mut) {
        let members =
            package.locals.iter().filter(|local| local.workspace == own && local.folder != own);
        let members: Array =
            members.map(|local| relative(folder, &assignment.join(&local.folder))).collect();
        workspace.remove("default-members");
        if workspace.contains_key("members") {
            workspace.insert("members", members.into());
        }
    }
    Ok(manifest.to_string())
}

/// A workspace that is also a package takes its resolver from that.
fn resolver_of_edition(manifest: &str) -> Option<&str> {
    let manifest: toml::Table = manifest.parse().ok()?;
    let package = manifest.get("package")?;
    let inherited = || manifest.get("workspace")?.get("package")?.get("edition")?.as_str();
    let named = package.get("resolver").and_then(toml::Value::as_str);
    match (named, package.get("edition").and_then(|own| own.as_str().or_else(inherited))) {
        (Some("1"), _) | (None, None | Some("2015" | "2018")) => Some("1"),
        (Some("2"), _) | (None, Some("2021")) => Some("2"),
        _ => Some("3"),
    }
}

/// Rewrites each absolute `path` as seen from a folder.
struct RelativePaths<'a>(&'a Path);

impl VisitMut for RelativePaths<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        match item.as_str().map(Path::new).filter(|path| key == "path" && path.is_absolute()) {
            Some(path) => *item = relative(self.0, &files::in_full(path)).into(),
            None => visit_mut::visit_table_like_kv_mut(self, key, item),
        }
    }
}
