impl Tile {
    /// Creates a tile with a random letter.
    pub fn new() -> Self {
        Self {
            letter: Self::generate_letter(),
        }
    }

    /// Creates a tile with the given letter.
    pub fn with_letter(letter: char) -> Self {
        Self { letter }
    }

    /// Gets the letter on this tile.
    pub fn letter(&self) -> char {
        self.letter
    }
}

impl Scrabble {
    /// Creates a rack by drawing seven tiles.
    pub fn new() -> Self {
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    /// Creates a rack from a slice, which must hold exactly seven tiles.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.try_into() {
            Ok(tiles) => Ok(Self { tiles }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Joins the letters of the tiles into a string.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    /// Finds all the dictionary words that can be formed from the rack.
    pub fn words(&self) -> Vec<String> {
        dictionary::words()
            .filter(|word| self.can_form(word))
            .map(|word| word.to_string())
            .collect()
    }

    /// Scores each playable word and sorts the scores in ascending order.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| Self::score_word(word))
            .collect();
        scores.sort();
        scores
    }

    /// Checks if a word can be formed without reusing a tile.
    fn can_form(&self, word: &str) -> bool {
        if word.len() > self.tiles.len() {
            return false;
        }

        let mut available: Vec<char> = self.letters().chars().collect();
        for letter in word.chars() {
            if let Some(index) = available.iter().position(|&c| c == letter) {
                // This tile is now used up.
                available.remove(index);
            } else {
                return false;
            }
        }
        true
    }

    /// Calculates the score for a single word.
    fn score_word(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
    }

    /// Helper for `eq`: the rack's letters in sorted order.
    fn sorted_letters(&self) -> Vec<char> {
        let mut letters: Vec<char> = self.letters().chars().collect();
        letters.sort();
        letters
    }
}

impl PartialEq for Scrabble {
    /// Compares the sorted letters of the two racks.
    fn eq(&self, other: &Self) -> bool {
        self.sorted_letters() == other.sorted_letters()
    }
}
