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
        Self {
            tiles: [(); 7].map(|_| Tile::new()),
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != 7 {
            return Err(TileCountError { found: tiles.len() });
        }
        let mut array = [tiles[0]; 7];
        array.copy_from_slice(tiles);
        Ok(Self { tiles: array })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|t| t.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // Tally the rack, then collect the words that the tally can cover.
        let counts = self.letter_counts();
        dictionary::words()
            .filter(|word| Self::can_build(word, counts))
            .map(|word| word.to_string())
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        // Sum the letter values for each word and sort ascending.
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum::<u32>())
            .collect();
        scores.sort_unstable();
        scores
    }

    /// Returns the number of As, Bs, Cs and so on in the rack.
    fn letter_counts(&self) -> [u8; 26] {
        let mut counts = [0u8; 26];
        for tile in &self.tiles {
            let letter = tile.letter();
            if letter.is_ascii_uppercase() {
                counts[letter as usize - 'A' as usize] += 1;
            }
        }
        counts
    }

    /// Takes each letter of the word from `counts`, returning false if there are none left.
    fn can_build(word: &str, mut counts: [u8; 26]) -> bool {
        for byte in word.bytes() {
            let index = (byte - b'A') as usize;
            if counts[index] == 0 {
                return false;
            }
            counts[index] -= 1;
        }
        true
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.letter_counts() == other.letter_counts()
    }
}
