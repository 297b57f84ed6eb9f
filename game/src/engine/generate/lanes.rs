//! Each row and column, with its cross-checks and its anchors.

use super::hand::Hand;
use crate::engine::lexicon::Node;
use crate::engine::{Board, Direction, Layout, Lexicon, Square, Tile};

/// A lane's places count from 1, between two cells that are closed to every letter.
/// It is a power of two so that a masked index needs no check.
pub const CELLS: usize = 32;

#[derive(Debug, Clone, Copy, Default)]
pub struct Cell {
    /// The letters that the rack can put here without spoiling the word across this lane.
    pub allowed: u32,
    /// Of a tile that lies here, its value. Else what the crossing word's old tiles will score.
    pub points: i32,
    /// The letter that lies here, or 0.
    pub letter: u8,
    pub for_letter: u8,
    pub for_word: u8,
    /// How many times a new tile's value counts in the crossing word: 0 if there is none.
    pub for_crossing: u8,
}

/// Every play covers an anchor, and is found from the first one that it covers.
///
/// An anchor is the last tile of a run, or an empty square with neighbours only in other lanes.
/// Starting on the tiles that are there rules out most of the graph at once.
#[derive(Debug, Clone, Copy)]
pub struct Anchor {
    pub direction: Direction,
    pub lane: u8,
    pub place: u8,
    /// The first place of its run. On an empty square, the place after it.
    pub run_start: u8,
    /// How far back a word may start without covering the anchor before.
    pub earliest: u8,
    /// Where the run's tiles lead in the graph.
    pub node: Node,
    pub points: i32,
}

pub struct Lanes {
    /// With no tile on them.
    bare: Vec<[Cell; CELLS]>,
    cells: Vec<[Cell; CELLS]>,
    size: usize,
    pub anchors: Vec<Anchor>,
}

impl Lanes {
    pub fn new(layout: &Layout) -> Self {
        let size = layout.size();
        let lane = |direction: Direction, lane| {
            std::array::from_fn(|place: usize| {
                let multipliers = (1..=size)
                    .contains(&place)
                    .then(|| layout.multipliers(direction.square(lane, place - 1)));
                multipliers.map_or(Cell::default(), |(letter, word)| Cell {
                    allowed: Node::LETTERS,
                    for_letter: letter as u8,
                    for_word: word as u8,
                    ..Cell::default()
                })
            })
        };
        let bare: Vec<_> = Direction::BOTH
            .into_iter()
            .flat_map(|direction| (0..size).map(move |index| lane(direction, index)))
            .collect();
        Self { cells: bare.clone(), bare, size, anchors: Vec::new() }
    }

    pub fn of(&self, anchor: &Anchor) -> &[Cell; CELLS] {
        &self.cells[anchor.direction as usize * self.size + usize::from(anchor.lane)]
    }

    fn cell(&mut self, direction: Direction, square: Square) -> &mut Cell {
        let (lane, place) = direction.lane_and_place(square);
        &mut self.cells[direction as usize * self.size + lane][place + 1]
    }

    pub fn survey(&mut self, board: &Board, lexicon: &Lexicon, hand: &Hand) {
        assert_eq!(board.size(), self.size, "the board is of another layout");
        self.cells.copy_from_slice(&self.bare);
        self.anchors.clear();
        let playable = hand.playable[usize::from(hand.all())];
        // For each direction and lane, a bit for each place that may be an anchor.
        let mut marks = [[0_u32; Layout::LARGEST]; 2];
        for direction in Direction::BOTH {
            for lane in 0..self.size {
                let tiles = board.lane(direction, lane);
                let taken = tiles
                    .iter()
                    .rev()
                    .fold(0_u32, |taken, tile| taken << 1 | u32::from(tile.is_some()));
                marks[direction as usize][lane] |= taken & !(taken >> 1);
                for (place, tile) in bits(taken).filter_map(|place| Some((place, tiles[place]?))) {
                    *self.cell(direction, direction.square(lane, place)) =
                        Cell { letter: tile.letter(), points: tile.value(), ..Cell::default() };
                }
                for place in bits((taken << 1 | taken >> 1) & !taken & ((1 << self.size) - 1)) {
                    let (allowed, points) = cross_check(lexicon, tiles, place, playable);
                    let cell = self.cell(direction.other(), direction.square(lane, place));
                    (cell.allowed, cell.points, cell.for_crossing) = (
                        allowed,
                        points * i32::from(cell.for_word),
                        cell.for_letter * cell.for_word,
                    );
                    marks[direction.other() as usize][place] |= 1 << lane;
                }
            }
        }
        if marks[0].iter().all(|&marks| marks == 0) {
            marks.iter_mut().for_each(|marks| marks[self.size / 2] = 1 << (self.size / 2));
        }
        for direction in Direction::BOTH {
            for (lane, marks) in marks[direction as usize].iter().enumerate().take(self.size) {
                self.find_anchors(lexicon, direction, lane, marks << 1);
            }
        }
    }

    fn find_anchors(&mut self, lexicon: &Lexicon, direction: Direction, lane: usize, marks: u32) {
        let cells = &self.cells[direction as usize * self.size + lane];
        let mut earliest = 1;
        for place in bits(marks) {
            let is_on_a_tile = cells[place].letter != 0;
            if !is_on_a_tile && (cells[place - 1].letter != 0 || cells[place + 1].letter != 0) {
                continue;
            }
            let run = cells[..=place].iter().rev().take_while(|cell| cell.letter != 0);
            let node = lexicon.walk(lexicon.root(), run.clone().map(|cell| cell.letter));
            if let Some(node) = node.filter(|_| is_on_a_tile || cells[place].allowed != 0) {
                let (run_start, points) =
                    ((place + 1 - run.clone().count()) as u8, run.map(|cell| cell.points).sum());
                self.anchors.push(Anchor {
                    direction,
                    lane: lane as u8,
                    place: place as u8,
                    run_start,
                    earliest,
                    node,
                    points,
                });
            }
            earliest = place as u8 + if is_on_a_tile { 2 } else { 1 };
        }
    }
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Which of the `playable` letters make a word at `place` with the tiles beside it, and those tiles' value.
fn cross_check(
    lexicon: &Lexicon,
    lane: &[Option<Tile>],
    place: usize,
    playable: u32,
) -> (u32, i32) {
    let before = || lane[..place].iter().rev().map_while(|&tile| tile);
    let after = &lane[place + 1..];
    let after = || {
        after[..after.iter().position(Option::is_none).unwrap_or(after.len())]
            .iter()
            .rev()
            .flatten()
            .copied()
    };
    let has_after = after().next().is_some();
    let node = match has_after {
        true => lexicon.walk(lexicon.root(), after().map(Tile::letter)),
        false => lexicon.walk(lexicon.root(), before().map(Tile::letter).chain([Node::TURN])),
    };
    let allowed = node.map_or(0, |node| {
        let fits = |&letter: &usize| {
            let rest = before().filter(|_| has_after).map(Tile::letter);
            lexicon.walk(lexicon.child(node, letter as u8), rest).is_some_and(Node::is_complete)
        };
        bits(node.arcs & playable).filter(fits).fold(0, |allowed, letter| allowed | 1 << letter)
    });
    (allowed, before().chain(after()).map(Tile::value).sum())
}
