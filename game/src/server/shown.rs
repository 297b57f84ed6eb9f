//! Boards, tiles and turns in the form that the page reads.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::engine::rules::{self, Refusal, Scored};
use crate::engine::{Board, Direction, Event, Layout, Placed, Rack, Square, Tile, Turn};
use crate::notation::{layouts, xml};
use crate::players::Choice;

/// A tile on a square, counted from 0. A blank's letter is in lower case.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Laid {
    row: usize,
    column: usize,
    letter: char,
}

impl From<&Placed> for Laid {
    fn from(placed: &Placed) -> Self {
        Self { row: placed.square.row, column: placed.square.column, letter: placed.tile.to_char() }
    }
}

impl Laid {
    pub fn placed(tiles: &[Self]) -> Result<Vec<Placed>, Refusal> {
        let placed = |&Self { row, column, letter }: &Self| {
            Some(Placed { square: Square { row, column }, tile: Tile::from_char(letter)? })
        };
        tiles.iter().map(placed).collect::<Option<_>>().ok_or(Refusal::BlankWithoutLetter)
    }
}

pub fn layout(layout: &Layout) -> Value {
    json!({ "name": layout.name, "premiums": layouts::rows(layout) })
}

pub fn layout_with_xml(offered: &Layout) -> Value {
    let mut shown = layout(offered);
    shown["xml"] = xml::write(offered).into();
    shown
}

pub fn words(scored: &Scored) -> Value {
    scored.words.iter().map(|word| json!({ "text": word.text, "score": word.score })).collect()
}

pub fn rows(board: &Board) -> Vec<String> {
    let letter = |tile: &Option<Tile>| tile.map_or('.', Tile::to_char);
    let row = |row| board.lane(Direction::Across, row).iter().map(letter).collect();
    (0..board.size()).map(row).collect()
}

pub fn values() -> Value {
    Tile::full_set().into_iter().map(|tile| (tile.to_char().to_string(), tile.value())).collect()
}

pub fn turn(turn: &Turn, ran_out_of_time: bool) -> Value {
    let (kind, text) = match &turn.event {
        Event::Played { scored, .. } => ("play", scored.to_string()),
        Event::Exchanged(tiles) => ("exchange", format!("exchanged {}", tiles.len())),
        Event::Passed if ran_out_of_time => ("pass", "ran out of time".to_string()),
        Event::Passed => ("pass", "passed".to_string()),
        Event::WentOut(_) => ("end", "went out".to_string()),
        Event::LeftWith(rack) => ("end", format!("was left with {rack}")),
    };
    let tiles = if let Event::Played { tiles, .. } = &turn.event {
        tiles.iter().map(Laid::from).collect()
    } else {
        Vec::new()
    };
    json!({ "seat": turn.seat, "kind": kind, "text": text, "points": turn.points, "total": turn.total, "tiles": tiles })
}

/// A choice for `rack` on `board`.
pub fn choice(layout: &Layout, board: &Board, rack: &Rack, choice: Choice) -> Value {
    let (text, tiles) = match choice {
        Choice::Play(play) => {
            let tiles = play.placed(board);
            (
                rules::score(layout, board, &tiles)
                    .map(|scored| scored.to_string())
                    .unwrap_or_default(),
                tiles,
            )
        }
        Choice::Exchange(leave) => (format!("exchange {}", rack.select(!leave)), Vec::new()),
        Choice::Pass => ("pass".to_string(), Vec::new()),
    };
    let tiles: Vec<Laid> = tiles.iter().map(Laid::from).collect();
    json!({ "text": text, "points": choice.score(), "keeps": choice.leave(rack).to_string(), "tiles": tiles })
}

/// The word of a shown choice and its leave, wherever on the board it is.
pub fn word_and_leave(choice: &Value) -> (Option<String>, String) {
    let word = choice["text"].as_str().and_then(|text| text.rsplit(' ').next());
    (word.map(str::to_uppercase), choice["keeps"].to_string())
}
