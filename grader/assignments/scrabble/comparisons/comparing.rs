//! The questions of tests 3 and 4: racks that are equal, and racks that only nearly are.

use std::collections::HashMap;

use grader::Random;

use crate::published::{all_a, ending_in_b, starting_with_b};
use crate::questions::Question::{self, Equality, Unchanged};
use crate::questions::TestBuilder;
use crate::racks::{DrawRacks, Rack, letter_set, rack_size, shapes, total_value};
use crate::word_list::LIST;

/// The topic of the pairs that the sheet prints.
const ON_THE_SHEET: &str = "the sheet's own example";

pub fn equal(test: &mut TestBuilder) {
    let shuffled = |random: &mut Random, rack: Rack| Some(Equality(rack, random.shuffled(rack)));
    for letter in b'A'..=b'Z' {
        test.ask("the same tiles in another order", |random| {
            let rack = random.fill_distinct(&[letter]);
            shuffled(random, rack)
        });
        test.ask("the same repeated tiles in another order", |random| {
            let rack = random.fill(&[letter; 2]);
            shuffled(random, rack)
        });
    }
    for shape in shapes() {
        let rearranged: [fn(&mut [u8]); 4] =
            [|_| {}, |tiles| tiles.reverse(), |tiles| tiles.rotate_left(1), |tiles| tiles.sort()];
        for rearrange in rearranged {
            test.ask("the same tiles, some repeated", |random| {
                Some(changed(random.shaped(&shape), rearrange))
            });
        }
    }
    for first in 0..rack_size() {
        for second in 0..first {
            test.ask("the same tiles with two swapped", |random| {
                Some(changed(random.fill_distinct(b""), |tiles| tiles.swap(first, second)))
            });
        }
    }
    for _ in 0..3 {
        test.ask("equal racks that spell nothing", |random| {
            let rack = wordless(random)?;
            shuffled(random, rack)
        });
        test.ask("equal racks of high-scoring letters", |random| {
            let rack = random.fill(b"ZZZQXY");
            shuffled(random, rack)
        });
        test.ask("racks after they were compared", |random| {
            let rack = random.fill_distinct(b"");
            Some(Unchanged(rack, random.shuffled(rack)))
        });
    }
    test.ask_just(ON_THE_SHEET, Equality(ending_in_b(), starting_with_b()));
    test.ask_just(ON_THE_SHEET, Equality(all_a(), all_a()));
}

pub fn unequal(test: &mut TestBuilder) {
    // These come first: comparing by words is slow, and they end such a test at once.
    for _ in 0..4 {
        test.ask("different racks that spell nothing", |random| {
            differing(wordless(random)?, wordless(random)?)
        });
    }
    test.ask_just(ON_THE_SHEET, Equality(all_a(), starting_with_b()));
    for _ in 0..8 {
        test.ask("unrelated racks", |random| {
            differing(random.fill_distinct(b""), random.fill_distinct(b""))
        });
    }
    one_tile_apart(test);
    other_counts(test);
    alike_in_summary(test);
}

fn one_tile_apart(test: &mut TestBuilder) {
    const TOPIC: &str = "racks that differ in one tile";
    for place in 0..rack_size() {
        // In rack order, and then in sorted order with the other tiles left where they are.
        test.ask(TOPIC, |random| replaced(random.fill_distinct(b""), place, random.letter()));
        for _ in 0..2 {
            test.ask(TOPIC, |random| {
                let rack = random.fill_distinct(b"").sorted();
                let next = rack[place] + 1;
                replaced(rack, place, next).filter(|_| next <= b'Z' && rack.count(next) == 0)
            });
        }
    }
    for shape in shapes() {
        test.ask(TOPIC, |random| {
            replaced(random.shaped(&shape), random.below(rack_size()), random.letter())
        });
    }
    for one in b'A'..=b'Z' {
        for other in b'A'..one {
            test.ask(TOPIC, |random| {
                let common = random.fill(b"");
                let mut with =
                    |letter| random.fill(&[&common[..rack_size() - 1], &[letter]].concat());
                differing(with(one), with(other))
            });
        }
    }
}

