//! The page takes three kinds of file, each at a button of its own.

use super::save;
use crate::notation::{self, gcg, xml};

/// Why a file was refused: that it belongs at another button, or else `problem`.
/// Either finishes the sentence "The file ...".
pub fn refusal(file: &[u8], own: Kind, problem: String) -> String {
    let mut others =
        [Kind::SavedGame, Kind::Record, Kind::Board].into_iter().filter(|&kind| kind != own);
    others.find(|kind| kind.fits(file)).map_or(problem, |kind| kind.advice().to_string())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    SavedGame,
    Record,
    Board,
}

impl Kind {
    fn fits(self, file: &[u8]) -> bool {
        match self {
            Self::SavedGame => save::read(file).is_ok(),
            Self::Record => gcg::read(file).is_ok(),
            Self::Board => notation::decode(file).and_then(|text| xml::parse(&text)).is_ok(),
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::SavedGame => "is a saved game: open it with Load",
            Self::Record => "is the record of a game: open it with Study",
            Self::Board => "is a board: choose it under New game",
        }
    }
}
