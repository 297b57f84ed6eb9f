//! `strong` with the bag empty, when the tiles that are kept are worth just what they can score.

use super::strong::{at_the_end, unseen_value};
use super::{Bot, Choice};
use crate::engine::{Keeps, POINT, Play, RACK_SIZE, Rack, View};

const SETS: usize = 1 << RACK_SIZE;

/// How many plays are tried for what they leave to be played, and how many for their own score.
/// Twice as many gain about half a point a game, and are half as slow again.
const PLANNED: usize = 6;
const PLAIN: usize = 4;

/// With a lead or a deficit of more than this, a few points will not decide the game.
const DECIDED: i32 = 100;

/// About what the other player's turn scores, and so what each further turn of a plan costs.
const USUAL_REPLY: i32 = 25;

/// Against one player, whose tiles are now known, the likeliest plays are each played to the end.
pub fn choose(bot: &mut Bot, view: &View) -> Choice {
    let keeps = at_the_end(&view.rack, unseen_value(view));
    let other = Rack::of(view.unseen.iter().copied())
        .filter(|_| view.players == 2 && view.lead.abs() <= DECIDED);
    let mut plays = bot.generator.best(
        &view.board,
        &view.rack,
        &keeps,
        if other.is_some() { PLAIN } else { 1 },
    );
    // To go out with the best play is seldom beaten.
    if let Some(other) = other.filter(|_| plays.first().is_some_and(|best| best.kept != 0)) {
        for play in planned(bot, view, keeps) {
            plays.extend((!plays.contains(&play)).then_some(play));
        }
        plays.sort_by_cached_key(|&play| -play_out(bot, view, play, other));
    }
    plays.first().map_or(Choice::Pass, |&play| Choice::Play(play))
}

/// The plays that leave the most to be scored, going by what the other tiles can score as the board is.
fn planned(bot: &mut Bot, view: &View, mut keeps: Keeps) -> Vec<Play> {
    let (rack, all) = (&view.rack, (1_usize << view.rack.len()) - 1);
    let mut by_kept: [Option<Play>; SETS] = [None; SETS];
    bot.generator.each(&view.board, rack, |play| {
        let best = &mut by_kept[usize::from(play.kept) % SETS];
        if best.is_none_or(|best| play.score > best.score) {
            *best = Some(play);
        }
    });
    let score = |used: usize| {
        by_kept[all ^ usize::from(rack.first_places(used as u8))].map(|play| play.score)
    };
    let scores: Vec<Option<i32>> = (0..=all).map(score).collect();
    for kept in 1..=all {
        let parts = std::iter::successors(Some(kept), |used| {
            Some((used - 1) & kept).filter(|&used| used != 0)
        });
        let worth =
            |used: usize| Some((scores[used]? - USUAL_REPLY) * POINT + keeps.0[kept ^ used]);
        keeps.0[kept] = parts.filter_map(worth).fold(keeps.0[kept], i32::max);
    }
    let mut plays: Vec<Play> = by_kept.into_iter().flatten().collect();
    plays.sort_by_key(|play| -keeps.worth(play));
    plays.truncate(PLANNED);
    plays
}

/// What a play gains on the other player, if each then makes the plainly best play in turn.
fn play_out(bot: &mut Bot, view: &View, first: Play, other: Rack) -> i32 {
    let (mut board, mut racks) = (view.board.clone(), [view.rack, other]);
    let (mut next, mut gain, mut sign, mut passes) = (Some(first), 0, 1, 0);
    loop {
        passes = if next.is_some() { 0 } else { passes + 1 };
        if let Some(play) = next {
            gain += sign * play.score;
            racks[0] = racks[0].select(play.kept);
            play.lay_on(&mut board);
        }
        if racks[0].is_empty() {
            return gain + sign * 2 * racks[1].value();
        } else if passes == 2 {
            return gain + sign * (racks[1].value() - racks[0].value());
        }
        (racks, sign) = ([racks[1], racks[0]], -sign);
        next = bot
            .generator
            .best(&board, &racks[0], &at_the_end(&racks[0], racks[1].value()), 1)
            .pop();
    }
}
