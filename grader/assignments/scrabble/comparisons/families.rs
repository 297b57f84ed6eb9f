//! Mistakes that come in too many forms for `mistakes/` to hold each one.

use grader::{Answer, Mistake};

use crate::racks::{Rack, value};
use crate::rules::{BEST_TILE_DOUBLED, BONUS, HIGHEST_SCORE_FIRST, LONGEST_WORD_FIRST};
use crate::word_list::LIST;

/// How many wrong answers a family must explain before it is believed.
const SEVERAL: usize = 3;

/// The highest value that a student is thought to give a letter by a slip.
const HIGHEST_WRONG_VALUE: u32 = 12;

/// How a file that cannot be opened shows in the message of a panic.
const NOT_FOUND: [&str; 4] = ["NotFound", "PermissionDenied", "(os error 2)", "(os error 13)"];

pub fn list_not_found(answers: &[Answer]) -> Option<Mistake> {
    let fits = |answer: &Answer| {
        answer.got.starts_with("panic: ") && NOT_FOUND.iter().any(|text| answer.got.contains(text))
    };
    explains(answers, fits).then(|| Mistake {
        id: "list-not-found".to_string(),
        name: "The word list is looked for in a place that only your computer has".to_string(),
        hint: "A path that starts from a drive or a home folder leads nowhere on another machine. \
               The handout offers a way to the words that needs no path."
            .to_string(),
    })
}

pub fn words_out_of_order(answers: &[Answer]) -> Option<Mistake> {
    fn sorted(list: &str) -> Vec<&str> {
        let mut words: Vec<&str> = list.trim_matches(['[', ']']).split(", ").collect();
        words.sort_unstable();
        words
    }
    let order = if LONGEST_WORD_FIRST {
        "The longest come first, and those of one length are in dictionary order."
    } else {
        "They must be in dictionary order, as the list is."
    };
    explains(answers, |answer| sorted(&answer.got) == sorted(&answer.expected)).then(|| Mistake {
        id: "words-out-of-order".to_string(),
        name: "The right words come in the wrong order".to_string(),
        hint: format!("{order} A hash set or a search by tiles keeps no such order."),
    })
}

pub fn wrong_letter_value(answers: &[Answer]) -> Option<Mistake> {
    if wrong(answers).count() < SEVERAL {
        return None;
    }
    let laid_out = |answer: &Answer| -> Vec<Vec<u8>> {
        let rack = Rack::padded(&answer.input::<String>(), b'A');
        LIST.words_of(rack).iter().map(|word| rack.lay_out(word).flatten().collect()).collect()
    };
    let words: Vec<_> = answers.iter().map(laid_out).collect();
    let fits = |&(letter, points): &(u8, u32)| {
        let worth = |tile| if tile == letter { points } else { value(tile) };
        answers
            .iter()
            .zip(&words)
            .all(|(answer, words)| format!("{:?}", scores(words, &worth)) == answer.got)
    };
    let highest = (b'A'..=b'Z').map(value).fold(HIGHEST_WRONG_VALUE, u32::max);
    let mut slips =
        (b'A'..=b'Z').flat_map(|letter| (0..=highest).map(move |points| (letter, points)));
    let (letter, points) = slips.find(fits).filter(|&(letter, points)| points != value(letter))?;
    Some(Mistake {
        id: "wrong-letter-value".to_string(),
        name: format!("A letter has the wrong value: {} is scored as {points}", char::from(letter)),
        hint: "Compare your values with the table in the assignment sheet, and with the \
               `letter_value` that was provided."
            .to_string(),
    })
}

/// The scores of words that are laid out with these tiles, if each tile had this `worth`.
fn scores(words: &[Vec<u8>], worth: &dyn Fn(u8) -> u32) -> Vec<u32> {
    let score = |tiles: &Vec<u8>| {
        let values = || tiles.iter().copied().map(worth);
        let doubled = values().max().filter(|_| BEST_TILE_DOUBLED);
        let bonus = BONUS.filter(|&(length, _)| tiles.len() >= length).map(|(_, points)| points);
        values().chain(doubled).chain(bonus).sum()
    };
    let mut scores: Vec<u32> = words.iter().map(score).collect();
    scores.sort_unstable();
    if HIGHEST_SCORE_FIRST {
        scores.reverse();
    }
    scores
}

fn wrong(answers: &[Answer]) -> impl Iterator<Item = &Answer> {
    answers.iter().filter(|answer| answer.got != answer.expected)
}

/// Whether several answers are wrong, and every wrong one `fits`.
fn explains(answers: &[Answer], fits: impl Fn(&Answer) -> bool) -> bool {
    wrong(answers).count() >= SEVERAL && wrong(answers).all(fits)
}
