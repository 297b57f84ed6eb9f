//! `expert` while the bag has tiles: each good candidate is tried against racks that the next
//! player might hold, and the one that most often leads to a win is made.

use super::endgame::Ending;
use super::{Bot, Candidate, Choice};
use crate::engine::{POINT, RACK_SIZE, Rack, Random, Tile, View};

const MOST_CANDIDATES: usize = 12;

/// In points. What a reply can make up for is seldom more; near the end it can be.
const FURTHEST_BEHIND: i64 = 14;
const FURTHEST_BEHIND_NEAR_THE_END: i64 = 35;

/// A candidate starts as if it had had this many trials that bore out `strong`'s view of it,
/// so that a few lucky racks do not overturn that.
const PRIOR_TRIALS: f64 = 10.0;

/// The next player's worth for a turn, on average.
const USUAL_REPLY: f64 = 42.0;

struct Trial {
    candidate: Candidate,
    /// Chances of winning, added up.
    total: f64,
}

pub fn choose(bot: &mut Bot, view: &View, random: &mut Random) -> Choice {
    let plays_out = view.players == 2 && view.in_bag <= RACK_SIZE;
    let candidates = bot.candidates(view, MOST_CANDIDATES);
    let least = candidates[0].worth
        - i64::from(POINT) * if plays_out { FURTHEST_BEHIND_NEAR_THE_END } else { FURTHEST_BEHIND };
    let start = |candidate: &Candidate| Trial {
        candidate: *candidate,
        total: PRIOR_TRIALS
            * chance(view, points(candidate.worth) - USUAL_REPLY, plays_out)
            * if plays_out { 0.1 } else { 1.0 },
    };
    let mut trials: Vec<Trial> =
        candidates.iter().filter(|candidate| candidate.worth >= least).map(start).collect();

    // The weaker half is dropped after each third of the budget.
    let (mut unseen, mut stage) = (view.unseen.clone(), 1);
    while trials.len() > 1 {
        // Every candidate meets the same tiles, so that luck cancels out between them.
        random.shuffle(&mut unseen);
        let outcomes = trials
            .iter()
            .map(|trial| outcome(bot, view, &trial.candidate, unseen.clone(), plays_out));
        let Some(outcomes) = outcomes.collect::<Option<Vec<f64>>>() else { break };
        trials
            .iter_mut()
            .zip(outcomes)
            .for_each(|(trial, gain)| trial.total += chance(view, gain, plays_out));
        trials.sort_by(|one, other| other.total.total_cmp(&one.total));
        if 3 * bot.searches >= stage * bot.budget {
            trials.truncate(trials.len().div_ceil(2).max(2));
            stage += 1;
        }
    }
    trials[0].candidate.choice
}

fn points(worth: i64) -> f64 {
    worth as f64 / f64::from(POINT)
}

/// The chance of winning after gaining so much on the other player. It is why a leader closes the
/// board, and a player who is behind opens it.
fn chance(view: &View, gain: f64, is_final: bool) -> f64 {
    let lead = f64::from(view.lead) + gain + if is_final { 0.0 } else { USUAL_REPLY / 2.0 };
    let uncertainty = if is_final { 14.0 } else { 11.0 * (view.unseen.len() as f64).sqrt() };
    let ratio = lead / uncertainty;
    // An S-curve from arithmetic alone, which gives the same bits on every machine.
    0.5 + 0.5 * ratio / (1.0 + ratio * ratio).sqrt()
}

/// What a candidate gains on the next player, if the unseen tiles lie in the order of `bag`.
fn outcome(
    bot: &mut Bot,
    view: &View,
    candidate: &Candidate,
    mut bag: Vec<Tile>,
    plays_out: bool,
) -> Option<f64> {
    if bot.is_spent() {
        return None;
    }
    let (choice, mut board) = (candidate.choice, view.board.clone());
    choice.lay(&mut board);
    let mut racks = [Rack::EMPTY.refilled(&mut bag), choice.kept(&view.rack)];
    if !plays_out {
        let goes_out = view.in_bag == 0 && racks[1].is_empty();
        // With no reply to look for, the trial must still use up some of the budget.
        bot.searches += usize::from(goes_out);
        let reply = if goes_out {
            0
        } else {
            bot.rank(&board, &racks[0], view.in_bag, racks[1].value(), true, 1)[0].worth
        };
        return Some(points(candidate.worth - reply));
    } else if matches!(choice, Choice::Exchange(_)) {
        racks[1] = racks[1].refilled(&mut bag);
        bag.splice(
            0..0,
            view.rack
                .without(choice.kept(&view.rack).tiles().iter().copied())
                .ok()?
                .tiles()
                .to_vec(),
        );
    }
    racks[1] = racks[1].refilled(&mut bag);

    // `strong` plays both sides to the end. The first rack is that of the player on turn.
    let (mut gain, mut sign) = (choice.score(), -1);
    for _ in 0..2 * RACK_SIZE {
        if bag.is_empty() {
            let ending = Ending { board, own: racks[0], other: racks[1], scoreless_left: 2 };
            return Some(f64::from(gain + sign * ending.margin(bot, &[], -i32::MAX, i32::MAX)?));
        }
        let next = bot.rank(&board, &racks[0], bag.len().min(RACK_SIZE - 1), 0, false, 1)[0].choice;
        next.lay(&mut board);
        (gain, sign) = (gain + sign * next.score(), -sign);
        racks = [racks[1], next.kept(&racks[0]).refilled(&mut bag)];
    }
    Some(f64::from(gain))
}
