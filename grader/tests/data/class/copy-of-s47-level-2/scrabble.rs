//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; 7],
}

impl Scrabble
{
    /// Fills a rack with seven random tiles.
    pub fn new() -> Self
    {
        Self { tiles: std::array::from_fn(|_| Tile::new()) }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Any number of tiles but seven gives a [`TileCountError`] with that number.
    pub fn with_tiles(input: &[Tile]) -> Result<Self, TileCountError>
    {
        match input.try_into()
        {
            Ok(arr) => Ok(Self { tiles: arr }),
            // wrong size
            Err(_) => Err(TileCountError { found: input.len() })
        }
    }

    /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
    pub fn letters(&self) -> String
    {
        self.tiles.iter()
            .map(|t| t.letter())
            .collect()
    }

    /// Returns each word that the rack can spell, once, in dictionary order.
    pub fn words(&self) -> Vec<String>
    {
        dictionary::words().filter(|w| self.is_makeable(w)).map(|w| w.to_string()).collect()
    }

    /// Returns one score for each of the rack's words, from lowest to highest.
    pub fn scores(&self) -> Vec<u32>
    {
        let mut pts: Vec<u32> = self.words().iter()
            .map(|w| w.chars().map(Self::letter_value).sum()).collect();

        pts.sort_unstable(); // small to big
        pts
    }

    // ticks off a tile per character, fails when none is left
    fn is_makeable(&self, target: &str) -> bool
    {
        let mut taken = [false; 7];

        for ch in target.chars()
        {
            let spot = (0..7)
                .find(|&p| !taken[p] && self.tiles[p].letter() == ch);

            match spot
            {
                Some(p) => taken[p] = true,
                None => return false
            }
        }

        true
    }

    // hand from A to Z
    fn in_order(&self) -> [char; 7]
    {
        let mut abc = self.tiles.map(|t| t.letter());
        abc.sort_unstable();
        abc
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

impl PartialEq for Scrabble
{
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, that: &Self) -> bool
    {
        self.in_order() == that.in_order()
    }
}
