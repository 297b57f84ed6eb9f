//! Finds the cases that are no `#[test]`s, and learns what the model does in them.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::cases::{CaseResults, CaseRunner};
use super::io::Ran;
use super::{doctests, listener, room};
use super::{ending, protocol::Reply};
use crate::assignment::io::beside;
use crate::assignment::{Assignment, CaseKind, Expects, TestCase};
use crate::common::{terminal, text};
use crate::rust::build::{self, Build, Compiler, TestCode};
use crate::rust::tools::Tools;
use crate::sandbox::Ending;

pub const WITHOUT_DOCTESTS: &str =
    "\nTo mark without doctests, put `doctests = false` in assignment.toml.";

pub const FOR_OLD_OUTPUT: &str = "If the model is right, delete each such NAME.out and NAME.status, and \
    run `grader verify --refresh` to have it write them again.";

/// No file of an assignment may be larger.
const MOST_OUTPUT: u64 = 64 << 20;

pub fn doctests(model: &Build) -> Result<Vec<TestCase>> {
    let assignment = model.assignment();
    let has_a_fence = model.salvage.code.rust().any(|(_, text)| text.contains("```"));
    match model.doctests() {
        Err(error) if assignment.settings.tests.is_empty() && has_a_fence => {
            bail!(
                "the doctests of {} cannot be marked: {error:#}{WITHOUT_DOCTESTS}",
                assignment.shown
            )
        }
        // A listed test that names one will say that it matches nothing.
        found => Ok(found.unwrap_or_default()),
    }
}

/// Notes why each `compile_fail` does not compile with the model, and returns the programs of the
/// rest. Only those that earn marks need work.
pub fn prepare_doctests(model: &Build, cases: &mut [TestCase]) -> Result<Vec<[TestCode; 2]>> {
    let plan = model.assignment().plan(cases)?;
    let used = plan.tests.iter().chain(&plan.public).flat_map(|test| test.cases.clone());
    let used: BTreeSet<usize> = used.collect();
    for &index in &used {
        if let CaseKind::Doc(doctest) = &mut cases[index].kind
            && matches!(doctest.expects, Expects::NotToCompile(_))
        {
            let errors = model.errors_in(doctest)?.unwrap_or_default();
            doctest.expects =
                Expects::NotToCompile(errors.iter().filter_map(doctests::rejection).collect());
        }
    }
    let doctests: Vec<_> = used.iter().filter_map(|&index| cases[index].doctest()).collect();
    Ok(TestCode::of_doctests(model.assignment(), &doctests))
}

/// Where no `NAME.status` says, a program must succeed if the model does.
pub fn io(runner: &CaseRunner, model: &Build, has_other_cases: bool) -> Result<Vec<TestCase>> {
    let assignment = model.assignment();
    let all = assignment.io_cases(has_other_cases || !assignment.comparisons.is_empty())?;
    let (mut cases, lacking): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|case| has_output(assignment, case));
    for case in lacking.iter().filter(|_| assignment.settings.tests.is_empty()).take(5) {
        terminal::warn(&text::printable(&format!(
            "{} Until then it is no test.",
            assignment.lacks_its_output(&case.file)
        )));
    }
    for case in cases.iter_mut().filter(|case| case.io().is_some_and(|io| io.status.is_none())) {
        let ending = run(runner, model, case)?.map(|ran| ran.finished.ending);
        if let CaseKind::Io(io) = &mut case.kind {
            io.status = (!matches!(ending, Some(Ending::Exited(1..)))).then_some(0);
        }
    }
    Ok(cases)
}

fn has_output(assignment: &Assignment, case: &TestCase) -> bool {
    assignment.files.0.contains_key(&beside(&case.file, "out"))
}

fn run(runner: &CaseRunner, model: &Build, case: &TestCase) -> Result<Option<Ran>> {
    let limits = &room::widen(runner.limits, room::WIDEST);
    let runner = CaseRunner { cases: std::slice::from_ref(case), limits, ..*runner };
    runner.io(model, 0, 1, &CaseResults::default()).start(MOST_OUTPUT)
}

/// The path and the contents of each `NAME.out` that is missing, as the model prints it, and of a
/// `NAME.status` beside it if the model does not succeed there.
pub fn missing_outputs(tools: &Tools, assignment: &Assignment) -> Result<Vec<(String, Vec<u8>)>> {
    let has_other_tests = !assignment.test_code.is_empty() || !assignment.unit_tests.is_empty();
    let mut cases = assignment.io_cases(has_other_tests)?;
    cases.retain(|case| !has_output(assignment, case));
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    let compiler = Compiler::new(tools.clone(), assignment)?;
    let model = Build::new(&compiler, &build::without_test_items(&assignment.model), &[], false)?;
    let (model, mut files) = (model.of_the_model()?, Vec::new());
    for case in &cases {
        let Some(ran) = run(&CaseRunner::for_the_model(&compiler), &model, case)? else {
            bail!("cargo does not build the program for {}", case.file)
        };
        let Ending::Exited(status) = ran.finished.ending else {
            let how =
                ending::in_full(&Reply::Stopped(listener::cause(&ran.finished)), tools.limits);
            bail!("the model does not finish {}: {how}", case.file)
        };
        let is_due = case.io().is_some_and(|io| io.status == Some(status));
        ensure!(
            status != 101 || is_due,
            "the model panics on {}:\n{}",
            case.file,
            ran.finished.stderr.trim()
        );
        files.push((beside(&case.file, "out"), ran.printed));
        if status != 0 && case.io().is_some_and(|io| io.status.is_none()) {
            files.push((beside(&case.file, "status"), format!("{status}\n").into()));
        }
    }
    Ok(files)
}
