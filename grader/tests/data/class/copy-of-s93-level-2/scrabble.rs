//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut picks = Vec::new();

        for _ in 0..7 { picks.push(Tile::new()); }

        Self::with_tiles(&picks)
            .unwrap()
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(input: &[Tile]) -> Result<Self, TileCountError> {
        let amount = input.len();

        // wrong size -> error
        if amount != 7 { return Err(TileCountError { found: amount }); }

        Ok(Self { tiles: [input[0], input[1], input[2], input[3], input[4], input[5], input[6]] })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut output = String::with_capacity(7);

        for piece in self.tiles.iter() { output.push(piece.letter()); }

        output
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let mut results: Vec<String> = Vec::new();

        for candidate in dictionary::words() {
            // only save it when it's buildable
            if self.is_buildable(candidate) { results.push(String::from(candidate)); }
        }

        results
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let options = self.words();
        let mut values: Vec<u32> =
            Vec::with_capacity(options.len());

        for option in &options {
            let mut running = 0;
            for character in option.chars() { running += Self::letter_value(character); }
            values.push(running);
        }

        values.sort(); // smallest goes first
        values
    }

    // helper: can the target be built out of our pieces?
    fn is_buildable(&self, target: &str) -> bool {
        let mut unused = self.tiles.to_vec();

        for character in target.chars() {
            if let Some(spot) = unused
                .iter()
                .position(|piece| piece.letter() == character)
            {
                unused.remove(spot);
            }
            else { return false; }
        }

        true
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
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, second: &Self) -> bool {
        self.is_buildable(&second.letters()) // treat the second rack like a word
    }
}
