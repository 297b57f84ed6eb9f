//! Sorts the crate's sources into what students write, what they are given, and the tests.

use std::collections::BTreeSet;

use anyhow::Result;

use super::folder::{Files, is_within};
use super::package::{Local, Package, TargetKind};
use super::settings::{Settings, clean_path};
use super::unit_tests::{self, UnitTests};
use crate::common::sources::{Sources, folder_of};
use crate::source;

/// The fields of [`super::Assignment`] that have the same names.
pub struct Code {
    pub model: Sources,
    pub given_code: Sources,
    pub test_code: Sources,
    pub unit_tests: Vec<UnitTests>,
    pub unit_test_files: Vec<String>,
}

impl Code {
    pub fn find(settings: &Settings, files: &Files, package: &Package) -> Result<Self> {
        let is_rust =
            |(path, _): &(&str, &[u8])| path.ends_with(".rs") && !files.is_the_graders(path);
        let text =
            |(path, _): (&str, &[u8])| (path.to_string(), files.text(path).unwrap_or_default());
        let rust: Sources = files.iter().filter(is_rust).map(text).collect();
        let only = |paths: &BTreeSet<String>| -> Sources {
            rust.iter().filter(|(path, _)| paths.contains(*path)).collect()
        };

        let of_tests = package.targets.iter().filter(|target| target.kind == TargetKind::Tests);
        let of_tests = reached(&rust, of_tests.map(|target| &target.path));
        let mut paths = reached(
            &rust,
            package.parts().flat_map(|part| part.roots.iter().chain(&part.build_script)),
        );
        let is_beside =
            |path: &&str| !of_tests.contains(*path) && is_in_a_source_folder(package, path);
        paths.extend(rust.iter().map(|(path, _)| path).filter(is_beside).map(String::from));
        let mut of_tests = &of_tests - &paths;

        let listed = settings.submit.iter().flat_map(|listed| listed.get_ref());
        let listed: Vec<String> = listed.map(|name| clean_path(name.get_ref())).collect();
        let (unit_tests, unit_test_files) =
            unit_tests::cut_out(&only(&paths), &package.targets, &listed);
        paths.retain(|path| !unit_test_files.contains(path));
        let code = only(&paths);

        let is_for_students = |path: &&String| {
            listed.contains(path) && package.targets.iter().any(|target| target.path == **path)
        };
        let of_students: BTreeSet<String> =
            of_tests.iter().filter(is_for_students).cloned().collect();
        of_tests.retain(|path| !of_students.contains(path));
        let test_code = only(&of_tests);

        let model = match settings.submit {
            Some(_) => submitted(settings, files, &only(&(&paths | &of_students)))?,
            None => with_what_is_not_rust(code.clone(), settings, files, package),
        };
        let given_code = given_code(settings, files, &code, &model)?;
        Ok(Self { model, given_code, test_code, unit_tests, unit_test_files })
    }
}

/// The files of the crates with these roots.
fn reached<'a>(rust: &Sources, roots: impl Iterator<Item = &'a String>) -> BTreeSet<String> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(roots.cloned()));
    while let Some(root) = pending.pop() {
        for module in source::modules(rust, &root) {
            let Some(text) = rust.get(&module.file).filter(|_| found.insert(module.file.clone()))
            else {
                continue;
            };
            let included = source::included_files(&module.file, text).into_iter();
            pending
                .extend(included.filter(|path| rust.get(path).is_some() && !found.contains(path)));
        }
    }
    found
}

/// Whether `path` lies under `src/`, or wherever else the crate or a part of it keeps its roots.
fn is_in_a_source_folder(package: &Package, path: &str) -> bool {
    let holds_it = |local: &&Local| local.folder.is_empty() || is_within(path, &local.folder);
    let owner = package.locals.iter().filter(holds_it).max_by_key(|local| local.folder.len());
    owner
        .filter(|owner| owner.is_a_part && !owner.other_roots.iter().any(|root| root == path))
        .is_some_and(|owner| {
            let top = |file: &str| {
                let below = file.strip_prefix(&owner.folder)?.trim_start_matches('/');
                below.split_once('/').map(|(top, _)| top.to_string())
            };
            top(path).is_some() && owner.roots.iter().any(|root| top(root) == top(path))
        })
}

