//! Questions that close particular gaps: fixed answers, state that outlives a call, words that the
//! rack cannot spell, and the twists of `rules.rs`.
//!
//! They are drawn after a test's other questions, so adding one here moves no other rack.

use crate::comparing::xor;
use crate::questions::Question::{Equality, Letters, Scores, Words};
use crate::questions::TestBuilder;
use crate::racks::{DrawRacks, Rack, letter_set, rack_size, total_value};
use crate::rules::{BLANK, BONUS, SHORTEST_WORD};
use crate::spelling::{self, Ask, is_small, words_of_length};
use crate::word_list::{LIST, scaled};

/// The topic of the racks whose short list has every word that is made of their letters.
pub const LONG_WORDS: &str = "a rack whose letters are in many long words";

/// The topic of a rack that is asked for the sake of the one before it.
pub const ASKED_AFTER: &str = "a rack that is asked after another with the same letters";

/// The topic of any question with a blank in it.
const BLANKS: &str = "a rack with a blank";

/// Adds the extra questions of the test with this number.
pub fn draw(test: &mut TestBuilder, number: usize) {
    let ask = if number < 7 { Words } else { Scores };
    match number {
        1 => blank_in_letters(test),
        3 => {
            plainly_unequal(test);
            blank_in_equal_racks(test);
        }
        4 => {
            test.ask("a rack and a copy of it", |random| {
                let rack = random.fill_distinct(b"");
                Some(Equality(rack, rack))
            });
            blank_in_unequal_racks(test);
        }
        5 | 7 => {
            one_blank(test, ask);
            lengths_that_matter(test, ask);
        }
        6 | 8 => {
            long_words(test, ask);
            same_letters_again(test, ask);
            blanks_at_the_edges(test, ask);
            lengths_that_matter(test, ask);
        }
        _ => {}
    }
}

/// Two racks that differ in every way that a student might compare, so only `true` fails.
fn plainly_unequal(test: &mut TestBuilder) {
    // Every short list has this word, so the racks' words differ there too.
    let word = LIST.playable.first().unwrap_or(&"");
    let sum = |rack: Rack| rack.iter().copied().map(u32::from).sum::<u32>();
    test.ask("racks with no letter in common", |random| {
        let one = random.fill(word.as_bytes());
        let others: Vec<u8> = (b'A'..=b'Z').filter(|letter| !one.contains(letter)).collect();
        let other = Rack::from_fn(|_| random.pick(&others));
        let differs = sum(one) != sum(other)
            && xor(one) != xor(other)
            && total_value(&one) != total_value(&other)
            && (word.is_empty() || LIST.word_count(one) != LIST.word_count(other));
        differs.then_some(Equality(one, other))
    });
}

/// The rack for which most words pass a first look at their letters, and one for the longest.
fn long_words(test: &mut TestBuilder, ask: Ask) {
    let variety = |word: &str| letter_set(word.as_bytes()).count_ones() as usize;
    let long = LIST.words.iter().copied().filter(|word| word.len() > rack_size());
    let mut long: Vec<&str> = long.filter(|word| variety(word) <= rack_size()).collect();
    long.sort_by_key(|word| std::cmp::Reverse(word.len()));
    let letters_of = |word: &str| -> Vec<u8> {
        (b'A'..=b'Z').filter(|letter| word.as_bytes().contains(letter)).collect()
    };
    test.ask(LONG_WORDS, |random| {
        let word = random.choose(&long[..long.len().min(10)])?;
        Some(ask(random.fill_distinct(&letters_of(word))))
    });
    test.ask(LONG_WORDS, |random| {
        let words: Vec<&str> = (0..40).filter_map(|_| random.choose(&long)).collect();
        let racks = words.into_iter().map(|word| random.fill_distinct(&letters_of(word)));
        racks.max_by_key(|&rack| LIST.made_of(rack, 0).len()).map(ask)
    });
}

