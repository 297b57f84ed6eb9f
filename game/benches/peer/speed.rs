//! How long a program takes for its games, from start to end, and its peak memory.
//!
//! The peer is run as `COMMAND GAMES`, and should play that many against itself on one thread.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;

const ROUNDS: usize = 3;

#[derive(Parser)]
pub struct Arguments {
    #[arg(long, default_value_t = 5000)]
    games: u32,
    #[arg(long, num_args = 1..)]
    peer: Vec<String>,
}

pub fn run(Arguments { games, peer }: &Arguments) -> Result<()> {
    let ours = |level: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_scrabble-game"));
        command.args([
            "selfplay",
            "--threads",
            "1",
            "--players",
            &format!("{level},{level}"),
            "--games",
        ]);
        command
    };
    let (name, other) = match &peer[..] {
        [] => ("greedy", ours("greedy")),
        [program, rest @ ..] => {
            let mut command = Command::new(program);
            command.args(rest);
            ("the peer", command)
        }
    };
    let mut commands = [ours("strong"), other];
    commands.iter_mut().for_each(|command| _ = command.arg(games.to_string()));
    // The two take turns, and the quickest round of each counts, so that noise favours neither.
    let mut best = [(f64::MAX, 0); 2];
    for _ in 0..ROUNDS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let measured = measure(command)?;
            *best = if measured.0 < best.0 { measured } else { *best };
        }
    }
    for (name, (seconds, megabytes)) in ["strong", name].into_iter().zip(best) {
        println!("{name:>8}: {:.2} ms a game, {megabytes} MB", 1e3 * seconds / f64::from(*games));
    }
    println!("strong plays {:.2} times as many games a second.", best[1].0 / best[0].0);
    Ok(())
}

/// Seconds, and the peak memory in MB where Linux tells it.
fn measure(command: &mut Command) -> Result<(f64, u64)> {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::null()).spawn().context("cannot run the peer")?;
    let mut kilobytes = 0;
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?} failed");
            return Ok((started.elapsed().as_secs_f64(), kilobytes / 1000));
        }
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        kilobytes = peak.and_then(|peak| peak.parse().ok()).unwrap_or(kilobytes);
        std::thread::sleep(Duration::from_millis(10));
    }
}
