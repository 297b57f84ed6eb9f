//! Questions that close particular gaps: fixed answers, state that outlives a call, words that the
//! rack cannot spell, and the twists of `rules.rs`.
//!
//! They are drawn after a test's other questions, so adding one here moves no other rack.

use grader::Random;

use crate::comparing::xor;
use crate::hardest::{self, MOST_CANDIDATES, RICHEST};
use crate::published;
use crate::questions::Question::{Equality, Letters, Scores, ScoresAfterWords, Words};
use crate::questions::{Entry, TestBuilder};
use crate::racks::{DrawRacks, Rack, letter_set, rack_size, total_value};
use crate::rules::{BLANK, BONUS, SHORTEST_WORD};
use crate::spelling::{self, Ask, is_small, words_of_length};
use crate::unusual;
use crate::word_list::{LIST, scaled};

/// The topic of a rack that is asked for the sake of those before it.
const ASKED_AFTER: &str = "a rack that is asked after another much like it";

/// The topic of any question with a blank in it.
const BLANKS: &str = "a rack with a blank";

/// Adds the extra questions of the test with this number.
pub fn draw(test: &mut TestBuilder, number: usize) {
    let ask = if number < 7 { Words } else { Scores };
    match number {
        1 => {
            racks_much_alike(test, Letters);
            blank_in_letters(test);
        }
        3 => {
            plainly_unequal(test);
            blank_in_equal_racks(test);
        }
        4 => {
            test.ask("a rack and a copy of it", |random| {
                let rack = random.fill_distinct(b"");
                Some(Equality(rack, rack))
            });
            equal_and_then_unequal(test);
            alike_as_numbers(test);
            blank_in_unequal_racks(test);
        }
        5 | 7 => {
            one_blank(test, ask);
            lengths_that_matter(test, ask);
        }
        6 | 8 => {
            hardest_racks(test, ask, number);
            unusual::words(test, ask);
            racks_much_alike(test, ask);
            if number == 8 {
                after_words(test);
            }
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

/// Pairs whose sorted letters make the same number in each base, whichever end is read first.
fn alike_as_numbers(test: &mut TestBuilder) {
    for base in 2..=24 {
        for (rise, fall) in [(1, base), (base, 1)] {
            test.ask("different racks whose letters add up alike", |random| {
                let low = b'A' + random.below(usize::from(25 - base)) as u8;
                let high = low + base + 1;
                let before: Vec<u8> = (2..rack_size()).map(|_| random.range(b'A'..=low)).collect();
                let mut with = |last: [u8; 2]| random.fill(&[&before[..], &last].concat());
                Some(Equality(with([low, high]), with([low + rise, high - fall])))
            });
        }
    }
}

/// Test 6 asks those whose difficulty lies in other words over the whole list. Some call `words`
/// again for every score, so test 8 asks them over a short list that has those other words.
fn hardest_racks(test: &mut TestBuilder, ask: Ask, number: usize) {
    let richest = hardest::one_of(&RICHEST, test);
    test.ask_again("a rack that spells very many words", ask(richest));
    let fullest = hardest::one_of(&MOST_CANDIDATES, test);
    let topic = "a rack whose letters are all that very many words have, long ones too";
    let entries = if number == 6 { &mut test.over_whole_list } else { &mut test.entries };
    entries.push(Entry::new(ask(fullest), topic));
    // A pass over the whole list is slow, and that rack may have a longest word already.
    let is_needed_in_full = number == 6 && !hardest::has_a_longest_word(fullest);
    let topic = "a rack whose letters are all that some very long word has";
    let longest = hardest::for_a_longest_word(test).map(|rack| Entry::new(ask(rack), topic));
    if is_needed_in_full { &mut test.over_whole_list } else { &mut test.entries }.extend(longest);
}

/// A rack with a letter twice, and racks that a solution which remembers answers may take for it.
fn much_alike(random: &mut Random) -> Option<(Rack, Vec<Rack>)> {
    let word = random.choose(&LIST.playable)?;
    let rack = random.fill(word.as_bytes());
    let (last, from, to) = (rack.len() - 1, random.below(rack.len()), random.below(rack.len()));
    let same_letters = rack.changed(|tiles| tiles[to] = tiles[from]);
    let others = vec![
        same_letters,
        rack.changed(|tiles| tiles[0] = random.letter()),
        rack.changed(|tiles| tiles[last] = random.letter()),
        // The codes of these letters have the same sum.
        rack.changed(|tiles| (tiles[0], tiles[last]) = (tiles[0] + 1, tiles[last] - 1)),
    ];
    let is_telling = |other: &Rack| {
        other.iter().all(u8::is_ascii_uppercase)
            && is_small(*other)
            && LIST.word_count(*other) != LIST.word_count(rack)
    };
    let is_fit = letter_set(&rack) == letter_set(&same_letters)
        && is_small(rack)
        && others.iter().all(is_telling);
    is_fit.then_some((rack, others))
}

/// Such racks one after another, and then the first again: as it was, and in another order.
fn racks_much_alike(test: &mut TestBuilder, ask: Ask) {
    let mut later = Vec::new();
    test.ask("a rack with repeated letters", |random| {
        let (rack, others) = much_alike(random)?;
        later = [others, vec![rack, rack.reversed()]].concat();
        Some(ask(rack))
    });
    later.into_iter().for_each(|rack| test.ask_again(ASKED_AFTER, ask(rack)));
}

/// The same for `==`: an answer that is kept for one pair must not serve for the next.
fn equal_and_then_unequal(test: &mut TestBuilder) {
    let found = (0..400).find_map(|_| much_alike(&mut test.random));
    let Some((rack, others)) = found else { return };
    test.ask_again("a rack and a copy of it", Equality(rack, rack));
    others.into_iter().for_each(|other| test.ask_again(ASKED_AFTER, Equality(rack, other)));
}

/// The public checks ask for the words of one rack, and then for its scores.
fn after_words(test: &mut TestBuilder) {
    test.ask_again(published::PUBLIC, ScoresAfterWords(published::check(7).racks()[0]));
    spelling::spelling(
        test,
        "a rack whose words were asked for first",
        ScoresAfterWords,
        &LIST.playable,
        is_small,
    );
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
