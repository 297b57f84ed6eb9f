//! Tests 5 to 8: racks for `words` and `scores`.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::super::question::Question;
use super::super::{Rack, WordList, score};
use super::comparing::wordless;
use super::{Dice, Paper};

pub const ORDINARY: &str = "an ordinary rack";
const REPEATS: &str = "a rack with repeated letters";
const ENDS: &str = "the first or last words of the list";

type Ask = fn(Rack) -> Question;

/// The words of seven letters or fewer, from which racks are built.
pub struct Spellable<'a> {
    list: &'a WordList,
    words: Vec<&'static str>,
    /// Those of up to five letters with none repeated.
    plain: Vec<&'static str>,
    /// For each letter and each count up to four, the words with that many of it or more.
    with_copies: Vec<[Vec<&'static str>; 4]>,
    by_score: Vec<&'static str>,
}

impl<'a> Spellable<'a> {
    pub fn new(list: &'a WordList) -> Self {
        let words: Vec<&str> = list.words.iter().copied().filter(|word| word.len() <= 7).collect();
        let mut with_copies: Vec<[Vec<&str>; 4]> = vec![Default::default(); 26];
        let mut plain = Vec::new();
        for &word in &words {
            let mut counts = [0; 26];
            for letter in word.bytes().map(|letter| usize::from(letter - b'A')) {
                if let Some(found) = with_copies[letter].get_mut(counts[letter]) {
                    found.push(word);
                }
                counts[letter] += 1;
            }
            if word.len() <= 5 && counts.iter().all(|&count| count < 2) {
                plain.push(word);
            }
        }
        let mut by_score = words.clone();
        by_score.sort_by_cached_key(|word| Reverse(score(word)));
        Self { list, words, plain, with_copies, by_score }
    }

    /// No edge case: distinct letters, no seven-letter word, nothing from the ends of the list.
    fn is_ordinary(&self, rack: Rack, words: RangeInclusive<usize>) -> bool {
        let places = self.list.places(rack);
        let last = self.list.words.len() - 1;
        let is_edge =
            |&place: &usize| self.list.words[place].len() == 7 || [0, last].contains(&place);
        !rack.has_repeats() && words.contains(&places.len()) && !places.iter().any(is_edge)
    }

    /// An ordinary rack with few words, so that it is quick to score and easy to follow.
    pub fn opener(&self, dice: &mut Dice) -> Rack {
        let ordinary =
            (0..2000).map(|_| dice.fill_distinct(b"")).find(|&rack| self.is_ordinary(rack, 4..=6));
        ordinary.unwrap_or_else(|| dice.fill_distinct(self.words[self.words.len() / 2].as_bytes()))
    }

    pub fn ordinary(&self, paper: &mut Paper, ask: Ask) {
        for letter in b'A'..=b'Z' {
            let mut words = self.plain.clone();
            words.retain(|word| word.as_bytes().contains(&letter));
            for size in [1..=12, 13..=120] {
                paper.ask(ORDINARY, |dice| {
                    let word = dice.pick(&words)?;
                    let rack = dice.fill_distinct(word.as_bytes());
                    self.is_ordinary(rack, size.clone()).then(|| ask(rack))
                });
            }
        }
        // Its words lie near both ends of the list. They are few, for those who search once for each.
        paper.ask_over_whole_list(ORDINARY, |dice| {
            let late = b'W' + dice.below(4) as u8;
            let rack = dice.fill_distinct(&[b'A', late]);
            let places = self.list.places(rack);
            let all = self.list.words.len();
            let spans = *places.first()? < all / 16 && *places.last()? > all - all / 16;
            (spans && self.is_ordinary(rack, 8..=20)).then(|| ask(rack))
        });
    }

    pub fn edges(&self, paper: &mut Paper, ask: Ask) {
        self.repeats(paper, ask);
        self.sizes(paper, ask);
        self.ends(paper, ask);
    }

    /// A rack that spells one of `words`, and is `wanted`.
    fn spelling(
        &self,
        paper: &mut Paper,
        topic: &'static str,
        ask: Ask,
        words: &[&str],
        wanted: impl Fn(Rack) -> bool,
    ) {
        paper.ask(topic, |dice| {
            let word = dice.pick(words)?;
            Some(dice.fill(word.as_bytes())).filter(|&rack| wanted(rack)).map(ask)
        });
    }

