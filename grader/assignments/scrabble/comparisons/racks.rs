//! Racks as the comparisons see them, and ways to draw them at random.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use grader::Random;
use scrabble::Scrabble;

use crate::rules::BLANK;

/// The fewest tiles for which every kind of rack in the tests exists.
const FEWEST_TILES: usize = 5;

/// The most tiles for which trying every selection of them is still quick.
const MOST_TILES: usize = 10;

/// How many tiles the model's rack holds.
pub fn rack_size() -> usize {
    static SIZE: LazyLock<usize> = LazyLock::new(|| {
        let size = Scrabble::new().letters().chars().count();
        assert!(
            (FEWEST_TILES..=MOST_TILES).contains(&size),
            "the comparisons need a rack of {FEWEST_TILES} to {MOST_TILES} tiles, not {size}"
        );
        size
    });
    *SIZE
}

/// The rack's size in words, such as "seven".
pub fn size_in_words() -> &'static str {
    number_in_words(rack_size())
}

/// For numbers up to one more than the largest rack.
pub fn number_in_words(number: usize) -> &'static str {
    let names = "zero one two three four five six seven eight nine ten eleven";
    names.split(' ').nth(number).expect("a small number")
}

/// What the model says that a letter is worth.
pub fn value(letter: u8) -> u32 {
    Scrabble::letter_value(char::from(letter))
}

/// The sum of the letters' values.
pub fn total_value(letters: &[u8]) -> u32 {
    letters.iter().copied().map(value).sum()
}

/// One bit for each letter from A to Z that is among `letters`.
pub fn letter_set(letters: &[u8]) -> u32 {
    let capitals = letters.iter().filter(|letter| letter.is_ascii_uppercase());
    capitals.fold(0, |set, letter| set | 1 << (letter - b'A'))
}

/// The letters of a full rack, in order. It can be used as a slice of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rack {
    tiles: [u8; MOST_TILES],
    size: usize,
}

impl Rack {
    /// Asks `tile` for the letter in each place, from first to last.
    pub fn from_fn(mut tile: impl FnMut(usize) -> u8) -> Self {
        let size = rack_size();
        let tiles = std::array::from_fn(|place| if place < size { tile(place) } else { 0 });
        Self { tiles, size }
    }

    /// As many of `letters` as fit, and then `filler` in every place that is left.
    pub fn padded(letters: &str, filler: u8) -> Self {
        Self::from_fn(|place| letters.as_bytes().get(place).copied().unwrap_or(filler))
    }

    /// The same for all racks with the same tiles.
    pub fn sorted(self) -> Self {
        self.changed(<[u8]>::sort_unstable)
    }

    pub fn reversed(self) -> Self {
        self.changed(<[u8]>::reverse)
    }

    pub fn changed(mut self, change: impl FnOnce(&mut [u8])) -> Self {
        change(&mut self);
        self
    }

    pub fn has_repeats(self) -> bool {
        self.variety() < self.size
    }

    pub fn count(self, letter: u8) -> usize {
        self.iter().filter(|&&tile| tile == letter).count()
    }

    pub fn blanks(self) -> usize {
        BLANK.map_or(0, |blank| self.count(blank))
    }

    /// How many different letters there are.
    pub fn variety(self) -> usize {
        1 + self.sorted().windows(2).filter(|pair| pair[0] != pair[1]).count()
    }

    /// The tile that each letter of `word` takes: its own, or else a blank, or else none.
    pub fn lay_out(mut self, word: &str) -> impl Iterator<Item = Option<u8>> {
        word.bytes().map(move |letter| {
            let find = |wanted| self.iter().position(|&tile| tile == wanted);
            let place = find(letter).or_else(|| find(BLANK?))?;
            Some(std::mem::take(&mut self[place]))
        })
    }
}

impl Deref for Rack {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.tiles[..self.size]
    }
}

impl DerefMut for Rack {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.tiles[..self.size]
    }
}

impl fmt::Display for Rack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(self))
    }
}

/// Every way to part a rack into groups of equal letters, from all different to all alike.
pub fn shapes() -> Vec<Vec<usize>> {
    fn partitions(tiles: usize, largest: usize) -> Vec<Vec<usize>> {
        if tiles == 0 {
            return vec![Vec::new()];
        }
        let starting_with = |first: usize| {
            partitions(tiles - first, first)
                .into_iter()
                .map(move |rest| [vec![first], rest].concat())
        };
        (1..=largest.min(tiles)).flat_map(starting_with).collect()
    }
    partitions(rack_size(), rack_size())
}

/// Random letters and racks.
pub trait DrawRacks {
    fn letter(&mut self) -> u8;

    /// One of `items`, if there are any.
    fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T>;

    fn shuffled(&mut self, rack: Rack) -> Rack;

    /// The given letters and enough random ones, in random order.
    fn fill(&mut self, letters: &[u8]) -> Rack;

    /// Like `fill`, but no letter that is added is there already.
    fn fill_distinct(&mut self, letters: &[u8]) -> Rack;

    /// A rack with so many of one letter, so many of another, and so on.
    fn shaped(&mut self, counts: &[usize]) -> Rack;
}

impl DrawRacks for Random {
    fn letter(&mut self) -> u8 {
        b'A' + self.below(26) as u8
    }

    fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    fn shuffled(&mut self, rack: Rack) -> Rack {
        rack.changed(|tiles| self.shuffle(tiles))
    }

    fn fill(&mut self, letters: &[u8]) -> Rack {
        let rack =
            Rack::from_fn(|place| letters.get(place).copied().unwrap_or_else(|| self.letter()));
        self.shuffled(rack)
    }

    fn fill_distinct(&mut self, letters: &[u8]) -> Rack {
        let mut letters = letters.to_vec();
        while letters.len() < rack_size() {
            let letter = self.letter();
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        self.fill(&letters)
    }

    fn shaped(&mut self, counts: &[usize]) -> Rack {
        let letters = self.fill_distinct(b"");
        let tiles = letters.iter().zip(counts).flat_map(|(&letter, &count)| vec![letter; count]);
        self.fill(&tiles.collect::<Vec<_>>())
    }
}
