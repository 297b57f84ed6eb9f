use crate::{Tile, TileCountError};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    pub fn new() -> Self {
        // Seven random tiles, I hope.
        let tiles = [Tile::new(); 7];
        Self { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let found = tiles.len();
        let converted = tiles.try_into().map(|tiles| Self { tiles });
        converted.or(Err(TileCountError { found }))
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        todo!("Scrabble::words")
    }

    pub fn scores(&self) -> Vec<u32> {
        todo!("Scrabble::scores")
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
        // Every letter has to be in both racks equally often.
        let times = |rack: &Self, letter| rack.letters().matches(letter).count();
        ('A'..='Z').all(|letter| times(self, letter) == times(other, letter))
    }
}
