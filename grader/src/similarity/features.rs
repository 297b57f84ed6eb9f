//! What can be said of one submission that renaming, reordering and padding do not change.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use super::flow::{DEPTHS, Definitions, Step};
use super::{hash, padding};
use crate::assignment::handout::STARTER;
use crate::assignment::interface::{FUNCTIONS, File, Function, Sources};
use crate::inspect::parsable;
use crate::inspect::style::comments;
use crate::source::{self, Item, Kind as ItemKind, Outline, Token, TokenKind};

/// More than any honest solution has. It bounds the time and memory that one file can take.
const MOST_TOKENS: usize = 4000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// A long run of tokens, with the student's own names made anonymous.
    Phrase,
    /// A short one.
    Wording,
    /// An operation, with where its operands came from.
    Flow,
    Name,
    /// Three words in a row of a comment.
    Comment,
    WrongAnswer,
}

pub struct Feature {
    pub hash: u64,
    pub kind: Kind,
    /// For code: the place in `FUNCTIONS` of the function that it serves, through whatever helpers.
    pub function: usize,
    pub file: File,
    pub span: Range<usize>,
}

/// Whatever the starter has is set aside.
static GIVEN: LazyLock<HashSet<u64>> = LazyLock::new(|| {
    let starter = Sources::from_fn(|file| Some(STARTER[file].clone()));
    everything(&starter).into_iter().map(|feature| feature.hash).collect()
});

pub fn of(sources: &Sources, wrong_answers: &[String]) -> Vec<Feature> {
    let mut features = everything(sources);
    features.retain(|feature| !GIVEN.contains(&feature.hash));
    let answer = |signature| Feature {
        hash: hash(signature),
        kind: Kind::WrongAnswer,
        function: 0,
        file: File::Scrabble,
        span: 0..0,
    };
    features.extend(wrong_answers.iter().map(answer));
    features
}

/// A function, a constant or a type of the student's.
struct Unit<'a> {
    file: File,
    name: String,
    /// The interface function that it is, if it is one.
    role: Option<&'static Function>,
    /// Whether it can be reached without being named, as a trait's method or a test can.
    is_root: bool,
    tokens: Vec<Token<'a>>,
}

fn everything(sources: &Sources) -> Vec<Feature> {
    let (mut texts, mut trees) = (Vec::new(), Vec::new());
    for (file, text) in sources.present() {
        // A file within the limit cannot nest deeply enough to overflow the parser.
        let is_small = source::tokens(text).len() <= MOST_TOKENS;
        let (lean, tree) = is_small.then(|| padding::remove(text)).flatten().unzip();
        let in_part = || syn::parse_file(&is_small.then(|| parsable(text))??).ok();
        trees.extend(tree.or_else(in_part).map(|tree| (file, tree)));
        texts.push((file, lean.unwrap_or_else(|| text.to_string())));
    }

    let (mut features, mut units) = (flows(&trees), Vec::new());
    for &(file, ref text) in &texts {
        let mut tokens = source::tokens(text);
        tokens.truncate(MOST_TOKENS);
        let (remarks, code): (Vec<Token>, Vec<Token>) =
            tokens.into_iter().partition(|token| token.kind == TokenKind::Comment);
        features.extend(remarks.iter().flat_map(|remark| comment_features(file, remark)));
        let end = code.last().map_or(0, Token::end);
        units.extend(
            Outline::of(&text[..end])
                .leaves()
                .map(|(parent, item)| unit(file, parent, item, &code)),
        );
    }
    let own: HashSet<&str> =
        units.iter().filter(|unit| !unit.is_root).map(|unit| unit.name.as_str()).collect();

    // Code that nothing calls is padding, and is left out.
    for (root, start) in units.iter().enumerate().filter(|(_, unit)| unit.is_root) {
        let function = FUNCTIONS.iter().position(|function| Some(function) == start.role);
        for unit in reached_from(root, &units).into_iter().map(|index| &units[index]) {
            let shape = shape(&unit.tokens, &own);
            if let Some(function) = function {
                features.extend(runs(unit.file, &shape, &[1, 2, 3], Kind::Wording, function));
                features.extend(runs(unit.file, &shape, &[5, 8], Kind::Phrase, function));
            }
            let name = |piece: &Piece| Feature {
                hash: hash((Kind::Name, piece.text)),
                kind: Kind::Name,
                function: 0,
                file: unit.file,
                span: piece.span.clone(),
            };
            features.extend(shape.iter().filter(|piece| piece.is_own).map(name));
        }
    }
    features
}

fn flows(trees: &[(File, syn::File)]) -> Vec<Feature> {
    let definitions = Definitions::of(trees);
    let mut features = Vec::new();
    for (function, called) in FUNCTIONS.iter().enumerate() {
        for Step { value, file, span } in definitions.steps(called) {
            let at = |depth| Feature {
                hash: hash((Kind::Flow, function, value.hash(depth))),
                kind: Kind::Flow,
                function,
                file,
                span: span.clone(),
            };
            features.extend((0..DEPTHS).map(at));
        }
    }
    features
}

