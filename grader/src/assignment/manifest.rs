//! The assignment's crate, made to stand alone: it has what its workspace passed down, and the
//! crates that it needs from outside its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike};

use super::folder::{Files, is_within, relative};
use super::loaded::Assignment;
use super::package::Local;
use super::tool_settings;
use crate::common::sources::join;
use crate::common::{files, rustup, text};

const MANIFEST: &str = "Cargo.toml";
const LOCK: &str = "Cargo.lock";

/// Where the crates from outside are put.
const BROUGHT_IN: &str = "provided";

/// The tables of dependencies, with their older spellings. The first two are for tests.
const KINDS: [&str; 5] = [
    "dev-dependencies",
    "dev_dependencies",
    "dependencies",
    "build-dependencies",
    "build_dependencies",
];

/// The kinds of target that may be left behind, with their usual folders.
const TARGETS: [(&str, &str); 3] =
    [("test", "tests"), ("example", "examples"), ("bench", "benches")];

/// What cargo reads only in the manifest at the top of a workspace.
const OF_THE_TOP: [&str; 3] = ["profile", "patch", "replace"];

impl Assignment {
    /// Where a file lies once the crate stands alone. One that is in no crate has no place.
    pub fn place_alone(&self, path: &str) -> Option<String> {
        if !is_within(path, "..") {
            return Some(path.to_string());
        }
        let outside = self.package.locals.iter().filter(|local| local.is_outside());
        let holders = outside.clone().filter(|local| is_within(path, &local.folder));
        let holder = holders
            .filter(|local| !is_within(path[local.folder.len()..].trim_start_matches('/'), ".."));
        let holder = holder.max_by_key(|local| local.folder.len())?;
        let name = |local: &Local| {
            let folder = files::in_full(&self.folder.join(&local.folder));
            folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
        };
        let before = outside.take_while(|local| local.folder != holder.folder);
        let number = before.filter(|local| name(local) == name(holder)).count();
        let number = if number == 0 { String::new() } else { format!("-{}", number + 1) };
        Some(format!("{BROUGHT_IN}/{}{number}{}", name(holder), &path[holder.folder.len()..]))
    }

    /// `files` have their paths in the crate, and are all of it that is to be kept. `features` are
    /// turned on by default.
    pub fn standing_alone(&self, files: Files, features: &[String]) -> Result<Files> {
        let mut manifests = BTreeMap::new();
        let mut pending = vec![String::new()];
        while let Some(folder) = pending.pop() {
            let local = self.package.locals.iter().find(|local| local.folder == folder);
            if let Some(local) = local.filter(|_| !manifests.contains_key(&folder)) {
                let manifest = self.manifest_alone(local, &files, &mut pending);
                manifests
                    .insert(folder.clone(), manifest.with_context(|| join(&folder, MANIFEST))?);
            }
        }
        let is_needed = |path: &str| {
            let holders = self
                .package
                .locals
                .iter()
                .filter(|local| local.is_outside() && is_within(path, &local.folder));
            holders
                .max_by_key(|local| local.folder.len())
                .is_none_or(|local| manifests.contains_key(&local.folder))
        };
        let kept = files.0.into_iter().filter(|(path, _)| is_needed(path));
        let mut alone = Files(
            kept.filter_map(|(path, bytes)| Some((self.place_alone(&path)?, bytes))).collect(),
        );
        tool_settings::bring_in(self, &mut alone)?;

        let mut top = manifests.remove("").expect("the crate is the first of the locals");
        turn_on(&mut top, features);
        for (folder, manifest) in &manifests {
            alone.0.extend(
                self.place_alone(&join(folder, MANIFEST))
                    .map(|path| (path, manifest.to_string().into())),
            );
        }
        alone.0.insert(MANIFEST.into(), top.to_string().into());
        alone.0.remove(LOCK);
        if let Some(lock) = &self.package.lock {
            alone.0.insert(LOCK.into(), lock.clone().into());
            let is_shared = !self.package.locals[0].workspace.is_empty()
                || self.package.workspace.contains("members");
            if is_shared || !manifests.is_empty() {
                let lock = self.pruned_lock(&alone)?;
                forget_other_packages(&mut top, &lock);
                alone.0.extend([
                    (LOCK.into(), lock.into()),
                    (MANIFEST.into(), top.to_string().into()),
                ]);
            }
        }
        Ok(alone)
    }

