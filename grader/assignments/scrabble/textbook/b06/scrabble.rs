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

impl Scrabble {
    pub fn new() -> Self {
        Self {
            tiles: std::array::from_fn(|_| Tile::new()),
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        tiles
            .try_into()
            .map(|tiles| Self { tiles })
            .map_err(|_| TileCountError { found: tiles.len() })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // The word list is ordered and has no duplicates, so a filter is all we need.
        dictionary::words()
            .filter(|word| self.can_spell(word))
            .map(str::to_owned)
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

    /// Returns whether the rack can spell `word`.
    ///
    /// Each letter takes one matching tile out of a copy of the rack. If there
    /// is no such tile left, the word cannot be spelled.
    fn can_spell(&self, word: &str) -> bool {
        let mut remaining = self.tiles.to_vec();
        word.chars().all(
            |letter| match remaining.iter().position(|tile| tile.letter() == letter) {
                Some(index) => {
                    remaining.swap_remove(index);
                    true
                }
                None => false,
            },
        )
    }

    /// Returns the total value of a word's letters.
    fn word_score(word: &str) -> u32 {
        word.chars().map(Self::letter_value).sum()
    }

    /// Returns the letters sorted alphabetically, so tile order is ignored.
    fn sorted_letters(&self) -> [char; 7] {
        let mut letters = self.tiles.map(|tile| tile.letter());
        letters.sort_unstable();
        letters
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        self.sorted_letters() == other.sorted_letters()
    }
}
