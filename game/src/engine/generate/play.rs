//! A play as the generator finds it: small, and quick to copy.

use crate::engine::{Action, Board, Direction, Placed, Tile};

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
    pub kept: u8,
}

impl Play {
    pub fn tile_count(&self) -> usize {
        8 - self.tiles.leading_zeros() as usize / 8
    }

    /// `board` must be the one that the play was found on.
    pub fn placed(&self, board: &Board) -> Vec<Placed> {
        let squares =
            (usize::from(self.start)..).map(|place| self.direction.square(self.lane.into(), place));
        let tiles = self.tiles.to_le_bytes().into_iter().map_while(Tile::from_byte);
        tiles
            .zip(squares.filter(|&square| board.get(square).is_none()))
            .map(|(tile, square)| Placed { square, tile })
            .collect()
    }

    pub(crate) fn lay_on(&self, board: &mut Board) {
        let mut squares =
            (usize::from(self.start)..).map(|place| self.direction.square(self.lane.into(), place));
        for tile in self.tiles.to_le_bytes().into_iter().map_while(Tile::from_byte) {
            let square = squares.find(|&square| board.get(square).is_none());
            board.set(square.expect("the squares have no end"), Some(tile));
        }
    }

    /// Whether `is_one` holds of any word that it forms.
    pub(super) fn forms(&self, board: &Board, is_one: fn(&str) -> bool) -> bool {
        let (placed, mut after) = (self.placed(board), board.clone());
        after.lay(placed.iter().copied());
        let across = placed.iter().map(|laid| (self.direction.other(), laid.square));
        across.chain([(self.direction, placed[0].square)]).any(|(direction, square)| {
            let (lane, place) = direction.lane_and_place(square);
            let cells = after.lane(direction, lane);
            let start = cells[..place].iter().rposition(Option::is_none).map_or(0, |gap| gap + 1);
            let letters = cells[start..].iter().map_while(|&cell| cell).map(Tile::to_char);
            is_one(&letters.collect::<String>().to_ascii_uppercase())
        })
    }

    pub fn action(&self, board: &Board) -> Action {
        Action::Play(self.placed(board))
    }
}
