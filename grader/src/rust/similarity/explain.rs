//! Why a pair is alike: what to mark in their code, and what to say of it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::Entrant;
use super::features::{self, Extractor, Feature, FeatureKind};
use super::passages::{self, Comment, Passage};
use super::scoring::Scores;
use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::common::text;
use crate::evidence::Side;
use crate::source::{self, TokenKind};

/// The rarity of what about the cube root of the class has. Anything commoner is not marked.
const RARE: f32 = 0.65;

/// One sentence names so many things, and quotes so many characters of each.
const MOST_NAMED: usize = 9;
const MOST_QUOTED: usize = 80;

/// What the two share that is rare, in sentences, and where it is in each one's code.
pub fn of(extractor: &Extractor, pair: [&Entrant; 2], scores: &Scores) -> (Vec<String>, [Side; 2]) {
    let all = pair.map(|entrant| extractor.features(entrant.sources, &entrant.wrong_answers));
    let hashes = all
        .each_ref()
        .map(|features| features.iter().map(|feature| feature.hash).collect::<HashSet<_>>());
    let is_telling = |feature: &&Feature| {
        hashes.iter().all(|own| own.contains(&feature.hash))
            && !matches!(feature.kind, FeatureKind::ShortRun | FeatureKind::Skeleton)
            && scores.rarity(feature.hash) >= RARE
    };
    let shared =
        all.each_ref().map(|features| features.iter().filter(is_telling).collect::<Vec<_>>());
    let comments = [0, 1].map(|index| comments(pair[index].sources, &shared[index]));
    let passages = [0, 1].map(|index| passages::shared(&comments[index], &comments[1 - index]));
    let sides = [0, 1].map(|index| side(pair[index].sources, &shared[index], &passages[index]));
    (sentences(extractor.interface, pair[0].sources, &shared[0], &passages[0]), sides)
}

/// The comments that have some rare wording in common with the other's.
fn comments(sources: &Sources, shared: &[&Feature]) -> Vec<Comment> {
    let texts: Vec<&str> = sources.rust().map(|(_, text)| text).collect();
    let mut found = shared.to_vec();
    found.retain(|feature| feature.kind == FeatureKind::Comment);
    found.dedup_by_key(|feature| (feature.file, feature.span.start));
    let comment =
        |feature: &Feature| Comment::new(feature.file, texts[feature.file], feature.span.clone());
    found.into_iter().map(comment).collect()
}

fn side(sources: &Sources, shared: &[&Feature], passages: &[Passage]) -> Side {
    let (mut matches, (lean, _)) = (BTreeMap::new(), features::without_padding(sources));
    for (file, (path, text)) in sources.rust().enumerate() {
        let mut is_shared = vec![false; text.len()];
        let mut set = |span: Range<usize>, to| is_shared.get_mut(span).unwrap_or_default().fill(to);
        for feature in shared.iter().filter(|feature| feature.file == file) {
            set(feature.span.clone(), true);
        }
        // A run of code passes over the comments and the padding in it, and says nothing of them.
        for token in source::tokens(text) {
            let is_padding = lean[file].get(token.start..token.end()) != Some(token.text);
            if is_padding || token.kind == TokenKind::Comment {
                set(text[..token.start].trim_end().len()..token.end(), false);
            }
        }
        for passage in passages.iter().filter(|passage| passage.file == file) {
            set(passage.span.clone(), true);
        }
        matches.insert(path.to_string(), spans(&is_shared));
    }
    Side { sources: sources.clone(), matches }
}

/// Each stretch of bytes that are shared.
fn spans(is_shared: &[bool]) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for stretch in is_shared.chunk_by(|one, next| one == next) {
        spans.extend(stretch[0].then_some(start..start + stretch.len()));
        start += stretch.len();
    }
    spans
}

fn sentences(
    interface: &Interface,
    sources: &Sources,
    shared: &[&Feature],
    passages: &[Passage],
) -> Vec<String> {
    let of_kind = |kinds: &'static [FeatureKind]| {
        shared.iter().copied().filter(move |feature| kinds.contains(&feature.kind))
    };
    let file = |index: usize| sources.rust().nth(index).unwrap_or_default();
    let quote = |index: usize, span: &Range<usize>| {
        text::shorten(file(index).1.get(span.clone()).unwrap_or_default(), MOST_QUOTED)
    };
    let index = |feature: &Feature| match interface.functions.get(feature.function) {
        Some(function) => function.path(),
        None => file(feature.file).0.to_string(),
    };
    let sentence = |label: &str, items: BTreeSet<String>| {
        let items: Vec<String> = items.into_iter().take(MOST_NAMED).collect();
        (!items.is_empty()).then(|| text::printable(&format!("{label}: {}.", items.join(", "))))
    };

    let code = of_kind(&[FeatureKind::LongRun, FeatureKind::Flow]).map(index);
    let names = of_kind(&[FeatureKind::Name]).map(|name| quote(name.file, &name.span));
    let comments = passages.iter().map(|words| format!("“{}”", quote(words.file, &words.span)));
    let wrong_answer = of_kind(&[FeatureKind::WrongAnswer]).next();
    let sentences = [
        sentence("Uncommon code in both", code.collect()),
        sentence("Uncommon names in both", names.collect()),
        sentence("Uncommon wording in the comments of both", comments.collect()),
        wrong_answer.map(|_| "Both give the same uncommon wrong answer.".to_string()),
    ];
    sentences.into_iter().flatten().collect()
}
