//! Makes the brief of an assignment whose model has been built.

use std::collections::BTreeSet;

use anyhow::Result;

use super::brief::Brief;
use crate::assignment::{Assignment, Owner, Owners, Plan};
use crate::common::digest;
use crate::rust::Tools;

pub fn brief(
    assignment: &Assignment,
    is_built_in: bool,
    owners: &Owners,
    plan: Plan,
    Tools { sandbox, toolchain, limits }: Tools,
) -> Result<Brief> {
    let (fingerprint, interface) = (assignment.fingerprint()?, &assignment.interface);
    let reads_wrappings = assignment.settings.penalties.package_line.is_some();
    let readings = (interface, assignment.judges_style(), reads_wrappings);
    let settings = serde_json::to_string(&(limits, sandbox, plan.as_run(), readings))?;
    let conditions = [env!("ENGINE_FINGERPRINT"), &fingerprint, &toolchain.version, &settings];
    let paths = assignment.files.iter().map(|(path, _)| path);
    let textbook = assignment.solutions_in("textbook").into_iter();
    Ok(Brief {
        folder: assignment.folder.clone(),
        is_built_in,
        crate_name: assignment.package.name.clone(),
        conditions: digest::name(&conditions.map(str::as_bytes)),
        fingerprint,
        scheme: assignment.scheme(&plan),
        limits: limits.clone(),
        plan,
        interface: interface.clone(),
        model: assignment.model.clone(),
        sandbox,
        toolchain: toolchain.name().to_string(),
        textbook: textbook.map(|(_, sources)| sources).collect(),
        known: assignment.solutions_in("known"),
        tested: tested(assignment),
        manifests: assignment.plain_manifests(),
        may_add_modules: assignment.may_add_modules(),
        courses_files: paths
            .filter(|path| interface.starter.get(path).is_none())
            .map(String::from)
            .collect(),
        returnable: returnable(assignment, owners),
    })
}

fn returnable(assignment: &Assignment, owners: &Owners) -> Vec<String> {
    let others = owners.files_of(Owner::Nobody).chain(owners.files_of(Owner::Hidden));
    let others = others.filter(|path| {
        let is_loose = path.ends_with(".rs") && !owners.code.compiled.contains(*path);
        !(is_loose || assignment.is_hidden(path) || assignment.files.is_the_graders(path))
    });
    assignment.given_paths(owners).into_iter().chain(others.map(String::from)).collect()
}

fn tested(assignment: &Assignment) -> Option<BTreeSet<String>> {
    if !assignment.settings.provided.is_empty() || assignment.has_its_own_starter() {
        return None;
    }
    let files = assignment.test_code.rust().map(|(_, text)| text);
    let units = assignment.unit_tests.iter().map(|tests| &*tests.text);
    let observers = assignment.comparisons.iter().map(|comparison| &*comparison.observer);
    // Doctests make their calls in comments.
    let examples = assignment.model.rust().flat_map(|(_, text)| text.lines());
    let examples = examples
        .filter(|line| ["///", "//!"].iter().any(|mark| line.trim_start().starts_with(mark)));
    let examples = examples.filter(|line| line.contains('('));
    let texts = files.chain(units).chain(observers).chain(examples);
    let words =
        texts.flat_map(|text| text.split(|mark: char| !mark.is_alphanumeric() && mark != '_'));
    Some(words.map(String::from).collect())
}
