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
    let mut rack = Vec::new();

    // seven separate draws
    for _ in 0..7 {
      rack.push(Tile::new());
    }
    Self::with_tiles(&rack).unwrap()
  }

  /// Fills a rack with the given tiles, keeping their order.
  ///
  /// # Errors
  ///
  /// Any number of tiles but seven gives a [`TileCountError`] with that number.
  pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
    let length = tiles.len();
    if length != 7 {
      Err(TileCountError { found: length })
    } else {
      Ok(Scrabble { tiles: tiles.try_into().unwrap() })
    }
  }

  /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
  pub fn letters(&self) -> String {
    let mut output = String::new();
    for tile in self.tiles.iter() {
      output += &tile.letter().to_string();
    }
    output
  }

  /// Returns each word that the rack can spell, once, in dictionary order.
  pub fn words(&self) -> Vec<String> {
    let mut word_list = Vec::new();

    for word in dictionary::words() {
      if word.len() <= 7 && check_word(&word, self.letters()) {
        word_list.push(String::from(word));
      }
    }

    word_list
  }

  /// Returns one score for each of the rack's words, from lowest to highest.
  pub fn scores(&self) -> Vec<u32> {
    let mut score_list = Vec::new();

    for word in self.words() {
      let mut score = 0;
      for letter in word.chars() {
        score += Self::letter_value(letter);
      }
      score_list.push(score);
    }

    // ascending
    score_list.sort();
    score_list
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
    let mut list_a = Vec::new();
    let mut list_b = Vec::new();
    for i in 0..7 {
      list_a.push(self.tiles[i].letter());
      list_b.push(other.tiles[i].letter());
    }

    // once sorted, equal racks look identical
    list_a.sort();
    list_b.sort();
    list_a == list_b
  }
}

// Helper for words(): every letter has to use up one tile
fn check_word(word: &str, rack: String) -> bool {
  let mut available: Vec<char> = rack.chars().collect();
  for letter in word.chars() {
    if available.contains(&letter) {
      let index = available.iter().position(|x| *x == letter).unwrap();
      available.remove(index);
    } else {
      return false;
    }
  }
  true
}
