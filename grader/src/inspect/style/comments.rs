//! Comments of the student's own, where code needs one.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::{Judgement, STEPS, body_of, is_written};
use crate::assignment::handout::STARTER;
use crate::assignment::interface::{File, Function, PROVIDED, Sources};
use crate::inspect::parsed::without_tests;
use crate::inspect::{Finding, Rule};
use crate::source::{Kind, Outline, TokenKind, line_of, tokens};

/// The functions that take thought. The others are routine, and the handout describes them.
const HARD: [&str; 3] = ["words", "scores", "eq"];

/// In tokens: the length from which a function needs a comment. One line of code is shorter.
const HARD_FROM: usize = 30;
const HELPER_FROM: usize = 24;
const ROUTINE_FROM: usize = 120;

static STARTER_LINES: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let comments = STARTER
        .iter()
        .flat_map(|(_, text)| tokens(text))
        .filter(|token| token.kind == TokenKind::Comment);
    comments.map(|comment| words(comment.text)).collect()
});

pub fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// A line of the starter's is still the starter's with a word added or taken away.
pub fn is_from_the_starter(line: &[String]) -> bool {
    STARTER_LINES.iter().any(|given| {
        let shared = line.iter().filter(|word| given.contains(word)).count();
        5 * shared >= 4 * line.len() && 5 * shared >= 3 * given.len()
    })
}

/// Whether a line of a comment tells the reader anything.
fn explains(line: &str) -> bool {
    let text = line.trim_matches(|mark: char| "/*! \t".contains(mark));
    let words = words(text);
    let is_code = text.ends_with([';', '{', '}']) && text.contains(['(', '=', '{', '}']);
    let is_a_reminder =
        words.first().is_some_and(|first| ["todo", "fixme"].contains(&first.as_str()));
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
    // Some scripts put no spaces between words.
    let is_a_phrase = if text.is_ascii() {
        words.iter().collect::<HashSet<_>>().len() >= 2 && letters >= 7
    } else {
        letters >= 3
    };
    is_a_phrase && !is_code && !is_a_reminder && !is_from_the_starter(&words)
}

struct Place {
    file: File,
    line: usize,
    name: String,
    length: usize,
    needs_one: bool,
    has_one: bool,
}

pub fn judge(sources: &Sources) -> Judgement {
    let mut seen = HashSet::new();
    let mut places: Vec<Place> = Vec::new();
    for (file, text) in sources.present() {
        places.extend(functions(file, &without_tests(text), &mut seen));
    }
    // However terse the code, some of it is the hardest.
    if !places.iter().any(|place| place.needs_one || place.has_one) {
        places
            .iter_mut()
            .max_by_key(|place| place.length)
            .into_iter()
            .for_each(|place| place.needs_one = true);
    }
    let lacking: Vec<&Place> =
        places.iter().filter(|place| place.needs_one && !place.has_one).collect();
    let commented = places.iter().filter(|place| place.has_one).count();
    // Whoever comments their code may judge one function clear enough without.
    let faults = lacking.len().saturating_sub(usize::from(commented > 0));
    let lost = (STEPS as usize * faults)
        .div_ceil((faults + commented).max(1))
        .min(STEPS as usize - usize::from(commented > 0));
    let finding = |place: &&Place| {
        let message = format!(
            "`{}` needs a comment of your own, of a few words or more: say how it works, or why.",
            place.name
        );
        Finding::new(Rule::Comments, place.file, place.line, message)
    };
    Judgement::new(lost, lacking.iter().map(finding).collect())
}

/// `seen` holds the comments so far: one that is pasted again earns nothing.
fn functions(file: File, text: &str, seen: &mut HashSet<Vec<String>>) -> Vec<Place> {
    let mut comments = tokens(text);
    comments.retain(|token| token.kind == TokenKind::Comment);
    let mut places = Vec::new();
    let mut previous_end = 0;
    for (parent, item) in Outline::of(text).leaves() {
        let start = previous_end.max(parent.map_or(0, |parent| parent.whole.start));
        let end =
            text[item.whole.end..].find('\n').map_or(text.len(), |rest| item.whole.end + rest);
        previous_end = end;
        let body = body_of(text, item);
        if item.kind != Kind::Function
            || PROVIDED.contains(&item.name.as_str())
            || !is_written(&body)
        {
            continue;
        }
        let is_given = parent.is_some_and(|parent| {
            parent.in_trait.is_some() || Function::find(&parent.name, &item.name).is_some()
        });
        let own = &comments[comments.partition_point(|comment| comment.start < start)..];
        let lines = own
            .iter()
            .take_while(|comment| comment.start < end)
            .flat_map(|comment| comment.text.lines());
        places.push(Place {
            file,
            line: line_of(text, item.head),
            name: item.name.clone(),
            length: body.len(),
            needs_one: body.len()
                >= match is_given {
                    true if HARD.contains(&item.name.as_str()) => HARD_FROM,
                    true => ROUTINE_FROM,
                    false => HELPER_FROM,
                },
            has_one: lines.filter(|line| explains(line) && seen.insert(words(line))).count() > 0,
        });
    }
    places
}
