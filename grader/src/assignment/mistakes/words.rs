//! Mistakes in `words`.

use super::super::question::Answer;
use super::super::{Rack, WordList};
use super::{Mistake, Observed, explains};

/// Whether a solution with the mistake lets a word in.
type Filter = fn(Rack, &str, &WordList) -> bool;

/// Whether the words that came back are the right ones, spoilt in this way.
type Spoiling = fn(&[&str], &[&str]) -> bool;

fn spells(rack: Rack, word: &str) -> bool {
    word.len() <= 7 && rack.lacking(word).next().is_none()
}

fn has_each_letter(rack: Rack, word: &str) -> bool {
    word.bytes().all(|letter| rack.0.contains(&letter))
}

fn without(mut rack: Rack, place: usize) -> Rack {
    rack.0[place] = b'-';
    rack
}

const REUSE: &str = "Finding a letter on the rack is not enough: once a tile is in the word, it cannot be used again.";
const ONE_TILE: &str =
    "Check where your loop over the tiles starts and ends: `0..6` has only six numbers in it.";

const FILTERS: [(&str, &str, &str, Filter); 12] = [
    ("tile-used-twice", "A tile is used more than once in a word", REUSE, |rack, word, _| {
        has_each_letter(rack, word)
    }),
    ("tile-used-twice", "A tile is used more than once in a word", REUSE, |rack, word, _| {
        word.len() <= 7 && has_each_letter(rack, word)
    }),
    (
        "no-repeated-letters",
        "Words with a repeated letter are missed",
        "With two of a letter on the rack, a word may use both. Using one must not take away the other.",
        |rack, word, _| {
            spells(rack, word)
                && word.char_indices().all(|(place, letter)| word.find(letter) == Some(place))
        },
    ),
    (
        "no-seven-letter-words",
        "Seven-letter words are missed",
        "A word may use every tile. Look at each comparison with the rack's length, and at what happens when no tile is left.",
        |rack, word, _| word.len() < 7 && spells(rack, word),
    ),
    (
        "only-seven-letter-words",
        "Only words that use every tile are found",
        "A word need not use all seven tiles.",
        |rack, word, _| word.len() == 7 && spells(rack, word),
    ),
    (
        "no-two-letter-words",
        "Two-letter words are missed",
        "Every word in the list counts, however short.",
        |rack, word, _| word.len() > 2 && spells(rack, word),
    ),
    (
        "first-word-skipped",
        "The first word of the list is skipped",
        "The list has no title line: its very first line is a word.",
        |rack, word, list| list.words.first() != Some(&word) && spells(rack, word),
    ),
    (
        "last-word-skipped",
        "The last word of the list is skipped",
        "Check where your loop over the list ends. The last line has no line break after it.",
        |rack, word, list| list.words.last() != Some(&word) && spells(rack, word),
    ),
    ("tile-ignored", "One of the seven tiles is never used", ONE_TILE, |rack, word, _| {
        spells(without(rack, 0), word)
    }),
    ("tile-ignored", "One of the seven tiles is never used", ONE_TILE, |rack, word, _| {
        spells(without(rack, 6), word)
    }),
    (
        "rack-order-only",
        "Only words whose letters lie in order on the rack are found",
        "Tiles can be rearranged. Each letter's search must look at all the tiles that are left.",
        |rack, word, _| {
            let mut tiles = rack.0.iter();
            word.bytes().all(|letter| tiles.any(|&tile| tile == letter))
        },
    ),
    (
        "last-letter-unchecked",
        "A word's last letter is never checked",
        "Check where your loop over the word's letters ends.",
        |rack, word, _| spells(rack, &word[..word.len() - 1]),
    ),
];

fn sorted<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let mut words = words.to_vec();
    words.sort_unstable();
    words
}

const SPOILINGS: [(&str, &str, &str, Spoiling); 5] = [
    (
        "no-words",
        "No word is ever found",
        "Print a word that should match beside your rack's letters, using `{:?}`: look for letter case, a stray line ending, or tiles that are never put back.",
        |_, got| got.is_empty(),
    ),
    (
        "words-by-length",
        "The words are ordered by length",
        "Dictionary order puts ABLE before AT. Which order is the list in already?",
        |right, got| {
            sorted(got) == right
                && (got.is_sorted_by_key(|word| word.len())
                    || got.iter().rev().is_sorted_by_key(|word| word.len()))
        },
    ),
    (
        "words-out-of-order",
        "The right words come in the wrong order",
        "They must be in dictionary order, as the list is. A hash set or a search by tiles keeps no such order.",
        |right, got| sorted(got) == right,
    ),
    (
        "words-repeated",
        "A word is listed more than once",
        "Two tiles with one letter give two ways to the same word, but it is still one word.",
        |right, got| {
            let mut once = sorted(got);
            once.dedup();
            once == right
        },
    ),
    (
        "words-lower-case",
        "The words come back in lower case",
        "Return each word as the list has it.",
        |right, got| right.iter().map(|word| word.to_lowercase()).eq(got.iter().copied()),
    ),
];

pub fn diagnose(observed: &[Observed], list: &WordList) -> Option<Mistake> {
    let holds = |predicts: &dyn Fn(Rack, &[&str]) -> bool| {
        explains(observed, |seen| match seen.answer {
            Answer::Texts(words) => predicts(
                seen.case.question.racks()[0],
                &words.iter().map(String::as_str).collect::<Vec<_>>(),
            ),
            _ => false,
        })
    };
    let filtered = FILTERS.iter().find(|(.., lets_in)| {
        holds(&|rack, got| list.words.iter().filter(|word| lets_in(rack, word, list)).eq(got))
    });
    let spoilt = || {
        SPOILINGS.iter().find(|(.., spoils)| holds(&|rack, got| spoils(&list.words_of(rack), got)))
    };
    let found = filtered
        .map(|(id, name, hint, _)| (id, name, hint))
        .or_else(|| spoilt().map(|(id, name, hint, _)| (id, name, hint)));
    found.map(|(id, name, hint)| Mistake::new(id, name, hint))
}
