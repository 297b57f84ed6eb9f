//! What a player may do with a turn.

use crate::engine::{Action, Board, POINT, Play, RACK_SIZE, Rack, View};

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
            Self::Exchange(leave) => Action::Exchange(view.rack.select(!leave)),
            Self::Pass => Action::Pass,
        }
    }

    pub fn score(self) -> i32 {
        if let Self::Play(play) = self { play.score } else { 0 }
    }

    pub fn leave(self, rack: &Rack) -> Rack {
        rack.select(match self {
            Self::Play(Play { leave, .. }) | Self::Exchange(leave) => leave,
            Self::Pass => u8::MAX,
        })
    }

    /// How many tiles it takes out of the bag for good, if there are so many.
    pub(super) fn tiles_laid(self) -> usize {
        if let Self::Play(play) = self { play.tile_count() } else { 0 }
    }

    pub(super) fn laid_on(self, board: &Board) -> Board {
        if let Self::Play(play) = self { play.laid_on(board) } else { board.clone() }
    }

    pub(super) fn without_a_play(view: &View) -> Self {
        if view.in_bag >= RACK_SIZE { Self::Exchange(0) } else { Self::Pass }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub choice: Choice,
    /// In hundredths of a point.
    pub equity: i64,
}

impl Candidate {
    /// Its equity, in points.
    pub fn points(&self) -> f64 {
        self.equity as f64 / f64::from(POINT)
    }
}
