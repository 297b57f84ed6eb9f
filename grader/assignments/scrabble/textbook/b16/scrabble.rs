/// The number of tiles in a full rack.
const RACK_SIZE: usize = 7;

impl Tile {
    pub fn new() -> Self {
        Self {
            letter: Self::generate_letter(),
        }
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
        // The closure runs seven times, giving seven independent tiles.
        let tiles = std::array::from_fn(|_| Tile::new());
        Self { tiles }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.try_into() {
            Ok(rack) => Ok(Self { tiles: rack }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // Walk the dictionary in order, keeping the short words we have tiles for.
        dictionary::words()
            .filter(|word| word.len() <= RACK_SIZE && self.can_spell(word))
            .map(String::from)
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        let words = self.words();
        let mut scores: Vec<u32> = words.iter().map(|word| Self::word_score(word)).collect();
        scores.sort();
        scores
    }

    /// Decides if a word can be played, by removing one tile for each of its letters.
    fn can_spell(&self, word: &str) -> bool {
        let mut unused = self.sorted_letters();
        for letter in word.chars() {
            let Some(index) = unused.iter().position(|&tile| tile == letter) else {
                return false;
            };
            unused.swap_remove(index);
        }
        true
    }

    /// Returns the score of a single word.
    fn word_score(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
    }

    /// Collects the letters of the rack and sorts them from A to Z.
    fn sorted_letters(&self) -> Vec<char> {
        let mut letters: Vec<char> = self.tiles.iter().map(|tile| tile.letter()).collect();
        letters.sort();
        letters
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // Order is irrelevant, so compare the sorted letters.
        self.sorted_letters() == other.sorted_letters()
    }
}
