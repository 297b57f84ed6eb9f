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
        // The conversion only succeeds when the slice has exactly seven tiles.
        let tiles: [Tile; 7] = tiles
            .try_into()
            .map_err(|_| TileCountError { found: tiles.len() })?;
        Ok(Self { tiles })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // The dictionary is already sorted, so filtering keeps the right order.
        dictionary::words()
            .filter(|word| self.can_spell(word))
            .map(String::from)
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        // Score every word, then sort from lowest to highest.
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();
        scores.sort_unstable();
        scores
    }

    /// Checks whether `word` can be spelled using each tile at most once.
    fn can_spell(&self, word: &str) -> bool {
        let mut available: Vec<char> = self.tiles.iter().map(Tile::letter).collect();
        for letter in word.chars() {
            match available.iter().position(|&tile| tile == letter) {
                Some(index) => {
                    available.swap_remove(index);
                }
                None => return false,
            }
        }
        true
    }

    /// Returns the rack's letters in alphabetical order.
    fn sorted_letters(&self) -> Vec<char> {
        let mut letters: Vec<char> = self.tiles.iter().map(Tile::letter).collect();
        letters.sort_unstable();
        letters
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.sorted_letters() == other.sorted_letters()
    }
}
