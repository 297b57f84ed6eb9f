//! Copies of the model, or of a solution that students could find.
//!
//! Rarity is no help here, since a whole class may have copied. So each submission is judged
//! alone, by how many of an original's runs of tokens it has.

use std::collections::HashSet;

use super::features::{Extractor, FeatureKind};
use super::given::Given;
use crate::assignment::Interface;
use crate::common::parallel;
use crate::common::sources::Sources;

/// A copy has this many more of an original's runs than honest work could have: about four lines.
/// So an original with under twice as many is too small to tell, and has no copies.
const MARGIN: usize = 25;

/// A solution that may have been copied.
struct Original {
    runs: HashSet<u64>,
    /// How many of them honest work could have: half, or as many as any textbook solution has.
    honest: usize,
}

/// For each submission, the place in `originals` of the one that it is a copy of, if any.
pub fn copies(
    interface: &Interface,
    given: &Given,
    textbook: &[Sources],
    originals: &[Sources],
    submissions: &[&Sources],
) -> Vec<Option<usize>> {
    let extractor = Extractor::new(interface).without(&given.0);
    let runs = |sources: &Sources| -> HashSet<u64> {
        let mut features = extractor.features(sources, &[]);
        features.retain(|feature| feature.kind == FeatureKind::Skeleton);
        features.iter().map(|feature| feature.hash).collect()
    };
    let textbook = parallel::map(textbook, runs);
    let originals = parallel::map(originals, |sources| Original::new(runs(sources), &textbook));
    parallel::map(submissions, |sources| {
        let own = runs(sources);
        let copied =
            |(index, original): (usize, &Original)| Some((index, original.share_in(&own)?));
        // Originals may be alike. The one that is most wholly there is named, or else the first.
        let all = originals.iter().enumerate().filter_map(copied);
        all.min_by(|one, other| other.1.total_cmp(&one.1)).map(|(index, _)| index)
    })
}

impl Original {
    fn new(runs: HashSet<u64>, textbook: &[HashSet<u64>]) -> Self {
        let shared = textbook.iter().map(|honest| runs.intersection(honest).count());
        Self { honest: shared.fold(runs.len().div_ceil(2), usize::max), runs }
    }

    /// How much of it a submission has, if that is enough for a copy.
    fn share_in(&self, submission: &HashSet<u64>) -> Option<f32> {
        let shared = self.runs.intersection(submission).count();
        (shared >= self.honest + MARGIN).then(|| shared as f32 / self.runs.len() as f32)
    }
}
