//! The questions of tests 5 to 8: racks for `words` and `scores`.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use grader::Random;

use crate::comparing::wordless;
use crate::published;
use crate::questions::{Question, TestBuilder};
use crate::racks::{DrawRacks, Rack, letter_set, rack_size, size_in_words, total_value};
use crate::word_list::{LIST, scaled};

/// The topic of a rack that is no edge case.
pub const ORDINARY: &str = "an ordinary rack";

/// The topic of a rack with a letter more than once.
const REPEATS: &str = "a rack with repeated letters";

/// The topic of a rack whose words a loop that is off by one would lose.
const ENDS: &str = "the first or last words of the list";

/// `Question::Words` or `Question::Scores`.
pub type Ask = fn(Rack) -> Question;

/// For each letter and each count up to four, the playable words with that many of it or more.
static WITH_COPIES: LazyLock<Vec<[Vec<&str>; 4]>> = LazyLock::new(|| {
    let mut with_copies: Vec<[Vec<&str>; 4]> = vec![Default::default(); 26];
    for &word in &LIST.playable {
        let mut counts = [0; 26];
        for letter in word.bytes().map(|letter| usize::from(letter - b'A')) {
            if let Some(found) = with_copies[letter].get_mut(counts[letter]) {
                found.push(word);
            }
            counts[letter] += 1;
        }
    }
    with_copies
});

/// For each letter, the short words that have it and repeat no letter.
static PLAIN_WORDS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let is_plain = |word: &&str| {
        word.len() <= 5.min(rack_size() - 1)
            && letter_set(word.as_bytes()).count_ones() as usize == word.len()
    };
    WITH_COPIES.iter().map(|words| words[0].iter().copied().filter(is_plain).collect()).collect()
});

/// The playable words, with the most valuable first.
static BY_VALUE: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let mut words = LIST.playable.clone();
    words.sort_by_cached_key(|word| Reverse(total_value(word.as_bytes())));
    words
});

/// No edge case: distinct letters, no word of every tile, nothing from the ends of the list.
fn is_ordinary(rack: Rack, words: RangeInclusive<usize>) -> bool {
    let places = LIST.places(rack);
    let last = LIST.words.len() - 1;
    let is_edge =
        |&place: &usize| place == 0 || place == last || LIST.words[place].len() == rack_size();
    words.contains(&places.len()) && !rack.has_repeats() && !places.iter().any(is_edge)
}

/// An ordinary rack with few words, so that it is quick to score and easy to follow.
/// It is the same in every course.
pub fn opener() -> Rack {
    let mut random = Random::practice("opener");
    let ordinary =
        (0..2000).map(|_| random.fill_distinct(b"")).find(|&rack| is_ordinary(rack, 4..=6));
    let middle = LIST.playable.get(LIST.playable.len() / 2).unwrap_or(&"");
    ordinary.unwrap_or_else(|| random.fill_distinct(middle.as_bytes()))
}

pub fn ordinary(test: &mut TestBuilder, ask: Ask) {
    for words in PLAIN_WORDS.iter() {
        for size in [1..=scaled(12), scaled(12) + 1..=scaled(120)] {
            test.ask(ORDINARY, |random| {
                let word = random.choose(words)?;
                let rack = random.fill_distinct(word.as_bytes());
                is_ordinary(rack, size.clone()).then(|| ask(rack))
            });
        }
    }
    // Its words lie near both ends of the list. They are few, for those who search once for each.
    test.ask_over_whole_list(ORDINARY, |random| {
        let late = b'W' + random.below(4) as u8;
        let rack = random.fill_distinct(&[b'A', late]);
        let places = LIST.places(rack);
        let all = LIST.words.len();
        let spans = *places.first()? < all / 16 && *places.last()? > all - all / 16;
        (spans && is_ordinary(rack, 8..=scaled(20))).then(|| ask(rack))
    });
}

pub fn edges(test: &mut TestBuilder, ask: Ask) {
    repeats(test, ask);
    sizes(test, ask);
    ends(test, ask);
}

/// Asks about a rack that spells one of `words`, and is `wanted`.
pub fn spelling(
    test: &mut TestBuilder,
    topic: &str,
    ask: Ask,
    words: &[&str],
    wanted: impl Fn(Rack) -> bool,
) {
    test.ask(topic, |random| {
        let word = random.choose(words)?;
        Some(random.fill(word.as_bytes())).filter(|&rack| wanted(rack)).map(ask)
    });
}

