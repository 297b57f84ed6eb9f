//! `scrabble-game selfplay`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use anyhow::Result;
use scrabble_game::engine::{Game, Layout, Lexicon};
use scrabble_game::files;
use scrabble_game::notation::gcg;
use scrabble_game::players::leaves::Leaves;
use scrabble_game::selfplay::Match;

use crate::cli::Selfplay;

pub fn run(arguments: &Selfplay, lexicon: &Lexicon, layout: &Layout) -> Result<()> {
    let (players, budget) = (&arguments.players.0, arguments.budget as usize);
    let contest =
        Match { lexicon, layout, leaves: Leaves::trained(), players, budget, seed: arguments.seed };
    let bar = super::progress(arguments.games);
    let failure = OnceLock::new();
    let record = |folder: &Path, number: u64, game: &Game| {
        let names: Vec<String> = (0..players.len())
            .map(|seat| players[contest.player_at(number, seat)].to_string())
            .collect();
        files::replace(
            &folder.join(format!("game-{:05}.gcg", number + 1)),
            gcg::of_game(game, &names).as_bytes(),
        )
    };
    let standings = contest.run(arguments.games, arguments.threads.count(), |number, game| {
        if let Some(Err(error)) =
            arguments.gcg.as_deref().map(|folder| record(folder, number, game))
        {
            let _ = failure.set(error);
        }
        bar.inc(1);
    });
    bar.finish_and_clear();

    failure.into_inner().map_or(Ok(()), Err)?;

    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&standings)?)?);
    }
    writeln!(out, "Player      Wins   Share   95% interval  Mean score")?;
    for player in &standings.players {
        let (share, [low, high]) = (
            100.0 * player.wins / standings.games as f64,
            player.win_rate_95.map(|end| 100.0 * end),
        );
        writeln!(
            out,
            "{:<6} {:>9.1} {share:>6.1}% {low:>6.1} to {high:>4.1} {:>11.1}",
            player.name, player.wins, player.mean_score
        )?;
    }
    Ok(())
}
