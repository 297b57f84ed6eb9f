impl Tile {
    pub fn new() -> Self {
        return Tile {
            letter: Tile::generate_letter(),
        };
    }

    pub fn with_letter(letter: char) -> Self {
        return Tile { letter: letter };
    }

    pub fn letter(&self) -> char {
        return self.letter;
    }
}

impl Scrabble {
    pub fn new() -> Self {
        let mut tiles: [Tile; 7] = [Tile::with_letter('A'); 7];
        for i in 0..7 {
            tiles[i] = Tile::new();
        }
        return Scrabble { tiles: tiles };
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        // copy the tiles into an array
        let mut new_tiles: [Tile; 7] = [Tile::with_letter('A'); 7];
        for i in 0..7 {
            new_tiles[i] = tiles[i];
        }
        return Ok(Scrabble { tiles: new_tiles });
    }

    pub fn letters(&self) -> String {
        let mut result: String = String::new();
        for i in 0..self.tiles.len() {
            result.push(self.tiles[i].letter());
        }
        return result;
    }

    pub fn words(&self) -> Vec<String> {
        let mut words: Vec<String> = Vec::new();
        for word in dictionary::words() {
            if self.can_make_word(word) {
                words.push(word.to_string());
            }
        }
        return words;
    }

    // returns true if the word can be made from the tiles
    fn can_make_word(&self, word: &str) -> bool {
        // keeps track of which tiles have been used
        let mut used = [false; 7];
        for c in word.chars() {
            let mut found = false;
            for i in 0..7 {
                if !used[i] && self.tiles[i].letter() == c {
                    used[i] = true;
                    found = true;
                    break;
                }
            }
            if !found {
                return false;
            }
        }
        return true;
    }

    pub fn scores(&self) -> Vec<u32> {
        let words: Vec<String> = self.words();
        let mut scores: Vec<u32> = Vec::new();
        for i in 0..words.len() {
            let mut score: u32 = 0;
            for c in words[i].chars() {
                score += Scrabble::letter_value(c);
            }
            scores.push(score);
        }
        scores.sort();
        return scores;
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let mut letters1: Vec<char> = Vec::new();
        let mut letters2: Vec<char> = Vec::new();
        for i in 0..7 {
            letters1.push(self.tiles[i].letter());
            letters2.push(other.tiles[i].letter());
        }
        // sort so the order doesn't matter
        letters1.sort();
        letters2.sort();
        return letters1 == letters2;
    }
}
