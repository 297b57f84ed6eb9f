//! The course's word list, and the oracle: the right words and scores of any rack.
//!
//! It shares no code with the model solution and works the other way round, from a
//! rack's 127 selections of tiles to their anagrams. A property test holds the two together.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};

use super::{Rack, kit};
use crate::{files, text};

const MOST_MEGABYTES: u64 = 32;

/// The letters that are worth each number of points.
pub const LETTER_VALUES: [(u32, &str); 7] =
    [(1, "AEILNORSTU"), (2, "DG"), (3, "BCMP"), (4, "FHVWY"), (5, "K"), (8, "JX"), (10, "QZ")];

pub fn score(word: &str) -> u32 {
    static VALUES: LazyLock<[u32; 256]> = LazyLock::new(|| {
        let holding =
            |byte| LETTER_VALUES.iter().find(|(_, letters)| letters.as_bytes().contains(&byte));
        std::array::from_fn(|byte| holding(byte as u8).map_or(0, |&(value, _)| value))
    });
    word.bytes().map(|letter| VALUES[usize::from(letter)]).sum()
}

#[derive(Clone)]
pub struct WordList {
    /// The file's name in the handout.
    pub name: String,
    /// The file as students get it: capitals, sorted, CRLF, and no final newline.
    pub text: &'static str,
    pub words: Vec<&'static str>,
    /// The places of the words that a rack could spell, by their sorted letters.
    anagrams: HashMap<u64, Vec<usize>>,
    /// Lines of the original file that were not words.
    pub left_out: Vec<usize>,
}

impl WordList {
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::built_in()) };
        let text = text::decode_lines(&files::read_limited(path, MOST_MEGABYTES)?);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let name = stem.replace(|letter| !plain(letter), "_") + ".txt";
        Self::parse(name, &text).map_err(|error| error.context(path.display().to_string()))
    }

    pub fn built_in() -> Self {
        Self::new(kit::WORD_LIST_NAME.to_string(), kit::WORD_LIST, Vec::new())
    }

    pub fn is_built_in(&self) -> bool {
        self.text == kit::WORD_LIST
    }

    pub fn parse(name: String, text: &str) -> Result<Self> {
        // A spreadsheet may have quoted the words, or given them empty neighbours.
        let padding =
            |letter: char| letter.is_whitespace() || "\",;\u{feff}\u{200b}".contains(letter);
        let lines: Vec<&str> = text.lines().map(|line| line.trim_matches(padding)).collect();
        let is_word = |line: &str| line.bytes().all(|letter| letter.is_ascii_alphabetic());

        let (mut words, mut left_out) = (Vec::new(), Vec::new());
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
            if is_word(line) {
                words.push(line.to_ascii_uppercase());
            } else {
                left_out.push(index + 1);
            }
        }
        if left_out.len() > words.len() {
            let line = left_out[left_out.len() / 2];
            let shown = text::shorten(lines[line - 1], 40);
            bail!("line {line} is \"{shown}\"; a word list has one word of A to Z on each line");
        }
        words.sort_unstable();
        words.dedup();
        ensure!(
            words.iter().any(|word| word.len() <= 7),
            "it has no word of seven letters or fewer"
        );
        // There is one list, and it is needed until the program ends.
        Ok(Self::new(name, words.join("\r\n").leak(), left_out))
    }

    fn new(name: String, text: &'static str, left_out: Vec<usize>) -> Self {
        let words: Vec<&str> = text.lines().collect();
        let mut anagrams: HashMap<u64, Vec<usize>> = HashMap::new();
        for (place, word) in words.iter().enumerate().filter(|(_, word)| word.len() <= 7) {
            let mut letters = word.as_bytes().to_vec();
            letters.sort_unstable();
            anagrams.entry(pack(letters)).or_default().push(place);
        }
        Self { name, text, words, anagrams, left_out }
    }

    /// Where in the list the words of `rack` are, in order.
    pub fn places(&self, rack: Rack) -> Vec<usize> {
        let tiles = rack.sorted().0;
        let chosen = |choice: u32| {
            (0..7).filter(move |tile| choice >> tile & 1 == 1).map(|tile| tiles[tile])
        };
        let found = (1..128).filter_map(|choice| self.anagrams.get(&pack(chosen(choice))));
        let mut places: Vec<usize> = found.flatten().copied().collect();
        places.sort_unstable();
        places.dedup();
        places
    }

    pub fn words_of(&self, rack: Rack) -> Vec<&'static str> {
        self.places(rack).into_iter().map(|place| self.words[place]).collect()
    }

    pub fn scores_of(&self, rack: Rack) -> Vec<u32> {
        let mut scores: Vec<u32> = self.words_of(rack).into_iter().map(score).collect();
        scores.sort_unstable();
        scores
    }
}

fn pack(letters: impl IntoIterator<Item = u8>) -> u64 {
    letters.into_iter().fold(0, |packed, letter| packed << 8 | u64::from(letter))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rstest::rstest;
    use sha2::{Digest, Sha256};

    use super::*;

    static LIST: LazyLock<WordList> = LazyLock::new(WordList::built_in);

    #[test]
    fn the_built_in_list_is_the_published_one() {
        let digest = hex::encode(Sha256::digest(LIST.text));
        assert_eq!(digest, "2bf71e793dec78dbcb190a9827544468130efd33d63cc24d925ecb645cd26d0e");
        assert!(kit::NOTICE.contains(&digest));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 40,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_oracle_agrees_with_the_model(letters in "[A-Z]{7}|[AEIOSTZ]{7}|[AEIU]{2}[A-Z]{5}") {
            let tiles: Vec<_> = letters.chars().map(scrabble::Tile::with_letter).collect();
            let model = scrabble::Scrabble::with_tiles(&tiles).unwrap();
            prop_assert_eq!(LIST.words_of(Rack::of(&letters)), model.words());
            prop_assert_eq!(LIST.scores_of(Rack::of(&letters)), model.scores());
        }
    }

    #[rstest]
    #[case("AA\nCAT\nZOO\n")]
    #[case("My Words (2019). 3 words.\n\nAA\nCAT\nZOO")]
    #[case("zoo\n Cat \n\naa\nCAT\ncat's\n")]
    #[case("\"AA\";\n\"CAT\";\n\"ZOO\";\n;\n")]
    fn an_untidy_list_reads_as_a_clean_one(#[case] text: &str) {
        assert_eq!(WordList::parse(String::new(), text).unwrap().text, "AA\r\nCAT\r\nZOO");
    }

    #[rstest]
    #[case("", "no word")]
    #[case("AA rough lava\nAB a muscle", "line 2")]
    fn what_is_no_list_is_refused(#[case] text: &str, #[case] cause: &str) {
        let error = WordList::parse(String::new(), text).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
