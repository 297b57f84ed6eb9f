//! How alike each two submissions are, given what is usual.
//!
//! Part by part, it asks how alike two are, and how few others are as alike. Honest pairs often
//! match in some parts, but a copy matches in all. Rare shared comments, names and wrong answers
//! then raise the score, and the amount of code that the two share sets a ceiling on it.
//! Where a constant gives no other reason, it was tuned on the data in `docs/similarity.md`.

use std::collections::HashMap;

use super::features::{Feature, FeatureKind};
use crate::assignment::Interface;
use crate::common::parallel;

/// A pair is listed for review from this score. It is above what honest pairs were seen to reach.
pub const REVIEW_FROM: f32 = 0.77;

/// A way of seeing the code of one part.
struct View {
    kind: FeatureKind,
    /// How much it counts. The shares add up to 1.
    share: f32,
    /// How strongly a part that differs in this view speaks against copying.
    strictness: f32,
}

/// A disguise changes the tokens far more than the flow.
const VIEWS: [View; 2] = [
    View { kind: FeatureKind::ShortRun, share: 0.2, strictness: 1.5 },
    View { kind: FeatureKind::Flow, share: 0.8, strictness: 15.0 },
];

/// The share of a pair's closeness that is kept only if no part differs.
const FOR_NO_DIFFERENCE: f32 = 1.0 / 3.0;
/// So much weight counts as shared by any two parts, which keeps a trifle from deciding.
const TRIFLE: f32 = 0.5;

/// Someone who writes like many others is close to all of them. Their crowd is their third to
/// eighth nearest, since the first two may be copies.
const CROWD: std::ops::Range<usize> = 2..8;
/// How close a crowd usually is. A pair's closeness is lowered by half of any excess.
const USUAL_CROWD: f32 = 0.35;
/// A crowd that is further off raises it, but counts as no further than this below the usual.
const MOST_BELOW_USUAL: f32 = 0.05;

/// Evidence that is weighed over the whole submission, and can only raise a score.
struct Clue {
    kind: FeatureKind,
    /// The higher, the less is made of anything but the very rare.
    power: i32,
    /// So much weight must be shared before an overlap counts for half.
    damping: f32,
    /// The overlap that honest work can reach.
    floor: f32,
    /// How much of the remaining doubt a whole overlap removes.
    strength: f32,
}

const CLUES: [Clue; 4] = [
    Clue { kind: FeatureKind::LongRun, power: 2, damping: 25.0, floor: 0.55, strength: 0.8 },
    Clue { kind: FeatureKind::Comment, power: 4, damping: 12.0, floor: 0.12, strength: 0.8 },
    Clue { kind: FeatureKind::Name, power: 4, damping: 4.0, floor: 0.3, strength: 0.6 },
    Clue { kind: FeatureKind::WrongAnswer, power: 1, damping: 0.5, floor: 0.0, strength: 0.15 },
];

/// A small class cannot show what is usual, and a short program can be the same by chance. So a
/// pair reaches review only if it shares this many runs of [`FeatureKind::Skeleton`], which is
/// about six lines that do not repeat each other. Independent answers to one-function exercises
/// were seen to be identical up to 36.
const FEWEST_SHARED: f32 = 40.0;
/// It must also share this much of the shorter of the two.
const LEAST_SHARED: f32 = 1.0 / 3.0;
/// The ceiling for a pair that shares no run. It is high, so that a rewritten copy ranks well.
const LOWEST_CEILING: f32 = 0.55;

/// Rarity is reckoned as if there were at least so many solutions. Otherwise what three students
/// in a class of five share would look usual.
const SMALLEST_POPULATION: usize = 30;

/// Overlaps are ranked in so many steps, so that the same code ties whatever order its weights
/// were added in.
const LEVELS: usize = 4096;

/// A number for each two submissions.
type Matrix = Vec<Vec<f32>>;

/// A submission's features in order, each once, as its kind, its part and its hash.
pub struct Profile(Vec<(FeatureKind, u32, u64)>);

impl Profile {
    pub fn of(interface: &Interface, features: &[Feature]) -> Self {
        let mut part_of = vec![0; interface.functions.len().max(1)];
        for (index, part) in (0..).zip(&interface.parts) {
            part.functions.iter().for_each(|&function| part_of[function] = index);
        }
        let entry = |feature: &Feature| (feature.kind, part_of[feature.function], feature.hash);
        let mut all: Vec<_> = features.iter().map(entry).collect();
        all.sort_unstable();
        all.dedup();
        all.shrink_to_fit();
        Self(all)
    }

