//! Mistakes in `scores`. They are judged against the submission's own words, right or wrong.

use super::super::question::Answer;
use super::super::score;
use super::{Mistake, Observed, SEVERAL};

type Scoring = fn(&[String]) -> Vec<u32>;

fn sorted(scores: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut scores: Vec<u32> = scores.collect();
    scores.sort_unstable();
    scores
}

fn each(words: &[String]) -> impl Iterator<Item = u32> {
    words.iter().map(|word| score(word))
}

const KNOWN: [(&str, &str, &str, Scoring); 10] = [
    (
        "scores-deduplicated",
        "Equal scores are listed only once",
        "There is one score for each word, so two words worth 5 give two 5s. A set, or `dedup`, drops one.",
        |words| {
            let mut scores = sorted(each(words));
            scores.dedup();
            scores
        },
    ),
    (
        "scores-unsorted",
        "The scores are left in the order of their words",
        "The right scores are there, but they must go from lowest to highest.",
        |words| each(words).collect(),
    ),
    (
        "scores-descending",
        "The scores go from highest to lowest",
        "Ascending means that the lowest comes first.",
        |words| sorted(each(words)).into_iter().rev().collect(),
    ),
    (
        "scores-sorted-as-text",
        "The scores are sorted as text",
        "As text, \"10\" comes before \"2\". Sort them while they are numbers.",
        |words| {
            let mut scores = sorted(each(words));
            scores.sort_by_key(u32::to_string);
            scores
        },
    ),
    (
        "letter-counted-once",
        "A repeated letter is counted only once",
        "Each letter of a word is a tile of its own, and scores again.",
        |words| {
            let firsts = |word: &String| {
                word.char_indices()
                    .filter(|&(place, letter)| word.find(letter) == Some(place))
                    .map(|(_, letter)| letter)
                    .collect::<String>()
            };
            sorted(words.iter().map(|word| score(&firsts(word))))
        },
    ),
    (
        "running-total",
        "Each word's score is added to the one before",
        "Where is your total set back to zero?",
        |words| {
            each(words)
                .scan(0, |total, score| {
                    *total += score;
                    Some(*total)
                })
                .collect()
        },
    ),
    (
        "scores-are-lengths",
        "Every letter is scored as 1",
        "Letters have different values, and a function that knows them is provided.",
        |words| sorted(words.iter().map(|word| word.len() as u32)),
    ),
    (
        "bonus-added",
        "Fifty points are added for using all seven tiles",
        "That is a rule of the real game. This exercise has no bonus of any kind.",
        |words| sorted(words.iter().map(|word| score(word) + if word.len() == 7 { 50 } else { 0 })),
    ),
    (
        "last-letter-unscored",
        "A word's last letter is not scored",
        "Check where your loop over the word's letters ends.",
        |words| {
            sorted(
                words.iter().map(|word| {
                    score(word.get(..word.len().saturating_sub(1)).unwrap_or_default())
                }),
            )
        },
    ),
    (
        "only-last-letter-scored",
        "Only a word's last letter is scored",
        "Is each letter's value added to the total, or does it replace the total?",
        |words| {
            sorted(
                words.iter().map(|word| {
                    score(word.get(word.len().saturating_sub(1)..).unwrap_or_default())
                }),
            )
        },
    ),
];

fn predicts(seen: &Observed, scoring: &dyn Fn(&[String]) -> Vec<u32>) -> bool {
    matches!((seen.own_words, seen.answer), (Some(words), Answer::Numbers(scores)) if scoring(words) == *scores)
}

pub fn follows_words(seen: &Observed) -> bool {
    predicts(seen, &|words| sorted(each(words)))
}

pub fn diagnose(observed: &[Observed]) -> Option<Mistake> {
    if observed.iter().filter(|seen| !follows_words(seen)).count() < SEVERAL {
        return None;
    }
    let holds = |scoring: &dyn Fn(&[String]) -> Vec<u32>| {
        observed.iter().all(|seen| predicts(seen, scoring))
    };
    if let Some((id, name, hint, _)) = KNOWN.iter().find(|(.., scoring)| holds(scoring)) {
        return Some(Mistake::new(id, name, hint));
    }
    let (letter, value) = ('A'..='Z')
        .flat_map(|letter| (0..=12).map(move |value| (letter, value)))
        .find(|&(letter, value)| {
            let rescored = |word: &String| {
                score(&word.replace(letter, "")) + value * word.matches(letter).count() as u32
            };
            holds(&|words| sorted(words.iter().map(rescored)))
        })?;
    let name = format!("A letter has the wrong value: {letter} is scored as {value}");
    Some(Mistake::new(
        "wrong-letter-value",
        &name,
        "Compare your values with the table in the assignment sheet, and with the `letter_value` that was provided.",
    ))
}
