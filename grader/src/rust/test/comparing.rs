//! Asks one solution a comparison's inputs: with which data files, and for how long.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::inputs::{Batch, Input};
use super::process::Program;
use super::protocol::{Reply, Requests, Stop, Transcript};
use super::suite::Suite;
use crate::rust::build::{Build, Reach};
use crate::sandbox::Usage;

/// A shortcut is far shorter than the real file, and running out of time on it decides nothing.
const SHARE_FOR_A_SHORTCUT: f64 = 0.2;

/// Code that has answered with shortcuts gets so many times what that forecasts for the real file.
const TIMES_THE_FORECAST: u32 = 3;

/// A solution that needs longer for a whole test gains little by [`Comparer::passes_in_one_run`].
const FOR_ONE_RUN: Duration = Duration::from_secs(2);

/// Longer than a second, in which a generator that is seeded from the clock may repeat itself.
const PAUSE: Duration = Duration::from_millis(1100);

/// An input for which a solution's answer is not the model's.
#[derive(Clone)]
pub struct Mismatch {
    pub input: Input,
    pub expected: String,
    pub reply: Reply,
    /// Whether other inputs were asked before it, in the same process.
    pub follows_others: bool,
}

/// The asking for one test, or for one piece of feedback, with the time that is left for it.
pub struct Comparer<'a> {
    suite: &'a Suite<'a>,
    build: &'a Build<'a>,
    seed: &'a str,
    budget: Duration,
    until: Option<Instant>,
    /// For each comparison, the time that its answers with shortcuts forecast for one without.
    forecasts: HashMap<usize, Duration>,
    /// It is spent once something has not ended even in overtime.
    pub has_overtime: bool,
    pub was_strained: bool,
}

impl<'a> Comparer<'a> {
    pub fn new(
        suite: &'a Suite<'a>,
        build: &'a Build<'a>,
        seed: &'a str,
        until: Option<Instant>,
    ) -> Self {
        let budget = Duration::from_secs(suite.compiler.tools.limits.test_seconds.into());
        let (forecasts, has_overtime, was_strained) = Default::default();
        Self { suite, build, seed, budget, until, forecasts, has_overtime, was_strained }
    }

    /// The first input of `batch` that is missed with the real data files, if any is.
    pub fn check(&mut self, batch: &Batch) -> Result<Option<Mismatch>> {
        let suspected = match self.first_mismatch(batch)? {
            Some(suspected) if batch.shortcut.is_some() => suspected,
            found => return Ok(found),
        };
        // Overtime with a shortcut has said more than it could with the real file.
        let pace = matches!(suspected.reply, Reply::Stopped(Stop::Slow | Stop::Endless));
        let had_overtime = self.has_overtime;
        self.has_overtime &= !pace;
        // A shortcut may never cost a mark: only what happens with the real file counts.
        let alone = self.first_mismatch(&Batch::of(vec![suspected.input]))?;
        self.has_overtime |= pace && had_overtime;
        match alone {
            Some(confirmed) if pace && confirmed.reply == Reply::Stopped(Stop::Cpu) => {
                Ok(Some(Mismatch { reply: suspected.reply, ..confirmed }))
            }
            Some(confirmed) => Ok(Some(confirmed)),
            // The fault may depend on what came before, which a fresh process does not clear.
            None => self.first_mismatch(&Batch::of(batch.inputs.clone())),
        }
    }

