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
        match tiles.try_into() {
            Ok(tiles) => Ok(Self { tiles }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        dictionary::words()
            .filter(|word| self.can_spell(word))
            .map(|word| word.to_string())
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();
        scores.sort();
        scores
    }

    /// Counts how many times each letter appears in the rack.
    fn letter_counts(&self) -> [u32; 26] {
        let mut counts = [0; 26];
        for tile in &self.tiles {
            counts[(tile.letter() as u8 - b'A') as usize] += 1;
        }
        counts
    }

    /// Checks if a word can be spelled using each tile at most once.
    fn can_spell(&self, word: &str) -> bool {
        let mut counts = self.letter_counts();
        for c in word.chars() {
            let index = (c as u8 - b'A') as usize;
            if counts[index] == 0 {
                return false;
            }
            counts[index] -= 1;
        }
        true
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.letter_counts() == other.letter_counts()
    }
}
