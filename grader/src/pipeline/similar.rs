//! Compares a marked class with itself, with earlier terms, and with solutions that it could find.

use anyhow::Result;

use crate::common::sources::Sources;
use crate::evidence::Pair;
use crate::marking::Concern;
use crate::platforms::intake;
use crate::reports::Results;
use crate::rust::similarity::{self, Entrant, Given};
use crate::set_up::SetUp;

fn textbook(set_up: &SetUp) -> Vec<Sources> {
    set_up.assignment.solutions_in("textbook").into_iter().map(|(_, sources)| sources).collect()
}

/// What the class shows to have come with the starter, unless the assignment says what did.
fn given(set_up: &SetUp, results: &Results) -> Given {
    let assignment = &set_up.assignment;
    if !assignment.settings.provided.is_empty() || !assignment.files.texts_in("starter").is_empty()
    {
        return Given::default();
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
    let tested =
        texts.flat_map(|text| text.split(|mark: char| !mark.is_alphanumeric() && mark != '_'));
    let class: Vec<&Sources> = results.submissions.iter().map(|marked| &marked.sources).collect();
    Given::infer(&assignment.interface, &assignment.model, &tested.collect(), &class)
}

pub fn pairs(set_up: &SetUp, results: &Results) -> Result<Vec<Pair>> {
    let mut entrants = Vec::new();
    for marked in &results.submissions {
        let wrong_answers = marked.tests.iter().filter_map(|test| test.signature.clone()).collect();
        entrants.push(Entrant {
            id: marked.id.clone(),
            sources: &marked.sources,
            wrong_answers,
            is_earlier: false,
        });
    }
    let paths = &set_up.course.submissions.earlier_terms;
    let read = |path: &std::path::PathBuf| {
        set_up.with_expected_files(|expected| intake::read(path, &[], expected))
    };
    let terms = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
    for (path, term) in paths.iter().zip(&terms) {
        let name = path.file_stem().unwrap_or(path.as_os_str()).display();
        for (student, attempt) in
            term.students.iter().filter_map(|student| Some((student, student.attempts.last()?)))
        {
            let id = format!("{name}/{}", student.id);
            entrants.push(Entrant {
                id,
                sources: &attempt.sources,
                wrong_answers: Vec::new(),
                is_earlier: true,
            });
        }
    }
    let given = given(set_up, results);
    Ok(similarity::compare(&set_up.assignment.interface, &given, &textbook(set_up), &entrants))
}

/// Flags each submission that is a copy of the model, or of a solution in `known/`.
pub fn flag_copies(set_up: &SetUp, results: &mut Results) {
    let assignment = &set_up.assignment;
    let known = assignment
        .solutions_in("known")
        .into_iter()
        .map(|(name, sources)| (format!("the known solution \"{name}\""), sources));
    let (names, originals): (Vec<String>, Vec<Sources>) =
        [("the model solution".to_string(), assignment.model.clone())]
            .into_iter()
            .chain(known)
            .unzip();
    let submissions: Vec<&Sources> =
        results.submissions.iter().map(|marked| &marked.sources).collect();
    let given = given(set_up, results);
    let copies = similarity::copies(
        &assignment.interface,
        &given,
        &textbook(set_up),
        &originals,
        &submissions,
    );
    for (marked, original) in results.submissions.iter_mut().zip(copies) {
        // Whatever passes no test is no copy of the model, though it may be of another term's solution.
        let passes_some = marked.tests.iter().any(|test| test.passed);
        if let Some(original) = original.filter(|&original| passes_some || original > 0) {
            marked.flag(
                Concern::CopiedSolution,
                format!(
                    "It looks like a copy of {}. No mark was changed for that.",
                    names[original]
                ),
            );
        }
    }
}
