const RACK_SIZE: usize = 7;
const ALPHABET_SIZE: usize = 26;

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
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() != RACK_SIZE {
            return Err(TileCountError { found: tiles.len() });
        }
        // The length was checked above, so this cannot fail.
        Ok(Scrabble {
            tiles: tiles.try_into().unwrap(),
        })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|t| t.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        let available = Self::letter_counts(&self.letters());
        let mut words = Vec::new();

        for word in dictionary::words() {
            // Skip words that are longer than the rack.
            if word.len() > RACK_SIZE {
                continue;
            }
            // Keep the word if we have enough copies of each letter.
            let needed = Self::letter_counts(word);
            if (0..ALPHABET_SIZE).all(|i| needed[i] <= available[i]) {
                words.push(word.to_string());
            }
        }

        words
    }

    pub fn scores(&self) -> Vec<u32> {
        // Turn each word into its score and put the results in ascending order.
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();
        scores.sort();
        scores
    }

    /// Makes a frequency table for a string: index 0 is A and index 25 is Z.
    fn letter_counts(letters: &str) -> [u8; ALPHABET_SIZE] {
        let mut counts = [0; ALPHABET_SIZE];
        for c in letters.chars() {
            if c.is_ascii_uppercase() {
                counts[(c as u8 - b'A') as usize] += 1;
            }
        }
        counts
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // Equal racks have identical frequency tables.
        Self::letter_counts(&self.letters()) == Self::letter_counts(&other.letters())
    }
}
