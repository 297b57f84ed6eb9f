//! Games against another engine, by our rules, with who starts alternating.
//!
//! The peer reads a CGP position on each line, in which the other rack is empty. It answers each with a
//! line: `8D WI.Dy` for a play, with a dot for a tile that is there; `-ABC` for an exchange; `-` to pass.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Parser;
use scrabble_game::engine::{
    Action, Direction, Game, Layout, Lexicon, Placed, Rack, Random, Square, Tile,
};
use scrabble_game::files;
use scrabble_game::notation::cgp::{self, Position};
use scrabble_game::players::leaves::Leaves;
use scrabble_game::players::{Bot, DEFAULT_BUDGET, Level};

#[derive(Parser)]
pub struct Arguments {
    #[arg(long, default_value = "strong")]
    player: Level,
    #[arg(long, default_value_t = DEFAULT_BUDGET)]
    budget: usize,
    /// Our player is stopped after so long, whatever its budget
    #[arg(long, default_value_t = 2000)]
    milliseconds: u128,
    #[arg(long, default_value_t = 1000)]
    games: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 1)]
    threads: u64,
    #[arg(long, num_args = 1.., required = true)]
    peer: Vec<String>,
}

/// One game: our lead at its end, and for us and the peer, the time taken and the number of turns.
type Outcome = (i32, [(Duration, u32); 2]);

struct Peer {
    process: Child,
    answers: BufReader<ChildStdout>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let lexicon = &files::lexicon(None)?;
    let share = |first: u64| -> Result<Vec<Outcome>> {
        let mut peer = Peer::start(&arguments.peer)?;
        let numbers = (first..arguments.games).step_by(arguments.threads as usize);
        let outcomes = numbers.map(|number| play(arguments, lexicon, &mut peer, number)).collect();
        // It ends when its input does.
        peer.process.wait()?;
        outcomes
    };
    let shares: Vec<Vec<Outcome>> = std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..arguments.threads).map(|first| scope.spawn(move || share(first))).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().expect("a game panicked"))
            .collect::<Result<_>>()
    })?;
    let outcomes = shares.concat();
    let (wins, wins_within) =
        mean(outcomes.iter().map(|(lead, _)| 50.0 + 50.0 * f64::from(lead.signum())));
    let (lead, lead_within) = mean(outcomes.iter().map(|&(lead, _)| f64::from(lead)));
    println!(
        "{} wins {wins:.1}% ± {wins_within:.1} of {} games, and leads by {lead:.1} ± {lead_within:.1} points.",
        arguments.player, arguments.games
    );
    let [ours, theirs] = [0, 1].map(|side| {
        let (time, turns): (Vec<Duration>, Vec<u32>) =
            outcomes.iter().map(|(_, turns)| turns[side]).unzip();
        time.iter().sum::<Duration>() / turns.iter().sum::<u32>()
    });
    println!("A turn takes it {ours:.1?}, and the peer {theirs:.1?}.");
    Ok(())
}

/// With half the width of its 95% interval.
fn mean(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.clone().count() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (mean, 1.96 * values.map(|value| (value - mean).powi(2)).sum::<f64>().sqrt() / count)
}

fn play(arguments: &Arguments, lexicon: &Lexicon, peer: &mut Peer, number: u64) -> Result<Outcome> {
    let (layout, mut random) = (Layout::standard(), Random::stream(arguments.seed, number));
    let mut game = Game::new(layout.clone(), 2, random.bits()).expect("two players");
    let (our_seat, mut turns) = (number as usize % 2, [(Duration::ZERO, 0); 2]);
    while let Some(seat) = game.on_turn() {
        let started = Instant::now();
        let is_out_of_time = || started.elapsed().as_millis() >= arguments.milliseconds;
        let mut bot = Bot::new(lexicon, &layout, Leaves::trained());
        (bot.budget, bot.is_out_of_time) = (arguments.budget, &is_out_of_time);
        let action = match seat == our_seat {
            true => bot.choose(arguments.player, &game.view(seat), &mut random),
            false => peer.choose(&game, seat)?,
        };
        let (time, count) = &mut turns[usize::from(seat != our_seat)];
        (*time, *count) = (*time + started.elapsed(), *count + 1);
        game.act(lexicon, &action).with_context(|| format!("game {number}: {action:?}"))?;
    }
    Ok((game.scores()[our_seat] - game.scores()[1 - our_seat], turns))
}

impl Peer {
    fn start(command: &[String]) -> Result<Self> {
        let started = Command::new(&command[0])
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut process = started.context("cannot run the peer")?;
        Ok(Self { answers: BufReader::new(process.stdout.take().expect("a pipe")), process })
    }

    fn choose(&mut self, game: &Game, seat: usize) -> Result<Action> {
        let position = Position {
            board: game.board().clone(),
            racks: vec![game.rack(seat), Rack::EMPTY],
            scores: vec![game.scores()[seat], game.scores()[1 - seat]],
            scoreless_turns: game.history().iter().rev().take_while(|turn| turn.points == 0).count()
                as u32,
        };
        let input = self.process.stdin.as_mut().expect("a pipe");
        input.write_all((cgp::write(&position) + "\n").as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        action(answer.trim()).with_context(|| format!("the peer answered {answer:?}"))
    }
}

fn action(answer: &str) -> Option<Action> {
    match answer.strip_prefix('-') {
        Some("") => return Some(Action::Pass),
        Some(tiles) => return Rack::parse(tiles).map(Action::Exchange),
        None => {}
    }
    let (coordinate, word) = answer.split_once(' ')?;
    let is_down = coordinate.starts_with(char::is_alphabetic);
    let direction = if is_down { Direction::Down } else { Direction::Across };
    let row = coordinate.trim_matches(char::is_alphabetic).parse::<usize>().ok()?.checked_sub(1)?;
    let column = usize::from(coordinate.bytes().find(u8::is_ascii_uppercase)? - b'A');
    let (lane, first) = direction.lane_and_place(Square { row, column });
    let placed = |(place, written)| {
        Some(Placed { square: direction.square(lane, place), tile: Tile::from_char(written)? })
    };
    Some(Action::Play((first..).zip(word.chars()).filter_map(placed).collect()))
}
