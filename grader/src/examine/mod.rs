//! Asks a program the exam's questions, and compares its answers with the oracle's.
//! It knows nothing of marks.

mod failure;
mod program;
mod sitting;
mod tutor;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use failure::{Detail, Failure};
use program::{List, Program};
use sitting::{Miss, Sitting};
pub use tutor::Lesson;
use tutor::Tutor;

use crate::assignment::exam::{self, Exam, Test};
use crate::assignment::{WordList, glue};
use crate::build::{Compiler, Report};
use crate::sandbox::Cell;

/// Under a deadline: the time that is kept back for each test still to come, or given to one
/// public check or to the feedback on one test.
const RESERVE: Duration = Duration::from_secs(30);
const FOR_A_PUBLIC_CHECK: Duration = Duration::from_secs(12);
const FOR_A_LESSON: Duration = Duration::from_secs(6);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    Failed(Box<Failure>),
    /// The test is about `Tile`, and the student's could not be used.
    NeedsTile,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Examination {
    pub verdicts: Vec<Verdict>,
    /// Whether a time limit came close to deciding a test, or stopped code that was only slow.
    pub was_strained: bool,
    /// What went wrong in each public check, if they were run.
    pub public: Vec<Option<Detail>>,
}

#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub exam: &'a Exam,
    pub list: &'a WordList,
    pub list_file: &'a Path,
    pub compiler: &'a Compiler<'a>,
    /// When the hidden tests must be over, by the clock, whatever their own limits say.
    pub deadline: Option<Instant>,
    pub runs_public_checks: bool,
    /// Decides the random numbers that submissions get in the hidden tests.
    pub seed: &'a str,
}

impl Examiner<'_> {
    pub fn examine(&self, cell: &Cell, path: &Path, build: &Report) -> Result<Examination> {
        let (sandbox, limits) = (self.compiler.sandbox, self.compiler.limits);
        let program = Program { sandbox, cell, path, whole_list: self.list_file, limits };
        // What students are shown comes from a sitting that has had nothing to do with the secret.
        let mut open = Sitting::new(program, self.compiler, self.list, "practice");
        let public =
            if self.runs_public_checks { self.public_checks(&mut open)? } else { Vec::new() };

        let mut hidden = Sitting::new(program, self.compiler, self.list, self.seed);
        let (mut verdicts, mut misses) = (Vec::new(), Vec::<Option<Miss>>::new());
        for (number, test) in (1..).zip(&self.exam.hidden) {
            hidden.begin(self.deadline.map(|end| {
                (end - RESERVE * (8 - number as u32)).max(Instant::now() + RESERVE / 6)
            }));
            let needs_tile = build.uses_stand_in && glue::TESTS_OF_TILE.contains(&number);
            let miss = if needs_tile { None } else { hidden.take(test)? };
            verdicts.push(match &miss {
                _ if needs_tile => Verdict::NeedsTile,
                Some(miss) => Verdict::Failed(Box::new(Failure::of(miss, &build.stubs, limits))),
                None => same_draws_in_every_run(&mut hidden, number, test)?
                    .map_or(Verdict::Passed, Verdict::Failed),
            });
            hidden.trusts_letters &= number > 1 || miss.is_none();
            misses.push(miss);
        }

        open.trusts_letters = hidden.trusts_letters;
        let mut tutor = Tutor::new(self.exam);
        for (number, verdict) in (1..).zip(&mut verdicts) {
            if let (Verdict::Failed(failure), Some(_)) = (verdict, &misses[number - 1]) {
                open.begin(self.deadline.map(|end| {
                    end.max(Instant::now() + FOR_A_LESSON).min(Instant::now() + RESERVE)
                }));
                failure.lesson = tutor.lesson(&mut open, number, &misses)?;
            }
        }
        Ok(Examination { verdicts, was_strained: hidden.was_strained, public })
    }

    fn public_checks(&self, sitting: &mut Sitting) -> Result<Vec<Option<Detail>>> {
        let check = |cases: &Vec<exam::Case>| {
            sitting.begin(Some(Instant::now() + FOR_A_PUBLIC_CHECK));
            Ok(sitting
                .first_miss(cases, List::Whole)?
                .map(|miss| Detail::of(&miss, self.compiler.limits)))
        };
        exam::public_checks(self.list).iter().map(check).collect()
    }
}

/// A generator with a fixed seed looks random within any one run.
fn same_draws_in_every_run(
    sitting: &mut Sitting,
    number: usize,
    test: &Test,
) -> Result<Option<Box<Failure>>> {
    for batch in &test.batches {
        let draws: Vec<_> =
            batch.cases.iter().filter(|case| case.expected.is_none()).cloned().collect();
        if let Some(function) = sitting.repeats_its_draws(&draws, &batch.short_list)? {
            return Ok(Some(Box::new(Failure::of_repeated_draws(number, function))));
        }
    }
    Ok(None)
}
