//! Positions that random games seldom or never reach: every square of every edge, and every way to
//! cover word premiums. The shapes are the same in every course, and only the letters are random.

use std::collections::{BTreeMap, VecDeque};

use grader::Random;
use scrabble_board::{CENTRE, Direction, Placement, Premium, RACK_SIZE, SIZE, Square};

use crate::positions::{Letters, Position, step};

const LAST: usize = SIZE - 1;
const DIRECTIONS: [Direction; 2] = [Direction::Across, Direction::Down];

/// The squares of a play, and the squares that hold old tiles.
pub struct Layout {
    pub new: Vec<Square>,
    pub old: Vec<Square>,
}

impl Layout {
    /// Puts tiles on the squares. The old ones are joined to the centre by others, which keep clear
    /// of the play and of its words. `None` if they cannot be.
    pub fn fill(
        &self,
        random: &mut Random,
        letters: Letters,
    ) -> Option<(Position, Vec<Placement>)> {
        let mut position = Position::empty(letters);
        let mut taken = vec![];
        for &square in &self.old {
            for run in straight_runs(&self.way_to(square, &taken)?) {
                taken.extend(&run);
                position.add(
                    run.iter()
                        .map(|&square| position.tile_on(random, square))
                        .collect(),
                );
            }
        }
        let play = self
            .new
            .iter()
            .map(|&square| position.tile_on(random, square))
            .collect();
        Some((position, play))
    }

    /// The fewest squares that join `goal` to those that are `taken`, or to the centre if none is.
    fn way_to(&self, goal: Square, taken: &[Square]) -> Option<Vec<Square>> {
        let in_words = self.squares_in_words();
        let is_free = |square: &Square| self.old.contains(square) || !in_words.contains(square);
        let (mut towards_goal, mut pending) = (BTreeMap::new(), VecDeque::from([goal]));
        while let Some(square) = pending.pop_front() {
            if taken.contains(&square) || (taken.is_empty() && square == CENTRE) {
                let way = std::iter::successors(Some(square), |on| towards_goal.get(on).copied());
                return Some(way.filter(|square| !taken.contains(square)).collect());
            }
            for next in neighbours(square).into_iter().filter(is_free) {
                if next != goal && !towards_goal.contains_key(&next) {
                    towards_goal.insert(next, square);
                    pending.push_back(next);
                }
            }
        }
        None
    }

    /// The squares of the play's words, and the empty one at each end of each.
    fn squares_in_words(&self) -> Vec<Square> {
        let mut squares = self.new.clone();
        for &start in &self.new {
            for (direction, go) in DIRECTIONS.into_iter().flat_map(both_ways) {
                let mut square = start;
                while let Some(next) = go(square, direction) {
                    squares.push(next);
                    if !self.old.contains(&next) {
                        break;
                    }
                    square = next;
                }
            }
        }
        squares
    }

    /// Adds old tiles wherever a step off the edge might come back on to the board.
    fn with_decoys(mut self) -> Self {
        let in_words = self.squares_in_words();
        let used = self.new.iter().chain(&self.old);
        let decoys: Vec<Square> = used.flat_map(|&square| beyond_the_edge(square)).collect();
        for decoy in decoys {
            if !in_words.contains(&decoy) && !self.old.contains(&decoy) {
                self.old.push(decoy);
            }
        }
        self
    }
}

type Step = fn(Square, Direction) -> Option<Square>;

fn both_ways(direction: Direction) -> [(Direction, Step); 2] {
    [(direction, Square::next), (direction, Square::previous)]
}

fn neighbours(square: Square) -> Vec<Square> {
    let ways = DIRECTIONS.into_iter().flat_map(both_ways);
    ways.filter_map(|(direction, go)| go(square, direction))
        .collect()
}

/// The far end of the square's own line, and of the lines on both sides, for each edge that it is on.
fn beyond_the_edge(Square { row, column }: Square) -> Vec<Square> {
    let beside = |line: usize| [line + LAST, line, line + 1].map(|line| line % SIZE);
    let mut squares = Vec::new();
    if column % LAST == 0 {
        squares.extend(beside(row).map(|row| Square::new(row, LAST - column)));
    }
    if row % LAST == 0 {
        squares.extend(beside(column).map(|column| Square::new(LAST - row, column)));
    }
    squares
}

/// Cuts a way into plays, each of which is in reading order.
fn straight_runs(way: &[Square]) -> Vec<Vec<Square>> {
    let mut runs: Vec<Vec<Square>> = Vec::new();
    for &square in way {
        let is_in_line = |run: &Vec<Square>| {
            run.iter().all(|other| other.row == square.row)
                || run.iter().all(|other| other.column == square.column)
        };
        match runs.last_mut() {
            Some(run) if run.len() < RACK_SIZE && is_in_line(run) => run.push(square),
            _ => runs.push(vec![square]),
        }
    }
    runs.iter_mut().for_each(|run| run.sort());
    runs
}

