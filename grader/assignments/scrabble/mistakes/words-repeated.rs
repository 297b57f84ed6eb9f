//! A word is listed more than once
//!
//! Two tiles with one letter give two ways to the same word, but it is still one word.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        let (letters, mut words) = (self.letters(), Vec::new());
        for word in self.right_words() {
            // Once for each arrangement of tiles that spells it.
            let mut ways = 1;
            for (place, letter) in word.char_indices() {
                let used = word[..place].matches(letter).count();
                let left = letters.matches(letter).count().saturating_sub(used);
                ways *= left;
            }
            words.extend(vec![word; ways.max(1)]);
        }
        words
    }
}
