//! One module for each command.

mod moves;
mod replay;
mod selfplay;

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use scrabble_game::engine::Layout;
use scrabble_game::players::leaves::Leaves;
use scrabble_game::{files, server, training};

use crate::cli::{Cli, Command, Refine};

pub fn run(cli: Cli) -> Result<()> {
    let layout = cli.board.as_deref().map_or_else(|| Ok(Layout::standard()), load_board)?;
    let lexicon = || files::lexicon(cli.words.as_deref());
    match cli.command {
        Command::Moves(arguments) => {
            moves::run(&arguments, &lexicon()?, cli.words.is_some(), &layout)
        }
        Command::Selfplay(arguments) => selfplay::run(&arguments, &lexicon()?, &layout),
        Command::Replay { file, json } => {
            replay::run(file.as_deref(), json, cli.board.is_some().then_some(&layout))
        }
        Command::Serve { port, autosave } => {
            server::serve(port, lexicon()?, layout, autosave.as_deref(), |address, kept_in| {
                let _ = writeln!(
                    io::stdout(),
                    "Play at {address}\nThe game is kept in {}. Ctrl-C stops the server.",
                    kept_in.display()
                );
            })
        }
        Command::Refine(Refine { file, rounds, games, seed, threads }) => {
            let (bar, weights) = (progress(rounds * games), Leaves::trained());
            let leaves = training::refine(
                &lexicon()?,
                weights,
                rounds,
                games,
                seed,
                threads.count(),
                || bar.inc(1),
            );
            bar.finish_and_clear();
            files::replace(&file, &leaves.corrections())
        }
        Command::Train(train) => {
            let bar = progress(train.rounds * train.games);
            let leaves = training::train(
                &lexicon()?,
                train.rounds,
                train.games,
                train.seed,
                train.threads.count(),
                || bar.inc(1),
            );
            bar.finish_and_clear();
            Ok(io::stdout().write_all(leaves.table().as_bytes())?)
        }
    }
}

fn load_board(path: &Path) -> Result<Layout> {
    let (name, text) = files::read_text(Some(path), 1)?;
    scrabble_game::notation::xml::parse(&text).map_err(|error| anyhow::anyhow!("{name}, {error}"))
}

/// It shows only on a terminal.
fn progress(games: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("Playing [{bar:30}] {pos}/{len} games, about {eta} left");
    ProgressBar::new(games).with_style(style.expect("the template is valid").progress_chars("=> "))
}

/// A reader that stops early, as `| head` does, is no error.
pub fn is_a_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Text from a file, with whatever could move a terminal's cursor spelt out.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(
            |mark| {
                if mark.is_control() { mark.escape_default().to_string() } else { mark.to_string() }
            },
        )
        .collect()
}
