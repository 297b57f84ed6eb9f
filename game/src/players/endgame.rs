//! Solves an [`Ending`] by alpha-beta, with a table of the positions that it has seen.
//!
//! Each level looks at more plays than the last, and the final one at all of them, which is exact.

use std::ops::ControlFlow::{Break, Continue};

use rustc_hash::FxHashMap;

use super::bot::Bot;
use super::choice::Choice;
use super::ending::Ending;
use super::{closing, plan};
use crate::engine::{Rack, View};

/// For each level but the last, how many plays are tried at each turn. Later turns have only the plain choice.
const WIDTHS: [&[usize]; 7] =
    [&[6], &[12, 3], &[24, 6], &[40, 10, 3], &[80, 16, 5], &[150, 30, 8, 3], &[400, 60, 15, 6, 3]];
pub const LEVELS: usize = WIDTHS.len() + 1;

/// The table starts again at this size, which is about 60 MB.
const MOST_POSITIONS: usize = 800_000;
const ANY: (i32, i32) = (-i32::MAX, i32::MAX);

/// The turns to the end of the game, and what they gain on the other player.
#[derive(Debug, Clone)]
pub struct Line {
    pub choices: Vec<Choice>,
    pub gain: i32,
    pub is_exact: bool,
}

/// How widely to search.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Limited { level: u8, turn: u8 },
    Whole,
}

/// What is known of a position's gain. Bounds hold only for the reach that found them.
#[derive(Clone, Copy)]
struct Known {
    reach: Reach,
    least: i32,
    most: i32,
    best: Choice,
}

#[derive(Default)]
pub struct Solver {
    table: FxHashMap<(u64, Rack, Rack, bool), Known>,
}

/// `expert`'s choice. It starts from that of `strong`.
pub fn choose(bot: &mut Bot, view: &View, ending: &Ending) -> Choice {
    let (mut solver, mut best) = (Solver::default(), closing::choose(bot, view));
    // The last best is searched first, so even an unfinished level can only improve on it.
    (0..LEVELS).try_for_each(|level| {
        solver.try_choices(bot, ending, Reach::of(level), ANY, &mut best).map(drop)
    });
    best
}

impl Reach {
    fn of(level: usize) -> Self {
        if level < WIDTHS.len() {
            Self::Limited { level: level as u8, turn: 0 }
        } else {
            Self::Whole
        }
    }

    fn width(self) -> usize {
        let Self::Limited { level, turn } = self else { return usize::MAX };
        WIDTHS[usize::from(level)].get(usize::from(turn)).copied().unwrap_or(1)
    }

    fn next(self) -> Self {
        let Self::Limited { level, turn } = self else { return self };
        Self::Limited { level, turn: turn + 1 }
    }
}

/// Each method gives `None` if the bot's budget runs out.
impl Solver {
    /// The best line at a level below [`LEVELS`], or the best that starts with `first`.
    pub fn line(
        &mut self,
        bot: &mut Bot,
        ending: &Ending,
        level: usize,
        first: Option<Choice>,
    ) -> Option<Line> {
        let (mut now, mut reach, mut given) = (ending.clone(), Reach::of(level), first);
        let mut line = Line { choices: Vec::new(), gain: 0, is_exact: reach == Reach::Whole };
        loop {
            let choice = given.take().or_else(|| Some(self.search(bot, &now, reach, ANY)?.1))?;
            let sign = if line.choices.len().is_multiple_of(2) { 1 } else { -1 };
            line.choices.push(choice);
            line.gain += sign * choice.score();
            match now.after(choice) {
                Break(settled) => return Some(Line { gain: line.gain + sign * settled, ..line }),
                Continue(next) => (now, reach) = (next, reach.next()),
            }
        }
    }

    /// The best gain and its choice. A gain outside `window` is only a bound.
    fn search(
        &mut self,
        bot: &mut Bot,
        ending: &Ending,
        reach: Reach,
        window: (i32, i32),
    ) -> Option<(i32, Choice)> {
        if bot.is_spent() {
            return None;
        }
        let key = (ending.board.fingerprint(), ending.own, ending.other, ending.is_last_chance);
        let earlier = self.table.get(&key).copied();
        let mut known = earlier.filter(|known| known.reach == reach);
        match known {
            Some(Known { least, most, best, .. }) if least >= window.1 || least == most => {
                return Some((least, best));
            }
            Some(Known { most, best, .. }) if most <= window.0 => return Some((most, best)),
            _ => {}
        }
        let (gain, best) = if reach.width() == 1 {
            let plain = ending.plain_choice(bot);
            (self.gain_of(bot, ending, plain, reach, window)?, plain)
        } else {
            let mut best = earlier.map_or_else(|| ending.plain_choice(bot), |known| known.best);
            (self.try_choices(bot, ending, reach, window, &mut best)?, best)
        };
        let known = known.get_or_insert(Known { reach, least: ANY.0, most: ANY.1, best });
        if gain > window.0 {
            (known.least, known.best) = (gain, best);
        }
        if gain < window.1 {
            known.most = gain;
        }
        if self.table.len() >= MOST_POSITIONS {
            self.table.clear();
        }
        self.table.insert(key, *known);
        Some((gain, best))
    }

    /// Tries `best`, and then the others. Each of those is first only asked whether it is better.
    fn try_choices(
        &mut self,
        bot: &mut Bot,
        ending: &Ending,
        reach: Reach,
        (least, most): (i32, i32),
        best: &mut Choice,
    ) -> Option<i32> {
        let first = *best;
        let mut best_gain = self.gain_of(bot, ending, first, reach, (least, most))?;
        if best_gain >= most {
            return Some(best_gain);
        }
        for choice in likeliest(bot, ending, reach.width()).filter(|&choice| choice != first) {
            let to_beat = least.max(best_gain);
            let mut gain = self.gain_of(bot, ending, choice, reach, (to_beat, to_beat + 1))?;
            if to_beat < gain && gain < most {
                gain = self.gain_of(bot, ending, choice, reach, (to_beat, most))?;
            }
            if gain > best_gain {
                (best_gain, *best) = (gain, choice);
            }
            if best_gain >= most {
                break;
            }
        }
        Some(best_gain)
    }

    fn gain_of(
        &mut self,
        bot: &mut Bot,
        ending: &Ending,
        choice: Choice,
        reach: Reach,
        (least, most): (i32, i32),
    ) -> Option<i32> {
        let score = choice.score();
        Some(match ending.after(choice) {
            Break(settled) => score + settled,
            Continue(next) => {
                let window = (score.saturating_sub(most), score.saturating_sub(least));
                score - self.search(bot, &next, reach.next(), window)?.0
            }
        })
    }
}

/// Up to `width` plays, best plan first, and then a pass.
fn likeliest(bot: &mut Bot, ending: &Ending, width: usize) -> impl Iterator<Item = Choice> + use<> {
    let mut plays = bot.all(&ending.board, &ending.own);
    let by_leave = plan::by_leave(&plays);
    let leave_values = plan::leave_values(&by_leave, &ending.own, ending.other.value());
    // Of the plays that go out, only the highest can be best.
    plays.retain(|&play| play.leave != 0 || Some(play) == by_leave[0]);
    plays.sort_by_key(|play| -leave_values.equity(play));
    plays.into_iter().take(width).map(Choice::Play).chain([Choice::Pass])
}
