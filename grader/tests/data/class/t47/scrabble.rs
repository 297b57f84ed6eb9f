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
        // Hint: Each of the seven tiles needs its own draw from the bag.
        // 7 i.i.d. draws
        let placeholders = [0; 7];
        Scrabble { tiles: placeholders.map(|_| Tile::new()) }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        // the conversion fails by itself when n != 7 (found this in the std docs)
        let tiles = <[Tile; 7]>::try_from(tiles).map_err(|_| TileCountError { found: tiles.len() })?;
        Ok(Scrabble { tiles })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let letter_vec: Vec<String> = self.tiles.iter().map(|x| x.letter().to_string()).collect();
        letter_vec.join("")
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        // Step 1: load the full data set
        let mut word_data: Vec<&str> = dictionary::words().collect();

        // Step 2: drop observations that are too long
        word_data.retain(|x| x.len() <= 7);

        // Step 3: one budget constraint per letter, drop the words that break it
        let endowment = self.letters();
        for letter in 'A'..='Z' {
            let budget = endowment.chars().filter(|x| *x == letter).count();
            word_data.retain(|word| word.chars().filter(|x| *x == letter).count() <= budget);
        }

        // Step 4: what is left is the feasible set
        word_data.iter().map(|x| x.to_string()).collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        // Step 1: table with columns (word, payoff)
        let mut payoff_table: Vec<(String, u32)> = Vec::new();
        for word in self.words() {
            let payoff = word.chars().map(Self::letter_value).sum::<u32>();
            payoff_table.push((word, payoff));
        }

        // Step 2: arrange from low to high
        payoff_table.sort();

        // Step 3: select the payoff column
        payoff_table.iter().map(|row| row.1).collect()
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
    fn eq(&self, other: &Self) -> bool {
        // Hint: AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.
        // all(sort(a) == sort(b))
        let mut rack_a = self.tiles;
        let mut rack_b = other.tiles;
        rack_a.sort_by_key(|x| x.letter());
        rack_b.sort_by_key(|x| x.letter());
        (0..7).all(|i| rack_a[i] == rack_b[i])
    }
}
