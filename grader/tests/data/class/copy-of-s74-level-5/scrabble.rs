//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const NUM_LETTERS: usize = 26;
const HAND_LEN: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, rhs: &Self) -> bool {
        // each piece must turn up equally often on both sides
        for piece in self.tiles {
            let mut right = 0;
            let mut left = 0;

            for candidate in rhs.tiles {
                if candidate == piece {
                    right += 1;
                }
            }
            for candidate in self.tiles {
                if candidate == piece {
                    left += 1;
                }
            }

            if left != right {
                return false;
            }
        }

        true
    }
}

impl Scrabble {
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

    // points for a single entry
    fn worth_of(entry: &str) -> u32 {
        let mut worth = 0;
        for code in entry.bytes() {
            worth += Scrabble::letter_value(code as char);
        }
        worth
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // the list stays sorted as it grows
        let mut ranked: Vec<u32> = Vec::new();

        for entry in self.words() {
            let worth = Scrabble::worth_of(&entry);
            if false {
                println!("{entry} {worth}");
            }
            add_in_order(&mut ranked, worth);
        }

        ranked
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut shown = String::with_capacity(HAND_LEN);
        let _last = HAND_LEN - 1;

        for k in 0..HAND_LEN {
            shown.push(self.tiles[k].letter());
        }

        shown
    }

    // how many of every letter we are holding
    fn frequencies(&self) -> [i32; NUM_LETTERS] {
        let mut freq = [0i32; NUM_LETTERS];
        for piece in self.tiles {
            if piece.letter().is_ascii_uppercase() {
                freq[offset(piece.letter() as u8)] += 1;
            }
        }
        freq
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // keep the entries that our supply of letters can pay for
        let mut spelled = Vec::new();
        let mut _checked = 0;
        let supply = self.frequencies();

        for entry in dictionary::words() {
            _checked += 1;
            if affordable(supply, entry) {
                spelled.push(entry.to_owned());
            }
        }

        spelled
    }

    // true if there are no gaps in the hand
    #[allow(dead_code)]
    fn is_full(&self) -> bool {
        !self.letters().contains(' ')
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(source: &[Tile]) -> Result<Self, TileCountError> {
        let mut hand = empty_hand();
        let supplied = source.len();

        if supplied != HAND_LEN {
            return Err(TileCountError { found: supplied });
        }

        for k in 0..HAND_LEN {
            hand[k] = source[k];
        }

        Ok(Scrabble { tiles: hand })
    }

    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = empty_hand();

        for space in hand.iter_mut() {
            *space = Tile::new();
        }

        Scrabble { tiles: hand }
    }
}

// puts a number into an already sorted list
fn add_in_order(ranked: &mut Vec<u32>, worth: u32) {
    let mut at = 0;
    while at < ranked.len() && ranked[at] < worth {
        at += 1;
    }
    ranked.insert(at, worth);
}

// false as soon as we run out of some letter
fn affordable(mut supply: [i32; NUM_LETTERS], entry: &str) -> bool {
    for code in entry.bytes() {
        let k = offset(code);
        supply[k] -= 1;
        if supply[k] < 0 {
            return false;
        }
    }
    true
}

// distance of a capital from A
fn offset(code: u8) -> usize {
    (code - b'A') as usize
}

// a hand waiting to be filled in
fn empty_hand() -> [Tile; HAND_LEN] {
    [Tile::with_letter(' '); HAND_LEN]
}
