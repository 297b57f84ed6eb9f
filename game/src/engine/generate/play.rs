//! A play as the generator finds it: small, and quick to copy.

use crate::engine::rules::Scored;
use crate::engine::{Action, Board, Direction, Layout, Placed, RACK_SIZE, Rack, Square, Tile};

/// A play's equity is its score plus the value of its leave. Both are in
/// hundredths of a point, so that they compare exactly.
pub const POINT: i32 = 100;

/// The value of each leave that a rack has, by [`Play::leave`].
pub struct LeaveValues(pub [i32; 1 << RACK_SIZE]);

impl LeaveValues {
    /// Only the score counts.
    pub const NOTHING: Self = Self([0; 1 << RACK_SIZE]);

    pub fn equity(&self, play: &Play) -> i64 {
        i64::from(play.score) * i64::from(POINT)
            + i64::from(self.0[usize::from(play.leave) % self.0.len()])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play {
    pub score: i32,
    /// The tiles laid, a byte each, from the lowest byte up.
    pub(super) tiles: u64,
    pub(super) direction: Direction,
    pub(super) lane: u8,
    /// Where its word starts, which may be on a tile that is there already.
    pub(super) start: u8,
    /// A bit for each place on the rack whose tile is not used.
    pub leave: u8,
}

impl Play {
    /// A play that the rules have scored. `None` if `rack` lacks one of its tiles.
    pub fn of(tiles: &[Placed], scored: &Scored, rack: &Rack) -> Option<Self> {
        let (word, mut tiles) = (&scored.words[0], tiles.to_vec());
        let (lane, start) = word.direction.lane_and_place(word.start);
        tiles.sort_unstable();
        Some(Self {
            score: scored.score,
            tiles: tiles.iter().rev().fold(0, |all, laid| all << 8 | u64::from(laid.tile.byte())),
            direction: word.direction,
            lane: lane as u8,
            start: start as u8,
            leave: rack.places_without(tiles.iter().map(|laid| laid.tile)).ok()?,
        })
    }

    pub fn tile_count(&self) -> usize {
        8 - self.tiles.leading_zeros() as usize / 8
    }

    /// `board` must be the one that the play was found on.
    pub fn placed(&self, board: &Board) -> Vec<Placed> {
        self.each_placed(board).collect()
    }

    pub(crate) fn each_placed(&self, board: &Board) -> impl Iterator<Item = Placed> {
        let squares =
            (usize::from(self.start)..).map(|place| self.direction.square(self.lane.into(), place));
        let tiles = self.tiles.to_le_bytes().into_iter().map_while(Tile::from_byte);
        tiles
            .zip(squares.filter(|&square| board.get(square).is_none()))
            .map(|(tile, square)| Placed { square, tile })
    }

    /// The board with this play on it.
    pub(crate) fn laid_on(&self, board: &Board) -> Board {
        let mut after = board.clone();
        after.lay(self.each_placed(board));
        after
    }

    /// Whether `is_one` holds of any word that it forms.
    pub(super) fn forms(&self, board: &Board, is_one: fn(&str) -> bool) -> bool {
        let after = self.laid_on(board);
        let is_one_through = |direction: Direction, square: Square| {
            let (mut word, (_, tiles)) =
                ([0; Layout::LARGEST], after.run_through(square, direction));
            word.iter_mut()
                .zip(tiles.iter().flatten())
                .for_each(|(to, tile)| *to = b'@' + tile.letter());
            tiles.len() > 1 && str::from_utf8(&word[..tiles.len()]).is_ok_and(is_one)
        };
        is_one_through(self.direction, self.direction.square(self.lane.into(), self.start.into()))
            || self
                .each_placed(board)
                .any(|laid| is_one_through(self.direction.other(), laid.square))
    }

    pub fn action(&self, board: &Board) -> Action {
        Action::Play(self.placed(board))
    }
}
