//! The crates that students add. The course's manifests rule: of a student's, only what the
//! assignment allows is copied into them, key by key, so cargo never reads what a student wrote.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::cargo_toml::{self, Dependency, Manifest, Origin, as_identifier};
use crate::common::sources::Sources;
use crate::common::text;

/// A dependency of such a name would replace the one that the tests assert with.
const BUILT_IN: [&str; 5] = ["std", "core", "alloc", "test", "proc_macro"];

/// The registry's crates that students may add: `dependencies` in `assignment.toml`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum Allowed {
    Any,
    Only(Vec<String>),
}

impl Default for Allowed {
    fn default() -> Self {
        Self::Only(Vec::new())
    }
}

impl TryFrom<Value> for Allowed {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let name = |name: &Value| name.as_str().filter(|name| is_a_name(name)).map(String::from);
        match value {
            Value::String(word) if word == "any" => Some(Self::Any),
            Value::Array(names) => names.iter().map(name).collect::<Option<_>>().map(Self::Only),
            _ => None,
        }
        .ok_or("dependencies should be \"any\", or a list of crates' names such as [\"itoa\"]")
    }
}

impl From<Allowed> for Value {
    fn from(allowed: Allowed) -> Self {
        match allowed {
            Allowed::Any => "any".into(),
            Allowed::Only(names) => names.into(),
        }
    }
}

impl Allowed {
    fn has(&self, package: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Only(names) => names.iter().any(|name| is_same_name(name, package)),
        }
    }

    /// The line of `assignment.toml` that allows `more` as well.
    fn line_with(&self, more: &BTreeSet<String>) -> String {
        let now = if let Self::Only(names) = self { &names[..] } else { &[] };
        let all: Vec<&str> = now.iter().chain(more).map(String::as_str).collect();
        format!("dependencies = {}", Value::from(all))
    }
}

/// What a student's manifests come to.
#[derive(Debug, Default, PartialEq)]
pub struct Merged {
    /// What to build with: those that differ from the course's, or are new.
    pub manifests: Sources,
    /// Each dependency that was added and is not allowed. These hold the mark.
    pub refused: Vec<String>,
    /// Other differences that were not taken. They hold the mark if the work does not compile.
    pub ignored: Vec<String>,
    /// Another name that the student gives the library, and uses.
    pub library: Option<String>,
}

/// Both have manifests by their paths in the crate. A crate of the student's own is taken if its
/// manifest is among the `submitted` files, which it never is where the assignment has `submit`.
pub fn merge(course: &Sources, submitted: &Sources, allowed: &Allowed) -> Merged {
    let Merger { manifests, refused, ignored, wanted, library, .. } =
        Merger::run(course, submitted, allowed);
    let line = allowed.line_with(&wanted);
    let advise = |found: Vec<Difference>, otherwise: &str| -> Vec<String> {
        let (allowable, others): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|one| one.can_be_allowed);
        let allowable: Vec<String> = allowable.into_iter().map(|one| one.what).collect();
        let advice = format!(
            "{} To allow it, put `{line}` in assignment.toml, and mark again.",
            allowable.join(" ")
        );
        let others = others.into_iter().map(|one| format!("{} {otherwise}", one.what));
        (!allowable.is_empty()).then_some(advice).into_iter().chain(others).collect()
    };
    Merged {
        manifests,
        library,
        refused: advise(refused, "No setting allows that, so the work was built without it."),
        ignored: advise(ignored, "That may be why the work does not all compile."),
    }
}

/// The same for the student, who cannot change the assignment: what is refused, and what is ignored.
#[allow(dead_code, reason = "only the students' checker calls it")]
pub fn warnings(course: &Sources, submitted: &Sources, allowed: &Allowed) -> [Vec<String>; 2] {
    let Merger { refused, ignored, .. } = Merger::run(course, submitted, allowed);
    [refused, ignored].map(|all| all.into_iter().map(|difference| difference.what).collect())
}

