//! Seven letters, as the grader sees them.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rack(pub [u8; 7]);

impl Rack {
    /// For racks that are written out in the source.
    pub const fn of(letters: &str) -> Self {
        assert!(letters.len() == 7);
        Self(*letters.as_bytes().first_chunk().unwrap())
    }

    /// The same for all racks with the same tiles.
    pub fn sorted(mut self) -> Self {
        self.0.sort_unstable();
        self
    }

    pub fn has_repeats(self) -> bool {
        self.variety() < 7
    }

    pub fn count(self, letter: u8) -> usize {
        self.0.iter().filter(|&&tile| tile == letter).count()
    }

    /// How many different letters there are.
    pub fn variety(self) -> usize {
        1 + self.sorted().0.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }

    /// The places in `word` whose letters find no tile. The rack spells the word if none.
    pub fn lacking(self, word: &str) -> impl Iterator<Item = usize> {
        let mut unused = self.0;
        let lacks = move |&place: &usize| {
            let tile = unused.iter_mut().find(|tile| **tile == word.as_bytes()[place]);
            tile.map(|tile| *tile = 0).is_none()
        };
        (0..word.len()).filter(lacks)
    }
}

impl fmt::Display for Rack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl fmt::Debug for Rack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
