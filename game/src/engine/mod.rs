//! The rules of the game, and the finding of plays.

mod bits;
mod board;
mod game;
mod generate;
mod layout;
mod lexicon;
mod processor;
mod random;
pub mod rules;
mod tile;

pub use board::{Board, Direction, Placed, Square};
pub use game::{Action, Event, Game, Seated, Turn, View};
pub use generate::{Generator, LeaveValues, POINT, Play};
pub use layout::{Layout, Premium};
pub use lexicon::Lexicon;
pub use random::Random;
pub use tile::{RACK_SIZE, Rack, Tile};
