//! Every mark for Scrabble rests on the model, so it is held to an oracle that shares no code with
//! it and works the other way round: from a rack's 127 selections of tiles to their anagrams.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use scrabble::{Scrabble, Tile};
use sha2::{Digest, Sha256};

const LIST: &str = include_str!("../../../CollinsScrabbleWords2019.txt");
const VALUES: [(u32, &str); 7] =
    [(1, "AEILNORSTU"), (2, "DG"), (3, "BCMP"), (4, "FHVWY"), (5, "K"), (8, "JX"), (10, "QZ")];

fn sorted(letters: impl Iterator<Item = char>) -> Vec<char> {
    let mut letters: Vec<char> = letters.collect();
    letters.sort_unstable();
    letters
}

static ANAGRAMS: LazyLock<HashMap<Vec<char>, Vec<&str>>> = LazyLock::new(|| {
    let mut anagrams: HashMap<_, Vec<_>> = HashMap::new();
    for word in LIST.split("\r\n").filter(|word| word.len() <= 7) {
        anagrams.entry(sorted(word.chars())).or_default().push(word);
    }
    anagrams
});

fn words_of(letters: &str) -> Vec<&'static str> {
    let chosen = |choice: u32| {
        letters
            .chars()
            .enumerate()
            .filter(move |(place, _)| choice >> place & 1 == 1)
            .map(|(_, letter)| letter)
    };
    let found = (1..128).filter_map(|choice| ANAGRAMS.get(&sorted(chosen(choice))));
    found.flatten().copied().collect::<BTreeSet<_>>().into_iter().collect()
}

fn rack(letters: &str) -> Scrabble {
    Scrabble::with_tiles(&letters.chars().map(Tile::with_letter).collect::<Vec<_>>()).unwrap()
}

#[test]
fn the_list_is_the_published_one() {
    let digest = hex::encode(Sha256::digest(LIST));
    assert_eq!(digest, "2bf71e793dec78dbcb190a9827544468130efd33d63cc24d925ecb645cd26d0e");
    assert!(include_str!("../../../NOTICE").contains(&digest));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn words_and_scores_are_the_oracles(letters in "[A-Z]{7}|[AEIOSTZ]{7}|[AEIU]{2}[A-Z]{5}|AEIO[JKQ][FVWXY][BCMP]") {
        let words = words_of(&letters);
        let value = |letter| VALUES.iter().find(|(_, letters)| letters.contains(letter)).unwrap().0;
        let mut scores: Vec<u32> = words.iter().map(|word| word.chars().map(value).sum()).collect();
        scores.sort_unstable();
        prop_assert_eq!(rack(&letters).words(), words);
        prop_assert_eq!(rack(&letters).scores(), scores);
    }

    #[test]
    fn racks_are_equal_if_each_letter_is_as_common(one in "[AB]{7}", other in "[AB]{7}") {
        prop_assert_eq!(rack(&one) == rack(&other), one.matches('A').count() == other.matches('A').count());
        prop_assert_eq!(rack(&one).letters(), one);
    }
}
