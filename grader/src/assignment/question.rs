//! What a submission can be asked, what it can answer, and whether that is right.

use serde::{Deserialize, Serialize};

use super::{Rack, WordList, randomness};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Question {
    /// `Tile::with_letter(letter).letter()`.
    Tile(char),
    Letters(Rack),
    /// `with_tiles` on `count` tiles, which go round the first `distinct` letters.
    Count {
        count: usize,
        distinct: usize,
    },
    DrawTiles(View),
    DrawRacks(View),
    /// A few racks (or else tiles), to be compared with those of another run.
    FirstDraws(bool),
    Compare(Rack, Rack),
    /// Do the letters of two racks survive their comparison?
    Undisturbed(Rack, Rack),
    Words(Rack),
    Scores(Rack),
}

/// How random tiles are looked at. With two ways, a fault in `letters` is not charged to `new`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    Methods,
    Debug,
}

/// One line from the harness.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Text(String),
    Texts(Vec<String>),
    Numbers(Vec<u32>),
    /// `a == b`, `b == a` and `!(a != b)`; and, where they have the same letters, `a == a`.
    Truths(Vec<bool>),
    Accepted,
    Refused(usize),
    Panic {
        message: String,
        place: String,
    },
    /// The call reached a function that was replaced because it did not compile.
    Stub(String),
}

impl Question {
    /// The line that the harness reads.
    pub fn line(&self) -> String {
        match self {
            Self::Tile(letter) => format!("tile {}", u32::from(*letter)),
            Self::Letters(rack) => format!("letters {rack}"),
            Self::Count { count, distinct } => format!("count {count} {distinct}"),
            Self::DrawTiles(view) => format!("draw-tiles {} {view:?}", randomness::TILES),
            Self::DrawRacks(view) => format!("draw-racks {} {view:?}", randomness::RACKS),
            Self::FirstDraws(true) => "draw-racks 8".to_string(),
            Self::FirstDraws(false) => "draw-tiles 32".to_string(),
            Self::Compare(first, second) => format!("compare {first} {second}"),
            Self::Undisturbed(first, second) => format!("undisturbed {first} {second}"),
            Self::Words(rack) => format!("words {rack}"),
            Self::Scores(rack) => format!("scores {rack}"),
        }
    }

    /// The call as a student would say it.
    pub fn call(&self) -> String {
        match self {
            Self::Tile(letter) => format!("Tile::with_letter({letter:?}).letter()"),
            Self::Letters(rack) => format!("letters() of {rack}"),
            Self::Count { count, .. } => {
                format!("with_tiles on {}", crate::text::count(*count, "tile"))
            }
            Self::DrawTiles(_) | Self::FirstDraws(false) => {
                "Tile::new(), many times over".to_string()
            }
            Self::DrawRacks(_) | Self::FirstDraws(true) => {
                "Scrabble::new(), many times over".to_string()
            }
            Self::Compare(first, second) => format!("{first} == {second}"),
            Self::Undisturbed(first, second) => format!("letters() after {first} == {second}"),
            Self::Words(rack) => format!("words() of {rack}"),
            Self::Scores(rack) => format!("scores() of {rack}"),
        }
    }

    /// The function under test. It says nothing of the rack.
    pub fn function(&self) -> &'static str {
        match self {
            Self::Tile(_) => "Tile::with_letter or Tile::letter",
            Self::Letters(_) => "Scrabble::letters",
            Self::Count { .. } => "Scrabble::with_tiles",
            Self::DrawTiles(_) | Self::FirstDraws(false) => "Tile::new",
            Self::DrawRacks(_) | Self::FirstDraws(true) => "Scrabble::new",
            Self::Compare(..) | Self::Undisturbed(..) => "==",
            Self::Words(_) => "Scrabble::words",
            Self::Scores(_) => "Scrabble::scores",
        }
    }

    pub fn racks(&self) -> Vec<Rack> {
        match *self {
            Self::Letters(rack) | Self::Words(rack) | Self::Scores(rack) => vec![rack],
            Self::Compare(first, second) | Self::Undisturbed(first, second) => vec![first, second],
            _ => vec![],
        }
    }

    /// The one right answer. Random draws have none.
    pub fn expected(&self, list: &WordList) -> Option<Answer> {
        Some(match *self {
            Self::Tile(letter) => Answer::Text(letter.to_string()),
            Self::Letters(rack) => Answer::Text(rack.to_string()),
            Self::Count { count: 7, .. } => Answer::Accepted,
            Self::Count { count, .. } => Answer::Refused(count),
            Self::DrawTiles(_) | Self::DrawRacks(_) | Self::FirstDraws(_) => return None,
            Self::Compare(first, second) => {
                let asked = if first == second { 4 } else { 3 };
                Answer::Truths(vec![first.sorted() == second.sorted(); asked])
            }
            Self::Undisturbed(first, second) => {
                Answer::Texts(vec![first.to_string(), second.to_string()])
            }
            Self::Words(rack) => {
                Answer::Texts(list.words_of(rack).into_iter().map(String::from).collect())
            }
            Self::Scores(rack) => Answer::Numbers(list.scores_of(rack)),
        })
    }

    /// Why these draws cannot be random, if they cannot.
    pub fn flaw_in_draws(&self, answer: &Answer) -> Option<randomness::Flaw> {
        match (self, answer) {
            (Self::DrawTiles(_), Answer::Texts(tiles)) => randomness::flaw_in_tiles(tiles),
            (Self::DrawRacks(_), Answer::Texts(racks)) => randomness::flaw_in_racks(racks),
            _ => None,
        }
    }
}
