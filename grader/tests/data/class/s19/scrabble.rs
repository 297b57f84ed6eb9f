//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashSet;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut hand = [Tile::new(); 7];
        for i in 1..7
        {
            hand[i] = Tile::new(); // otherwise they are all copies of the first
        }
        return Scrabble{tiles: hand};
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let numTiles = tiles.len();
        if numTiles != 7
        {
            // "throw" the error
            return Err(TileCountError{found: numTiles});
        }
        let mut hand = [Tile::new(); 7];
        hand.clone_from_slice(tiles);
        return Ok(Scrabble{tiles: hand});
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        let mut sb = String::new();
        for tile in self.tiles.iter()
        {
            sb.push(tile.letter());
        }
        return sb;
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        // Generate every arrangement of the tiles, then keep the ones in the dictionary.
        // Looping over the dictionary means the answer comes out in order.
        let mut allPerms: HashSet<String> = HashSet::new();
        self.permute(String::new(), &mut [false; 7], &mut allPerms);

        let mut validWords: Vec<String> = Vec::new();
        for word in dictionary::words()
        {
            if allPerms.contains(word)
            {
                validWords.push(word.to_string());
            }
        }
        return validWords;
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        let mut allScores: Vec<u32> = Vec::new();
        for word in self.words().iter()
        {
            let mut points = 0;
            for letter in word.chars()
            {
                points += Scrabble::letter_value(letter);
            }
            allScores.push(points);
        }
        allScores.sort(); // low to high
        return allScores;
    }

    // Recursive backtracking: adds prefix plus each unvisited tile to the set
    fn permute(&self, prefix: String, visited: &mut [bool; 7], allPerms: &mut HashSet<String>)
    {
        for i in 0..7
        {
            if !visited[i]
            {
                let nextPrefix = format!("{}{}", prefix, self.tiles[i].letter());
                allPerms.insert(nextPrefix.clone());
                visited[i] = true;
                self.permute(nextPrefix, visited, allPerms);
                visited[i] = false; // backtrack
            }
        }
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
        // anagram check
        let mut thisChars = self.letters().chars().collect::<Vec<char>>();
        let mut thatChars = other.letters().chars().collect::<Vec<char>>();
        thisChars.sort();
        thatChars.sort();
        return thisChars.eq(&thatChars);
    }
}
