impl Tile {
    pub fn new() -> Self {
        let letter = Self::generate_letter();
        Self { letter }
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
        let mut tiles = Vec::new();
        for _ in 0..7 {
            tiles.push(Tile::new());
        }
        Self {
            tiles: tiles.try_into().unwrap(),
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() == 7 {
            Ok(Self {
                tiles: tiles.try_into().unwrap(),
            })
        } else {
            Err(TileCountError { found: tiles.len() })
        }
    }

    pub fn letters(&self) -> String {
        let mut s = String::new();
        for tile in self.tiles {
            s.push(tile.letter());
        }
        s
    }

    pub fn words(&self) -> Vec<String> {
        let rack = self.letters();
        let mut words = vec![];
        for word in dictionary::words() {
            let mut possible = true;
            for letter in word.chars() {
                // the word needs more of this letter than we have
                if word.matches(letter).count() > rack.matches(letter).count() {
                    possible = false;
                    break;
                }
            }
            if possible {
                words.push(String::from(word));
            }
        }
        words
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores = vec![];
        for word in self.words() {
            // add up the letter values
            let score: u32 = word.chars().map(|c| Self::letter_value(c)).sum();
            scores.push(score);
        }
        scores.sort();
        scores
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let mut self_letters: Vec<char> = self.letters().chars().collect();
        let mut other_letters: Vec<char> = other.letters().chars().collect();

        self_letters.sort();
        other_letters.sort();

        self_letters == other_letters
    }
}
