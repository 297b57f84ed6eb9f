//! What can be said of one submission that renaming, reordering and padding do not change.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::flow::{DEPTHS, Definitions, FlowStep};
use super::units::{self, CodeUnit, OwnNames, Symbol};
use super::{hash, padding};
use crate::assignment::Interface;
use crate::common::parallel;
use crate::common::sources::Sources;
use crate::rust::inspect::{StarterComments, comment_words, parsable};
use crate::source::{self, Outline, Token, TokenKind};

/// So much of a submission is compared: about 2,500 lines. It bounds the time and the memory.
const MOST_TOKENS: usize = 20_000;

/// The stack has room for a syntax tree this deep. A file that may be deeper is not parsed.
const MOST_DEPTH: usize = 4000;

/// The lengths, in tokens, of [`FeatureKind::ShortRun`] and [`FeatureKind::LongRun`].
const SHORT_RUNS: [usize; 3] = [1, 2, 3];
const LONG_RUNS: [usize; 2] = [5, 8];

/// The length of a [`FeatureKind::Skeleton`]: about one line of code.
const SKELETON_RUN: usize = 8;

/// The words in a [`FeatureKind::Comment`]. Any fewer are shared by chance.
const COMMENT_WORDS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FeatureKind {
    /// A run of several tokens, with the student's own names made anonymous.
    LongRun,
    /// The same, of one to three tokens.
    ShortRun,
    /// A run that could be in any function, and in which literals are anonymous too. Their number
    /// measures how much different code there is, since repeated lines give the same ones.
    Skeleton,
    /// An operation, with where its operands came from.
    Flow,
    /// A name that the student chose.
    Name,
    /// A few words in a row of a comment.
    Comment,
    WrongAnswer,
}

/// One thing that two submissions may share.
pub struct Feature {
    pub hash: u64,
    pub kind: FeatureKind,
    /// For code: the place in [`Interface::functions`] of the function that it serves, through
    /// whatever helpers.
    pub function: usize,
    /// The place of its file among the submission's Rust files.
    pub file: usize,
    /// In bytes.
    pub span: Range<usize>,
}

/// Finds the features of one assignment's submissions.
pub struct Extractor<'a> {
    pub interface: &'a Interface,
    /// What the starter has, which is set aside.
    given_features: HashSet<u64>,
    given_comments: StarterComments,
    given_items: HashSet<String>,
    given_words: HashSet<&'a str>,
}

impl<'a> Extractor<'a> {
    pub fn new(interface: &'a Interface) -> Self {
        let texts = || interface.starter.rust().map(|(_, text)| text);
        let items =
            |text| Outline::of(text).all().iter().map(|item| item.path()).collect::<Vec<_>>();
        let mut extractor = Self {
            interface,
            given_features: HashSet::new(),
            given_comments: StarterComments::of(&interface.starter),
            given_items: texts().flat_map(items).collect(),
            given_words: texts().flat_map(source::words).collect(),
        };
        // All parsing is done by the workers, which have the stack for it.
        let given =
            parallel::map(&[&interface.starter], |starter| extractor.features(starter, &[]));
        extractor.given_features = given.iter().flatten().map(|feature| feature.hash).collect();
        extractor
    }

    /// The same, with these features set aside too.
    pub fn without(mut self, given: &HashSet<u64>) -> Self {
        self.given_features.extend(given);
        self
    }

