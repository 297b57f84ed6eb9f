//! Comments of the student's own, where code needs one.

use super::filler::{self, Comments, Worth};
use super::{body_of, is_a_placeholder, is_written};
use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::common::text::{self, line_of};
use crate::evidence::{Finding, Judgement, Rule, STEPS};
use crate::source::{ItemKind, Outline, Placed, TokenKind, tokens, without_tests};

/// From this many tokens, a function that the assignment wants explained needs a comment.
/// One line of code is shorter.
const EXPLAINED_FROM: usize = 30;
/// The same for a student's own helper, of which the handout says nothing.
const HELPER_FROM: usize = 24;
/// The same for any other function. The handout describes it, so only a long one needs more.
const ROUTINE_FROM: usize = 120;

/// A doubt names at most so many functions.
const MOST_NAMED: usize = 4;

/// A function that the student wrote, and how it stands for comments.
struct OwnFunction<'a> {
    path: &'a str,
    line: usize,
    name: String,
    /// In tokens.
    length: usize,
    needs_comment: bool,
    /// Each line of its comments.
    comments: Vec<String>,
}

/// The mark falls with the share of functions that need a comment and have none.
pub fn judge(interface: &Interface, sources: &Sources) -> Judgement {
    let mut functions = Vec::new();
    for (path, text) in sources.rust() {
        functions.extend(own_functions(interface, path, &without_tests(text)));
    }
    let comments: Vec<Comments> = functions
        .iter()
        .map(|function| Comments { function: &function.name, lines: &function.comments })
        .collect();
    let worths = filler::weigh(&interface.starter, sources, &comments);
    let mut judgement = judge_by(interface, &functions, &worths, Worth::Doubtful);
    if judge_by(interface, &functions, &worths, Worth::Explains).lost > judgement.lost {
        let doubtful =
            functions.iter().zip(&worths).filter(|(_, worth)| **worth == Worth::Doubtful);
        let names =
            doubtful.map(|(function, _)| format!("`{}`", text::shorten(&function.name, 30)));
        judgement.doubts.push(format!(
            "The comments on {} may be filler: they are repeated, or seem to have little to do with \
             the code. No marks were taken for them.",
            text::list(&names.take(MOST_NAMED).collect::<Vec<_>>())
        ));
    }
    judgement
}

/// The mark if a comment counts when it is worth `least` or more.
fn judge_by(
    interface: &Interface,
    functions: &[OwnFunction],
    worths: &[Worth],
    least: Worth,
) -> Judgement {
    let commented = worths.iter().filter(|worth| **worth >= least).count();
    let all = functions.iter().zip(worths);
    let mut lacking: Vec<_> =
        all.clone().filter(|(function, worth)| function.needs_comment && **worth < least).collect();
    // Where the assignment wants anything explained, some code is the hardest, however terse it is.
    if lacking.is_empty()
        && commented == 0
        && interface.functions.iter().any(|function| function.needs_comment)
    {
        lacking.extend(all.max_by_key(|(function, _)| function.length));
    }
    // Whoever comments their code may judge one function clear enough without.
    let faults = lacking.len().saturating_sub(usize::from(commented > 0));
    let lost = (STEPS as usize * faults)
        .div_ceil((faults + commented).max(1))
        .min(STEPS as usize - usize::from(commented > 0));
    let finding = |(function, worth): (&OwnFunction, &Worth)| {
        let fault = match worth {
            Worth::Filler => "needs a comment that is about its own code",
            _ => "needs a comment of your own, of a few words or more",
        };
        let message = format!("`{}` {fault}: say how it works, or why.", function.name);
        Finding::new(Rule::Comments, function.path, function.line, message)
    };
    Judgement::new(lost, lacking.into_iter().map(finding).collect())
}

/// A function's comments are those from the end of the item before it to the end of its last line.
fn own_functions<'a>(interface: &Interface, path: &'a str, text: &str) -> Vec<OwnFunction<'a>> {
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
            || interface
                .function(placed.owner(), &item.name)
                .is_some_and(|function| is_a_placeholder(function, text, item))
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
            comments: lines.map(String::from).collect(),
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
