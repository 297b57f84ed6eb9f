//! Tries small changes to the model, and lists those that no test notices.

use anyhow::Result;

use crate::authoring::checklist::Checklist;
use crate::common::{interrupt, parallel, progress, terminal};
use crate::course::{Limits, Seconds};
use crate::pipeline::Run;
use crate::rust::mutants::{self, Mutant};
use crate::rust::{Compiler, Examiner, Tools};
use crate::set_up::SetUp;

/// Of a larger model's changes, so many are tried, spread evenly over it.
const MOST_TRIED: usize = 300;

/// Many changes make a loop endless. They are given so long, if the model needs no longer.
const BRIEF_SECONDS: f64 = 2.0;

pub fn advise(set_up: &SetUp, run: &Run, checklist: &Checklist) -> Result<()> {
    let SetUp { assignment, course, .. } = set_up;
    let mut all = mutants::of(&assignment.model, &assignment.interface);
    all.retain(|mutant| !assignment.is_of_students_tests(&mutant.path));
    let tried: Vec<&Mutant> = all.iter().step_by(all.len().div_ceil(MOST_TRIED).max(1)).collect();
    terminal::note(&format!(
        "Trying {} small changes to the model. --no-mutants skips this.",
        tried.len()
    ));
    let brief = Limits {
        cpu_seconds: Seconds(course.limits.cpu_seconds.0.min(BRIEF_SECONDS)),
        wall_seconds: Seconds(course.limits.wall_seconds.0.min(BRIEF_SECONDS)),
        ..course.limits.clone()
    };
    let outcomes = match try_all(set_up, run, &brief, &tried)? {
        Some(outcomes) => outcomes,
        None => try_all(set_up, run, &course.limits, &tried)?.unwrap_or_default(),
    };

    let compiled = outcomes.iter().flatten().count();
    let survivors = tried.iter().zip(&outcomes).filter(|(_, passes)| **passes == Some(true));
    let survivors: Vec<String> = survivors
        .map(|(mutant, _)| format!("{}:{}: {}", mutant.path, mutant.line, mutant.change))
        .collect();
    let caught = format!(
        "The tests catch {} of {compiled} small changes to the model.",
        compiled - survivors.len()
    );
    if survivors.is_empty() {
        checklist.note(&caught);
    } else {
        checklist.advise(
            &format!("{caught} These survive. Add a test for each one that makes the model wrong:"),
            &survivors,
        );
    }
    Ok(())
}

/// For each mutant, whether it passes every test, if it compiles. `None` if the model itself fails.
fn try_all(
    set_up: &SetUp,
    run: &Run,
    limits: &Limits,
    mutants: &[&Mutant],
) -> Result<Option<Vec<Option<bool>>>> {
    let (SetUp { assignment, prepared, .. }, plan) = (set_up, &run.brief.plan);
    let compiler = Compiler::new(Tools { limits, ..set_up.tools() }, assignment)?;
    let examiner = Examiner::new(&compiler, prepared, plan, run.secret, run.options())?;
    if examiner.passes(&assignment.model)? != Some(true) {
        return Ok(None);
    }
    let step = progress::counted("Changing the model", mutants.len());
    let outcomes = parallel::map_jobs(parallel::jobs(run.jobs), mutants, |mutant| {
        interrupt::check()?;
        let _step = progress::step(format!("the change at {}:{}", mutant.path, mutant.line));
        examiner.passes(&mutant.solution).inspect(|_| step.advance())
    });
    outcomes.into_iter().collect::<Result<_>>().map(Some)
}
