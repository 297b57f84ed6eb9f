//! Recognises the starter's comments, wherever they have been moved to.

use super::vocabulary::comment_words;
use crate::common::sources::Sources;
use crate::source::{TokenKind, tokens};

/// So many words in a row may be the same by chance, as "from lowest to highest" is.
const SHARED_BY_CHANCE: usize = 4;

/// The words of each line of the starter's comments.
pub struct StarterComments(Vec<Vec<String>>);

impl StarterComments {
    pub fn of(starter: &Sources) -> Self {
        let tokens = starter.rust().flat_map(|(_, text)| tokens(text));
        let comments = tokens.filter(|token| token.kind == TokenKind::Comment);
        Self(comments.flat_map(|comment| comment.text.lines()).map(comment_words).collect())
    }

    /// A line of the starter's is still the starter's with a word added or taken away.
    pub fn has(&self, line: &[String]) -> bool {
        self.0.iter().any(|given| {
            let shared = line.iter().filter(|word| given.contains(word)).count();
            5 * shared >= 4 * line.len() && 5 * shared >= 3 * given.len()
        })
    }

    /// Whether all of `words` are passages of the starter's, cut or joined in other places.
    pub fn has_in_pieces(&self, mut words: &[String]) -> bool {
        let given: Vec<&String> = self.0.iter().flatten().collect();
        while !words.is_empty() {
            let shared_from = |start: usize| {
                given[start..].iter().zip(words).take_while(|(one, other)| **one == *other).count()
            };
            match (0..given.len()).map(shared_from).max() {
                Some(length) if length > SHARED_BY_CHANCE => words = &words[length..],
                _ => return false,
            }
        }
        true
    }
}
