//! What cargo says of the assignment's crate, and of the others on this disk that it needs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{DependencyKind, Metadata};
use serde::{Deserialize, Serialize};

use super::folder;
use crate::common::{files, rustup, text};

#[derive(Serialize)]
pub struct Package {
    pub name: String,
    pub edition: String,
    /// The library first, then the programs, then the files of tests.
    pub targets: Vec<Target>,
    /// The names that its code knows its dependencies by.
    pub dependencies: Vec<String>,
    pub features: Vec<String>,
    /// Itself first, and then each that it reaches by a path or a `[patch]`.
    pub locals: Vec<Local>,
    /// The lock file and the manifest of the workspace, which may be the crate's own.
    pub lock: Option<String>,
    pub workspace: String,
}

/// One crate of the package.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub kind: TargetKind,
    pub name: String,
    /// Its root file, such as `src/lib.rs`.
    pub path: String,
    /// Whether `cargo test` runs the tests in it, with Rust's own harness.
    pub is_tested: bool,
    pub has_doctests: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TargetKind {
    Library,
    Program,
    Tests,
}

/// A package on this disk. Its paths start at the assignment's folder, and may begin with `..`.
#[derive(Serialize)]
pub struct Local {
    pub folder: String,
    /// The folder of its workspace.
    pub workspace: String,
    /// The root files of its library and its programs.
    pub roots: Vec<String>,
    pub build_script: Option<String>,
    /// Those of its tests, examples and benchmarks.
    pub other_roots: Vec<String>,
    /// Whether it lies in the assignment's folder, and the library or a program is built from it.
    pub is_a_part: bool,
}

impl Target {
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }

    /// What tells its tests from those of the same name in other targets.
    pub fn stem(&self) -> &str {
        let stem = Path::new(&self.path).file_stem().and_then(|stem| stem.to_str());
        stem.filter(|_| self.kind != TargetKind::Tests).unwrap_or(&self.name)
    }
}

impl Local {
    pub fn all_roots(&self) -> impl Iterator<Item = &String> {
        self.roots.iter().chain(&self.build_script).chain(&self.other_roots)
    }

    pub fn is_outside(&self) -> bool {
        folder::is_within(&self.folder, "..")
    }
}

/// A package as cargo describes it, with the folder of its workspace.
type Described = (cargo_metadata::Package, PathBuf);

impl Package {
    /// `folder` is canonical. Nothing is written in it, and the network is not needed.
    pub fn read(folder: &Path) -> Result<Self> {
        let described = with_all_that_it_reaches(folder)?;
        let (package, root) = &described[0];
        let read = |path: PathBuf| std::fs::read(path).ok().map(|bytes| text::decode_lines(&bytes));
        let name_in_code = |used: &cargo_metadata::Dependency| {
            used.rename.as_ref().unwrap_or(&used.name).replace('-', "_")
        };
        let parts = parts(folder, &described);
        Ok(Self {
            name: package.name.to_string(),
            edition: package.edition.to_string(),
            targets: targets(folder, package),
            dependencies: package.dependencies.iter().map(name_in_code).collect(),
            features: package.features.keys().cloned().collect(),
            locals: described.iter().map(|one| local(folder, one, &parts)).collect(),
            workspace: read(root.join("Cargo.toml")).unwrap_or_default(),
            lock: read(root.join("Cargo.lock")),
        })
    }

    pub fn library(&self) -> Option<&Target> {
        self.targets.first().filter(|target| target.kind == TargetKind::Library)
    }

    pub fn is_a_file_of_tests(&self, path: &str) -> bool {
        self.targets.iter().any(|target| target.kind == TargetKind::Tests && target.path == path)
    }

    /// The crate itself, and the crates inside it that its library and programs are built from.
    pub fn parts(&self) -> impl Iterator<Item = &Local> + Clone {
        self.locals.iter().filter(|local| local.is_a_part)
    }

    /// The paths in the assignment's folder that a manifest names.
    pub fn named_paths(&self) -> Vec<String> {
        let inside = self.locals.iter().filter(|local| !local.is_outside());
        let paths = inside.flat_map(|local| local.all_roots().chain([&local.folder]));
        paths.filter(|path| !path.is_empty()).cloned().collect()
    }
}

/// The members of the workspace of the package in `folder`. Rust is chosen as for `assignment`.
fn metadata(folder: &Path, assignment: &Path) -> Result<Metadata> {
    let ask = |folder: &Path| {
        let mut cargo = rustup::command("cargo", assignment);
        cargo
            .args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"])
            .arg(folder.join("Cargo.toml"));
        cargo.output().map_err(|error| {
            anyhow!("cannot run cargo ({error}). Install Rust from https://rustup.rs.")
        })
    };
    let output = ask(folder)?;
    let mut json = output.status.success().then(|| text::decode_lines(&output.stdout));
    // A `[patch]` may lie in a workspace that it is no member of. Cargo builds it, but describes it
    // only from a place that has no workspace above it.
    if json.is_none() && folder != assignment {
        let elsewhere = tempfile::tempdir().context("cannot create a temporary folder")?;
        let link = elsewhere.path().join(folder.strip_prefix("/").unwrap_or(Path::new("crate")));
        files::create_folder(files::folder_of(&link))?;
        files::link(folder, &link)?;
        let output = Some(ask(&link)?).filter(|output| output.status.success());
        json = output.map(|output| {
            text::decode_lines(&output.stdout).replace(&*elsewhere.path().to_string_lossy(), "")
        });
    }
    let Some(json) = json else {
        let said = text::decode_lines(&output.stderr);
        let usual = || format!("cargo cannot read {}:", folder.join("Cargo.toml").display());
        bail!("{}\n{}", rustup::remedy(assignment, &said).unwrap_or_else(usual), said.trim());
    };
    serde_json::from_str(&json).context("cannot read cargo's metadata")
}

