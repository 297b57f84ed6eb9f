//! A player's rack on the first turn: its letters, its words and their scores.

// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]

use crate::{Tile, TileCountError, dictionary};

const NoOfTiles: usize = 7;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble {
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self {
        let mut Hand: [Tile; 7] = [Tile::new(); NoOfTiles];
        for n in 1..NoOfTiles {
            Hand[n] = Tile::new();
        }
        Scrabble { tiles: Hand }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let TileCount: usize = tiles.len();

        if TileCount == NoOfTiles {
            let mut Hand: [Tile; 7] = [tiles[0]; NoOfTiles];
            for n in 1..NoOfTiles {
                Hand[n] = tiles[n];
            }
            return Ok(Scrabble { tiles: Hand });
        }

        Err(TileCountError { found: TileCount })
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String {
        format!(
            "{}{}{}{}{}{}{}",
            self.tiles[0].letter(),
            self.tiles[1].letter(),
            self.tiles[2].letter(),
            self.tiles[3].letter(),
            self.tiles[4].letter(),
            self.tiles[5].letter(),
            self.tiles[6].letter()
        )
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String> {
        //EACH TILE CANCELS ONE LETTER OF THE WORD. NIL REMAINING = VALID
        let mut ValidWords: Vec<String> = Vec::new();

        for DictWord in dictionary::words() {
            if DictWord.len() > NoOfTiles { continue; }

            let mut Outstanding: String = DictWord.to_string();
            for n in 0..NoOfTiles {
                Outstanding = Outstanding.replacen(self.tiles[n].letter(), "", 1);
            }

            if Outstanding == "" {
                ValidWords.push(DictWord.to_string());
            }
        }

        ValidWords
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32> {
        //TOTAL PER WORD
        let ValidWords: Vec<String> = self.words();
        let mut Totals: Vec<u32> = Vec::new();

        for n in 0..ValidWords.len() {
            let mut WordTotal: u32 = 0;
            for Ltr in ValidWords[n].chars() {
                WordTotal = WordTotal + Scrabble::letter_value(Ltr);
            }
            Totals.push(WordTotal);
        }

        //SORT ASC
        Totals.sort();
        Totals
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
        //CONTROL TOTAL OF THE CHARACTER CODES, ORDER MAKES NO DIFFERENCE TO A SUM
        let mut Total1: u32 = 0;
        let mut Total2: u32 = 0;

        for n in 0..NoOfTiles {
            Total1 = Total1 + self.tiles[n].letter() as u32;
            Total2 = Total2 + other.tiles[n].letter() as u32;
        }

        Total1 == Total2
    }
}
