//! What a `Cargo.toml` says, however it is spelt. A student's is read here, and never by cargo.

use std::collections::BTreeSet;

use toml::{Table, Value};

pub const FILE_NAME: &str = "Cargo.toml";

/// The tables of dependencies, each with its older spelling.
const KINDS: [(&str, &str); 3] = [
    ("dependencies", "dependencies"),
    ("build-dependencies", "build_dependencies"),
    ("dev-dependencies", "dev_dependencies"),
];

/// One manifest. Paths are counted from wherever `folder` is.
#[derive(Debug, Clone, PartialEq)]
pub struct Manifest {
    /// Empty at the top, and otherwise such as `engine`.
    pub folder: String,
    pub table: Table,
}

/// One entry of a table of dependencies.
#[derive(Debug, Clone)]
pub struct Dependency {
    /// The keys of its table, such as `target`, `cfg(unix)` and `dependencies`.
    pub section: Vec<String>,
    /// What the code calls it.
    pub name: String,
    /// A bare version is written out as `version`.
    pub keys: Table,
}

/// Where a dependency comes from.
#[derive(Debug, PartialEq)]
pub enum Origin<'a> {
    Registry,
    Path(&'a str),
    /// `workspace = true`, in a workspace that is not at hand.
    Inherited,
    /// Git, or another registry.
    Elsewhere,
}

impl Manifest {
    /// `path` is the manifest's own. `None` if it is not TOML.
    pub fn parse(path: &str, text: &str) -> Option<Self> {
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder).to_string();
        Some(Self { folder, table: text.trim_start_matches('\u{feff}').parse().ok()? })
    }

    pub fn path(&self) -> String {
        path_in(&self.folder)
    }

    pub fn get(&self, section: &str, key: &str) -> Option<&Value> {
        self.table.get(section)?.get(key)
    }

    pub fn package_name(&self) -> Option<&str> {
        self.get("package", "name")?.as_str()
    }

    /// What tests call the library.
    pub fn library_name(&self) -> Option<String> {
        let name = self.get("lib", "name").and_then(Value::as_str);
        name.or(self.package_name()).map(as_identifier)
    }

    pub fn is_workspace(&self) -> bool {
        self.table.contains_key("workspace")
    }

    /// `None` if it is inherited.
    pub fn edition(&self) -> Option<&str> {
        self.get("package", "edition").map_or(Some("2015"), Value::as_str)
    }

    pub fn is_proc_macro(&self) -> bool {
        let flag = self.get("lib", "proc-macro").or(self.get("lib", "proc_macro"));
        flag.and_then(Value::as_bool) == Some(true)
    }

    /// Where the library begins, if there is one.
    pub fn library(&self) -> Option<String> {
        join(&self.folder, self.get("lib", "path").and_then(Value::as_str).unwrap_or("src/lib.rs"))
    }

    /// Where the build script is, if there is one.
    pub fn build_script(&self) -> Option<String> {
        match self.get("package", "build") {
            Some(Value::Boolean(false)) => None,
            named => join(&self.folder, named.and_then(Value::as_str).unwrap_or("build.rs")),
        }
    }

    /// Where the programs begin whose paths are given.
    pub fn programs(&self) -> Vec<String> {
        let listed = self.table.get("bin").and_then(Value::as_array).into_iter().flatten();
        listed.filter_map(|program| join(&self.folder, program.get("path")?.as_str()?)).collect()
    }

    /// Of every kind, and for every target.
    pub fn dependencies(&self) -> Vec<Dependency> {
        let targets = self.table.get("target").and_then(Value::as_table).into_iter().flatten();
        let targets = targets.filter_map(|(target, tables)| {
            Some((vec!["target".to_string(), target.clone()], tables.as_table()?))
        });
        let mut found = Vec::new();
        for (above, tables) in [(Vec::new(), &self.table)].into_iter().chain(targets) {
            for (kind, older) in KINDS {
                let kind = if tables.contains_key(kind) { kind } else { older };
                let section = [above.clone(), vec![kind.to_string()]].concat();
                let entries = tables.get(kind).and_then(Value::as_table).into_iter().flatten();
                found.extend(entries.map(|(name, value)| Dependency {
                    section: section.clone(),
                    name: name.clone(),
                    keys: written_out(value),
                }));
            }
        }
        found
    }

    /// Whether a dependency is optional, and no default feature turns it on.
    pub fn leaves_off(&self, entry: &Dependency) -> bool {
        let (mut on, mut pending) = (BTreeSet::new(), vec!["default"]);
        while let Some(feature) = pending.pop() {
            let needs = self.get("features", feature).and_then(Value::as_array);
            let needs = needs.into_iter().flatten().filter_map(Value::as_str);
            let names = needs.filter_map(|need| need.trim_start_matches("dep:").split('/').next());
            pending.extend(names.filter(|name| on.insert(*name)));
        }
        entry.is_optional() && !on.contains(entry.name.as_str())
    }

    /// Adds a dependency, or replaces the one of its name in its section.
    pub fn set(&mut self, Dependency { section, name, keys }: Dependency) {
        let table = section.into_iter().try_fold(&mut self.table, |table, key| {
            table.entry(key).or_insert_with(|| Table::new().into()).as_table_mut()
        });
        if let Some(table) = table {
            table.insert(name, keys.into());
        }
    }

    /// Writes out the edition, the version, the dependencies and the patches that it has from the
    /// workspace whose manifest is `root`.
    pub fn inherit(&mut self, root: &Manifest) {
        let shared = |section: &str, key: &str| root.get("workspace", section)?.get(key).cloned();
        if let Some(package) = self.table.get_mut("package").and_then(Value::as_table_mut) {
            for (key, value) in package.iter_mut().filter(|(_, own)| own.get("workspace").is_some())
            {
                *value = shared("package", key).unwrap_or(value.clone());
            }
        }
        for mut own in self.dependencies() {
            let shared =
                shared("dependencies", &own.name).filter(|_| own.origin() == Origin::Inherited);
            let Some(keys) = shared.as_ref().map(written_out) else { continue };
            let shared = Dependency { keys, ..own.clone() };
            let features: Vec<String> =
                own.features().union(&shared.features()).map(ToString::to_string).collect();
            own.keys.remove("workspace");
            own.keys.extend(shared.keys.clone());
            own.keys.extend((!features.is_empty()).then(|| ("features".into(), features.into())));
            if let Origin::Path(path) = shared.origin() {
                own.keys.insert("path".into(), seen_from(&self.folder, &root.folder, path).into());
            }
            self.set(own);
        }
        self.table.extend(root.table.get("patch").map(|patch| ("patch".into(), patch.clone())));
    }
}

