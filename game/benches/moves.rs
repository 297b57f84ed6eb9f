//! How fast plays are found on one core, beside a peer if one is given.
//!
//! `cargo bench -p scrabble-game --bench moves -- [--positions FILE] [--peer COMMAND...]`
//!
//! The peer is run as `COMMAND all FILE` and as `COMMAND best FILE`, on CGP positions. It should go
//! through them once to warm up and again timed, and print the seconds and the sum of the scores.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use scrabble_game::engine::{Board, Event, Generator, Layout, LeaveValues, Lexicon, Rack};
use scrabble_game::files;
use scrabble_game::notation::cgp::{self, Position};
use scrabble_game::players::Level;
use scrabble_game::players::leaves::Leaves;
use scrabble_game::selfplay::Match;

const ROUNDS: usize = 7;

#[derive(Parser)]
struct Arguments {
    /// CGP positions [default: 1,000 from greedy self-play]
    #[arg(long)]
    positions: Option<PathBuf>,
    #[arg(long, num_args = 1..)]
    peer: Vec<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let layout = Layout::standard();
    let started = Instant::now();
    let lexicon = Lexicon::new(scrabble::dictionary::words());
    println!("Building the word graph: {:.2} s", started.elapsed().as_secs_f64());
    files::lexicon(None)?;
    let started = Instant::now();
    files::lexicon(None)?;
    println!("Loading it from the cache: {} ms", started.elapsed().as_millis());

    let positions = match &arguments.positions {
        Some(path) => files::read_text(Some(path), 64)?
            .1
            .lines()
            .map(|line| cgp::parse(line, &layout).map_err(anyhow::Error::msg))
            .collect::<Result<_>>()?,
        None => from_selfplay(&lexicon, &layout),
    };
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(
        &file,
        positions.iter().map(|position| cgp::write(position) + "\n").collect::<String>(),
    )?;

    let mut generator = Generator::new(&lexicon, &layout);
    for mode in ["all", "best"] {
        let mut pass = || {
            let started = Instant::now();
            let find = |Position { board, racks, .. }: &Position| match mode {
                "all" => generator.all(board, &racks[0]),
                _ => generator.best(board, &racks[0], &LeaveValues::NOTHING, 1),
            };
            let sum: i64 = positions.iter().flat_map(find).map(|play| i64::from(play.score)).sum();
            (started.elapsed().as_secs_f64(), sum)
        };
        // The two take turns, and the quickest round of each counts, so that noise favours neither.
        let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            pass();
            let (seconds, sum) = pass();
            ours = ours.min(seconds);
            if let [program, rest @ ..] = &arguments.peer[..] {
                let output = Command::new(program)
                    .args(rest)
                    .arg(mode)
                    .arg(file.path())
                    .output()
                    .context("cannot run the peer")?;
                let output = String::from_utf8_lossy(&output.stdout);
                let (seconds, their_sum) = output
                    .trim()
                    .split_once(' ')
                    .context("the peer did not print seconds and a sum")?;
                ensure!(
                    mode == "best" || their_sum.parse() == Ok(sum),
                    "the peer's plays add up to {their_sum}, and ours to {sum}"
                );
                theirs = theirs.min(seconds.parse()?);
            }
        }
        let each = |seconds: f64| 1e6 * seconds / positions.len() as f64;
        let compared = (!arguments.peer.is_empty()).then(|| {
            format!("; the peer {:.0} µs, so {:.2} times as fast", each(theirs), theirs / ours)
        });
        println!("{mode:>4}: {:.0} µs a position{}", each(ours), compared.unwrap_or_default());
    }
    Ok(())
}

fn from_selfplay(lexicon: &Lexicon, layout: &Layout) -> Vec<Position> {
    let contest = Match {
        lexicon,
        layout,
        leaves: Leaves::trained(),
        players: &[Level::Greedy; 2],
        budget: 0,
        seed: 1,
    };
    let of_game = |number| {
        let (mut board, mut positions) = (Board::new(layout), Vec::new());
        for turn in contest.play(number).history() {
            let Event::Played { tiles, .. } = &turn.event else { continue };
            // Engines differ on whether an empty board's mirrored plays count twice.
            if !board.is_empty() {
                positions.push(Position {
                    board: board.clone(),
                    racks: vec![turn.rack, Rack::EMPTY],
                    scores: vec![0, 0],
                    scoreless_turns: 0,
                });
            }
            board.lay(tiles.iter().copied());
        }
        positions
    };
    (0..).flat_map(of_game).take(1000).collect()
}
