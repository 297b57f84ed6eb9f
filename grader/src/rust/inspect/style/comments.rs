//! Comments of the student's own, where code needs one.

use std::collections::HashSet;

use super::{body_of, is_written};
use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::common::text::line_of;
use crate::evidence::{Finding, Judgement, Rule, STEPS};
use crate::source::{ItemKind, Outline, Placed, TokenKind, tokens, without_tests};

/// From this many tokens, a function that the assignment wants explained needs a comment.
/// One line of code is shorter.
const EXPLAINED_FROM: usize = 30;
/// The same for a student's own helper, of which the handout says nothing.
const HELPER_FROM: usize = 24;
/// The same for any other function. The handout describes it, so only a long one needs more.
const ROUTINE_FROM: usize = 120;

/// The words of a comment, in lower case.
pub fn comment_words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The words of each line of the starter's comments.
pub struct StarterComments(Vec<Vec<String>>);

impl StarterComments {
    pub fn of(starter: &Sources) -> Self {
        let tokens = starter.rust().flat_map(|(_, text)| tokens(text));
        let comments = tokens.filter(|token| token.kind == TokenKind::Comment);
        Self(comments.flat_map(|comment| comment.text.lines()).map(comment_words).collect())
    }

    /// A line of the starter's is still the starter's with a word added or taken away.
    pub fn has(&self, line: &[String]) -> bool {
        self.0.iter().any(|given| {
            let shared = line.iter().filter(|word| given.contains(word)).count();
            5 * shared >= 4 * line.len() && 5 * shared >= 3 * given.len()
        })
    }
}

/// Whether a line of a comment tells the reader anything.
fn explains(line: &str) -> bool {
    let text = line.trim_matches(|mark: char| "/*! \t".contains(mark));
    let words = comment_words(text);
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
    is_a_phrase && !is_code && !is_a_reminder
}

/// A function that the student wrote, and how it stands for comments.
struct OwnFunction<'a> {
    path: &'a str,
    line: usize,
    name: String,
    /// In tokens.
    length: usize,
    needs_comment: bool,
    has_comment: bool,
}

/// The mark falls with the share of functions that need a comment and have none.
pub fn judge(interface: &Interface, sources: &Sources) -> Judgement {
    let given = StarterComments::of(&interface.starter);
    let mut seen = HashSet::new();
    // A comment that is pasted again earns nothing.
    let mut earns = |line: &str| {
        let words = comment_words(line);
        explains(line) && !given.has(&words) && seen.insert(words)
    };
    let mut functions = Vec::new();
    for (path, text) in sources.rust() {
        functions.extend(own_functions(interface, path, &without_tests(text), &mut earns));
    }
    // Where the assignment wants anything explained, some code is the hardest, however terse it is.
    if interface.functions.iter().any(|function| function.needs_comment)
        && !functions.iter().any(|function| function.needs_comment || function.has_comment)
        && let Some(longest) = functions.iter_mut().max_by_key(|function| function.length)
    {
        longest.needs_comment = true;
    }
    let lacking: Vec<&OwnFunction> = functions
        .iter()
        .filter(|function| function.needs_comment && !function.has_comment)
        .collect();
    let commented = functions.iter().filter(|function| function.has_comment).count();
    // Whoever comments their code may judge one function clear enough without.
    let faults = lacking.len().saturating_sub(usize::from(commented > 0));
    let lost = (STEPS as usize * faults)
        .div_ceil((faults + commented).max(1))
        .min(STEPS as usize - usize::from(commented > 0));
    let finding = |function: &&OwnFunction| {
        let message = format!(
            "`{}` needs a comment of your own, of a few words or more: say how it works, or why.",
            function.name
        );
        Finding::new(Rule::Comments, function.path, function.line, message)
    };
    Judgement::new(lost, lacking.iter().map(finding).collect())
}

/// A function's comments are those from the end of the item before it to the end of its last line.
fn own_functions<'a>(
    interface: &Interface,
    path: &'a str,
    text: &str,
    earns: &mut impl FnMut(&str) -> bool,
) -> Vec<OwnFunction<'a>> {
    let mut comments = tokens(text);
    comments.retain(|token| token.kind == TokenKind::Comment);
    let mut functions = Vec::new();
    let mut previous_end = 0;
    for placed in Outline::of(text).all() {
        let item = placed.item;
        if matches!(item.kind, ItemKind::Impl | ItemKind::Trait | ItemKind::Module) {
            previous_end = previous_end.max(item.whole.start);
            continue;
        }
        let end =
            text[item.whole.end..].find('\n').map_or(text.len(), |rest| item.whole.end + rest);
        let start = std::mem::replace(&mut previous_end, end);
        let body = body_of(text, item);
        if item.kind != ItemKind::Function
            || interface.is_provided(placed.owner(), &item.name)
            || !is_written(&body)
        {
            continue;
        }
        let own = &comments[comments.partition_point(|comment| comment.start < start)..];
        let lines = own
            .iter()
            .take_while(|comment| comment.start < end)
            .flat_map(|comment| comment.text.lines());
        functions.push(OwnFunction {
            path,
            line: line_of(text, item.head),
            name: item.name.clone(),
            length: body.len(),
            needs_comment: body.len() >= needs_comment_from(interface, &placed),
            // Every line is looked at, so that none of them can earn again.
            has_comment: lines.filter(|line| earns(line)).count() > 0,
        });
    }
    functions
}

/// The length in tokens from which this function needs a comment.
fn needs_comment_from(interface: &Interface, placed: &Placed) -> usize {
    let is_a_trait_method = placed.parent.is_some_and(|parent| parent.in_trait.is_some());
    match interface.function(placed.owner(), &placed.item.name) {
        Some(function) if function.needs_comment => EXPLAINED_FROM,
        None if !is_a_trait_method => HELPER_FROM,
        _ => ROUTINE_FROM,
    }
}
