//! `Board::make_play`, through whole games in which some plays are refused.

use grader::{Case, Random};
use scrabble_board::{Board, PlayError, RACK_SIZE, tiles};

use crate::positions::{enough, text};

pub fn observe(plays: &[String]) -> Vec<Result<u32, PlayError>> {
    let mut board = Board::with_tiles(&[]);
    plays
        .iter()
        .map(|play| board.make_play(&tiles(play)))
        .collect()
}

pub fn inputs(random: &mut Random) -> Vec<Case> {
    enough(random, 0.05, |random, position| {
        let mut position = position.clone();
        let mut plays: Vec<String> = position.plays.iter().map(|play| text(play)).collect();
        for _ in 0..random.range(1..=6) {
            let count = random.range(1..=RACK_SIZE);
            let play = position.line(random, count);
            plays.push(text(&play));
            if position.board.check(&play).is_ok() {
                position.add(play);
            }
        }
        let shown = format!("make_play of each of {plays:?}, from an empty board");
        Some(
            Case::new(plays)
                .shown_as(shown)
                .calling("Board::make_play")
                .about("a whole game"),
        )
    })
}
