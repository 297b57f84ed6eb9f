//! The reasons for refusing a play. (Provided.)

use std::error::Error;
use std::fmt;

use crate::Square;

/// A rule that a play breaks. If it breaks several, the one that is listed first is reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlayError {
    /// The play is empty.
    NoTiles,
    /// The play has more tiles than a rack holds.
    TooManyTiles { found: usize },
    /// This square is not on the board.
    OffBoard(Square),
    /// This square has a tile already, on the board or from earlier in the same play.
    Overlap(Square),
    /// The tiles are neither all in one row nor all in one column.
    NotInLine,
    /// This square lies between two of the play's tiles, and would be left empty.
    Gap(Square),
    /// The first play does not cover the centre.
    MissesCentre,
    /// The first play is a single tile, which makes no word.
    TooShort,
    /// A later play touches no tile that is on the board.
    NotConnected,
}

impl fmt::Display for PlayError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoTiles => write!(formatter, "a play needs at least one tile"),
            Self::TooManyTiles { found } => write!(formatter, "no rack holds {found} tiles"),
            Self::OffBoard(square) => write!(formatter, "{square:?} is off the board"),
            Self::Overlap(square) => write!(formatter, "{square:?} already has a tile"),
            Self::NotInLine => write!(formatter, "the tiles are not in one line"),
            Self::Gap(square) => write!(formatter, "there is a gap at {square:?}"),
            Self::MissesCentre => write!(formatter, "the first play must cover the centre"),
            Self::TooShort => write!(formatter, "the first play needs at least two tiles"),
            Self::NotConnected => write!(formatter, "the play touches no other tile"),
        }
    }
}

impl Error for PlayError {}