    /// Adds the folders of the crates that it names to `named`.
    fn manifest_alone(
        &self,
        local: &Local,
        files: &Files,
        named: &mut Vec<String>,
    ) -> Result<DocumentMut> {
        let read = |folder: &str| -> Result<DocumentMut> {
            Ok(self
                .tree
                .files
                .text(&self.tree.path(&join(folder, MANIFEST)))
                .unwrap_or_default()
                .parse()?)
        };
        let (mut manifest, root) = (read(&local.folder)?, read(&local.workspace)?);
        let shared = |key: &str| root.get("workspace").and_then(|workspace| workspace.get(key));
        let place =
            |folder: &str| Path::new("/").join(self.place_alone(folder).unwrap_or_default());
        // False if it leads to a crate that cargo had no need of.
        let mut follow = |entry: &mut Item, from: &str| {
            let Some(path) = entry.get("path").and_then(Item::as_str) else { return true };
            let folder =
                relative(&self.folder, &files::in_full(&self.folder.join(from).join(path)));
            let new = relative(&place(&local.folder), &place(&folder));
            if join("", path) != new {
                entry["path"] = toml_edit::value(if new.is_empty() { "." } else { &new });
            }
            named.push(folder.clone());
            self.package.locals.iter().any(|other| other.folder == folder)
        };

        if manifest.get("lints").is_some_and(is_inherited) {
            manifest.remove("lints");
            manifest =
                with_tables(&manifest, shared("lints").map(|lints| ("lints", lints.clone())))?;
        }
        if let Some(package) = manifest.get_mut("package").and_then(Item::as_table_like_mut) {
            package.remove("workspace");
            // These are paths in the workspace.
            for key in ["readme", "license-file"] {
                if package.get(key).is_some_and(is_inherited) {
                    package.remove(key);
                }
            }
            for (key, item) in package.iter_mut().filter(|(_, item)| is_inherited(item)) {
                *item = shared("package")
                    .and_then(|all| all.get(key.get()))
                    .cloned()
                    .unwrap_or_default();
            }
            package.fmt();
        }
        for_each_section(&mut manifest, |kind, section| {
            let is_unused = local.is_outside() && KINDS[..2].contains(&kind);
            let mut gone = Vec::new();
            for (mut name, entry) in section.iter_mut() {
                let inherited = shared("dependencies").and_then(|all| all.get(name.get()));
                let inherited = inherited.filter(|_| is_inherited(entry));
                if let Some(inherited) = inherited {
                    *entry = merged(entry, inherited);
                    name.fmt();
                }
                if is_unused
                    || !follow(
                        entry,
                        if inherited.is_some() { &local.workspace } else { &local.folder },
                    )
                {
                    gone.push(name.get().to_string());
                }
            }
            gone.iter().for_each(|name| drop(section.remove(name)));
        });
        for (kind, usual) in TARGETS {
            // Cargo refuses a manifest that names a missing file.
            let is_there = |target: &dyn TableLike| {
                let key = |key| target.get(key).and_then(Item::as_str);
                let name = key("name").unwrap_or_default();
                let usual = vec![format!("{usual}/{name}.rs"), format!("{usual}/{name}/main.rs")];
                let paths = key("path").map_or(usual, |path| vec![path.to_string()]);
                paths.iter().any(|path| files.0.contains_key(&join(&local.folder, path)))
            };
            match manifest.get_mut(kind) {
                Some(Item::ArrayOfTables(targets)) => targets.retain(|target| is_there(target)),
                Some(Item::Value(toml_edit::Value::Array(targets))) => {
                    targets.retain(|target| {
                        target.as_inline_table().is_some_and(|target| is_there(target))
                    });
                }
                _ => {}
            }
        }

        if !local.folder.is_empty() || !local.workspace.is_empty() {
            manifest.retain(|key, _| key != "workspace" && !OF_THE_TOP.contains(&key));
        }
        if !local.folder.is_empty() {
            return Ok(manifest);
        } else if !local.workspace.is_empty() {
            manifest["package"].as_table_like_mut().map(|package| package.remove("resolver"));
            let workspace = Table::from_iter([("resolver", resolver(&root))]);
            let passed_down =
                OF_THE_TOP.iter().filter_map(|key| Some((*key, root.get(key)?.clone())));
            manifest =
                with_tables(&manifest, passed_down.chain([("workspace", workspace.into())]))?;
        } else if let Some(workspace) = manifest.get_mut("workspace").and_then(Item::as_table_mut) {
            // The other members stay behind.
            workspace.retain(|key, _| ["resolver", "exclude"].contains(&key));
            workspace.set_implicit(false);
        }
        for (key, section) in
            manifest.iter_mut().filter(|(key, _)| ["patch", "replace"].contains(&key.get()))
        {
            let sections = if key == "patch" { entries(section) } else { vec![section] };
            for entry in sections.into_iter().flat_map(entries) {
                follow(entry, &local.workspace);
            }
        }
        Ok(manifest)
    }

    /// Cargo keeps each version that is still needed, and drops the rest.
    fn pruned_lock(&self, alone: &Files) -> Result<String> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let mut needed = alone
            .iter()
            .filter(|(path, _)| [".rs", MANIFEST, LOCK].iter().any(|end| path.ends_with(end)));
        needed.try_for_each(|(path, bytes)| files::write(&folder.path().join(path), bytes))?;
        let update = |flags: &[&str]| {
            let mut cargo = rustup::command("cargo", &self.folder);
            cargo
                .args(["update", "--workspace", "--manifest-path"])
                .arg(folder.path().join(MANIFEST));
            cargo.args(flags).output().context("cannot run cargo")
        };
        let output = update(&["--offline"])?;
        let output = if output.status.success() { output } else { update(&[])? };
        let said = text::decode_lines(&output.stderr);
        ensure!(
            output.status.success(),
            "cargo cannot use {} outside its workspace:\n{}",
            self.shown,
            said.trim()
        );
        files::read_text(&folder.path().join(LOCK), 16)
    }
}

