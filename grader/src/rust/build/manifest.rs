//! The manifest of an empty crate that has the assignment's dependencies and features.
//! It is written anew because the assignment's own may lean on a workspace.

use cargo_metadata::{Dependency, DependencyKind};
use toml::{Table, Value};

use crate::assignment::Assignment;

pub const EMPTY_LIBRARY: &str = "grader-empty.rs";

pub fn of_empty_crate<'a>(
    assignment: &Assignment,
    dependencies: impl Iterator<Item = &'a Dependency>,
) -> String {
    let package = &assignment.package;
    let (name, version, edition) = (&*package.name, &*package.version, &*package.edition);
    let build = package.build_script.clone().map_or(Value::from(false), Value::from);
    let level = assignment.opt_level();
    let mut manifest = toml::toml! {
        [package]
        name = name
        version = version
        edition = edition
        build = build
        autobins = false
        autotests = false
        autoexamples = false
        autobenches = false

        [lib]
        path = EMPTY_LIBRARY

        [profile.dev]
        opt-level = level
        debug = false
        incremental = false

        [workspace]
    };
    let mut features = package.features.clone();
    features.entry("default".to_string()).or_default().extend(assignment.settings.features.clone());
    manifest.insert("features".into(), Value::from(features));
    manifest.extend(package.patch.clone().map(|patch| ("patch".into(), patch)));

    for used in dependencies {
        let section = match used.kind {
            DependencyKind::Development => "dev-dependencies",
            DependencyKind::Build => "build-dependencies",
            _ => "dependencies",
        };
        let platform = used.target.as_ref().map(ToString::to_string);
        let keys = platform.iter().flat_map(|platform| ["target", platform]).chain([section]);
        let table = keys.fold(&mut manifest, |table, key| {
            table
                .entry(key)
                .or_insert(Table::new().into())
                .as_table_mut()
                .expect("it was made a table")
        });
        table.insert(used.rename.clone().unwrap_or_else(|| used.name.clone()), entry(used).into());
    }
    manifest.to_string()
}

fn entry(used: &Dependency) -> Table {
    let mut entry = Table::new();
    let mut set = |key: &str, value: Value| entry.insert(key.to_string(), value);
    set("package", used.name.clone().into());
    set("features", used.features.clone().into());
    set("default-features", used.uses_default_features.into());
    set("optional", used.optional.into());
    let source = used.source.as_ref().map(ToString::to_string).unwrap_or_default();
    if let Some(path) = &used.path {
        set("path", path.as_str().into());
    } else if let Some(address) = source.strip_prefix("git+") {
        // As in `https://host/repository?branch=main`.
        let (address, query) = address.split_once('?').unwrap_or((address, ""));
        set("git", address.into());
        if let Some((key, value)) = query.split_once('=') {
            set(key, (&*percent_encoding::percent_decode_str(value).decode_utf8_lossy()).into());
        }
    } else {
        set("version", used.req.to_string().into());
        if let Some(index) = &used.registry {
            set("registry-index", index.as_str().into());
        }
    }
    entry
}
