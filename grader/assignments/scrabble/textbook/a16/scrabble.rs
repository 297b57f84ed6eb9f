impl Tile {
    pub fn new() -> Self {
        Tile::with_letter(Tile::generate_letter())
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
        let tiles: Vec<Tile> = (0..7).map(|_| Tile::new()).collect();
        Self::with_tiles(&tiles).unwrap()
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut rack = [tiles[0]; 7];
        rack.copy_from_slice(tiles);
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
        let rack: Vec<char> = self.letters().chars().collect();
        let mut words = Vec::new();

        for word in dictionary::words() {
            let mut used = vec![false; rack.len()];
            let mut matched = 0;

            // find an unused tile for every letter
            for letter in word.chars() {
                for (i, &tile) in rack.iter().enumerate() {
                    if tile == letter && !used[i] {
                        used[i] = true;
                        matched += 1;
                        break;
                    }
                }
            }

            if matched == word.len() {
                words.push(word.to_string());
            }
        }

        words.sort();
        words
    }

    pub fn scores(&self) -> Vec<u32> {
        // score each word then sort
        let mut scores = Vec::new();
        for word in self.words() {
            let mut points = 0;
            for letter in word.chars() {
                points += Self::letter_value(letter);
            }
            scores.push(points);
        }
        scores.sort();
        scores
    }
}

// puts the letters in alphabetical order so racks can be compared
fn sort_string(s: &str) -> String {
    let mut chars: Vec<char> = s.chars().collect();
    chars.sort();
    chars.into_iter().collect()
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        sort_string(&self.letters()) == sort_string(&other.letters())
    }
}