/// Adds what the code includes, and what it names in the source folders.
fn with_what_is_not_rust(
    mut code: Sources,
    settings: &Settings,
    files: &Files,
    package: &Package,
) -> Sources {
    let solution = code.map_rust(|_, text| source::without_tests(text));
    let included: Vec<String> =
        solution.iter().flat_map(|(path, text)| source::included_files(path, text)).collect();
    let has_a_script = package.parts().any(|part| part.build_script.is_some());
    let is_named = |path: &str| {
        // It may be named, or a folder below `src/` that it is in. A build script may know its stem alone.
        let below = path.split_once("src/").map_or(path, |(_, below)| below);
        let name = below.rsplit('/').next().unwrap_or_default();
        let stem = name.split('.').next().filter(|_| has_a_script);
        solution.iter().any(|(_, text)| {
            let is_in = |name: &str| {
                !name.is_empty()
                    && (text.contains(&format!("{name}\"")) || text.contains(&format!("{name}/")))
            };
            is_in(name)
                || is_in(folder_of(below))
                || stem.is_some_and(|stem| source::words(text).any(|word| word == stem))
        })
    };
    let is_hidden = |path: &str| {
        settings.hidden.iter().any(|hidden| is_within(path, &clean_path(hidden.get_ref())))
    };
    for (path, bytes) in files
        .iter()
        .filter(|(path, _)| !path.ends_with(".rs") && !path.ends_with('/') && !is_hidden(path))
    {
        let is_a_paper = ["README.md", "Cargo.toml"].iter().any(|name| path.ends_with(name));
        let is_included =
            included.iter().any(|own| own == path) && !is_a_paper && !is_within(path, "tests");
        if is_included || (is_in_a_source_folder(package, path) && is_named(path)) {
            code.set_bytes(path, bytes);
        }
    }
    code
}

fn submitted(settings: &Settings, files: &Files, code: &Sources) -> Result<Sources> {
    let mut model = Sources::default();
    let Some(listed) = &settings.submit else { return Ok(model) };
    if listed.get_ref().is_empty() {
        return Err(settings.refuse(listed, "`submit` is empty. Leave it out to mean all of src/"));
    }
    for name in listed.get_ref() {
        let path = clean_path(name.get_ref());
        let bytes = files
            .0
            .get(&path)
            .ok_or_else(|| settings.refuse(name, format!("there is no file {path}")))?;
        match code.get(&path) {
            Some(text) => model.set(&path, text.to_string()),
            None if path.ends_with(".rs")
                || path.ends_with("Cargo.toml")
                || path.ends_with("Cargo.lock") =>
            {
                return Err(settings.refuse(
                    name,
                    format!(
                        "{path} is no part of the library or a program, and is no file of tests"
                    ),
                ));
            }
            None => model.set_bytes(&path, bytes),
        }
    }
    Ok(model)
}

fn given_code(
    settings: &Settings,
    files: &Files,
    code: &Sources,
    model: &Sources,
) -> Result<Sources> {
    let mut given: Sources = code.iter().filter(|(path, _)| model.get(path).is_none()).collect();
    for (path, other) in &settings.while_marking {
        let (path, other_path) = (clean_path(path), clean_path(other.get_ref()));
        let text = files
            .text(&other_path)
            .ok_or_else(|| settings.refuse(other, format!("there is no file {other_path}")))?;
        if given.get(&path).is_none() {
            return Err(settings.refuse(other, format!("{path} is not a provided file of src/")));
        }
        given.set(&path, text);
    }
    Ok(given.map_rust(|_, text| source::without_tests(text)))
}
