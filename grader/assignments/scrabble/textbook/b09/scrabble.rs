impl Tile {
    pub fn new() -> Self {
        Tile {
            letter: Tile::generate_letter(),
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
        // Start with placeholders, then draw a new tile for every position.
        let mut tiles = [Tile::with_letter('A'); 7];
        for i in 0..7 {
            tiles[i] = Tile::new();
        }
        Scrabble { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }

        let mut rack = [tiles[0]; 7];
        for i in 0..7 {
            rack[i] = tiles[i];
        }
        Ok(Scrabble { tiles: rack })
    }

    pub fn letters(&self) -> String {
        let mut letters = String::new();
        for tile in &self.tiles {
            letters.push(tile.letter());
        }
        letters
    }

    pub fn words(&self) -> Vec<String> {
        let letters = self.letters();
        let mut valid_words = Vec::new();

        // Try each word in turn and save the ones that fit the rack.
        for word in dictionary::words() {
            if word.len() <= 7 && can_make_word(word, &letters) {
                valid_words.push(String::from(word));
            }
        }

        valid_words
    }

    pub fn scores(&self) -> Vec<u32> {
        let words = self.words();
        let mut scores = Vec::new();

        // Total the letters of each word, then sort the totals.
        for word in &words {
            let mut total = 0;
            for c in word.chars() {
                total += Self::letter_value(c);
            }
            scores.push(total);
        }

        scores.sort();
        scores
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // Both racks have 7 tiles, so if one can make the other they are the same.
        can_make_word(&other.letters(), &self.letters())
    }
}

// True if no letter appears more often in the word than it does in the rack.
fn can_make_word(word: &str, rack: &str) -> bool {
    for letter in word.chars() {
        let needed = word.chars().filter(|&c| c == letter).count();
        let available = rack.chars().filter(|&c| c == letter).count();
        if needed > available {
            return false;
        }
    }
    true
}