/// Whether the rack's words are few enough to read through.
pub fn is_small(rack: Rack) -> bool {
    LIST.word_count(rack) <= scaled(60)
}

/// The playable words with so many letters.
pub fn words_of_length(length: usize) -> Vec<&'static str> {
    LIST.playable.iter().copied().filter(|word| word.len() == length).collect()
}

fn repeats(test: &mut TestBuilder, ask: Ask) {
    for by_count in WITH_COPIES.iter() {
        // A letter that no word doubles is still covered once.
        let words = if by_count[1].is_empty() { &by_count[0] } else { &by_count[1] };
        spelling(test, REPEATS, ask, words, is_small);
    }
    for (copies, racks) in [(3, 5), (4, 3)] {
        let words: Vec<&str> =
            WITH_COPIES.iter().flat_map(|by_count| &by_count[copies - 1]).copied().collect();
        for _ in 0..racks {
            spelling(test, REPEATS, ask, &words, is_small);
        }
    }
    // More copies than any word needs: these groups of equal letters, and one letter for the rest.
    for others in [&[2, 2][..], &[3], &[1, 1], &[2], &[1], &[]] {
        let shape = [&[rack_size() - others.iter().sum::<usize>()], others].concat();
        test.ask(REPEATS, |random| {
            Some(random.shaped(&shape)).filter(|&rack| LIST.word_count(rack) > 0).map(ask)
        });
    }
    test.ask(REPEATS, |random| Some(ask(random.shaped(&[rack_size()]))));
    test.ask_just(REPEATS, ask(published::all_a()));
}

fn sizes(test: &mut TestBuilder, ask: Ask) {
    let article = if rack_size() == 8 { "an" } else { "a" };
    let topic = format!("a rack that spells {article} {}-letter word", size_in_words());
    let longest = words_of_length(rack_size());
    for _ in 0..2 {
        spelling(test, &topic, ask, &longest, |rack| !rack.has_repeats());
        spelling(test, &topic, ask, &longest, |rack| {
            rack.has_repeats() && LIST.word_count(rack) <= scaled(25)
        });
        spelling(test, &topic, ask, &longest, |rack| {
            LIST.words_of(rack).iter().filter(|word| word.len() == rack.len()).count() > 1
        });
        test.ask("a rack that spells nothing", |random| wordless(random).map(ask));
        for few in [1, 2] {
            test.ask("a rack that spells very few words", |random| {
                Some(random.fill(b"")).filter(|&rack| LIST.word_count(rack) == few).map(ask)
            });
        }
    }
    // The very highest scores, and one that differs from course to course.
    for among in [4, 40] {
        let best = &BY_VALUE[..BY_VALUE.len().min(among)];
        spelling(test, "a rack of high-scoring letters", ask, best, |_| true);
    }
    // The richest of many: more words than a byte can count, in a list of any size.
    test.ask("a rack that spells very many words", |random| {
        let common = (0..150).map(|_| {
            let mut letters = *b"STRLNPDI";
            random.shuffle(&mut letters[1..]);
            random.fill(&[b"AE", &letters[..]].concat())
        });
        let mut racks: Vec<Rack> = common.map(Rack::sorted).collect();
        racks.sort_unstable();
        racks.dedup();
        racks.sort_by_cached_key(|&rack| Reverse(LIST.word_count(rack)));
        let rack = random.choose(&racks[..racks.len().min(8)])?;
        Some(ask(random.shuffled(rack)))
    });
}

fn ends(test: &mut TestBuilder, ask: Ask) {
    let words = &LIST.playable;
    let (Some(&first), Some(&last)) = (words.first(), words.last()) else { return };
    for word in words.iter().take(2).chain(words.iter().rev().take(2)) {
        spelling(test, ENDS, ask, &[word], |_| true);
    }
    // Those who search by first letter can lose the word on either side of a change of it.
    let borders = words.windows(2).filter(|pair| pair[0][..1] != pair[1][..1]);
    let mut borders: Vec<&[&str]> = borders.collect();
    test.random.shuffle(&mut borders);
    for word in borders.iter().take(5).copied().flatten() {
        spelling(test, "the first or last word with some initial", ask, &[word], |_| true);
    }
    let both = format!("{first}{last}");
    for letters in if both.len() < rack_size() { vec![both.as_str()] } else { vec![first, last] } {
        test.ask_over_whole_list(ENDS, |random| Some(ask(random.fill(letters.as_bytes()))));
    }
}
