//! Finds a solution that loses words by their places in the list: every ten thousandth, say, or
//! the last of each chunk.
//!
//! A rack spells too few real words to show that. So one rack is asked over a made-up list, in which
//! it spells thousands of lines in a row. Whoever fails there, or over any other short list, is asked
//! the racks of [`reserve`], and only those can cost a mark.

use grader::{Case, Random};

use crate::questions::Question::Words;
use crate::racks::{DrawRacks, Rack};
use crate::short_list::WORD_LIST_FILE;
use crate::spelling::Ask;
use crate::word_list::{LIST, is_playable};

const TOPIC: &str = "a rack whose words lie at particular places in the list";

/// Seven tiles can be laid out in so many ways.
const ARRANGEMENTS: usize = 13_699;

/// The largest round number that is tried as a period.
const LONGEST_PERIOD: usize = 100_000;

/// The reserve has a word at every remainder of this, and so of each number that divides it.
const CYCLE: usize = 10_000;

/// Each rack of the reserve is the best of so many.
const TRIES: usize = 24;

/// A rack over a list of its own arrangements: most of them in a row, and the rest on both sides of
/// each round place after that.
pub fn made_up_list(random: &mut Random) -> Vec<Case> {
    // The rack has no A, so a line that goes on with one is not spelt, and keeps the list in order.
    let mut letters: Vec<u8> = (b'B'..=b'Z').collect();
    random.shuffle(&mut letters);
    let rack = Rack::from_fn(|place| letters[place]);
    let mut spelt = Vec::new();
    arrange(&mut String::new(), &rack.sorted(), &mut spelt);

    let round: Vec<usize> = round_periods().collect();
    let in_a_row = spelt.len() - (3 * round.len()).min(spelt.len() * 3 / 4);
    let beside = round.iter().flat_map(|place| place - 2..=*place);
    let places = (0..in_a_row).chain(beside.filter(|place| *place >= in_a_row));
    let mut lines: Vec<String> = Vec::new();
    for (place, word) in places.take_while(|place| *place < LIST.words.len()).zip(spelt) {
        let last = lines.last().cloned().unwrap_or_default();
        let letter = |number: usize| char::from(b'A' + (number % 26) as u8);
        let filler = |n| format!("{last}A{}{}{}", letter(n / 676), letter(n / 26), letter(n));
        lines.extend((0..place.saturating_sub(lines.len())).map(filler));
        lines.push(word);
    }
    // It is far longer than other short lists.
    let case = Words(rack).case(TOPIC).time(5.0);
    Case::with_shortcut(vec![case], WORD_LIST_FILE, &lines.join("\r\n"))
}

/// Adds what `start` can become with these sorted tiles, in dictionary order.
fn arrange(start: &mut String, tiles: &[u8], found: &mut Vec<String>) {
    for (place, &tile) in tiles.iter().enumerate() {
        if found.len() == ARRANGEMENTS {
            return;
        }
        start.push(char::from(tile));
        found.extend(is_playable(start).then(|| start.clone()));
        arrange(start, &[&tiles[..place], &tiles[place + 1..]].concat(), found);
        start.pop();
    }
}

/// The sizes that people choose, in order.
fn round_periods() -> impl Iterator<Item = usize> {
    (1..=LONGEST_PERIOD).filter(|period| period % 1000 == 0 || period % 4096 == 0)
}

/// At most `most` racks for the whole list, with those for the likeliest faults first. Between them
/// they spell a word that each of these faults loses, if it loses any that can be played.
pub fn reserve(random: &mut Random, ask: Ask, most: usize) -> Vec<Case> {
    let length = LIST.words.len();
    let shares =
        (2..=16).chain([32, 64]).flat_map(|parts| [length / parts, length.div_ceil(parts)]);
    let chunks = round_periods().chain(shares).filter(|size| *size > 0);
    // Each fault is the first place that it loses, and its period.
    let faults = (chunks.flat_map(|size| [(size - 1, size), (size, size)]))
        .chain((0..CYCLE).map(|first| (first, CYCLE)))
        .chain((2..=ARRANGEMENTS).map(|period| (period - 1, period)));

    let (mut is_spelt, mut is_met) = (vec![false; length], vec![false; CYCLE]);
    let mut cases = Vec::new();
    for (first, period) in faults {
        let lost = || (first..length).step_by(period);
        if cases.len() == most || lost().any(|place| is_spelt[place]) {
            continue;
        }
        let words: Vec<&str> =
            lost().map(|place| LIST.words[place]).filter(|word| is_playable(word)).collect();
        let racks = (0..TRIES).filter_map(|_| {
            let word = random.choose(&words)?;
            let mut common = *b"AEIOSTRLNDPM";
            random.shuffle(&mut common);
            Some(random.fill(&[word.as_bytes(), &common].concat()))
        });
        let gain = |rack: &Rack| {
            LIST.places(*rack).into_iter().filter(|place| !is_met[place % CYCLE]).count()
        };
        let Some(rack) = racks.max_by_key(gain) else { continue };
        for place in LIST.places(rack) {
            (is_spelt[place], is_met[place % CYCLE]) = (true, true);
        }
        cases.push(ask(rack).case(TOPIC).in_reserve());
    }
    cases
}
