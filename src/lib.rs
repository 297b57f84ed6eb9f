//! Seven Scrabble tiles: which words do they spell, and what does each score?

pub mod dictionary;
mod scrabble;
mod tile;

use std::error::Error;
use std::fmt;

pub use crate::scrabble::Scrabble;
pub use crate::tile::Tile;

/// The error for a rack that was not given exactly seven tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TileCountError {
    /// How many tiles there were.
    pub found: usize,
}

impl fmt::Display for TileCountError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a rack needs 7 tiles, not {}", self.found)
    }
}

impl Error for TileCountError {}
