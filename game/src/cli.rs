//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
use scrabble_game::players::{DEFAULT_BUDGET, Level};

/// The full board game: a move generator, computer players, records, and a page to play on.
#[derive(Parser)]
#[command(name = "scrabble-game", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Another word list, with one word on each line
    #[arg(long, global = true, value_name = "FILE")]
    pub words: Option<PathBuf>,
    /// Another board, as an XML file
    #[arg(long, global = true, value_name = "FILE")]
    pub board: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find the plays in CGP positions, one on each line
    Moves(Moves),
    /// Let computer players play each other
    Selfplay(Selfplay),
    /// Score every play of a GCG record again
    Replay {
        /// [default: standard input]
        #[arg(value_name = "FILE.gcg")]
        file: Option<PathBuf>,
        #[arg(long)]
        json: bool,
    },
    /// Play in the browser
    Serve {
        /// 0 takes any free one
        #[arg(long, value_name = "P", default_value_t = 7227)]
        port: u16,
        /// Where the game is kept between turns [default: in your data folder]
        #[arg(long, value_name = "FILE")]
        autosave: Option<PathBuf>,
    },
    /// Find the values of leaves by self-play, and print the table that `strong` uses
    Train(Train),
    /// Learn what each leave is worth beyond those weights, as game/data/leaves.bin has it
    Refine(Refine),
}

#[derive(Args)]
pub struct Moves {
    /// For each position print its number of plays, their best score and their sum
    #[arg(long, conflicts_with = "top")]
    pub summary: bool,
    /// How many of the highest-scoring plays to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    pub top: u32,
    /// [default: standard input]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Selfplay {
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..))]
    pub games: u64,
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Two to four of easy, greedy, strong and expert, with commas between. They take turns to start
    #[arg(long, value_name = "A,B", default_value = "greedy,strong", value_parser = players)]
    pub players: Players,
    #[command(flatten)]
    pub threads: Threads,
    /// How many times expert may look for plays in one turn
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BUDGET as u32)]
    pub budget: u32,
    /// Write each game to this folder as a GCG record
    #[arg(long, value_name = "DIR")]
    pub gcg: Option<PathBuf>,
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Train {
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u64).range(1..=1000))]
    pub rounds: u64,
    /// In each round
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u64).range(1..=1 << 32))]
    pub games: u64,
    #[arg(long, value_name = "S", default_value_t = 1_000_000)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct Refine {
    /// Where the corrections go, a byte for each leave
    pub file: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u64).range(1..=1000))]
    pub rounds: u64,
    /// In each round
    #[arg(long, value_name = "N", default_value_t = 16_000, value_parser = value_parser!(u64).range(1..=1 << 24))]
    pub games: u64,
    #[arg(long, value_name = "S", default_value_t = 2_000_000)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct Threads {
    /// The results are the same for any number [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(scrabble_game::parallel::cores, usize::from)
    }
}

#[derive(Clone)]
pub struct Players(pub Vec<Level>);

fn players(text: &str) -> Result<Players, String> {
    let levels: Vec<Level> = text.split(',').map(str::parse).collect::<Result<_, _>>()?;
    (2..=4)
        .contains(&levels.len())
        .then_some(Players(levels))
        .ok_or("a game has two to four players".to_string())
}
