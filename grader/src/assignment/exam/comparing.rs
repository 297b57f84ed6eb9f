//! Tests 3 and 4: racks that are equal, and racks that only nearly are.

use std::collections::HashMap;

use super::super::question::Question::{self, Compare};
use super::super::{Rack, WordList, score};
use super::making::SHAPES;
use super::{Dice, Paper};

pub fn equal(paper: &mut Paper) {
    let shuffled = |dice: &mut Dice, rack: Rack| Some(Compare(rack, dice.shuffled(rack)));
    for letter in b'A'..=b'Z' {
        paper.ask("the same tiles in another order", |dice| {
            let rack = dice.fill_distinct(&[letter]);
            shuffled(dice, rack)
        });
        paper.ask("the same repeated tiles in another order", |dice| {
            let rack = dice.fill(&[letter; 2]);
            shuffled(dice, rack)
        });
    }
    for shape in SHAPES {
        let rearranged: [fn(&mut [u8; 7]); 4] =
            [|_| {}, |tiles| tiles.reverse(), |tiles| tiles.rotate_left(1), |tiles| tiles.sort()];
        for rearrange in rearranged {
            paper.ask("the same tiles, some repeated", |dice| {
                Some(changed(dice.shaped(shape), rearrange))
            });
        }
    }
    for first in 0..7 {
        for second in 0..first {
            paper.ask("the same tiles with two swapped", |dice| {
                Some(changed(dice.fill_distinct(b""), |tiles| tiles.swap(first, second)))
            });
        }
    }
    for _ in 0..3 {
        let list = paper.list;
        paper.ask("equal racks that spell nothing", |dice| {
            let rack = wordless(dice, list)?;
            shuffled(dice, rack)
        });
        paper.ask("equal racks of high-scoring letters", |dice| {
            let rack = dice.fill(b"ZZZQXY");
            shuffled(dice, rack)
        });
        paper.ask("racks after they were compared", |dice| {
            let rack = dice.fill_distinct(b"");
            Some(Question::Undisturbed(rack, dice.shuffled(rack)))
        });
    }
    paper.ask_just("the sheet's own example", Compare(Rack::of("AAAAAAB"), Rack::of("BAAAAAA")));
    paper.ask_just("the sheet's own example", Compare(Rack::of("AAAAAAA"), Rack::of("AAAAAAA")));
}

pub fn unequal(paper: &mut Paper) {
    let list = paper.list;
    // These come first: comparing by words is slow, and they end such a test at once.
    for _ in 0..4 {
        paper.ask("different racks that spell nothing", |dice| {
            differing(wordless(dice, list)?, wordless(dice, list)?)
        });
    }
    paper.ask_just("the sheet's own example", Compare(Rack::of("AAAAAAA"), Rack::of("BAAAAAA")));
    for _ in 0..8 {
        paper.ask("unrelated racks", |dice| {
            differing(dice.fill_distinct(b""), dice.fill_distinct(b""))
        });
    }
    one_tile_apart(paper);
    other_counts(paper);
    alike_in_summary(paper);
}

fn one_tile_apart(paper: &mut Paper) {
    const TOPIC: &str = "racks that differ in one tile";
    for place in 0..7 {
        // In rack order, and then in sorted order with the other tiles left where they are.
        paper.ask(TOPIC, |dice| replaced(dice.fill_distinct(b""), place, dice.letter()));
        for _ in 0..2 {
            paper.ask(TOPIC, |dice| {
                let rack = dice.fill_distinct(b"").sorted();
                let next = rack.0[place] + 1;
                replaced(rack, place, next).filter(|_| next <= b'Z' && rack.count(next) == 0)
            });
        }
    }
    for shape in SHAPES {
        paper.ask(TOPIC, |dice| replaced(dice.shaped(shape), dice.below(7), dice.letter()));
    }
    for one in b'A'..=b'Z' {
        for other in b'A'..one {
            paper.ask(TOPIC, |dice| {
                let common = dice.fill(b"").0;
                let mut with = |letter| dice.fill(&[&common[..6], &[letter]].concat());
                differing(with(one), with(other))
            });
        }
    }
}

