//! The racks that ask the most of a solution. Code with a limit of its own, such as a buffer or a
//! count, goes wrong on one of these if it goes wrong on any.

use std::cmp::Reverse;
use std::sync::LazyLock;

use crate::questions::TestBuilder;
use crate::racks::{DrawRacks, Rack, letter_set, rack_size};
use crate::word_list::LIST;

/// The hardest racks of each kind are found among so many of the commonest letters.
const COMMON_LETTERS: usize = 13;

/// The hardest rack of one kind, and the next. Practice takes the second.
type Pair = Vec<Rack>;

/// Every rack of different, common letters.
static COMMON: LazyLock<Vec<Rack>> = LazyLock::new(|| {
    let letters = by_frequency(LIST.playable.iter().flat_map(|word| word.bytes()));
    let sets = (0u32..1 << COMMON_LETTERS).filter(|set| set.count_ones() as usize == rack_size());
    let rack = |set: u32| {
        let mut chosen = (0..COMMON_LETTERS).filter(|place| set >> place & 1 == 1);
        Rack::from_fn(|_| letters[chosen.next().expect("one for each tile")])
    };
    sets.map(rack).collect()
});

/// They spell the most words.
pub static RICHEST: LazyLock<Pair> = LazyLock::new(|| best(|rack| LIST.word_count(rack)));

/// The most words pass a first look at their letters, which does not count the tiles.
pub static MOST_CANDIDATES: LazyLock<Pair> =
    LazyLock::new(|| best(|rack| LIST.made_of(rack, 0).len()));

/// The longest words that have no more different letters than a rack has tiles.
static LONGEST_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let fits = |word: &&str| letter_set(word.as_bytes()).count_ones() as usize <= rack_size();
    let mut words: Vec<&str> = LIST.words.iter().copied().filter(fits).collect();
    let longest = words.iter().map(|word| word.len()).max();
    words.retain(|word| Some(word.len()) == longest);
    words
});

/// One of the pair, in an order that the secret decides.
pub fn one_of(pair: &[Rack], test: &mut TestBuilder) -> Rack {
    let rack = pair[usize::from(test.random.is_practice())];
    test.random.shuffled(rack)
}

/// A rack that has every letter of one of the longest words, and yet spells few.
pub fn for_a_longest_word(test: &mut TestBuilder) -> Option<Rack> {
    let random = &mut test.random;
    let racks = (0..20).filter_map(|_| {
        let word = random.choose(&LONGEST_WORDS)?;
        let letters: Vec<u8> =
            (b'A'..=b'Z').filter(|letter| word.as_bytes().contains(letter)).collect();
        Some(random.fill_distinct(&letters))
    });
    racks.min_by_key(|&rack| LIST.word_count(rack))
}

pub fn has_a_longest_word(rack: Rack) -> bool {
    LONGEST_WORDS.iter().any(|word| letter_set(word.as_bytes()) & !letter_set(&rack) == 0)
}

fn best(measure: impl Fn(Rack) -> usize) -> Pair {
    let mut racks = COMMON.clone();
    racks.sort_by_cached_key(|&rack| Reverse(measure(rack)));
    racks.truncate(2);
    racks
}

/// A to Z, with the one that `letters` has most often first.
fn by_frequency(letters: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut counts = [0; 256];
    letters.for_each(|letter| counts[usize::from(letter)] += 1);
    let mut alphabet: Vec<u8> = (b'A'..=b'Z').collect();
    alphabet.sort_by_key(|&letter| Reverse(counts[usize::from(letter)]));
    alphabet
}
