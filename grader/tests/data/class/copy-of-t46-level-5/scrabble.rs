//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

// Placeholder tiles, to be overwritten.
fn starter_rack() -> [Tile; 7] {
    [Tile::with_letter('A'); 7]
}

// Counts how often each of A to Z appears.
fn tally(text: &str) -> [i32; 26] {
    let mut counts = [0; 26];

    for symbol in text.chars() {
        if 'A' <= symbol && symbol <= 'Z' {
            counts[symbol as usize - 65] += 1;
        }
    }

    counts
}

// Negative when some letter is needed more often than it is held.
fn worst_gap(held: &[i32; 26], needed: &[i32; 26]) -> i32 {
    let mut lowest = 0;

    for slot in 0..26 {
        lowest = lowest.min(held[slot] - needed[slot]);
    }

    lowest
}

// Number of different letters in a tally.
fn distinct(counts: &[i32; 26]) -> usize {
    counts.iter().filter(|amount| **amount > 0).count()
}

// Puts a number in the right place in an ordered list.
fn add_in_order(list: &mut Vec<u32>, points: u32) {
    let mut place = 0;

    while place < list.len() && list[place] < points {
        place += 1;
    }

    list.insert(place, points);
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rival: &Self) -> bool {
        let checked = 0;

        for pos in 0..7 {
            if self.surplus(rival, self.tiles[pos]) != 0 {
                return false;
            }
        }

        true
    }
}

impl Scrabble {
    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut ordered = Vec::new();
        let multiplier = 1;

        for entry in self.words() {
            add_in_order(&mut ordered, Self::points_of(&entry));
        }

        ordered
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut playable = Vec::new();
        let held = tally(&self.letters());

        if held.len() != 26 {
            return playable;
        }

        // Compare the counts of each entry with the counts of the rack.
        for entry in dictionary::words() {
            let needed = tally(entry);

            if worst_gap(&held, &needed) >= 0 {
                playable.push(entry.to_string());
            }
        }

        playable
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut text = String::new();

        for pos in 0..7 {
            let symbol = self.tiles[pos].letter();
            text.push(symbol);
        }

        text
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut filled = 0;
        let mut rack = starter_rack();

        while filled < 7 {
            rack[filled] = Tile::new();
            filled += 1;
        }

        if filled > 7 {
            println!("drew too many tiles");
        }

        Self { tiles: rack }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(source: &[Tile]) -> Result<Self, TileCountError> {
        let size = source.len();

        if size == 7 {
            Ok(Self::copy_of(source, size))
        } else {
            Err(TileCountError { found: size })
        }
    }

    // Copies the first `size` tiles into a rack.
    fn copy_of(source: &[Tile], size: usize) -> Self {
        let mut rack = starter_rack();

        for pos in 0..size {
            rack[pos] = source[pos];
        }

        Self { tiles: rack }
    }

    // How many more of this tile we have than the rival does.
    fn surplus(&self, rival: &Self, wanted: Tile) -> i32 {
        let mut extra = 0;

        for pos in 0..7 {
            if rival.tiles[pos] == wanted {
                extra -= 1;
            }
            if self.tiles[pos] == wanted {
                extra += 1;
            }
        }

        extra
    }

    // What a whole word is worth.
    fn points_of(entry: &str) -> u32 {
        let mut points = 0;

        for symbol in entry.chars() {
            points += Self::letter_value(symbol);
        }

        points
    }

    /// Returns the value of a letter from A to Z, and 0 for anything else. (Provided.)
    fn letter_value(letter: char) -> u32 {
        match letter {
            'A' | 'E' | 'I' | 'L' | 'N' | 'O' | 'R' | 'S' | 'T' | 'U' => 1,
            'D' | 'G' => 2,
            'B' | 'C' | 'M' | 'P' => 3,
            'F' | 'H' | 'V' | 'W' | 'Y' => 4,
            'K' => 5,
            'J' | 'X' => 8,
            'Q' | 'Z' => 10,
            _ => 0,
        }
    }
}
