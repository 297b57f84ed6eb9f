//! The settings of cargo and other tools, which a crate may have from the folders above it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use toml::{Table, Value};

use super::folder::{Files, is_within};
use super::loaded::Assignment;
use crate::common::sources::{folder_of, join};
use crate::common::{files, rustup, text};

pub const CONFIGURATION: &str = ".cargo/config.toml";
const OLDER_CONFIGURATION: &str = ".cargo/config";

/// Each tool looks upwards for the first of its files.
const FOR_RUSTFMT: [&str; 2] = [".rustfmt.toml", "rustfmt.toml"];
const FOR_CLIPPY: [&str; 2] = ["clippy.toml", ".clippy.toml"];

/// The first of `names` in the assignment's folder, or above it in its workspace.
fn nearest(assignment: &Assignment, names: [&str; 2]) -> Option<PathBuf> {
    let levels =
        assignment.package.locals[0].workspace.split('/').filter(|part| *part == "..").count();
    let folders = assignment.folder.ancestors().take(levels + 1);
    folders.flat_map(|folder| names.map(|name| folder.join(name))).find(|path| path.is_file())
}

/// The text of the settings that `cargo fmt` follows in the handout. It is empty if there are none.
pub fn for_rustfmt(assignment: &Assignment) -> Result<String> {
    text_of(nearest(assignment, FOR_RUSTFMT))
}

/// The same for `cargo clippy`.
pub fn for_clippy(assignment: &Assignment) -> Result<String> {
    text_of(nearest(assignment, FOR_CLIPPY))
}

fn text_of(path: Option<PathBuf>) -> Result<String> {
    let bytes = path.map(|path| files::read_limited(&path, 1)).transpose()?;
    Ok(text::decode_lines(&bytes.unwrap_or_default()))
}

/// Puts the settings that hold for the assignment at the top of `alone`.
pub fn bring_in(assignment: &Assignment, alone: &mut Files) -> Result<()> {
    let found = [FOR_RUSTFMT, FOR_CLIPPY]
        .into_iter()
        .filter_map(|names| nearest(assignment, names))
        .chain(rustup::toolchain_file(&assignment.folder));
    for path in found.filter(|path| files::folder_of(path) != assignment.folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        alone.0.insert(name, files::read_limited(&path, 1)?);
    }
    alone.0.retain(|path, _| {
        ![CONFIGURATION, OLDER_CONFIGURATION].contains(&&**path)
            && !path.contains(".cargo/credentials")
    });
    let configuration = configuration(assignment)?;
    if !configuration.is_empty() {
        alone.0.insert(CONFIGURATION.into(), configuration.to_string().into());
    }
    Ok(())
}

/// What marking goes by, and the crate's own aliases. The rest is about the instructor's computer,
/// and may hold a token.
fn configuration(assignment: &Assignment) -> Result<Table> {
    let (tree, mut merged) = (&assignment.tree, Table::new());
    let is_one = |path: &&String| {
        let folder = folder_of(folder_of(path));
        [CONFIGURATION, OLDER_CONFIGURATION].iter().any(|name| join(folder, name) == **path)
            && (folder.is_empty() || is_within(&tree.place, folder))
    };
    let mut paths: Vec<&String> = tree.files.0.keys().filter(is_one).collect();
    paths.sort_by_key(|path| path.matches('/').count());
    for path in paths {
        let mut own: Table =
            tree.files.text(path).unwrap_or_default().parse().with_context(|| path.clone())?;
        let variables = own.get_mut("env").and_then(Value::as_table_mut).into_iter().flatten();
        for (_, variable) in variables.filter(|(_, own)| own.get("relative") == Some(&true.into()))
        {
            if let Some(Value::String(value)) = variable.get_mut("value") {
                let target = tree.in_the_crate(&join(folder_of(folder_of(path)), value));
                *value = assignment.place_alone(&target).unwrap_or_default();
            }
        }
        merge(&mut merged, own);
    }
    let own =
        [OLDER_CONFIGURATION, CONFIGURATION].iter().find_map(|path| assignment.files.text(path));
    let aliases = own.and_then(|text| text.parse::<Table>().ok()?.remove("alias"));
    merged.extend(aliases.map(|aliases| ("alias".to_string(), aliases)));
    Ok(merged)
}

/// As cargo does it: lists are joined, and otherwise the nearer file wins.
fn merge(outer: &mut Table, nearer: Table) {
    for (key, value) in nearer {
        match (outer.get_mut(&key), value) {
            (Some(Value::Table(outer)), Value::Table(nearer)) => merge(outer, nearer),
            (Some(Value::Array(outer)), Value::Array(nearer)) => outer.extend(nearer),
            (_, value) => drop(outer.insert(key, value)),
        }
    }
}

/// `text`, which ends in a table of aliases, with the rest of `configuration` below it.
pub fn below_aliases(text: &str, configuration: &str) -> Result<String> {
    let (own, mut rest): (Table, Table) = (text.parse()?, configuration.parse()?);
    let mut aliases = rest
        .remove("alias")
        .and_then(|aliases| aliases.try_into::<Table>().ok())
        .unwrap_or_default();
    aliases.retain(|name, _| own.get("alias").and_then(|own| own.get(name)).is_none());
    Ok(format!("{text}{aliases}\n{rest}").trim_end().to_string() + "\n")
}
