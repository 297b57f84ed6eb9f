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
        let mut tiles = [Tile::with_letter('A'); 7];
        for tile in tiles.iter_mut() {
            *tile = Tile::new();
        }
        Scrabble { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut rack = [Tile::with_letter('A'); 7];
        rack.copy_from_slice(tiles);
        Ok(Scrabble { tiles: rack })
    }

    pub fn letters(&self) -> String {
        let mut result = String::new();
        for tile in &self.tiles {
            result.push(tile.letter());
        }
        result
    }

    pub fn words(&self) -> Vec<String> {
        // Go through the dictionary and keep the words we can make
        let mut result = Vec::new();
        for word in dictionary::words() {
            if self.can_make(word) {
                result.push(word.to_string());
            }
        }
        result
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            // Add up the value of each letter in the word
            let mut score = 0;
            for letter in word.chars() {
                score += Self::letter_value(letter);
            }
            scores.push(score);
        }
        scores.sort();
        scores
    }

    // Returns true if the word can be made from the rack.
    // Each tile is removed once it is used so it can't be used twice.
    fn can_make(&self, word: &str) -> bool {
        let mut remaining: Vec<char> = self.letters().chars().collect();
        for letter in word.chars() {
            if let Some(pos) = remaining.iter().position(|&c| c == letter) {
                remaining.remove(pos);
            } else {
                return false;
            }
        }
        true
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // Sort both racks so that the order doesn't matter
        let mut mine: Vec<char> = self.letters().chars().collect();
        let mut theirs: Vec<char> = other.letters().chars().collect();
        mine.sort();
        theirs.sort();
        mine == theirs
    }
}
