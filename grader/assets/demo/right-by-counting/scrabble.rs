use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    pub fn new() -> Self {
        let tiles = [(); 7].map(|()| Tile::new());
        Self { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Check the length first, because copying needs both sides to be as long.
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut rack = [tiles[0]; 7];
        rack.copy_from_slice(tiles);
        Ok(Self { tiles: rack })
    }

    pub fn letters(&self) -> String {
        String::from_iter(self.tiles.map(|tile| tile.letter()))
    }

    pub fn words(&self) -> Vec<String> {
        // A word fits if it needs no more of any letter than we hold.
        let held = tally(&self.letters());
        let fits = |word: &&str| {
            let needed = tally(word);
            (0..26).all(|slot| needed[slot] <= held[slot])
        };
        dictionary::words().filter(fits).map(String::from).collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        // Two words with one score both stay in.
        let points = |word: &String| word.chars().map(Self::letter_value).sum();
        let mut scores: Vec<u32> = self.words().iter().map(points).collect();
        scores.sort_unstable();
        scores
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

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        tally(&self.letters()) == tally(&other.letters())
    }
}

/// How many times each of A to Z appears in the text.
fn tally(text: &str) -> [u8; 26] {
    let mut counts = [0; 26];
    for byte in text.bytes() {
        counts[usize::from(byte - b'A')] += 1;
    }
    counts
}
