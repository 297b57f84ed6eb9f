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

impl Scrabble {
    pub fn new() -> Self {
        Scrabble {
            tiles: [
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
            ],
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() == 7 {
            Ok(Scrabble {
                tiles: [
                    tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6],
                ],
            })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    pub fn letters(&self) -> String {
        let mut letters = String::new();
        for tile in self.tiles.iter() {
            letters.push(tile.letter());
        }
        letters
    }

    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        // check every word in the list, which is in order already
        for word in dictionary::words() {
            if self.can_spell(word) {
                words.push(word.to_string());
            }
        }
        words
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            scores.push(Self::word_score(&word));
        }
        // lowest score first
        scores.sort();
        scores
    }

    /// Looks for an unused tile for each letter of the word.
    fn can_spell(&self, word: &str) -> bool {
        let mut used = [false; 7];
        for letter in word.chars() {
            let mut found = false;
            for i in 0..7 {
                if !used[i] && self.tiles[i].letter() == letter {
                    used[i] = true;
                    found = true;
                    break;
                }
            }
            if !found {
                return false;
            }
        }
        true
    }

    /// Works out the score of one word.
    fn word_score(word: &str) -> u32 {
        let mut total = 0;
        for letter in word.chars() {
            total += Self::letter_value(letter);
        }
        total
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // the same tiles give the same list after sorting
        let mut self_letters: Vec<char> = self.letters().chars().collect();
        let mut other_letters: Vec<char> = other.letters().chars().collect();
        self_letters.sort();
        other_letters.sort();
        self_letters == other_letters
    }
}
