//! Compares a marked class with itself, with earlier terms, and with solutions that it could find.

use anyhow::Result;

use super::marking::Marking;
use crate::common::progress;
use crate::common::sources::Sources;
use crate::evidence::Pair;
use crate::marking::Concern;
use crate::platforms::intake;
use crate::reports::Results;
use crate::rust::similarity::{self, Entrant, Given};
use crate::set_up::Brief;

/// What the class shows to have come with the starter, unless the assignment says what did.
fn given(brief: &Brief, results: &Results) -> Given {
    let Some(tested) = &brief.tested else { return Given::default() };
    let class: Vec<&Sources> = results.submissions.iter().map(|marked| &marked.sources).collect();
    let tested = tested.iter().map(String::as_str).collect();
    Given::infer(&brief.interface, &brief.model, &tested, &class)
}

pub fn pairs(marking: &Marking, results: &Results) -> Result<Vec<Pair>> {
    let (_step, brief) = (progress::step("Looking for similar work"), &marking.brief);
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
    let paths = &marking.course.submissions.earlier_terms;
    let read =
        |path: &std::path::PathBuf| marking.expect(|expected| intake::read(path, &[], expected));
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
    let given = given(brief, results);
    Ok(similarity::compare(&brief.interface, &given, &brief.textbook, &entrants))
}

/// Flags each submission that is a copy of the model, or of a solution in `known/`.
pub fn flag_copies(brief: &Brief, results: &mut Results) {
    let _step = progress::step("Looking for copies of the model");
    let known = brief.known.iter().cloned();
    let known = known.map(|(name, sources)| (format!("the known solution \"{name}\""), sources));
    let (names, originals): (Vec<String>, Vec<Sources>) =
        [("the model solution".to_string(), brief.model.clone())].into_iter().chain(known).unzip();
    let submissions: Vec<&Sources> =
        results.submissions.iter().map(|marked| &marked.sources).collect();
    let given = given(brief, results);
    let copies =
        similarity::copies(&brief.interface, &given, &brief.textbook, &originals, &submissions);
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
