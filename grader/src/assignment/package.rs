//! What cargo says of the assignment's crate: its targets, features and dependencies.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::{Dependency, MetadataCommand};
use serde::{Deserialize, Serialize};

use super::folder;
use crate::common::text;

#[derive(Serialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub edition: String,
    pub description: String,
    pub authors: Vec<String>,
    /// The library first, then the programs, then the files of tests.
    pub targets: Vec<Target>,
    pub build_script: Option<String>,
    pub dependencies: Vec<Dependency>,
    /// Every feature, with what it turns on.
    pub features: BTreeMap<String, Vec<String>>,
    /// The lock file, `[patch]` and `[profile]` of the workspace, which may be the crate's own.
    pub lock: Option<String>,
    pub patch: Option<toml::Value>,
    pub profile: toml::Table,
    /// The text of the workspace's manifest.
    pub workspace: String,
}

/// One crate of the package.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub kind: TargetKind,
    pub name: String,
    /// Its root file, such as `src/lib.rs`.
    pub path: String,
    pub edition: String,
    /// Whether `cargo test` runs the tests in it.
    pub is_tested: bool,
    required_features: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TargetKind {
    Library,
    Program,
    Tests,
}

impl Target {
    /// A program that the grader writes.
    pub fn generated(name: &str) -> Self {
        Self {
            kind: TargetKind::Program,
            name: format!("grader-{name}"),
            path: format!("grader-{name}.rs"),
            edition: "2024".to_string(),
            is_tested: false,
            required_features: Vec::new(),
        }
    }

    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }

    /// What tells its tests from those of the same name in other targets.
    pub fn stem(&self) -> &str {
        let stem = Path::new(&self.path).file_stem().and_then(|stem| stem.to_str());
        stem.filter(|_| self.kind != TargetKind::Tests).unwrap_or(&self.name)
    }
}

impl Package {
    /// `folder` is canonical. Nothing is written in it, and the network is not needed.
    pub fn read(folder: &Path) -> Result<Self> {
        let manifest = folder.join("Cargo.toml");
        let mut command = MetadataCommand::new();
        // Away from the folder, so that rustup picks the same Rust as it does for marking.
        command.manifest_path(&manifest).current_dir(std::env::temp_dir()).no_deps();
        let metadata = command.exec().map_err(|error| match error {
            cargo_metadata::Error::CargoMetadata { stderr } => {
                anyhow!("cargo cannot read {}:\n{}", manifest.display(), stderr.trim())
            }
            error => anyhow!("cannot run cargo ({error}). Install Rust from https://rustup.rs."),
        })?;
        let package = metadata.packages.iter().find(|package| package.manifest_path == manifest);
        let package = package.with_context(|| {
            format!("{} is a workspace, not a crate. Name one of its members.", folder.display())
        })?;

        let (mut targets, mut build_script) = (Vec::new(), None);
        for target in &package.targets {
            let path = folder::relative(folder, target.src_path.as_std_path());
            let kind = match () {
                _ if target.is_proc_macro() => bail!(
                    "{} is a procedural macro, which would run students' code inside the compiler. \
                     The grader cannot mark those.",
                    folder.display()
                ),
                _ if target.is_custom_build() => {
                    build_script = Some(path);
                    continue;
                }
                _ if target.is_example() || target.is_bench() => continue,
                _ if target.is_bin() => TargetKind::Program,
                _ if target.is_test() => TargetKind::Tests,
                _ => TargetKind::Library,
            };
            targets.push(Target {
                kind,
                name: target.name.clone(),
                path,
                edition: target.edition.to_string(),
                is_tested: target.test,
                required_features: target.required_features.clone(),
            });
        }
        targets.sort_by_key(|target| (target.kind, target.path.clone()));

        let read = |path: &Path| std::fs::read(path).ok().map(|bytes| text::decode_lines(&bytes));
        let table = |path: &Path| read(path)?.parse::<toml::Table>().ok();
        let root = metadata.workspace_root.as_std_path();
        let workspace = table(&root.join("Cargo.toml")).unwrap_or_default();
        leave_out_custom_harnesses(&mut targets, &table(&manifest).unwrap_or_default());
        let of_profile = |name| workspace.get("profile")?.get(name)?.as_table().cloned();
        Ok(Self {
            name: package.name.to_string(),
            version: package.version.to_string(),
            edition: package.edition.to_string(),
            description: package.description.clone().unwrap_or_default(),
            authors: package.authors.clone(),
            targets,
            build_script,
            dependencies: package.dependencies.clone(),
            features: package.features.clone(),
            workspace: read(&root.join("Cargo.toml")).unwrap_or_default(),
            lock: read(&root.join("Cargo.lock")),
            patch: workspace.get("patch").cloned(),
            profile: ["dev", "test"].into_iter().filter_map(of_profile).flatten().collect(),
        })
    }

    pub fn library(&self) -> Option<&Target> {
        self.targets.first().filter(|target| target.kind == TargetKind::Library)
    }

    /// The default features, those that are `asked` for, and all that they turn on. Targets that
    /// need any other are dropped, as cargo drops them.
    pub fn turn_on(&mut self, asked: &[String]) -> Result<BTreeSet<String>> {
        for name in asked {
            ensure!(self.features.contains_key(name), "the crate has no feature `{name}`");
        }
        let mut pending: Vec<&str> = asked.iter().map(String::as_str).chain(["default"]).collect();
        let mut enabled = BTreeSet::new();
        while let Some(name) = pending.pop() {
            // `dependency/feature` also turns on an optional dependency's own feature.
            let name = name.split('/').next().unwrap_or_default();
            if let Some(others) = self.features.get(name)
                && enabled.insert(name.to_string())
            {
                pending.extend(others.iter().map(String::as_str));
            }
        }
        self.targets
            .retain(|target| target.required_features.iter().all(|name| enabled.contains(name)));
        Ok(enabled)
    }

    /// The names of the dependencies that lie outside `folder`, and so cannot travel with it.
    pub fn outside_dependencies(&self, folder: &Path) -> Vec<&str> {
        let is_outside =
            |used: &&Dependency| used.path.as_ref().is_some_and(|path| !path.starts_with(folder));
        self.dependencies.iter().filter(is_outside).map(|used| &*used.name).collect()
    }

    /// The paths in `folder` that the manifest names.
    pub fn named_paths(&self, folder: &Path) -> Vec<String> {
        let dependencies = self.dependencies.iter().filter_map(|used| used.path.as_ref());
        let dependencies = dependencies.map(|path| folder::relative(folder, path.as_std_path()));
        let targets = self.targets.iter().map(|target| target.path.clone());
        targets.chain(self.build_script.clone()).chain(dependencies).collect()
    }
}

/// A test with `harness = false` is a program that reports by its exit status, which proves nothing.
fn leave_out_custom_harnesses(targets: &mut Vec<Target>, manifest: &toml::Table) {
    let declared = manifest.get("test").and_then(toml::Value::as_array).into_iter().flatten();
    for test in declared.filter(|test| test.get("harness") == Some(&false.into())) {
        let name = test.get("name").and_then(toml::Value::as_str);
        targets.retain(|target| target.kind != TargetKind::Tests || Some(&*target.name) != name);
    }
}
