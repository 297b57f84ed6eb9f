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
        let tiles = tiles
            .try_into()
            .map_err(|_| TileCountError { found: tiles.len() })?;
        Ok(Self { tiles })
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(Tile::letter).collect()
    }

    pub fn words(&self) -> Vec<String> {
        // Filter the word list rather than trying every arrangement of the tiles.
        let rack = self.letters();
        dictionary::words()
            .filter(|word| can_spell(&rack, word))
            .map(str::to_string)
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        // Map each word to the sum of its letter values, smallest first.
        let mut scores: Vec<u32> = self
            .words()
            .into_iter()
            .map(|word| word.chars().map(Self::letter_value).sum())
            .collect();
        scores.sort_unstable();
        scores
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        // Racks with the same tiles look identical once they are sorted.
        let mut ours = self.tiles.map(|tile| tile.letter());
        let mut theirs = other.tiles.map(|tile| tile.letter());
        ours.sort_unstable();
        theirs.sort_unstable();
        ours == theirs
    }
}

/// Returns `true` if `rack` has at least as many of each letter as `word` needs.
fn can_spell(rack: &str, word: &str) -> bool {
    word.chars()
        .all(|letter| word.matches(letter).count() <= rack.matches(letter).count())
}
