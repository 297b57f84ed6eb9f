//! A play on a Scrabble board: is it allowed, which words does it make, and what does it score?

mod board;
mod error;
mod notation;
mod premium;
mod square;
mod tile;

pub use crate::board::Board;
pub use crate::error::PlayError;
pub use crate::notation::tiles;
pub use crate::premium::Premium;
pub use crate::square::{Direction, Square};
pub use crate::tile::Tile;

/// How many rows the board has, and how many columns.
pub const SIZE: usize = 15;

/// The square that the first play must cover.
pub const CENTRE: Square = Square { row: 7, column: 7 };

/// How many tiles a player holds, and so the most that one play can have.
pub const RACK_SIZE: usize = 7;

/// The extra points for playing a whole rack at once.
pub const BONUS: u32 = 50;

/// One tile, and the square that it goes on. A play is a slice of these, in any order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    pub square: Square,
    pub tile: Tile,
}
