//! One of the {{ facts.size_word }} tiles is never used
//!
//! Check where your loop over the tiles starts and ends: `0..{{ facts.last_place }}` has only
//! {{ facts.one_fewer }} numbers in it.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut rack = self.clone();
        rack.tiles[self.tiles.len() - 1] = Tile::with_letter('-');
        rack.right_words()
    }
}
