impl Tile {
    pub fn new() -> Self {
        let letter = Tile::generate_letter();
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
        let mut rack = [Tile::with_letter(' '); 7];
        for i in 0..rack.len() {
            rack[i] = Tile::new();
        }
        Scrabble { tiles: rack }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        let count = tiles.len();
        if count != 7 {
            return Err(TileCountError { found: count });
        }
        let mut rack = [Tile::with_letter(' '); 7];
        for (i, tile) in tiles.iter().enumerate() {
            rack[i] = *tile;
        }
        Ok(Scrabble { tiles: rack })
    }

    pub fn letters(&self) -> String {
        let mut letters = String::new();
        for tile in self.tiles {
            letters.push(tile.letter());
        }
        letters
    }

    pub fn words(&self) -> Vec<String> {
        let mut possible_words: Vec<String> = Vec::new();

        for word in dictionary::words() {
            if word.len() > 7 {
                continue;
            }
            let mut remaining = self.tiles.to_vec();
            let mut is_valid = true;

            // look for a tile for each letter of the word
            for letter in word.chars() {
                let mut found = false;
                for i in 0..remaining.len() {
                    if remaining[i].letter() == letter {
                        remaining.remove(i);
                        found = true;
                        break;
                    }
                }
                if found == false {
                    is_valid = false;
                    break;
                }
            }

            if is_valid {
                possible_words.push(word.to_string());
            }
        }
        possible_words
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut all_scores: Vec<u32> = Vec::new();
        for word in self.words().iter() {
            let mut sum = 0;
            for letter in word.chars() {
                sum += Scrabble::letter_value(letter);
            }
            all_scores.push(sum);
        }
        all_scores.sort(); // lowest first
        all_scores
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // match each of our tiles with one from the other rack
        let mut other_tiles = other.tiles.to_vec();
        for tile in self.tiles {
            for i in 0..other_tiles.len() {
                if other_tiles[i] == tile {
                    other_tiles.remove(i);
                    break;
                }
            }
        }
        other_tiles.is_empty()
    }
}
