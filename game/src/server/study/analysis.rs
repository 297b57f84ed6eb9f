//! A longer look at one turn of a game for two: a simulation, or with the bag empty, a solution.

use std::ops::ControlFlow::Continue;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::verdict::{Judge, Offer};
use crate::classroom;
use crate::engine::{Layout, Lexicon, View};
use crate::notation::xml;
use crate::players::{
    Bot, Candidate, Choice, Ending, Inference, LEVELS, Line, Prospect, Simulation, Solver, chance,
};
use crate::server::record::{origin, racks};
use crate::server::shown;

/// By then a chance is known to about a third of a point in a hundred.
const MOST_TRIALS: u64 = 10_000;
const TRIALS_AT_A_TIME: u64 = 100;
const USUAL_SECONDS: f64 = 60.0;
const MOST_SECONDS: f64 = 600.0;

/// `record` and `board` are as a study gave them, and `turn` is a place in its steps.
#[derive(Deserialize)]
pub struct Question {
    pub record: String,
    pub board: String,
    pub turn: usize,
    pub seconds: Option<f64>,
}

/// What is known of one choice. Only an endgame has a line.
struct Finding {
    choice: Choice,
    prospect: Prospect,
    line: Option<Line>,
}

/// Gives `tell` ever better answers, until it is sure, its time is up or it is stopped.
pub fn run(
    question: &Question,
    lexicon: &Lexicon,
    allow_slurs: bool,
    is_stopped: &(dyn Fn() -> bool + Sync),
    tell: impl Fn(Value),
) -> Result<(), String> {
    let layout = &xml::parse(&question.board).map_err(|error| format!("The board, {error}."))?;
    let (record, mut course) = origin::read(&question.record, layout)?;
    racks::work_out(&record, &mut course);
    let time =
        Duration::from_secs_f64(question.seconds.unwrap_or(USUAL_SECONDS).clamp(0.0, MOST_SECONDS));
    let started = Instant::now();
    let is_out_of_time = || is_stopped() || started.elapsed() > time;

    let mut judge = Judge { lexicon, layout, bot: classroom::bot(lexicon, layout, allow_slurs) };
    let verdict = match course.steps.get(question.turn) {
        _ if record.players.len() != 2 => {
            return Err("Only a game for two can be simulated.".into());
        }
        _ if course.next_choice(question.turn) != Some(question.turn) => {
            return Err("Nobody has a turn to take there.".into());
        }
        Some(step) => judge.turn(step),
        None => judge.position(&course.last),
    };
    let Offer { view, best, played } = &verdict.offer.ok_or(verdict.remarks.join(" "))?;
    let mut bot = judge.bot;
    (bot.budget, bot.is_out_of_time) = (usize::MAX, &is_out_of_time);

    let played_apart = played
        .filter(|played| !best.iter().any(|other| is_same(view, other.choice, played.choice)));
    let candidates: Vec<Candidate> = best.iter().copied().chain(played_apart).collect();
    let tell = |findings: &[Finding], trials| {
        tell(answer(layout, view, findings, played.map(|played| played.choice), trials))
    };
    match Ending::of(view) {
        Some(ending) => {
            _ = solve(&mut bot, view, &ending, &candidates, |findings| tell(findings, None))
        }
        None => {
            simulate(&mut bot, view, &candidates, |findings, trials| tell(findings, Some(trials)))
        }
    }
    Ok(())
}

/// Equal tiles at other places on the rack, or one tile that is said to lie the other way, are the same choice.
fn is_same(view: &View, one: Choice, other: Choice) -> bool {
    one.action(view) == other.action(view)
}

fn simulate(bot: &mut Bot, view: &View, candidates: &[Candidate], tell: impl Fn(&[Finding], u64)) {
    // People's plays say too little of their leaves to go by.
    let mut simulation = Simulation::new(bot, view, candidates, Inference::default(), 0);
    while simulation.trials < MOST_TRIALS && !bot.is_spent() {
        simulation.run(bot, TRIALS_AT_A_TIME);
        let findings = simulation.tallies.iter().map(|tally| Finding {
            choice: tally.candidate.choice,
            prospect: tally.prospect,
            line: None,
        });
        tell(&findings.collect::<Vec<_>>(), simulation.trials);
    }
}

/// The best line of all comes first, which need not start with a candidate.
fn solve(
    bot: &mut Bot,
    view: &View,
    ending: &Ending,
    candidates: &[Candidate],
    tell: impl Fn(&[Finding]),
) -> Option<()> {
    let (mut solver, mut findings) = (Solver::default(), Vec::<Finding>::new());
    let mut choices: Vec<Choice> = candidates.iter().map(|candidate| candidate.choice).collect();
    let learn = |findings: &mut Vec<Finding>, line: Line| {
        let (choice, lead) = (line.choices[0], view.lead + line.gain);
        let chance = if line.is_exact { chance::decided(lead) } else { chance::played_out(lead) };
        findings.retain(|finding| !is_same(view, finding.choice, choice));
        findings.push(Finding {
            choice,
            prospect: Prospect { chance, gain: line.gain.into() },
            line: Some(line),
        });
    };
    for level in 0..LEVELS {
        let best = solver.line(bot, ending, level, None)?;
        choices.retain(|&choice| !is_same(view, choice, best.choices[0]));
        let (first, is_exact) = (best.choices[0], best.is_exact);
        learn(&mut findings, best);
        // What was played comes last among the candidates, and is wanted most.
        for &choice in choices.iter().rev() {
            if is_exact {
                tell(&findings);
            }
            learn(&mut findings, solver.line(bot, ending, level, Some(choice))?);
        }
        choices.push(first);
        tell(&findings);
    }
    Some(())
}

fn answer(
    layout: &Layout,
    view: &View,
    findings: &[Finding],
    played: Option<Choice>,
    trials: Option<u64>,
) -> Value {
    // The first exact line is of the best play, so no estimate may stand above it.
    let is_exact = |finding: &Finding| finding.line.as_ref().is_some_and(|line| line.is_exact);
    let mut ranked: Vec<&Finding> = findings.iter().collect();
    ranked.sort_by(|one, other| {
        is_exact(other)
            .cmp(&is_exact(one))
            .then(other.prospect.merit().total_cmp(&one.prospect.merit()))
    });
    let described = |finding: &&Finding| {
        let mut play = shown::choice(layout, &view.board, &view.rack, finding.choice);
        play["chance"] = finding.prospect.chance.into();
        play["behind"] =
            ((ranked[0].prospect.gain - finding.prospect.gain).max(0.0).round() as i64).into();
        if let Some(line) = &finding.line {
            play["line"] = turns(layout, view, line).into();
            play["final_lead"] = (view.lead + line.gain).into();
            play["is_exact"] = line.is_exact.into();
        }
        play
    };
    let played = ranked
        .iter()
        .find(|finding| played.is_some_and(|played| is_same(view, finding.choice, played)));
    json!({ "trials": trials, "played": played.map(described), "best": ranked.iter().map(described).collect::<Vec<_>>() })
}

fn turns(layout: &Layout, view: &View, line: &Line) -> Vec<Value> {
    let mut now = Ending::of(view);
    let turn = |&choice: &Choice| {
        let ending = now.take()?;
        if let Continue(next) = ending.after(choice) {
            now = Some(next);
        }
        Some(shown::choice(layout, &ending.board, &ending.own, choice))
    };
    line.choices.iter().map_while(turn).collect()
}
