//! Tiles and racks.

use std::fmt;
use std::num::NonZeroU8;

pub const RACK_SIZE: usize = 7;

/// By letter, after the blank's.
const VALUES: [u8; 32] = [
    0, 1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10, 0, 0, 0, 0,
    0,
];
const IN_A_SET: [usize; 27] =
    [2, 9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1];

/// Written `A` to `Z`; `?` for a blank on a rack; and `a` to `z` for a blank on the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(NonZeroU8);

impl Tile {
    pub(super) const BLANK_BIT: u8 = 0x20;
    pub const BLANK: Self = Self(NonZeroU8::new(Self::BLANK_BIT).unwrap());

    pub fn from_char(written: char) -> Option<Self> {
        match written {
            '?' => Some(Self::BLANK),
            'A'..='Z' | 'a'..='z' => Self::from_byte(written as u8 & 0x3f),
            _ => None,
        }
    }

    pub(super) fn from_byte(byte: u8) -> Option<Self> {
        NonZeroU8::new(byte).map(Self)
    }

    pub(super) fn byte(self) -> u8 {
        self.0.get()
    }

    pub fn to_char(self) -> char {
        if self == Self::BLANK { '?' } else { char::from(self.byte() | 0x40) }
    }

    /// 1 for A to 26 for Z, or 0 for a blank that has no letter yet.
    pub fn letter(self) -> u8 {
        self.byte() & 0x1f
    }

    pub fn is_blank(self) -> bool {
        self.byte() & Self::BLANK_BIT != 0
    }

    pub fn is_vowel(self) -> bool {
        matches!(self.byte() | 0x40, b'A' | b'E' | b'I' | b'O' | b'U')
    }

    pub fn value(self) -> i32 {
        if self.is_blank() { 0 } else { VALUES[usize::from(self.letter())].into() }
    }

    /// As it is on a rack, where a blank has no letter.
    pub fn unplayed(self) -> Self {
        if self.is_blank() { Self::BLANK } else { self }
    }

    /// All hundred, in order.
    pub fn full_set() -> Vec<Self> {
        let kinds = (0..).map(|letter| Self::from_byte(letter).unwrap_or(Self::BLANK));
        let mut tiles: Vec<Self> =
            IN_A_SET.into_iter().zip(kinds).flat_map(|(count, tile)| vec![tile; count]).collect();
        tiles.sort_unstable();
        tiles
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.to_char())
    }
}

/// Up to seven tiles, in order, with blanks last.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rack {
    /// The places beyond `length` hold blanks.
    tiles: [Tile; RACK_SIZE],
    length: u8,
}

impl Rack {
    pub const EMPTY: Self = Self { tiles: [Tile::BLANK; RACK_SIZE], length: 0 };

    /// `None` if there are more than seven.
    pub fn of(tiles: impl IntoIterator<Item = Tile>) -> Option<Self> {
        let mut rack = Self::EMPTY;
        for tile in tiles {
            *rack.tiles.get_mut(usize::from(rack.length))? = tile.unplayed();
            rack.length += 1;
        }
        rack.tiles.sort_unstable();
        Some(rack)
    }

    /// Letters in either case, and `?` for a blank.
    pub fn parse(text: &str) -> Option<Self> {
        Self::of(
            text.chars()
                .map(|written| Tile::from_char(written.to_ascii_uppercase()))
                .collect::<Option<Vec<_>>>()?,
        )
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles[..usize::from(self.length)]
    }

    pub fn len(&self) -> usize {
        self.length.into()
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn value(&self) -> i32 {
        self.tiles().iter().map(|tile| tile.value()).sum()
    }

    /// The tiles whose places are the bits of `places`.
    pub fn select(&self, places: u8) -> Self {
        let chosen = self.tiles().iter().enumerate().filter(|(place, _)| places >> place & 1 == 1);
        Self::of(chosen.map(|(_, &tile)| tile)).expect("a part is no larger than the whole")
    }

    /// The same tiles as those at `places`, but the first ones where several are equal.
    pub(crate) fn first_places(&self, mut places: u8) -> u8 {
        for _ in 1..self.len() {
            let twins = (1..self.len()).filter(|&place| self.tiles[place] == self.tiles[place - 1]);
            for place in twins {
                if places >> (place - 1) & 3 == 2 {
                    places ^= 3 << (place - 1);
                }
            }
        }
        places
    }

    /// What is left after `used`, or the first of them that is not there.
    pub fn without(&self, used: impl IntoIterator<Item = Tile>) -> Result<Self, Tile> {
        Ok(self.select(self.places_without(used)?))
    }

    /// Like [`Self::without`], as a bit for each place.
    pub(crate) fn places_without(&self, used: impl IntoIterator<Item = Tile>) -> Result<u8, Tile> {
        let mut places = ((1_u32 << self.len()) - 1) as u8;
        for tile in used.into_iter().map(Tile::unplayed) {
            let place = (0..self.len())
                .find(|&place| places >> place & 1 == 1 && self.tiles[place] == tile);
            places ^= 1 << place.ok_or(tile)?;
        }
        Ok(places)
    }

    /// Filled up from the end of `bag`.
    pub fn refilled(&self, bag: &mut Vec<Tile>) -> Self {
        let drawn = bag.drain(bag.len().saturating_sub(RACK_SIZE - self.len())..);
        Self::of(self.tiles().iter().copied().chain(drawn)).expect("no more than seven")
    }
}

impl fmt::Display for Rack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.tiles().iter().map(|tile| tile.to_char()).collect::<String>())
    }
}

impl fmt::Debug for Rack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