fn folder_of(package: &cargo_metadata::Package) -> PathBuf {
    files::in_full(files::folder_of(package.manifest_path.as_std_path()))
}

fn with_all_that_it_reaches(folder: &Path) -> Result<Vec<Described>> {
    let (mut known, mut reached): (Vec<Described>, Vec<Described>) = Default::default();
    let mut pending = vec![folder.to_path_buf()];
    while let Some(next) = pending.pop() {
        let is_it = |(package, _): &&Described| folder_of(package) == next;
        if reached.iter().any(|one| is_it(&one)) {
            continue;
        } else if !known.iter().any(|one| is_it(&one)) {
            let Metadata { packages, workspace_root, .. } = metadata(&next, folder)?;
            let root = files::in_full(workspace_root.as_std_path());
            known.extend(packages.into_iter().map(|package| (package, root.clone())));
        }
        let (package, root) = known.iter().find(is_it).cloned().with_context(|| {
            format!("{} is a workspace, not a crate. Name one of its members.", next.display())
        })?;
        if reached.is_empty() {
            pending.extend(patches(&root));
        }
        // Cargo looks at the dev-dependencies of the workspace's members, and of no others.
        let is_a_member = reached.first().is_none_or(|(_, first)| *first == root);
        let used = package.dependencies.iter();
        let used = used.filter(|used| is_a_member || used.kind != DependencyKind::Development);
        pending.extend(
            used.filter_map(|used| Some(files::in_full(used.path.as_ref()?.as_std_path()))),
        );
        reached.push((package, root));
    }
    Ok(reached)
}

fn manifest_in(folder: &Path) -> toml::Table {
    let bytes = std::fs::read(folder.join("Cargo.toml")).unwrap_or_default();
    text::decode_lines(&bytes).parse().unwrap_or_default()
}

/// The folders that `[patch]` and `[replace]` name in the manifest of the workspace at `root`.
fn patches(root: &Path) -> Vec<PathBuf> {
    let manifest = manifest_in(root);
    let table = |key| manifest.get(key).and_then(toml::Value::as_table);
    let registries =
        table("patch").into_iter().flatten().filter_map(|(_, crates)| crates.as_table());
    let entries = registries.chain(table("replace")).flatten();
    entries
        .filter_map(|(_, entry)| Some(files::in_full(&root.join(entry.get("path")?.as_str()?))))
        .collect()
}

fn parts(folder: &Path, described: &[Described]) -> BTreeSet<PathBuf> {
    let (mut parts, mut pending) = (BTreeSet::new(), vec![folder.to_path_buf()]);
    while let Some(next) = pending.pop() {
        let package = described.iter().find(|(package, _)| folder_of(package) == next);
        if let Some((package, _)) =
            package.filter(|_| next.starts_with(folder) && parts.insert(next))
        {
            let used =
                package.dependencies.iter().filter(|used| used.kind != DependencyKind::Development);
            pending.extend(
                used.filter_map(|used| Some(files::in_full(used.path.as_ref()?.as_std_path()))),
            );
        }
    }
    parts
}

fn local(folder: &Path, (package, root): &Described, parts: &BTreeSet<PathBuf>) -> Local {
    let roots = |is_wanted: &dyn Fn(&cargo_metadata::Target) -> bool| -> Vec<String> {
        let targets = package.targets.iter().filter(|target| is_wanted(target));
        targets.map(|target| folder::relative(folder, target.src_path.as_std_path())).collect()
    };
    let is_other = |target: &cargo_metadata::Target| {
        target.is_test() || target.is_example() || target.is_bench()
    };
    Local {
        folder: folder::relative(folder, &folder_of(package)),
        workspace: folder::relative(folder, root),
        roots: roots(&|target| !is_other(target) && !target.is_custom_build()),
        build_script: roots(&|target| target.is_custom_build()).pop(),
        other_roots: roots(&is_other),
        is_a_part: parts.contains(&folder_of(package)),
    }
}

fn targets(folder: &Path, package: &cargo_metadata::Package) -> Vec<Target> {
    let manifest = manifest_in(folder);
    let target = |target: &cargo_metadata::Target| {
        let (kind, section) = match () {
            _ if target.is_custom_build() || target.is_example() || target.is_bench() => {
                return None;
            }
            _ if target.is_bin() => (TargetKind::Program, "bin"),
            _ if target.is_test() => (TargetKind::Tests, "test"),
            _ => (TargetKind::Library, "lib"),
        };
        // With `harness = false` it is a program that reports by its exit status, which proves nothing.
        let declared = match manifest.get(section) {
            Some(toml::Value::Array(entries)) => {
                entries.iter().find(|entry| entry.get("name") == Some(&target.name.clone().into()))
            }
            library => library,
        };
        let has_a_harness = declared.and_then(|entry| entry.get("harness")) != Some(&false.into());
        let path = folder::relative(folder, target.src_path.as_std_path());
        Some(Target {
            kind,
            name: target.name.clone(),
            path,
            is_tested: target.test && has_a_harness,
            has_doctests: target.doctest && kind == TargetKind::Library,
        })
    };
    let mut targets: Vec<Target> = package.targets.iter().filter_map(target).collect();
    targets.sort_by_key(|target| (target.kind, target.path.clone()));
    targets
}