fn other_counts(test: &mut TestBuilder) {
    for shape in shapes() {
        // One tile takes the letter of another: a subset of the letters, or the same ones.
        for keeps_every_letter in [true, true, false] {
            test.ask("the same letters in different numbers", |random| {
                let rack = random.shaped(&shape);
                let (from, to) = (random.below(rack_size()), random.below(rack_size()));
                let fits = (rack.count(rack[to]) > 1) == keeps_every_letter;
                replaced(rack, to, rack[from]).filter(|_| fits)
            });
        }
        test.ask("the same letters in different numbers", |random| {
            let rack = random.shaped(&shape);
            let (one, other) = (random.choose(&rack)?, random.choose(&rack)?);
            let swap = |tile| {
                if tile == one {
                    other
                } else if tile == other {
                    one
                } else {
                    tile
                }
            };
            differing(rack, Rack::from_fn(|place| swap(rack[place])))
        });
    }
    for copies in 2..=rack_size() {
        test.ask("racks that differ in a repeated letter", |random| {
            let common = random.fill(b"");
            let mut with_copies = || {
                let letter = random.letter();
                random.fill(&[&common[copies..], &vec![letter; copies]].concat())
            };
            differing(with_copies(), with_copies())
        });
    }
    // Counts packed into the digits of one number carry over: 2 + 4 = 2 + 2 + 2 in base two.
    for base in 2..rack_size() {
        for reversed in [false, true] {
            test.ask("racks that differ in a repeated letter", |random| {
                let middle = b'B' + random.below(24) as u8;
                let (low, high) =
                    if reversed { (middle + 1, middle - 1) } else { (middle - 1, middle + 1) };
                let common = &random.fill(b"")[base + 1..];
                let carried = random.fill(&[common, &vec![low; base], &[high]].concat());
                differing(carried, random.fill(&[common, &vec![middle; base + 1]].concat()))
            });
        }
    }
}

/// Pairs that agree in a number which students are tempted to compare instead of the tiles.
fn alike_in_summary(test: &mut TestBuilder) {
    fn sum(rack: Rack, power: u32) -> u64 {
        rack.iter().map(|&tile| u64::from(tile).pow(power)).sum()
    }
    fn product(rack: Rack, first: u8) -> u64 {
        rack.iter().map(|&tile| u64::from(tile - b'A' + first)).fold(1, u64::wrapping_mul)
    }
    let summaries: [fn(Rack) -> [u64; 3]; 11] = [
        |rack| [sum(rack, 1), 0, 0],
        |rack| [sum(rack, 1), xor(rack), 0],
        |rack| [sum(rack, 1), sum(rack, 2), 0],
        |rack| [sum(rack, 1), sum(rack, 2), sum(rack, 3)],
        |rack| [sum(rack, 1), letter_set(&rack).into(), 0],
        |rack| [sum(rack, 1), total_value(&rack).into(), 0],
        |rack| [letter_set(&rack).into(), total_value(&rack).into(), 0],
        |rack| [product(rack, b'A'), 0, 0],
        |rack| [product(rack, b'A'), sum(rack, 1), 0],
        |rack| [product(rack, 1), sum(rack, 1), 0],
        |rack| [product(rack, 2), 0, 0],
    ];
    for summary in summaries {
        // Among a few thousand racks, two agree by chance.
        let mut seen = HashMap::new();
        for _ in 0..2 {
            test.ask("different racks whose letters add up alike", |random| {
                (0..100).find_map(|_| {
                    let rack = random.fill(b"");
                    differing(seen.insert(summary(rack), rack)?, rack)
                })
            });
        }
    }
    for _ in 0..4 {
        test.ask("different racks that spell the same words", |random| {
            let rack = random.fill(b"");
            let pair = replaced(rack, random.below(rack_size()), random.letter())?;
            let places = LIST.places(rack);
            (!places.is_empty() && places == LIST.places(pair.racks()[1])).then_some(pair)
        });
    }
}

fn changed(rack: Rack, change: impl FnOnce(&mut [u8])) -> Question {
    Equality(rack, rack.changed(change))
}

fn replaced(rack: Rack, place: usize, letter: u8) -> Option<Question> {
    (rack[place] != letter).then(|| changed(rack, |tiles| tiles[place] = letter))
}

fn differing(first: Rack, second: Rack) -> Option<Question> {
    (first.sorted() != second.sorted()).then_some(Equality(first, second))
}

/// The letters' codes, combined with XOR.
pub fn xor(rack: Rack) -> u64 {
    rack.iter().fold(0, |all, &tile| all ^ u64::from(tile))
}

/// A rack that spells nothing, if one turns up soon.
pub fn wordless(random: &mut Random) -> Option<Rack> {
    (0..50).map(|_| random.fill(b"")).find(|&rack| LIST.places(rack).is_empty())
}