    fn repeats(&self, paper: &mut Paper, ask: Ask) {
        let is_small = |rack| self.list.places(rack).len() <= 60;
        for by_count in &self.with_copies {
            // A letter that no word doubles is still covered once.
            let words = if by_count[1].is_empty() { &by_count[0] } else { &by_count[1] };
            self.spelling(paper, REPEATS, ask, words, is_small);
        }
        for (copies, racks) in [(3, 5), (4, 3)] {
            let words: Vec<&str> = self
                .with_copies
                .iter()
                .flat_map(|by_count| &by_count[copies - 1])
                .copied()
                .collect();
            for _ in 0..racks {
                self.spelling(paper, REPEATS, ask, &words, is_small);
            }
        }
        // More copies than any word needs.
        for shape in [&[3, 2, 2][..], &[4, 3], &[5, 1, 1], &[5, 2], &[6, 1], &[7]] {
            paper.ask(REPEATS, |dice| {
                Some(dice.shaped(shape)).filter(|&rack| !self.list.places(rack).is_empty()).map(ask)
            });
        }
        paper.ask(REPEATS, |dice| Some(ask(dice.shaped(&[7]))));
        paper.ask_just(REPEATS, ask(Rack::of("AAAAAAA")));
    }

    fn sizes(&self, paper: &mut Paper, ask: Ask) {
        const SEVEN: &str = "a rack that spells a seven-letter word";
        let count = |rack| self.list.places(rack).len();
        let mut sevens = self.words.clone();
        sevens.retain(|word| word.len() == 7);
        for _ in 0..2 {
            self.spelling(paper, SEVEN, ask, &sevens, |rack| !rack.has_repeats());
            self.spelling(paper, SEVEN, ask, &sevens, |rack| {
                rack.has_repeats() && count(rack) <= 25
            });
            self.spelling(paper, SEVEN, ask, &sevens, |rack| {
                self.list.words_of(rack).iter().filter(|word| word.len() == 7).count() > 1
            });
            paper.ask("a rack that spells nothing", |dice| wordless(dice, self.list).map(ask));
            for few in [1, 2] {
                paper.ask("a rack that spells very few words", |dice| {
                    Some(dice.fill(b"")).filter(|&rack| count(rack) == few).map(ask)
                });
            }
        }
        // The very highest scores, and one that differs from course to course.
        for among in [4, 40] {
            let best = &self.by_score[..self.by_score.len().min(among)];
            self.spelling(paper, "a rack of high-scoring letters", ask, best, |_| true);
        }
        // The richest of many: more words than a byte can count, in a list of any size.
        paper.ask("a rack that spells very many words", |dice| {
            let common = (0..150).map(|_| {
                let mut letters = *b"STRLNPDI";
                dice.shuffle(&mut letters[1..]);
                dice.fill(&[b"AE", &letters[..5]].concat())
            });
            let mut racks: Vec<Rack> = common.map(Rack::sorted).collect();
            racks.sort_by_cached_key(|&rack| (Reverse(count(rack)), rack));
            racks.dedup();
            let rack = dice.pick(&racks[..racks.len().min(8)])?;
            Some(ask(dice.shuffled(rack)))
        });
    }

    fn ends(&self, paper: &mut Paper, ask: Ask) {
        let (first, last) = (self.words[0], self.words[self.words.len() - 1]);
        for word in self.words.iter().take(2).chain(self.words.iter().rev().take(2)) {
            self.spelling(paper, ENDS, ask, &[word], |_| true);
        }
        // Those who search by first letter can lose the word on either side of a change of it.
        let borders = self.words.windows(2).filter(|pair| pair[0][..1] != pair[1][..1]);
        let mut borders: Vec<&[&str]> = borders.collect();
        paper.dice.shuffle(&mut borders);
        for word in borders.iter().take(5).copied().flatten() {
            self.spelling(paper, "the first or last word with some initial", ask, &[word], |_| {
                true
            });
        }
        let both = format!("{first}{last}");
        for letters in if both.len() < 7 { vec![both.as_str()] } else { vec![first, last] } {
            paper.ask_over_whole_list(ENDS, |dice| Some(ask(dice.fill(letters.as_bytes()))));
        }
    }
}
