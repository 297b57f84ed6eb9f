//! What a record shows of each rack. Many give only the tiles that were played, but a tile that was
//! kept is still there at the next turn, and with an empty bag one rack gives away the other.

use super::course::{Course, Position, Step};
use crate::engine::{RACK_SIZE, Rack, Tile};
use crate::notation::gcg::{Event, Record};

/// Fills in what is known of every rack in every position.
pub fn work_out(record: &Record, course: &mut Course) {
    let mut kept = vec![Vec::new(); record.players.len()];
    let mut held = Vec::new();
    for step in &course.steps {
        let seat = step.turn.seat;
        let rack = step.before.widened(seat, written(step), &kept[seat]);
        if step.is_a_choice() {
            kept[seat] = kept_after(step, &rack);
        }
        held.push(rack);
    }

    // A rack stays as it is until its owner's next turn, so the others' are found by going back.
    let at_the_end = |(seat, kept): (usize, &Vec<Tile>)| {
        course.last.widened(seat, written_at_the_end(record, seat), kept)
    };
    let mut racks: Vec<Vec<Tile>> = kept.iter().enumerate().map(at_the_end).collect();
    course.last.learn(&racks);
    for (step, rack) in course.steps.iter_mut().zip(held).rev() {
        let seat = step.turn.seat;
        if step.is_a_choice() {
            let earlier = match step.turn.event {
                _ if step.is_withdrawn => racks[seat].clone(),
                Event::Passed => racks[seat].clone(),
                Event::Played { .. } if step.before.in_bag == 0 => {
                    [step.used(), racks[seat].clone()].concat()
                }
                _ => Vec::new(),
            };
            racks[seat] = step.before.widened(seat, rack, &earlier);
        }
        step.before.learn(&racks);
    }
}

/// Seven of one letter is what some people type for a rack that they did not see.
fn is_a_stand_in(rack: Rack) -> bool {
    rack.len() == RACK_SIZE && rack.tiles().first() == rack.tiles().last()
}

/// The rack by its own line, with the tiles that the turn uses.
pub fn written(step: &Step) -> Vec<Tile> {
    match step.turn.event {
        Event::Exchanged(_) if is_a_stand_in(step.turn.rack) => Vec::new(),
        _ if is_a_stand_in(step.turn.rack) => step.used(),
        _ => union(step.turn.rack.tiles(), &step.used()),
    }
}

fn kept_after(step: &Step, rack: &[Tile]) -> Vec<Tile> {
    match step.turn.event {
        Event::ExchangedUnseen(_) => Vec::new(),
        _ if !step.before.allows(step.turn.seat, rack) => Vec::new(),
        _ if step.is_withdrawn => rack.to_vec(),
        _ => minus(rack, &step.used()),
    }
}

/// By the lines that settle the game, or by `#rack1` and its like after the last turn.
fn written_at_the_end(record: &Record, seat: usize) -> Vec<Tile> {
    let settled = record.turns.iter().find_map(|turn| match &turn.event {
        Event::LeftWith(rack) if turn.seat == seat => Some(rack.tiles().to_vec()),
        Event::WentOut(tiles) if turn.seat != seat && record.players.len() == 2 => {
            Some(tiles.clone())
        }
        _ => None,
    });
    let pragmas = record.turns.last().map_or(&record.pragmas, |turn| &turn.pragmas);
    let named = pragmas.iter().rfind(|pragma| pragma.name == format!("rack{}", seat + 1));
    let named = named.and_then(|pragma| Rack::parse(&pragma.text));
    settled.unwrap_or_else(|| named.unwrap_or(Rack::EMPTY).tiles().to_vec())
}

/// Each of `taken` cancels one of `tiles`, if there is one.
pub fn minus(tiles: &[Tile], taken: &[Tile]) -> Vec<Tile> {
    let mut left = tiles.to_vec();
    for tile in taken {
        if let Some(place) = left.iter().position(|other| other == tile) {
            left.remove(place);
        }
    }
    left
}

fn union(one: &[Tile], other: &[Tile]) -> Vec<Tile> {
    [one, &minus(other, one)].concat()
}

impl Position {
    /// The bag and all the racks, in alphabetical order.
    pub fn off_the_board(&self) -> Vec<Tile> {
        minus(&Tile::full_set(), &self.board.tiles().map(Tile::unplayed).collect::<Vec<_>>())
    }

    /// Whether this player could be holding all these tiles.
    pub fn allows(&self, seat: usize, tiles: &[Tile]) -> bool {
        tiles.len() <= self.seats[seat].holds && minus(tiles, &self.off_the_board()).is_empty()
    }

    /// What other lines suggest counts only if it agrees with what is `sure`.
    fn widened(&self, seat: usize, sure: Vec<Tile>, suggested: &[Tile]) -> Vec<Tile> {
        let both = union(&sure, suggested);
        if self.allows(seat, &both) { both } else { sure }
    }

    /// A rack that cannot be right stays unknown. Where two clash, the player on turn is believed.
    fn learn(&mut self, racks: &[Vec<Tile>]) {
        let mut left = self.off_the_board();
        for seat in (0..racks.len()).map(|later| (self.on_turn + later) % racks.len()) {
            let rack = &racks[seat];
            if rack.len() <= self.seats[seat].holds && minus(rack, &left).is_empty() {
                self.seats[seat].known = Rack::of(rack.iter().copied()).unwrap_or(Rack::EMPTY);
                left = minus(&left, rack);
            }
        }
        let mut open = self.seats.iter_mut().filter(|seat| seat.known.len() < seat.holds);
        if let (Some(only), None) = (open.next(), open.next())
            && only.known.len() + left.len() == only.holds
        {
            only.known = Rack::of([only.known.tiles(), &left].concat()).unwrap_or(only.known);
        }
    }
}
