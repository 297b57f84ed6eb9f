//! What follows `>nick:` on one line: `rack event points total`, where the rack may be absent.
//! The words that a play formed may come last.

use super::{Event, Letter, Turn};
use crate::engine::{Direction, Layout, RACK_SIZE, Rack, Square, Tile};
use crate::notation::quoted;

pub fn parse(line: usize, seat: usize, text: &str) -> Result<Turn, String> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    // They say nothing that the board does not, so they are dropped.
    let words = fields.iter().rev().take_while(|field| is_words(field)).count();
    let [ref action @ .., points, total] = fields[..fields.len() - words] else {
        return Err("a turn must end with its points and the total".into());
    };
    if !points.starts_with(['+', '-']) {
        return Err("a turn must end with its points and the total, as in +32 120".into());
    }
    // A writer that puts + before every score gives +-10 for a penalty.
    let points = points.strip_prefix('+').filter(|rest| rest.starts_with('-')).unwrap_or(points);
    let (held, event) = match *action {
        [event] => (Rack::EMPTY, other_event(event, Rack::EMPTY, points)?),
        [held, event] if is_no_play(held, event) => {
            let held = rack(held)?;
            (held, other_event(event, held, points)?)
        }
        [place, word] => (Rack::EMPTY, play(place, word)?),
        [held, place, word] => (rack(held)?, play(place, word)?),
        _ => return Err("a turn is a rack, a place, a word, its points and the total".into()),
    };
    let number = |text: &str| text.parse().map_err(|_| format!("{} is not a score", quoted(text)));
    let (points, total) = (number(points)?, number(total)?);
    Ok(Turn { line, seat, rack: held, event, points, total, pragmas: Vec::new() })
}

/// One or several, as in `CAT,AT`, perhaps in brackets, or marked as in one word list or in none.
fn is_words(field: &str) -> bool {
    field.chars().all(|mark| mark.is_alphabetic() || ",;/.()[]*#$?".contains(mark))
}

/// A word may start with a parenthesis too, but the place before it has a digit, and a rack none.
fn is_no_play(first: &str, second: &str) -> bool {
    second.starts_with(['-', '(']) && !first.contains(|mark: char| mark.is_ascii_digit())
}

fn rack(text: &str) -> Result<Rack, String> {
    Rack::parse(text)
        .ok_or_else(|| format!("{} is not a rack of up to seven letters and ?", quoted(text)))
}

fn other_event(text: &str, held: Rack, points: &str) -> Result<Event, String> {
    let enclosed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    Ok(match (text.strip_prefix('-'), enclosed) {
        (Some(""), _) => Event::Passed,
        (Some("-"), _) => Event::Withdrawn,
        (Some(tiles), _) => match tiles.parse() {
            Ok(0) => Event::Passed,
            Ok(count @ 1..=RACK_SIZE) => Event::ExchangedUnseen(count),
            Ok(count) => return Err(format!("an exchange is of up to seven tiles, not {count}")),
            Err(_) => Event::Exchanged(rack(tiles)?),
        },
        (_, Some("challenge")) => Event::ChallengeBonus,
        (_, Some("time")) => Event::TimePenalty,
        // A lone blank is worth nothing, so its sign cannot be relied on to say whose it is.
        (_, Some(tiles))
            if points.starts_with('-')
                || points == "+0" && !held.is_empty() && rack(tiles) == Ok(held) =>
        {
            Event::LeftWith(rack(tiles)?)
        }
        (_, Some(tiles)) => Event::WentOut(others_tiles(tiles)?),
        _ => return Err(format!("{} is no play, exchange, pass, bonus or penalty", quoted(text))),
    })
}

fn others_tiles(text: &str) -> Result<Vec<Tile>, String> {
    let tiles: Option<Vec<Tile>> =
        text.chars().map(|written| Tile::from_char(written.to_ascii_uppercase())).collect();
    tiles
        .filter(|tiles| tiles.len() <= 3 * RACK_SIZE)
        .ok_or_else(|| format!("{} cannot be the tiles left on the other racks", quoted(text)))
}

fn play(place: &str, word: &str) -> Result<Event, String> {
    let (start, direction) = coordinate(place)
        .ok_or_else(|| format!("{} is not a place such as 8D or D8", quoted(place)))?;
    let word = letters(word)
        .ok_or_else(|| format!("{} is not a word of the letters A to Z and dots", quoted(word)))?;
    Ok(Event::Played { start, direction, word })
}

fn coordinate(text: &str) -> Option<(Square, Direction)> {
    let (row, column, direction) = match *text.as_bytes() {
        [column, ref row @ ..] if column.is_ascii_alphabetic() => (row, column, Direction::Down),
        [ref row @ .., column] if column.is_ascii_alphabetic() => (row, column, Direction::Across),
        _ => return None,
    };
    let row: u8 = str::from_utf8(row).ok()?.parse().ok()?;
    let (row, column) = (row.checked_sub(1)?, column.to_ascii_uppercase() - b'A');
    Some((Square { row: row.into(), column: column.into() }, direction))
}

fn letters(text: &str) -> Option<Vec<Letter>> {
    let (mut word, mut is_enclosed) = (Vec::new(), false);
    for written in text.chars() {
        match (written, is_enclosed) {
            ('(', false) | (')', true) => is_enclosed = !is_enclosed,
            ('.', _) => word.push(Letter::Through(None)),
            (_, true) => word.push(Letter::Through(Some(Tile::from_char(written)?))),
            (_, false) => word.push(Letter::Spelt(Tile::from_char(written)?)),
        }
    }
    (!is_enclosed && (1..=Layout::LARGEST).contains(&word.len())).then_some(word)
}
