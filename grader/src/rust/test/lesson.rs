//! After a failed test: the simplest practice input that shows the fault, and the mistake behind it.
//! All of it is found by runs that have had nothing to do with the secret or the hidden files.

use std::time::Instant;

use anyhow::Result;

use super::comparing::{Comparer, Mismatch};
use super::inputs::{Batch, Input};
use super::miss::Miss;
use super::protocol::{Reply, Stop};
use super::suite::{PRACTICE, Suite};
use super::trial::Trial;
use super::{mistakes, paste, wording};
use crate::assignment::MarkedTest;
use crate::common::text;
use crate::evidence::{Example, Mistake};

/// A fault that shows with a shortcut nearly always shows with the real file at the first try.
const MOST_CONFIRMED: usize = 3;

/// A longer test to paste is left out, since one that was cut short would not compile.
const MOST_PASTED: usize = 8000;

/// An example, with the mistake that it shows by its very form, if it does.
pub struct Shown {
    pub example: Example,
    pub mistake: Option<Mistake>,
}

/// Finds what one failed test can teach.
pub struct Diagnosis<'a> {
    suite: &'a Suite<'a>,
    number: usize,
    test: &'a MarkedTest,
    until: Option<Instant>,
}

impl<'a> Diagnosis<'a> {
    pub fn new(suite: &'a Suite<'a>, place: usize, until: Option<Instant>) -> Self {
        Self { suite, number: place + 1, test: &suite.plan.tests[place], until }
    }

    /// The message of a failed `#[test]`, where the assignment lets students see it.
    pub fn message(&self, trial: &Trial, miss: &Miss) -> Result<Option<String>> {
        let (Miss::Case(place, Reply::Panic { .. }), true) = (miss, self.test.shows_message) else {
            return Ok(None);
        };
        let is_the_same_fault = |place: &String| matches!(miss.reply(), Some(Reply::Panic { place: first, .. }) if first == place);
        Ok(match trial.run_in_the_open(*place, self.until)? {
            Some(Reply::Panic { message, place }) if is_the_same_fault(&place) => {
                Some(text::printable_lines(&text::shorten(
                    &self.suite.prepared.unsalted(&message),
                    1500,
                )))
            }
            _ => None,
        })
    }

    pub fn example(&self, trial: &mut Trial, miss: &Miss) -> Result<Option<Shown>> {
        let comparisons = &self.suite.compiler.assignment.comparisons;
        let found = match miss {
            Miss::Case(..) | Miss::Whole(_) => return Ok(None),
            Miss::Repeats(input) if !self.suite.is_practice(input) => return Ok(None),
            Miss::Repeats(input) => {
                let body = paste::two_runs(&comparisons[input.set.comparison], input, self.number);
                let (detail, test) =
                    (wording::repeating(trial, input), paste::test(self.number, &body));
                return Ok(Some(Shown { example: Example { detail, test }, mistake: None }));
            }
            Miss::Input(hidden) => match hidden.reply {
                Reply::Stub(_) | Reply::Stopped(Stop::Budget | Stop::Slow) => return Ok(None),
                // Waiting for the loop again would teach nothing.
                _ if hidden.reply.is_a_time_out()
                    && !hidden.follows_others
                    && self.suite.is_practice(&hidden.input) =>
                {
                    Some((None, *hidden.clone()))
                }
                _ => self.simplest_mismatch(trial, hidden.input.set.comparison)?,
            },
        };
        let Some((earlier, mismatch)) = found else { return Ok(None) };
        let comparison = &comparisons[mismatch.input.set.comparison];
        let body = match &mismatch.reply {
            Reply::Value(summary) if comparison.has_example => {
                self.suite.model.call(&mismatch.input, "example", &[summary])?
            }
            _ => {
                paste::comparing(comparison, earlier.as_ref(), &mismatch.input, &mismatch.expected)
            }
        };
        let mut detail = wording::detail(trial, &mismatch);
        let mistake = earlier.map(|earlier| {
            detail.call += &format!(", after {}", wording::call(trial, &earlier));
            let hint = "The call is right when it is the first. Look at what is kept from one call to \
                        the next, such as a `static`.";
            Mistake::new("keeps-state", "An answer depends on the calls before it", hint)
        });
        let test = (body.len() <= MOST_PASTED).then(|| paste::test(self.number, &body));
        Ok(Some(Shown { example: Example { detail, test: test.unwrap_or_default() }, mistake }))
    }

