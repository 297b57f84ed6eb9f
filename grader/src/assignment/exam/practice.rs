//! Questions like the hidden ones on other racks, the same for every course.
//! Feedback is found by asking these, and so can give no hidden rack away.

use std::collections::HashSet;

use super::super::question::{Answer, Question};
use super::super::{Rack, WordList};
use super::short_list::ShortLists;
use super::{Case, Dice};

/// A slow solution is asked about all of these, and nobody learns from a longer answer.
const MOST_WORDS: usize = 60;

/// The questions that one kind of fault shows in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Letters,
    Making,
    Comparing,
    Words,
    Scores,
}

impl Subject {
    pub fn of_test(number: usize) -> Self {
        use Subject::*;
        [Letters, Making, Comparing, Comparing, Words, Words, Scores, Scores][number - 1]
    }
}

pub struct Sheet {
    pub cases: Vec<Case>,
    /// For each case, the hidden test that it is like.
    pub tests: Vec<usize>,
    pub short_list: WordList,
    /// Cases to try over the whole list if none of the others shows a fault.
    pub spare: Vec<Case>,
}

pub struct Practice([Sheet; 5]);

impl Practice {
    /// `draw` gives the cases of a test, and those for the whole list.
    pub fn new(
        list: &WordList,
        lists: &ShortLists,
        draw: impl Fn(usize) -> (Vec<Case>, Vec<Case>),
    ) -> Self {
        let sheet = |tests: &[usize]| {
            let (mut cases, mut spare) = (Vec::new(), Vec::new());
            for &test in tests {
                let (drawn, whole) = draw(test);
                let plain = plainest(test, list)
                    .into_iter()
                    .map(|question| Case::new(question, "a plain example", list));
                let (small, large): (Vec<Case>, Vec<Case>) =
                    plain.chain(drawn).partition(|case| size(case.expected.as_ref()) <= MOST_WORDS);
                cases.extend(small.into_iter().map(|case| (test, case)));
                spare.extend(whole.into_iter().chain(large.into_iter().rev().take(6)));
            }
            cases.sort_by_key(|(_, case)| complexity(case));
            let (tests, cases): (Vec<usize>, Vec<Case>) = cases.into_iter().unzip();
            let short_list =
                WordList::parse(String::new(), &lists.covering(&with_words_of_pairs(&cases, list)));
            Sheet { cases, tests, spare, short_list: short_list.expect("a short list is a list") }
        };
        let words = sheet(&[5, 6]);
        // On the same racks, so that scores can be compared with the submission's own words.
        let rescored =
            |case: &Case| Case::new(Question::Scores(case.question.racks()[0]), case.topic, list);
        let scores = Sheet {
            cases: words.cases.iter().map(rescored).collect(),
            tests: words.tests.iter().map(|test| test + 2).collect(),
            short_list: words.short_list.clone(),
            spare: words.spare.iter().map(rescored).collect(),
        };
        Self([sheet(&[1]), sheet(&[2]), sheet(&[3, 4]), words, scores])
    }

    pub fn sheet(&self, subject: Subject) -> &Sheet {
        &self.0[subject as usize]
    }

    /// Sorted, so that no hidden rack is even a rearrangement of one.
    pub fn racks(&self) -> HashSet<Rack> {
        let cases = self.0.iter().flat_map(|sheet| sheet.cases.iter().chain(&sheet.spare));
        cases.flat_map(|case| case.question.racks()).map(Rack::sorted).collect()
    }
}

/// The racks that a teacher would reach for, and enough at the ends of the list to be sure by.
fn plainest(test: usize, list: &WordList) -> Vec<Question> {
    let pairs = |pairs: &[(&str, &str)]| {
        pairs
            .iter()
            .map(|(one, other)| Question::Compare(Rack::of(one), Rack::of(other)))
            .collect::<Vec<_>>()
    };
    let mut dice = Dice::new("practice", "plainest");
    match test {
        1 => ["ABCDEFG", "GFEDCBA", "BANANAS"]
            .map(|letters| Question::Letters(Rack::of(letters)))
            .to_vec(),
        3 => pairs(&[("AAAAAAB", "BAAAAAA"), ("ABCDEFG", "GFEDCBA")]),
        4 => {
            // Other words with the same scores tell comparing by words from comparing by scores.
            let alike = (0..3000).filter_map(|_| {
                let one = dice.fill(b"");
                let mut other = one;
                other.0[0] = dice.letter();
                let words_differ = || list.places(one) != list.places(other);
                (list.places(one).len() < 4
                    && words_differ()
                    && list.scores_of(one) == list.scores_of(other))
                .then_some(Question::Compare(one, other))
            });
            let plain =
                pairs(&[("AAAAAAB", "AAAAABB"), ("AAAAAAC", "AAAAABB"), ("AAAAAAA", "EEEEEEE")]);
            plain.into_iter().chain(alike.take(4)).collect()
        }
        6 => {
            let mut spellable = list.words.iter().filter(|word| word.len() <= 7);
            let ends = [spellable.next(), spellable.next_back()].into_iter().flatten();
            // Letters that spell little keep the answers short.
            ends.flat_map(|word| {
                ["VVVVVVV", "QQQQQQQ", "JJJJJJJ"]
                    .map(|filler| Question::Words(Rack::of(&format!("{word}{filler}")[..7])))
            })
            .collect()
        }
        _ => Vec::new(),
    }
}

/// Comparing needs no words, unless it is done by them. Then the list should have some.
fn with_words_of_pairs(cases: &[Case], list: &WordList) -> Vec<Case> {
    let is_telling = |(index, case): &(usize, &Case)| {
        index % 40 == 0 || case.topic == "a plain example" || case.topic.contains("spell")
    };
    let pairs = cases
        .iter()
        .enumerate()
        .filter(is_telling)
        .filter(|(_, case)| matches!(case.question, Question::Compare(..)));
    let words = pairs
        .flat_map(|(_, case)| case.question.racks())
        .map(|rack| Case::new(Question::Words(rack), "", list));
    cases.iter().cloned().chain(words).collect()
}

pub fn size(answer: Option<&Answer>) -> usize {
    match answer {
        Some(Answer::Texts(words)) => words.len(),
        Some(Answer::Numbers(scores)) => scores.len(),
        _ => 0,
    }
}

/// How hard a case is to follow by hand.
pub fn complexity(case: &Case) -> usize {
    match case.question {
        Question::Count { count, .. } => count.abs_diff(7),
        Question::DrawTiles(_) | Question::DrawRacks(_) | Question::Undisturbed(..) => 1 << 20,
        Question::Compare(first, second) => {
            (first.variety() + second.variety())
                * if case.topic == "a plain example" { 1 } else { 2 }
        }
        // An empty answer teaches less than a short one.
        Question::Words(_) | Question::Scores(_) => {
            Some(size(case.expected.as_ref())).filter(|&size| size > 0).unwrap_or(4)
        }
        Question::Tile(_) | Question::Letters(_) | Question::FirstDraws(_) => 0,
    }
}
