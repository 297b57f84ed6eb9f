//! The mark for names that mean something.

use std::collections::HashSet;

use super::filler::is_foreign;
use super::names::{Name, Named};
use super::nonsense::{is_abbreviated, is_nonsense};
use super::vocabulary::{self, Vocabulary, is_common, is_everyday, is_in, name_words};
use crate::common::sources::Sources;
use crate::common::text;
use crate::evidence::{Finding, Judgement, Rule};
use crate::source::TokenKind;

/// A poorly named local is one point. Two of them, as in `a == b`, are no fault.
const FREE_POINTS: usize = 2;
/// Nobody writes `asdf` for brevity.
const POINTS_FOR_NONSENSE: usize = 2;
/// A function, constant or type is read from afar, so its name matters more.
const POINTS_FOR_AN_ITEM: usize = 3;
/// Fewer names than this show no habit.
const A_HABIT: usize = 3;

/// Locals that every programmer reads as a count or an index.
const COUNTERS: &str = "i j k n";
/// Names of two letters that do mean something.
const SHORT_WORDS: &str = "ch ok id to at of by it lo hi me my eq ne is in op";
/// A name that is made only of these says nothing.
const VAGUE: &str = "foo bar baz qux tmp temp thing things stuff asdf blah var variable func \
    function helper do it my abc xyz qwe lol idk";
/// With a number after it, one of these was made up by counting.
const COUNTED: &str = "var variable thing things stuff func function";

/// A step is lost for every two points beyond the free ones, and all for a habit of nonsense.
pub fn judge(starter: &Sources, sources: &Sources, names: &[Name]) -> Judgement {
    let vocabulary = Vocabulary::new(starter, []);
    let is_random = |name: &Name| is_made_up(&name.text, &vocabulary);
    let mut seen = HashSet::new();
    let poor = names.iter().enumerate().filter(|&(index, name)| {
        (is_random(name) || (is_poor(name) && !is_a_coordinate(names, index)))
            && seen.insert(&name.text)
    });
    let poor: Vec<&Name> = poor.map(|(_, name)| name).collect();
    let points = poor.iter().map(|name| match name.named {
        Named::Local | Named::Binding if is_random(name) => POINTS_FOR_NONSENSE,
        Named::Local | Named::Binding => 1,
        _ => POINTS_FOR_AN_ITEM,
    });
    let mut lost = points.sum::<usize>().saturating_sub(FREE_POINTS).div_ceil(2);

    let others = names.iter().map(|name| &name.text);
    let others: Vec<&String> = others.filter(|name| name.len() > 2 && seen.insert(name)).collect();
    let random = poor.iter().filter(|name| is_random(name)).count();
    if random >= A_HABIT && random > others.len() {
        lost = usize::MAX;
    }
    let advice = |name: &&Name| {
        let what = if name.named == Named::Function { "does" } else { "holds" };
        let message = format!("Rename `{}` to say what it {what}.", name.text);
        Finding::new(Rule::Names, name.path, name.line, message)
    };
    let doubts = doubt(starter, sources, &others).filter(|_| lost != usize::MAX);
    Judgement {
        doubts: Vec::from_iter(doubts),
        ..Judgement::new(lost, poor.iter().map(advice).collect())
    }
}

/// Whether a name is too short, or too vague, to say anything.
pub fn is_poor(name: &Name) -> bool {
    let stems = stems(&name.text);
    let stem = stems.concat();
    let is_exempt = name.named == Named::Binding || name.text.starts_with('_') || !stem.is_ascii();
    let is_a_counter = name.named == Named::Local && is_in(COUNTERS, &name.text);
    if is_exempt || is_a_counter || is_in(SHORT_WORDS, &stem) {
        return false;
    }
    let is_one_letter = stem.bytes().all(|letter| Some(letter) == stem.bytes().next());
    stem.len() <= 2 || is_one_letter || stems.iter().all(|word| is_in(VAGUE, word))
}

/// `asdf`, `my_foo` and `var1`, but not `foo_count`.
fn is_made_up(name: &str, vocabulary: &Vocabulary) -> bool {
    let stems = stems(name);
    let is_counted = name.ends_with(|last: char| last.is_ascii_digit());
    // A bar may be drawn, or be part of a tune.
    let is_empty = |word: &String| {
        (is_nonsense(word, vocabulary) && (word != "bar" || is_counted))
            || (is_counted && is_in(COUNTED, word))
    };
    stems.iter().any(is_empty)
        && stems.iter().all(|word| is_empty(word) || word.len() <= 2 || is_in(VAGUE, word))
}

/// `blorp` may be a word in a language that we do not know, so a habit of such names is only flagged.
fn doubt(starter: &Sources, sources: &Sources, names: &[&String]) -> Option<String> {
    let comments = Vec::from_iter(vocabulary::words_in(sources, TokenKind::Comment));
    let vocabulary =
        Vocabulary::new(starter, comments.iter().filter(|word| !is_everyday(word)).cloned());
    let is_known = |word: &String| {
        !word.is_ascii()
            || (word.len() > 2 && is_common(word))
            || vocabulary.has_one_like(word)
            || (word.len() > 2 && !is_everyday(word) && is_abbreviated(word, &vocabulary))
    };
    let unknown = names.iter().filter(|name| !stems(name).iter().any(is_known));
    let unknown: Vec<String> =
        unknown.map(|name| format!("`{}`", text::shorten(name, 30))).collect();
    let is_a_habit = unknown.len() > A_HABIT && 3 * unknown.len() >= 2 * names.len();
    (is_a_habit && !is_foreign(&comments.join(" "))).then(|| {
        format!(
            "Names such as {} may have been chosen at random. No marks were taken for them.",
            text::list(&unknown[..A_HABIT])
        )
    })
}

/// Whether the name at `index` is one of `x` and `y` side by side, of `dx` and `dy`, or the like.
fn is_a_coordinate(names: &[Name], index: usize) -> bool {
    let next_axis = |pair: &[Name]| {
        let (one, next) = (&pair[0].text, &pair[1].text);
        pair.iter().all(|name| name.named != Named::Constant && name.named != Named::Type)
            && one != next
            && (one.replace('x', "y") == *next || one.replace('y', "z") == *next)
    };
    names[index.saturating_sub(1)..names.len().min(index + 2)].windows(2).any(next_axis)
}

/// The words of a name, without the numbers that end them.
fn stems(name: &str) -> Vec<String> {
    let stem = |word: &String| word.trim_end_matches(|digit: char| digit.is_ascii_digit()).into();
    name_words(name).iter().map(stem).filter(|stem: &String| !stem.is_empty()).collect()
}
