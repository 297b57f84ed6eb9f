//! `easy`: short words and modest scores, so that a beginner can win.

use super::bot::Bot;
use super::choice::Choice;
use crate::engine::{Random, View, rules};

const LONGEST_WORD: usize = 5;

pub fn choose(bot: &mut Bot, view: &View, random: &mut Random) -> Choice {
    let aim = 6 + random.below(9) as i32;
    let mut plays = bot.all(&view.board, &view.rack);
    random.shuffle(&mut plays);
    // Three or four tiles at a time keep the board open and the game moving.
    plays.sort_by_key(|play| {
        (play.score - aim).abs() + 3 * 3_usize.saturating_sub(play.tile_count()) as i32
    });
    let is_short = |play: &&crate::engine::Play| {
        let scored = rules::score(bot.layout, &view.board, &play.placed(&view.board));
        scored.is_ok_and(|scored| scored.words[0].text.len() <= LONGEST_WORD)
    };
    plays
        .iter()
        .find(is_short)
        .or(plays.first())
        .map_or_else(|| Choice::without_a_play(view), |&play| Choice::Play(play))
}
