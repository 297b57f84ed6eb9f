//! Hints during a game, and the review after it. Both go by equity, as `strong` does.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::shown;
use super::table::Table;
use crate::engine::{Action, Event, Game, Lexicon, POINT};

const HINTS: usize = 5;
const CONSIDERED: usize = 100;

pub fn hints(lexicon: &Lexicon, table: &Table, seat: usize) -> Value {
    let game = &table.game;
    let view = game.view(seat);
    let mut bot = table.setup.bot(lexicon, game.layout());
    let candidates = bot.candidates(&view, CONSIDERED);
    // The same word from the same tiles, in a worse place, teaches nothing more.
    let mut seen = HashSet::new();
    let is_new = |hint: &Value| seen.insert(shown::word_and_leave(hint));
    let all = candidates
        .iter()
        .map(|hint| shown::choice(game.layout(), &view.board, &view.rack, hint.choice));
    all.filter(is_new).take(HINTS).collect()
}

/// Each turn beside the best that there was. It shows every rack, so the game must be over.
pub fn review(lexicon: &Lexicon, table: &Table) -> Value {
    let layout = table.game.layout();
    let mut bot = table.setup.bot(lexicon, layout);
    let mut game = match &table.origin {
        Some(origin) => origin.game.clone(),
        None => {
            Game::new(layout.clone(), table.setup.players.len(), table.seed).expect("it was played")
        }
    };
    let mut rows = Vec::new();
    for (index, turn) in table.game.history().iter().enumerate() {
        let (action, used) = match &turn.event {
            Event::Played { tiles, .. } => {
                (Action::Play(tiles.clone()), tiles.iter().map(|placed| placed.tile).collect())
            }
            Event::Exchanged(tiles) => (Action::Exchange(*tiles), tiles.tiles().to_vec()),
            Event::Passed => (Action::Pass, Vec::new()),
            Event::WentOut(_) | Event::LeftWith(_) => break,
        };
        let view = game.view(turn.seat);
        let best = bot.candidates(&view, 1)[0];
        let equity = bot.equity(
            &view,
            turn.points,
            &turn.rack.without(used).expect("they were on the rack"),
        );
        rows.push(json!({
            "played": shown::turn(turn, table.timeouts.contains(&index)),
            "rack": turn.rack.to_string(),
            "best": shown::choice(layout, &view.board, &view.rack, best.choice),
            "lost": ((best.equity - equity).max(0) as f64 / f64::from(POINT)).round(),
        }));
        game.repeat(&action).expect("it was allowed");
    }
    rows.into()
}
