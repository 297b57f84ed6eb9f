//! No word is ever found
//!
//! Print a word that should match beside your rack's letters, using `{:?}`: look for letter case, a
//! stray line ending, or tiles that are never put back.

impl Scrabble {
    pub fn words(&self) -> Vec<String> {
        Vec::new()
    }
}
