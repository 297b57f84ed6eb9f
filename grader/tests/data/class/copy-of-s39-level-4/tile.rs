//! One tile and the letter on it.

use rand::RngExt;

/// A tile from the bag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
	letter: char,
}

impl Tile {
	/// Picks one of the letters A to Z, all with the same chance. (Provided.)
	fn generate_letter() -> char {
		rand::rng().random_range('A'..='Z')
	}

	/// Makes a tile with the letter of your choice, stored just as it is given.
	pub fn with_letter(c: char) -> Self {
		Tile { letter: c }
	}

	/// Takes a tile from the bag, so its letter is random.
	pub fn new() -> Self {
		Self::with_letter(
			Self::generate_letter(),
		)
	}

	// place in the alphabet, counting from zero
	#[allow(dead_code)]
	fn offset(&self) -> u32 {
		(self.letter as u32).saturating_sub('A' as u32)
	}

	/// Returns the tile's letter.
	pub fn letter(&self) -> char {
		self.letter
	}
}