    /// One that fails with the real data files, as it will in the student's own crate: alone, or else
    /// after one other input, which comes with it.
    fn simplest_mismatch(
        &self,
        trial: &mut Trial,
        comparison: usize,
    ) -> Result<Option<(Option<Input>, Mismatch)>> {
        let answers = self.answers(trial, comparison)?;
        let is_wrong = |answer: &Mismatch| answer.reply != Reply::Value(answer.expected.clone());
        let wrong: Vec<usize> =
            (0..answers.len()).filter(|&index| is_wrong(&answers[index])).collect();
        let simplest = self.simplest_of(&answers, wrong.clone());
        let input = |index: usize| answers[index].input.clone();

        // First each is asked alone, and so is each practice input that was too slow to ask before.
        let slow =
            self.suite.practice_of(comparison).1.into_iter().flat_map(|it| it.inputs.clone());
        let alone = simplest.iter().copied().map(input).chain(slow).map(|input| (None, input));
        // Then each suspect is asked after itself, and after the input that came before it.
        let smallest = (0..answers.len()).min_by_key(|&index| answers[index].input.size);
        let suspects = smallest.filter(|_| !wrong.is_empty()).into_iter();
        let suspects = suspects.chain(simplest.iter().chain(wrong.first()).copied());
        let in_pairs = suspects.flat_map(|index| {
            [index, index.saturating_sub(1)].map(|earlier| (Some(input(earlier)), input(index)))
        });

        let mut comparer = Comparer::new(self.suite, &trial.build, PRACTICE, self.until);
        for (earlier, input) in alone.chain(in_pairs) {
            let batch = Batch::of(earlier.iter().cloned().chain([input]).collect());
            if let Some(found) = comparer.first_mismatch(&batch)? {
                return Ok(Some((earlier.filter(|_| found.follows_others), found)));
            }
        }
        Ok(None)
    }

    /// The few of `wrong` that teach best: this test's own first, and then the shortest.
    fn simplest_of(&self, answers: &[Mismatch], mut wrong: Vec<usize>) -> Vec<usize> {
        wrong.sort_by_key(|&index| {
            let Mismatch { input, reply, .. } = &answers[index];
            let length = if let Reply::Value(text) = reply { text.len() } else { 0 };
            (!self.test.input_sets.contains(&input.set), input.size, length)
        });
        wrong.truncate(MOST_CONFIRMED);
        wrong
    }

    /// Each quick practice input that was answered, rightly or not.
    fn answers(&self, trial: &mut Trial, comparison: usize) -> Result<Vec<Mismatch>> {
        let (mut replies, mut answers) =
            (trial.practise(comparison, self.until)?.iter(), Vec::new());
        for batch in self.suite.practice_of(comparison).0 {
            let asked =
                batch.inputs.iter().zip(self.suite.model.expected(batch)?).zip(&mut replies);
            answers.extend(asked.map(|((input, expected), reply)| Mismatch {
                input: input.clone(),
                expected: expected.clone(),
                reply: reply.clone(),
                follows_others: true,
            }));
        }
        Ok(answers)
    }

    /// The mistakes that explain the failure: at most one for each comparison, or for the `#[test]`s.
    pub fn mistakes(&self, trial: &mut Trial, miss: &Miss) -> Result<Vec<Mistake>> {
        let mut found = Vec::new();
        match miss.reply() {
            None => {
                let hint =
                    "A generator that starts from the same seed gives the same numbers every time.";
                return Ok(vec![Mistake::new(
                    "fixed-seed",
                    "The random values are the same in every run",
                    hint,
                )]);
            }
            Some(reply) if reply.is_unwritten() => {
                let hint =
                    "Write the function that the panic points to. `cargo test` names the next one.";
                return Ok(vec![Mistake::new("unfinished", "A function is still a `todo!`", hint)]);
            }
            Some(Reply::Stub(_)) => return Ok(found),
            Some(_) if matches!(miss, Miss::Whole(_)) => return Ok(found),
            Some(reply) if reply.is_a_time_out() && matches!(miss, Miss::Input(_)) => {
                return Ok(found);
            }
            Some(_) => {}
        }
        let mut comparisons: Vec<usize> =
            self.test.input_sets.iter().map(|set| set.comparison).collect();
        comparisons.sort_unstable();
        comparisons.dedup();
        for comparison in comparisons {
            found.extend(
                self.mistake_in(trial, comparison)?.filter(|mistake| !found.contains(mistake)),
            );
        }
        let has_failed = |index: &usize| {
            trial.cases.replies.get(index).is_some_and(|reply| *reply != Reply::Passed)
        };
        if found.is_empty()
            && self.test.cases.iter().any(has_failed)
            && !self.suite.compiler.assignment.mistakes.is_empty()
        {
            trial.run_all_cases(self.until)?;
            found.extend(mistakes::in_cases(self.suite, self.test, &trial.cases.replies)?);
        }
        Ok(found)
    }

    fn mistake_in(&self, trial: &mut Trial, comparison: usize) -> Result<Option<Mistake>> {
        let answers = self.answers(trial, comparison)?;
        let is_wrong = |answer: &Mismatch| {
            self.test.input_sets.contains(&answer.input.set)
                && answer.reply != Reply::Value(answer.expected.clone())
        };
        if !answers.iter().any(is_wrong) {
            return Ok(None);
        }
        let known = mistakes::in_comparison(
            self.suite,
            self.test,
            comparison,
            trial.practise(comparison, self.until)?,
        )?;
        if known.is_some() || !self.suite.compiler.assignment.comparisons[comparison].has_diagnose {
            return Ok(known);
        }
        let mut texts = vec![answers.len().to_string()];
        for answer in &answers {
            let got = match &answer.reply {
                Reply::Value(text) => text.clone(),
                Reply::Panic { message, .. } => format!("panic: {message}"),
                _ => return Ok(None),
            };
            texts.extend([answer.input.encoded.clone(), answer.expected.clone(), got]);
        }
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        Ok(serde_json::from_str(&self.suite.model.call(&answers[0].input, "diagnose", &texts)?)?)
    }
}