/// Whether the student's manifest at `path` could change a mark, whatever the assignment allows.
pub fn matters(course: &Sources, submitted: &Sources, path: &str) -> bool {
    let is_needed = |(other, _): &(&str, &str)| *other == path || course.get(other).is_none();
    let alone = submitted.iter().filter(is_needed).collect();
    course.get(path).is_none() || merge(course, &alone, &Allowed::default()) != Merged::default()
}

/// Something in a student's manifest that was not taken.
#[derive(PartialEq)]
struct Difference {
    what: String,
    can_be_allowed: bool,
}

struct Merger<'a> {
    course: Vec<Manifest>,
    submitted: &'a Sources,
    allowed: &'a Allowed,
    manifests: Sources,
    /// The folders of the student's own crates, in the order in which they were met.
    own_crates: Vec<String>,
    refused: Vec<Difference>,
    ignored: Vec<Difference>,
    /// The crates that a longer list would allow.
    wanted: BTreeSet<String>,
    library: Option<String>,
}

impl<'a> Merger<'a> {
    fn run(course: &Sources, submitted: &'a Sources, allowed: &'a Allowed) -> Self {
        let mut merger = Self {
            course: with_inherited(course),
            submitted,
            allowed,
            manifests: Sources::default(),
            own_crates: Vec::new(),
            refused: Vec::new(),
            ignored: Vec::new(),
            wanted: BTreeSet::new(),
            library: None,
        };
        for given in merger.course.clone() {
            let Some(theirs) = merger.read(&given.folder) else { continue };
            let mut merged = given.clone();
            merger.take_dependencies(&theirs, &mut merged);
            merger.compare_settings(&theirs, &given);
            if merged != given {
                merger.manifests.set(&merged.path(), merged.table.to_string());
            }
        }
        let mut done = 0;
        while let Some(folder) = merger.own_crates.get(done).cloned() {
            done += 1;
            let Some(theirs) = merger.read(&folder) else { continue };
            let rebuilt = merger.rebuild(&theirs);
            merger.manifests.set(&rebuilt.path(), rebuilt.table.to_string());
        }
        merger
    }

    fn read(&mut self, folder: &str) -> Option<Manifest> {
        let path = cargo_toml::path_in(folder);
        let manifest = Manifest::parse(&path, self.submitted.get(&path)?);
        if manifest.is_none() {
            self.ignore(format!("{path} is not valid TOML."), None);
        }
        manifest
    }

    fn take_dependencies(&mut self, theirs: &Manifest, merged: &mut Manifest) {
        let given = merged.dependencies();
        for entry in theirs.dependencies().iter().filter(|entry| !entry.is_for_tests()) {
            let is_in_place =
                |own: &&Dependency| own.name == entry.name && own.section == entry.section;
            let in_place = given.iter().find(is_in_place);
            let is_own = self.own_crates.contains(&theirs.folder);
            // In a crate of their own, what depends on that may turn it on.
            let may_be_had = is_own && (self.allows(entry) || is_by_path(entry));
            let taken = match in_place {
                None if theirs.leaves_off(entry) && !may_be_had => {
                    let (path, name) = (theirs.path(), shown(entry.package()));
                    self.ignore(format!("{path} has `{name}` as an optional crate."), None);
                    None
                }
                Some(given) => self.changed(theirs, entry, given),
                None => self.added(theirs, entry),
            };
            let Some(mut keys) = taken else { continue };
            // What is optional depends on `[features]`, which is the student's only in their own crate.
            let decides = if is_own { Some(entry) } else { in_place };
            keys.remove("optional");
            if decides.is_some_and(Dependency::is_optional) {
                keys.insert("optional".into(), true.into());
            }
            merged.set(Dependency { keys, ..entry.clone() });
        }
    }

