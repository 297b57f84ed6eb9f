//! A test that has `within`: the solution's CPU time beside the model's, in the same run.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::cases::{CaseResults, CaseRunner};
use super::comparing::Comparer;
use super::miss::{self, Miss};
use super::protocol::{Reply, Stop};
use super::suite::Suite;
use crate::evidence::Timing;
use crate::rust::build::Build;

/// Less than this is the time of starting a program, and says nothing of the work.
pub const SHORTEST: f64 = 0.005;

/// Code is stopped at so many times what it is allowed, but not before this many seconds.
const TIMES_UNTIL_STOPPED: f64 = 3.0;
const SOONEST_STOP: f64 = 0.25;

/// One measurement decides if it is under this share of what is allowed. Otherwise the solution and
/// the model take turns, and each is given its best time.
const SURELY_QUICK: f64 = 0.6;
const FEWEST_TURNS: usize = 2;
const MOST_TURNS: usize = 6;

/// Turns go on while the time is within this factor of the line. It is held if it ends within the next.
const NEAR: f64 = 1.4;
const TOO_NEAR: f64 = 1.15;

/// What came of timing one test.
pub struct Timed {
    pub miss: Option<Miss>,
    /// `None` if it failed for something other than speed.
    pub timing: Option<Timing>,
    pub cases: CaseResults,
}

/// One run of all that a test is made of.
struct Lap {
    miss: Option<Miss>,
    seconds: f64,
    cases: CaseResults,
}

pub fn take(
    suite: &Suite,
    build: &Build,
    index: usize,
    within: f64,
    until: Option<Instant>,
) -> Result<Timed> {
    let model_seconds = usual_time(suite, index)?;
    let most = (TIMES_UNTIL_STOPPED * within * model_seconds).max(SOONEST_STOP);
    let Lap { miss, seconds, cases } = lap(suite, build, index, Some(most), until)?;
    let stopped = miss.as_ref().and_then(Miss::reply) == Some(&Reply::Stopped(Stop::Cpu));
    if miss.is_some() && !stopped {
        return Ok(Timed { miss, timing: None, cases });
    }
    let mut timing = Timing { seconds, model_seconds, within, stopped };
    if !stopped && timing.share() > SURELY_QUICK {
        (timing.seconds, timing.model_seconds) = (f64::MAX, f64::MAX);
        for turn in 1..=MOST_TURNS {
            timing.model_seconds = timing.model_seconds.min(model_lap(suite, index)?);
            let again = lap(suite, build, index, Some(most), until)?;
            // A run that ends early has not done all the work.
            timing.seconds =
                timing.seconds.min(if again.miss.is_none() { again.seconds } else { seconds });
            if turn >= FEWEST_TURNS && !is_within(timing, NEAR) {
                break;
            }
        }
    }
    let miss = (stopped || timing.share() > 1.0).then(|| Miss::Whole(too_slow(timing)));
    Ok(Timed { miss, timing: Some(timing.rounded()), cases })
}

/// For the instructor, if another day's measurement could give the other verdict.
pub fn hold(timing: Timing, index: usize) -> Option<String> {
    (!timing.stopped && is_within(timing, TOO_NEAR)).then(|| {
        format!(
            "Its time in test {} is within {:.0}% of what is allowed, even when measured again, so \
             it could fall on either side.",
            index + 1,
            100.0 * (TOO_NEAR - 1.0)
        )
    })
}

fn is_within(timing: Timing, factor: f64) -> bool {
    (1.0 / factor..=factor).contains(&timing.share())
}

fn too_slow(timing: Timing) -> Reply {
    let right = if timing.stopped { "" } else { " gives the right answers, but" };
    let reason = format!(
        "Your code{right} is too slow. Look for work that is done over and over, such as a search, \
         a copy or a `println!` inside a loop."
    );
    Reply::Wrong { reason, detail: String::new() }
}

/// The model's best of a few, which is measured once for a class.
fn usual_time(suite: &Suite, index: usize) -> Result<f64> {
    if let Some(known) = suite.model_times.lock().unwrap().get(&index) {
        return Ok(*known);
    }
    let laps = (0..3).map(|_| model_lap(suite, index));
    let best = laps.collect::<Result<Vec<_>>>()?.into_iter().fold(f64::MAX, f64::min);
    Ok(*suite.model_times.lock().unwrap().entry(index).or_insert(best))
}

/// The model has one folder to run in, so jobs take turns.
fn model_lap(suite: &Suite, index: usize) -> Result<f64> {
    let _turn = suite.model_times.lock().unwrap();
    let model = suite.pacemaker.as_ref().expect("it is built for any test that has `within`");
    match lap(suite, model, index, None, None)? {
        Lap { miss: None, seconds, .. } => Ok(seconds),
        _ => {
            bail!("the model failed \"{}\" while it was being timed", suite.plan.tests[index].title)
        }
    }
}

/// Each case or input may take `most` seconds, or else the course's limit.
fn lap(
    suite: &Suite,
    build: &Build,
    index: usize,
    most: Option<f64>,
    until: Option<Instant>,
) -> Result<Lap> {
    let (test, most) = (&suite.plan.tests[index], most.map(Duration::from_secs_f64));
    let (mut runner, mut cases): (CaseRunner, _) =
        (suite.runner(false, until), CaseResults::default());
    runner.allowance.cpu = most.unwrap_or(runner.allowance.cpu);
    runner.run(build, &[&test.cases], &mut cases)?;
    let mut miss = miss::first_among(test, &cases);
    let mut comparer = Comparer::new(suite, build, &suite.seed, until);
    comparer.most_cpu = most;
    for batch in &suite.hidden[index] {
        if miss.is_none() {
            miss = comparer.check(batch)?.map(|found| Miss::Input(Box::new(found)));
        }
    }
    Ok(Lap { miss, seconds: (cases.cpu + comparer.cpu).as_secs_f64().max(SHORTEST), cases })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(0.25, false, false)]
    #[case(0.27, false, true)]
    #[case(0.34, false, true)]
    #[case(0.35, false, false)]
    #[case(0.30, true, false)]
    fn only_a_time_near_the_line_is_held(
        #[case] seconds: f64,
        #[case] stopped: bool,
        #[case] is_held: bool,
    ) {
        let timing = Timing { seconds, model_seconds: 0.1, within: 3.0, stopped };
        assert_eq!(hold(timing, 0).is_some(), is_held);
    }
}
