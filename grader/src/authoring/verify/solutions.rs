//! Marks the model, the starter and each known mistake, just as a class is marked.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::assignment::io::beside;
use crate::authoring::checklist::Checklist;
use crate::common::fences;
use crate::common::sources::Sources;
use crate::common::text;
use crate::course;
use crate::marking::{Marked, Status, TestMark};
use crate::pipeline::{self, Run};
use crate::platforms::intake::{Class, Platform, Student, Submission};
use crate::platforms::records::ClassRecords;
use crate::rust::{Compiler, Examiner};
use crate::set_up::SetUp;

/// Besides the course's own. A model that fails under one secret in a few would fail some course.
const OTHER_SECRETS: usize = 3;

/// In seconds. Less than this is mostly the time of starting a program.
const QUICKEST: f64 = 0.02;

/// Each solution has a name, for the line of progress.
fn mark(run: &Run, solutions: &[(&str, &Sources)]) -> Result<Vec<Marked>> {
    let student = |&(name, sources): &(&str, &Sources)| {
        let mut submission = Submission::default();
        submission.sources = sources.clone();
        Student { id: name.to_string(), people: Vec::new(), attempts: vec![submission] }
    };
    let class = Class::of(Platform::Folders, solutions.iter().map(student).collect());
    Ok(pipeline::mark(run, &class, &ClassRecords::default())?.0.submissions)
}

fn heading(test: &TestMark) -> String {
    format!("Test {} ({})", test.number, test.title)
}

pub fn check_the_model(run: &Run, checklist: &mut Checklist) -> Result<()> {
    let others = (0..OTHER_SECRETS).map(|_| course::new_secret()).collect::<Result<Vec<_>>>()?;
    let (mut problems, mut too_quick) = (Vec::new(), BTreeSet::new());
    for secret in [run.secret, run.secret].into_iter().chain(others.iter().map(String::as_str)) {
        let marked = &mark(&Run { secret, ..*run }, &[("the model", &run.brief.model)])?[0];
        let is_too_quick =
            |test: &&TestMark| test.time.is_some_and(|time| time.model_seconds < QUICKEST);
        too_quick.extend(marked.tests.iter().filter(is_too_quick).map(heading));
        if marked.total.is_none()
            || marked.for_tests() + marked.style.marks - marked.for_penalties() < marked.max
        {
            problems = shortfalls(marked);
            break;
        }
    }
    let claim =
        format!("The model earns full marks twice over, and under {OTHER_SECRETS} other secrets.");
    checklist.check([&claim, "The model does not always earn full marks."], &problems);
    if !too_quick.is_empty() {
        let advice = "The model takes under 20 ms in these, which is too little to time well. Give them more work:";
        checklist.advise(advice, &Vec::from_iter(too_quick));
    }
    Ok(())
}

fn shortfalls(marked: &Marked) -> Vec<String> {
    let describe = |test: &TestMark| {
        let detail = test
            .hidden
            .as_ref()
            .map(|detail| format!("\n  {}", detail.to_string().replace('\n', "\n  ")));
        format!("{}: {}{}", heading(test), fences::plain(&test.reason), detail.unwrap_or_default())
    };
    let mut lines = vec![marked.sum()];
    lines.extend(marked.review.iter().map(|review| review.message.clone()));
    lines.extend(marked.compile_errors.iter().map(|error| error.text.clone()));
    lines.extend(
        marked
            .tests
            .iter()
            .filter(|test| !test.passed && marked.total.is_some())
            .take(10)
            .map(describe),
    );
    lines.extend(marked.findings.iter().map(ToString::to_string));
    lines.extend(marked.penalties.iter().map(|penalty| penalty.reason.clone()));
    lines
}

pub fn check_the_starter(set_up: &SetUp, run: &Run, checklist: &mut Checklist) -> Result<()> {
    let starter = &set_up.assignment.interface.starter;
    let marked = &mark(run, &[("the starter", starter)])?[0];
    let builds = marked.status == Status::Graded
        || Examiner::compiles(
            &Compiler::new(set_up.tools(), &set_up.assignment)?,
            &set_up.prepared,
            starter,
        )?;

    let passed = marked.tests.iter().filter(|test| test.passed && !test.max.is_zero());
    let is_only_compiled = |test: &&TestMark| {
        let cases = &run.brief.plan.tests[test.number - 1].cases;
        !cases.is_empty() && cases.iter().all(|&index| !set_up.prepared.cases[index].is_run())
    };
    let (free, passed): (Vec<_>, Vec<_>) = passed.partition(is_only_compiled);
    let mut problems: Vec<String> =
        passed.iter().map(|test| format!("It passes {}.", heading(test))).collect();
    let is_the_exercise = set_up.prepared.starter_is_broken;
    problems.extend(
        (!marked.style.marks.is_zero())
            .then(|| format!("It earns {} for style.", marked.style.marks)),
    );
    problems.extend(marked.total.is_none().then(|| shortfalls(marked)).into_iter().flatten());
    if !builds && !is_the_exercise {
        problems.push(
            "It does not compile. To write a starter of your own, put it in starter/.".to_string(),
        );
        problems.extend(marked.compile_errors.iter().map(|error| error.text.clone()));
    }
    let claim = match (is_the_exercise, free.is_empty()) {
        (true, _) => {
            "The starter does not compile, which is taken to be the exercise, and earns nothing."
        }
        (false, true) => "The starter builds, and earns nothing.",
        (false, false) => "The starter builds, and passes no test that is run.",
    };
    checklist.check([claim, "The starter must build, and earn nothing."], &problems);
    if !free.is_empty() {
        let advice = "These doctests are only compiled, and the starter passes them. To give nothing \
                      away, put each in a [[test]] with one that is run:";
        checklist.advise(advice, &free.into_iter().map(heading).collect::<Vec<_>>());
    }

    if builds && marked.status != Status::Graded {
        let tests =
            marked.tests.iter().filter(|test| !test.passed && test.lesson.mistakes.is_empty());
        let tests: Vec<String> =
            tests.take(10).map(|test| format!("{}: {}", heading(test), test.reason)).collect();
        checklist.advise("Some tests need names that the starter does not have, such as a private helper. The sheet must ask for them.", &tests);
    }
    Ok(())
}

