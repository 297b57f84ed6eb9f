const NUM_TILES: usize = 7;

impl Tile {
    pub fn new() -> Self {
        let letter: char = Self::generate_letter();
        return Self { letter };
    }

    pub fn with_letter(letter: char) -> Self {
        return Self { letter };
    }

    pub fn letter(&self) -> char {
        return self.letter;
    }
}

impl Scrabble {
    pub fn new() -> Self {
        let mut tiles = [Tile::new(); NUM_TILES];
        for i in 1..NUM_TILES {
            tiles[i] = Tile::new();
        }
        return Self { tiles };
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() < NUM_TILES || tiles.len() > NUM_TILES {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut scrabble = Scrabble::new();
        for i in 0..NUM_TILES {
            scrabble.tiles[i] = tiles[i];
        }
        return Ok(scrabble);
    }

    pub fn letters(&self) -> String {
        let mut rack_letters = String::new();
        for i in 0..NUM_TILES {
            rack_letters.push(self.tiles[i].letter());
        }
        return rack_letters;
    }

    pub fn words(&self) -> Vec<String> {
        let mut valid_words: Vec<String> = Vec::new();
        // Loop through the dictionary and check each word
        for word in dictionary::words() {
            if self.is_valid_word(word) {
                valid_words.push(String::from(word));
            }
        }
        return valid_words;
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = Vec::new();
        for word in self.words() {
            let score = Self::calculate_score(&word);
            scores.push(score);
        }
        // Sort in ascending order
        scores.sort();
        return scores;
    }

    // Helper method to count the letters (A = 0, B = 1, ...)
    fn get_counts(letters: &str) -> Vec<i32> {
        let mut counts = vec![0; 26];
        for c in letters.chars() {
            let index = c as usize - 65;
            counts[index] += 1;
        }
        return counts;
    }

    // Helper method to check if a word can be made with the tiles
    fn is_valid_word(&self, word: &str) -> bool {
        if word.len() > NUM_TILES {
            return false;
        }
        let rack_counts = Self::get_counts(&self.letters());
        let word_counts = Self::get_counts(word);
        for i in 0..26 {
            if word_counts[i] > rack_counts[i] {
                return false;
            }
        }
        return true;
    }

    // Helper method to calculate the score of a word
    fn calculate_score(word: &str) -> u32 {
        let mut score = 0;
        for c in word.chars() {
            score += Self::letter_value(c);
        }
        return score;
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let self_counts = Self::get_counts(&self.letters());
        let other_counts = Self::get_counts(&other.letters());
        for i in 0..26 {
            if self_counts[i] != other_counts[i] {
                return false;
            }
        }
        return true;
    }
}