    pub fn features(&self, sources: &Sources, wrong_answers: &[String]) -> Vec<Feature> {
        // The parser keeps every text that a thread has given it, which fills and slows the heap.
        // No syntax tree outlives this function, so what earlier calls left can go.
        proc_macro2::extra::invalidate_current_thread_spans();
        let (texts, trees) = without_padding(sources);
        let definitions = Definitions::of(self.interface, &self.given_words, &trees);
        let mut features = self.flows(&definitions);

        let (mut units, mut room) = (Vec::new(), MOST_TOKENS);
        for (file, text) in texts.iter().enumerate() {
            let (comments, code): (Vec<Token>, Vec<Token>) = source::tokens(text)
                .into_iter()
                .take(room)
                .partition(|token| token.kind == TokenKind::Comment);
            room -= comments.len() + code.len();
            // Two students who hand in their feedback again have the same remarks from us.
            let ours = source::remark_lines(text);
            let theirs = comments.iter().filter(|comment| !ours.contains(&comment.line));
            features.extend(theirs.flat_map(|comment| self.comment(file, comment)));
            units.extend(units::of(self.interface, &self.given_items, file, text, &code));
        }
        let mut own = definitions.own_names;
        own.items.extend(units.iter().filter(|unit| !unit.is_root).map(|unit| unit.name.clone()));
        features.extend(self.runs_by_function(&units, &own));
        features.extend(skeleton(&units, &own));
        features.extend(names(&units, &own));

        features.retain(|feature| !self.given_features.contains(&feature.hash));
        let kind = FeatureKind::WrongAnswer;
        let answer =
            |answer| Feature { hash: hash(answer), kind, function: 0, file: 0, span: 0..0 };
        features.extend(wrong_answers.iter().map(answer));
        features
    }

    fn flows(&self, definitions: &Definitions) -> Vec<Feature> {
        let (kind, mut features) = (FeatureKind::Flow, Vec::new());
        for function in 0..self.interface.functions.len() {
            for FlowStep { value, file, span } in definitions.steps(function) {
                let at = |depth| {
                    let hash = hash((kind, function, value.hash(depth)));
                    Feature { hash, kind, function, file, span: span.clone() }
                };
                features.extend((0..DEPTHS).map(at));
            }
        }
        features
    }

    /// The runs of tokens in each function, and in its helpers. Code that nothing calls is padding.
    fn runs_by_function(&self, units: &[CodeUnit], own: &OwnNames) -> Vec<Feature> {
        let mut features = Vec::new();
        for function in 0..self.interface.functions.len().max(1) {
            for unit in units::reached(units, |unit| unit.function == Some(function)) {
                let symbols = unit.symbols(own);
                let anonymised = anonymise(&symbols, true);
                let short = SHORT_RUNS.map(|length| (FeatureKind::ShortRun, length));
                let long = LONG_RUNS.map(|length| (FeatureKind::LongRun, length));
                for (kind, length) in short.into_iter().chain(long) {
                    let runs = runs(&symbols, &anonymised, length, hash((kind, function)));
                    features.extend(runs.map(|(hash, span)| Feature {
                        hash,
                        kind,
                        function,
                        file: unit.file,
                        span,
                    }));
                }
            }
        }
        features
    }

    fn comment(&self, file: usize, comment: &Token) -> Vec<Feature> {
        let lines = comment.text.lines().map(comment_words);
        let lines = lines.filter(|words| !self.given_comments.has(words));
        let words: Vec<String> = lines.flatten().take(MOST_TOKENS).collect();
        let (kind, span) = (FeatureKind::Comment, comment.start..comment.end());
        let feature =
            |run| Feature { hash: hash((kind, run)), kind, function: 0, file, span: span.clone() };
        words.windows(COMMENT_WORDS).map(feature).collect()
    }
}

/// What is known of a token once names are anonymous.
enum Anonymised {
    Fixed(u64),
    /// How many tokens back the same name was last used.
    OwnName {
        used_before: usize,
    },
}

fn anonymise(symbols: &[Symbol], keeps_literals: bool) -> Vec<Anonymised> {
    let mut last_seen = HashMap::new();
    let mut anonymised = Vec::with_capacity(symbols.len());
    for (index, symbol) in symbols.iter().enumerate() {
        anonymised.push(if symbol.is_own {
            let last = last_seen.insert(symbol.text, index);
            Anonymised::OwnName { used_before: last.map_or(usize::MAX, |last| index - last) }
        } else if !symbol.is_literal {
            Anonymised::Fixed(hash(symbol.text))
        } else if keeps_literals {
            Anonymised::Fixed(hash(without_placeholders(symbol.text)))
        } else {
            Anonymised::Fixed(hash("0"))
        });
    }
    anonymised
}

/// The hash and the place of each run of `length` symbols.
fn runs(
    symbols: &[Symbol],
    anonymised: &[Anonymised],
    length: usize,
    seed: u64,
) -> impl Iterator<Item = (u64, Range<usize>)> {
    let places = symbols.windows(length).map(|run| run[0].span.start..run[run.len() - 1].span.end);
    anonymised.windows(length).map(move |run| hash_run(seed, run)).zip(places)
}

