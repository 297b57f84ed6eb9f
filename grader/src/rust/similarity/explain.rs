//! Why a pair is alike: what to mark in their code, and what to say of it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Entrant;
use super::features::{Extractor, Feature, FeatureKind};
use super::scoring::Scores;
use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::common::text;
use crate::evidence::Side;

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
    let sides = [0, 1].map(|index| side(pair[index].sources, &shared[index]));
    (sentences(extractor.interface, pair[0].sources, &shared[0]), sides)
}

fn side(sources: &Sources, shared: &[&Feature]) -> Side {
    let mut matches = BTreeMap::new();
    for (file, (path, _)) in sources.rust().enumerate() {
        let within = shared.iter().filter(|feature| feature.file == file);
        matches.insert(path.to_string(), within.map(|feature| feature.span.clone()).collect());
    }
    Side { sources: sources.clone(), matches }
}

fn sentences(interface: &Interface, sources: &Sources, shared: &[&Feature]) -> Vec<String> {
    let of_kind = |kinds: &'static [FeatureKind]| {
        shared.iter().copied().filter(move |feature| kinds.contains(&feature.kind))
    };
    let file = |feature: &Feature| sources.rust().nth(feature.file).unwrap_or_default();
    let quote = |feature: &Feature| {
        let quoted = file(feature).1.get(feature.span.clone()).unwrap_or_default();
        text::shorten(quoted.trim_matches(['/', '!', '*', ' ']), MOST_QUOTED)
    };
    let place = |feature: &Feature| match interface.functions.get(feature.function) {
        Some(function) => function.path(),
        None => file(feature).0.to_string(),
    };
    let sentence = |label: &str, items: BTreeSet<String>| {
        let items: Vec<String> = items.into_iter().take(MOST_NAMED).collect();
        (!items.is_empty()).then(|| text::printable(&format!("{label}: {}.", items.join(", "))))
    };

    let code = of_kind(&[FeatureKind::LongRun, FeatureKind::Flow]).map(place);
    let names = of_kind(&[FeatureKind::Name]).map(quote);
    let comments = of_kind(&[FeatureKind::Comment]).map(|feature| format!("“{}”", quote(feature)));
    let wrong_answer = of_kind(&[FeatureKind::WrongAnswer]).next();
    let sentences = [
        sentence("Uncommon code in both", code.collect()),
        sentence("Uncommon names in both", names.collect()),
        sentence("Comments with uncommon wording in both", comments.collect()),
        wrong_answer.map(|_| "Both give the same uncommon wrong answer.".to_string()),
    ];
    sentences.into_iter().flatten().collect()
}
