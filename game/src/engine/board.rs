//! Squares, and the tiles that lie on them.

use std::fmt;

use super::{Layout, Random, Tile};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Across,
    Down,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The square at `place` along the row or column `lane`.
    pub fn square(self, lane: usize, place: usize) -> Square {
        let (row, column) = if self == Self::Across { (lane, place) } else { (place, lane) };
        Square { row, column }
    }

    /// The other way round from [`Self::square`].
    pub fn lane_and_place(self, square: Square) -> (usize, usize) {
        if self == Self::Across { (square.row, square.column) } else { (square.column, square.row) }
    }
}

/// Counted from 0 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

impl Square {
    /// Where a word starts, as records write it: `8D` across and `D8` down.
    pub fn coordinate(self, direction: Direction) -> String {
        let (row, column) = (self.row + 1, char::from(b'A' + self.column as u8));
        if direction == Direction::Across {
            format!("{row}{column}")
        } else {
            format!("{column}{row}")
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.coordinate(Direction::Down))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placed {
    pub square: Square,
    pub tile: Tile,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Board {
    size: usize,
    /// Every tile twice: by row, and by column.
    lanes: [[[Option<Tile>; Layout::LARGEST]; Layout::LARGEST]; 2],
    fingerprint: u64,
}

impl Board {
    pub fn new(layout: &Layout) -> Self {
        Self { size: layout.size(), lanes: Default::default(), fingerprint: 0 }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Zobrist's hash: the same for equal boards, in whatever order their tiles were laid.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn has(&self, square: Square) -> bool {
        square.row < self.size && square.column < self.size
    }

    /// `None` for an empty square, or one that is off the board.
    pub fn get(&self, square: Square) -> Option<Tile> {
        *self.lanes[0].get(square.row)?.get(square.column)?
    }

    /// # Panics
    ///
    /// If the square is off the board.
    pub fn set(&mut self, square: Square, tile: Option<Tile>) {
        assert!(self.has(square));
        let old = std::mem::replace(&mut self.lanes[0][square.row][square.column], tile);
        for tile in [old, tile].into_iter().flatten() {
            let number = square.row << 16 | square.column << 8 | usize::from(tile.byte());
            self.fingerprint ^= Random::new(number as u64).bits();
        }
        self.lanes[1][square.column][square.row] = tile;
    }

    pub fn lay(&mut self, tiles: impl IntoIterator<Item = Placed>) {
        tiles.into_iter().for_each(|placed| self.set(placed.square, Some(placed.tile)));
    }

    pub fn lane(&self, direction: Direction, lane: usize) -> &[Option<Tile>] {
        &self.lanes[direction as usize][lane][..self.size]
    }

    /// The tiles that lie side by side with the one on `square`, and the place of the first.
    pub(super) fn run_through(
        &self,
        square: Square,
        direction: Direction,
    ) -> (usize, &[Option<Tile>]) {
        let (lane, place) = direction.lane_and_place(square);
        let cells = self.lane(direction, lane);
        let start = cells[..place].iter().rposition(Option::is_none).map_or(0, |gap| gap + 1);
        let end = place + cells[place..].iter().take_while(|cell| cell.is_some()).count();
        (start, &cells[start..end])
    }

    /// With the squares that a larger board would have, which makes it quick to compare.
    pub(super) fn whole_lane(
        &self,
        direction: Direction,
        lane: usize,
    ) -> &[Option<Tile>; Layout::LARGEST] {
        &self.lanes[direction as usize][lane]
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        (0..self.size).flat_map(|row| self.lane(Direction::Across, row)).flatten().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.fingerprint == 0
    }
}
