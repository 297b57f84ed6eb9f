//! `strong`: the score, plus the worth of the tiles that are kept.

use super::Bot;
use crate::engine::{Action, Board, Keeps, POINT, Play, RACK_SIZE, Rack, View};

/// Not going out gives the other player another turn, which is worth about this.
const COST_OF_STAYING_IN: i32 = 10;

/// With the bag empty: how many plays are tried, and about what the other player's turn scores.
const PLANS: usize = 30;
const USUAL_REPLY: i64 = 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Choice {
    Play(Play),
    /// A bit for each place on the rack whose tile is kept.
    Exchange(u8),
    Pass,
}

impl Choice {
    pub fn action(self, view: &View) -> Action {
        match self {
            Self::Play(play) => play.action(&view.board),
            Self::Exchange(kept) => Action::Exchange(view.rack.select(!kept)),
            Self::Pass => Action::Pass,
        }
    }

    pub fn score(self) -> i32 {
        if let Self::Play(play) = self { play.score } else { 0 }
    }

    pub fn kept(self, rack: &Rack) -> Rack {
        rack.select(match self {
            Self::Play(Play { kept, .. }) | Self::Exchange(kept) => kept,
            Self::Pass => u8::MAX,
        })
    }

    pub(super) fn lay(self, board: &mut Board) {
        if let Self::Play(play) = self {
            board.lay(play.placed(board));
        }
    }

    pub(super) fn without_a_play(view: &View) -> Self {
        if view.in_bag >= RACK_SIZE { Self::Exchange(0) } else { Self::Pass }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub choice: Choice,
    /// In hundredths of a point.
    pub worth: i64,
}

impl Bot<'_> {
    /// Up to `wanted` choices by `strong`'s reckoning, best first. There is always at least one.
    pub fn candidates(&mut self, view: &View, wanted: usize) -> Vec<Candidate> {
        let others = unseen_value(view);
        // An exchange that would end the game is no way to a better rack.
        let may_exchange = view.scoreless_left > view.players;
        self.rank(&view.board, &view.rack, view.in_bag, others, may_exchange, wanted)
    }

    /// Once nothing more is drawn, the tiles that are kept are worth just what they can score next.
    pub(super) fn with_the_next_turn_in_mind(&mut self, view: &View) -> Choice {
        let candidates = self.candidates(view, PLANS);
        let loss = |&Candidate { choice, worth }: &Candidate| {
            let kept = choice.kept(&view.rack);
            if kept.is_empty() {
                return -worth;
            }
            let mut board = view.board.clone();
            choice.lay(&mut board);
            let next = self.rank(&board, &kept, 0, 0, false, 1)[0].worth;
            (USUAL_REPLY - i64::from(choice.score())) * i64::from(POINT) - next
        };
        candidates.into_iter().min_by_key(loss).map_or(Choice::Pass, |best| best.choice)
    }

    /// What a turn that scores `score` and keeps `kept` is worth by the same reckoning.
    pub fn worth(&self, view: &View, score: i32, kept: &Rack) -> i64 {
        let keeps = self.keeps(kept, view.in_bag, unseen_value(view));
        i64::from(score) * i64::from(POINT) + i64::from(keeps.0[(1 << kept.len()) - 1])
    }

    /// `others` is the value of the other racks, which matters only once the bag is empty.
    pub(super) fn rank(
        &mut self,
        board: &Board,
        rack: &Rack,
        in_bag: usize,
        others: i32,
        may_exchange: bool,
        wanted: usize,
    ) -> Vec<Candidate> {
        self.searches += 1;
        let keeps = self.keeps(rack, in_bag, others);
        let plays = self.generator.best(board, rack, &keeps, wanted);
        let mut found: Vec<Candidate> = plays
            .iter()
            .map(|play| Candidate { choice: Choice::Play(*play), worth: keeps.worth(play) })
            .collect();

        let all = (1_usize << rack.len()) - 1;
        if in_bag >= RACK_SIZE && (may_exchange || found.is_empty()) {
            let kept = (0..all).max_by_key(|&kept| keeps.0[kept]).unwrap_or(0);
            found.push(Candidate {
                choice: Choice::Exchange(kept as u8),
                worth: keeps.0[kept].into(),
            });
            found.sort_by_key(|candidate| -candidate.worth);
            found.truncate(wanted.max(1));
        } else if found.is_empty() {
            found.push(Candidate { choice: Choice::Pass, worth: keeps.0[all].into() });
        }
        found
    }

    fn keeps(&self, rack: &Rack, in_bag: usize, others: i32) -> Keeps {
        if in_bag > 0 { self.leaves.keeps(rack) } else { at_the_end(rack, others) }
    }
}

fn unseen_value(view: &View) -> i32 {
    view.unseen.iter().map(|tile| tile.value()).sum()
}

/// With the bag empty, tiles that are kept may count against their owner, twice over.
fn at_the_end(rack: &Rack, others: i32) -> Keeps {
    let mut keeps = Keeps([-COST_OF_STAYING_IN * POINT; 1 << RACK_SIZE]);
    for (place, tile) in rack.tiles().iter().enumerate() {
        (0..1 << place).for_each(|without| {
            keeps.0[without | 1 << place] = keeps.0[without] - 2 * tile.value() * POINT
        });
    }
    keeps.0[0] = 2 * others * POINT;
    keeps
}
