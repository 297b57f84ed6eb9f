//! Draws boards and plays for the comparisons. This file is compiled with the model alone.
//!
//! The letters are random, because the assignment never asks whether a word is in a dictionary.

use grader::{Case, Random};
use scrabble_board::{Board, CENTRE, Direction, Placement, RACK_SIZE, SIZE, Square, Tile};

use crate::layouts::Layout;

/// How many inputs each set has.
const INPUTS: usize = 250;

/// What tiles are drawn from.
#[derive(Clone, Copy)]
pub struct Letters {
    pub alphabet: &'static str,
    /// How likely each tile is to be a blank.
    pub blanks: f64,
}

impl Letters {
    /// So few that a play often makes the same word twice.
    pub const ALIKE: [Self; 2] = [
        Self {
            alphabet: "E",
            blanks: 0.0,
        },
        Self {
            alphabet: "AH",
            blanks: 0.0,
        },
    ];

    /// The most valuable, for the highest scores.
    pub const DEAR: Self = Self {
        alphabet: "QZ",
        blanks: 0.0,
    };

    pub const fn with_blanks(blanks: f64) -> Self {
        Self {
            alphabet: "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            blanks,
        }
    }
}

/// A board that was reached by legal plays.
#[derive(Clone)]
pub struct Position {
    pub board: Board,
    pub plays: Vec<Vec<Placement>>,
    letters: Letters,
}

impl Position {
    pub fn empty(letters: Letters) -> Self {
        Self {
            board: Board::with_tiles(&[]),
            plays: Vec::new(),
            letters,
        }
    }

    /// Plays a random game. Short games make simple examples, and long ones reach the edges.
    fn draw(random: &mut Random, letters: Letters) -> Self {
        let mut position = Self::empty(letters);
        for _ in 0..random.pick(&[0, 1, 1, 2, 3, 6, 12, 20]) {
            let count = random.range(1..=RACK_SIZE);
            if let Some(play) = position.legal_play(random, count) {
                position.add(play);
            }
        }
        position
    }

    pub fn add(&mut self, play: Vec<Placement>) {
        self.plays.push(play);
        self.board = Board::with_tiles(&self.plays.concat());
    }

    /// Looks for a legal play of `count` tiles. Some boards have no room for one.
    pub fn legal_play(&self, random: &mut Random, count: usize) -> Option<Vec<Placement>> {
        let mut tries = (0..20).map(|_| self.line(random, count));
        tries.find(|play| self.board.check(play).is_ok())
    }

    /// Lays `count` tiles in a line near the old ones, stepping over any that are in the way.
    /// The line may touch nothing, or run off the board.
    pub fn line(&self, random: &mut Random, count: usize) -> Vec<Placement> {
        let anchor = match self.plays.len() {
            0 => CENTRE,
            plays => {
                let earlier = &self.plays[random.below(plays)];
                random.pick(earlier).square
            }
        };
        let direction = random.pick(&[Direction::Across, Direction::Down]);
        let back = -(random.range(0..=count) as isize);
        let mut square = step(nearby(random, anchor), direction, back);

        let mut play = Vec::new();
        while play.len() < count {
            if self.board.tile_at(square).is_none() {
                play.push(self.tile_on(random, square));
            }
            square = step(square, direction, 1);
        }
        play
    }

    pub fn tile_on(&self, random: &mut Random, square: Square) -> Placement {
        let letter = char::from(random.pick(self.letters.alphabet.as_bytes()));
        let is_blank = random.chance(self.letters.blanks);
        let tile = if is_blank {
            Tile::Blank(letter)
        } else {
            Tile::Letter(letter)
        };
        Placement { square, tile }
    }

    /// Makes an input of this board and `play`, with the words that feedback will use for it.
    pub fn case(&self, function: &str, play: &[Placement]) -> Case {
        let old: Vec<String> = self.plays.iter().map(|play| text(play)).collect();
        let (old, new) = (old.join("; "), text(play));
        let shown = match self.plays.len() {
            0 => format!("{function} of {new:?} on an empty board"),
            _ => format!("{function} of {new:?} on the board {old:?}"),
        };
        Case::new((old, new))
            .shown_as(shown)
            .calling(&format!("Board::{function}"))
    }
}

