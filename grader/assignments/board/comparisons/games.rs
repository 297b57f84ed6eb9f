//! `Board::make_play`, through whole games in which some plays are refused.

use grader::{Case, Random};
use scrabble_board::{Board, PlayError, RACK_SIZE, SIZE, tiles};

use crate::positions::{Letters, Position, enough, text};

/// So many games go on until no square is left.
const FULL_GAMES: usize = 4;

pub fn observe(plays: &[String]) -> Vec<Result<u32, PlayError>> {
    let mut board = Board::with_tiles(&[]);
    plays
        .iter()
        .map(|play| board.make_play(&tiles(play)))
        .collect()
}

pub fn inputs(random: &mut Random) -> Vec<Case> {
    let mut cases = enough(random, 0.05, |random, position| {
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
        Some(case(plays).about("a whole game"))
    });
    cases.extend((0..FULL_GAMES).map(|_| full_game(random)));
    cases
}

/// Each play is tried again once it is made, which shows that its tiles were put down.
fn full_game(random: &mut Random) -> Case {
    let mut position = Position::empty(Letters::with_blanks(0.1));
    let (mut plays, mut placed) = (Vec::new(), 0);
    while placed < SIZE * SIZE {
        let count = random.range(1..=RACK_SIZE);
        if let Some(play) = position.legal_play(random, count) {
            plays.extend([text(&play), text(&[random.pick(&play)])]);
            placed += play.len();
            position.add(play);
        }
    }
    case(plays).about("a game that fills the board")
}

fn case(plays: Vec<String>) -> Case {
    let shown = format!("make_play of each of {plays:?}, from an empty board");
    Case::new(plays).shown_as(shown).calling("Board::make_play")
}
