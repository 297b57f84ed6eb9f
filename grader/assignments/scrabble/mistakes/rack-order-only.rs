//! Only words whose letters lie in order on the rack are found
//!
//! Tiles can be rearranged. Each letter's search must look at all the tiles that are left.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let mut words = self.right_words();
        words.retain(|word| {
            let mut tiles = self.tiles.iter();
            word.chars().all(|letter| tiles.any(|tile| tile.letter() == letter))
        });
        words
    }
}
