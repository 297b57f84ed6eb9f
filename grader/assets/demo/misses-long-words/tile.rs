use rand::RngExt;

/// A tile from the bag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    letter: char,
}

impl Tile {
    pub fn new() -> Self {
        Tile {
            letter: Tile::generate_letter(),
        }
    }

    pub fn with_letter(letter: char) -> Self {
        Tile { letter }
    }

    pub fn letter(&self) -> char {
        self.letter
    }

    /// Picks one of the letters A to Z, all with the same chance. (Provided.)
    fn generate_letter() -> char {
        rand::rng().random_range('A'..='Z')
    }
}
