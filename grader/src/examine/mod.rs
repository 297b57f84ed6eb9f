//! Asks a program the exam's questions, and compares its answers with the oracle's.
//! It knows nothing of marks.

mod failure;
mod program;
mod sitting;

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use failure::{Detail, Failure};
use program::Program;
use sitting::Sitting;

use crate::assignment::exam::{Exam, Test};
use crate::assignment::{WordList, glue};
use crate::build::{Compiler, Report};
use crate::sandbox::Cell;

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
}

pub struct Examiner<'a> {
    pub exam: Exam,
    pub list: &'a WordList,
    pub list_file: &'a Path,
    pub compiler: &'a Compiler<'a>,
    /// Decides the random numbers that submissions get.
    pub seed: String,
}

impl Examiner<'_> {
    pub fn examine(&self, cell: &Cell, path: &Path, build: &Report) -> Result<Examination> {
        let (sandbox, limits) = (self.compiler.sandbox, self.compiler.limits);
        let program = Program { sandbox, cell, path, whole_list: self.list_file, limits };
        let mut sitting = Sitting::new(program, self.compiler, self.list, &self.seed);
        let mut verdicts = Vec::new();
        for (number, test) in (1..).zip(&self.exam.hidden) {
            let verdict = if build.uses_stand_in && glue::TESTS_OF_TILE.contains(&number) {
                Verdict::NeedsTile
            } else if let Some(miss) = sitting.take(test)? {
                Verdict::Failed(Box::new(Failure::of(&miss, &build.stubs, limits)))
            } else {
                same_draws_in_every_run(&mut sitting, test)?
                    .map_or(Verdict::Passed, Verdict::Failed)
            };
            if number == 1 {
                sitting.trusts_letters = matches!(verdict, Verdict::Passed);
            }
            verdicts.push(verdict);
        }
        Ok(Examination { verdicts, was_strained: sitting.was_strained })
    }
}

/// A generator with a fixed seed looks random within any one run.
fn same_draws_in_every_run(sitting: &mut Sitting, test: &Test) -> Result<Option<Box<Failure>>> {
    for batch in &test.batches {
        for draws in batch.cases.iter().filter(|case| case.expected.is_none()) {
            if sitting.trusts_letters && sitting.repeats_its_draws(draws, &batch.short_list)? {
                let got = "the same tiles every time that the program is started";
                return Ok(Some(Box::new(Failure {
                    reason: format!(
                        "`{}` is not random: it draws {got}.",
                        draws.question.function()
                    ),
                    detail: Detail {
                        call: draws.question.call(),
                        expected: "other tiles in each run".to_string(),
                        got: got.to_string(),
                        differences: Vec::new(),
                    },
                    signature: None,
                })));
            }
        }
    }
    Ok(None)
}
