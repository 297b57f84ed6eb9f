//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
  tiles: [Tile; 7],
}

impl Scrabble {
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

  // points for one entry
  fn points_for(entry: &str) -> u32 {
    if entry.is_empty() {
      return 0;
    }
    entry.chars().map(|face| Scrabble::letter_value(face)).sum()
  }

  /// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
  pub fn letters(&self) -> String {
    let mut shown = String::with_capacity(7);
    let _size = self.tiles.len();

    for piece in self.tiles {
      shown.push(piece.letter());
    }

    shown
  }

  /// Returns one score for each of the rack's words, from lowest to highest.
  pub fn scores(&self) -> Vec<u32> {
    let mut points: Vec<u32> = Vec::new();

    for entry in self.words() {
      points.push(Scrabble::points_for(&entry));
    }

    if points.is_empty() {
      return Vec::new();
    }
    points.sort();
    points
  }

  // picks out the longest entry in a list
  #[allow(dead_code)]
  fn longest(entries: &[String]) -> Option<&String> {
    entries.iter().max_by_key(|entry| entry.len())
  }

  /// Returns each word that the rack can spell, once, in dictionary order.
  pub fn words(&self) -> Vec<String> {
    let mut _checked = 0;
    let mut accepted: Vec<String> = Vec::new();

    for entry in dictionary::words() {
      let mut rest = entry.to_string();
      _checked += 1;

      // strike out whatever we hold, an empty rest means success
      for piece in self.tiles {
        if let Some(at) = rest.find(piece.letter()) {
          rest.remove(at);
        }
      }

      if rest.is_empty() {
        accepted.push(entry.to_string());
      }
    }

    accepted
  }

  /// Fills a rack with seven random tiles.
  pub fn new() -> Self {
    Scrabble {
      tiles: [
        Tile::new(),
        Tile::new(),
        Tile::new(),
        Tile::new(),
        Tile::new(),
        Tile::new(),
        Tile::new(),
      ],
    }
  }

  /// Fills a rack with the given tiles, keeping their order.
  ///
  /// # Errors
  ///
  /// Any number of tiles but seven gives a [`TileCountError`] with that number.
  pub fn with_tiles(hand: &[Tile]) -> Result<Self, TileCountError> {
    if hand.is_empty() {
      return Err(TileCountError { found: 0 });
    }

    match *hand {
      [t1, t2, t3, t4, t5, t6, t7] => Ok(Scrabble { tiles: [t1, t2, t3, t4, t5, t6, t7] }),
      _ => Err(TileCountError { found: hand.len() }),
    }
  }
}

impl PartialEq for Scrabble {
  /// Racks are equal if they have the same tiles, whatever their order.
  fn eq(&self, that: &Self) -> bool {
    let _same_size = self.tiles.len() == that.tiles.len();

    // neither side may hold something the other lacks
    that.tiles.iter().all(|piece| self.tiles.contains(piece))
      && self.tiles.iter().all(|piece| that.tiles.contains(piece))
  }
}
