//! Finds submissions that share what is rare, and copies of known solutions.
//! It gives leads, and never changes a mark. `docs/design.md` has the method and its figures.

mod census;
mod copies;
mod explain;
mod features;
mod flow;
mod given;
mod neighbours;
mod padding;
mod passages;
mod scoring;
#[cfg(test)]
mod tests;
mod units;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use copies::copies;
use features::Extractor;
pub use given::Given;
use neighbours::Effort;
use scoring::{REVIEW_FROM, Scores};

use crate::assignment::Interface;
use crate::common::parallel;
use crate::common::sources::Sources;
use crate::evidence::Pair;

/// The results hold at least so many pairs, however low they score.
const FEWEST_LISTED: usize = 50;
/// A class in which all is copied has too many pairs to list.
const MOST_LISTED: usize = 5000;
/// Pairs for review are shown side by side, up to a number that keeps the report small.
const MOST_SHOWN: usize = 100;
/// So are the next few, for comparison, unless they share next to nothing.
const NEXT_SHOWN: usize = 5;
const SHOWN_ABOVE: f32 = 0.1;

/// One submission to be compared.
pub struct Entrant<'a> {
    pub id: String,
    pub sources: &'a Sources,
    /// A digest of each wrong answer that it gave in the tests.
    pub wrong_answers: Vec<String>,
    /// Earlier terms' work is compared with this class's, but not with itself.
    pub is_earlier: bool,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The pairs that are most alike, highest score first. `textbook` holds honest solutions, which
/// count as members of the class, so that a small one knows what is usual.
pub fn compare(
    interface: &Interface,
    given: &Given,
    textbook: &[Sources],
    entrants: &[Entrant],
) -> Vec<Pair> {
    compare_with(Effort::USUAL, interface, given, textbook, entrants)
}

fn compare_with(
    effort: Effort,
    interface: &Interface,
    given: &Given,
    textbook: &[Sources],
    entrants: &[Entrant],
) -> Vec<Pair> {
    if entrants.len() < 2 {
        return Vec::new();
    }
    let extractor = Extractor::new(interface).without(&given.0);
    let all: Vec<(&Sources, &[String])> = entrants
        .iter()
        .map(|entrant| (entrant.sources, &entrant.wrong_answers[..]))
        .chain(textbook.iter().map(|sources| (sources, &[][..])))
        .collect();
    let profiles = parallel::map(&all, |(sources, wrong_answers)| {
        scoring::profile(interface, &extractor.features(sources, wrong_answers))
    });
    let scores = Scores::new(interface, profiles, effort);

    let mut ranked = rank(entrants, &scores);
    let for_review = ranked.partition_point(|&(score, _)| score >= REVIEW_FROM);
    ranked.truncate(for_review.clamp(FEWEST_LISTED, MOST_LISTED));

    let ranked: Vec<_> = ranked.into_iter().enumerate().collect();
    parallel::map(&ranked, |&(index, (score, members))| {
        let pair = members.map(|member| &entrants[member as usize]);
        let is_shown = index < MOST_SHOWN.min(for_review + NEXT_SHOWN) && score > SHOWN_ABOVE;
        let (evidence, sides) = is_shown.then(|| explain::of(&extractor, pair, &scores)).unzip();
        let [a, b] = pair.map(|entrant| entrant.id.clone());
        let score = (f64::from(score) * 1000.0).round() / 1000.0;
        let evidence = evidence.unwrap_or_default();
        Pair { a, b, score, review: index < for_review, evidence, sides }
    })
}

/// Each pair's score and its members' places in `entrants`, highest score first.
fn rank(entrants: &[Entrant], scores: &Scores) -> Vec<(f32, [u32; 2])> {
    // The textbook's solutions come after the entrants.
    let is_wanted = |&(_, [one, other]): &(f32, [u32; 2])| {
        let other = entrants.get(other as usize);
        other.is_some_and(|other| !(other.is_earlier && entrants[one as usize].is_earlier))
    };
    let mut ranked: Vec<_> = scores.pairs().filter(is_wanted).collect();
    ranked.sort_unstable_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
    ranked
}