    /// Those of one kind, in one part or in all.
    fn within(&self, kind: FeatureKind, part: Option<u32>) -> &[(FeatureKind, u32, u64)] {
        let (first, last) = ((kind, part.unwrap_or(0)), (kind, part.unwrap_or(u32::MAX)));
        let start = self.0.partition_point(|&(kind, part, _)| (kind, part) < first);
        &self.0[start..self.0.partition_point(|&(kind, part, _)| (kind, part) <= last)]
    }

    fn has_written(&self, part: u32) -> bool {
        !self.within(FeatureKind::ShortRun, Some(part)).is_empty()
    }
}

/// The score of each pair in a class.
pub struct Scores {
    census: Census,
    /// How unusually close each pair is in its code.
    closeness: Matrix,
    /// How close each submission's crowd is to it.
    crowds: Vec<f32>,
    /// What is left of the doubt about each pair after the clues.
    doubt: Matrix,
    /// The most that each pair can score, for the amount of code that it shares.
    ceiling: Matrix,
}

impl Scores {
    pub fn new(interface: &Interface, profiles: &[Profile]) -> Self {
        let census = Census::of(profiles);
        let closeness = closeness(interface, profiles, &census);
        let crowds = for_each(profiles, |one| crowd(one, &closeness[one]));
        let doubt = doubt(profiles, &census);
        let ceiling = ceiling(profiles, &census);
        Self { census, closeness, crowds, doubt, ceiling }
    }

    /// From 0 to 1.
    pub fn of(&self, one: usize, other: usize) -> f32 {
        let crowd = (self.crowds[one] + self.crowds[other]) / 2.0;
        let excess = (crowd - USUAL_CROWD).max(-MOST_BELOW_USUAL);
        let closeness = (self.closeness[one][other] - excess / 2.0).clamp(0.0, 1.0);
        (1.0 - (1.0 - closeness) * self.doubt[one][other]).min(self.ceiling[one][other])
    }

    /// 1 for a feature that at most two have, falling to 0 for one that all have.
    pub fn rarity(&self, hash: u64) -> f32 {
        self.census.rarity(self.census.holders.get(&hash).map_or(0, Vec::len).saturating_sub(1))
    }
}

/// `work` for the place of each profile, on every core.
fn for_each<R: Send>(profiles: &[Profile], work: impl Fn(usize) -> R + Sync) -> Vec<R> {
    parallel::map(&(0..profiles.len()).collect::<Vec<_>>(), |&one| work(one))
}

fn closeness(interface: &Interface, profiles: &[Profile], census: &Census) -> Matrix {
    let parts = written_parts(interface, profiles);
    // For each pair, what speaks for copying and what against.
    let mut sums = vec![vec![(0.0_f32, 0.0_f32); profiles.len()]; profiles.len()];
    for &(part, part_share) in &parts {
        let writers: Vec<usize> =
            (0..profiles.len()).filter(|&one| profiles[one].has_written(part)).collect();
        for View { kind, share, strictness } in VIEWS {
            let weighted = census.weigh(profiles, kind, Some(part), 1);
            let overlaps = for_each(profiles, |one| weighted.overlaps(one, TRIFLE));
            let surprise = for_each(profiles, |one| census.surprise(one, &overlaps[one]));
            for &one in &writers {
                for &other in &writers {
                    let smaller = weighted.totals[one].min(weighted.totals[other]);
                    let matched = overlaps[one][other] + TRIFLE / (smaller + TRIFLE);
                    let unusual = (surprise[one][other] + surprise[other][one]) / 2.0;
                    let counted = if kind == FeatureKind::Flow { matched } else { 1.0 };
                    let (alike, unlike) = &mut sums[one][other];
                    *alike += share * part_share * counted * (1.0 + unusual) / 2.0;
                    *unlike += strictness * (1.0 - matched) / parts.len() as f32;
                }
            }
        }
    }
    let settle =
        |(alike, unlike): (f32, f32)| alike * (1.0 - FOR_NO_DIFFERENCE * (1.0 - (-unlike).exp()));
    sums.into_iter().map(|row| row.into_iter().map(settle).collect()).collect()
}

/// Each part that anyone has written, with its share of those. With no parts, all the code is one.
fn written_parts(interface: &Interface, profiles: &[Profile]) -> Vec<(u32, f32)> {
    let mut parts: Vec<(u32, f32)> =
        (0..).zip(interface.parts.iter().map(|part| part.share)).collect();
    parts.extend(parts.is_empty().then_some((0, 1.0)));
    parts.retain(|&(part, share)| share > 0.0 && profiles.iter().any(|one| one.has_written(part)));
    let total: f32 = parts.iter().map(|(_, share)| share).sum();
    parts.into_iter().map(|(part, share)| (part, share / total)).collect()
}

/// The mean closeness of the crowd of `one`. A class may be too small to show it.
fn crowd(one: usize, closeness: &[f32]) -> f32 {
    let mut nearest = closeness.to_vec();
    nearest.swap_remove(one);
    nearest.sort_unstable_by(|one, other| other.total_cmp(one));
    let member = |place| nearest.get(place).copied().unwrap_or(USUAL_CROWD);
    CROWD.map(member).sum::<f32>() / CROWD.len() as f32
}

