impl Tile {
    pub fn new() -> Self {
        Tile {
            letter: Self::generate_letter(),
        }
    }

    pub fn with_letter(letter: char) -> Self {
        Tile { letter: letter }
    }

    pub fn letter(&self) -> char {
        self.letter
    }
}

impl Scrabble {
    pub fn new() -> Self {
        let tiles = [
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
            Tile::new(),
        ];
        Scrabble { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // Make sure there are exactly 7 tiles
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
        let mut found_words = Vec::new();

        // Count the letters in the rack
        let mut rack_count = [0; 26];
        for tile in &self.tiles {
            rack_count[tile.letter() as usize - 'A' as usize] += 1;
        }

        for word in dictionary::words() {
            // Count the letters in the word
            let mut word_count = [0; 26];
            for ch in word.chars() {
                word_count[ch as usize - 'A' as usize] += 1;
            }

            // Compare the counts
            let mut can_spell = true;
            for i in 0..26 {
                if word_count[i] > rack_count[i] {
                    can_spell = false;
                }
            }

            if can_spell {
                found_words.push(word.to_string());
            }
        }
        found_words
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = Vec::new();
        for word in self.words() {
            let mut word_score = 0;
            for ch in word.chars() {
                word_score += Self::letter_value(ch);
            }
            scores.push(word_score);
        }
        scores.sort();
        scores
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // Equal racks have the same number of each letter
        let mut count1 = [0; 26];
        let mut count2 = [0; 26];
        for i in 0..7 {
            count1[self.tiles[i].letter() as usize - 'A' as usize] += 1;
            count2[other.tiles[i].letter() as usize - 'A' as usize] += 1;
        }
        count1 == count2
    }
}
