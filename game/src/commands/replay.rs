//! `scrabble-game replay`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow};
use scrabble_game::engine::Layout;
use scrabble_game::files;
use scrabble_game::notation::gcg;

use super::printable;

pub fn run(path: Option<&Path>, json: bool, layout: &Layout) -> Result<()> {
    let (name, bytes) = files::read_input(path, 4)?;
    let record = gcg::read(&bytes).map_err(|error| anyhow!("{name}, {error}"))?;
    let replay = gcg::replay(&record, layout)
        .map_err(|error| anyhow!("{name}, {error}{}", board_hint(&record, layout)))?;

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
        1 => format!("1 figure differs.{}", board_hint(&record, layout)),
        count => format!("{count} figures differ.{}", board_hint(&record, layout)),
    };
    Ok(writeln!(out, "{}", printable(&verdict))?)
}

/// A sound record looks damaged on the wrong board.
fn board_hint(record: &gcg::Record, layout: &Layout) -> String {
    let mut boards = record.pragmas.iter().filter(|pragma| pragma.name == "board-layout");
    boards.find(|board| board.text != layout.name).map_or_else(String::new, |board| {
        format!(" The record is for the board \"{:.60}\": give its file with --board.", board.text)
    })
}
