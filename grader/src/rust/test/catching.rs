//! A student's own tests. All must pass with the model, and one must fail with each mistake.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;

use super::cases::{CaseResults, CaseRunner};
use super::ending;
use super::protocol::{Reply, Stop};
use super::signs::{Signs, texts, words};
use super::suite::Suite;
use super::tries::Tries;
use crate::assignment::{MarkedTest, TestCase};
use crate::common::sources::Sources;
use crate::common::{fences, text};
use crate::evidence::{Detail, Failure};
use crate::rust::build::Build;
use crate::sandbox::Usage;
use crate::source::{self, Item, Outline};

/// A mistake may make a loop endless. A test gets this long with one, or five times as long as it
/// took with the model.
const WITH_A_MISTAKE: f64 = 1.0;

/// With these, a test could look at a solution's compiled form, and not at what it does.
const WAYS_TO_PRY: &str = "current_exe fs File Command include include_bytes include_str unsafe \
    no_mangle link_section Backtrace set_hook Location";

const MOST_NAMED: usize = 5;

/// What one submission's tests do.
#[derive(Default)]
pub struct Catches {
    /// Why they count for nothing, if they do not.
    fault: Option<String>,
    /// Places among the known mistakes.
    caught: BTreeSet<usize>,
    pub holds: BTreeSet<String>,
}

impl Catches {
    /// `submitted` is all of the student's work, as it was handed in.
    pub fn of(suite: &Suite, submitted: &Sources, until: Option<Instant>) -> Result<Self> {
        let assignment = suite.compiler.assignment;
        let tests: Sources =
            submitted.iter().filter(|(path, _)| assignment.is_of_students_tests(path)).collect();
        let (mut found, prying) = (Self::default(), ways_to_pry(suite, &tests));
        let runner = CaseRunner { seed: &suite.seed, ..suite.runner(true, until) };
        let model = match suite.to_be_tested[&None].with_students_tests(&tests)? {
            Ok(model) => model,
            Err(said) => {
                // An error can be made to quote a file that the test includes.
                let is_safe = !prying.iter().any(|word| word.starts_with("include"));
                let said = is_safe.then(|| fences::block(&text::shorten(said.trim(), 3000)));
                let fault =
                    "Your tests do not compile with a right solution, so they catch nothing.";
                found.fault = Some(format!("{fault}{}", said.unwrap_or_default()));
                return Ok(found);
            }
        };
        let mut cases = Vec::new();
        for &target in model.tests.keys() {
            let listed = runner.list(&model, target)?.into_iter().flatten();
            cases.extend(listed.filter(|(_, is_ignored)| !is_ignored).map(|(case, _)| case));
        }
        let signs = Signs::of_students_tests(&model, &tests);
        let runner = CaseRunner { cases: &cases, ..runner };
        let (results, varying) = found.run(runner, &model, signs)?;
        found.fault = wrong_tests(runner, &results, &tests);
        found.doubt_if(!varying.is_empty());
        if cases.is_empty() {
            found.holds.extend(misplaced(suite, submitted));
        }
        if found.fault.is_some() {
            return Ok(found);
        }

        let mut timed = cases.clone();
        for (&place, time) in &results.times {
            timed[place].model_seconds = (time.cpu.as_secs_f64(), time.asleep.as_secs_f64());
        }
        let allowance = Usage::seconds(WITH_A_MISTAKE, 2.0 * WITH_A_MISTAKE);
        for (place, mistake) in suite.to_be_tested.iter().skip(1) {
            let Ok(build) = mistake.with_students_tests(&tests)? else { continue };
            let (results, varying) =
                found.run(CaseRunner { cases: &timed, allowance, ..runner }, &build, signs)?;
            let failed = results.replies.iter().filter(|(_, reply)| is_a_catch(reply));
            let failed: BTreeSet<usize> = failed.map(|(case, _)| *case).collect();
            found.doubt_if(!varying.is_empty() && failed.is_subset(&varying));
            found.caught.extend(place.filter(|_| !failed.is_empty()));
        }
        if !found.caught.is_empty() && !prying.is_empty() {
            found.holds.insert(format!(
                "Its tests use {}, which yours do not. Check that they tell a mistake by its behaviour.",
                text::list(&prying.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>())
            ));
        }
        Ok(found)
    }

    /// How each test ends, and the places of those that do not always end so.
    fn run(
        &mut self,
        runner: CaseRunner,
        build: &Build,
        signs: Signs,
    ) -> Result<(CaseResults, BTreeSet<usize>)> {
        let (all, mut first) = (Vec::from_iter(0..runner.cases.len()), CaseResults::default());
        runner.run(build, &[&all], &mut first)?;
        self.holds.extend(first.replies.values().filter_map(ending::hold));
        if first.replies.values().any(|reply| *reply == Reply::Stopped(Stop::Budget)) {
            self.holds.insert("The time ran out before all of its own tests had been run.".into());
        }
        let varying = Tries { runner, build, first: &first }.varying(&all, signs)?;
        Ok((first, varying))
    }

