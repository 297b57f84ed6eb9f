//! What a person should look at in one attempt.

use rust_decimal::Decimal;

use super::marked::{Marked, Status};
use super::review::Concern;
use crate::common::text;
use crate::course::{Course, Penalty};
use crate::evidence::Evidence;
use crate::platforms::intake::Submission;

/// `files` are the names of those that were asked for.
pub fn raise_concerns(
    course: &Course,
    submission: &Submission,
    files: &[&str],
    evidence: Option<&Evidence>,
    marked: &mut Marked,
) {
    for note in submission.notes.iter().filter(|note| note.needs_review) {
        marked.flag(if note.holds { Concern::Held } else { Concern::Files }, &note.text);
    }
    if marked.status == Status::NoFiles {
        let missing = match files {
            [only] => format!("{only} was not found."),
            files => format!("Neither {} was found.", files.join(" nor ")),
        };
        // A note that needs review has already told the student what became of their files.
        if marked.review.is_empty() {
            marked.notes.push(missing.clone());
        }
        marked.flag(Concern::Files, missing);
    }
    let Some(evidence) = evidence else { return };
    hold_for_unmarked_files(submission, evidence, marked);
    evidence.holds.iter().for_each(|hold| marked.flag(Concern::Held, hold));
    if marked.status == Status::NotCompiled {
        let first = evidence.build.messages.first().and_then(|error| error.text.lines().next());
        let first = first.map(|line| line.split_once(": ").map_or(line, |(_, said)| said));
        let first = first.map(|said| format!(" The first error: {}", text::shorten(said, 200)));
        let message =
            format!("It did not compile, so no test was run.{}", first.unwrap_or_default());
        marked.flag(Concern::NotCompiled, message);
    }
    flag_repairs(evidence, marked);
    let is_worth_marks = course.marks.style.map(|marks| marks > Some(Decimal::ZERO));
    for doubt in evidence.inspection.doubts(is_worth_marks) {
        marked.hold(Concern::Style, doubt);
    }
    if !evidence.changed.is_empty() {
        let names = text::list(
            &evidence.changed.iter().map(|path| format!("`{path}`")).collect::<Vec<_>>(),
        );
        marked.notes.push(format!("You have changed {names}, which came written."));
        let verdicts = evidence.tests.iter().flat_map(|run| &run.verdicts);
        let relying: Vec<_> = verdicts.filter(|verdict| verdict.calls_changed_code).collect();
        if !relying.is_empty() {
            let message =
                format!("It changes {names}, which came written, and the tests rely on that.");
            // A test that passes only with their version passes under cargo, and fails here.
            let holds = relying.iter().any(|verdict| verdict.failure.is_some());
            marked.flag_about(Concern::ChangedProvided, &message, &message).holds = holds;
        }
    }
    flag_limits(evidence, marked);
}

/// Work that lacks only what the student wrote in a file which is not marked may well pass under cargo.
fn hold_for_unmarked_files(submission: &Submission, evidence: &Evidence, marked: &mut Marked) {
    const NOT_FOUND: [&str; 9] =
        ["E0405", "E0412", "E0422", "E0425", "E0432", "E0433", "E0583", "E0599", "E0603"];
    let headings = evidence.build.messages.iter().filter_map(|message| message.text.lines().next());
    // A student's own tests are compiled apart, and their errors are in the reason for failing.
    let verdicts = evidence.tests.iter().flat_map(|run| &run.verdicts);
    let failures = verdicts.flat_map(|verdict| &verdict.failure);
    let of_tests = failures.flat_map(|failure| failure.reason.lines()).map(str::trim_start);
    let headings = headings.chain(of_tests.filter(|line| line.starts_with("error[")));
    let elsewhere = &submission.defined_elsewhere;
    // That a file cannot be read is an error with no code.
    let uncoded = headings.clone().filter(|heading| heading.starts_with("error: "));
    let paths = uncoded.flat_map(|heading| heading.split(['`', ':'])).filter(|it| it.contains('/'));
    let mut files = paths.filter_map(|path| elsewhere.get(path.rsplit('/').next()?)).cloned();
    let headings = headings.filter(|heading| NOT_FOUND.iter().any(|code| heading.contains(code)));
    let mut names = headings.filter_map(|heading| heading.split('`').nth(1)?.rsplit("::").next());
    let named = |name| Some(format!("`{name}` from {}", elsewhere.get(name)?));
    if let Some(what) = files.next().or_else(|| names.find_map(named)) {
        let needs =
            text::printable(&format!("needs {what}, which is not among the files that are marked"));
        marked.notes.push(format!("Your code {needs}."));
        marked.flag(Concern::Held, format!("It {needs}. It may pass under cargo."));
    }
}