    /// Starting a program takes longer than most batches do. So all are first asked in one run, in
    /// which the data file is swapped between them. Anything but a quick pass decides nothing, since
    /// a solution may rightly read the file only once.
    pub fn passes_in_one_run(&self, batches: &[Batch]) -> Result<bool> {
        let mut paths = batches.iter().flat_map(|batch| &batch.shortcut).map(|own| &own.path);
        let path = paths.next().filter(|first| batches.len() > 1 && paths.all(|own| own == *first));
        let Some(path) = path else { return Ok(false) };
        let (model, data) = (&self.suite.model, &self.suite.compiler.data);
        let (mut inputs, mut expected, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        for (turn, batch) in batches.iter().enumerate() {
            let swaps = data.swaps(path, turn).map(|(from, to)| format!(">{from}\t{to}\t"));
            let mut swaps: String = swaps.collect();
            let requests = model.requests(&batch.inputs).into_iter();
            lines.extend(requests.map(|line| std::mem::take(&mut swaps) + &line));
            inputs.extend_from_slice(&batch.inputs);
            expected.extend_from_slice(model.expected(batch)?);
        }
        let turns: Vec<_> = batches.iter().map(|batch| batch.shortcut.clone()).collect();
        let transcript = self.ask(&Requests {
            lines: &lines,
            reach: Reach::InTurn(path, &turns),
            allowance: &|place| self.allowance(&inputs[place], false),
            has_overtime: false,
            goes_on: &|place, reply| {
                may_be_right(self.suite, &inputs[place], &expected[place], reply)
            },
            budget: self.budget.min(FOR_ONE_RUN),
            until: self.until,
            seed: self.seed,
        })?;
        let mut replies = transcript.replies;
        if transcript.was_strained || replies.len() < inputs.len() {
            return Ok(false);
        }
        model.sum_up(&inputs, &mut replies)?;
        Ok(replies.into_iter().eq(expected.into_iter().map(Reply::Value)))
    }

    pub fn first_mismatch(&mut self, batch: &Batch) -> Result<Option<Mismatch>> {
        let expected = self.suite.model.expected(batch)?;
        let suite = self.suite;
        let goes_on = |place: usize, reply: &Reply| {
            may_be_right(suite, &batch.inputs[place], &expected[place], reply)
        };
        let mut replies = self.run(batch, &goes_on, self.seed)?.replies;
        self.suite.model.sum_up(&batch.inputs, &mut replies)?;
        let is_right = |place: usize, reply: &Reply| matches!(reply, Reply::Value(text) if *text == expected[place]);
        let wrong = replies.into_iter().enumerate().find(|(place, reply)| !is_right(*place, reply));
        Ok(wrong.map(|(place, reply)| Mismatch {
            input: batch.inputs[place].clone(),
            expected: expected[place].clone(),
            reply,
            follows_others: place > 0,
        }))
    }

    /// The replies to all of `batch`, right or wrong, until one ends the program.
    pub fn ask_all(&mut self, batch: &Batch) -> Result<Vec<Reply>> {
        let mut replies = self.run(batch, &|_, _| true, self.seed)?.replies;
        self.suite.model.sum_up(&batch.inputs, &mut replies)?;
        Ok(replies)
    }

    /// An input that should be random, but gives the very same in one process as in the next.
    pub fn repeated(&mut self, batch: &Batch) -> Result<Option<Input>> {
        let inputs = batch.inputs.iter().filter(|input| input.is_random).cloned().collect();
        let batch = Batch { shortcut: batch.shortcut.clone(), ..Batch::of(inputs) };
        let (mut suspects, mut first): (Vec<usize>, Vec<Reply>) =
            ((0..batch.inputs.len()).collect(), Vec::new());
        for run in 0..3 {
            if suspects.is_empty() {
                break;
            } else if run == 2 {
                // Such a generator must get the same mark every time.
                std::thread::sleep(PAUSE);
            }
            let replies = self.run(&batch, &|_, _| true, &format!("{} {run}", self.seed))?.replies;
            if run == 0 {
                first = replies.clone();
            }
            suspects.retain(|&place| matches!(replies.get(place), Some(reply @ Reply::Value(_)) if Some(reply) == first.get(place)));
        }
        Ok(suspects.first().map(|&place| batch.inputs[place].clone()))
    }

    fn run(
        &mut self,
        batch: &Batch,
        goes_on: &dyn Fn(usize, &Reply) -> bool,
        seed: &str,
    ) -> Result<Transcript> {
        let transcript = self.ask(&Requests {
            lines: &self.suite.model.requests(&batch.inputs),
            reach: batch.reach(),
            allowance: &|place| self.allowance(&batch.inputs[place], batch.shortcut.is_some()),
            has_overtime: self.has_overtime,
            goes_on,
            budget: self.budget.max(Duration::from_secs(1)),
            until: self.until,
            seed,
        })?;
        self.budget = self.budget.saturating_sub(transcript.usage.cpu + transcript.usage.asleep);
        self.has_overtime &= transcript.replies.last() != Some(&Reply::Stopped(Stop::Endless));

        let answered =
            transcript.replies.iter().filter(|reply| !matches!(reply, Reply::Stopped(_))).count();
        match &batch.shortcut {
            None => {
                self.was_strained |= transcript.was_strained && answered == transcript.replies.len()
            }
            Some(shortcut) if answered == batch.inputs.len() && answered > 1 => {
                let forecast = transcript
                    .usage
                    .cpu
                    .mul_f64(self.suite.compiler.data.times_longer(shortcut) / answered as f64);
                let known = self.forecasts.entry(batch.inputs[0].set.comparison).or_default();
                *known = forecast.max(*known);
            }
            Some(_) => {}
        }
        Ok(transcript)
    }

    fn ask(&self, requests: &Requests) -> Result<Transcript> {
        let (compiler, build) = (self.suite.compiler, self.build);
        let Some(path) = build.observer.as_ref().and_then(|observer| observer.path.as_deref())
        else {
            return Ok(Transcript {
                replies: vec![Reply::Stub(String::new())],
                ..Transcript::default()
            });
        };
        let limits = &self.suite.model.limits_for_others();
        Program {
            compiler,
            cell: &build.cell,
            path,
            limits,
            is_of_tests: false,
            build: Some(build),
        }
        .run(requests)
    }

    fn allowance(&self, input: &Input, has_shortcut: bool) -> Usage {
        let limits = self.suite.compiler.tools.limits;
        let share = input.time.min(1e6) * if has_shortcut { SHARE_FOR_A_SHORTCUT } else { 1.0 };
        let mut allowed = Usage::seconds(
            share * f64::from(limits.cpu_seconds),
            share * f64::from(limits.wall_seconds),
        );
        // Speed earns no marks.
        if let Some(&forecast) = self.forecasts.get(&input.set.comparison).filter(|_| !has_shortcut)
        {
            allowed.cpu = allowed.cpu.max(forecast * TIMES_THE_FORECAST);
        }
        allowed
    }
}

/// An answer that has yet to be summed up may be.
fn may_be_right(suite: &Suite, input: &Input, expected: &str, reply: &Reply) -> bool {
    let comparison = &suite.compiler.assignment.comparisons[input.set.comparison];
    matches!(reply, Reply::Value(text) if text == expected || comparison.has_summary)
}
