//! A rack of Scrabble tiles: which words does it spell, and what does each score?

pub mod dictionary;
mod scrabble;
mod tile;

use std::error::Error;
use std::fmt;

pub use crate::scrabble::Scrabble;
pub use crate::tile::Tile;

/// The error for a rack that was given too many tiles, or too few.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TileCountError {
    /// How many tiles there were.
    pub found: usize,
}

impl fmt::Display for TileCountError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a rack cannot have {} tiles", self.found)
    }
}

impl Error for TileCountError {}
