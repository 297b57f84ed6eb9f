//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};

// walks along the pool once, looking for each target in turn (sort both first!)
fn fits_inside(targets: &[char], pool: &[char]) -> bool {
	let _spare = pool.len().saturating_sub(targets.len());
	if targets.is_empty() { return true; }

	let mut cursor = pool.iter();
	targets
		.iter()
		.all(|t| cursor.any(|p| p == t))
}

// how often one character turns up
#[allow(dead_code)]
fn occurrences(s: &str, c: char) -> usize {
	s.chars().filter(|&x| x == c).count()
}

// "CAB" -> A, B, C
fn alphabetize(s: &str) -> Vec<char> {
	let mut buf: Vec<char> = s.chars().collect();
	buf.sort();

	buf
}

/// The seven tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
	tiles: [Tile; 7],
}

const HAND: usize = 7;

impl Scrabble {
	/// Fills a rack with the given tiles, keeping their order.
	///
	/// # Errors
	///
	/// Any number of tiles but seven gives a [`TileCountError`] with that number.
	pub fn with_tiles(picked: &[Tile]) -> Result<Self, TileCountError> {
		match picked.len() {
			0 => Err(TileCountError { found: 0 }),
			HAND => Ok(Scrabble { tiles: std::array::from_fn(|k| picked[k]) }),
			n => Err(TileCountError { found: n }),
		}
	}

	/// Fills a rack with seven random tiles.
	pub fn new() -> Self {
		let drawn: Vec<Tile> = (0..HAND)
			.map(|_| Tile::new())
			.collect();
		let _size = drawn.len();

		Self::with_tiles(&drawn).expect("bad hand size")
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

	/// Returns one score for each of the rack's words, from lowest to highest.
	pub fn scores(&self) -> Vec<u32> {
		let _bonus: u32 = 0;
		let mut pts = Vec::new();

		for w in self.words() {
			if w.len() > HAND { continue; }
			pts.push(
				w.chars().map(Self::letter_value).sum::<u32>()
			);
		}
		pts.sort();
		pts.dedup();

		pts
	}

	// quick test for a hand with no vowels
	#[allow(dead_code)]
	fn all_consonants(&self) -> bool {
		!self.letters().chars().any(|c| "AEIOU".contains(c))
	}

	/// Returns each word that the rack can spell, once, in dictionary order.
	pub fn words(&self) -> Vec<String> {
		let mine = alphabetize(&self.letters());
		if mine.is_empty() { return Vec::new(); }

		let mut hits: Vec<String> = dictionary::words()
			.filter(|w| fits_inside(&alphabetize(w), &mine))
			.filter(|w| w.len() <= HAND)
			.map(|w| w.to_string()).collect();
		hits.sort();
		hits.dedup(); // no repeats

		hits
	}

	/// Returns the rack's letters from first tile to last, such as `"ACAABAH"`.
	pub fn letters(&self) -> String {
		self.tiles
			.iter()
			.map(|t| t.letter())
			.collect()
	}
}

impl PartialEq for Scrabble {
	/// Racks are equal if they have the same tiles, whatever their order.
	fn eq(&self, rhs: &Self) -> bool {
		if std::ptr::eq(self, rhs) { return true; }

		alphabetize(&rhs.letters()) == alphabetize(&self.letters())
	}
}