    /// What replaces the course's entry of the same name, if anything does.
    fn changed(&mut self, of: &Manifest, entry: &Dependency, given: &Dependency) -> Option<Table> {
        let is_the_same_crate = is_same_name(entry.package(), given.package());
        let has_the_same_features = entry.features() == given.features()
            && entry.has_default_features() == given.has_default_features();
        let (path, name) = (of.path(), shown(&entry.name));
        let other = format!("{path} asks for another version or other features of `{name}`.");
        match (entry.origin(), given.origin()) {
            (Origin::Inherited, _) => {}
            (Origin::Registry, Origin::Inherited) if self.allows(entry) && is_the_same_crate => {
                return Some(safe_keys(entry, None));
            }
            (_, Origin::Inherited) => {}
            (Origin::Registry, Origin::Registry) if is_the_same_crate => {
                if has_the_same_features && entry.version() == given.version() {
                } else if self.allows(entry) {
                    return Some(safe_keys(entry, None));
                } else {
                    self.ignore(other, Some(entry));
                }
            }
            (Origin::Path(own), Origin::Path(usual)) => {
                let [own, usual] = [own, usual].map(|path| cargo_toml::join(&of.folder, path));
                // Any other is the course's code, wherever a handout has put it.
                let is_theirs = usual.as_ref().is_some_and(|folder| self.is_a_crate(folder));
                let moved = own.filter(|own| is_theirs && Some(own) != usual.as_ref());
                if let Some(folder) = moved {
                    let taken = self.inner_crate(of, entry, &folder);
                    if taken.is_none() {
                        self.ignore(format!("{path} has `{name}` in another folder."), None);
                    }
                    return taken;
                } else if !has_the_same_features {
                    self.ignore(other, None);
                }
            }
            (Origin::Elsewhere, Origin::Elsewhere) if entry.keys == given.keys => {}
            _ => self.ignore(format!("{path} takes `{name}` from another source."), None),
        }
        None
    }

    /// The entry for a dependency that the course does not have in this place, if it may be added.
    fn added(&mut self, of: &Manifest, entry: &Dependency) -> Option<Table> {
        let (path, name) = (of.path(), shown(entry.package()));
        let is_taken = |taken: &str| is_same_name(taken, &entry.name);
        let top = self.course.iter().find(|given| given.folder.is_empty());
        let library = top.and_then(Manifest::library_name).filter(|_| of.folder.is_empty());
        if BUILT_IN.into_iter().chain(library.as_deref()).any(is_taken)
            || !(is_a_name(&entry.name) && is_a_name(entry.package()))
        {
            let name = shown(&entry.name);
            return self.refuse(format!("{path} adds a crate under the name `{name}`."), None);
        }
        let all = self.course.iter().flat_map(Manifest::dependencies);
        let known = all.filter(|given| is_taken(&given.name)).min_by_key(Dependency::is_for_tests);
        match (entry.origin(), known) {
            (_, Some(known)) if known.is_for_tests() => {
                let is_the_same = is_same_name(entry.package(), known.package())
                    && entry.origin() == Origin::Registry
                    && matches!(known.origin(), Origin::Registry | Origin::Inherited);
                if is_the_same && self.allows(entry) {
                    return Some(safe_keys(entry, None));
                }
                let what = format!("{path} uses `{name}`, which the course has only for tests.");
                self.ignore(what, is_the_same.then_some(entry));
                None
            }
            (Origin::Path(own), known) if known.as_ref().is_none_or(is_by_path) => {
                let folder = cargo_toml::join(&of.folder, own);
                let taken = folder.and_then(|folder| self.inner_crate(of, entry, &folder));
                let own = shown(own);
                let what = format!(
                    "{path} adds the crate `{name}` from {own}, which is not among the files that are marked."
                );
                taken.or_else(|| self.refuse(what, None))
            }
            (_, Some(known)) if !is_by_path(&known) => {
                self.changed(of, entry, &known).or(Some(known.keys))
            }
            (Origin::Registry, None) if self.allows(entry) => Some(safe_keys(entry, None)),
            (Origin::Registry, None) => self.refuse(
                format!("{path} adds the crate `{name}`, which the assignment does not allow."),
                Some(entry),
            ),
            (Origin::Inherited, _) => self.refuse(
                format!("{path} adds the crate `{name}` from a workspace that was not handed in."),
                None,
            ),
            (Origin::Elsewhere, _) => self.refuse(
                format!("{path} adds the crate `{name}` from git or from another registry."),
                None,
            ),
            _ => self.refuse(format!("{path} adds another crate under the name `{name}`."), None),
        }
    }

