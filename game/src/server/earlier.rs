//! The games that others have replaced. Each is a saved game in a folder beside the autosave.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

use super::autosave::with_ending;
use super::save;
use super::table::Table;
use crate::engine::Event;
use crate::files;

/// How many the page offers. Older ones stay in the folder, and can be loaded from there.
const MOST_OFFERED: usize = 20;

pub struct Earlier {
    folder: PathBuf,
    /// Oldest first. They are held here too, so that a full disk loses none while the server runs.
    games: Vec<Replaced>,
    last_number: u64,
}

struct Replaced {
    number: u64,
    saved: Vec<u8>,
    summary: Value,
}

impl Replaced {
    fn of(number: u64, table: &Table) -> Self {
        let seats = table.setup.players.iter().zip(table.game.scores());
        let players: Vec<Value> =
            seats.map(|(seat, score)| json!({ "name": seat.name, "score": score })).collect();
        let (is_over, in_bag) = (table.game.on_turn().is_none(), table.game.in_bag());
        let last = table.game.history().iter().rev().find_map(|turn| match &turn.event {
            Event::Played { scored, .. } => Some(&scored.words[0].text),
            _ => None,
        });
        let summary = json!({ "number": number, "last_word": last, "players": players, "in_bag": in_bag, "is_over": is_over });
        Self { number, saved: save::write(table).into_bytes(), summary }
    }
}

impl Earlier {
    /// A file that cannot be loaded is not offered, and is left as it is.
    pub fn beside(autosave: &Path) -> Self {
        let folder = with_ending(autosave, "earlier");
        let names =
            fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let mut numbers: Vec<u64> = names
            .filter_map(|name| {
                Some(name.to_str()?.strip_suffix(".json")?.parse::<u32>().ok()?.into())
            })
            .collect();
        numbers.sort_unstable();
        let mut earlier =
            Self { folder, games: Vec::new(), last_number: numbers.last().copied().unwrap_or(0) };
        let read = |&number: &u64| {
            let (_, bytes) = files::read_input(Some(&earlier.path(number)), 1).ok()?;
            Some(Replaced::of(number, &save::read(&bytes).ok()?))
        };
        earlier.games = numbers.iter().rev().filter_map(read).take(MOST_OFFERED).collect();
        earlier.games.reverse();
        earlier
    }

    fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{number}.json"))
    }

    pub fn keep(&mut self, table: &Table) -> Result<()> {
        self.last_number += 1;
        let replaced = Replaced::of(self.last_number, table);
        let written = files::replace(&self.path(replaced.number), &replaced.saved);
        self.games.push(replaced);
        written
    }

    pub fn open(&self, number: u64) -> Option<Table> {
        save::read(&self.games.iter().find(|game| game.number == number)?.saved).ok()
    }

    /// For a game that is being played again, and is safe in the autosave.
    pub fn forget(&mut self, number: u64) {
        self.games.retain(|game| game.number != number);
        // If it stays, it is only offered once more.
        let _ = fs::remove_file(self.path(number));
    }

    /// Newest first.
    pub fn offered(&self) -> Vec<&Value> {
        self.games.iter().rev().take(MOST_OFFERED).map(|game| &game.summary).collect()
    }
}
