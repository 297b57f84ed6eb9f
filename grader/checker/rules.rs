//! Reads the rules that came with the handout.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::assignment::CheckerRules;
use crate::common::sources::Sources;
use crate::common::{hand_in, text};
use crate::platforms::intake::course_crate::CourseCrate;
use crate::platforms::intake::expected::Expected;
use crate::platforms::intake::file_name::overlap;
use crate::rust::identify::DefinedTypes;

pub fn load() -> Result<CheckerRules> {
    let path = format!("{}/{}", hand_in::FOLDER, CheckerRules::FILE_NAME);
    let read = || parse(&text::decode_lines(&fs::read(&path)?));
    read().with_context(|| format!("cannot use {path}, so copy `.cargo` again from the handout"))
}

fn parse(json: &str) -> Result<CheckerRules> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    // The version comes first: a later format may lack fields that this one has.
    let (Version { format }, known) = (serde_json::from_str(json)?, CheckerRules::FORMAT);
    ensure!(format == known, "this checker reads format {known}, not {format}");
    let rules: CheckerRules = serde_json::from_str(json)?;
    let mut places = rules.interface.parts.iter().flat_map(|part| &part.functions);
    let count = rules.interface.functions.len();
    ensure!(places.all(|&place| place < count), "it lacks a function that it refers to");
    Ok(rules)
}

/// Gives `read` the description of what is to be handed in that the grader goes by.
pub fn with_expected_files<T>(rules: &CheckerRules, read: impl FnOnce(&Expected) -> T) -> T {
    let starter = &rules.interface.starter;
    let types = DefinedTypes::of(starter);
    read(&Expected {
        limits: &rules.limits,
        also_allowed: &rules.also_allowed,
        starter,
        model: &Sources::default(),
        course: &CourseCrate::new(rules.manifests.clone(), &rules.place, starter),
        is_the_courses: &|path| rules.handout_files.iter().any(|given| overlap(path, given)),
        may_add_modules: rules.may_add_modules,
        handout_files: &rules.handout_files,
        known_ids: &BTreeSet::new(),
        reads_git: false,
        identify: &|text| types.identify(text),
        defines: &|path| types.describe(path),
    })
}
