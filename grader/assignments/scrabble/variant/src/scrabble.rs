//! A player's rack on the first turn: its letters, its words and their scores.

use crate::{Tile, TileCountError, dictionary};
{%- if word_twist == "shortest" %}

/// The fewest letters that a word may have.
const SHORTEST_WORD: usize = {{ shortest }};
{%- elif word_twist == "blank" %}

/// The tile that can stand for any letter.
const BLANK: char = '?';
{%- endif %}
{%- if score_twist == "bonus" %}

/// The fewest letters that earn the bonus.
const BONUS_LENGTH: usize = {{ bonus_length }};

/// What the bonus is worth.
const BONUS_POINTS: u32 = {{ bonus_points }};
{%- endif %}

/// The tiles that a player holds.
#[derive(Debug, Clone)]
pub struct Scrabble {
    tiles: [Tile; {{ size }}],
}

impl Scrabble {
    /// Fills a rack with random tiles.
    pub fn new() -> Self {
        // `from_fn` draws once for each place. `[Tile::new(); N]` would draw
        // one tile and copy it into them all.
        let tiles = std::array::from_fn(|_| Tile::new());
        Self { tiles }
    }

    /// Fills a rack with the given tiles, keeping their order.
    ///
    /// # Errors
    ///
    /// Too many tiles, or too few, give a [`TileCountError`] with their number.
    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        // A slice only turns into an array when their lengths agree.
        match tiles.try_into() {
            Ok(full_rack) => Ok(Self { tiles: full_rack }),
            Err(_) => Err(TileCountError { found: tiles.len() }),
        }
    }

    /// Returns the rack's letters from first tile to last.
    pub fn letters(&self) -> String {
        self.tiles.iter().map(|tile| tile.letter()).collect()
    }
{%- if word_twist == "longest-first" %}

    /// Returns each word that the rack can spell, once, with the longest first.
    /// Words of one length are in dictionary order.
{%- else %}

    /// Returns each word that the rack can spell, once, in dictionary order.
{%- endif %}
{%- if word_twist == "shortest" %}
    /// A word needs at least {{ shortest }} letters.
{%- elif word_twist == "blank" %}
    /// A blank, `'?'`, can stand for any one letter.
{%- endif %}
    pub fn words(&self) -> Vec<String> {
        // The list is in order and has no repeats, so what we keep of it is too.
        let mut words = Vec::new();
        for word in dictionary::words() {
            if {% if word_twist == "shortest" %}word.len() >= SHORTEST_WORD && {% endif %}self.has_tiles_for(word) {
                words.push(word.to_string());
            }
        }
{%- if word_twist == "longest-first" %}
        // This sort is stable, so words of one length keep their order.
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
{%- endif %}
        words
    }

    /// Returns one score for each of the rack's words, from {{ score_order }}.
{%- if score_twist == "bonus" %}
    /// A word of {{ bonus_length }} letters or more earns {{ bonus_points }} extra points.
{%- elif score_twist == "doubled" %}
    /// The most valuable tile of each word counts twice.
{%- endif %}
{%- if word_twist == "blank" %}
    /// A blank is worth nothing.
{%- endif %}
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::new();
        for word in self.words() {
            scores.push({{ own }}word_score(&word));
        }
        // The words' order says nothing about their scores, so these need a sort of their own.
        scores.sort();
{%- if score_twist == "highest-first" %}
        scores.reverse();
{%- endif %}
        scores
    }

    /// Returns what one of the rack's words is worth.
    fn word_score({{ receiver }}word: &str) -> u32 {
{%- if score_twist == "bonus" %}
        let mut score = {{ own }}tile_values(word).iter().sum();
        if word.len() >= BONUS_LENGTH {
            score += BONUS_POINTS;
        }
        score
{%- elif score_twist == "doubled" %}
        let values = {{ own }}tile_values(word);
        let total: u32 = values.iter().sum();
        // The best tile is in the total once already.
        total + values.iter().max().unwrap_or(&0)
{%- else %}
        {{ own }}tile_values(word).iter().sum()
{%- endif %}
    }

    /// Returns the values of the tiles that lay out `word`.
    fn tile_values({{ receiver }}word: &str) -> Vec<u32> {
{%- if word_twist == "blank" %}
        let mut values = Vec::new();
        let mut letters_left = self.letters();
        for letter in word.chars() {
            // A letter with no tile of its own takes a blank, which adds nothing.
            if let Some(place) = letters_left.find(letter) {
                letters_left.remove(place);
                values.push(Self::letter_value(letter));
            }
        }
        values
{%- else %}
        word.chars().map(Self::letter_value).collect()
{%- endif %}
    }

    /// Tells whether `word` can be laid out without using any tile twice.
    fn has_tiles_for(&self, word: &str) -> bool {
        // Most words are longer than a rack, and need no closer look.
        if word.len() > self.tiles.len() {
            return false;
        }

        // Take a tile away for each letter, as a player would.
        let mut letters_left = self.letters();
        for letter in word.chars() {
{%- if word_twist == "blank" %}
            // A blank is kept for a letter that has no tile of its own.
            match letters_left.find(letter).or(letters_left.find(BLANK)) {
{%- else %}
            match letters_left.find(letter) {
{%- endif %}
                Some(place) => letters_left.remove(place),
                None => return false,
            };
        }
        true
    }

    /// Returns the rack's letters in alphabetical order.
    fn sorted_letters(&self) -> Vec<char> {
        let mut letters: Vec<char> = self.letters().chars().collect();
        letters.sort();
        letters
    }

    /// Returns the value of a letter from A to Z, and 0 for anything else. (Provided.)
    fn letter_value(letter: char) -> u32 {
        match letter {
{%- for value, letters in values %}
            '{{ letters | sort | join("' | '") }}' => {{ value }},
{%- endfor %}
            _ => 0,
        }
    }
}

impl PartialEq for Scrabble {
    /// Racks are equal if they have the same tiles, whatever their order.
    fn eq(&self, other: &Self) -> bool {
        // Sorting forgets the order, but not how many there are of each letter.
        self.sorted_letters() == other.sorted_letters()
    }
}