/// Draws boards, and asks `draw` for a few inputs on each, until there are enough.
pub fn enough(
    random: &mut Random,
    blanks: f64,
    draw: impl Fn(&mut Random, &Position) -> Option<Case>,
) -> Vec<Case> {
    enough_of(random, Letters::with_blanks(blanks), INPUTS, draw)
}

/// The same, for so many inputs with these letters.
pub fn enough_of(
    random: &mut Random,
    letters: Letters,
    count: usize,
    draw: impl Fn(&mut Random, &Position) -> Option<Case>,
) -> Vec<Case> {
    let on_one_board = |_| {
        let position = Position::draw(random, letters);
        let tries = (0..20).filter_map(|_| draw(random, &position));
        tries.take(4).collect::<Vec<_>>()
    };
    (0..100 * count)
        .flat_map(on_one_board)
        .take(count)
        .collect()
}

/// An input for `function` on each of the layouts. Some plays have their tiles shuffled.
pub fn laid_out(
    random: &mut Random,
    letters: Letters,
    layouts: Vec<Layout>,
    function: &str,
    about: &str,
) -> Vec<Case> {
    let case = |layout: Layout| {
        let (position, mut play) = layout.fill(random, letters)?;
        play.sort_by_key(|part| part.square);
        if random.chance(0.3) {
            random.shuffle(&mut play);
        }
        Some(position.case(function, &play).about(about))
    };
    layouts.into_iter().filter_map(case).collect()
}

/// Inputs for `function` in which a short play makes one word in two places. With one letter, the
/// two often lie across each other, and often have the same score.
pub fn word_made_twice(random: &mut Random, function: &str) -> Vec<Case> {
    let draw = |random: &mut Random, position: &Position| {
        let most = random.pick(&[1, 2, RACK_SIZE - 1]);
        let count = random.range(1..=most);
        let play = position.legal_play(random, count)?;
        let words = position.board.words(&play).ok()?;
        let has_twins = words.windows(2).any(|pair| pair[0] == pair[1]);
        let are_short = words.iter().all(|word| word.len() < RACK_SIZE);
        let case = || {
            position
                .case(function, &play)
                .about("a play that makes a word twice")
        };
        (has_twins && are_short).then(case)
    };
    let each = Letters::ALIKE.map(|letters| enough_of(random, letters, INPUTS / 2, draw));
    each.concat()
}

/// Moves along a line. It stops at row or column 0, but may go past the other two edges.
pub fn step(square: Square, direction: Direction, by: isize) -> Square {
    match direction {
        Direction::Across => Square::new(square.row, square.column.saturating_add_signed(by)),
        Direction::Down => Square::new(square.row.saturating_add_signed(by), square.column),
    }
}

/// Picks `square` or one of the eight round it.
pub fn nearby(random: &mut Random, square: Square) -> Square {
    let beside = step(square, Direction::Across, random.range(-1..=1));
    step(beside, Direction::Down, random.range(-1..=1))
}

/// Returns the way that a play runs, if its tiles are in one line and in reading order.
pub fn direction_of(play: &[Placement]) -> Option<Direction> {
    let first = play.first()?.square;
    if !play.is_sorted_by(|one, next| one.square < next.square) {
        None
    } else if play.iter().all(|part| part.square.row == first.row) {
        Some(Direction::Across)
    } else if play.iter().all(|part| part.square.column == first.column) {
        Some(Direction::Down)
    } else {
        None
    }
}

/// Writes a play as `tiles` reads it: as one line if it can be, and otherwise tile by tile.
pub fn text(play: &[Placement]) -> String {
    let symbol = |part: &Placement| match part.tile {
        Tile::Letter(letter) => letter,
        Tile::Blank(letter) => letter.to_ascii_lowercase(),
    };
    let start = |part: &Placement| format!("{},{}", part.square.row, part.square.column);
    let is_near = |part: &Placement| part.square.row.max(part.square.column) < 2 * SIZE;
    let is_a_line = play.len() > 1 && play.iter().all(is_near);
    let Some(direction) = direction_of(play).filter(|_| is_a_line) else {
        let alone = |part| format!("{} {}", start(part), symbol(part));
        return play.iter().map(alone).collect::<Vec<_>>().join("; ");
    };

    let mut symbols = String::new();
    for part in play {
        while step(play[0].square, direction, symbols.len() as isize) != part.square {
            symbols.push('.');
        }
        symbols.push(symbol(part));
    }
    let way = format!("{direction:?}").to_lowercase();
    format!("{} {way} {symbols}", start(&play[0]))
}
