//! Tells one student's repository from a class: both are folders of crates.
//!
//! A class has the assignment in several folders that could be named after students. A repository
//! has it once, or in folders such as `week2` and `old`.

use std::collections::BTreeSet;

use super::course_crate::week;
use super::crates::{self, Crates};
use super::entry::Entry;
use super::expected::{BESIDE_THE_SOURCE, Expected};
use super::repository::{self, Found, Search};
use super::upload::Child;
use super::{file_name, kinds};
use crate::assignment::cargo_toml::{self, as_identifier};

/// One folder or archive at the top, and what it has of the assignment.
struct Part<'c> {
    child: &'c Child,
    search: Search,
    packages: BTreeSet<String>,
}

/// `children` are the folders and archives at the top of `entries`.
pub fn is_a_repository(entries: &[Entry], children: &[&Child], expected: &Expected) -> bool {
    let has = |name: &str| entries.iter().any(|entry| entry.parts().next() == Some(name));
    if is_laid_out_by_weeks(children, expected) {
        return true;
    } else if !entries.iter().any(crates::is_manifest) {
        return false;
    } else if has(cargo_toml::FILE_NAME) && has("src") {
        return true;
    }
    let is_marked =
        kinds::SIGNS_OF_A_REPOSITORY.into_iter().chain([cargo_toml::FILE_NAME]).any(has);
    let clones = children.iter().filter(|child| is_a_clone(&child.entries)).count();
    if clones > usize::from(is_marked && has(".gitmodules")) {
        return false;
    }
    let children = children.iter().filter(|child| !BESIDE_THE_SOURCE.contains(&&*child.name));
    let weeks: Vec<_> = children.clone().filter_map(|child| week(&child.name)).collect();
    // GitHub Classroom's folders are `lab1-ada` and `lab1-ben`.
    let has_weeks = 2 * BTreeSet::from_iter(&weeks).len() > weeks.len();

    let (mut of_the_course, mut holders, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for part in children.map(|child| Part::of(child, expected)) {
        if part.is_named_by_the_course(has_weeks, expected) {
            of_the_course.push(part);
        } else if part.holds_work(expected) && !file_name::is_set_aside(&part.child.name) {
            holders.push(part);
        } else {
            others.push(part);
        }
        if !is_marked && holders.iter().filter(|part| !part.only_looks_like_it()).count() > 1 {
            return false;
        }
    }
    // Neighbouring exercises look alike.
    let is_the_work = |part: &Part| part.found().is_some_and(|it| it.is_claimed && it.has_work);
    if of_the_course.iter().any(is_the_work)
        || (is_marked && of_the_course.iter().chain(&holders).any(Part::is_claimed))
    {
        others.extend(holders.extract_if(.., |part| part.only_looks_like_it()));
    }
    if is_marked {
        let are_drafts = has(".git") && holders.iter().all(Part::is_a_crate);
        return holders.len() < if are_drafts { 3 } else { 2 };
    }
    others.retain(|part| !part.packages.is_empty());
    let has_a_readme = entries.iter().any(|entry| entry.path.to_lowercase().starts_with("readme."));
    match &holders[..] {
        [] => !of_the_course.is_empty() && (has_a_readme || of_the_course.len() + others.len() > 1),
        // Classmates who lack the assignment still have some crate in common.
        [holder] => {
            let all = || of_the_course.iter().chain(&others).chain([holder]);
            let packages: Vec<&String> = all().flat_map(|part| &part.packages).collect();
            let strangers = all().filter(|part| matches!(part.search, Search::Missing(_)));
            strangers.count() > 1 && BTreeSet::from_iter(&packages).len() == packages.len()
        }
        _ => false,
    }
}

/// Whether at least half of the folders with code in them are crates that are each named after
/// another week. One alone must have no more to its name, since `lab1-ada` is a student's.
fn is_laid_out_by_weeks(children: &[&Child], expected: &Expected) -> bool {
    let is_code = |entry: &Entry| entry.is_archive() || entry.path.ends_with(".rs");
    let is_a_crate = |child: &Child| {
        let mut tops = child.entries.iter().filter_map(|entry| entry.parts().nth(1));
        tops.any(|top| {
            ["src", cargo_toml::FILE_NAME].contains(&top) || expected.is_named_as_source(top)
        })
    };
    let own = children.iter().filter(|child| is_a_crate(child) && !is_a_clone(&child.entries));
    let weeks: Vec<_> = own.filter_map(|child| week(&child.name)).collect();
    let with_code: Vec<_> = children.iter().filter(|it| it.entries.iter().any(is_code)).collect();
    match (&weeks[..], &with_code[..]) {
        ([(word, _)], [only]) => {
            !only.name.to_lowercase()[word.len()..].contains(char::is_alphabetic)
                && only.name.chars().filter(char::is_ascii_digit).count() <= 2
        }
        ([] | [_], _) => false,
        _ => BTreeSet::from_iter(&weeks).len() == weeks.len() && 2 * weeks.len() >= with_code.len(),
    }
}

/// Whether there are crates, and none of them is the assignment's.
pub fn is_other_work(entries: &[Entry], expected: &Expected) -> bool {
    matches!(repository::search(&Crates::of(entries, expected), expected), Search::Missing(_))
}

/// `entries` begin with the name of the folder.
fn is_a_clone(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| entry.parts().nth(1) == Some(".git"))
}

impl<'c> Part<'c> {
    fn of(child: &'c Child, expected: &Expected) -> Self {
        let crates = Crates::of(&child.entries, expected);
        let packages = crates.all().filter_map(|found| found.manifest.as_ref()?.package_name());
        let packages = packages.map(String::from).collect();
        Self { child, search: repository::search(&crates, expected), packages }
    }

    fn found(&self) -> Option<&Found> {
        if let Search::Found(found) = &self.search { Some(found) } else { None }
    }

    fn is_claimed(&self) -> bool {
        self.found().is_some_and(|found| found.is_claimed)
    }

    fn only_looks_like_it(&self) -> bool {
        self.found().is_some() && !self.is_claimed() && !self.packages.is_empty()
    }

    fn is_a_crate(&self) -> bool {
        self.found().is_some_and(|found| found.folder.trim_end_matches('/') == self.child.name)
    }

    fn holds_work(&self, expected: &Expected) -> bool {
        let is_work =
            |entry: &Entry| entry.is_archive() || expected.is_named_as_source(&entry.path);
        match self.search {
            Search::Loose => self.child.entries.iter().any(is_work),
            Search::Missing(_) => false,
            Search::Found(_) => true,
        }
    }

    /// Whether it is named after a week, after the package, or as the course's own folders are.
    fn is_named_by_the_course(&self, has_weeks: bool, expected: &Expected) -> bool {
        let (name, course) = (&self.child.name, expected.course);
        let is_in_place = self.found().is_some_and(|found| {
            course.shared_with(&found.folder) == file_name::real_folders(&found.folder).count()
        });
        let is_a_section = self.found().is_some_and(|found| found.equals > 0);
        let is_a_week = has_weeks && week(name).is_some();
        // A course may number its exercises: `02-stats`.
        let unnumbered = name.trim_start_matches(|mark: char| !mark.is_alphabetic());
        let is_the_package = Some(as_identifier(unnumbered)) == course.package;
        !self.packages.is_empty() && !is_a_section && (is_in_place || is_a_week || is_the_package)
    }
}
