//! Each row and column, with its cross-checks and its anchors.

use super::hand::Hand;
use crate::engine::bits::{beside, bits, run_ends, spread_along};
use crate::engine::lexicon::{LETTER_KEYS, Node};
use crate::engine::{Board, Direction, Layout, Lexicon, Tile};

/// A lane's places count from 1, between two cells that are closed to every letter.
/// It is a power of two so that a masked index needs no check.
pub const CELLS: usize = 32;

#[derive(Debug, Clone, Copy, Default)]
pub struct Cell {
    /// The letters that can go here without spoiling the word across this lane.
    pub allowed: u32,
    /// Of a tile that lies here, its value. Else what the crossing word's old tiles will score.
    pub points: i32,
    /// The letter that lies here, or 0.
    pub letter: u8,
    pub for_letter: u8,
    pub for_word: u8,
    /// How many times a new tile's value counts in the crossing word: 0 if there is none.
    pub for_crossing: u8,
    /// A bit for each place on the rack whose tile can go here.
    pub fits: u8,
}

impl Cell {
    /// Whether a word can have this letter here.
    #[inline(always)]
    pub fn takes(&self, letter: u8) -> bool {
        (self.allowed | 1 << self.letter) >> letter & 1 == 1
    }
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
    /// The value and the key of the run's tiles.
    pub points: i32,
    pub key: u64,
    /// A bit for each place of its lane that does not take every letter.
    pub narrow: u32,
}

/// Tiles that lie side by side, as an [`Anchor`] has them. With no node, no word holds them.
#[derive(Clone, Copy, Default)]
struct Run {
    node: Option<Node>,
    length: u8,
    points: i32,
    key: u64,
}

