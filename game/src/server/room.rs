//! What the server holds: one game at a time, which every tab sees, and those that it has replaced.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use serde_json::{Value, json};

use super::autosave::Autosave;
use super::earlier::Earlier;
use super::state;
use super::table::Table;
use crate::engine::{Layout, Lexicon};

pub struct Server {
    pub lexicon: Lexicon,
    /// What the page offers first for a new game.
    pub layout: Layout,
    pub room: Mutex<Room>,
}

pub struct Room {
    pub table: Option<Table>,
    pub autosave: Autosave,
    earlier: Earlier,
    /// Why the last game to be replaced is not on the disk.
    unkept: Option<String>,
    /// From when a game is replaced until a person takes a turn.
    pub offers_to_go_back: bool,
}

impl Server {
    pub fn room(&self) -> MutexGuard<'_, Room> {
        self.room.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A study follows the setting of the game in progress.
    pub fn allows_slurs(&self) -> bool {
        self.room().table.as_ref().is_some_and(|table| table.setup.allow_slurs)
    }
}

impl Room {
    pub fn open(autosave: Option<&Path>) -> Result<Self> {
        let (autosave, table) = Autosave::open(autosave)?;
        let earlier = Earlier::beside(autosave.path());
        Ok(Self { table, autosave, earlier, unkept: None, offers_to_go_back: false })
    }

    pub fn save(&mut self) {
        self.table.iter().for_each(|table| self.autosave.write(table));
    }

    /// The only way in which a game ends unfinished. The old one is kept before the new one is saved.
    pub fn replace(&mut self, table: Table) {
        if let Some(old) = self.table.replace(table) {
            let failure = self.earlier.keep(&old).err();
            self.unkept = failure.map(|error| {
                format!("The last game is kept only until the server stops ({error:#}).")
            });
            self.offers_to_go_back = true;
        }
        self.save();
    }

    pub fn go_back(&mut self, number: u64) -> Option<()> {
        self.replace(self.earlier.open(number)?);
        if self.autosave.warning.is_none() {
            self.earlier.forget(number);
        }
        Some(())
    }

    /// To be asked for it shows that a page is open.
    pub fn state(&mut self) -> Value {
        self.table.iter_mut().for_each(|table| table.is_attended = true);
        json!({
            "game": self.table.as_ref().map(state::game),
            "warning": self.autosave.warning.as_ref().or(self.unkept.as_ref()),
            "earlier": self.earlier.offered(),
            "offers_to_go_back": self.offers_to_go_back,
        })
    }
}
