//! What the page is told of a game. The bag, and any rack but the viewer's, must never get in here.

use serde_json::{Value, json};

use super::record::origin::Origin;
use super::shown::{layout, rows, turn, values};
use super::table::{Seat, Table};
use crate::engine::{Rack, Tile};
use crate::notation::gcg;

pub fn game(table: &Table) -> Value {
    let (game, viewer) = (&table.game, table.viewer());
    let is_over = game.on_turn().is_none();
    let earlier = table.origin.iter().flat_map(Origin::history);
    let player = |(index, seat): (usize, &Seat)| json!({ "name": seat.name, "level": seat.level, "score": game.scores()[index], "tiles": game.rack(index).len() });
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

/// Until the game is over, the record has no racks but the viewer's: old ones show what was kept.
pub fn record(table: &Table) -> String {
    let names: Vec<String> = table.setup.players.iter().map(|seat| seat.name.clone()).collect();
    let mut record = gcg::record_of(&table.game, &names);
    for turn in record
        .turns
        .iter_mut()
        .filter(|turn| table.game.on_turn().is_some() && Some(turn.seat) != table.viewer())
    {
        turn.rack = Rack::EMPTY;
        if let gcg::Event::Exchanged(tiles) = turn.event {
            turn.event = gcg::Event::ExchangedUnseen(tiles.len());
        }
    }
    // The turns from a record hide nothing, since whoever played on has seen them.
    record.turns.splice(..0, table.origin.iter().flat_map(Origin::turns));
    gcg::write(&record)
}