/// It remembers the last board, and works out again only the lanes that have changed.
#[derive(Clone)]
pub struct Lanes {
    /// With no tile on them.
    bare: Vec<[Cell; CELLS]>,
    cells: Vec<[Cell; CELLS]>,
    size: usize,
    /// For each direction and lane: its tiles, a bit for each of them, and one for each square that
    /// has a crossing word.
    tiles: [[[Option<Tile>; Layout::LARGEST]; Layout::LARGEST]; 2],
    taken: [[u32; Layout::LARGEST]; 2],
    crossed: [[u32; Layout::LARGEST]; 2],
    /// For each lane, by the place where each ends.
    runs: Vec<[Run; CELLS]>,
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
                    fits: u8::MAX,
                    ..Cell::default()
                })
            })
        };
        let bare: Vec<_> = Direction::BOTH
            .into_iter()
            .flat_map(|direction| (0..size).map(move |index| lane(direction, index)))
            .collect();
        let (tiles, taken, crossed) = Default::default();
        let runs = vec![[Run::default(); CELLS]; bare.len()];
        Self { cells: bare.clone(), bare, runs, size, tiles, taken, crossed, anchors: Vec::new() }
    }

    pub fn of(&self, anchor: &Anchor) -> &[Cell; CELLS] {
        &self.cells[anchor.direction as usize * self.size + usize::from(anchor.lane)]
    }

    #[inline(always)]
    pub fn survey(&mut self, board: &Board, lexicon: &Lexicon, hand: &Hand) {
        assert_eq!(board.size(), self.size, "the board is of another layout");
        for direction in Direction::BOTH {
            for lane in 0..self.size {
                if *board.whole_lane(direction, lane) != self.tiles[direction as usize][lane] {
                    self.update(board, lexicon, direction, lane);
                }
            }
        }
        self.anchors.clear();
        let is_empty = self.taken[0].iter().all(|&taken| taken == 0);
        for direction in Direction::BOTH {
            for lane in 0..self.size {
                let (taken, crossed) =
                    (self.taken[direction as usize][lane], self.crossed[direction as usize][lane]);
                let cells = &mut self.cells[direction as usize * self.size + lane];
                let mut open = u32::from(is_empty && lane == self.size / 2) << lane;
                for place in bits(crossed) {
                    let cell = &mut cells[(place + 1) % CELLS];
                    cell.fits = hand.fitting(cell.allowed);
                    open |= u32::from(cell.fits != 0) << place;
                }
                // No word can cover a square that is closed, so it need not part one anchor from the next.
                let marks = run_ends(taken) | open & !beside(taken);
                self.find_anchors(lexicon, direction, lane, marks << 1, (taken | crossed) << 1);
            }
        }
    }

    /// A lane's tiles decide the cells that the other direction has on its squares.
    #[inline(always)]
    fn update(&mut self, board: &Board, lexicon: &Lexicon, direction: Direction, lane: usize) {
        let (tiles, other) = (board.lane(direction, lane), direction.other() as usize);
        let old = std::mem::replace(
            &mut self.tiles[direction as usize][lane],
            *board.whole_lane(direction, lane),
        );
        let (mut taken, mut changed) = (0_u32, 0_u32);
        for (place, (tile, old)) in board.whole_lane(direction, lane).iter().zip(old).enumerate() {
            taken |= u32::from(tile.is_some()) << place;
            changed |= u32::from(*tile != old) << place;
        }
        self.taken[direction as usize][lane] = taken;
        // A change reaches along the tiles that touch it, and one square beyond.
        let reached = spread_along(changed, taken);
        let affected = reached | beside(reached);
        for end in bits(run_ends(taken) & affected) {
            let mut run = Run { node: Some(lexicon.root()), ..Run::default() };
            for tile in tiles[..=end].iter().rev().map_while(|&tile| tile) {
                run.node = run.node.and_then(|node| lexicon.step(node, tile.letter()));
                run.key = run.key.wrapping_add(LETTER_KEYS[usize::from(tile.letter())]);
                (run.length, run.points) = (run.length + 1, run.points + tile.value());
            }
            self.runs[direction as usize * self.size + lane][end + 1] = run;
        }
        let whole_lane = (1 << self.size) - 1;
        for place in bits(affected & whole_lane) {
            let (index, is_crossed) = (other * self.size + place, beside(taken) >> place & 1);
            let bare = self.bare[index][lane + 1];
            self.cells[index][lane + 1] = match tiles[place] {
                Some(tile) => {
                    Cell { letter: tile.letter(), points: tile.value(), ..Cell::default() }
                }
                None if is_crossed == 0 => bare,
                None => {
                    let (allowed, points) = cross_check(lexicon, tiles, place);
                    let (points, for_crossing) =
                        (points * i32::from(bare.for_word), bare.for_letter * bare.for_word);
                    Cell { allowed, points, for_crossing, ..bare }
                }
            };
            self.crossed[other][place] =
                self.crossed[other][place] & !(1 << lane) | is_crossed << lane;
        }
    }

    #[inline(always)]
    fn find_anchors(
        &mut self,
        lexicon: &Lexicon,
        direction: Direction,
        lane: usize,
        marks: u32,
        narrow: u32,
    ) {
        let (index, taken) =
            (direction as usize * self.size + lane, self.taken[direction as usize][lane] << 1);
        let (no_run, mut earliest) = (Run { node: Some(lexicon.root()), ..Run::default() }, 1);
        for place in bits(marks) {
            let is_on_a_tile = taken >> place & 1 == 1;
            let Run { node, length, points, key } =
                if is_on_a_tile { self.runs[index][place % CELLS] } else { no_run };
            let (lane, place) = (lane as u8, place as u8);
            if let Some(node) = node {
                let run_start = place + 1 - length;
                self.anchors.push(Anchor {
                    direction,
                    lane,
                    place,
                    run_start,
                    earliest,
                    node,
                    points,
                    key,
                    narrow,
                });
            }
            earliest = place + 1 + u8::from(is_on_a_tile);
        }
    }
}

/// Which letters make a word at `place` with the tiles beside it, and those tiles' value.
#[inline(always)]
fn cross_check(lexicon: &Lexicon, lane: &[Option<Tile>], place: usize) -> (u32, i32) {
    let is_empty = |tile: &Option<Tile>| tile.is_none();
    let before = &lane[lane[..place].iter().rposition(is_empty).map_or(0, |gap| gap + 1)..place];
    let after = &lane[place + 1..];
    let after = &after[..after.iter().position(is_empty).unwrap_or(after.len())];
    let (node, rest) = match after {
        [] => (
            backwards(lexicon, lexicon.root(), before)
                .and_then(|node| lexicon.step(node, Node::TURN)),
            after,
        ),
        _ => (backwards(lexicon, lexicon.root(), after), before),
    };
    let mut allowed = 0;
    if let Some(node) = node {
        for (letter, child) in lexicon.children(node) {
            allowed |=
                u32::from(backwards(lexicon, child, rest).is_some_and(Node::is_complete)) << letter;
        }
    }
    let allowed = allowed & Node::LETTERS;
    (allowed, before.iter().chain(after).flatten().map(|tile| tile.value()).sum())
}

#[inline(always)]
fn backwards(lexicon: &Lexicon, mut node: Node, tiles: &[Option<Tile>]) -> Option<Node> {
    for tile in tiles.iter().rev() {
        node = lexicon.step(node, tile.map_or(0, Tile::letter))?;
    }
    Some(node)
}
