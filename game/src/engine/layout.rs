//! A board's size, and its premium squares.

use super::Square;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Premium {
    DoubleLetter,
    TripleLetter,
    DoubleWord,
    TripleWord,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Layout {
    pub name: String,
    size: usize,
    premiums: Vec<Option<Premium>>,
}

impl Layout {
    pub const SMALLEST: usize = 5;
    pub const LARGEST: usize = 25;

    /// A board with no premiums. `None` unless `size` is odd and from 5 to 25.
    pub fn plain(name: &str, size: usize) -> Option<Self> {
        let is_allowed = size % 2 == 1 && (Self::SMALLEST..=Self::LARGEST).contains(&size);
        is_allowed.then(|| Self { name: name.to_string(), size, premiums: vec![None; size * size] })
    }

    pub fn standard() -> Self {
        Self::classic(15).expect("15 is a size")
    }

    /// The standard pattern, carried over to any size. At 15 it is the standard board.
    pub fn classic(size: usize) -> Option<Self> {
        let mut layout = Self::plain("Standard", size)?;
        let edge = size / 2;
        for (index, premium) in layout.premiums.iter_mut().enumerate() {
            // The pattern has eight mirror images, so only the distances from the centre matter.
            let (down, across) = ((index / size).abs_diff(edge), (index % size).abs_diff(edge));
            *premium = match (down.max(across), down.min(across)) {
                (0, 0) => Some(Premium::DoubleWord),
                (far, near) if far == edge && (near == 0 || near == edge) => {
                    Some(Premium::TripleWord)
                }
                (far, near) if far == near && far > 2 => Some(Premium::DoubleWord),
                (2, 2) | (6, 2) | (10, 2 | 6) => Some(Premium::TripleLetter),
                (1, 1) | (4, 0) | (5, 1) | (7, 4) | (8, 0) | (9, 1 | 5) | (11, 4 | 8) | (12, 7) => {
                    Some(Premium::DoubleLetter)
                }
                _ => None,
            };
        }
        Some(layout)
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn centre(&self) -> Square {
        Square { row: self.size / 2, column: self.size / 2 }
    }

    pub fn premium(&self, square: Square) -> Option<Premium> {
        self.premiums[square.row * self.size + square.column]
    }

    pub fn set_premium(&mut self, square: Square, premium: Premium) {
        self.premiums[square.row * self.size + square.column] = Some(premium);
    }

    /// What a tile laid on `square` has its own value multiplied by, and its words' values.
    pub fn multipliers(&self, square: Square) -> (i32, i32) {
        match self.premium(square) {
            None => (1, 1),
            Some(Premium::DoubleLetter) => (2, 1),
            Some(Premium::TripleLetter) => (3, 1),
            Some(Premium::DoubleWord) => (1, 2),
            Some(Premium::TripleWord) => (1, 3),
        }
    }
}
