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
        Self {
            tiles: [
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
                Tile::new(),
            ],
        }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        match tiles.len() {
            7 => Ok(Self {
                tiles: tiles.try_into().expect("length is 7"),
            }),
            n => Err(TileCountError { found: n }),
        }
    }

    pub fn letters(&self) -> String {
        self.tiles.iter().map(|t| t.letter()).collect::<String>()
    }

    pub fn words(&self) -> Vec<String> {
        let letters = self.letters();
        dictionary::words()
            .filter(|w| can_make(w, &letters))
            .map(|w| w.to_string())
            .collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        let mut result = Vec::new();
        for word in self.words() {
            result.push(word.chars().map(Self::letter_value).sum::<u32>());
        }
        result.sort();
        result
    }
}

// number of times a letter appears in a string
fn count_char(text: &str, letter: char) -> usize {
    text.chars().filter(|&c| c == letter).count()
}

// a word can be made if there are enough of all its letters
fn can_make(word: &str, letters: &str) -> bool {
    word.chars()
        .all(|c| count_char(word, c) <= count_char(letters, c))
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let mut first = self.letters().chars().collect::<Vec<char>>();
        let mut second = other.letters().chars().collect::<Vec<char>>();
        first.sort();
        second.sort();
        first == second
    }
}
