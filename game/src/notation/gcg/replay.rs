//! Lays a record's plays on a board, and scores them again. Words are not looked up.

use std::fmt;

use serde::Serialize;

use super::{Event, Letter, Record, Turn};
use crate::engine::rules::{self, Refusal};
use crate::engine::{Board, Direction, Layout, Placed, RACK_SIZE, Rack, Square, Tile};
use crate::notation::LineError;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Replay {
    /// By our own count, in the order of the header.
    pub scores: Vec<i64>,
    pub mismatches: Vec<Mismatch>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Mismatch {
    pub line: usize,
    /// The nickname.
    pub player: String,
    pub figure: Figure,
    pub recorded: i64,
    pub computed: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Figure {
    /// An exchange and a pass are plays that score nothing.
    Play,
    Withdrawal,
    EndRack,
    Total,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, player, recorded, computed, .. } = self;
        let figure = match self.figure {
            Figure::Play => "play",
            Figure::Withdrawal => "withdrawal",
            Figure::EndRack => "end rack",
            Figure::Total => "total",
        };
        write!(
            formatter,
            "line {line}: {player}'s {figure} is recorded as {recorded}, but comes to {computed}"
        )
    }
}

/// A wrong figure is a mismatch. A turn that cannot have happened is an error.
pub fn replay(record: &Record, layout: &Layout) -> Result<Replay, LineError> {
    let mut table = Table::new(record, layout);
    let mut accounts = vec![Account::default(); record.players.len()];
    let mut mismatches = Vec::new();
    for turn in &record.turns {
        let at_line = |problem| LineError::new(turn.line, problem);
        let account =
            accounts.get_mut(turn.seat).ok_or_else(|| at_line("no such player".into()))?;
        let worth = table.take(turn).map_err(at_line)?;
        // Some writers give a withdrawal no points, and only put the total right.
        let is_unstated = turn.event == Event::Withdrawn
            && turn.points == 0
            && i64::from(turn.total) != account.recorded;
        let points = if is_unstated { worth.excused.unwrap_or(worth.points) } else { turn.points };
        let mut report = |figure, recorded: i32, computed| {
            let (line, player) = (turn.line, record.players[turn.seat].nick.clone());
            mismatches.push(Mismatch { line, player, figure, recorded: recorded.into(), computed });
        };
        if points != worth.points && Some(points) != worth.excused {
            report(worth.figure, points, worth.points.into());
        }
        if let Some(computed) = account.add(turn.total, points, worth.points) {
            report(Figure::Total, turn.total, computed);
        }
    }
    Ok(Replay { scores: accounts.iter().map(|account| account.score).collect(), mismatches })
}

/// For each turn, the tiles that it lays and its points by our own count.
pub fn retrace(record: &Record, layout: &Layout) -> Result<Vec<(Vec<Placed>, i32)>, LineError> {
    let mut table = Table::new(record, layout);
    let take = |turn: &Turn| {
        let worth = table.take(turn).map_err(|problem| LineError::new(turn.line, problem))?;
        let play = table.last_play.as_ref().filter(|_| matches!(turn.event, Event::Played { .. }));
        Ok((play.map_or_else(Vec::new, |play| play.tiles.clone()), worth.points))
    };
    record.turns.iter().map(take).collect()
}

/// One player's totals. After a slip a record may go on from the wrong figure or from the right
/// one. Both are accepted, so that each slip is reported once.
#[derive(Clone, Default)]
struct Account {
    score: i64,
    recorded: i64,
    /// What `recorded` should have been, going by the line before it.
    corrected: i64,
}

impl Account {
    /// What the turn's total should be, if it is wrong.
    fn add(&mut self, total: i32, points: i32, computed: i32) -> Option<i64> {
        let (total, computed) = (i64::from(total), i64::from(computed));
        let follows = |before: i64| [computed, points.into()].contains(&(total - before));
        let is_right = follows(self.recorded) || follows(self.corrected);
        self.corrected = if is_right { total } else { self.recorded + computed };
        self.recorded = total;
        self.score += computed;
        (!is_right).then_some(self.corrected)
    }
}

struct Worth {
    figure: Figure,
    points: i32,
    /// A figure that is wrong only through a slip which has been reported.
    excused: Option<i32>,
}