pub fn check_the_public_checks(set_up: &SetUp, run: &Run, checklist: &Checklist) -> Result<()> {
    let (SetUp { assignment, prepared, .. }, plan) = (set_up, &run.brief.plan);
    let compiler = Compiler::new(set_up.tools(), assignment)?;
    let mut unmarked =
        Examiner::new(&compiler, prepared, plan, run.secret, run.options())?.unmarked_checks();
    let is_used = |index: &usize| {
        plan.tests.iter().chain(&plan.public).any(|test| test.cases.contains(index))
    };
    let given = (0..prepared.cases.len()).filter(|&index| set_up.owners.code.has_case[index]);
    unmarked.extend(
        given
            .filter(|index| !is_used(index))
            .map(|index| assignment.case_name(&prepared.cases, index)),
    );
    if !unmarked.is_empty() {
        let advice = "A student could fail these public checks, and yet earn full marks. Add each to a [[test]]:";
        checklist.advise(advice, &unmarked);
    }
    let files = &assignment.files.0;
    let is_of_a_case =
        |path: &&String| prepared.cases.iter().any(|case| case.file == beside(path, "in"));
    let outputs = files.keys().filter(|path| path.ends_with(".out") && !is_of_a_case(path));
    let has_input =
        |path: &String| ["in", "args"].iter().any(|own| files.contains_key(&beside(path, own)));
    let (idle, alone): (Vec<_>, Vec<_>) = outputs.take(10).cloned().partition(has_input);
    if !idle.is_empty() {
        checklist.advise("No program's output is compared with these. To have that done, name their NAME.in under `io` in a [[test]]:", &idle);
    }
    if !alone.is_empty() && prepared.cases.iter().any(|case| case.io().is_some()) {
        checklist.advise(
            "These are no tests, since they have no NAME.in or NAME.args beside them:",
            &alone,
        );
    }
    Ok(())
}

pub fn check_the_mistakes(set_up: &SetUp, run: &Run, checklist: &mut Checklist) -> Result<()> {
    // The model's full marks show that its own tests catch the others.
    let assignment = &set_up.assignment;
    let mistakes =
        assignment.mistakes.iter().filter(|own| !assignment.settings.is_to_catch(&own.form));
    let mistakes: Vec<_> = mistakes.collect();
    if mistakes.is_empty() {
        return Ok(());
    }
    let all =
        mark(run, &mistakes.iter().map(|own| (&*own.form, &own.solution)).collect::<Vec<_>>())?;
    let mut problems = Vec::new();
    for (mistake, marked) in mistakes.iter().zip(&all) {
        let named: Vec<&str> = marked
            .tests
            .iter()
            .flat_map(|test| &test.lesson.mistakes)
            .map(|named| &*named.id)
            .collect();
        let problem = match marked.status {
            Status::GraderError => shortfalls(marked).join("\n"),
            Status::NotCompiled | Status::PartlyCompiled => {
                let errors = marked.compile_errors.iter().map(|error| format!("\n{}", error.text));
                format!("does not compile in the model.{}", errors.collect::<String>())
            }
            _ if marked.tests.iter().all(|test| test.passed) => "is not caught: it passes every test.".to_string(),
            _ if named.contains(&&*mistake.id) => continue,
            _ if named.is_empty() => "is caught, but not named: no practice input shows it, or the `about` of the tests that it fails leaves out its function.".to_string(),
            _ => format!("is named as {}, which behaves the same in these tests.", named[0]),
        };
        problems.push(format!("mistakes/{}.rs {problem}", mistake.form));
    }
    let claim = format!(
        "Each known mistake is caught, and named as itself ({}).",
        text::count(mistakes.len(), "file")
    );
    checklist.check([&claim, "Some known mistakes would not be named."], &problems);
    Ok(())
}
