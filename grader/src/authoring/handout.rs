//! `grader handout`.

use std::path::Path;

use anyhow::Result;

use crate::common::{files, interrupt, terminal, text};
use crate::course::CourseFile;
use crate::set_up::SetUp;

/// Writes the crate that students get. `chosen` is an assignment in place of the course's.
pub fn handout(folder: &Path, course: Option<&Path>, chosen: Option<&Path>) -> Result<()> {
    files::check_unused(folder)?;
    interrupt::listen();
    let course = CourseFile::find(course)?.map_or_else(CourseFile::unsaved, Ok)?;
    let set_up = SetUp::for_the_instructor(course, chosen, &[folder])?;
    files::fill_new_folder(folder, set_up.handout()?.iter())?;
    warnings(&set_up).iter().for_each(|warning| terminal::warn(warning));
    let written = format!(
        "Wrote the handout to {}. Its README.md is the assignment sheet.",
        folder.display()
    );
    terminal::print(&text::printable(&written));
    Ok(())
}

/// What an instructor should know before giving the handout out.
pub fn warnings(set_up: &SetUp) -> Vec<String> {
    let SetUp { assignment, plan, prepared, .. } = set_up;
    let mut warnings = Vec::new();
    let is_open = |test: &crate::assignment::MarkedTest| {
        test.input_sets.is_empty()
            && test.cases.iter().all(|&place| assignment.is_public(&prepared.cases[place]))
    };
    let has_cases = plan.tests.iter().any(|test| !test.cases.is_empty());
    if plan.tests.iter().all(is_open) || (has_cases && assignment.settings.hidden.is_empty()) {
        warnings.push(
            "nothing is hidden: students get every test in tests/ that they are marked on. To keep some back, \
             list their files under `hidden` in assignment.toml."
                .to_string(),
        );
    }
    let outside = assignment.package.outside_dependencies();
    if !outside.is_empty() {
        warnings.push(format!(
            "students will not have {}, which is outside the assignment's folder.",
            text::list(&outside)
        ));
    }
    warnings
}
