//! A game with its people: who is who, the clock, and whose rack may be shown.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::record::origin::{Origin, Start};
use crate::classroom;
use crate::engine::rules::Refusal;
use crate::engine::{Action, Game, Layout, Lexicon};
use crate::notation::xml;
use crate::players::{Bot, Level};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub name: String,
    /// `None` for a person.
    pub level: Option<Level>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub players: Vec<Seat>,
    /// The layout's XML.
    pub board: String,
    /// For each of a person's turns.
    pub seconds: Option<u32>,
    /// For bots, hints and the review. People may always play any word. It is written only when
    /// set, so that a saved game without it keeps its checksum.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub allow_slurs: bool,
}

impl Setup {
    /// Every bot of a game comes from here, whether it plays or advises.
    pub fn bot<'a>(&self, lexicon: &'a Lexicon, layout: &'a Layout) -> Bot<'a> {
        classroom::bot(lexicon, layout, self.allow_slurs)
    }

    /// Asked only of a game that is being set up: a saved one opens whatever its names.
    pub fn check_names_differ(&self) -> Result<(), String> {
        let names: HashSet<&str> = self.players.iter().map(|seat| seat.name.trim()).collect();
        (names.len() == self.players.len())
            .then_some(())
            .ok_or("Give each player a different name.".into())
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Pace {
    /// The least that a bot's turn takes. `None` pauses the bots.
    pub milliseconds: Option<u16>,
}

pub struct Table {
    pub setup: Setup,
    pub seed: u64,
    pub game: Game,
    /// `None` unless the game was played on from a record.
    pub origin: Option<Origin>,
    /// The places in the game's history of the passes that the clock made.
    pub timeouts: Vec<usize>,
    pub time_left: Duration,
    /// New for each game that is started or loaded, so that no request for another can count.
    id: u64,
    /// Whether the person on turn has said that the others are not looking.
    pub is_revealed: bool,
    /// The clock waits for a page, so that a game that was left open loses one turn at most.
    pub is_attended: bool,
    /// A page is showing something other than the game, such as its Help.
    pub is_clock_held: bool,
    /// It is a study, behind which the whole game waits.
    pub are_bots_held: bool,
    pub pace: Pace,
    pub turn_started: Instant,
}

pub fn fresh_number() -> u64 {
    getrandom::u64().expect("the system has random numbers")
}

impl Table {
    pub fn new(mut setup: Setup, seed: u64) -> Result<Self, String> {
        for seat in &mut setup.players {
            seat.name = seat.name.trim().to_string();
            if !(1..=40).contains(&seat.name.chars().count())
                || seat.name.contains(char::is_control)
            {
                return Err("Each player needs a name of 1 to 40 characters.".to_string());
            }
        }
        if setup.seconds.is_some_and(|seconds| !(1..=3600).contains(&seconds)) {
            return Err("A turn's time is from 1 second to an hour.".to_string());
        }
        let layout = xml::parse(&setup.board).map_err(|error| format!("The board, {error}."))?;
        // Without its comments and padding, so that no saved game is too large to load.
        setup.board = xml::write(&layout);
        let game = Game::new(layout, setup.players.len(), seed)
            .ok_or("A game has two to four players.")?;
        let mut table = Self {
            setup,
            seed,
            game,
            origin: None,
            timeouts: Vec::new(),
            time_left: Duration::ZERO,
            id: fresh_number(),
            is_revealed: false,
            is_attended: false,
            is_clock_held: false,
            are_bots_held: false,
            pace: Pace { milliseconds: Some(1000) },
            turn_started: Instant::now(),
        };
        table.begin_turn();
        Ok(table)
    }

    /// Moves a table that has just been set up to a position from a record.
    pub fn starting_at(self, start: Start) -> Result<Self, String> {
        let origin = Origin::new(start, self.game.layout(), self.seed)?;
        if origin.game.scores().len() != self.setup.players.len() {
            return Err(format!("The record has {} players.", origin.game.scores().len()));
        }
        Ok(Self { game: origin.game.clone(), origin: Some(origin), ..self })
    }

    /// Names one turn of one game. A request must quote it, so no turn can be taken twice.
    pub fn turn_token(&self) -> String {
        format!("{:x}-{}", self.id, self.game.history().len())
    }

    pub fn bot_on_turn(&self) -> Option<Level> {
        self.setup.players[self.game.on_turn()?].level
    }

    /// Whose rack the page may be sent.
    pub fn viewer(&self) -> Option<usize> {
        let people: Vec<usize> = (0..self.setup.players.len())
            .filter(|&seat| self.setup.players[seat].level.is_none())
            .collect();
        match people[..] {
            [only] => Some(only),
            _ => self.game.on_turn().filter(|seat| self.is_revealed && people.contains(seat)),
        }
    }

    pub fn is_viewers_turn(&self) -> bool {
        self.viewer().is_some() && self.viewer() == self.game.on_turn()
    }

    pub fn is_clock_running(&self) -> bool {
        self.setup.seconds.is_some()
            && self.is_viewers_turn()
            && self.is_attended
            && !self.is_clock_held
    }

    pub fn may_a_bot_move(&self) -> bool {
        let waited = self.turn_started.elapsed().as_millis();
        !self.are_bots_held && self.pace.milliseconds.is_some_and(|least| waited >= least.into())
    }

    pub fn act(&mut self, lexicon: &Lexicon, action: &Action) -> Result<(), Refusal> {
        self.game.act(lexicon, action)?;
        self.begin_turn();
        Ok(())
    }

    fn begin_turn(&mut self) {
        self.time_left = Duration::from_secs(self.setup.seconds.unwrap_or(0).into());
        self.is_revealed = false;
        self.turn_started = Instant::now();
    }
}
