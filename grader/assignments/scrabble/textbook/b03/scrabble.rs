/// Number of tiles on a rack.
const RACK_SIZE: usize = 7;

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

impl Default for Tile {
    fn default() -> Self {
        Self::new()
    }
}

impl Scrabble {
    pub fn new() -> Self {
        // `from_fn` calls the closure once per slot, so each tile is a separate draw.
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match <[Tile; RACK_SIZE]>::try_from(tiles) {
            Ok(tiles) => Ok(Self { tiles }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // A word is playable if it needs no more of any letter than the rack has.
        let rack_counts = letter_counts(&self.letters());
        dictionary::words()
            .filter(|word| word.len() <= RACK_SIZE)
            .filter(|word| {
                letter_counts(word)
                    .iter()
                    .zip(rack_counts.iter())
                    .all(|(needed, available)| needed <= available)
            })
            .map(str::to_string)
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut scores: Vec<u32> = self
            .words()
            .iter()
            .map(|word| Self::word_score(word))
            .collect();
        scores.sort_unstable();
        scores
    }

    /// Sums the values of the letters in a word.
    fn word_score(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
    }

    /// The letters on the rack, sorted so that racks can be compared.
    fn sorted_letters(&self) -> [char; RACK_SIZE] {
        let mut letters = self.tiles.map(|tile| tile.letter());
        letters.sort_unstable();
        letters
    }
}

impl Default for Scrabble {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.sorted_letters() == other.sorted_letters()
    }
}

impl Eq for Scrabble {}

/// Counts how many times each letter from A to Z appears in `text`.
fn letter_counts(text: &str) -> [usize; 26] {
    let mut counts = [0; 26];
    for byte in text.bytes().filter(u8::is_ascii_uppercase) {
        counts[(byte - b'A') as usize] += 1;
    }
    counts
}