fn unit<'a>(file: File, parent: Option<&Item>, item: &Item, code: &[Token<'a>]) -> Unit<'a> {
    let role = parent.and_then(|parent| Function::find(&parent.name, &item.name));
    // The signatures of the interface are given.
    let from = item.body.as_ref().filter(|_| role.is_some()).map_or(item.head, |body| body.start);
    let within = code.partition_point(|token| token.start < from)
        ..code.partition_point(|token| token.start < item.whole.end);
    let is_root = role.is_some()
        || parent.is_some_and(|parent| parent.in_trait.is_some())
        || item.kind == ItemKind::Module;
    let is_given = crate::assignment::interface::PROVIDED.contains(&item.name.as_str())
        || item.name == file.owner();
    Unit {
        file,
        name: item.name.clone(),
        role,
        is_root: is_root || is_given,
        tokens: code.get(within).unwrap_or_default().to_vec(),
    }
}

fn reached_from(root: usize, units: &[Unit]) -> Vec<usize> {
    let mut reached = vec![root];
    let mut next = 0;
    while let Some(&current) = reached.get(next) {
        let words: HashSet<&str> = units[current].tokens.iter().map(|token| token.text).collect();
        let is_new = |&index: &usize| {
            !units[index].is_root
                && words.contains(units[index].name.as_str())
                && !reached.contains(&index)
        };
        let found: Vec<usize> = (0..units.len()).filter(is_new).collect();
        reached.extend(found);
        next += 1;
    }
    reached
}

struct Piece<'a> {
    text: &'a str,
    /// Whether it is a name that the student chose.
    is_own: bool,
    span: Range<usize>,
}

/// The tokens that carry meaning: no punctuation that layout or borrowing alone decides.
fn shape<'a>(tokens: &[Token<'a>], own: &HashSet<&str>) -> Vec<Piece<'a>> {
    const PRIMITIVES: [&str; 16] = [
        "bool", "char", "str", "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32",
        "i64", "isize", "f64", "_",
    ];
    let mut pieces = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let text = |offset: isize| {
            index
                .checked_add_signed(offset)
                .and_then(|at| tokens.get(at))
                .map_or("", |token| token.text)
        };
        if [",", ";", "}", ")", "]", ":"].contains(&token.text) {
            continue;
        }
        let is_member =
            (text(-1) == "." && text(-2) != ".") || (text(-1) == ":" && text(-2) == ":");
        let is_library = is_member
            || (text(1) == "!" && text(2) != "=")
            || (text(1) == ":" && text(2) == ":")
            || token.text.starts_with(char::is_uppercase);
        let is_fixed = source::is_keyword(token.text) || PRIMITIVES.contains(&token.text);
        let is_label = token.kind == TokenKind::Mark && token.text.starts_with('\'');
        let is_own = is_label
            || (token.kind == TokenKind::Word
                && !is_fixed
                && (own.contains(token.text) || !is_library));
        pieces.push(Piece { text: token.text, is_own, span: token.start..token.end() });
    }
    pieces
}

fn runs(
    file: File,
    shape: &[Piece],
    lengths: &[usize],
    kind: Kind,
    function: usize,
) -> Vec<Feature> {
    let mut last_seen = HashMap::new();
    // For a name, how far back it was last used; for anything else, what it is.
    let describe = |(index, piece): (usize, &Piece<'_>)| match piece.is_own {
        true => {
            Err(last_seen.insert(hash(piece.text), index).map_or(usize::MAX, |last| index - last))
        }
        false => Ok(hash(piece.text)),
    };
    let described: Vec<Result<u64, usize>> = shape.iter().enumerate().map(describe).collect();
    let seed = hash((kind, function));
    let mut features = Vec::new();
    for &length in lengths {
        for (start, window) in described.windows(length).enumerate() {
            // A name is known only by where else it stands within the run.
            let code = |(offset, piece): (usize, &Result<u64, usize>)| {
                piece.unwrap_or_else(|back| if back <= offset { back as u64 } else { 0 })
            };
            let hash = window.iter().enumerate().map(code).fold(seed, |hash, code| {
                (hash.rotate_left(23) ^ code).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            });
            features.push(Feature {
                hash,
                kind,
                function,
                file,
                span: shape[start].span.start..shape[start + length - 1].span.end,
            });
        }
    }
    features
}

fn comment_features(file: File, comment: &Token) -> Vec<Feature> {
    let lines = comment
        .text
        .lines()
        .map(comments::words)
        .filter(|words| !comments::is_from_the_starter(words));
    let words: Vec<String> = lines.flatten().take(MOST_TOKENS).collect();
    let feature = |run| Feature {
        hash: hash((Kind::Comment, run)),
        kind: Kind::Comment,
        function: 0,
        file,
        span: comment.start..comment.end(),
    };
    words.windows(3).map(feature).collect()
}
