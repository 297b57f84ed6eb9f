//! The study of a recorded game. The page is sent all of it at once, and the server keeps nothing.

pub mod analysis;
mod verdict;

use serde_json::{Value, json};

use super::record::course::{Course, Position, Step};
use super::record::{origin, racks};
use super::shown;
use crate::classroom;
use crate::engine::{Layout, Lexicon, Tile};
use crate::notation::LineError;
use crate::notation::gcg::{self, Event, Mismatch, Pragma, Record};
use crate::players::chance;
use verdict::{Judge, Verdict};

/// A record that gives no board of its own is laid on the server's `usual` one, or on the standard
/// one if that fits it better.
pub fn open(
    file: &[u8],
    lexicon: &Lexicon,
    usual: &Layout,
    allow_slurs: bool,
) -> Result<Value, String> {
    let record = gcg::read(file).map_err(|error| error.to_string())?;
    let own = gcg::layout_of(&record);
    let named = texts(&record.pragmas, "board-layout").next();
    let other_board = named.filter(|&name| own.is_none() && name != usual.name).map(|name| {
        format!(
            "The record is for the board \"{name:.60}\": start the server with its file as --board."
        )
    });
    let misfit = |layout: &&Layout| {
        gcg::replay(&record, layout).map_or(usize::MAX, |replay| replay.mismatches.len())
    };
    let standard = Layout::standard();
    let layout =
        own.as_ref().or([usual, &standard].into_iter().min_by_key(misfit)).unwrap_or(usual);
    let refused = |error: LineError| match &other_board {
        Some(hint) => format!("{error} {hint}"),
        None => error.to_string(),
    };
    let mut course = Course::of(&record, layout).map_err(refused)?;
    let mismatches = gcg::replay(&record, layout).map_err(refused)?.mismatches;
    racks::work_out(&record, &mut course);

    let mut judge = Judge { lexicon, layout, bot: classroom::bot(lexicon, layout, allow_slurs) };
    let steps: Vec<Value> = (0..=course.steps.len())
        .map(|index| step(&course, index, &mut judge, &mismatches))
        .collect();
    let other_list = texts(&record.pragmas, "lexicon").next().map(|name| {
        format!("The game was played with the word list {name:.40}. Plays are judged by the list in use here, which may differ.")
    });
    let slips = (!mismatches.is_empty()).then(|| {
        "Some of the record's figures are wrong. The scores here are counted afresh.".to_string()
    });
    let about = ["title", "description", "note"].map(|name| texts(&record.pragmas, name));
    Ok(json!({
        "players": record.players.iter().map(|player| &player.name).collect::<Vec<_>>(),
        "about": about.into_iter().flatten().collect::<Vec<_>>(),
        "cautions": ([other_board, other_list, slips].into_iter().flatten().collect::<Vec<_>>()),
        "layout": shown::layout_with_xml(layout),
        "values": shown::values(),
        "steps": steps,
        "record": gcg::write(&without_prose(record)),
    }))
}

fn texts<'a>(pragmas: &'a [Pragma], name: &'a str) -> impl Iterator<Item = &'a str> {
    let named = pragmas.iter().filter(move |pragma| pragma.name == name && !pragma.text.is_empty());
    named.map(|pragma| pragma.text.as_str())
}

/// There is one for each line of the record, and one more for the position in which it stops.
fn step(course: &Course, index: usize, judge: &mut Judge, mismatches: &[Mismatch]) -> Value {
    let (taken, position) = (course.steps.get(index), course.position(index));
    let is_a_choice = taken.map_or(!position.is_over, Step::is_a_choice);
    let mut verdict = match taken {
        Some(step) if is_a_choice => judge.turn(step),
        None if is_a_choice => judge.position(position),
        _ => Verdict::default(),
    };
    let is_here = |slip: &&Mismatch| taken.is_some_and(|step| step.turn.line == slip.line);
    verdict.remarks.extend(mismatches.iter().filter(is_here).map(|slip| format!("On {slip}.")));

    // A withdrawal is shown by what it leaves: the board without the play.
    let is_withdrawal = taken.is_some_and(|step| step.turn.event == Event::Withdrawn);
    let shown_position @ Position { board, in_bag, .. } =
        course.position(index + usize::from(is_withdrawal));
    let on_turn = is_a_choice.then(|| position.seats[position.on_turn]);
    let unseen = on_turn.map(|seat| racks::minus(&position.off_the_board(), seat.known.tiles()));
    let mut shown = json!(verdict);
    shown["played"] = taken.map(Step::shown).into();
    shown["notes"] = taken.iter().flat_map(|step| texts(&step.turn.pragmas, "note")).collect();
    shown["board"] = shown::rows(board).into();
    shown["scores"] = position.seats.iter().map(|seat| seat.score).collect();
    shown["on_turn"] = on_turn.map(|_| position.on_turn).into();
    shown["rack"] = on_turn.map(|seat| seat.known.to_string()).into();
    shown["holds"] = on_turn.map(|seat| seat.holds).into();
    shown["in_bag"] = (*in_bag).into();
    shown["unseen"] =
        unseen.map(|tiles| tiles.into_iter().map(Tile::to_char).collect::<String>()).into();
    shown["chance"] = first_players_chance(course, shown_position, verdict.chance).into();
    shown["plays_on_at"] = course.next_choice(index).into();
    shown
}

/// Only a game for two has one. `judged` is the chance of the player on turn, if their rack is known.
fn first_players_chance(course: &Course, position: &Position, judged: Option<f64>) -> Option<f64> {
    let lead = position.lead(position.on_turn);
    let own = match judged {
        _ if position.seats.len() != 2 => return None,
        _ if position.is_over => chance::decided(course.last.lead(position.on_turn)),
        Some(chance) => chance,
        None => chance::on_turn(lead.into(), position.in_bag),
    };
    Some(if position.on_turn == 0 { own } else { 1.0 - own })
}

/// All that playing on needs, which is small whatever the size of the file.
fn without_prose(mut record: Record) -> Record {
    record.players = origin::numbered(&record);
    let of_turns = record.turns.iter_mut().map(|turn| &mut turn.pragmas);
    for pragmas in of_turns.chain([&mut record.pragmas]) {
        pragmas.retain(|pragma| pragma.name.starts_with("rack"));
    }
    record
}
