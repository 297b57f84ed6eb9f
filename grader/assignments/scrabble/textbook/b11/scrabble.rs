impl Tile {
    pub fn new() -> Self {
        Tile {
            letter: Self::generate_letter(),
        }
    }

    pub fn with_letter(letter: char) -> Self {
        Tile { letter }
    }

    pub fn letter(&self) -> char {
        self.letter
    }
}

impl Scrabble {
    pub fn new() -> Self {
        // [Tile::new(); 7] would copy one tile seven times, so use from_fn instead.
        let tiles = std::array::from_fn(|_| Tile::new());
        Scrabble { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match <[Tile; 7]>::try_from(tiles) {
            Ok(array) => Ok(Scrabble { tiles: array }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // Keep only the dictionary words that this rack can spell.
        dictionary::words()
            .filter(|word| self.can_spell(word))
            .map(|word| word.to_string())
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            // A word is worth the sum of its letters.
            let score: u32 = word.chars().map(Self::letter_value).sum();
            scores.push(score);
        }
        scores.sort();
        scores
    }

    /// Returns true if every letter of the word can be matched to a different tile.
    fn can_spell(&self, word: &str) -> bool {
        let mut remaining = self.letters();
        for letter in word.chars() {
            match remaining.find(letter) {
                Some(index) => {
                    remaining.remove(index);
                }
                None => return false,
            }
        }
        true
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // Sort the letters of each rack and compare the results.
        let mut left: Vec<char> = self.tiles.iter().map(|tile| tile.letter()).collect();
        let mut right: Vec<char> = other.tiles.iter().map(|tile| tile.letter()).collect();
        left.sort();
        right.sort();
        left == right
    }
}
