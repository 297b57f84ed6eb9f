//! The eight tests: which questions each one asks, and over which word lists.
//!
//! A test is drawn whole, from the stream "test N". Each comparison then takes its own questions.

use std::collections::HashSet;
use std::sync::LazyLock;

use grader::{Case, Random};

use crate::published::{self, PUBLIC};
use crate::questions::Question::{self, Equality, Letters, Scores, ScoresAfterWords, Words};
use crate::questions::{Entry, PLAIN, TestBuilder};
use crate::racks::{DrawRacks, Rack, rack_size, total_value};
use crate::short_list::ShortList;
use crate::word_list::{LIST, scaled};
use crate::{comparing, extras, making, spelling};

/// A longer batch needs a longer list for every rack in it; a shorter one, more lists.
const RACKS_IN_A_BATCH: usize = 12;

/// A slow solution is asked every practice question, and nobody learns from a longer answer.
const MOST_WORDS: usize = 60;

/// The questions of one test.
#[derive(Clone)]
struct Test {
    entries: Vec<Entry>,
    /// Those of `extras.rs`.
    extras: Vec<Entry>,
    over_whole_list: Vec<Entry>,
}

/// The practice questions of tests 1 to 6. Tests 7 and 8 use the racks of tests 5 and 6.
static PRACTICE: LazyLock<Vec<Test>> = LazyLock::new(|| {
    let practice = |number| {
        let mut test = draw(Random::practice(&label(number)), number, &HashSet::new());
        test.entries
            .splice(..0, plainest(number).into_iter().map(|plain| Entry::new(plain, PLAIN)));
        test
    };
    (1..=6).map(practice).collect()
});

/// The racks that hidden tests keep clear of, sorted so that none is even a rearrangement of one:
/// all that feedback may show, and the last few of each test's long answers.
static SHOWN: LazyLock<HashSet<Rack>> = LazyLock::new(|| {
    let of_test = |test: &'static Test| {
        let (short, long): (Vec<_>, Vec<_>) =
            test.entries.iter().partition(|entry| is_short(entry));
        short.into_iter().chain(long.into_iter().rev().take(6)).chain(&test.over_whole_list)
    };
    let entries = PRACTICE.iter().flat_map(of_test);
    entries.flat_map(|entry| entry.question.racks()).map(Rack::sorted).collect()
});

/// The rack that tests 5 to 8 begin with.
static OPENER: LazyLock<Rack> = LazyLock::new(spelling::opener);

/// The inputs of the test with this number, for the comparison whose questions are `wanted`.
pub fn cases(random: &Random, number: usize, wanted: fn(&Question) -> bool) -> Vec<Case> {
    let mut test = if random.is_practice() { practice(number) } else { hidden(random, number) };
    for entries in [&mut test.entries, &mut test.extras, &mut test.over_whole_list] {
        entries.retain(|entry| wanted(&entry.question));
    }
    let batches: Vec<Vec<Entry>> = if random.is_practice() || number <= 4 {
        vec![[test.entries, test.extras].concat()]
    } else {
        // Tests that start alike share the wait for an endless loop.
        let batches = test.entries.chunks(RACKS_IN_A_BATCH).map(<[Entry]>::to_vec);
        let opener = Some(opener(number)).filter(|entry| wanted(&entry.question));
        opener.map(|entry| vec![entry]).into_iter().chain(batches).chain([test.extras]).collect()
    };
    let serve = |batch: Vec<Entry>| {
        short_list(&batch, random.is_practice()).serve(batch.iter().map(Entry::case).collect())
    };
    batches
        .into_iter()
        .flat_map(serve)
        .chain(test.over_whole_list.iter().map(Entry::case))
        .collect()
}

fn label(number: usize) -> String {
    format!("test {number}")
}

fn draw(random: Random, number: usize, avoided: &HashSet<Rack>) -> Test {
    let mut test = TestBuilder::new(random, avoided);
    match number {
        1 => making::letters(&mut test),
        2 => making::counts_and_draws(&mut test),
        3 => comparing::equal(&mut test),
        4 => comparing::unequal(&mut test),
        5 => spelling::ordinary(&mut test, Words),
        6 => spelling::edges(&mut test, Words),
        7 => spelling::ordinary(&mut test, Scores),
        8 => spelling::edges(&mut test, Scores),
        _ => panic!("`draw` in suite.rs has no questions for test {number}"),
    }
    let entries = std::mem::take(&mut test.entries);
    extras::draw(&mut test, number);
    Test { entries, extras: test.entries, over_whole_list: test.over_whole_list }
}

