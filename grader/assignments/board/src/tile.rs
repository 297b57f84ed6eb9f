//! One tile: what it spells, and what it is worth.

/// A tile that has been played. Its letter is always a capital, from A to Z.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    /// A tile with this letter printed on it.
    Letter(char),
    /// A blank, which its player has chosen to stand for this letter.
    Blank(char),
}

impl Tile {
    /// Returns the letter that the tile spells in a word.
    pub fn letter(self) -> char {
        match self {
            Self::Letter(letter) | Self::Blank(letter) => letter,
        }
    }

    /// Returns the tile's points, before any premium.
    pub fn value(self) -> u32 {
        // A blank is worth nothing, whichever letter it stands for.
        match self {
            Self::Letter(letter) => Self::letter_value(letter),
            Self::Blank(_) => 0,
        }
    }

    /// Returns the value of a letter from A to Z, and 0 for anything else. (Provided.)
    fn letter_value(letter: char) -> u32 {
        match letter {
            'A' | 'E' | 'I' | 'L' | 'N' | 'O' | 'R' | 'S' | 'T' | 'U' => 1,
            'D' | 'G' => 2,
            'B' | 'C' | 'M' | 'P' => 3,
            'F' | 'H' | 'V' | 'W' | 'Y' => 4,
            'K' => 5,
            'J' | 'X' => 8,
            'Q' | 'Z' => 10,
            _ => 0,
        }
    }
}
