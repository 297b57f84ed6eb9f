//! The course of a recorded game: how things stood before each line, and what the line did.

use serde_json::{Value, json};

use crate::engine::rules::{self, Scored};
use crate::engine::{Board, Game, Layout, Placed, RACK_SIZE, Rack, Seated, Tile};
use crate::notation::LineError;
use crate::notation::gcg::{self, Event, Record};
use crate::server::shown::Laid;

/// Far more than any game has. Each turn costs a search, and a board in the answer.
const MOST_TURNS: usize = 500;
/// Bonuses and penalties are taken on trust, but must leave room for the sums that follow.
const LARGEST_ADJUSTMENT: i32 = 10_000;

#[derive(Clone)]
pub struct Position {
    pub board: Board,
    /// Nothing is known of the racks until [`super::racks::work_out`] has been through them.
    pub seats: Vec<Seated>,
    pub in_bag: usize,
    pub on_turn: usize,
    pub scoreless: usize,
    pub is_over: bool,
}

pub struct Step {
    pub before: Position,
    /// With its points and total by our own count.
    pub turn: gcg::Turn,
    pub tiles: Vec<Placed>,
    pub scored: Option<Scored>,
    /// It is a play, and a later line takes it back.
    pub is_withdrawn: bool,
}

pub struct Course {
    pub steps: Vec<Step>,
    pub last: Position,
}

impl Course {
    pub fn of(record: &Record, layout: &Layout) -> Result<Self, LineError> {
        let refuse = |turn: &gcg::Turn, problem| Err(LineError { line: turn.line, problem });
        if let Some(turn) = record.turns.get(MOST_TURNS) {
            return refuse(turn, format!("a study has at most {MOST_TURNS} turns"));
        }
        let mut now = Position::first(layout, record.players.len());
        let mut steps: Vec<Step> = Vec::new();
        for (turn, (tiles, points)) in record.turns.iter().zip(gcg::retrace(record, layout)?) {
            let is_adjustment = matches!(turn.event, Event::ChallengeBonus | Event::TimePenalty);
            if is_adjustment && !(-LARGEST_ADJUSTMENT..=LARGEST_ADJUSTMENT).contains(&points) {
                return refuse(turn, format!("{points} is too large for a bonus or a penalty"));
            }
            let mut step = Step {
                before: now.clone(),
                turn: gcg::Turn {
                    points,
                    total: now.seats[turn.seat].score + points,
                    ..turn.clone()
                },
                scored: rules::score(layout, &now.board, &tiles).ok(),
                tiles,
                is_withdrawn: false,
            };
            if step.is_a_choice() {
                step.before.on_turn = turn.seat;
            }
            let last_play = steps.iter_mut().rfind(|earlier| earlier.scored.is_some());
            if let Some(play) = last_play.filter(|_| turn.event == Event::Withdrawn) {
                play.is_withdrawn = true;
                now.take_back(play);
            }
            now.take(&step);
            steps.push(step);
        }
        Ok(Self { steps, last: now })
    }

    /// Before the step of this number, or else after the last.
    pub fn position(&self, index: usize) -> &Position {
        self.steps.get(index).map_or(&self.last, |step| &step.before)
    }

    /// The first position, from this one on, in which somebody has a turn to take.
    pub fn next_choice(&self, from: usize) -> Option<usize> {
        let is_choice = |&index: &usize| self.steps.get(index).is_none_or(Step::is_a_choice);
        (from..=self.steps.len()).find(is_choice).filter(|&index| !self.position(index).is_over)
    }
}

impl Position {
    fn first(layout: &Layout, players: usize) -> Self {
        Self {
            board: Board::new(layout),
            seats: vec![Seated { score: 0, holds: RACK_SIZE, known: Rack::EMPTY }; players],
            in_bag: Tile::full_set().len() - RACK_SIZE * players,
            on_turn: 0,
            scoreless: 0,
            is_over: false,
        }
    }

    fn take(&mut self, step: &Step) {
        let players = self.seats.len();
        let seat = &mut self.seats[step.turn.seat];
        seat.score = step.turn.total;
        self.board.lay(step.tiles.iter().copied());
        let drawn = step.tiles.len().min(self.in_bag);
        self.in_bag -= drawn;
        seat.holds = (seat.holds + drawn).saturating_sub(step.tiles.len());
        self.is_over |=
            seat.holds == 0 || matches!(step.turn.event, Event::WentOut(_) | Event::LeftWith(_));
        if step.is_a_choice() {
            self.on_turn = (step.turn.seat + 1) % players;
            self.scoreless = if step.turn.points == 0 { self.scoreless + 1 } else { 0 };
        }
    }

    fn take_back(&mut self, play: &Step) {
        let Step { before, turn, .. } = play;
        self.board = before.board.clone();
        self.seats[turn.seat].holds = before.seats[turn.seat].holds;
        (self.in_bag, self.is_over) = (before.in_bag, before.is_over);
        self.scoreless = before.scoreless + 1;
    }

    /// Over the best of the others.
    pub fn lead(&self, seat: usize) -> i32 {
        let others = self.seats.iter().enumerate().filter(|&(other, _)| other != seat);
        self.seats[seat].score - others.map(|(_, other)| other.score).max().unwrap_or(0)
    }

    /// `None` if one set of tiles cannot make this position.
    pub fn game(&self, layout: &Layout, seed: u64) -> Option<Game> {
        let Self { board, seats, on_turn, scoreless, .. } = self;
        Game::resume(layout.clone(), board.clone(), seats, *on_turn, *scoreless, seed)
    }
}

impl Step {
    /// A play, an exchange or a pass, and not a line that only puts the score or the board right.
    pub fn is_a_choice(&self) -> bool {
        matches!(
            self.turn.event,
            Event::Played { .. } | Event::Exchanged(_) | Event::ExchangedUnseen(_) | Event::Passed
        )
    }

    /// The tiles that leave the rack, as far as the record names them.
    pub fn used(&self) -> Vec<Tile> {
        match &self.turn.event {
            Event::Exchanged(tiles) => tiles.tiles().to_vec(),
            _ => self.tiles.iter().map(|placed| placed.tile.unplayed()).collect(),
        }
    }

    /// In the form of a turn in a game's history.
    pub fn shown(&self) -> Value {
        let (kind, text) = match &self.turn.event {
            Event::Played { .. } => {
                ("play", self.scored.as_ref().map(Scored::to_string).unwrap_or_default())
            }
            Event::Exchanged(tiles) => ("exchange", format!("exchanged {tiles}")),
            Event::ExchangedUnseen(count) => ("exchange", format!("exchanged {count}")),
            Event::Passed => ("pass", "passed".into()),
            Event::Withdrawn => ("withdrawal", "withdrew the play".into()),
            Event::ChallengeBonus => ("bonus", "got a challenge bonus".into()),
            Event::TimePenalty => ("penalty", "went over time".into()),
            Event::WentOut(_) => ("end", "went out".into()),
            Event::LeftWith(rack) => ("end", format!("was left with {rack}")),
        };
        let gcg::Turn { seat, points, total, .. } = self.turn;
        let tiles: Vec<Laid> = self.tiles.iter().map(Laid::from).collect();
        json!({ "seat": seat, "kind": kind, "text": text, "points": points, "total": total, "tiles": tiles })
    }
}
