//! Why a pair is alike: what to mark in their code, and what to say of it.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::features::{self, Feature, Kind};
use super::{Entrant, Scores};
use crate::assignment::interface::{ByFile, FUNCTIONS, Sources};
use crate::text;

/// Held by about the cube root of the class, or fewer.
const RARE: f32 = 0.65;

pub struct Side {
    pub sources: Sources,
    /// In bytes.
    pub matches: ByFile<Vec<Range<usize>>>,
}

pub fn of(pair: [&Entrant; 2], scores: &Scores) -> (Vec<String>, [Side; 2]) {
    let all = pair.map(|entrant| features::of(entrant.sources, &entrant.wrong_answers));
    let hashes = all
        .each_ref()
        .map(|features| features.iter().map(|feature| feature.hash).collect::<HashSet<_>>());
    let is_telling = |feature: &&Feature| {
        hashes.iter().all(|own| own.contains(&feature.hash))
            && feature.kind != Kind::Wording
            && scores.rarity(feature.hash) >= RARE
    };
    let shared =
        all.each_ref().map(|features| features.iter().filter(is_telling).collect::<Vec<_>>());
    let side = |index: usize| {
        let spans = |file| {
            shared[index]
                .iter()
                .filter(|feature| feature.file == file)
                .map(|feature| feature.span.clone())
                .collect()
        };
        Side { sources: pair[index].sources.clone(), matches: ByFile::from_fn(spans) }
    };

    let of_kind = |kinds: &'static [Kind]| {
        shared[0].iter().filter(move |feature| kinds.contains(&feature.kind))
    };
    let quote = |feature: &&Feature| {
        let source = pair[0].sources[feature.file].as_deref().unwrap_or_default();
        text::shorten(
            source.get(feature.span.clone()).unwrap_or_default().trim_matches(['/', '!', '*', ' ']),
            80,
        )
    };
    let found: [(&str, BTreeSet<String>); 3] = [
        (
            "Uncommon code in both",
            of_kind(&[Kind::Phrase, Kind::Flow])
                .map(|feature| FUNCTIONS[feature.function].path())
                .collect(),
        ),
        ("Uncommon names in both", of_kind(&[Kind::Name]).map(quote).collect()),
        (
            "Comments with uncommon wording in both",
            of_kind(&[Kind::Comment]).map(|feature| format!("“{}”", quote(feature))).collect(),
        ),
    ];
    let lines = found.into_iter().filter(|(_, items)| !items.is_empty());
    let mut evidence: Vec<String> = lines
        .map(|(label, items)| {
            format!("{label}: {}.", items.into_iter().take(9).collect::<Vec<_>>().join(", "))
        })
        .collect();
    evidence.extend(
        of_kind(&[Kind::WrongAnswer])
            .next()
            .map(|_| "Both give the same uncommon wrong answer.".to_string()),
    );
    (evidence.iter().map(|line| text::printable(line)).collect(), [side(0), side(1)])
}
