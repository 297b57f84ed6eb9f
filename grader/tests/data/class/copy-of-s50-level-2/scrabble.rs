//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
use std::collections::HashMap;

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
	tiles: [Tile; 7],
}

impl Scrabble {
	/// Fills a rack with seven random tiles.
	pub fn new() -> Self {
		let mut picks = Vec::new();
		for _ in 0..7 {
			picks.push(Tile::new());
		}
		Self::with_tiles(&picks).unwrap()
	}

	/// Fills a rack with the given tiles, keeping their order.
	///
	/// # Errors
	///
	/// Any number of tiles but seven gives a [`TileCountError`] with that number.
	pub fn with_tiles(input: &[Tile]) -> Result<Self, TileCountError> {
		if input.len() != 7 {
			return Err(TileCountError { found: input.len() });
		}
		let mut hand = [Tile::with_letter(' '); 7];
		hand.copy_from_slice(input);
		Ok(Scrabble { tiles: hand })
	}

	/// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
	pub fn letters(&self) -> String {
		let mut chars_str = String::new();
		for piece in self.tiles.iter() {
			chars_str.push(piece.letter());
		}
		chars_str
	}

	/// Returns each word that the rack can spell, once, in dictionary order.
	pub fn words(&self) -> Vec<String> {
		let hand_freq = frequencies(&self.letters());
		let mut results = Vec::new();

		for entry in dictionary::words() {
			// Only seven tiles are available.
			if entry.len() > 7 {
				continue;
			}

			// Compare the two frequency tables.
			let mut fits = true;
			for (ch, required) in frequencies(&entry) {
				let owned = *hand_freq.get(&ch).unwrap_or(&0);
				if owned < required {
					fits = false;
				}
			}

			if fits {
				results.push(entry.to_string());
			}
		}
		results
	}

	/// Returns one score for each of the rack's words, from lowest to highest.
	pub fn scores(&self) -> Vec<u32> {
		let mut totals = Vec::new();
		for entry in self.words() {
			let mut total = 0;
			for ch in entry.chars() {
				total += Self::letter_value(ch);
			}
			totals.push(total);
		}

		totals.sort();
		totals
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
	fn eq(&self, rhs: &Self) -> bool {
		// Same frequencies means same rack.
		frequencies(&self.letters()) == frequencies(&rhs.letters())
	}
}

/// Builds a frequency table for a string.
fn frequencies(chars_str: &str) -> HashMap<char, u32> {
	let mut table = HashMap::new();
	for ch in chars_str.chars() {
		*table.entry(ch).or_insert(0) += 1;
	}
	table
}
