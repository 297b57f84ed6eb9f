//! Places on the board, and how to step between them.

use crate::SIZE;

/// The two ways in which a word can run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From left to right, along a row.
    Across,
    /// From top to bottom, along a column.
    Down,
}

/// A place, counted from 0 at the top left. It may be off the board.
///
/// Squares compare in reading order: by row, and then by column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

impl Square {
    /// Names a square, without checking that it is on the board. (Provided.)
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Tells whether the board has such a square.
    pub fn is_on_board(self) -> bool {
        self.row < SIZE && self.column < SIZE
    }

    /// Returns the square to the right (`Across`) or below (`Down`), or `None` at the edge.
    pub fn next(self, direction: Direction) -> Option<Self> {
        let next = match direction {
            Direction::Across => Self::new(self.row, self.column + 1),
            Direction::Down => Self::new(self.row + 1, self.column),
        };
        // A step from the last row or column leaves the board.
        if next.is_on_board() { Some(next) } else { None }
    }

    /// Returns the square to the left (`Across`) or above (`Down`), or `None` at the edge.
    pub fn previous(self, direction: Direction) -> Option<Self> {
        // A `usize` cannot go below 0, so `checked_sub` gives `None` in the first row or column.
        match direction {
            Direction::Across => Some(Self::new(self.row, self.column.checked_sub(1)?)),
            Direction::Down => Some(Self::new(self.row.checked_sub(1)?, self.column)),
        }
    }
}