    fn doubt_if(&mut self, is_by_chance: bool) {
        let doubt = "One of its own tests passes on some tries and fails on others, and a mark depends on it.";
        self.holds.extend(is_by_chance.then(|| doubt.to_string()));
    }

    /// `None` if they catch all that `test` asks.
    pub fn failure(&self, suite: &Suite, test: &MarkedTest) -> Option<Failure> {
        let missed = test.catches.iter().filter(|index| !self.caught.contains(index));
        let missed: Vec<_> =
            missed.map(|&index| &suite.compiler.assignment.mistakes[index]).collect();
        let mut names: Vec<&str> = missed.iter().map(|mistake| &*mistake.name).collect();
        names.dedup();
        let (reason, got) = match (&self.fault, &names[..]) {
            (_, []) => return None,
            (Some(fault), _) => (fault.clone(), "its tests do not pass with the model".to_string()),
            (None, _) => {
                let lines: String = names.iter().map(|name| format!("\nMissed: {name}.")).collect();
                let forms: Vec<&str> = missed.iter().map(|mistake| &*mistake.form).collect();
                let reason = "All of your tests pass with a solution that has a mistake. Add one that would fail with it.";
                (format!("{reason}{lines}"), format!("they miss {}", text::list(&forms)))
            }
        };
        let (call, expected) = ("its own tests".into(), "a failure with each mistake".into());
        let detail = Some(Detail { call, expected, got, differences: Vec::new() });
        Some(Failure { reason, detail, ..Failure::default() })
    }
}

fn is_a_catch(reply: &Reply) -> bool {
    !matches!(
        reply,
        Reply::Passed | Reply::Stub(_) | Reply::Stopped(Stop::Budget | Stop::Sandbox(_))
    )
}

/// A test's message is never shown, since it could be made to hold the solution.
fn wrong_tests(runner: CaseRunner, results: &CaseResults, tests: &Sources) -> Option<String> {
    if runner.cases.is_empty() {
        let assignment = runner.compiler.assignment;
        let files =
            assignment.students_tests().map(|place| &*assignment.package.targets[place].path);
        let files = text::list(&files.collect::<Vec<_>>());
        return Some(format!("You have no #[test] in {files}, so nothing is caught."));
    }
    let describe = |(&place, reply): (&usize, &Reply)| {
        let TestCase { name, file, .. } = &runner.cases[place];
        let lines = tests.get(file).map_or(0, |text| text.lines().count());
        let how = match reply {
            Reply::Stopped(cause) => ending::stop(*cause, runner.limits),
            Reply::Panic { place, .. }
                if (1..=lines).any(|line| *place == format!("{file}:{line}")) =>
            {
                format!("fails at {place}")
            }
            Reply::Failed(how) if how.contains("should have panicked") => {
                "expects a panic, and there is none".into()
            }
            Reply::Panic { .. } => {
                "meets a panic that it does not expect, or expects with another message".into()
            }
            _ => "fails".to_string(),
        };
        text::printable(&format!("`{name}` {how}."))
    };
    let failed = results.replies.iter().filter(|(_, reply)| **reply != Reply::Passed);
    let failed: Vec<String> = failed.take(MOST_NAMED).map(describe).collect();
    (!failed.is_empty()).then(|| {
        let rule =
            "Every test of yours must pass with a right solution before any can catch a mistake.";
        format!("{rule} With your instructor's:\n{}", failed.join("\n"))
    })
}

/// The hold for tests that stand beside the student's own code, where they cannot meet the model.
fn misplaced(suite: &Suite, submitted: &Sources) -> Option<String> {
    let assignment = suite.compiler.assignment;
    let is_new = |path: &str, text: &str| {
        let ours = Outline::of(&assignment.files.text(path).unwrap_or_default());
        let is_a_test = |item: &Item| source::has_a_test(&text[item.whole.clone()]);
        let is_ours = |item: &Item| ours.functions().any(|own| own.item.name == item.name);
        Outline::of(text).functions().any(|own| is_a_test(own.item) && !is_ours(own.item))
    };
    let mut others = submitted.rust().filter(|(path, _)| !assignment.is_of_students_tests(path));
    let (path, _) = others.find(|(path, text)| is_new(path, text))?;
    Some(format!(
        "Its only tests are in {path}, and so were not run with the model or the mistakes."
    ))
}

/// Those that the student's `tests` have, and the instructor's have not.
fn ways_to_pry(suite: &Suite, tests: &Sources) -> Vec<&'static str> {
    let assignment = suite.compiler.assignment;
    let code = || assignment.model.rust().chain(assignment.given_code.rust());
    let ours = code().filter(|(path, _)| assignment.is_of_students_tests(path));
    let (theirs, ours) = (words(texts(tests)), words(ours.map(|(_, text)| text)));
    // The solution may have a type of such a name.
    let types = words(code().map(|(_, text)| text));
    let is_new = |word: &&str| {
        theirs.contains(word)
            && !ours.contains(word)
            && !(word.starts_with(char::is_uppercase) && types.contains(word))
    };
    let has_a_path = texts(tests).any(|text| text.contains("/proc"));
    WAYS_TO_PRY.split_whitespace().filter(is_new).chain(has_a_path.then_some("/proc")).collect()
}
