//! The mark for names that mean something.

use std::collections::HashSet;

use super::filler::is_foreign;
use super::names::{Name, Named};
use super::nonsense::{Sense, is_abbreviated, sense_of};
use super::vocabulary::{self, Vocabulary, is_common, is_everyday, is_in, name_words};
use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::common::text;
use crate::evidence::{Finding, Judgement, Rule, STEPS};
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

/// A name that the model chooses too costs nothing, and nor does a short one among the `symbols` of
/// the student's formulas.
pub fn judge(
    interface: &Interface,
    sources: &Sources,
    names: &[Name],
    symbols: &HashSet<String>,
) -> Judgement {
    let vocabulary = Vocabulary::new(&interface.starter, []);
    let is_a_symbol =
        |name: &String| symbols.contains(name) && stems(name).iter().all(|stem| stem.len() <= 2);
    let (mut seen, mut poor, mut others) = (HashSet::new(), Vec::new(), Vec::new());
    for (index, name) in names.iter().enumerate() {
        let sense = sense_of_name(&name.text, &vocabulary);
        let is_terse = is_poor(name) && !is_a_symbol(&name.text) && !is_a_coordinate(names, index);
        let is_faulty = is_terse || sense != Sense::Plain;
        if is_faulty && !interface.model_names.excuses(&name.text) && seen.insert(&name.text) {
            poor.push((name, sense));
        }
    }
    others.extend(names.iter().map(|name| &name.text).filter(|name| name.len() > 2));
    others.retain(|name| seen.insert(name));

    // Among honest names, an odd one is more likely to be a term of the trade.
    let made_up = poor.iter().filter(|(_, sense)| *sense != Sense::Plain).count();
    if made_up >= A_HABIT && made_up > others.len() {
        return Judgement::new(usize::MAX, poor.iter().map(advice).collect());
    }
    let (odd, sure): (Vec<_>, Vec<_>) = poor.iter().partition(|(_, sense)| *sense == Sense::Odd);
    let mut judgement = Judgement::new(steps_lost(&sure), sure.iter().map(advice).collect());
    others.retain(|name| !interface.model_names.has(name) && !is_a_symbol(name));
    let mut suspects = unknown_words(&interface.starter, sources, &others);
    if steps_lost(&poor) > steps_lost(&sure) {
        suspects.splice(..0, odd.iter().map(|(name, _)| &name.text));
    }
    if !suspects.is_empty() && judgement.lost < STEPS {
        let shown = suspects.iter().take(A_HABIT);
        let shown: Vec<_> = shown.map(|name| format!("`{}`", text::shorten(name, 30))).collect();
        judgement.doubts.push(format!(
            "Names such as {} may have been chosen at random. No marks were taken for them.",
            text::list(&shown)
        ));
    }
    judgement
}

/// A step is lost for every two points beyond the free ones.
fn steps_lost(poor: &[(&Name, Sense)]) -> usize {
    let points = poor.iter().map(|(name, sense)| match name.named {
        Named::Local | Named::Binding if *sense == Sense::Plain => 1,
        Named::Local | Named::Binding => POINTS_FOR_NONSENSE,
        _ => POINTS_FOR_AN_ITEM,
    });
    points.sum::<usize>().saturating_sub(FREE_POINTS).div_ceil(2)
}

fn advice((name, _): &(&Name, Sense)) -> Finding {
    let what = if name.named == Named::Function { "does" } else { "holds" };
    let message = format!("Rename `{}` to say what it {what}.", name.text);
    Finding::new(Rule::Names, name.path, name.line, message)
}

/// Whether a name could count against someone, whatever it stood for.
pub fn may_cost(name: &str, vocabulary: &Vocabulary) -> bool {
    let function = Name { text: name.to_string(), named: Named::Function, path: "", line: 0 };
    is_poor(&function) || sense_of_name(name, vocabulary) != Sense::Plain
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

/// `asdf`, `my_foo` and `var1` are nonsense, but `foo_count` is plain.
fn sense_of_name(name: &str, vocabulary: &Vocabulary) -> Sense {
    let is_counted = name.ends_with(|last: char| last.is_ascii_digit());
    let mut least = Sense::Plain;
    for word in stems(name) {
        let sense = match sense_of(&word, vocabulary) {
            _ if is_counted && is_in(COUNTED, &word) => Sense::Nonsense,
            // A bar may be drawn, or be part of a tune.
            _ if word == "bar" && !is_counted => Sense::Plain,
            sense => sense,
        };
        if sense == Sense::Plain && word.len() > 2 && !is_in(VAGUE, &word) {
            return Sense::Plain;
        }
        least = least.min(sense);
    }
    least
}

/// Those of `names` that are no words that we know, if they are a habit. `blorp` may be a word in
/// another language, so only a person can judge them.
fn unknown_words<'a>(
    starter: &Sources,
    sources: &Sources,
    names: &[&'a String],
) -> Vec<&'a String> {
    let comments = Vec::from_iter(vocabulary::words_in(sources, TokenKind::Comment));
    let vocabulary =
        Vocabulary::new(starter, comments.iter().filter(|word| !is_everyday(word)).cloned());
    let is_known = |word: &String| {
        !word.is_ascii()
            || (word.len() > 2 && is_common(word))
            || vocabulary.has_one_like(word)
            || (word.len() > 2 && !is_everyday(word) && is_abbreviated(word, &vocabulary))
    };
    let mut unknown = names.to_vec();
    unknown.retain(|name| !stems(name).iter().any(is_known));
    let is_a_habit = unknown.len() > A_HABIT && 3 * unknown.len() >= 2 * names.len();
    if is_a_habit && !is_foreign(&comments.join(" ")) { unknown } else { Vec::new() }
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