fn other_counts(paper: &mut Paper) {
    for shape in SHAPES {
        // One tile takes the letter of another: a subset of the letters, or the same ones.
        for keeps_every_letter in [true, true, false] {
            paper.ask("the same letters in different numbers", |dice| {
                let rack = dice.shaped(shape);
                let (from, to) = (dice.below(7), dice.below(7));
                let fits = (rack.count(rack.0[to]) > 1) == keeps_every_letter;
                replaced(rack, to, rack.0[from]).filter(|_| fits)
            });
        }
        paper.ask("the same letters in different numbers", |dice| {
            let rack = dice.shaped(shape);
            let (one, other) = (dice.pick(&rack.0)?, dice.pick(&rack.0)?);
            let swap = |tile| {
                if tile == one {
                    other
                } else if tile == other {
                    one
                } else {
                    tile
                }
            };
            differing(rack, Rack(rack.0.map(swap)))
        });
    }
    for copies in 2..=7 {
        paper.ask("racks that differ in a repeated letter", |dice| {
            let common = dice.fill(b"").0;
            let mut with_copies = || {
                let letter = dice.letter();
                dice.fill(&[&common[copies..], &vec![letter; copies]].concat())
            };
            differing(with_copies(), with_copies())
        });
    }
    // Counts packed into the digits of one number carry over: 2 + 4 = 2 + 2 + 2 in base two.
    for base in 2..=6 {
        for reversed in [false, true] {
            paper.ask("racks that differ in a repeated letter", |dice| {
                let middle = b'B' + dice.below(24) as u8;
                let (low, high) =
                    if reversed { (middle + 1, middle - 1) } else { (middle - 1, middle + 1) };
                let common = &dice.fill(b"").0[base + 1..];
                let carried = dice.fill(&[common, &vec![low; base], &[high]].concat());
                differing(carried, dice.fill(&[common, &vec![middle; base + 1]].concat()))
            });
        }
    }
}

/// Pairs that agree in a number which students are tempted to compare instead of the tiles.
fn alike_in_summary(paper: &mut Paper) {
    fn sum(rack: Rack, power: u32) -> u64 {
        rack.0.iter().map(|&tile| u64::from(tile).pow(power)).sum()
    }
    fn product(rack: Rack, first: u8) -> u64 {
        rack.0.iter().map(|&tile| u64::from(tile - b'A' + first)).product()
    }
    fn xor(rack: Rack) -> u64 {
        rack.0.iter().fold(0, |all, &tile| all ^ u64::from(tile))
    }
    fn set(rack: Rack) -> u64 {
        rack.0.iter().fold(0, |all, tile| all | 1 << (tile - b'A'))
    }
    let summaries: [fn(Rack) -> [u64; 3]; 11] = [
        |rack| [sum(rack, 1), 0, 0],
        |rack| [sum(rack, 1), xor(rack), 0],
        |rack| [sum(rack, 1), sum(rack, 2), 0],
        |rack| [sum(rack, 1), sum(rack, 2), sum(rack, 3)],
        |rack| [sum(rack, 1), set(rack), 0],
        |rack| [sum(rack, 1), score(&rack.to_string()).into(), 0],
        |rack| [set(rack), score(&rack.to_string()).into(), 0],
        |rack| [product(rack, b'A'), 0, 0],
        |rack| [product(rack, b'A'), sum(rack, 1), 0],
        |rack| [product(rack, 1), sum(rack, 1), 0],
        |rack| [product(rack, 2), 0, 0],
    ];
    for summary in summaries {
        // Among a few thousand racks, two agree by chance.
        let mut seen = HashMap::new();
        for _ in 0..2 {
            paper.ask("different racks whose letters add up alike", |dice| {
                (0..100).find_map(|_| {
                    let rack = dice.fill(b"");
                    differing(seen.insert(summary(rack), rack)?, rack)
                })
            });
        }
    }
    let list = paper.list;
    for _ in 0..4 {
        paper.ask("different racks that spell the same words", |dice| {
            let rack = dice.fill(b"");
            let pair = replaced(rack, dice.below(7), dice.letter())?;
            let places = list.places(rack);
            (!places.is_empty() && places == list.places(pair.racks()[1])).then_some(pair)
        });
    }
}

fn changed(rack: Rack, change: impl FnOnce(&mut [u8; 7])) -> Question {
    let mut other = rack;
    change(&mut other.0);
    Compare(rack, other)
}

fn replaced(rack: Rack, place: usize, letter: u8) -> Option<Question> {
    (rack.0[place] != letter).then(|| changed(rack, |tiles| tiles[place] = letter))
}

fn differing(first: Rack, second: Rack) -> Option<Question> {
    (first.sorted() != second.sorted()).then_some(Compare(first, second))
}

pub fn wordless(dice: &mut Dice, list: &WordList) -> Option<Rack> {
    (0..50).map(|_| dice.fill(b"")).find(|&rack| list.places(rack).is_empty())
}
