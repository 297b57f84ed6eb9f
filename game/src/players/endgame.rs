//! `expert` with the bag empty. Both racks are then known, so the rest of the game can be searched.
//!
//! Alpha-beta, over ever more of `strong`'s best plays at each depth until the budget is spent.
//! Beyond that depth, each side makes the plainly best play. It starts from the choice of `strong`.

use super::{Bot, Choice, closing};
use crate::engine::{Board, Rack, View};

#[rustfmt::skip]
const WIDTHS: [&[usize]; 8] = [
    &[6], &[12, 3], &[24, 6], &[40, 10, 3], &[80, 16, 5], &[150, 30, 8, 3], &[400, 60, 15, 6, 3],
    &[2000, 300, 60, 20, 8, 4],
];

/// As the player on turn sees it.
#[derive(Clone)]
pub struct Ending {
    pub board: Board,
    pub own: Rack,
    pub other: Rack,
    pub scoreless_left: usize,
}

pub fn choose(bot: &mut Bot, view: &View) -> Choice {
    let other = Rack::of(view.unseen.iter().copied()).expect("the unseen tiles are the other rack");
    let ending = Ending {
        board: view.board.clone(),
        own: view.rack,
        other,
        scoreless_left: view.scoreless_left,
    };
    let mut best = closing::choose(bot, view);
    for widths in WIDTHS {
        let mut choices = ending.choices(bot, widths);
        // With the last best searched first, even an unfinished pass can only improve on it.
        choices.retain(|&choice| choice != best);
        let mut margin = -i32::MAX;
        for choice in [best].into_iter().chain(choices) {
            match ending.after(bot, choice, &widths[1..], margin, i32::MAX) {
                Some(found) if found > margin => (best, margin) = (choice, found),
                Some(_) => {}
                None => return best,
            }
        }
    }
    best
}

impl Ending {
    fn choices(&self, bot: &mut Bot, widths: &[usize]) -> Vec<Choice> {
        let ranked = bot.rank(
            &self.board,
            &self.own,
            0,
            self.other.value(),
            false,
            widths.first().copied().unwrap_or(1),
        );
        let mut choices: Vec<Choice> = ranked.iter().map(|candidate| candidate.choice).collect();
        choices
            .extend((widths.len() > 1 && !choices.contains(&Choice::Pass)).then_some(Choice::Pass));
        choices
    }

    /// What the player on turn gains on the other from here, or `None` if the budget runs out.
    pub fn margin(
        &self,
        bot: &mut Bot,
        widths: &[usize],
        mut least: i32,
        most: i32,
    ) -> Option<i32> {
        if bot.is_spent() {
            return None;
        }
        let mut best = -i32::MAX;
        for choice in self.choices(bot, widths) {
            best = best.max(self.after(
                bot,
                choice,
                widths.get(1..).unwrap_or_default(),
                least,
                most,
            )?);
            least = least.max(best);
            if least >= most {
                break;
            }
        }
        Some(best)
    }

    fn after(
        &self,
        bot: &mut Bot,
        choice: Choice,
        widths: &[usize],
        least: i32,
        most: i32,
    ) -> Option<i32> {
        let (score, kept) = (choice.score(), choice.kept(&self.own));
        let scoreless_left = if score == 0 { self.scoreless_left - 1 } else { 6 };
        if kept.is_empty() {
            return Some(score + 2 * self.other.value());
        } else if scoreless_left == 0 {
            return Some(self.other.value() - kept.value());
        }
        let mut next =
            Self { board: self.board.clone(), own: self.other, other: kept, scoreless_left };
        choice.lay(&mut next.board);
        Some(
            score
                - next.margin(
                    bot,
                    widths,
                    score.saturating_sub(most),
                    score.saturating_sub(least),
                )?,
        )
    }
}
