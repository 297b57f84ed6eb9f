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
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut array = [Tile::with_letter('A'); 7];
        array.copy_from_slice(tiles);
        Ok(Self { tiles: array })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|t| t.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        let counts = self.letter_counts();
        let mut result = Vec::new();
        for word in dictionary::words() {
            if word.len() <= 7 && Self::can_form(word, &counts) {
                result.push(word.to_string());
            }
        }
        result
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(|c| Self::letter_value(c)).sum())
            .collect();
        scores.sort();
        scores
    }

    // Builds a map of letter -> number of tiles with that letter
    fn letter_counts(&self) -> HashMap<char, usize> {
        let mut map = HashMap::new();
        for tile in &self.tiles {
            *map.entry(tile.letter()).or_insert(0) += 1;
        }
        map
    }

    // Uses up one tile per letter, and fails if we run out
    fn can_form(word: &str, counts: &HashMap<char, usize>) -> bool {
        let mut available = counts.clone();
        for c in word.chars() {
            match available.get_mut(&c) {
                Some(count) if *count > 0 => *count -= 1,
                _ => return false,
            }
        }
        true
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.letter_counts() == other.letter_counts()
    }
}
