//! Code that a course gave out in a starter which the grader has not seen.
//!
//! A model with no `starter/` says nothing of which bodies students were given. But given code stands
//! word for word in most of the class, even in work that goes its own way elsewhere.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::features::{Extractor, Feature, FeatureKind};
use super::hash;
use crate::assignment::Interface;
use crate::common::parallel;
use crate::common::sources::Sources;
use crate::source::{self, Outline, Placed, Token, TokenKind};

/// So many tokens in a row, names and all, are about one line.
const RUN: usize = 8;
/// So many submissions are enough to show what most of a class has.
const SAMPLE: usize = 100;
/// With less than this share of the model's runs in a function, a student has not taken that from it.
const OWN_BELOW: f32 = 0.75;

/// The features of such code, which are set aside like those of the starter.
#[derive(Default)]
pub struct Given(pub(super) HashSet<u64>);

impl Given {
    /// `tested` are the words of the tests. A function that they never reach is nobody's task.
    pub fn infer(
        interface: &Interface,
        model: &Sources,
        tested: &HashSet<&str>,
        class: &[&Sources],
    ) -> Self {
        let extractor = Extractor::new(interface);
        let written: Vec<&Sources> = class.iter().copied().filter(|own| !own.is_empty()).collect();
        let sample: Vec<&Sources> =
            written.iter().copied().step_by(written.len() / SAMPLE + 1).collect();
        let features = parallel::map(&[model], |model| extractor.features(model, &[])).remove(0);
        // For each submission: its runs, and whether some function is not the model's.
        let read = parallel::map(&sample, |own| {
            let runs = own.rust().flat_map(|(_, text)| runs(text)).map(|(run, _)| run);
            (
                runs.collect::<HashSet<u64>>(),
                goes_its_own_way(&features, &extractor.features(own, &[])),
            )
        });
        let most_have = |run: u64, only_own_work: bool| {
            let asked = || read.iter().filter(|(_, is_own)| *is_own || !only_own_work);
            2 * asked().filter(|(runs, _)| runs.contains(&run)).count() > asked().count()
        };

        let untested = untested(model, tested);
        let of_file = |((_, text), untested): ((&str, &str), &Vec<Range<usize>>)| {
            let mut is_given = vec![false; text.len()];
            for (run, span) in runs(text) {
                let is_no_task = untested.iter().any(|function| function.contains(&span.start));
                if most_have(run, false) && (is_no_task || most_have(run, true)) {
                    is_given[span].fill(true);
                }
            }
            is_given
        };
        let given: Vec<Vec<bool>> = model.rust().zip(&untested).map(of_file).collect();
        let is_given = |feature: &&Feature| {
            let bytes = given[feature.file].get(feature.span.clone());
            bytes.is_some_and(|bytes| bytes.iter().all(|is_given| *is_given))
        };
        Self(features.iter().filter(is_given).map(|feature| feature.hash).collect())
    }
}

/// The hash and the place of each comment, and of each run of code as it is spelt.
fn runs(text: &str) -> Vec<(u64, Range<usize>)> {
    let (comments, code): (Vec<Token>, Vec<Token>) =
        source::tokens(text).into_iter().partition(|token| token.kind == TokenKind::Comment);
    let spelt = |run: &[Token]| {
        let texts: Vec<&str> = run.iter().map(|token| token.text.trim_end()).collect();
        (hash(texts), run[0].start..run[run.len() - 1].end())
    };
    code.windows(RUN).chain(comments.chunks(1)).map(spelt).collect()
}

/// Whether some function is unwritten, or is not the model's even with other names.
fn goes_its_own_way(model: &[Feature], own: &[Feature]) -> bool {
    let own: HashSet<u64> = own.iter().map(|feature| feature.hash).collect();
    let mut counts: HashMap<usize, (f32, f32)> = HashMap::new();
    for feature in model.iter().filter(|feature| feature.kind == FeatureKind::LongRun) {
        let (shared, all) = counts.entry(feature.function).or_default();
        *shared += f32::from(own.contains(&feature.hash));
        *all += 1.0;
    }
    counts.values().any(|(shared, all)| *shared < OWN_BELOW * all)
}

/// For each Rust file of the model, the places of the functions that no test can reach.
fn untested(model: &Sources, tested: &HashSet<&str>) -> Vec<Vec<Range<usize>>> {
    let outlines: Vec<_> = model.rust().map(|(file, text)| (file, Outline::of(text))).collect();
    // A trait's method is called without being named, and so are a program and a macro.
    let is_called = |placed: &Placed| {
        tested.contains(&*placed.item.name)
            || placed.item.name == "main"
            || placed.parent.is_some_and(|parent| parent.in_trait.is_some())
    };
    let mut reached = Vec::new();
    for ((file, outline), (_, text)) in outlines.iter().zip(model.rust()) {
        let is_a_macro = |placed: &Placed| {
            text[placed.item.whole.start..placed.item.head].contains("proc_macro")
        };
        let called = outline.functions().filter(|placed| is_called(placed) || is_a_macro(placed));
        reached.extend(called.map(|placed| placed.full_path(file)));
    }
    reached.extend(source::named_by(
        model,
        |file, placed| placed.full_path(file),
        &reached,
        |_| false,
    ));
    let of_file = |(file, outline): &(&str, Outline)| {
        let left = outline.functions().filter(|placed| !reached.contains(&placed.full_path(file)));
        left.map(|placed| placed.item.whole.clone()).collect()
    };
    outlines.iter().map(of_file).collect()
}