/// For solutions that remember answers: a rack, one with other numbers of its letters, and the
/// first again.
fn same_letters_again(test: &mut TestBuilder, ask: Ask) {
    let mut second = None;
    test.ask("a rack with repeated letters", |random| {
        let word = random.choose(&LIST.playable)?;
        let rack = random.fill(word.as_bytes());
        let (from, to) = (random.below(rack.len()), random.below(rack.len()));
        let other = rack.changed(|tiles| tiles[to] = tiles[from]);
        let is_telling = letter_set(&rack) == letter_set(&other)
            && LIST.word_count(rack) != LIST.word_count(other)
            && is_small(rack);
        second = is_telling.then_some(other);
        is_telling.then(|| ask(rack))
    });
    let first = test.entries.last().map(|entry| entry.question);
    for question in second.map(ask).into_iter().chain(first) {
        test.ask_again(ASKED_AFTER, question);
    }
}

/// Words on both sides of each length at which a rule changes.
fn lengths_that_matter(test: &mut TestBuilder, ask: Ask) {
    let shortest =
        (SHORTEST_WORD > 1).then_some((SHORTEST_WORD, "words that are only just long enough"));
    let bonus = BONUS.map(|(length, _)| (length, "words with and without the bonus"));
    for (length, topic) in shortest.into_iter().chain(bonus) {
        let words = words_of_length(length);
        for _ in 0..3 {
            spelling::spelling(test, topic, ask, &words, |rack| {
                let is_just_short = |&place: &usize| LIST.words[place].len() + 1 == length;
                is_small(rack) && LIST.spelt(rack).iter().any(is_just_short)
            });
        }
    }
}

fn blank_in_letters(test: &mut TestBuilder) {
    let Some(blank) = BLANK else { return };
    for blanks in 1..=2 {
        test.ask(BLANKS, |random| Some(Letters(random.fill(&vec![blank; blanks]))));
    }
}

fn blank_in_equal_racks(test: &mut TestBuilder) {
    let Some(blank) = BLANK else { return };
    for blanks in 1..=2 {
        test.ask(BLANKS, |random| {
            let rack = random.fill(&vec![blank; blanks]);
            Some(Equality(rack, random.shuffled(rack)))
        });
    }
}

/// A blank is not the same tile as any letter.
fn blank_in_unequal_racks(test: &mut TestBuilder) {
    let Some(blank) = BLANK else { return };
    for blanks in 0..=1 {
        test.ask(BLANKS, |random| {
            let rack = random.fill(&vec![blank; blanks]);
            let place = random.below(rack.len());
            (rack[place] != blank)
                .then(|| Equality(rack, rack.changed(|tiles| tiles[place] = blank)))
        });
    }
}

/// Racks in which the blank makes a word that there would not be without it.
fn one_blank(test: &mut TestBuilder, ask: Ask) {
    let Some(blank) = BLANK else { return };
    for most_words in [20, 60, 60, 60, 120, 120].map(scaled) {
        test.ask(BLANKS, |random| {
            let word = random.choose(&LIST.playable)?;
            let start = &word.as_bytes()[1..word.len().min(3)];
            let rack = random.fill_distinct(&[&[blank], start].concat());
            (1..=most_words).contains(&LIST.word_count(rack)).then(|| ask(rack))
        });
    }
}

/// A blank in a word of every tile, a blank for a repeated letter, and two blanks.
fn blanks_at_the_edges(test: &mut TestBuilder, ask: Ask) {
    let Some(blank) = BLANK else { return };
    let longest = words_of_length(rack_size());
    for words in [&longest, &LIST.playable] {
        test.ask(BLANKS, |random| {
            let mut letters = random.choose(words)?.as_bytes().to_vec();
            let place = random.below(letters.len());
            letters[place] = blank;
            Some(ask(random.fill(&letters)))
        });
    }
    for (blanks, topic) in [(1, BLANKS), (1, BLANKS), (2, "a rack with two blanks")] {
        test.ask(topic, |random| {
            let rack = random
                .shaped(&[rack_size() - 2, 1, 1])
                .changed(|tiles| tiles[..blanks].fill(blank));
            (LIST.word_count(rack) > 0).then(|| ask(random.shuffled(rack)))
        });
    }
}
