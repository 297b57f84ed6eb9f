//! `strong`: the score, plus the worth of the tiles that are kept.

use super::{Bot, outlook};
use crate::engine::{Action, Board, Keeps, POINT, Play, RACK_SIZE, Rack, View};

/// Not going out gives the other player another turn, which is worth about this.
const COST_OF_STAYING_IN: i32 = 10;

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
            play.lay_on(board);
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
        // An exchange that would end the game is no way to a better rack.
        let may_exchange = view.scoreless_left > view.players;
        let keeps = self.keeps_in_view(&view.rack, view);
        self.rank_by(&view.board, &view.rack, &keeps, view.in_bag, may_exchange, wanted)
    }

    /// What the best choice is worth, with no regard to which tiles are left in the bag.
    pub(crate) fn worth_of_a_turn(&mut self, board: &Board, rack: &Rack, in_bag: usize) -> i64 {
        self.rank(board, rack, in_bag, 0, true, 1)[0].worth
    }

    /// What a turn that scores `score` and keeps `kept` is worth by the same reckoning.
    pub fn worth(&self, view: &View, score: i32, kept: &Rack) -> i64 {
        let keeps = self.keeps_in_view(kept, view);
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
        self.rank_by(board, rack, &self.keeps(rack, in_bag, others), in_bag, may_exchange, wanted)
    }

    fn rank_by(
        &mut self,
        board: &Board,
        rack: &Rack,
        keeps: &Keeps,
        in_bag: usize,
        may_exchange: bool,
        wanted: usize,
    ) -> Vec<Candidate> {
        self.searches += 1;
        let plays = self.generator.best(board, rack, keeps, wanted);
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

    fn keeps_in_view(&self, rack: &Rack, view: &View) -> Keeps {
        let mut keeps = self.keeps(rack, view.in_bag, unseen_value(view));
        if view.in_bag > 0 {
            outlook::adjust(&mut keeps, rack, view, self.leaves);
        }
        keeps
    }

    fn keeps(&self, rack: &Rack, in_bag: usize, others: i32) -> Keeps {
        if in_bag > 0 { self.leaves.keeps(rack) } else { at_the_end(rack, others) }
    }
}

pub(super) fn unseen_value(view: &View) -> i32 {
    view.unseen.iter().map(|tile| tile.value()).sum()
}

/// With the bag empty, tiles that are kept may count against their owner, twice over.
pub(super) fn at_the_end(rack: &Rack, others: i32) -> Keeps {
    let mut keeps = Keeps([-COST_OF_STAYING_IN * POINT; 1 << RACK_SIZE]);
    for (place, tile) in rack.tiles().iter().enumerate() {
        (0..1 << place).for_each(|without| {
            keeps.0[without | 1 << place] = keeps.0[without] - 2 * tile.value() * POINT
        });
    }
    keeps.0[0] = 2 * others * POINT;
    keeps
}
