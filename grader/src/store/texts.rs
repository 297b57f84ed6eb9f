//! The text of each source file is stored once, and whatever has that file gives its number.

use std::collections::HashMap;

use anyhow::{Context, Result};

use crate::common::sources::Sources;

/// The texts that have been given numbers so far.
#[derive(Default)]
pub struct Numbering(HashMap<String, usize>);

impl Numbering {
    /// The same files, with a number in place of each text.
    pub fn of(&mut self, sources: &Sources) -> Sources {
        let mut number = |text: &str| {
            let next = self.0.len();
            self.0.get(text).copied().unwrap_or_else(|| *self.0.entry(text.into()).or_insert(next))
        };
        sources.iter().map(|(path, text)| (path, number(text).to_string())).collect()
    }

    /// In the order of their numbers.
    pub fn into_texts(self) -> Vec<String> {
        let mut texts = Vec::from_iter(self.0);
        texts.sort_unstable_by_key(|&(_, number)| number);
        texts.into_iter().map(|(text, _)| text).collect()
    }
}

/// The files whose numbers `numbered` has.
pub fn look_up(numbered: &Sources, texts: &[String]) -> Result<Sources> {
    let text = |number: &str| texts.get(number.parse::<usize>().ok()?);
    let file = |(path, number)| Ok((path, text(number).context("a source file is missing")?));
    numbered.iter().map(file).collect()
}