fn hidden(random: &Random, number: usize) -> Test {
    let mut test = draw(random.stream(&label(number)), number, &SHOWN);
    // Nobody should fail a public check and yet pass every hidden test of its function.
    let public = |check| Entry::new(published::check(check), PUBLIC);
    match number {
        1 => test.over_whole_list.extend([1, 2].map(public)),
        3 | 4 => test.over_whole_list.push(public(number)),
        5..=8 => {
            let checks = if number < 7 { [5, 6] } else { [7, 8] }.map(public);
            let is_for_this_test = |entry: &Entry| is_ordinary(entry) == (number % 2 == 1);
            test.over_whole_list.splice(..0, checks.into_iter().filter(is_for_this_test));
        }
        _ => {}
    }
    test
}

/// Tests 5 and 7 ask only racks with no letter twice, so a fault with repeats costs 6 or 8 alone.
fn is_ordinary(entry: &Entry) -> bool {
    let rack = entry.question.racks()[0];
    rack.iter().collect::<HashSet<_>>().len() == rack.len()
}

fn practice(number: usize) -> Test {
    let mut test = PRACTICE[if number > 6 { number - 3 } else { number - 1 }].clone();
    if number > 4 {
        test.entries.insert(0, opener(number));
    }
    // A long answer teaches little, so it is asked for only if nothing else shows the fault.
    test.over_whole_list.extend(test.extras.extract_if(.., |entry| !is_short(entry)));
    test.entries.retain(is_short);
    if number > 6 {
        for entry in
            test.entries.iter_mut().chain(&mut test.extras).chain(&mut test.over_whole_list)
        {
            entry.question = Scores(entry.question.racks()[0]);
        }
        let after_words = Entry::new(ScoresAfterWords(*OPENER), spelling::ORDINARY);
        test.extras.extend((number == 8).then_some(after_words));
    }
    test
}

fn opener(number: usize) -> Entry {
    Entry::new(if number < 7 { Words(*OPENER) } else { Scores(*OPENER) }, spelling::ORDINARY)
}

fn is_short(entry: &Entry) -> bool {
    entry.question.word_count() <= scaled(MOST_WORDS)
}

fn short_list(batch: &[Entry], is_practice: bool) -> ShortList {
    // Comparing needs no words, unless it is done by them. To name that, the list must have some.
    let racks = batch.iter().enumerate().flat_map(|(index, entry)| {
        let is_telling = index % 40 == 0 || entry.topic == PLAIN || entry.topic.contains("spell");
        match entry.question {
            Equality(one, other) if is_practice && is_telling => vec![one, other],
            question => Vec::from_iter(question.spelling_rack()),
        }
    });
    ShortList::covering(racks)
}

/// The racks that a teacher would reach for, and enough at the ends of the list to be sure by.
fn plainest(number: usize) -> Vec<Question> {
    let alphabet = Rack::from_fn(|place| b'A' + place as u8);
    let ending_in = |end: &str| Rack::padded(end, b'A').reversed();
    match number {
        1 => [alphabet, alphabet.reversed(), published::resized("BANANAS")].map(Letters).to_vec(),
        3 => vec![
            Equality(published::ending_in_b(), published::starting_with_b()),
            Equality(alphabet, alphabet.reversed()),
        ],
        4 => {
            let plain = [
                Equality(ending_in("B"), ending_in("BB")),
                Equality(ending_in("C"), ending_in("BB")),
                Equality(published::all_a(), Rack::padded("", b'E')),
            ];
            plain.into_iter().chain(alike_in_scores().take(4)).collect()
        }
        6 => {
            let mut words = LIST.playable.iter();
            let ends = [words.next(), words.next_back()].into_iter().flatten();
            // Letters that spell little keep the answers short.
            ends.flat_map(|word| b"VQJ".map(|filler| Words(Rack::padded(word, filler)))).collect()
        }
        _ => Vec::new(),
    }
}

/// Racks with other words of the same values, to tell comparing words from comparing scores.
fn alike_in_scores() -> impl Iterator<Item = Question> {
    let values = |words: &[&str]| {
        let mut values: Vec<u32> = words.iter().map(|word| total_value(word.as_bytes())).collect();
        values.sort_unstable();
        values
    };
    let mut random = Random::practice("plainest");
    // A larger rack seldom has so few words.
    let tries = 3000 * rack_size().saturating_sub(6).max(1);
    (0..tries).filter_map(move |_| {
        let one = random.fill(b"");
        let other = one.changed(|tiles| tiles[0] = random.letter());
        let ours = Some(LIST.words_of(one)).filter(|words| words.len() < 4)?;
        let theirs = LIST.words_of(other);
        (ours != theirs && values(&ours) == values(&theirs)).then_some(Equality(one, other))
    })
}
