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
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        Ok(Scrabble {
            tiles: [
                tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6],
            ],
        })
    }

    pub fn letters(&self) -> String {
        let mut result = String::new();
        for tile in &self.tiles {
            result.push(tile.letter());
        }
        result
    }

    pub fn words(&self) -> Vec<String> {
        let mut result = Vec::new();
        // go through every word in the dictionary
        for word in dictionary::words() {
            let mut available: Vec<char> = self.letters().chars().collect();
            let mut can_make = true;
            for c in word.chars() {
                // remove the letter so it can't be used twice
                if let Some(pos) = available.iter().position(|&x| x == c) {
                    available.remove(pos);
                } else {
                    can_make = false;
                    break;
                }
            }
            if can_make {
                result.push(word.to_string());
            }
        }
        result
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            let mut score = 0;
            for c in word.chars() {
                score += Self::letter_value(c);
            }
            scores.push(score);
        }
        // sort from lowest to highest
        scores.sort();
        scores
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // sort both racks and compare them
        let mut a: Vec<char> = self.letters().chars().collect();
        let mut b: Vec<char> = other.letters().chars().collect();
        a.sort();
        b.sort();
        a == b
    }
}
