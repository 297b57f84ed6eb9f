use std::collections::HashMap;

impl Tile {
    pub fn new() -> Self {
        let letter = Self::generate_letter();
        Tile { letter }
    }

    pub fn with_letter(letter: char) -> Self {
        Tile { letter }
    }

    pub fn letter(&self) -> char {
        self.letter
    }
}

// Helper function to count the letters in a string
fn count_letters(s: &str) -> HashMap<char, i32> {
    let mut counts = HashMap::new();
    for c in s.chars() {
        *counts.entry(c).or_insert(0) += 1;
    }
    counts
}

impl Scrabble {
    pub fn new() -> Self {
        let mut tiles = [Tile::new(); 7];
        for i in 0..7 {
            tiles[i] = Tile::new();
        }
        Scrabble { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        Ok(Scrabble {
            tiles: tiles.try_into().unwrap(),
        })
    }

    pub fn letters(&self) -> String {
        let mut letters = String::new();
        for tile in self.tiles.iter() {
            letters.push(tile.letter());
        }
        letters
    }

    pub fn words(&self) -> Vec<String> {
        let rack_counts = count_letters(&self.letters());
        let mut valid_words = Vec::new();

        for word in dictionary::words() {
            // Skip words that are too long
            if word.len() > 7 {
                continue;
            }

            // Check that we have enough of each letter
            let word_counts = count_letters(word);
            let mut valid = true;
            for (letter, count) in &word_counts {
                if rack_counts.get(letter).unwrap_or(&0) < count {
                    valid = false;
                    break;
                }
            }

            if valid {
                valid_words.push(word.to_string());
            }
        }

        valid_words
    }

    pub fn scores(&self) -> Vec<u32> {
        let words = self.words();
        let mut scores = Vec::new();

        // Calculate the score of each word
        for word in words {
            let mut total = 0;
            for letter in word.chars() {
                total += Self::letter_value(letter);
            }
            scores.push(total);
        }

        scores.sort();
        scores
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        count_letters(&self.letters()) == count_letters(&other.letters())
    }
}
