//! Whether tiles may be laid, and what they score. People and bots alike go through here.

use std::fmt;

use super::{Board, Direction, Layout, Lexicon, Placed, RACK_SIZE, Square, Tile};

pub const BONUS_FOR_ALL_TILES: i32 = 50;

/// Why a turn was not allowed.
#[derive(Debug, Clone, PartialEq)]
pub enum Refusal {
    GameOver,
    NoTiles,
    TooManyTiles,
    NotOnRack(Tile),
    BlankWithoutLetter,
    OffTheBoard,
    Occupied(Square),
    NotInLine,
    Gap(Square),
    MissesCentre,
    OneLetter,
    NotConnected,
    NotWords(Vec<String>),
    BagTooSmall(usize),
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::GameOver => "The game is over.".into(),
            Self::NoTiles => "Choose at least one tile.".into(),
            Self::TooManyTiles => "A play has at most seven tiles.".into(),
            Self::NotOnRack(tile) => format!(
                "The rack has no {} to spare.",
                if tile.is_blank() { "blank".into() } else { tile.to_char().to_string() }
            ),
            Self::BlankWithoutLetter => "Choose a letter for the blank.".into(),
            Self::OffTheBoard => "The play goes off the board.".into(),
            Self::Occupied(square) => format!("There is a tile on {square} already."),
            Self::NotInLine => "The tiles must be in one row or one column.".into(),
            Self::Gap(square) => format!("The play leaves a gap at {square}."),
            Self::MissesCentre => "The first word must cover the centre.".into(),
            Self::OneLetter => "A word has at least two letters.".into(),
            Self::NotConnected => "The play must touch a tile that is on the board.".into(),
            Self::NotWords(words) => format!(
                "{} {} not in the word list.",
                words.join(" and "),
                if words.len() == 1 { "is" } else { "are" }
            ),
            Self::BagTooSmall(left) => {
                format!("An exchange needs seven tiles in the bag, and it has {left}.")
            }
        })
    }
}

impl std::error::Error for Refusal {}

#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    /// With blanks in lower case.
    pub text: String,
    pub start: Square,
    pub direction: Direction,
    pub score: i32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Scored {
    /// The word along the tiles comes first.
    pub words: Vec<Word>,
    /// With any bonus.
    pub score: i32,
}

impl Scored {
    pub fn check_words(&self, lexicon: &Lexicon) -> Result<(), Refusal> {
        let unknown = self.words.iter().filter(|word| !lexicon.contains(&word.text));
        let unknown: Vec<String> = unknown.map(|word| word.text.to_uppercase()).collect();
        if unknown.is_empty() { Ok(()) } else { Err(Refusal::NotWords(unknown)) }
    }
}

impl fmt::Display for Scored {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let main = &self.words[0];
        formatter.pad(&format!("{} {}", main.start.coordinate(main.direction), main.text))
    }
}

/// Checks where the tiles lie, but not what they spell: a record may hold words that are in no list.
pub fn score(layout: &Layout, board: &Board, tiles: &[Placed]) -> Result<Scored, Refusal> {
    let first = tiles.first().ok_or(Refusal::NoTiles)?.square;
    if tiles.len() > RACK_SIZE {
        return Err(Refusal::TooManyTiles);
    }
    let mut after = board.clone();
    for &Placed { square, tile } in tiles {
        if !board.has(square) {
            return Err(Refusal::OffTheBoard);
        } else if after.get(square).is_some() {
            return Err(Refusal::Occupied(square));
        } else if tile == Tile::BLANK {
            return Err(Refusal::BlankWithoutLetter);
        }
        after.set(square, Some(tile));
    }

    let word = |square, direction| word_through(layout, board, &after, square, direction);
    let length = |square, direction| after.run_through(square, direction).1.len();
    let is_along = |direction: &Direction| {
        tiles.iter().all(|placed| {
            direction.lane_and_place(placed.square).0 == direction.lane_and_place(first).0
        })
    };
    // A single tile lies both ways, and is said to lie along its longer word.
    let directions = Direction::BOTH.into_iter().rev().filter(is_along);
    let direction =
        directions.max_by_key(|&direction| length(first, direction)).ok_or(Refusal::NotInLine)?;
    let lane = direction.lane_and_place(first).0;
    let places = || tiles.iter().map(|placed| direction.lane_and_place(placed.square).1);
    let span = places().min().unwrap_or(0)..places().max().unwrap_or(0);
    if let Some(gap) =
        span.map(|place| direction.square(lane, place)).find(|&square| after.get(square).is_none())
    {
        return Err(Refusal::Gap(gap));
    }

    let crossing = tiles
        .iter()
        .filter(|placed| length(placed.square, direction.other()) > 1)
        .map(|placed| word(placed.square, direction.other()));
    let words: Vec<Word> = [word(first, direction)].into_iter().chain(crossing).collect();
    let touches = words.len() > 1 || words[0].text.len() > tiles.len();
    match board.is_empty() {
        true if after.get(layout.centre()).is_none() => return Err(Refusal::MissesCentre),
        true if tiles.len() == 1 => return Err(Refusal::OneLetter),
        false if !touches => return Err(Refusal::NotConnected),
        _ => {}
    }
    let bonus = if tiles.len() == RACK_SIZE { BONUS_FOR_ALL_TILES } else { 0 };
    Ok(Scored { score: words.iter().map(|word| word.score).sum::<i32>() + bonus, words })
}

fn word_through(
    layout: &Layout,
    before: &Board,
    after: &Board,
    square: Square,
    direction: Direction,
) -> Word {
    let (lane, (start, tiles)) =
        (direction.lane_and_place(square).0, after.run_through(square, direction));
    let (mut text, mut sum, mut product) = (String::with_capacity(tiles.len()), 0, 1);
    for (place, tile) in (start..).zip(tiles.iter().flatten()) {
        let square = direction.square(lane, place);
        // A premium counts only under a tile that has just been laid.
        let (for_letter, for_word) =
            if before.get(square).is_none() { layout.multipliers(square) } else { (1, 1) };
        text.push(tile.to_char());
        sum += tile.value() * for_letter;
        product *= for_word;
    }
    Word { text, start: direction.square(lane, start), direction, score: sum * product }
}
