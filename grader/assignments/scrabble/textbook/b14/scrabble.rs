const NUM_TILES: usize = 7;

impl Tile {
    pub fn new() -> Self {
        Tile::with_letter(Self::generate_letter())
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
        // Draw each tile separately
        let tiles: [Tile; NUM_TILES] = std::array::from_fn(|_| Tile::new());
        Scrabble { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // A rack must have exactly seven tiles
        if tiles.len() != NUM_TILES {
            return Err(TileCountError { found: tiles.len() });
        }

        let tiles: [Tile; NUM_TILES] = tiles.try_into().expect("length was already checked");
        Ok(Scrabble { tiles })
    }

    pub fn letters(&self) -> String {
        let mut letters = String::new();
        for tile in &self.tiles {
            letters.push(tile.letter());
        }
        letters
    }

    pub fn words(&self) -> Vec<String> {
        let mut found_words = Vec::new();

        // The dictionary is alphabetical, so the result will be too
        for word in dictionary::words() {
            if word.len() <= NUM_TILES && self.can_make_word(word) {
                found_words.push(word.to_string());
            }
        }

        found_words
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();

        for word in self.words() {
            scores.push(Self::calculate_score(&word));
        }

        // Sort from lowest to highest
        scores.sort();
        scores
    }

    /// Checks whether the rack has the tiles needed for a word.
    fn can_make_word(&self, word: &str) -> bool {
        // Work on a copy of the letters so that we can cross them off
        let mut rack_letters: Vec<char> = self.letters().chars().collect();

        for ch in word.chars() {
            match rack_letters.iter().position(|&letter| letter == ch) {
                Some(position) => {
                    rack_letters.remove(position);
                }
                None => return false,
            }
        }

        true
    }

    /// Adds together the points for every letter in a word.
    fn calculate_score(word: &str) -> u32 {
        let mut score = 0;
        for ch in word.chars() {
            score += Self::letter_value(ch);
        }
        score
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let mut my_letters: Vec<char> = self.letters().chars().collect();
        let mut other_letters: Vec<char> = other.letters().chars().collect();

        // Sorting removes any difference in order
        my_letters.sort();
        other_letters.sort();

        my_letters == other_letters
    }
}
