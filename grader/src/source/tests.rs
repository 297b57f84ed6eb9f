//! The outline, of sound files and of files whose brackets do not pair up.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;

use super::*;
use crate::common::text::line_of;

const SAMPLE: &str = "\
impl Game {
    /// Knocks some pins down.
    pub fn roll(&mut self, pins: u8) {
        if pins <= 10 {
            self.rolls.push(pins);
        }
    }

    fn score(&self) -> u8 {
        self.rolls.sort();
        0
    }
}

impl<F: Fn() -> u8> PartialEq for Lane<F> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

mod inner {
    pub trait Named {
        fn name(&self) -> String { String::new() }
    }
    pub(crate) const unsafe fn grid<
        const N: usize,
    >() -> Grid<{ N + 1 }> {
        todo!()
    }
}
";

/// Functions of every kind, with items within them and between them.
const MIXED: &str = "\
use std::collections::{HashMap, HashSet};

const LIMIT: [u8; 2] = [1, 2];

#[derive(Debug, Clone)]
pub struct Game {
    rolls: Vec<u8>,
}

impl Game {
    const PINS: u8 = 10;

    pub fn new() -> Self {
        Self { rolls: vec![] }
    }

    /// Knocks some pins down.
    pub fn roll(&mut self, pins: u8) {
        use std::cmp::min;
        const MOST: u8 = 21;
        fn is_even(pins: u8) -> bool {
            pins % 2 == 0
        }
        if is_even(pins) {
            println!(\"{}\", [pins, MOST][0]);
            self.rolls.push(min(pins, Self::bonus(pins)));
        } else {
            for _ in 0..2 {
                self.rolls.push(halved(pins));
            }
        }
    }

    fn bonus(pins: u8) -> u8 {
        match pins {
            10 => 2,
            _ => 0,
        }
    }

    pub fn score(&self) -> u8 {
        self.rolls.iter().map(|pins| { pins + 1 }).sum()
    }
}

fn halved(pins: u8) -> u8 {
    if pins > 0 { pins / 2 } else { 0 }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.score() == other.score()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starts_empty() {
        assert_eq!(Game::new().score(), 0);
    }
}
";

/// A crate of free functions, in which no `self` shows where one belongs.
const FREE: &str = "\
pub fn first(limit: u8) -> u8 {
    for step in 0..limit {
        second(step);
    }
    limit
}

pub fn second(step: u8) {
    println!(\"{step}\");
}

pub fn third(step: u8) -> u8 {
    if step > 1 {
        return 1;
    }
    step
}
";

fn unclosed(text: &str) -> Vec<String> {
    let outline = Outline::of(text);
    let open = outline.all().into_iter().filter(|placed| !placed.item.is_closed);
    open.map(|placed| placed.item.name.clone()).collect()
}

/// The path and the text of each function whose brackets pair up.
fn sound_functions(text: &str) -> Vec<(String, String)> {
    let outline = Outline::of(text);
    let sound = outline.functions().filter(|placed| placed.item.is_closed);
    sound.map(|placed| (placed.path(), text[placed.item.whole.clone()].to_string())).collect()
}

/// Each way to drop one bracket, or to add one after a line.
fn slips(text: &str) -> Vec<(Range<usize>, String)> {
    let brackets = code(text).into_iter().filter(|token| token.opens() || token.closes());
    let mut slips: Vec<_> =
        brackets.map(|token| (token.start..token.end(), String::new())).collect();
    for line in code(text).windows(2).filter(|pair| pair[1].indent.is_some()) {
        let end = line[0].end();
        slips.extend(["{", "}", "(", ")", "]"].map(|bracket| (end..end, bracket.to_string())));
    }
    slips
}

/// Each function that no slip touches, and yet is not found whole and with its owner.
fn lost(text: &str, slips: &[&(Range<usize>, String)]) -> Vec<String> {
    let broken = edit_in_place(text, slips.iter().copied().cloned().collect());
    let (outline, found) = (Outline::of(text), sound_functions(&broken));
    let is_lost = |placed: &Placed| {
        let whole = &placed.item.whole;
        !slips.iter().any(|(at, _)| (whole.start..=whole.end).contains(&at.start))
            && !found.contains(&(placed.path(), text[whole.clone()].to_string()))
    };
    let describe = |(at, new): &&(Range<usize>, String)| {
        format!("{:?} for {:?} in line {}", new, &text[at.clone()], line_of(text, at.start))
    };
    let slips: Vec<String> = slips.iter().map(describe).collect();
    let lost = outline.functions().filter(is_lost);
    lost.map(|placed| format!("{} after {}", placed.path(), slips.join(" and "))).collect()
}

fn unindented(text: &str) -> String {
    text.lines().map(|line| format!("{}\n", line.trim())).collect()
}

#[rstest]
fn a_bracket_costs_at_most_its_own_function(
    #[values(MIXED, FREE)] text: &str,
    #[values(str::to_string, unindented)] laid_out: fn(&str) -> String,
) {
    let text = &laid_out(text);
    assert_eq!(unclosed(text), [""; 0]);
    let lost: Vec<String> = slips(text).iter().flat_map(|slip| lost(text, &[slip])).collect();
    assert!(lost.is_empty(), "{}", lost.join("\n"));
}

#[rstest]
fn a_quote_costs_at_most_its_own_function(
    #[values(
        "impl A {\n    fn one(&self) -> &str { \"1\" }\n}\npub fn two() -> u8 { 2 }\nfn three() { say(\"3\") }",
        "impl A { fn one(&self) -> String { format!(\"{}\", 1) } }\npub fn two() -> u8 { 2 }\n",
        "struct A;\nimpl A {\n    fn one() -> &str { \"1\" }\n    fn two() -> &str { \"2\" }\n}\nfn three() {}",
        MIXED,
        FREE
    )]
    text: &str,
    #[values(str::to_string, unindented)] laid_out: fn(&str) -> String,
) {
    let text = &laid_out(text);
    let slips = text.match_indices('"').map(|(at, _)| (at..at + 1, String::new()));
    let lost: Vec<String> = slips.flat_map(|slip| lost(text, &[&slip])).collect();
    assert!(lost.is_empty(), "{}", lost.join("\n"));
}

