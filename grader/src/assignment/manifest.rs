//! The assignment's `Cargo.toml`, made fit to be used away from the instructor's folder.

use toml_edit::{DocumentMut, Item, TableLike};

use super::loaded::Assignment;
use super::settings::clean_path;

const SECTIONS_OF_DEPENDENCIES: [&str; 3] =
    ["dependencies", "dev-dependencies", "build-dependencies"];

/// With whatever it inherits from a workspace written out.
pub fn standing_alone(assignment: &Assignment) -> String {
    let text = assignment.files.text("Cargo.toml").unwrap_or_default();
    let parsed = text
        .parse::<DocumentMut>()
        .ok()
        .zip(assignment.package.workspace.parse::<DocumentMut>().ok());
    let Some((mut manifest, root)) = parsed else { return text };
    let Some(workspace) = root.get("workspace") else { return text };
    if manifest.get("lints").is_some_and(is_inherited) {
        manifest["lints"] = workspace.get("lints").cloned().unwrap_or_default();
    }
    inherit(manifest.get_mut("package"), workspace.get("package"));
    for section in SECTIONS_OF_DEPENDENCIES {
        inherit(manifest.get_mut(section), workspace.get("dependencies"));
    }
    // The other members stay behind.
    if let Some(own) = manifest.get_mut("workspace").and_then(Item::as_table_mut) {
        own.clear();
    }
    manifest.to_string()
}

/// The same, without the tests that are hidden: cargo refuses a manifest that names a missing file.
pub fn for_students(assignment: &Assignment) -> String {
    let text = standing_alone(assignment);
    let Ok(mut manifest) = text.parse::<DocumentMut>() else { return text };
    if let Some(tests) = manifest.get_mut("test").and_then(Item::as_array_of_tables_mut) {
        tests.retain(|test| {
            let key = |key| test.get(key).and_then(Item::as_str).unwrap_or_default();
            let paths = [
                clean_path(key("path")),
                format!("tests/{}.rs", key("name")),
                format!("tests/{}/main.rs", key("name")),
            ];
            !paths.iter().any(|path| assignment.is_hidden(path))
        });
    }
    manifest.to_string()
}

fn is_inherited(item: &Item) -> bool {
    item.get("workspace").and_then(Item::as_bool) == Some(true)
}

fn inherit(own: Option<&mut Item>, shared: Option<&Item>) {
    let Some(own) = own.and_then(Item::as_table_like_mut) else { return };
    for (key, item) in own.iter_mut().filter(|(_, item)| is_inherited(item)) {
        let Some(value) = shared.and_then(|shared| shared.get(key.get())) else { continue };
        match (item.as_table_like_mut().filter(|table| table.len() > 1), value.as_table_like()) {
            // A dependency may add settings of its own, such as features.
            (Some(table), shared) => merge(table, shared, value),
            (None, _) => *item = value.clone(),
        }
    }
}

fn merge(own: &mut dyn TableLike, shared: Option<&dyn TableLike>, version: &Item) {
    own.remove("workspace");
    let settings = shared.map_or(vec![("version", version)], |shared| shared.iter().collect());
    for (key, value) in settings {
        match own.get_mut(key).and_then(Item::as_array_mut).zip(value.as_array()) {
            Some((features, more)) => features.extend(more.iter().cloned()),
            None => drop(own.insert(key, value.clone())),
        }
    }
}
