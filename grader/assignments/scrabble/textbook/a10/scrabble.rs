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
        let mut tiles = [Tile::new(); 7];
        // each tile needs its own random letter
        for tile in tiles.iter_mut() {
            *tile = Tile::new();
        }
        Scrabble { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let tiles: [Tile; 7] = tiles.try_into().unwrap();
        Ok(Scrabble { tiles })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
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
            scores.push(Self::score_word(&word));
        }
        scores.sort();
        scores
    }

    // Checks whether the rack can spell the word.
    // Each tile is removed once it has been used.
    fn can_spell(&self, word: &str) -> bool {
        let mut letters: Vec<char> = self.letters().chars().collect();
        for c in word.chars() {
            if let Some(index) = letters.iter().position(|&l| l == c) {
                letters.remove(index);
            } else {
                return false;
            }
        }
        true
    }

    // Works out the score of one word.
    fn score_word(word: &str) -> u32 {
        let mut total = 0;
        for c in word.chars() {
            total += Self::letter_value(c);
        }
        total
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let mut mine: Vec<char> = self.tiles.iter().map(|t| t.letter()).collect();
        let mut theirs: Vec<char> = other.tiles.iter().map(|t| t.letter()).collect();
        mine.sort();
        theirs.sort();
        mine == theirs
    }
}