    /// The entry for the crate in `folder`, if that is one of the course's or was handed in.
    fn inner_crate(&mut self, of: &Manifest, entry: &Dependency, folder: &str) -> Option<Table> {
        if !self.is_a_crate(folder) {
            let path = cargo_toml::path_in(folder);
            Manifest::parse(&path, self.submitted.get(&path)?)?.package_name()?;
            if !self.own_crates.iter().any(|known| known == folder) {
                self.own_crates.push(folder.to_string());
            }
        }
        Some(safe_keys(entry, Some(cargo_toml::seen_from(&of.folder, "", folder))))
    }

    fn is_a_crate(&self, folder: &str) -> bool {
        self.course.iter().any(|given| given.folder == folder)
    }

    /// A manifest for a crate of the student's own, from the keys that can do no harm.
    fn rebuild(&mut self, theirs: &Manifest) -> Manifest {
        let folder = &theirs.folder;
        let handed_in = |path: Option<String>| {
            let path = path.filter(|path| self.submitted.get(path).is_some())?;
            Some(cargo_toml::seen_from(folder, "", &path).into())
        };
        let version = theirs.get("package", "version").filter(|version| version.is_str());
        let usual = self.course.first().and_then(Manifest::edition);
        let package = table([
            ("name", theirs.package_name().map(Value::from)),
            ("version", version.cloned().or(Some("0.0.0".into()))),
            ("edition", theirs.edition().or(usual).map(Value::from)),
            ("build", handed_in(theirs.build_script()).or(Some(false.into()))),
        ]);
        let library = table([
            ("path", handed_in(theirs.library())),
            ("proc-macro", theirs.is_proc_macro().then_some(true.into())),
        ]);
        let table = table([("package", Some(package.into())), ("lib", Some(library.into()))]);
        let mut rebuilt = Manifest { folder: folder.clone(), table };
        self.take_dependencies(theirs, &mut rebuilt);
        let features = usable_features(theirs, &rebuilt);
        rebuilt.table.extend((!features.is_empty()).then(|| ("features".into(), features.into())));
        if theirs.library_name() != rebuilt.library_name() {
            self.ignore(format!("{} gives its library another name.", theirs.path()), None);
        }
        rebuilt
    }

    /// Notes what else the work may rely on. A manifest with no `[package]` says nothing of these.
    fn compare_settings(&mut self, theirs: &Manifest, given: &Manifest) {
        let Some(library) = theirs.library_name() else { return };
        let has_other = |section: &str, is_same: fn(&Value, &Value) -> bool| {
            let mut own = theirs.table.get(section).and_then(Value::as_table).into_iter().flatten();
            own.any(|(key, value)| given.get(section, key).is_none_or(|it| !is_same(value, it)))
        };
        let turns_on_no_more = |own: &Value, usual: &Value| {
            let lists = own.as_array().zip(usual.as_array());
            lists.is_some_and(|(own, usual)| own.iter().all(|name| usual.contains(name)))
        };
        let patches_the_same = |own: &Value, usual: &Value| {
            own.as_table().is_some_and(|own| own.keys().all(|name| usual.get(name).is_some()))
        };
        let is_used = self.submitted.rust().any(|(_, code)| code.contains(&format!("{library}::")));
        let is_renamed = is_used && Some(&library) != given.library_name().as_ref();
        let is_reserved = BUILT_IN.contains(&&*library) || library.starts_with("grader");
        let may_be_renamed = given.folder.is_empty() && is_a_name(&library) && !is_reserved;
        if is_renamed && may_be_renamed && library.starts_with(char::is_alphabetic) {
            self.library = Some(library);
        }
        let editions = theirs.edition().zip(given.edition());
        let differences = [
            (editions.is_some_and(|(own, usual)| own != usual), "another edition"),
            (has_other("features", turns_on_no_more), "other [features]"),
            (has_other("patch", patches_the_same), "a [patch] of its own"),
            (is_renamed && !may_be_renamed, "another library name"),
            (theirs.library() != given.library(), "another path under [lib]"),
            (theirs.is_proc_macro() && !given.is_proc_macro(), "proc-macro under [lib]"),
            (theirs.build_script() != given.build_script(), "another build script"),
        ];
        for (_, what) in differences.into_iter().filter(|(differs, _)| *differs) {
            self.ignore(format!("{} has {what}.", theirs.path()), None);
        }
    }

