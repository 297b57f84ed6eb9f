//! Racks for words of unusual shapes. A search that takes a short cut, by the order of the letters
//! or by what words usually look like, loses just these.

use std::sync::LazyLock;

use crate::questions::TestBuilder;
use crate::racks::{DrawRacks, Rack, letter_set, rack_size};
use crate::spelling::{Ask, is_small, words_of_length};
use crate::word_list::LIST;

/// What a word is like, in words that give no rack away, and the test for that.
type Shape = (&'static str, fn(&[u8]) -> bool);

const SHAPES: [Shape; 7] = [
    ("the first that its tiles can make", |word| word.is_sorted()),
    ("the last that its tiles can make", |word| word.iter().rev().is_sorted()),
    ("the same backwards", |word| word.iter().eq(word.iter().rev())),
    ("made of few different letters", |word| {
        2 * letter_set(word).count_ones() as usize <= word.len()
    }),
    ("without a vowel", |word| letter_set(word) & letter_set(b"AEIOUY") == 0),
    ("all vowels", |word| letter_set(word) & !letter_set(b"AEIOU") == 0),
    ("with a Q but no U", |word| word.contains(&b'Q') && !word.contains(&b'U')),
];

/// The longest playable words of each shape.
static LONGEST: LazyLock<[Vec<&str>; 7]> =
    LazyLock::new(|| SHAPES.map(|(_, has_it)| longest(has_it)));

/// For each shape, a rack that spells one of the longest such words. Then a word of every tile, with
/// the tiles lying in its order, and in the opposite one.
pub fn words(test: &mut TestBuilder, ask: Ask) {
    for ((shape, _), words) in SHAPES.iter().zip(&*LONGEST) {
        // The list may have just one or two, so practice and the hidden tests may share them.
        let racks = (0..8).filter_map(|_| {
            let word = test.random.choose(words)?;
            Some(test.random.fill(word.as_bytes()))
        });
        if let Some(rack) = racks.min_by_key(|&rack| LIST.word_count(rack)) {
            test.ask_again(&format!("a rack with a word that is {shape}"), ask(rack));
        }
    }
    let words = words_of_length(rack_size());
    for laid_out in [|rack| rack, Rack::reversed] {
        test.ask("a rack whose tiles lie in the order of a word, or against it", |random| {
            let rack = Rack::padded(random.choose(&words)?, b'V');
            is_small(rack).then(|| ask(laid_out(rack)))
        });
    }
}

fn longest(has_it: fn(&[u8]) -> bool) -> Vec<&'static str> {
    let mut words = LIST.playable.clone();
    words.retain(|word| has_it(word.as_bytes()));
    let most = words.iter().map(|word| word.len()).max();
    words.retain(|word| Some(word.len()) == most);
    words
}
