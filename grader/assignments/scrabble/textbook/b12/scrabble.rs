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

impl Default for Tile {
    fn default() -> Self {
        Self::new()
    }
}

impl Scrabble {
    pub fn new() -> Self {
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Converting a slice to an array fails for both too few and too many tiles.
        let tiles =
            <[Tile; 7]>::try_from(tiles).map_err(|_| TileCountError { found: tiles.len() })?;
        Ok(Self { tiles })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // Each word is visited once and in order, so no sorting is needed afterwards.
        dictionary::words()
            .filter(|word| self.can_spell(word))
            .map(String::from)
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        // Duplicate scores are kept, because there must be one for every word.
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| Self::word_value(word))
            .collect();
        scores.sort_unstable();
        scores
    }

    /// Tests whether the rack spells `word`, marking tiles as they are used.
    fn can_spell(&self, word: &str) -> bool {
        let mut used = [false; 7];
        for letter in word.chars() {
            // Find the first matching tile that is still free.
            let slot =
                (0..self.tiles.len()).find(|&i| !used[i] && self.tiles[i].letter() == letter);
            match slot {
                Some(i) => used[i] = true,
                None => return false,
            }
        }
        true
    }

    /// The score of a word: the sum of the values of its letters.
    fn word_value(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
    }

    /// The rack's letters in alphabetical order, for order-independent comparison.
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

impl Eq for Scrabble {}