    fn allows(&self, entry: &Dependency) -> bool {
        self.allowed.has(entry.package())
    }

    /// `allowable` is the entry, if listing its crate would mend this.
    fn refuse(&mut self, what: String, allowable: Option<&Dependency>) -> Option<Table> {
        let difference = self.difference(what, allowable);
        self.refused.extend(difference);
        None
    }

    fn ignore(&mut self, what: String, allowable: Option<&Dependency>) {
        let difference = self.difference(what, allowable);
        self.ignored.extend(difference);
    }

    /// `None` if it has been noted already.
    fn difference(&mut self, what: String, allowable: Option<&Dependency>) -> Option<Difference> {
        self.wanted.extend(allowable.map(|entry| entry.package().to_string()));
        let found = Difference { what, can_be_allowed: allowable.is_some() };
        (!self.refused.contains(&found) && !self.ignored.contains(&found)).then_some(found)
    }
}

/// The course's manifests, with what they inherit from one of themselves written out.
fn with_inherited(course: &Sources) -> Vec<Manifest> {
    let mut all: Vec<Manifest> =
        course.iter().filter_map(|(path, text)| Manifest::parse(path, text)).collect();
    let root = all.iter().find(|root| root.folder.is_empty() && root.is_workspace()).cloned();
    if let Some(mut root) = root {
        // Cargo reads patches at the root alone.
        root.table.remove("patch");
        all.iter_mut().for_each(|manifest| manifest.inherit(&root));
    }
    all
}

/// The entry, with only the keys that say which crate it is and how it is built.
fn safe_keys(entry: &Dependency, path: Option<String>) -> Table {
    let version = path.is_none().then(|| entry.text("version").unwrap_or("*"));
    let features = Vec::from_iter(entry.features());
    table([
        ("package", entry.text("package").map(Value::from)),
        ("version", version.map(Value::from)),
        ("path", path.map(Value::from)),
        ("features", (!features.is_empty()).then(|| features.into())),
        ("default-features", (!entry.has_default_features()).then_some(false.into())),
    ])
}

/// Cargo refuses a feature that names a dependency which is not there.
fn usable_features(theirs: &Manifest, rebuilt: &Manifest) -> Table {
    let Some(features) = theirs.table.get("features").and_then(Value::as_table) else {
        return Table::new();
    };
    let kept = rebuilt.dependencies();
    let is_there = |needed: &&str| {
        let name = needed.trim_start_matches("dep:").split(['/', '?']).next().unwrap_or_default();
        features.contains_key(*needed) || kept.iter().any(|entry| entry.name == name)
    };
    let usable = |(name, needs): (&String, &Value)| {
        let needs = needs.as_array().into_iter().flatten().filter_map(Value::as_str);
        (name.clone(), Value::from(needs.filter(is_there).collect::<Vec<_>>()))
    };
    features.iter().map(usable).collect()
}

fn table<const N: usize>(keys: [(&str, Option<Value>); N]) -> Table {
    keys.into_iter().filter_map(|(key, value)| Some((key.to_string(), value?))).collect()
}

fn is_by_path(entry: &Dependency) -> bool {
    matches!(entry.origin(), Origin::Path(_))
}

fn is_a_name(name: &str) -> bool {
    let is_fit = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    (1..=64).contains(&name.len()) && name.chars().all(is_fit)
}

fn is_same_name(one: &str, other: &str) -> bool {
    as_identifier(one).eq_ignore_ascii_case(&as_identifier(other))
}

/// A student's word, fit for a message.
fn shown(word: &str) -> String {
    text::printable(&text::shorten(word, 80))
}
