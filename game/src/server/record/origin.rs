//! Where a game that is played on from a record begins.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::course::{Course, Step};
use super::racks;
use crate::engine::{Game, Layout, Rack};
use crate::notation::gcg::{self, Player, Record};

/// What a saved game keeps of it. With the seed, it gives the same racks and bag each time.
#[derive(Clone, Serialize, Deserialize)]
pub struct Start {
    /// The turns that had been taken, as GCG.
    record: String,
    /// By seat, as much of each as the record showed.
    racks: Vec<String>,
    on_turn: usize,
}

pub struct Origin {
    pub start: Start,
    /// Before any new turn.
    pub game: Game,
    earlier: Vec<Step>,
}

impl Start {
    /// At the record's turn of this number, counted from 0, or at the first real turn after it.
    pub fn at(record: &str, layout: &Layout, turn: usize) -> Result<Self, String> {
        let (record, mut course) = read(record, layout)?;
        racks::work_out(&record, &mut course);
        let turn = course.next_choice(turn).ok_or("The game is over by that turn.")?;
        let position = course.position(turn);
        let bare = |step: &Step| gcg::Turn { pragmas: Vec::new(), ..step.turn.clone() };
        let turns = course.steps[..turn].iter().map(bare).collect();
        Ok(Self {
            record: gcg::write(&Record { players: numbered(&record), pragmas: Vec::new(), turns }),
            racks: position.seats.iter().map(|seat| seat.known.to_string()).collect(),
            on_turn: position.on_turn,
        })
    }
}

pub fn read(text: &str, layout: &Layout) -> Result<(Record, Course), String> {
    let read = gcg::read(text.as_bytes());
    read.and_then(|record| Course::of(&record, layout).map(|course| (record, course)))
        .map_err(|error| format!("The record, {error}"))
}

impl Origin {
    pub fn new(start: Start, layout: &Layout, seed: u64) -> Result<Self, String> {
        let (_, Course { steps, mut last }) = read(&start.record, layout)?;
        last.on_turn = start.on_turn;
        for (seat, rack) in last.seats.iter_mut().zip(&start.racks) {
            seat.known = Rack::parse(rack).ok_or("A rack has up to seven letters.")?;
        }
        let game =
            last.game(layout, seed).ok_or("One set of 100 tiles cannot make this position.")?;
        Ok(Self { start, game, earlier: steps })
    }

    /// For the page, which draws the board from the tiles of a game's history.
    pub fn history(&self) -> impl Iterator<Item = Value> {
        self.earlier.iter().map(|step| {
            let mut shown = step.shown();
            if step.is_withdrawn {
                shown["tiles"] = json!([]);
            }
            shown
        })
    }

    pub fn turns(&self) -> impl Iterator<Item = gcg::Turn> {
        self.earlier.iter().map(|step| step.turn.clone())
    }
}

/// A game has its own names for its players.
pub fn numbered(record: &Record) -> Vec<Player> {
    let player = |number| Player { nick: format!("p{number}"), name: format!("Player {number}") };
    (1..=record.players.len()).map(player).collect()
}