/// This comes after the overrides: whoever has been let off needs no look.
pub fn flag_late_to_zero(marked: &mut Marked) {
    let Some(late) = marked.penalties.iter().find(|penalty| penalty.rule == Penalty::Late) else {
        return;
    };
    let on_time = marked.exact() + late.marks;
    let is_zero = marked.total == Some(Decimal::ZERO) && marked.set_total.is_none();
    if is_zero && Decimal::ZERO < on_time && on_time <= late.marks {
        let message =
            format!("Lateness took it from {} to 0. {}", on_time.normalize(), late.reason);
        marked.flag_about(Concern::LateToZero, &late.reason.clone(), message);
    }
}

/// Work that was marked in part, since it does not all compile or does not fit all the tests.
fn flag_repairs(evidence: &Evidence, marked: &mut Marked) {
    let failed = marked.tests.iter().filter(|test| !test.passed && !test.stand_ins.is_empty());
    let failed: Vec<String> = failed.map(|test| test.number.to_string()).collect();
    let mut doubt = match &failed[..] {
        [] => String::new(),
        _ => format!(
            " It failed {} with the model's code standing in: check that this fits the student's.",
            tests_numbered(&failed)
        ),
    };
    let verdicts = evidence.tests.iter().flat_map(|run| &run.verdicts);
    let is_in_doubt = marked
        .tests
        .iter()
        .zip(verdicts)
        .any(|(test, own)| !test.passed && own.stand_in_may_not_fit);
    if marked.status == Status::PartlyCompiled {
        let how = match &evidence.build.left_out[..] {
            [] => "after a line or two was mended or left out".to_string(),
            left_out => format!("without `{}`", left_out.join("`, `")),
        };
        let doubt = std::mem::take(&mut doubt);
        let message = format!("It did not compile as it was, and was marked {how}.{doubt}");
        // Its key is that of the bare words, by which it may have been closed already.
        marked.flag_about(Concern::Salvaged, &message.replace('`', ""), &message).holds =
            is_in_doubt;
    }
    let verdicts = evidence.tests.iter().flat_map(|run| &run.verdicts);
    let misfits = marked.tests.iter().zip(verdicts).filter(|(_, verdict)| {
        verdict.failure.as_ref().is_some_and(|failure| failure.is_a_misfit)
            || verdict.stand_ins.iter().any(|label| evidence.build.unfit.contains(label))
    });
    let numbers: Vec<String> = misfits.map(|(test, _)| test.number.to_string()).collect();
    if !numbers.is_empty() && marked.status != Status::NotCompiled {
        let cause = match &evidence.build.unfit[..] {
            [] => String::new(),
            unfit => format!(
                " Look at `{}`.",
                text::shorten(&unfit.join(", "), 200).replace(", ", "`, `")
            ),
        };
        let message = format!("It does not fit {}.{cause}{doubt}", tests_numbered(&numbers));
        marked.flag_about(Concern::Misfit, &message, &message).holds =
            is_in_doubt && !doubt.is_empty();
    }
}

/// Whoever loses marks to a limit is flagged, and so is whoever came close to that. The mark is
/// held if the code may be right.
fn flag_limits(evidence: &Evidence, marked: &mut Marked) {
    let mut limits: Vec<(&String, Vec<String>)> = Vec::new();
    let mut doubted: Vec<&String> = evidence.build.limit.iter().collect();
    let verdicts = evidence.tests.iter().flat_map(|run| &run.verdicts);
    for (test, verdict) in marked.tests.iter().zip(verdicts).filter(|(test, _)| !test.passed) {
        let Some(failure) = &verdict.failure else { continue };
        // Where it fails only through another function, that one's test has shown more of why.
        let cause = limits
            .first()
            .map(|(limit, _)| *limit)
            .filter(|_| !failure.lesson.follows_from.is_empty());
        let Some(limit) = failure.limit.as_ref().map(|own| cause.unwrap_or(own)) else { continue };
        doubted.extend(failure.may_be_right.then_some(limit));
        match limits.iter_mut().find(|(known, _)| *known == limit) {
            Some((_, numbers)) => numbers.push(test.number.to_string()),
            None => limits.push((limit, vec![test.number.to_string()])),
        }
    }
    let mut messages: Vec<String> = limits
        .iter()
        .map(|(limit, numbers)| format!("A limit cost it {}. {limit}", tests_numbered(numbers)))
        .collect();
    messages.extend(evidence.build.limit.iter().map(|limit| {
        format!("A limit stopped the compiler. {limit} See compile_seconds and compile_memory_mb under [limits].")
    }));
    if messages.is_empty() && evidence.tests.as_ref().is_some_and(|run| run.was_strained) {
        messages.push(
            "It is slow enough to come near a limit, which cost it nothing here.".to_string(),
        );
    }
    for message in &messages {
        let holds = doubted.iter().any(|limit| message.contains(*limit));
        marked.flag_about(Concern::NearTimeOut, message, message).holds = holds;
    }
}

/// "test 5", or "tests 5 and 6".
fn tests_numbered(numbers: &[String]) -> String {
    let tests = if numbers.len() == 1 { "test" } else { "tests" };
    format!("{tests} {}", text::shorten(&text::list(numbers), 200))
}
