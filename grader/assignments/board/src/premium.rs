//! Where the premium squares are. (Provided.)

use crate::{SIZE, Square};

/// A small letter multiplies one tile, and a capital multiplies a word: `d` doubles, `t` triples.
const LAYOUT: [&str; SIZE] = [
    "T..d...T...d..T",
    ".D...t...t...D.",
    "..D...d.d...D..",
    "d..D...d...D..d",
    "....D.....D....",
    ".t...t...t...t.",
    "..d...d.d...d..",
    "T..d...D...d..T",
    "..d...d.d...d..",
    ".t...t...t...t.",
    "....D.....D....",
    "d..D...d...D..d",
    "..D...d.d...D..",
    ".D...t...t...D.",
    "T..d...T...d..T",
];

/// What a coloured square does for the play that covers it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Premium {
    DoubleLetter,
    TripleLetter,
    DoubleWord,
    TripleWord,
}

impl Premium {
    /// Returns the premium of `square`, or `None` if it is plain or off the board.
    pub fn at(square: Square) -> Option<Self> {
        match LAYOUT.get(square.row)?.chars().nth(square.column)? {
            'd' => Some(Self::DoubleLetter),
            't' => Some(Self::TripleLetter),
            'D' => Some(Self::DoubleWord),
            'T' => Some(Self::TripleWord),
            _ => None,
        }
    }
}
