impl Tile {
    pub fn new() -> Self {
        Self::with_letter(Self::generate_letter())
    }

    pub fn with_letter(letter: char) -> Self {
        Self { letter }
    }

    pub fn letter(&self) -> char {
        self.letter
    }
}

/// Counts how often each letter A-Z occurs in the text.
fn frequencies(text: &str) -> [u8; 26] {
    let mut freq = [0u8; 26];
    for b in text.bytes() {
        if b.is_ascii_uppercase() {
            freq[(b - b'A') as usize] += 1;
        }
    }
    freq
}

impl Scrabble {
    pub fn new() -> Self {
        Self {
            tiles: [(); 7].map(|_| Tile::new()),
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match <[Tile; 7]>::try_from(tiles) {
            Ok(arr) => Ok(Self { tiles: arr }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|t| t.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        let rack = frequencies(&self.letters());
        // Keep the words that don't need more of any letter than the rack has.
        dictionary::words()
            .filter(|word| word.len() <= 7)
            .filter(|word| {
                let needed = frequencies(word);
                needed.iter().zip(rack.iter()).all(|(need, have)| need <= have)
            })
            .map(String::from)
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|w| w.chars().map(Self::letter_value).sum())
            .collect();
        scores.sort_unstable();
        scores
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        frequencies(&self.letters()) == frequencies(&other.letters())
    }
}
