//! Hints during a game, and the review after it. Both count the tiles kept, as `strong` does.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::shown::{self, Laid};
use super::table::Table;
use crate::engine::{Action, Event, Game, Lexicon, POINT, View, rules};
use crate::players::Candidate;

const HINTS: usize = 5;
const CONSIDERED: usize = 100;

pub fn hints(lexicon: &Lexicon, table: &Table, seat: usize) -> Value {
    let game = &table.game;
    let view = game.view(seat);
    let mut bot = table.setup.bot(lexicon, game.layout());
    let candidates = bot.candidates(&view, CONSIDERED);
    // The same word from the same tiles, in a worse place, teaches nothing more.
    let mut seen = HashSet::new();
    let is_new = |hint: &Value| {
        let word = hint["text"].as_str().and_then(|text| text.rsplit(' ').next());
        seen.insert((word.map(str::to_uppercase), hint["keeps"].to_string()))
    };
    let all = candidates.iter().map(|candidate| described(game, &view, candidate));
    all.filter(is_new).take(HINTS).collect()
}

pub fn described(game: &Game, view: &View, candidate: &Candidate) -> Value {
    let (text, tiles) = match candidate.choice.action(view) {
        Action::Play(tiles) => (
            rules::score(game.layout(), &view.board, &tiles)
                .map(|scored| scored.to_string())
                .unwrap_or_default(),
            tiles,
        ),
        Action::Exchange(tiles) => (format!("exchange {tiles}"), Vec::new()),
        Action::Pass => ("pass".to_string(), Vec::new()),
    };
    let (points, keeps) = (candidate.choice.score(), candidate.choice.kept(&view.rack).to_string());
    json!({ "text": text, "points": points, "keeps": keeps, "tiles": tiles.iter().map(Laid::from).collect::<Vec<_>>() })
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
        let worth =
            bot.worth(&view, turn.points, &turn.rack.without(used).expect("they were on the rack"));
        rows.push(json!({
            "played": shown::turn(turn, table.timeouts.contains(&index)),
            "rack": turn.rack.to_string(),
            "best": described(&game, &view, &best),
            "lost": ((best.worth - worth).max(0) as f64 / f64::from(POINT)).round(),
        }));
        game.repeat(&action).expect("it was allowed");
    }
    rows.into()
}
