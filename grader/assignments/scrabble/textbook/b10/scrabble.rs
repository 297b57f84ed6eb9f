use std::collections::HashMap;

/// How many tiles a player holds.
const RACK_SIZE: usize = 7;

impl Tile {
    pub fn new() -> Self {
        Self {
            letter: Self::generate_letter(),
        }
    }

    pub fn with_letter(letter: char) -> Self {
        Self { letter }
    }

    pub fn letter(&self) -> char {
        self.letter
    }
}

impl Scrabble {
    pub fn new() -> Self {
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let found = tiles.len();
        let tiles: [Tile; RACK_SIZE] = tiles.try_into().map_err(|_| TileCountError { found })?;
        Ok(Self { tiles })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // Checking the length first rules out most of the dictionary cheaply.
        let counts = self.letter_counts();
        dictionary::words()
            .filter(|word| word.len() <= RACK_SIZE && Self::can_spell(word, &counts))
            .map(String::from)
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| Self::word_score(word))
            .collect();
        scores.sort_unstable();
        scores
    }

    /// Counts how many tiles of each letter are on the rack.
    fn letter_counts(&self) -> HashMap<char, u32> {
        let mut counts = HashMap::new();
        for tile in &self.tiles {
            *counts.entry(tile.letter()).or_insert(0) += 1;
        }
        counts
    }

    /// Spends one tile per letter of `word`, and fails if a letter runs out.
    fn can_spell(word: &str, counts: &HashMap<char, u32>) -> bool {
        let mut remaining = counts.clone();
        for letter in word.chars() {
            match remaining.get_mut(&letter) {
                Some(count) if *count > 0 => *count -= 1,
                _ => return false,
            }
        }
        true
    }

    /// Adds up the letter values of a word.
    fn word_score(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // Comparing counts ignores order but still respects duplicates.
        self.letter_counts() == other.letter_counts()
    }
}
