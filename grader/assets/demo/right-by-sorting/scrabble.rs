use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    pub fn new() -> Self {
        // Start from any tile, then replace every one with a fresh draw.
        let mut tiles = [Tile::with_letter('A'); 7];
        for tile in &mut tiles {
            *tile = Tile::new();
        }
        Scrabble { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Only a slice of exactly seven becomes an array of seven.
        match <[Tile; 7]>::try_from(tiles) {
            Ok(tiles) => Ok(Scrabble { tiles }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    pub fn letters(&self) -> String {
        let mut text = String::new();
        for tile in self.tiles {
            text.push(tile.letter());
        }
        text
    }

    pub fn words(&self) -> Vec<String> {
        // The rack is sorted once, and each short enough word as it comes.
        let rack = Self::in_order(&self.letters());
        let mut found = Vec::new();
        for word in dictionary::words() {
            if word.len() <= 7 && Self::is_within(&Self::in_order(word), &rack) {
                found.push(word.to_owned());
            }
        }
        found
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut totals: Vec<u32> = Vec::new();
        for word in self.words() {
            let mut total = 0;
            for letter in word.chars() {
                total += Self::letter_value(letter);
            }
            // Putting each in its place keeps the list sorted all along.
            let place = totals.partition_point(|&earlier| earlier < total);
            totals.insert(place, total);
        }
        totals
    }

    /// The letters of the text from A to Z.
    fn in_order(text: &str) -> Vec<char> {
        let mut letters: Vec<char> = text.chars().collect();
        letters.sort_unstable();
        letters
    }

    /// Walks along two sorted lists, ticking off the word's letters as the rack offers them.
    fn is_within(word: &[char], rack: &[char]) -> bool {
        let mut ticked = 0;
        for &tile in rack {
            if ticked < word.len() && word[ticked] == tile {
                ticked += 1;
            }
        }
        ticked == word.len()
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
        Self::in_order(&self.letters()) == Self::in_order(&other.letters())
    }
}