fn is_inherited(item: &Item) -> bool {
    item.get("workspace").and_then(Item::as_bool) == Some(true)
}

fn entries(table: &mut Item) -> Vec<&mut Item> {
    let table = table.as_table_like_mut().into_iter();
    table.flat_map(|table| table.iter_mut().map(|(_, entry)| entry)).collect()
}

/// Visits each table of dependencies, those for one target too.
fn for_each_section(manifest: &mut DocumentMut, mut visit: impl FnMut(&str, &mut dyn TableLike)) {
    let mut visit_in = |tables: &mut Item| {
        for kind in KINDS {
            let tables = tables.as_table_like_mut().and_then(|tables| tables.get_mut(kind));
            tables
                .and_then(Item::as_table_like_mut)
                .into_iter()
                .for_each(|section| visit(kind, section));
        }
    };
    visit_in(manifest.as_item_mut());
    manifest.get_mut("target").into_iter().flat_map(entries).for_each(visit_in);
}

/// The workspace's entry for a dependency, with what a member may add to it.
fn merged(own: &Item, shared: &Item) -> Item {
    let keys =
        shared.as_table_like().map_or(vec![("version", shared)], |keys| keys.iter().collect());
    let keys = keys.into_iter().filter_map(|(key, value)| Some((key, value.as_value()?.clone())));
    let mut entry = toml_edit::InlineTable::from_iter(keys);
    let own = own.as_table_like().into_iter().flat_map(|own| own.iter());
    for (key, value) in own.filter_map(|(key, value)| Some((key, value.as_value()?))) {
        match (key, entry.get_mut(key).and_then(toml_edit::Value::as_array_mut)) {
            ("workspace", _) => {}
            // A member can turn the default features on, and not off.
            ("default-features" | "default_features", _) if value.as_bool() == Some(false) => {}
            (_, Some(features)) => features
                .extend(value.as_array().into_iter().flatten().filter_map(|name| name.as_str())),
            _ => drop(entry.insert(key, value.clone())),
        }
    }
    entry.fmt();
    match entry.get("version").and_then(toml_edit::Value::as_str) {
        Some(version) if entry.len() == 1 => toml_edit::value(version),
        _ => toml_edit::value(entry),
    }
}

/// With these at its end. Tables that are moved between documents would keep their old places.
fn with_tables<'a>(
    manifest: &DocumentMut,
    tables: impl IntoIterator<Item = (&'a str, Item)>,
) -> Result<DocumentMut> {
    let mut text = manifest.to_string();
    for (key, item) in tables {
        let mut own = DocumentMut::new();
        own[key] = item.into_table().map_or_else(
            |item| item,
            |mut table| {
                table.set_dotted(false);
                table.into()
            },
        );
        text = format!("{}\n\n{}", text.trim_end(), own.to_string().trim_start());
    }
    Ok(text.parse()?)
}

/// That of the workspace whose manifest is `root`.
fn resolver(root: &DocumentMut) -> &str {
    let get =
        |keys: &[&str]| keys.iter().try_fold(root.as_item(), |item, key| item.get(key))?.as_str();
    let inherited =
        || root.get("package")?.get("edition").and(get(&["workspace", "package", "edition"]));
    let by_edition = match get(&["package", "edition"]).or_else(inherited) {
        None | Some("2015" | "2018") => "1",
        Some("2021") => "2",
        Some(_) => "3",
    };
    get(&["workspace", "resolver"]).or(get(&["package", "resolver"])).unwrap_or(by_edition)
}

/// So that a plain `cargo test` builds what marking does.
pub fn turn_on(manifest: &mut DocumentMut, features: &[String]) {
    for name in features.iter().filter(|name| *name != "default") {
        let all = manifest.entry("features").or_insert(toml_edit::table());
        let default = all["default"].or_insert(toml_edit::value(Array::new())).as_array_mut();
        if let Some(default) =
            default.filter(|default| default.iter().all(|own| own.as_str() != Some(name)))
        {
            default.push(name);
        }
    }
}

/// Cargo warns of a profile for a package that is not there.
fn forget_other_packages(manifest: &mut DocumentMut, lock: &str) {
    let known: BTreeSet<&str> =
        lock.lines().filter_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"')).collect();
    for profile in manifest.get_mut("profile").into_iter().flat_map(entries) {
        let packages = profile.as_table_like_mut().and_then(|profile| profile.get_mut("package"));
        if let Some(packages) = packages.and_then(Item::as_table_mut) {
            packages.retain(|name, _| {
                name == "*"
                    || name.split(['@', ':']).next().is_some_and(|name| known.contains(name))
            });
        }
    }
}
