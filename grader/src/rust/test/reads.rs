//! Learns which of the model's tests open which of the course's files.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::cases::{CaseResults, CaseRunner};
use crate::assignment::Reads;
use crate::rust::build::Build;

/// The `used` tests have just been run. `None` if they could not be watched.
pub fn of(
    runner: &CaseRunner,
    model: &Build,
    used: &[&[usize]],
    while_building: Option<BTreeSet<String>>,
) -> Result<Option<Reads>> {
    let take = || runner.compiler.data.take_opened();
    let Some((while_building, by_all)) = while_building.zip(take()) else { return Ok(None) };
    let mut by_file: BTreeMap<_, Vec<&[usize]>> = BTreeMap::new();
    for group in used.iter().filter(|_| !by_all.is_empty()) {
        let case = &runner.cases[group[0]];
        by_file.entry((case.program(), &case.file)).or_default().push(group);
    }
    // Only a run of one file at a time tells what public tests read from what hidden ones do.
    let mut by_tests = Vec::new();
    for groups in by_file.values() {
        let opened = match by_file.len() {
            1 => Some(by_all.clone()),
            _ => runner.run(model, groups, &mut CaseResults::default()).map(|()| take())?,
        };
        let Some(opened) = opened else { return Ok(None) };
        by_tests.push((groups[0][0], opened));
    }
    Ok(Some(Reads { while_building, by_tests, by_others: by_all }))
}
