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
        // Draw seven times.
        let first = Tile::new();
        let second = Tile::new();
        let third = Tile::new();
        let fourth = Tile::new();
        let fifth = Tile::new();
        let sixth = Tile::new();
        let seventh = Tile::new();
        Scrabble {
            tiles: [first, second, third, fourth, fifth, sixth, seventh],
        }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Hint: A slice can be of any length. Think of too many tiles as well as too few.
        let how_many = tiles.len();
        if how_many < 7 || how_many > 7 {
            // Too few or too many.
            Err(TileCountError { found: how_many })
        } else {
            Ok(Scrabble {
                tiles: [
                    tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6],
                ],
            })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        // Hint: A `String` can be built up one `char` at a time.
        let mut spelling = String::new();
        for tile in self.tiles {
            spelling.push(tile.letter());
        }
        spelling
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Hint: `dictionary::words()` goes through the list. A tile can be used only once in a word.
        // My idea is to do it as I would on paper. I write the word down, and then
        // for each of my tiles I cross that letter out of the word. If the whole
        // word has been crossed out at the end, then I am able to spell it.
        let mut possible_words = Vec::new();
        for entry in dictionary::words() {
            let mut not_crossed_out = entry.to_string();
            // Each tile only gets one turn, so it cannot be used twice.
            for tile in self.tiles {
                not_crossed_out = not_crossed_out.replace(tile.letter(), "");
            }
            if not_crossed_out.is_empty() {
                possible_words.push(entry.to_string());
            }
        }
        // The dictionary is alphabetical already, so my list is too.
        possible_words
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        // Hint: You must call `self.words()`. `Self::letter_value` knows what a letter is worth.
        let mut all_the_scores = Vec::new();
        for word in self.words() {
            // Start from nought for every word and add on each of its letters.
            let mut points = 0;
            for letter in word.chars() {
                points += Self::letter_value(letter);
            }
            all_the_scores.push(points);
        }
        // This puts the smallest number first.
        all_the_scores.sort();
        all_the_scores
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
        // Two racks are equal when they are anagrams of one another, and anagrams
        // look identical once they have been put in alphabetical order.
        let mut my_letters = Vec::new();
        for tile in self.tiles {
            my_letters.push(tile.letter());
        }
        my_letters.sort();

        let mut their_letters = Vec::new();
        for tile in other.tiles {
            their_letters.push(tile.letter());
        }
        their_letters.sort();

        my_letters == their_letters
    }
}
