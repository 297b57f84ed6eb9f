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

/// A solution that is only [`Doubt::Untested`] is asked the first of so many parts of a reserve.
const PARTS_OF_A_RESERVE: usize = 5;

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

/// What the failures with shortcuts that the real file has not repeated say of a solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    None,
    /// It can use only the real file, or was given no other, so the shortcuts have tested nothing.
    Untested,
    /// It has used a shortcut, and given a wrong answer.
    Wrong,
}

/// What came of asking a test's reserve.
pub enum Reserve {
    Passed,
    Missed(Box<Mismatch>),
    /// A limit stopped it. Others are never asked so much, so that is no failure.
    Unsettled,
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
    /// The CPU time for one input, in place of the course's limit, and that of all its runs so far.
    pub most_cpu: Option<Duration>,
    pub cpu: Duration,
    doubt: Doubt,
}

impl<'a> Comparer<'a> {
    pub fn new(
        suite: &'a Suite<'a>,
        build: &'a Build<'a>,
        seed: &'a str,
        until: Option<Instant>,
    ) -> Self {
        let budget = suite.compiler.tools.limits.test_seconds.duration();
        let (forecasts, has_overtime, was_strained, most_cpu, cpu) = Default::default();
        let doubt = if suite.takes_shortcuts { Doubt::None } else { Doubt::Untested };
        Self {
            suite,
            build,
            seed,
            budget,
            until,
            forecasts,
            has_overtime,
            was_strained,
            most_cpu,
            cpu,
            doubt,
        }
    }

    /// The first input of `batch` that is missed with the real data files, if any is.
    pub fn check(&mut self, batch: &Batch) -> Result<Option<Mismatch>> {
        let suspected = match self.first_mismatch(batch)? {
            Some(suspected) if batch.shortcut.is_some() => suspected,
            found => return Ok(found),
        };
        // Overtime with a shortcut has said more than it could with the real file.
        let pace = matches!(suspected.reply, Reply::Stopped(Stop::Slow | Stop::Endless));
        // A shortcut may never cost a mark: only what happens with the real file counts.
        let real = Batch::of(vec![suspected.input]);
        let alone = self.first_mismatch_with(&real, self.has_overtime && !pace)?;
        match alone {
            Some(confirmed) if pace && confirmed.reply == Reply::Stopped(Stop::Cpu) => {
                Ok(Some(Mismatch { reply: suspected.reply, ..confirmed }))
            }
            Some(confirmed) => Ok(Some(confirmed)),
            None => {
                let right = &self.suite.model.expected(&real)?[0];
                let is_wrong = matches!(&suspected.reply, Reply::Value(text) if text != right);
                self.doubt = self.doubt.max(if is_wrong { Doubt::Wrong } else { Doubt::Untested });
                // The fault may depend on what came before, which a fresh process does not clear.
                self.first_mismatch(&Batch::of(batch.inputs.clone()))
            }
        }
    }

    /// A failure that only a shortcut shows may be of right code that counts on the real file. Or the
    /// fault may lie at other places in that file, which many more inputs will find. They have a
    /// test's time to themselves, but under a deadline they leave most of it to the later tests.
    pub fn ask_reserve(self, reserve: &[Batch]) -> Result<Reserve> {
        let reserve = match self.doubt {
            Doubt::None => &[],
            Doubt::Untested => &reserve[..reserve.len().div_ceil(PARTS_OF_A_RESERVE)],
            Doubt::Wrong => reserve,
        };
        let now = Instant::now();
        let until = self.until.map(|until| now + until.saturating_duration_since(now) / 3);
        let mut afresh = Self {
            forecasts: self.forecasts,
            ..Self::new(self.suite, self.build, self.seed, until)
        };
        for batch in reserve {
            if afresh.budget.is_zero() {
                return Ok(Reserve::Unsettled);
            }
            match afresh.first_mismatch(batch)? {
                Some(Mismatch { reply, .. }) if reply.is_a_time_out() || reply.is_out_of_room() => {
                    return Ok(Reserve::Unsettled);
                }
                Some(found) => return Ok(Reserve::Missed(Box::new(found))),
                None => {}
            }
        }
        Ok(Reserve::Passed)
    }