/// The pieces of a literal that are not in braces. `"{total}"` changes when `total` is renamed.
fn without_placeholders(literal: &str) -> Vec<&str> {
    let pieces = literal.split('{');
    pieces.map(|piece| piece.split_once('}').map_or(piece, |(_, after)| after)).collect()
}

/// A name is known only by where else it stands within the run.
fn hash_run(seed: u64, run: &[Anonymised]) -> u64 {
    let numbers = run.iter().enumerate().map(|(offset, symbol)| match *symbol {
        Anonymised::Fixed(hash) => hash,
        Anonymised::OwnName { used_before } if used_before <= offset => used_before as u64,
        Anonymised::OwnName { .. } => 0,
    });
    // There are six runs for each token, so this is a quicker mix than `hash`.
    numbers.fold(seed, |hash, number| {
        (hash.rotate_left(23) ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

fn skeleton(units: &[CodeUnit], own: &OwnNames) -> Vec<Feature> {
    let (kind, mut features) = (FeatureKind::Skeleton, Vec::new());
    for unit in units::reached(units, |unit| unit.is_entry_point) {
        let symbols = unit.symbols(own);
        let anonymised = anonymise(&symbols, false);
        let runs = runs(&symbols, &anonymised, SKELETON_RUN, hash(kind));
        features.extend(runs.map(|(hash, span)| Feature {
            hash,
            kind,
            function: 0,
            file: unit.file,
            span,
        }));
    }
    features
}

/// The student's own names in all the code that is in use.
fn names(units: &[CodeUnit], own: &OwnNames) -> Vec<Feature> {
    let (kind, mut features) = (FeatureKind::Name, Vec::new());
    for unit in units::reached(units, |unit| unit.is_root || unit.function.is_some()) {
        for Symbol { text, span, .. } in
            unit.symbols(own).into_iter().filter(|symbol| symbol.is_own)
        {
            features.push(Feature {
                hash: hash((kind, text)),
                kind,
                function: 0,
                file: unit.file,
                span,
            });
        }
    }
    features
}

/// Each Rust file without statements that do nothing, and the syntax trees that can be had,
/// each with the place of its file.
pub fn without_padding(sources: &Sources) -> (Vec<String>, Vec<(usize, syn::File)>) {
    let (mut texts, mut trees, mut total) = (Vec::new(), Vec::new(), 0);
    for (file, (_, text)) in sources.rust().enumerate() {
        let tokens = source::tokens(text);
        total += tokens.len();
        let may_parse = total <= MOST_TOKENS && depth(&tokens) <= MOST_DEPTH;
        let (lean, tree) = may_parse.then(|| padding::remove(text)).flatten().unzip();
        let in_part = || syn::parse_file(&may_parse.then(|| parsable(text))??).ok();
        trees.extend(tree.or_else(in_part).map(|tree| (file, tree)));
        texts.push(lean.unwrap_or_else(|| text.to_string()));
    }
    (texts, trees)
}

/// No syntax tree of these tokens is deeper than this. Each token of a statement may add a level,
/// as in `!!!!x`, on top of the deepest pair of brackets in it.
fn depth(tokens: &[Token]) -> usize {
    /// What lies within one pair of brackets.
    #[derive(Default)]
    struct Level {
        statement_length: usize,
        deepest_inside: usize,
        depth: usize,
    }
    let (mut outer, mut level) = (Vec::new(), Level::default());
    for token in tokens.iter().filter(|token| token.kind != TokenKind::Comment) {
        if token.closes()
            && let Some(parent) = outer.pop()
        {
            let inner = std::mem::replace(&mut level, parent);
            level.deepest_inside = level.deepest_inside.max(inner.depth);
        }
        level.statement_length += 1;
        level.depth = level.depth.max(level.statement_length + level.deepest_inside);
        if token.opens() {
            outer.push(std::mem::take(&mut level));
        } else if token.text == ";" {
            (level.statement_length, level.deepest_inside) = (0, 0);
        }
    }
    level.depth + outer.iter().map(|unclosed| unclosed.depth).sum::<usize>()
}
