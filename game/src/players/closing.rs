//! `strong` with the bag empty, when a few more searches can decide a close game.

use super::bot::Bot;
use super::choice::Choice;
use super::ending::{Ending, at_the_end};
use super::plan;
use crate::engine::{Play, View};

/// How many plays are tried for what they leave to be played, and how many for their own score.
/// Together they win 1.4 more games in a hundred. Twice as many add 0.1, and slow a game by a tenth.
const PLANNED: usize = 16;
const PLAIN: usize = 4;

/// If the plain choices end with a lead or a deficit of more than this, better ones seldom change the winner.
const DECIDED: i32 = 30;

/// Against one player, whose tiles are now known, the likeliest plays are each played to the end.
pub fn choose(bot: &mut Bot, view: &View) -> Choice {
    let leave_values = at_the_end(&view.rack, view.unseen_value());
    let Some(plain) = bot.best(&view.board, &view.rack, &leave_values, 1).pop() else {
        return Choice::Pass;
    };
    // To go out with the best play is seldom beaten.
    let Some(ending) = Ending::of(view).filter(|_| plain.leave != 0) else {
        return Choice::Play(plain);
    };
    let mut best = (ending.play_out(bot, Choice::Play(plain)), plain);
    if (view.lead + best.0).abs() <= DECIDED {
        let mut tried = vec![plain];
        for play in [bot.best(&view.board, &view.rack, &leave_values, PLAIN), planned(bot, &ending)]
            .concat()
        {
            if !tried.contains(&play) {
                tried.push(play);
                best = best.max((ending.play_out(bot, Choice::Play(play)), play));
            }
        }
    }
    Choice::Play(best.1)
}

/// The plays that leave the most to be scored.
fn planned(bot: &mut Bot, ending: &Ending) -> Vec<Play> {
    let by_leave = plan::by_leave(&bot.all(&ending.board, &ending.own));
    let leave_values = plan::leave_values(&by_leave, &ending.own, ending.other.value());
    let mut plays: Vec<Play> = by_leave.into_iter().flatten().collect();
    plays.sort_by_key(|play| -leave_values.equity(play));
    plays.truncate(PLANNED);
    plays
}
