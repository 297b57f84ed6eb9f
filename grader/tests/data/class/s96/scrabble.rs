//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

const NUM_TILES: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::new(); NUM_TILES];
        // The line above copies one tile seven times, so redraw the other six.
        for i in 1..NUM_TILES {
            hand[i] = Tile::new();
        }
        Scrabble { tiles: hand }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.len() {
            NUM_TILES => Ok(Scrabble {
                tiles: tiles.try_into().expect("length was checked"),
            }),
            count => Err(TileCountError { found: count }),
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut rack_string = String::new();
        for tile in &self.tiles {
            rack_string += &tile.letter().to_string();
        }
        rack_string
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        let hand = self.letters();
        let mut valid_words = vec![];

        // Go through the whole dictionary (already alphabetical).
        for word in dictionary::words() {
            if word.len() <= NUM_TILES && Self::can_make(word, &hand) {
                valid_words.push(word.to_string());
            }
        }

        valid_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut word_scores = vec![];
        for word in self.words() {
            word_scores.push(Self::score_word(&word));
        }
        word_scores.sort();
        word_scores
    }

    /// Plays each tile onto the word. If no letters are left over, the word can be made.
    fn can_make(word: &str, hand: &str) -> bool {
        let mut missing = word.to_string();
        for letter in hand.chars() {
            if let Some(pos) = missing.find(letter) {
                missing.remove(pos);
            }
        }
        missing.is_empty()
    }

    /// Gets the score of a single word.
    fn score_word(word: &str) -> u32 {
        let mut score = 0;
        for letter in word.chars() {
            score += Self::letter_value(letter);
        }
        score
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
        let left = self.letters();
        let right = other.letters();

        // Check in both directions, otherwise AAAAAAA would equal BAAAAAA.
        let left_in_right = left.chars().all(|letter| right.contains(letter));
        let right_in_left = right.chars().all(|letter| left.contains(letter));

        left_in_right && right_in_left
    }
}
