//! `scrabble-game replay`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow};
use scrabble_game::engine::Layout;
use scrabble_game::files;
use scrabble_game::notation::gcg;

use super::printable;

/// With no `chosen` board it is the record's own, or else the standard one.
pub fn run(path: Option<&Path>, json: bool, chosen: Option<&Layout>) -> Result<()> {
    let (name, bytes) = files::read_input(path, 4)?;
    let record = gcg::read(&bytes).map_err(|error| anyhow!("{name}, {error}"))?;
    let (own, standard) = (gcg::layout_of(&record), Layout::standard());
    let layout = chosen.or(own.as_ref()).unwrap_or(&standard);
    let hint = board_hint(&record, own.as_ref(), layout);
    let replay = gcg::replay(&record, layout).map_err(|error| anyhow!("{name}, {error}{hint}"))?;

    let mut out = io::stdout().lock();
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&replay)?)?);
    }
    for (player, score) in record.players.iter().zip(&replay.scores) {
        writeln!(out, "{score:>5}  {}", printable(&player.name))?;
    }
    for mismatch in &replay.mismatches {
        writeln!(out, "{}", printable(&format!("{name}, {mismatch}")))?;
    }
    let verdict = match replay.mismatches.len() {
        0 => "Every score matches the record.".to_string(),
        1 => format!("1 figure differs.{hint}"),
        count => format!("{count} figures differ.{hint}"),
    };
    Ok(writeln!(out, "{}", printable(&verdict))?)
}

/// A sound record looks damaged on the wrong board.
fn board_hint(record: &gcg::Record, own: Option<&Layout>, used: &Layout) -> String {
    let name = record.pragmas.iter().find(|pragma| pragma.name == "board-layout");
    match (own, name) {
        (Some(own), _) if own != used => {
            format!(" The record is for the board \"{:.60}\": leave out --board.", own.name)
        }
        (None, Some(name)) if name.text != used.name => format!(
            " The record is for the board \"{:.60}\": give its file with --board.",
            name.text
        ),
        _ => String::new(),
    }
}
