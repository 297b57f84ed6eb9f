//! `grader handout`.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::assignment::{Files, Handout, MarkedTest, Owner, is_within};
use crate::common::{files, interrupt, terminal, text};
use crate::course::CourseFile;
use crate::set_up::SetUp;

/// Writes the crate that students get. `chosen` is an assignment in place of the course's.
pub fn handout(folder: &Path, course: Option<&Path>, chosen: Option<&Path>) -> Result<()> {
    files::check_unused(folder)?;
    interrupt::listen();
    let course = CourseFile::find(course)?.map_or_else(CourseFile::unsaved, Ok)?;
    let set_up = SetUp::for_the_instructor(course, chosen, &[folder])?;
    // The sheet would have another assignment's deadline.
    if set_up.course.late.due.is_some() {
        set_up.brief.check_course(&set_up.course)?;
    }
    let handout = set_up.handout()?;
    let lists = lists(&set_up, &handout);
    files::fill_new_folder(folder, handout.files.iter())?;
    for (heading, lines) in lists {
        terminal::print(heading);
        lines.iter().for_each(|line| terminal::print(&format!("  {}", text::printable(line))));
    }
    for (path, leak) in &handout.withheld {
        terminal::warn(&format!("{path} is left out, because it {leak}."));
    }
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
    let (SetUp { assignment, owners, .. }, plan) = (set_up, &set_up.brief.plan);
    let mut warnings = Vec::new();
    let is_open = |test: &MarkedTest| {
        test.input_sets.is_empty()
            && test.catches.is_empty()
            && test.cases.iter().all(|&index| owners.code.has_case[index])
    };
    let has_cases = plan.tests.iter().any(|test| !test.cases.is_empty());
    if plan.tests.iter().all(is_open) || (has_cases && assignment.settings.hidden.is_empty()) {
        warnings.push(
            "nothing is hidden: students get every test that they are marked on. To keep some back, \
             list their files under `hidden` in assignment.toml."
                .to_string(),
        );
    }
    let others = assignment.package.locals.iter().filter(|local| assignment.is_another(local));
    for other in others.filter(|other| owners.code.uses(&other.folder)) {
        warnings.push(format!(
            "{} is an assignment too, and students get as much of its solution as this one uses.",
            other.folder
        ));
    }
    warnings
}

/// What became of the files that do not go out just as they are, and of a few that do.
fn lists(set_up: &SetUp, handout: &Handout) -> Vec<(&'static str, Vec<String>)> {
    let SetUp { assignment, owners, .. } = set_up;
    let code = &owners.code;
    let is_in = |path: &str| {
        assignment.place_alone(path).is_some_and(|own| handout.files.0.contains_key(&own))
    };
    let is_named =
        |path: &&str| assignment.is_hidden(path) || assignment.files.is_the_graders(path);
    let other_weeks = code.with_other_weeks.iter().filter(|path| !is_within(path, ".."));
    let nobodys =
        owners.files_of(Owner::Nobody).filter(|path| !is_within(path, "..") && !is_in(path));
    let nobodys = nobodys.filter(|path| !code.with_other_weeks.contains(*path));
    let as_the_model = assignment.model.iter().filter(|(path, text)| {
        assignment.goes_out_as_the_models(path)
            && assignment.interface.starter.get(path) == Some(text)
    });
    let brief = |paths: Vec<String>| by_folder(paths, &handout.files);
    fn owned<'a, T: ToString + ?Sized + 'a>(paths: impl IntoIterator<Item = &'a T>) -> Vec<String> {
        paths.into_iter().map(T::to_string).collect()
    }
    let lists = [
        (
            "Left out, as nothing that students get needs them. To hand one out, name it under `give` in assignment.toml:",
            brief([owned(nobodys), passed_over(set_up)].concat()),
        ),
        (
            "Left out, as only marking may need them. `give` hands out these too:",
            brief(owned(
                owners
                    .files_of(Owner::Hidden)
                    .filter(|path| !is_named(path) && !is_within(path, "..")),
            )),
        ),
        ("Tests of other weeks are left out of:", owned(other_weeks)),
        (
            "Without their bodies, as they may be another week's answer. Name one under `give` to hand it out whole:",
            owned(handout.emptied.iter().filter(|path| is_in(path))),
        ),
        (
            "As they are, since one of those needs them. Put another in handout/ if one gives an answer away:",
            owned(owners.of_emptied.iter().filter(|path| is_in(path))),
        ),
        ("With their bodies, only because a program uses them:", owned(&code.for_programs)),
        (
            "As the model has them, though they are the student's. Put another in starter/ if one gives the answer away:",
            owned(as_the_model.map(|(path, _)| path)),
        ),
        (
            "With their unit tests. To hide those, move them to a file that `hidden` names:",
            owned(&code.with_unit_tests),
        ),
        (
            "Without their unit tests, since the assignment hides tests. Name one under `give` to keep them:",
            owned(&code.without_unit_tests),
        ),
    ];
    lists.into_iter().filter(|(_, paths)| !paths.is_empty()).collect()
}

/// What lies at the top of the assignment's folder, and was not even read.
fn passed_over(SetUp { assignment, owners, .. }: &SetUp) -> Vec<String> {
    let entries = fs::read_dir(&assignment.folder).into_iter().flatten().flatten();
    let named =
        entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()));
    let unread =
        named.filter(|(name, _)| ![".git", "target"].contains(&&**name) && !owners.knows(name));
    unread.map(|(name, path)| if path.is_dir() { name + "/" } else { name }).collect()
}

/// A folder stands for its files where it has many of `paths`, and none of the handout's.
fn by_folder(mut paths: Vec<String>, handout: &Files) -> Vec<String> {
    const MOST_LISTED: usize = 5;
    paths.sort();
    let count = |folder: &str| {
        let rest = &paths[paths.partition_point(|path| **path < *folder)..];
        rest.partition_point(|path| path.starts_with(folder))
    };
    let line = |path: &String| {
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..=end]);
        let stands = |folder: &&str| {
            count(folder) > MOST_LISTED && !handout.0.keys().any(|own| own.starts_with(folder))
        };
        folders
            .find(stands)
            .map_or(path.clone(), |folder| format!("{folder} ({} files)", count(folder)))
    };
    let mut lines: Vec<String> = paths.iter().map(line).collect();
    lines.dedup();
    lines
}
