//! A saved game: its setup, its seed and its turns. Loading plays it again by the rules,
//! so no file can give a position that they would not.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::record::origin::Start;
use super::shown::Laid;
use super::table::{Pace, Setup, Table};
use crate::engine::{Action, Event};
use crate::notation;

const FORMAT: u64 = 1;
/// It has a `start`. Only a game that needs one gets it, so older versions still open the others.
const FORMAT_PLAYED_ON: u64 = 2;

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u64,
    setup: Setup,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    /// In hexadecimal, since many JSON readers would round a number this large.
    seed: String,
    turns: Vec<Taken>,
    milliseconds_left: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pace: Option<Pace>,
    /// Of the file as we would write it, with this left empty. It leaves out `pace`, so that a
    /// version which does not know that field finds the same sum.
    checksum: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Taken {
    Play(Vec<Laid>),
    /// Places on the rack, in its alphabetical order, so that the file shows nobody's tiles.
    Exchange(Vec<u8>),
    Pass,
    OutOfTime,
}

impl Saved {
    fn checksum(&mut self) -> String {
        self.checksum.clear();
        let pace = self.pace.take();
        let summed = serde_json::to_vec(self).expect("a save is plain data");
        self.pace = pace;
        format!("{:016x}", xxh3_64(&summed))
    }
}

pub fn write(table: &Table) -> String {
    let taken = |(index, turn): (usize, &crate::engine::Turn)| match &turn.event {
        Event::Played { tiles, .. } => Some(Taken::Play(tiles.iter().map(Laid::from).collect())),
        Event::Exchanged(tiles) => {
            let mut left = tiles.tiles().iter().peekable();
            let places =
                (0..).zip(turn.rack.tiles()).filter(|(_, tile)| left.next_if_eq(tile).is_some());
            Some(Taken::Exchange(places.map(|(place, _)| place).collect()))
        }
        Event::Passed => {
            Some(if table.timeouts.contains(&index) { Taken::OutOfTime } else { Taken::Pass })
        }
        Event::WentOut(_) | Event::LeftWith(_) => None,
    };
    let mut saved = Saved {
        format: if table.origin.is_some() { FORMAT_PLAYED_ON } else { FORMAT },
        setup: table.setup.clone(),
        start: table.origin.as_ref().map(|origin| origin.start.clone()),
        seed: format!("{:016x}", table.seed),
        turns: table.game.history().iter().enumerate().filter_map(taken).collect(),
        milliseconds_left: table.time_left.as_millis() as u64,
        pace: Some(table.pace),
        checksum: String::new(),
    };
    saved.checksum = saved.checksum();
    serde_json::to_string(&saved).expect("a save is plain data") + "\n"
}

/// An error finishes the sentence "The file ...".
pub fn read(bytes: &[u8]) -> Result<Table, String> {
    let damaged = |error: serde_json::Error| match error.line() {
        0 => format!("is damaged, or is no saved game ({error})"),
        line => format!("is damaged at line {line}, or is no saved game"),
    };
    let text =
        notation::decode(bytes).map_err(|error| format!("cannot be read: {}", error.problem))?;
    let json: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
    let expected = if json["start"].is_null() { FORMAT } else { FORMAT_PLAYED_ON };
    if let Some(format) = json["format"].as_u64().filter(|&format| format != expected) {
        return Err(format!(
            "has format {format}, and this version of the game reads format {FORMAT}, or {FORMAT_PLAYED_ON} with a start from a record"
        ));
    }
    let mut saved: Saved = serde_json::from_value(json).map_err(damaged)?;
    let claimed = saved.checksum.clone();
    let seed = u64::from_str_radix(&saved.seed, 16).ok().filter(|_| saved.checksum() == claimed);
    let seed = seed.ok_or("is damaged: it has been changed since it was saved")?;

    let mut table = Table::new(saved.setup, seed)
        .and_then(|table| saved.start.into_iter().try_fold(table, Table::starting_at))
        .map_err(|problem| format!("is damaged: {}", problem.trim_end_matches('.')))?;
    for (index, taken) in saved.turns.iter().enumerate() {
        let rack = table.game.rack(table.game.on_turn().unwrap_or(0));
        let action = match taken {
            Taken::Play(tiles) => Laid::placed(tiles).map(Action::Play),
            Taken::Exchange(places) => Ok(Action::Exchange(
                rack.select(places.iter().fold(0, |set, &place| set | 1 << (place % 8))),
            )),
            Taken::Pass | Taken::OutOfTime => Ok(Action::Pass),
        };
        table.timeouts.extend(matches!(taken, Taken::OutOfTime).then_some(index));
        let repeated = action.and_then(|action| table.game.repeat(&action));
        repeated.map_err(|refusal| format!("is damaged at turn {} ({refusal})", index + 1))?;
    }
    table.time_left = table.time_left.min(Duration::from_millis(saved.milliseconds_left));
    table.pace = saved.pace.unwrap_or(table.pace);
    Ok(table)
}
