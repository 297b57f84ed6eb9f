//! From bytes to a record: the encoding, the header, and which line is what.

use encoding_rs::{Encoding, UTF_8};

use super::{Player, Pragma, Record, Turn, board, turn};
use crate::notation::{self, LineError, quoted};

const ENCODING: &str = "character-encoding";
/// These end a note. Any other `#word` in one is a hashtag.
const KNOWN_PRAGMAS: [&str; 16] = [
    board::NAME,
    board::PREMIUMS,
    ENCODING,
    "description",
    "game-board",
    "game-type",
    "id",
    "incomplete",
    "lexicon",
    "note",
    "player",
    "rack",
    "tile",
    "tile-distribution",
    "tile-set",
    "title",
];

pub fn read(bytes: &[u8]) -> Result<Record, LineError> {
    let text = decode(bytes)?;
    let mut reader = Reader::default();
    let mut last = 1;
    for (number, line) in (1..).zip(text.lines()) {
        reader.take(number, line.trim()).map_err(|problem| LineError::new(number, problem))?;
        last = number;
    }
    let players = reader.players().map_err(|problem| LineError::new(last, problem))?;
    let Reader { mut pragmas, mut turns, .. } = reader;
    for pragma in pragmas.iter_mut().chain(turns.iter_mut().flat_map(|turn| &mut turn.pragmas)) {
        pragma.text.truncate(pragma.text.trim_end().len());
    }
    Ok(Record { players, pragmas, turns })
}

/// A claim of Unicode is left to the guess, because editors change encodings and keep the pragma.
fn decode(bytes: &[u8]) -> Result<String, LineError> {
    let guessed = notation::decode(bytes)?;
    let pragmas = (1..)
        .zip(guessed.lines())
        .filter_map(|(line, text)| Some((line, first_word(text.trim().strip_prefix('#')?))));
    let mut declarations = pragmas.filter(|(_, (name, _))| *name == ENCODING);
    let Some((line, (_, label))) = declarations.next() else {
        return Ok(guessed);
    };
    let encoding = Encoding::for_label_no_replacement(label.replace(' ', "-").as_bytes())
        .ok_or_else(|| LineError::new(line, format!("{} is no known encoding", quoted(label))))?;
    if encoding.output_encoding() == UTF_8 || Encoding::for_bom(bytes).is_some() {
        return Ok(guessed);
    }
    notation::decode(encoding.decode(bytes).0.as_bytes())
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

#[derive(Default)]
struct Reader {
    seats: [Option<Player>; 4],
    pragmas: Vec<Pragma>,
    turns: Vec<Turn>,
    /// The last pragma is prose, which the next line may carry on.
    in_note: bool,
}

impl Reader {
    fn take(&mut self, number: usize, line: &str) -> Result<(), String> {
        if self.in_note && self.is_prose(line) {
            if let Some(note) = self.latest_pragmas().last_mut() {
                note.text.extend(["\n", line]);
            }
            return Ok(());
        }
        self.in_note = false;
        if let Some(pragma) = line.strip_prefix('#') {
            self.take_pragma(pragma)
        } else if let Some(turn) = line.strip_prefix('>') {
            let turn = self.turn(number, turn)?;
            self.turns.push(turn);
            Ok(())
        } else if line.is_empty() {
            Ok(())
        } else {
            Err(format!("a line must start with # or >, and {} does not", quoted(line)))
        }
    }

    /// A turn that has lost its `>` is damage, and must not vanish into the note before it.
    fn is_prose(&self, line: &str) -> bool {
        if let Some(pragma) = line.strip_prefix('#') {
            let name = first_word(pragma).0.trim_end_matches(|mark: char| mark.is_ascii_digit());
            !KNOWN_PRAGMAS.contains(&name)
        } else {
            let is_quotation = line == ">" || line.starts_with("> ");
            // A note may quote a turn and remark on it, where words formed would be in capitals.
            let last = line.rsplit(char::is_whitespace).next().unwrap_or_default();
            let is_remark =
                last.matches(char::is_lowercase).count() > last.matches(char::is_uppercase).count();
            (is_quotation || !line.starts_with('>'))
                && (is_remark || self.turn(0, line.trim_start_matches('>')).is_err())
        }
    }

    fn take_pragma(&mut self, pragma: &str) -> Result<(), String> {
        let (name, text) = first_word(pragma);
        if let Some(number) = name.strip_prefix("player").and_then(|number| number.parse().ok()) {
            return self.take_player(number, text);
        }
        if name == board::PREMIUMS {
            board::parse("", text)?;
        }
        if name != ENCODING {
            self.in_note = ["note", "description"].contains(&name);
            self.latest_pragmas().push(Pragma { name: name.to_string(), text: text.to_string() });
        }
        Ok(())
    }

    fn take_player(&mut self, number: usize, text: &str) -> Result<(), String> {
        let (nick, name) = first_word(text);
        if !self.turns.is_empty() {
            return Err("the players must be named before the first turn".into());
        } else if !(1..=self.seats.len()).contains(&number) {
            return Err(format!("players are numbered from 1 to 4, not {number}"));
        } else if self.seats[number - 1].is_some() {
            return Err(format!("there is a #player{number} already"));
        } else if nick.is_empty() {
            return Err(format!("#player{number} needs a nickname"));
        } else if self.seat_of(nick).is_some() {
            return Err(format!("two players have the nickname {}", quoted(nick)));
        }
        let name = if name.is_empty() { nick } else { name };
        self.seats[number - 1] = Some(Player { nick: nick.to_string(), name: name.to_string() });
        Ok(())
    }

    fn turn(&self, number: usize, text: &str) -> Result<Turn, String> {
        // A nickname may hold colons of its own.
        let text = text.trim_start();
        let colon = first_word(text).0.rfind(':').ok_or("a turn must start with >nickname:")?;
        let nick = &text[..colon];
        self.check_seats()?;
        let seat = self.seat_of(nick);
        let seat = seat.ok_or_else(|| format!("no player has the nickname {}", quoted(nick)))?;
        turn::parse(number, seat, &text[colon + 1..])
    }

    fn seat_of(&self, nick: &str) -> Option<usize> {
        self.seats.iter().position(|seat| seat.as_ref().is_some_and(|player| player.nick == nick))
    }

    fn check_seats(&self) -> Result<(), String> {
        let needed = self.seats.iter().flatten().count().max(2);
        let missing = self.seats[..needed].iter().position(Option::is_none);
        missing.map_or(Ok(()), |seat| Err(format!("the header has no #player{}", seat + 1)))
    }

    fn players(&self) -> Result<Vec<Player>, String> {
        self.check_seats()?;
        Ok(self.seats.iter().flatten().cloned().collect())
    }

    fn latest_pragmas(&mut self) -> &mut Vec<Pragma> {
        self.turns.last_mut().map_or(&mut self.pragmas, |turn| &mut turn.pragmas)
    }
}
