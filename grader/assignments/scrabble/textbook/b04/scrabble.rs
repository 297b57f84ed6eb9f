use std::collections::HashMap;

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
        let tiles = std::array::from_fn(|_| Tile::new());
        Self { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }

        Ok(Self {
            tiles: std::array::from_fn(|i| tiles[i]),
        })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // Count the rack once, then test each dictionary word against it.
        let rack_counts = Self::count_letters(&self.letters());

        dictionary::words()
            .filter(|word| word.len() <= 7 && Self::can_form(word, &rack_counts))
            .map(|word| word.to_string())
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        // Each word's score is the total of its letter values.
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();

        scores.sort();
        scores
    }

    /// Builds a map from each letter to the number of times it occurs.
    fn count_letters(text: &str) -> HashMap<char, usize> {
        let mut counts = HashMap::new();
        for letter in text.chars() {
            *counts.entry(letter).or_insert(0) += 1;
        }
        counts
    }

    /// Returns true if the rack has enough of every letter in the word.
    fn can_form(word: &str, rack_counts: &HashMap<char, usize>) -> bool {
        Self::count_letters(word)
            .iter()
            .all(|(letter, count)| rack_counts.get(letter).unwrap_or(&0) >= count)
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // Two racks match when they hold the same number of each letter.
        Self::count_letters(&self.letters()) == Self::count_letters(&other.letters())
    }
}
