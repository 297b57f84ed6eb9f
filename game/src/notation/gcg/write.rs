//! From a record, or a game, to text.

use super::{Event, Letter, Player, Pragma, Record, Turn, board};
use crate::engine::rules::Word;
use crate::engine::{self, Game, Placed, Tile};
use crate::notation::on_one_line;

/// `names` are by seat. Any text will do for one, and a missing one is made up.
pub fn of_game(game: &Game, names: &[String]) -> String {
    write(&record_of(game, names))
}

pub fn record_of(game: &Game, names: &[String]) -> Record {
    let mut players = Vec::new();
    for seat in 0..game.scores().len() {
        players.push(player(names.get(seat).map_or("", String::as_str), &players));
    }
    let pragmas = board::pragmas(game.layout());
    Record { players, pragmas, turns: game.history().iter().map(turn).collect() }
}

fn player(name: &str, earlier: &[Player]) -> Player {
    let number = earlier.len() + 1;
    // Some readers find a pragma anywhere in a line.
    let mut name = on_one_line(&name.replace(['#', '>'], " "));
    if name.is_empty() {
        name = format!("Player {number}");
    }
    let mut nick = name.replace(|mark: char| !mark.is_alphanumeric(), "_");
    while earlier.iter().any(|other| other.nick == nick) {
        nick += &format!("_{number}");
    }
    Player { nick, name }
}

fn turn(taken: &engine::Turn) -> Turn {
    let event = match &taken.event {
        engine::Event::Played { tiles, scored } => play(&scored.words[0], tiles),
        engine::Event::Exchanged(tiles) => Event::Exchanged(*tiles),
        engine::Event::Passed => Event::Passed,
        engine::Event::WentOut(tiles) => Event::WentOut(tiles.clone()),
        engine::Event::LeftWith(tiles) => Event::LeftWith(*tiles),
    };
    let engine::Turn { seat, rack, points, total, .. } = *taken;
    Turn { line: 0, seat, rack, event, points, total, pragmas: Vec::new() }
}

fn play(main: &Word, tiles: &[Placed]) -> Event {
    let (lane, first) = main.direction.lane_and_place(main.start);
    let letter = |place| {
        let laid = tiles.iter().find(|placed| placed.square == main.direction.square(lane, place));
        laid.map_or(Letter::Through(None), |placed| Letter::Spelt(placed.tile))
    };
    let word = (first..first + main.text.len()).map(letter).collect();
    Event::Played { start: main.start, direction: main.direction, word }
}

/// It is to be saved as UTF-8, and says so.
///
/// # Panics
///
/// If a turn's seat has no player, which is never so in a record that was read.
pub fn write(record: &Record) -> String {
    let mut lines = vec!["#character-encoding UTF-8".to_string()];
    let player = |(Player { nick, name }, number): (&Player, usize)| {
        format!("#player{number} {nick} {name}")
    };
    lines.extend(record.players.iter().zip(1..).map(player));
    lines.extend(record.pragmas.iter().map(pragma_text));
    for turn in &record.turns {
        lines.push(turn_text(turn, &record.players[turn.seat].nick));
        lines.extend(turn.pragmas.iter().map(pragma_text));
    }
    lines.join("\n") + "\n"
}

fn pragma_text(pragma: &Pragma) -> String {
    format!("#{} {}", pragma.name, pragma.text).trim_end().to_string()
}

fn turn_text(turn: &Turn, nick: &str) -> String {
    let event = match &turn.event {
        Event::Played { start, direction, word } => {
            format!("{} {}", start.coordinate(*direction), word_text(word))
        }
        Event::Exchanged(tiles) => format!("-{tiles}"),
        Event::ExchangedUnseen(count) => format!("-{count}"),
        Event::Passed => "-".into(),
        Event::Withdrawn => "--".into(),
        Event::ChallengeBonus => "(challenge)".into(),
        Event::TimePenalty => "(time)".into(),
        Event::WentOut(tiles) => {
            format!("({})", tiles.iter().copied().map(Tile::to_char).collect::<String>())
        }
        Event::LeftWith(tiles) => format!("({tiles})"),
    };
    // Readers know a loss by its sign, even a loss of nothing.
    let is_loss = matches!(turn.event, Event::Withdrawn | Event::TimePenalty | Event::LeftWith(_));
    let points =
        if is_loss && turn.points == 0 { "-0".into() } else { format!("{:+}", turn.points) };
    format!(">{nick}: {} {event} {points} {}", turn.rack, turn.total)
}

fn word_text(word: &[Letter]) -> String {
    let letter = |letter: &Letter| match letter {
        Letter::Spelt(tile) => tile.to_char().to_string(),
        Letter::Through(None) => ".".into(),
        Letter::Through(Some(tile)) => format!("({})", tile.to_char()),
    };
    word.iter().map(letter).collect::<String>().replace(")(", "")
}
