//! `scrabble-game moves`.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

use anyhow::{Result, anyhow};
use scrabble_game::engine::{Generator, Layout, Lexicon, rules};
use scrabble_game::files;
use scrabble_game::notation::cgp::{self, Position};

use super::printable;
use crate::cli::Moves;

pub fn run(
    arguments: &Moves,
    lexicon: &Lexicon,
    is_list_chosen: bool,
    layout: &Layout,
) -> Result<()> {
    let (name, text) = files::read_text(arguments.file.as_deref(), 256)?;
    let mut generator = Generator::new(lexicon, layout);
    let mut out = BufWriter::new(io::stdout().lock());
    let mut warned = HashSet::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let position = cgp::parse(line, layout)
            .map_err(|problem| anyhow!("{name}, line {number}: {problem}"))?;
        for warning in cgp::warnings(line, is_list_chosen) {
            if warned.insert(warning.clone()) {
                let warning = printable(&format!("{name}, line {number}: {warning}"));
                writeln!(io::stderr(), "warning: {warning}")?;
            }
        }
        if arguments.summary {
            let (mut count, mut best, mut sum) = (0_u64, 0, 0_i64);
            generator.each(&position.board, &position.racks[0], |play| {
                (count, best, sum) = (count + 1, play.score.max(best), sum + i64::from(play.score))
            });
            writeln!(out, "{count}\t{best}\t{sum}")?;
        } else {
            list(&mut out, &mut generator, layout, &position, arguments.top as usize)?;
        }
    }
    Ok(out.flush()?)
}

fn list(
    out: &mut impl Write,
    generator: &mut Generator,
    layout: &Layout,
    position: &Position,
    most: usize,
) -> Result<()> {
    let (board, rack) = (&position.board, &position.racks[0]);
    let mut plays = generator.all(board, rack);
    plays.sort_by_key(|play| -play.score);
    writeln!(out, "{rack}: {} play{}", plays.len(), if plays.len() == 1 { "" } else { "s" })?;
    for play in plays.iter().take(most) {
        let scored = rules::score(layout, board, &play.placed(board))?;
        let kept = Some(rack.select(play.leave))
            .filter(|kept| !kept.is_empty())
            .map(|kept| format!("  keeps {kept}"));
        writeln!(out, "  {scored:<20} {:>4}{}", play.score, kept.unwrap_or_default())?;
    }
    Ok(())
}