fn doubt(profiles: &[Profile], census: &Census) -> Matrix {
    let weighted = CLUES.map(|clue| (census.weigh(profiles, clue.kind, None, clue.power), clue));
    for_each(profiles, |one| {
        let mut row = vec![1.0; profiles.len()];
        for (weighted, clue) in &weighted {
            for (doubt, overlap) in row.iter_mut().zip(weighted.overlaps(one, clue.damping)) {
                let beyond = ((overlap - clue.floor) / (1.0 - clue.floor)).max(0.0);
                *doubt *= 1.0 - clue.strength * beyond;
            }
        }
        row
    })
}

/// It rises with the runs that two share, and is [`REVIEW_FROM`] where they share just enough.
fn ceiling(profiles: &[Profile], census: &Census) -> Matrix {
    // To the power of 0, every run weighs 1.
    let runs = census.weigh(profiles, FeatureKind::Skeleton, None, 0);
    for_each(profiles, |one| {
        let ceiling = |(shared, total): (f32, &f32)| {
            let enough = FEWEST_SHARED.max(LEAST_SHARED * total.min(runs.totals[one]));
            REVIEW_FROM + (REVIEW_FROM - LOWEST_CEILING) * (shared / enough - 1.0)
        };
        runs.shared(one).into_iter().zip(&runs.totals).map(ceiling).collect()
    })
}

/// Who has each feature.
struct Census {
    holders: HashMap<u64, Vec<u32>>,
    population: usize,
}

impl Census {
    fn of(profiles: &[Profile]) -> Self {
        let mut holders: HashMap<u64, Vec<u32>> = HashMap::new();
        for (index, profile) in (0..).zip(profiles) {
            profile.0.iter().for_each(|&(.., hash)| holders.entry(hash).or_default().push(index));
        }
        Self { holders, population: profiles.len() }
    }

    /// How rare it is to share something with so many others: 1 for one other, and 0 for all.
    fn rarity(&self, others: usize) -> f32 {
        let everyone = self.population.max(SMALLEST_POPULATION) - 1;
        1.0 - (others.max(1) as f32).ln() / (everyone as f32).ln()
    }

    /// The features of one kind, in one part or in all, each weighing its rarity to this power.
    fn weigh(
        &self,
        profiles: &[Profile],
        kind: FeatureKind,
        part: Option<u32>,
        power: i32,
    ) -> WeightedFeatures<'_> {
        let weighed = |profile: &Profile| {
            let own = profile.within(kind, part).iter();
            own.map(|(.., hash)| &self.holders[hash][..])
                .map(|holders| (self.rarity(holders.len() - 1).powi(power), holders))
                .collect::<Vec<_>>()
        };
        let features: Vec<_> = profiles.iter().map(weighed).collect();
        let totals =
            features.iter().map(|own| own.iter().map(|(weight, _)| weight).sum()).collect();
        WeightedFeatures { features, totals }
    }

    /// For each submission: how rare it is to overlap with `one` at least as much as it does.
    fn surprise(&self, one: usize, overlaps: &[f32]) -> Vec<f32> {
        let level = |overlap: f32| ((overlap * LEVELS as f32).round() as usize).min(LEVELS);
        let mut as_close = vec![0_u32; LEVELS + 1];
        for (_, &overlap) in overlaps.iter().enumerate().filter(|&(other, _)| other != one) {
            as_close[level(overlap)] += 1;
        }
        (0..LEVELS).rev().for_each(|level| as_close[level] += as_close[level + 1]);
        overlaps.iter().map(|&overlap| self.rarity(as_close[level(overlap)] as usize)).collect()
    }
}

/// One kind of feature, for every submission.
struct WeightedFeatures<'a> {
    /// The weight of each feature that it has, and all who have that feature.
    features: Vec<Vec<(f32, &'a [u32])>>,
    totals: Vec<f32>,
}

impl WeightedFeatures<'_> {
    /// The weight that `one` has in common with each submission.
    fn shared(&self, one: usize) -> Vec<f32> {
        let mut shared = vec![0.0; self.totals.len()];
        for (weight, holders) in &self.features[one] {
            holders.iter().for_each(|&holder| shared[holder as usize] += weight);
        }
        shared
    }

    /// The same as a share of the smaller of the two, so that padding a copy does not dilute it.
    fn overlaps(&self, one: usize, damping: f32) -> Vec<f32> {
        let share = |(shared, total): (f32, &f32)| shared / (total.min(self.totals[one]) + damping);
        self.shared(one).into_iter().zip(&self.totals).map(share).collect()
    }
}
