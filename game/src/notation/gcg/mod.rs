//! The record of a game: a header of `#` pragmas, and then a `>` line for each turn.

mod board;
mod read;
mod replay;
mod turn;
mod write;

pub use board::layout_of;
pub use read::read;
pub(crate) use replay::retrace;
pub use replay::{Figure, Mismatch, Replay, replay};
pub use write::{of_game, record_of, write};

use crate::engine::{Direction, Rack, Square, Tile};

#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// Two to four, in the order of their numbers.
    pub players: Vec<Player>,
    /// Those before the first turn, except the players and the encoding.
    pub pragmas: Vec<Pragma>,
    pub turns: Vec<Turn>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    /// One word, by which the turns name the player.
    pub nick: String,
    pub name: String,
}

/// `#name text`. The text may run over several lines.
#[derive(Debug, Clone, PartialEq)]
pub struct Pragma {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    /// Where it was read, or 0 if it was not.
    pub line: usize,
    /// A place in [`Record::players`].
    pub seat: usize,
    /// As much of it as is known.
    pub rack: Rack,
    pub event: Event,
    pub points: i32,
    pub total: i32,
    /// Those that follow it, such as notes.
    pub pragmas: Vec<Pragma>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Played {
        start: Square,
        direction: Direction,
        word: Vec<Letter>,
    },
    Exchanged(Rack),
    /// Only the number of tiles is known.
    ExchangedUnseen(usize),
    Passed,
    /// The last play is taken back after a challenge.
    Withdrawn,
    ChallengeBonus,
    TimePenalty,
    /// Points for the tiles that the others are left with.
    WentOut(Vec<Tile>),
    /// Points off for the player's own tiles.
    LeftWith(Rack),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Letter {
    /// Laid now, or there already: only the board can tell, as some writers spell out whole words.
    Spelt(Tile),
    /// There already: `.`, or a letter in parentheses.
    Through(Option<Tile>),
}