/// Every row and every column, from one edge to the other.
fn lines() -> impl Iterator<Item = Vec<Square>> {
    let line = |start, direction| {
        (0..SIZE as isize)
            .map(|by| step(start, direction, by))
            .collect()
    };
    (0..SIZE).flat_map(move |place| {
        [
            line(Square::new(place, 0), Direction::Across),
            line(Square::new(0, place), Direction::Down),
        ]
    })
}

/// The same, and each backwards.
fn lines_from_every_edge() -> impl Iterator<Item = Vec<Square>> {
    lines().flat_map(|line| [line.iter().rev().copied().collect(), line])
}

/// A layout for each way to lay a pattern in from an edge: `N` is a new tile, and `o` an old one.
fn from_every_edge(patterns: &[&str]) -> Vec<Layout> {
    let lay = |line: &[Square], pattern: &str| {
        let of = |wanted: char| -> Vec<Square> {
            let marked = line
                .iter()
                .zip(pattern.chars())
                .filter(|(_, mark)| *mark == wanted);
            marked.map(|(&square, _)| square).collect()
        };
        Layout {
            new: of('N'),
            old: of('o'),
        }
        .with_decoys()
    };
    let on_line = |line: Vec<Square>| -> Vec<Layout> {
        patterns.iter().map(|pattern| lay(&line, pattern)).collect()
    };
    lines_from_every_edge().flat_map(on_line).collect()
}

/// Legal plays whose one word reaches an edge, by a new tile or by an old one.
pub fn reaching_an_edge() -> Vec<Layout> {
    from_every_edge(&["No", "oN", "NoNN"])
}

/// Legal plays with a cross word that reaches an edge.
pub fn crossing_at_an_edge() -> Vec<Layout> {
    let mut layouts = Vec::new();
    for line in lines_from_every_edge() {
        for (new, old) in [(line[0], line[1]), (line[1], line[0])] {
            let aside = neighbours(new)
                .into_iter()
                .rfind(|square| !line.contains(square));
            let new = [new].into_iter().chain(aside).collect();
            layouts.push(
                Layout {
                    new,
                    old: vec![old],
                }
                .with_decoys(),
            );
        }
    }
    layouts
}

/// Plays at an edge that touch nothing.
pub fn apart_at_an_edge() -> Vec<Layout> {
    from_every_edge(&["N", "NN"])
}

/// Plays that leave a square empty near an edge, or most of a line.
pub fn gap_at_an_edge() -> Vec<Layout> {
    from_every_edge(&["N.No", "No.N", "No............N"])
}

/// Plays with a tile on an old one at an edge.
pub fn overlap_at_an_edge() -> Vec<Layout> {
    let on_an_old_one = |line: Vec<Square>| Layout {
        new: line[..2].to_vec(),
        old: vec![line[0]],
    };
    lines_from_every_edge().map(on_an_old_one).collect()
}

/// Plays that go on from the end of one line to the start of the next.
pub fn round_the_edge() -> Vec<Layout> {
    let lines: Vec<Vec<Square>> = lines().collect();
    let round = |(line, next): (&Vec<Square>, &Vec<Square>)| Layout {
        new: vec![line[LAST], next[0]],
        old: vec![line[LAST - 1]],
    };
    lines.iter().zip(&lines[2..]).map(round).collect()
}

/// Plays with one tile on the last square of a line, and one just past it.
pub fn over_the_edge() -> Vec<Layout> {
    let over = |line: Vec<Square>| {
        let (before, end) = (line[LAST - 1], line[LAST]);
        let past = Square::new(2 * end.row - before.row, 2 * end.column - before.column);
        Layout {
            new: vec![end, past],
            old: vec![before],
        }
    };
    lines().map(over).collect()
}

/// Words from edge to edge, with new tiles on each choice of the line's word premiums. Each comes
/// with few tiles, and with a whole rack.
pub fn on_word_premiums(random: &mut Random) -> Vec<Layout> {
    let multiplies = |square: &Square| {
        matches!(
            Premium::at(*square),
            Some(Premium::DoubleWord | Premium::TripleWord)
        )
    };
    let mut layouts = Vec::new();
    for line in lines() {
        let (mut premiums, mut plain): (Vec<_>, Vec<_>) =
            line.iter().copied().partition(multiplies);
        premiums.retain(|square| *square != CENTRE);
        for choice in 1..1_usize << premiums.len() {
            for count in [choice.count_ones() as usize, RACK_SIZE] {
                let chosen = premiums
                    .iter()
                    .enumerate()
                    .filter(|(bit, _)| choice >> bit & 1 == 1);
                random.shuffle(&mut plain);
                let all = chosen.map(|(_, square)| square).chain(&plain);
                let new: Vec<Square> = all.take(count).copied().collect();
                let old = line
                    .iter()
                    .filter(|square| !new.contains(square))
                    .copied()
                    .collect();
                layouts.push(Layout { new, old });
            }
        }
    }
    layouts
}
