//! How `selfplay` and `expert` grow with threads, and how long the study of a whole record takes.

use std::time::Instant;

use scrabble_game::engine::{Game, Layout, Lexicon, Random};
use scrabble_game::notation::{gcg, xml};
use scrabble_game::players::leaves::Leaves;
use scrabble_game::players::{Bot, Level};
use scrabble_game::selfplay::Match;
use scrabble_game::server::study::{self, analysis};
use scrabble_game::{files, parallel};

const RECORDS: u64 = 10;
const SECONDS_TO_SOLVE: f64 = 3.0;

/// The quickest of three rounds, so that noise favours no number of threads.
fn seconds(work: impl Fn()) -> f64 {
    let once = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64()
    };
    (0..3).map(once).fold(f64::MAX, f64::min)
}

fn main() -> anyhow::Result<()> {
    let (lexicon, layout, leaves) =
        (&files::lexicon(None)?, &Layout::standard(), Leaves::trained());
    let contest =
        Match { lexicon, layout, leaves, players: &[Level::Strong; 2], budget: 0, seed: 3 };
    let expert = |threads| {
        let (mut game, mut bot) = (
            Game::new(layout.clone(), 2, 3).expect("two players"),
            Bot::new(lexicon, layout, leaves),
        );
        bot.threads = threads;
        while let Some(seat) = game.on_turn() {
            let action = bot.choose(Level::Expert, &game.view(seat), &mut Random::new(1));
            game.act(lexicon, &action).expect("a legal play");
        }
    };
    println!("Threads   5,000 games of strong   A game of expert");
    let mut first = None;
    for threads in (0..).map(|power| 1 << power).take_while(|&threads| threads <= parallel::cores())
    {
        let times =
            [seconds(|| _ = contest.run(5000, threads, |_, _| {})), seconds(|| expert(threads))];
        let ([games, turns], alone) = (times, *first.get_or_insert(times));
        println!(
            "{threads:7}   {games:6.2} s, {:.2} times    {turns:.2} s, {:.2} times",
            alone[0] / games,
            alone[1] / turns
        );
    }
    let records =
        (0..RECORDS).map(|number| gcg::of_game(&contest.play(number), &["a".into(), "b".into()]));
    studies(lexicon, layout, records).map_err(anyhow::Error::msg)
}

fn studies(
    lexicon: &Lexicon,
    layout: &Layout,
    records: impl Iterator<Item = String>,
) -> Result<(), String> {
    let (mut opening, mut solving) = (0.0, Vec::new());
    for record in records {
        let started = Instant::now();
        let study = study::open(record.as_bytes(), lexicon, layout, false)?;
        opening += started.elapsed().as_secs_f64();
        let steps = study["steps"].as_array().into_iter().flatten();
        let Some(turn) = steps.into_iter().position(|step| step["in_bag"] == 0) else { continue };
        let question = analysis::Question {
            record,
            board: xml::write(layout),
            turn,
            seconds: Some(SECONDS_TO_SOLVE),
        };
        let (started, solved) = (Instant::now(), std::sync::OnceLock::new());
        analysis::run(&question, lexicon, false, &|| solved.get().is_some(), |answer| {
            if answer["best"][0]["is_exact"] == true {
                solved.get_or_init(|| started.elapsed());
            }
        })?;
        solving.push(solved.into_inner());
    }
    println!("The study of a whole record opens in {:.0} ms.", 1e3 * opening / RECORDS as f64);
    solving.sort();
    println!(
        "Each first turn with the bag empty, if it is solved in {SECONDS_TO_SOLVE} s: {solving:.2?}"
    );
    Ok(())
}
