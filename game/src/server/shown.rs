//! What the page is told. The bag, and any rack but the viewer's, must never get in here.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::study::Origin;
use super::table::Table;
use crate::engine::rules::{Refusal, Scored};
use crate::engine::{Board, Direction, Event, Layout, Placed, Square, Tile, Turn};
use crate::notation::{gcg, layouts, xml};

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

pub fn game(table: &Table) -> Value {
    let (game, viewer) = (&table.game, table.viewer());
    let is_over = game.on_turn().is_none();
    let earlier = table.origin.iter().flat_map(Origin::history);
    let player = |(index, seat): (usize, &super::table::Seat)| json!({ "name": seat.name, "level": seat.level, "score": game.scores()[index], "tiles": game.rack(index).len() });
    // In alphabetical order, with the bag and the hidden racks as one.
    let view = game.view(viewer.unwrap_or(0));
    let mut unseen: Vec<Tile> = view
        .unseen
        .iter()
        .chain(view.rack.tiles().iter().filter(|_| viewer.is_none()))
        .copied()
        .collect();
    unseen.sort_unstable();
    json!({
        "turn": table.turn_token(),
        "layout": layout(game.layout()),
        "board": rows(game.board()),
        "players": table.setup.players.iter().enumerate().map(player).collect::<Vec<_>>(),
        "on_turn": game.on_turn(),
        "viewer": viewer,
        "rack": viewer.map(|seat| game.rack(seat).to_string()),
        "in_bag": game.in_bag(),
        "unseen": unseen.into_iter().map(Tile::to_char).collect::<String>(),
        "values": values(),
        "history": earlier.chain(game.history().iter().enumerate().map(|(index, taken)| turn(taken, table.timeouts.contains(&index)))).collect::<Vec<_>>(),
        "milliseconds_left": table.setup.seconds.filter(|_| !is_over && table.bot_on_turn().is_none()).map(|_| table.time_left.as_millis() as u64),
        "allow_slurs": table.setup.allow_slurs,
        "is_clock_held": table.is_clock_held,
        "are_bots_held": table.are_bots_held,
        "pace": table.pace.milliseconds,
    })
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

/// Until the game is over, the record has no racks but the viewer's: old ones show what was kept.
pub fn record(table: &Table) -> String {
    let names: Vec<String> = table.setup.players.iter().map(|seat| seat.name.clone()).collect();
    let mut record = gcg::record_of(&table.game, &names);
    for turn in record
        .turns
        .iter_mut()
        .filter(|turn| table.game.on_turn().is_some() && Some(turn.seat) != table.viewer())
    {
        turn.rack = crate::engine::Rack::EMPTY;
        if let gcg::Event::Exchanged(tiles) = turn.event {
            turn.event = gcg::Event::ExchangedUnseen(tiles.len());
        }
    }
    // The turns from a record hide nothing, since whoever played on has seen them.
    record.turns.splice(..0, table.origin.iter().flat_map(Origin::turns));
    gcg::write(&record)
}