    /// Starting a program takes longer than most batches do. So all are first asked in one run, in
    /// which the data file is swapped between them. This says how many are passed before any is not.
    /// Only a quick pass decides anything, since a solution may rightly read the file only once.
    pub fn passes_in_one_run(&self, batches: &[Batch]) -> Result<usize> {
        let mut paths = batches.iter().flat_map(|batch| &batch.shortcut).map(|own| &own.path);
        let path = paths.next().filter(|first| batches.len() > 1 && paths.all(|own| own == *first));
        let Some(path) = path else { return Ok(0) };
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
            allowance: &|index| self.allowance(&inputs[index], false),
            has_overtime: false,
            goes_on: &|index, reply| {
                may_be_right(self.suite, &inputs[index], &expected[index], reply)
            },
            budget: self.budget.min(FOR_ONE_RUN),
            until: self.until,
            seed: self.seed,
        })?;
        let mut replies = transcript.replies;
        if transcript.was_strained {
            return Ok(0);
        }
        model.sum_up(&inputs, &mut replies)?;
        let mut right =
            replies.into_iter().zip(expected).map(|(reply, text)| reply == Reply::Value(text));
        let is_passed = |batch: &&Batch| batch.inputs.iter().all(|_| right.next() == Some(true));
        Ok(batches.iter().take_while(is_passed).count())
    }

    pub fn first_mismatch(&mut self, batch: &Batch) -> Result<Option<Mismatch>> {
        self.first_mismatch_with(batch, self.has_overtime)
    }

    fn first_mismatch_with(&mut self, batch: &Batch, overtime: bool) -> Result<Option<Mismatch>> {
        let expected = self.suite.model.expected(batch)?;
        let suite = self.suite;
        let goes_on = |index: usize, reply: &Reply| {
            may_be_right(suite, &batch.inputs[index], &expected[index], reply)
        };
        let mut replies = self.run(batch, &goes_on, self.seed, overtime)?.replies;
        self.suite.model.sum_up(&batch.inputs, &mut replies)?;
        let is_right = |index: usize, reply: &Reply| matches!(reply, Reply::Value(text) if *text == expected[index]);
        let wrong = replies.into_iter().enumerate().find(|(index, reply)| !is_right(*index, reply));
        Ok(wrong.map(|(index, reply)| Mismatch {
            input: batch.inputs[index].clone(),
            expected: expected[index].clone(),
            reply,
            follows_others: index > 0,
        }))
    }

    /// The replies to all of `batch`, right or wrong, until one ends the program.
    pub fn ask_all(&mut self, batch: &Batch) -> Result<Vec<Reply>> {
        let mut replies = self.run(batch, &|_, _| true, self.seed, self.has_overtime)?.replies;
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
            let seed = format!("{} {run}", self.seed);
            let replies = self.run(&batch, &|_, _| true, &seed, self.has_overtime)?.replies;
            if run == 0 {
                first = replies.clone();
            }
            suspects.retain(|&index| matches!(replies.get(index), Some(reply @ Reply::Value(_)) if Some(reply) == first.get(index)));
        }
        Ok(suspects.first().map(|&index| batch.inputs[index].clone()))
    }

    fn run(
        &mut self,
        batch: &Batch,
        goes_on: &dyn Fn(usize, &Reply) -> bool,
        seed: &str,
        has_overtime: bool,
    ) -> Result<Transcript> {
        let transcript = self.ask(&Requests {
            lines: &self.suite.model.requests(&batch.inputs),
            reach: batch.reach(),
            allowance: &|index| self.allowance(&batch.inputs[index], batch.shortcut.is_some()),
            has_overtime,
            goes_on,
            budget: self.budget.max(Duration::from_secs(1)),
            until: self.until,
            seed,
        })?;
        self.cpu += transcript.usage.cpu;
        self.budget = self.budget.saturating_sub(transcript.usage.cpu + transcript.usage.asleep);
        if transcript.replies.last() == Some(&Reply::Stopped(Stop::Endless)) {
            self.has_overtime = false;
        }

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
        let mut allowed =
            Usage::seconds(share * limits.cpu_seconds.0, share * limits.wall_seconds.0);
        // Speed earns no marks, unless the input is given less than the usual time.
        let forecast = self.forecasts.get(&input.set.comparison);
        if let Some(&forecast) = forecast.filter(|_| !has_shortcut && input.time >= 1.0) {
            allowed.cpu = allowed.cpu.max(forecast * TIMES_THE_FORECAST);
        }
        Usage { cpu: self.most_cpu.unwrap_or(allowed.cpu), ..allowed }
    }
}

/// An answer that has yet to be summed up may be.
fn may_be_right(suite: &Suite, input: &Input, expected: &str, reply: &Reply) -> bool {
    let comparison = &suite.compiler.assignment.comparisons[input.set.comparison];
    matches!(reply, Reply::Value(text) if text == expected || comparison.has_summary)
}