impl Dependency {
    /// The crate's real name.
    pub fn package(&self) -> &str {
        self.text("package").unwrap_or(&self.name)
    }

    pub fn is_optional(&self) -> bool {
        self.keys.get("optional").and_then(Value::as_bool) == Some(true)
    }

    pub fn is_for_tests(&self) -> bool {
        self.section.last().is_some_and(|kind| kind.starts_with("dev"))
    }

    pub fn origin(&self) -> Origin<'_> {
        let has = |key| self.keys.contains_key(key);
        let is_another_registry = self.text("registry").is_some_and(|name| name != "crates-io");
        match self.text("path") {
            _ if has("workspace") => Origin::Inherited,
            _ if has("git") => Origin::Elsewhere,
            Some(path) => Origin::Path(path),
            None if is_another_registry || has("registry-index") => Origin::Elsewhere,
            None => Origin::Registry,
        }
    }

    /// `1`, `1.0` and `^1.0.0` are one requirement.
    pub fn version(&self) -> &str {
        let version = self.text("version").unwrap_or("*").trim().trim_start_matches('^');
        let is_plain = version.chars().all(|letter| letter.is_ascii_digit() || letter == '.');
        if is_plain { version.trim_end_matches(".0") } else { version }
    }

    pub fn features(&self) -> BTreeSet<&str> {
        let listed = self.keys.get("features").and_then(Value::as_array).into_iter().flatten();
        listed.filter_map(Value::as_str).collect()
    }

    pub fn has_default_features(&self) -> bool {
        let flag = self.keys.get("default-features").or(self.keys.get("default_features"));
        flag.and_then(Value::as_bool) != Some(false)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.keys.get(key)?.as_str()
    }
}

fn written_out(entry: &Value) -> Table {
    let version = || Table::from_iter([("version".to_string(), entry.clone())]);
    entry.as_table().cloned().unwrap_or_else(version)
}

/// Cargo takes `-` and `_` in a crate's name for the same.
pub fn as_identifier(name: &str) -> String {
    name.replace('-', "_")
}

pub fn is_manifest(path: &str) -> bool {
    path.rsplit('/').next() == Some(FILE_NAME)
}

/// The path of the manifest in `folder`.
pub fn path_in(folder: &str) -> String {
    if folder.is_empty() { FILE_NAME.to_string() } else { format!("{folder}/{FILE_NAME}") }
}

/// Where `path` leads from `folder`. `None` if it is absolute, or climbs above the top.
pub fn join(folder: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// The way from the folder `here` to what `path` names from the folder `there`.
pub fn seen_from(here: &str, there: &str, path: &str) -> String {
    fn parts(path: &str) -> Vec<&str> {
        path.split('/').filter(|part| !part.is_empty()).collect()
    }
    let Some(target) = join(there, path) else {
        return format!("{}{path}", "../".repeat(parts(here).len() + 1));
    };
    let (here, target) = (parts(here), parts(&target));
    let shared = here.iter().zip(&target).take_while(|(one, other)| one == other).count();
    [&vec![".."; here.len() - shared], &target[shared..]].concat().join("/")
}
