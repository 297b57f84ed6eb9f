const RACK_SIZE: usize = 7;

impl Tile {
    pub fn new() -> Self {
        Self::with_letter(Self::generate_letter())
    }

    pub fn with_letter(letter: char) -> Self {
        Self { letter }
    }

    pub fn letter(&self) -> char {
        self.letter
    }
}

impl Default for Tile {
    fn default() -> Self {
        Self::new()
    }
}

impl Scrabble {
    pub fn new() -> Self {
        let tiles = std::array::from_fn(|_| Tile::new());
        Self { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let tiles: [Tile; RACK_SIZE] = tiles
            .try_into()
            .map_err(|_| TileCountError { found: tiles.len() })?;
        Ok(Self { tiles })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // The dictionary is already sorted, so filtering keeps the order.
        dictionary::words()
            .filter(|word| word.len() <= RACK_SIZE && self.can_spell(word))
            .map(String::from)
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self.words().iter().map(|w| Self::word_score(w)).collect();
        scores.sort_unstable();
        scores
    }

    /// Returns true if the word can be made from the rack's tiles.
    fn can_spell(&self, word: &str) -> bool {
        let mut remaining: Vec<char> = self.tiles.iter().map(Tile::letter).collect();
        for letter in word.chars() {
            match remaining.iter().position(|&c| c == letter) {
                Some(index) => {
                    remaining.swap_remove(index);
                }
                None => return false,
            }
        }
        true
    }

    /// Adds up the values of the letters in a word.
    fn word_score(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
    }

    /// Returns the rack's letters in alphabetical order.
    fn sorted_letters(&self) -> Vec<char> {
        let mut letters: Vec<char> = self.letters().chars().collect();
        letters.sort_unstable();
        letters
    }
}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.sorted_letters() == other.sorted_letters()
    }
}
