//! `Board::check`, on legal plays and on plays that have been spoiled.
//!
//! In `squares` and `lines` each play breaks one rule at most, so that reporting errors in the
//! wrong order costs only the test that asks about `order`.

use grader::{Case, Random};
use scrabble_board::{
    Board, CENTRE, Direction, Placement, PlayError, RACK_SIZE, SIZE, Square, tiles,
};

use crate::layouts::{self, Layout};
use crate::positions::{Letters, Position, direction_of, enough, laid_out, nearby, step};

/// A blank takes a square, fills a gap and joins a play like any other tile.
const BLANKS: f64 = 0.2;

pub fn observe(on_board: &str, play: &str) -> Result<(), PlayError> {
    Board::with_tiles(&tiles(on_board)).check(&tiles(play))
}

pub fn squares(random: &mut Random) -> Vec<Case> {
    let mut cases = each(random, "a legal play", legal);
    cases.extend(each(
        random,
        "a play with too few or too many tiles",
        wrong_count,
    ));
    cases.extend(each(random, "a play that runs off the board", off_board));
    cases.extend(each(random, "a play on a square that is taken", overlap));
    cases.extend(at_edges(
        random,
        "a legal play",
        layouts::reaching_an_edge(),
    ));
    cases.extend(at_edges(
        random,
        "a play that runs off the board",
        layouts::over_the_edge(),
    ));
    cases.extend(at_edges(
        random,
        "a play on a square that is taken",
        layouts::overlap_at_an_edge(),
    ));
    cases
}

pub fn lines(random: &mut Random) -> Vec<Case> {
    let mut cases = each(random, "a legal play", legal);
    cases.extend(each(random, "a play that is not in one line", bent));
    cases.extend(each(random, "a play with a gap", gap));
    cases.extend(each(random, "a play that does not join the game", apart));
    let long_words = layouts::on_word_premiums(random);
    for (about, layouts) in [
        ("a legal play", layouts::reaching_an_edge()),
        ("a legal play", layouts::crossing_at_an_edge()),
        ("a legal play", long_words),
        ("a play that is not in one line", layouts::round_the_edge()),
        ("a play with a gap", layouts::gap_at_an_edge()),
        (
            "a play that does not join the game",
            layouts::apart_at_an_edge(),
        ),
    ] {
        cases.extend(at_edges(random, about, layouts));
    }
    cases
}

pub fn order(random: &mut Random) -> Vec<Case> {
    let mut cases = each(random, "a play that may break several rules", scattered);
    cases.extend(each(
        random,
        "a play with a tile far off the board",
        far_off,
    ));
    cases
}

fn at_edges(random: &mut Random, about: &str, layouts: Vec<Layout>) -> Vec<Case> {
    let (letters, about) = (Letters::with_blanks(BLANKS), format!("{about}, at an edge"));
    laid_out(random, letters, layouts, "check", &about)
}

type Play = Vec<Placement>;

/// Draws boards, and a play of one kind on each. Some plays have their tiles shuffled.
fn each(
    random: &mut Random,
    about: &str,
    draw: fn(&mut Random, &Position) -> Option<Play>,
) -> Vec<Case> {
    enough(random, BLANKS, |random, position| {
        let mut play = draw(random, position)?;
        if random.chance(0.3) {
            random.shuffle(&mut play);
        }
        Some(position.case("check", &play).about(about))
    })
}

fn legal(random: &mut Random, position: &Position) -> Option<Play> {
    let count = random.range(1..=RACK_SIZE);
    position.legal_play(random, count)
}

fn wrong_count(random: &mut Random, position: &Position) -> Option<Play> {
    let count = random.pick(&[0, RACK_SIZE + 1, RACK_SIZE + 1, RACK_SIZE + 3]);
    let play = position.line(random, count);
    let fits = play.iter().all(|part| part.square.is_on_board());
    (count == 0 || fits && joins(position, &play)).then_some(play)
}

fn off_board(random: &mut Random, position: &Position) -> Option<Play> {
    let count = random.range(2..=RACK_SIZE);
    let play = position.line(random, count);
    let fits = play.iter().all(|part| part.square.is_on_board());
    (!fits && joins(position, &play)).then_some(play)
}

/// Adds a tile on top of one of the play's own, or of an old one in its line.
fn overlap(random: &mut Random, position: &Position) -> Option<Play> {
    let mut play = legal(random, position).filter(|play| play.len() < RACK_SIZE)?;
    let by = random.range(-1..=1);
    let square = step(random.pick(&play).square, direction_of(&play)?, by);
    play.push(position.tile_on(random, square));
    play.sort_by_key(|part| part.square);
    let is_wanted = by == 0 || position.board.tile_at(square).is_some();
    (is_wanted && (by != 0 || random.chance(0.2))).then_some(play)
}

/// Moves one tile a step aside.
fn bent(random: &mut Random, position: &Position) -> Option<Play> {
    let mut play = legal(random, position)?;
    let moved = random.below(play.len());
    play[moved].square = nearby(random, play[moved].square);
    let is_bent = position.board.check(&play) == Err(PlayError::NotInLine);
    (is_bent && joins(position, &play)).then_some(play)
}

/// Takes away a tile or two.
fn gap(random: &mut Random, position: &Position) -> Option<Play> {
    let mut play = legal(random, position)?;
    play.retain(|_| random.chance(0.7));
    let has_gap = matches!(position.board.check(&play), Err(PlayError::Gap(_)));
    (has_gap && joins(position, &play)).then_some(play)
}

/// Finds a near miss, such as a play that touches an old tile only at a corner.
fn apart(random: &mut Random, position: &Position) -> Option<Play> {
    let count = random.range(1..=RACK_SIZE);
    let play = position.line(random, count);
    match position.board.check(&play) {
        Err(PlayError::MissesCentre) if count > 1 => Some(play),
        Err(PlayError::TooShort | PlayError::NotConnected) => Some(play),
        _ => None,
    }
}

/// Moves one tile so far that a remainder, or a smaller type of number, would bring it back.
fn far_off(random: &mut Random, position: &Position) -> Option<Play> {
    let mut play = legal(random, position)?;
    let moved = random.below(play.len());
    let direction = random.pick(&[Direction::Across, Direction::Down]);
    let by = random.pick(&[SIZE as isize, 256, 1000]);
    play[moved].square = step(play[moved].square, direction, by);
    Some(play)
}

/// Spoils a line of tiles in several ways at once.
fn scattered(random: &mut Random, position: &Position) -> Option<Play> {
    let count = random.range(1..=RACK_SIZE + 2);
    let mut play = position.line(random, count);
    let direction = random.pick(&[Direction::Across, Direction::Down]);
    let (shift, spoiled) = (random.pick(&[0, 0, -3, 3]), random.pick(&[0.0, 0.3, 0.6]));
    for part in &mut play {
        part.square = step(part.square, direction, shift);
        if random.chance(spoiled) {
            let anywhere = Square::new(random.range(0..=SIZE + 2), random.range(0..=SIZE + 2));
            let near = nearby(random, part.square);
            part.square = random.pick(&[anywhere, near, CENTRE]);
        }
    }
    if random.chance(0.5) {
        play.remove(random.below(count));
    }
    Some(play)
}

/// Tells whether some tile of `play` is on the centre, or next to an old tile.
fn joins(position: &Position, play: &[Placement]) -> bool {
    play.iter()
        .any(|&part| part.square == CENTRE || position.board.check(&[part]).is_ok())
}