#[rstest]
fn two_braces_that_cancel_cost_at_most_their_own_functions(
    #[values(MIXED, FREE)] text: &str,
    #[values(str::to_string, unindented)] laid_out: fn(&str) -> String,
) {
    let text = &laid_out(text);
    let (outline, slips) = (Outline::of(text), slips(text));
    let is_in_a_body = |at: &Range<usize>| {
        let leaves = outline.all().into_iter().filter(|placed| !placed.item.has_members());
        leaves.flat_map(|placed| placed.item.body.clone()).any(|body| body.contains(&at.start))
    };
    let slips = || slips.iter().filter(|(at, _)| is_in_a_body(at));
    let mut all_lost = Vec::new();
    for missing in slips().filter(|(at, _)| &text[at.clone()] == "}") {
        for spare in slips().filter(|(_, added)| added == "}") {
            all_lost.extend(lost(text, &[missing, spare]));
        }
    }
    assert!(all_lost.is_empty(), "{}", all_lost.join("\n"));
}

#[rstest]
#[case::no_keyword("    fn bonus", "    bonus", Some("Game::bonus"))]
#[case::another_keyword("pub fn score", "pub fun score", Some("Game::score"))]
#[case::a_sentence("\n#[cfg(test)]", "\nThat is all (I think).\n#[cfg(test)]", None)]
#[case::a_list("\nfn halved", "\n1) My helper\nfn halved", None)]
fn stray_text_is_not_held_against_the_function_before_it(
    #[case] old: &str,
    #[case] new: &str,
    #[case] gone: Option<&str>,
    #[values(str::to_string, unindented)] laid_out: fn(&str) -> String,
) {
    let mut expected = sound_functions(&laid_out(MIXED));
    expected.retain(|(path, _)| Some(&**path) != gone);
    assert_eq!(sound_functions(&laid_out(&MIXED.replace(old, new))), expected);
}

#[rstest]
#[case::the_last_brace("    }\n}\n\nfn halved", "    }\n\nfn halved")]
#[case::the_first_brace("impl Game {", "impl Game")]
fn an_impl_gets_back_a_brace_that_it_lacks(#[case] old: &str, #[case] new: &str) {
    for text in [MIXED.replace(old, new), unindented(&MIXED.replace(old, new))] {
        let mended = edit_in_place(&text, Outline::of(&text).missing_braces());
        assert_eq!(one_line(&mended).replace(' ', ""), one_line(MIXED).replace(' ', ""));
    }
}

#[test]
fn functions_are_found_with_their_owners_at_any_depth() {
    let outline = Outline::of(SAMPLE);
    let paths: Vec<String> = outline.functions().map(|placed| placed.path()).collect();
    assert_eq!(paths, ["Game::roll", "Game::score", "Lane::eq", "Named::name", "grid"]);
    let roll = outline.function("Game", "roll").unwrap();
    assert!(SAMPLE[roll.whole.clone()].starts_with("/// Knocks"));
    let body = outline.function("", "grid").unwrap().body.clone().unwrap();
    assert_eq!(&SAMPLE[body], "{\n        todo!()\n    }");
}

#[rstest]
#[case("push(pins);\n        }", "push(pins);", "roll")]
#[case("sort();", "sort();\n    }", "score")]
#[case("sort();", "sort(;", "score")]
#[case("sort();", "sort(\"oops);", "score")]
#[case("        0\n    }\n}", "        0\n    }", "Game")]
fn a_stray_bracket_is_traced_to_its_item(#[case] old: &str, #[case] new: &str, #[case] item: &str) {
    assert_eq!(unclosed(&SAMPLE.replace(old, new)), [item]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_items_in_order(
        text in "(fn |impl |mod |trait |<|pub |/// é\n|#|\\[|\\]|\\{|\\}|\\(|\"|'|;|\n|\n    |x|for ){0,40}"
    ) {
        let outline = Outline::of(&text);
        let ranges: Vec<_> = outline.leaves().map(|(_, item)| item.whole.clone()).collect();
        prop_assert!(ranges.iter().all(|range| text.get(range.clone()).is_some()));
        prop_assert!(ranges.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }
}