struct LastPlay {
    seat: usize,
    tiles: Vec<Placed>,
    recorded: i32,
    computed: i32,
}

struct Table<'a> {
    layout: &'a Layout,
    board: Board,
    /// For as long as it can be withdrawn.
    last_play: Option<LastPlay>,
    /// Going out earns twice the others' tiles, unless the record also takes them off their owners.
    is_doubled: bool,
}

impl<'a> Table<'a> {
    fn new(record: &Record, layout: &'a Layout) -> Self {
        let is_doubled = !record.turns.iter().any(|turn| matches!(turn.event, Event::LeftWith(_)));
        Self { layout, board: Board::new(layout), last_play: None, is_doubled }
    }

    fn take(&mut self, turn: &Turn) -> Result<Worth, String> {
        let (figure, points) = match &turn.event {
            Event::Played { start, direction, word } => {
                (Figure::Play, self.play(turn, self.new_tiles(*start, *direction, word)?)?)
            }
            Event::Withdrawn => return self.withdraw(turn.seat),
            Event::Exchanged(tiles) => {
                check_rack(turn.rack, tiles.tiles().iter().copied())?;
                (Figure::Play, 0)
            }
            Event::ExchangedUnseen(_) | Event::Passed => (Figure::Play, 0),
            // These depend on the tournament's rules and its clock, which no record gives.
            Event::ChallengeBonus | Event::TimePenalty => (Figure::Play, turn.points),
            Event::WentOut(tiles) => {
                let value: i32 = tiles.iter().map(|tile| tile.value()).sum();
                (Figure::EndRack, if self.is_doubled { 2 * value } else { value })
            }
            Event::LeftWith(tiles) => (Figure::EndRack, -tiles.value()),
        };
        Ok(Worth { figure, points, excused: None })
    }

    fn new_tiles(
        &self,
        start: Square,
        direction: Direction,
        word: &[Letter],
    ) -> Result<Vec<Placed>, String> {
        let (lane, first) = direction.lane_and_place(start);
        let mut tiles = Vec::new();
        for (place, &letter) in (first..).zip(word) {
            let square = direction.square(lane, place);
            if !self.board.has(square) {
                return Err(Refusal::OffTheBoard.to_string());
            }
            match (letter, self.board.get(square)) {
                (Letter::Spelt(tile), None) => tiles.push(Placed { square, tile }),
                (Letter::Through(_), None) => {
                    return Err(format!("There is no tile on {square} to play through."));
                }
                // Writers differ on whether a blank that is played through keeps its lower case.
                (Letter::Spelt(tile) | Letter::Through(Some(tile)), Some(there))
                    if tile.letter() != there.letter() =>
                {
                    let (tile, there) = (tile.to_char(), there.to_char());
                    return Err(format!("The tile on {square} is {there}, not {tile}."));
                }
                (_, Some(_)) => {}
            }
        }
        if tiles.is_empty() { Err("The play lays no tile.".into()) } else { Ok(tiles) }
    }

    fn play(&mut self, turn: &Turn, tiles: Vec<Placed>) -> Result<i32, String> {
        let scored = rules::score(self.layout, &self.board, &tiles);
        let computed = scored.map_err(|refusal| refusal.to_string())?.score;
        check_rack(turn.rack, tiles.iter().map(|placed| placed.tile))?;
        self.board.lay(tiles.iter().copied());
        self.last_play = Some(LastPlay { seat: turn.seat, tiles, recorded: turn.points, computed });
        Ok(computed)
    }

    fn withdraw(&mut self, seat: usize) -> Result<Worth, String> {
        let play = self.last_play.take().filter(|play| play.seat == seat);
        let play = play.ok_or("This player has no play to withdraw.")?;
        play.tiles.iter().for_each(|placed| self.board.set(placed.square, None));
        let excused = play.recorded.checked_neg();
        Ok(Worth { figure: Figure::Withdrawal, points: -play.computed, excused })
    }
}

/// A shorter rack may be only the part that was seen, and proves nothing.
fn check_rack(rack: Rack, used: impl Iterator<Item = Tile>) -> Result<(), String> {
    match rack.without(used) {
        Err(tile) if rack.len() == RACK_SIZE => Err(Refusal::NotOnRack(tile).to_string()),
        _ => Ok(()),
    }
}
