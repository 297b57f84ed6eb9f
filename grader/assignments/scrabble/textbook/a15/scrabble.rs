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
        let tiles: [Tile; 7] = std::array::from_fn(|_| Tile::new());
        Scrabble { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            Err(TileCountError { found: tiles.len() })
        } else {
            Ok(Scrabble {
                tiles: std::array::from_fn(|i| tiles[i]),
            })
        }
    }

    pub fn letters(&self) -> String {
        let mut result = String::new();
        for tile in self.tiles.iter() {
            result.push(tile.letter());
        }
        result
    }

    pub fn words(&self) -> Vec<String> {
        let mut matches = Vec::new();
        'outer: for word in dictionary::words() {
            let mut rack = self.letters();
            for ch in word.chars() {
                match rack.find(ch) {
                    // take the tile off the rack
                    Some(i) => {
                        rack.remove(i);
                    }
                    // missing letter, try the next word
                    None => continue 'outer,
                }
            }
            matches.push(word.to_owned());
        }
        matches
    }

    pub fn scores(&self) -> Vec<u32> {
        let words = self.words();
        let mut scores = Vec::new();
        for word in &words {
            let mut score = 0;
            for ch in word.chars() {
                score += Self::letter_value(ch);
            }
            scores.push(score);
        }
        scores.sort();
        scores
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // the same tiles will be in the same order after sorting
        let mut left = self.tiles;
        let mut right = other.tiles;
        left.sort_by_key(|tile| tile.letter());
        right.sort_by_key(|tile| tile.letter());
        left == right
    }
}
